//! A run as text for other tools. A user's text stays text in each.

use crate::engine::words::printable;
use crate::engine::{Event, Run, Tone};

/// Mermaid refuses a diagram of over 50,000 characters.
const MOST_MERMAID_STEPS: usize = 500;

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
    let mut lines = vec!["sequenceDiagram".to_owned()];
    lines.extend(lifelines.iter().enumerate().map(|(index, name)| format!("participant p{index} as {}", safe(name))));
    lines.extend(run.scenario().title.iter().map(|title| format!("Note over {everyone}: {}", safe(title))));
    let shown = run.length().min(MOST_MERMAID_STEPS);
    run.replay().walk(0, shown, &mut |view| {
        lines.extend(view.events().iter().map(|event| match event {
            Event::Note { on, text, .. } => format!("Note over p{on}: {}", safe(text)),
            Event::Call { from, to, text, .. } => format!("p{from}->>p{to}: {}", safe(text)),
            Event::Send { from, text, .. } => format!("Note over p{from}: sends {}", safe(text)),
            Event::Stray { from, id, .. } => format!("Note over p{from}: gives up on {}", safe(id)),
            Event::Receive { from, to, text, tone: Tone::Warn | Tone::Bad, .. } => {
                format!("p{from}--)p{to}: {}", safe(text))
            }
            Event::Receive { from, to, text, .. } => format!("p{from}-)p{to}: {}", safe(text)),
            Event::Drop { from, to, text, .. } => format!("p{from}--xp{to}: {}", safe(text)),
        }));
    });
    if shown < run.length() {
        lines.push(format!("Note over {everyone}: and {} more steps", run.length() - shown));
    }
    if let Some(headline) = run.replay().view(run.length()).verdict().headline {
        lines.push(format!("Note over {everyone}: {headline}"));
    }
    lines.join("\n    ") + "\n"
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
pub fn element_snippet(run: &Run, loader: &str, attributes: &str) -> String {
    let scenario = run.scenario().to_json().replace('<', "\\u003c");
    format!(
        "<script type=\"module\" src=\"{}\"></script>\n\
         <fault-scope{attributes}><script type=\"application/json\">{scenario}</script></fault-scope>",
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
