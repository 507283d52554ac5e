use super::Scene;
use crate::engine::words::printable;

const MARGIN: i32 = 16;

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

impl Scene {
    /// The size of what `to_svg` writes.
    pub fn svg_size(&self) -> (i32, i32) {
        (self.width + 2 * MARGIN, self.height + 2 * MARGIN)
    }

    /// A standalone picture. `token` gives a design token's value, as drawing programs do not know `var()`.
    pub fn to_svg(&self, title: &str, token: &dyn Fn(&str) -> String) -> String {
        let (width, height) = self.svg_size();
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"-{MARGIN} -{MARGIN} {width} {height}\" font-family=\"{}\" role=\"img\">\n<title>{}</title>\n<desc>{}</desc>\n\
             <rect x=\"-{MARGIN}\" y=\"-{MARGIN}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            escaped(&token("sans")),
            escaped(title),
            escaped(&self.description.join(" ")),
            escaped(&token("surface")),
        );
        for item in &self.items {
            svg += &format!("<g transform=\"translate({} {})\">", item.at.0, item.at.1);
            for shape in &item.shapes {
                svg += &format!("<{}", shape.tag);
                for (name, value) in &shape.attributes {
                    let (name, value) = match (*name, value.strip_prefix("var(--")) {
                        ("class", _) if shape.text.is_some() => ("font-family", token(value)),
                        ("fill", _) if value == "transparent" => ("fill", "none".to_owned()),
                        (_, Some(rest)) => (*name, token(rest.trim_end_matches(')'))),
                        _ => (*name, value.clone()),
                    };
                    svg += &format!(" {name}=\"{}\"", escaped(&value));
                }
                svg += &format!(">{}</{}>", escaped(shape.words().unwrap_or_default()), shape.tag);
            }
            svg += "</g>\n";
        }
        svg + "</svg>\n"
    }
}
