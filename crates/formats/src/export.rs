//! A run as text for other tools. A user's text stays text in each.

use crate::engine::words::{count, printable};
use crate::engine::{Event, Run, Tone};

/// Mermaid refuses a diagram of over 50,000 characters.
const MOST_MERMAID_BYTES: usize = 45_000;
const MOST_MERMAID_STEPS: usize = 500;
const LONGEST_MERMAID_TITLE: usize = 200;

/// Replaces each character that `special` picks by its code, between `open` and `;`.
fn with_entities(text: &str, open: &str, special: fn(char) -> bool) -> String {
    let mut safe = String::new();
    for c in printable(text).chars() {
        if special(c) { safe += &format!("{open}{};", u32::from(c)) } else { safe.push(c) }
    }
    safe
}

pub fn mermaid(run: &Run) -> String {
    let safe = |text: &str| with_entities(text, "#", |c| "#;<>&\"`%{}$".contains(c));
    let lifelines = run.replay().view(0).lifelines();
    let everyone = format!("p0,p{}", lifelines.len() - 1);
    let mut diagram = "sequenceDiagram\n".to_owned();
    let note = |text: &str| format!("    Note over {everyone}: {}\n", safe(text));
    for (index, name) in lifelines.iter().enumerate() {
        diagram += &format!("    participant p{index} as {}\n", safe(name));
    }
    let title: String =
        run.scenario().title.as_deref().unwrap_or_default().chars().take(LONGEST_MERMAID_TITLE).collect();
    if !printable(&title).trim().is_empty() {
        diagram += &note(&title);
    }
    let mut shown = 0;
    run.replay().walk(0, run.length().min(MOST_MERMAID_STEPS), &mut |view| {
        if diagram.len() > MOST_MERMAID_BYTES {
            return;
        }
        shown = view.position();
        for event in view.events() {
            let (head, verb, text) = match &event {
                Event::Note { on, text, .. } => (format!("Note over p{on}"), "", text),
                Event::Call { from, to, text, .. } => (format!("p{from}->>p{to}"), "", text),
                Event::Send { from, text, .. } => (format!("Note over p{from}"), "sends ", text),
                Event::Stray { from, id, .. } => (format!("Note over p{from}"), "gives up on ", id),
                Event::Receive { from, to, text, tone: Tone::Warn | Tone::Bad, .. } => {
                    (format!("p{from}--)p{to}"), "", text)
                }
                Event::Receive { from, to, text, .. } => (format!("p{from}-)p{to}"), "", text),
                Event::Drop { from, to, text, .. } => (format!("p{from}--xp{to}"), "", text),
            };
            diagram += &format!("    {head}: {verb}{}\n", safe(text));
        }
    });
    if shown < run.length() {
        diagram += &note(&format!("and {}", count((run.length() - shown) as u64, "more step")));
    }
    if let Some(headline) = run.replay().view(run.length()).verdict().headline {
        diagram += &note(headline);
    }
    diagram
}

pub fn markdown(run: &Run) -> String {
    let (spec, scenario) = (run.spec(), run.scenario());
    let title = scenario.title.as_deref().unwrap_or(spec.headline);
    let title = with_entities(title, "&#", |c| "\\`*_[]<>&|#!~$@:".contains(c)).replace("&#58; ", ": ");
    let mut text = format!("# {}: {title}\n\n", spec.name);
    text += &format!("- Config: `{}`\n- Fixes: `{}`\n\n", scenario.config.summary(), spec.fix_summary(scenario.fixes));
    text += "| # | step | what happened |\n|--:|---|---|\n";
    for row in run.transcript() {
        let number = row.number.map(|number| number.to_string()).unwrap_or_default();
        text += &format!("| {number} | {}`{}` | {} |\n", "↳ ".repeat(row.depth), row.step, row.told);
    }
    text += "\n## At the end\n\n";
    let view = run.replay().view(run.length());
    for (index, property) in spec.properties.iter().enumerate() {
        text += &match view.violations().has(index).then(|| view.alarm(index)) {
            Some(alarm) => format!("- ✗ `{}` fails. **{}.** {}\n", property.id, alarm.headline, alarm.text),
            None => format!("- ✓ `{}` holds.\n", property.id),
        };
    }
    text + &format!("\nFrom Faultscope's model of {} ({}), not from a real cluster.\n", spec.name, spec.report)
}

/// Two lines of HTML. The scenario is JSON with every `<` escaped, so that no title can close the script.
/// The `div` keeps Markdown from reading the JSON as prose.
pub fn element_snippet(run: &Run, loader: &str, attributes: &str) -> String {
    let scenario = run.scenario().to_json().replace('<', "\\u003c");
    format!(
        "<script type=\"module\" src=\"{}\"></script>\n\
         <div><fault-scope{attributes}><script type=\"application/json\">{scenario}</script></fault-scope></div>",
        attribute(loader)
    )
}

pub fn lesson_snippet(id: &str, loader: &str) -> String {
    let (loader, id) = (attribute(loader), attribute(id));
    format!("<script type=\"module\" src=\"{loader}\"></script>\n<fault-scope lesson=\"{id}\"></fault-scope>")
}

pub fn iframe_snippet(page: &str, fragment: &str) -> String {
    let source = attribute(&format!("{page}?embed{fragment}"));
    format!(
        "<iframe src=\"{source}\" title=\"Faultscope\" width=\"100%\" height=\"900\" allow=\"fullscreen\"></iframe>"
    )
}

fn attribute(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;")
}
