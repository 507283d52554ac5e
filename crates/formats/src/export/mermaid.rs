use faultscope_engine::words::{count, printable};
use faultscope_engine::{Event, Run, Tone};

use super::ending::{Ending, Judgement};
use super::escape::with_entities;

/// Mermaid refuses a diagram of over 50,000 characters.
const MOST_BYTES: usize = 45_000;
const MOST_STEPS: usize = 500;
const LONGEST_NOTE: usize = 300;

fn safe(text: &str) -> String {
    with_entities(text, "#", "#;<>&\"`%{}$")
}

/// A sequence diagram, which ends with each property's standing.
pub fn mermaid(run: &Run) -> String {
    let mut lifelines = run.replay().view(0).lifelines();
    if lifelines.is_empty() {
        lifelines.push(run.spec().name.clone());
    }
    let everyone = if lifelines.len() > 1 { format!("p0,p{}", lifelines.len() - 1) } else { "p0".into() };
    let note = |text: &str| {
        let text: String = text.chars().take(LONGEST_NOTE).collect();
        format!("    Note over {everyone}: {}\n", safe(&text))
    };
    let mut diagram = "sequenceDiagram\n".to_owned();
    for (index, name) in lifelines.iter().enumerate() {
        diagram += &format!("    participant p{index} as {}\n", safe(name));
    }
    if let Some(title) = run.scenario().title.as_deref().filter(|title| !printable(title).trim().is_empty()) {
        diagram += &note(title);
    }
    let mut ending = String::new();
    for Judgement { id, standing, alarm } in Ending::of(run).judgements {
        ending += &note(&format!("{} {id} {}", standing.mark(), standing.words()));
        ending.extend(alarm.map(|alarm| note(&format!("{}. {}", alarm.headline, alarm.text).replace('`', ""))));
    }
    let mut shown = 0;
    run.replay().walk(0, run.length().min(MOST_STEPS), &mut |view| {
        if diagram.len() + ending.len() <= MOST_BYTES {
            shown = view.position();
            diagram.extend(view.events().iter().map(event_line));
        }
    });
    if shown < run.length() {
        diagram += &note(&format!("and {}", count((run.length() - shown) as u64, "more step")));
    }
    diagram + &ending
}

fn event_line(event: &Event) -> String {
    let (head, verb, text) = match event {
        Event::Note { on, text, .. } => (format!("Note over p{on}"), "", text),
        Event::Call { from, to, text, .. } => (format!("p{from}->>p{to}"), "", text),
        Event::Send { from, text, .. } => (format!("Note over p{from}"), "sends ", text),
        Event::Stray { from, id, .. } => (format!("Note over p{from}"), "gives up on ", id),
        Event::Receive { from, to, text, tone: Tone::Warn | Tone::Bad, .. } => (format!("p{from}--)p{to}"), "", text),
        Event::Receive { from, to, text, .. } => (format!("p{from}-)p{to}"), "", text),
        Event::Drop { from, to, text, .. } => (format!("p{from}--xp{to}"), "", text),
    };
    format!("    {head}: {verb}{}\n", safe(text))
}
