//! HTML that embeds a run in another page.

use html_escape::encode_double_quoted_attribute as attribute;

/// Two lines of HTML for the link `fragment`, with further attributes such as `("view", "figure")`.
/// The `div` keeps Markdown from wrapping the element in a paragraph.
pub fn element_snippet(loader: &str, fragment: &str, attributes: &[(&str, &str)]) -> String {
    snippet(loader, &[attributes, &[("run", fragment.trim_start_matches('#'))]].concat())
}

/// The same for a built-in lesson, from its start.
pub fn lesson_snippet(loader: &str, id: &str) -> String {
    snippet(loader, &[("lesson", id)])
}

fn snippet(loader: &str, attributes: &[(&str, &str)]) -> String {
    let attributes: String =
        attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", attribute(value))).collect();
    let loader = attribute(loader);
    format!("<script type=\"module\" src=\"{loader}\"></script>\n<div><fault-scope{attributes}></fault-scope></div>")
}

pub fn iframe_snippet(page: &str, fragment: &str) -> String {
    format!(
        "<iframe src=\"{}\" title=\"Faultscope\" width=\"100%\" height=\"900\" \
         allow=\"fullscreen; clipboard-write\"></iframe>",
        attribute(&format!("{page}?embed{fragment}"))
    )
}
