//! What the state comes to: the verdict, the properties, the reason, and what the step changed.

use super::el::{El, el, text};
use super::page::{Frame, Page};
use crate::engine::spec::When;
use crate::engine::{Mood, Reason, Set};
use crate::ui::session::{Action, Study};

const MOST_CHANGES: usize = 10;

pub fn verdict(page: &Page, frame: &Frame) -> El {
    let verdict = frame.view.verdict();
    let (mood, sign) = match verdict.mood {
        Mood::Calm => ("calm", ""),
        Mood::Skipped => ("skipped", "⊘ "),
        Mood::Broken => ("broken", "✕ "),
    };
    let headline = verdict.headline.map(|headline| text("strong", &format!("{sign}{headline}. ")));
    let sentence = el("p").maybe(headline).with(el("span").prose(&verdict.text));
    page.lit(el("div.verdict"), "verdict").set("role", "status").set("data-mood", mood).with(sentence)
}

pub fn notice(page: &Page) -> Option<El> {
    let notice = page.session.notice.as_ref()?;
    let message = match notice.error {
        true => el("p").set("role", "alert").with(text("strong", "✕ ")).text(&notice.text),
        false => el("p").prose(&notice.text),
    };
    let offer = notice.offer.as_ref().map(|(label, action)| page.primary(label, action.clone()));
    let dismiss = page.button("✕", Action::Dismiss).set("class", "quiet").label("Dismiss");
    Some(el(if notice.error { "div.notice error" } else { "div.notice" }).with(message).maybe(offer).with(dismiss))
}

pub fn properties(page: &Page, frame: &Frame) -> El {
    let (violations, failing) = (frame.view.violations(), frame.view.failing());
    let rows = page.session.spec().properties.iter().enumerate().map(|(index, property)| {
        let (state, sign, said) = match property.when {
            _ if violations.has(index) => ("fails", "✕", "Fails: "),
            When::AtRest if failing.has(index) => ("open", "…", "Judged once the system is at rest: "),
            _ => ("holds", "✓", "Holds: "),
        };
        let first = frame.run.replay().first_violation(index).filter(|_| !page.is_asking() && page.frames.len() == 1);
        let first = first.map(|position| {
            let at = if violations.has(index) { "step" } else { "fails at" };
            let jump = page.button(&format!("{at} {position}"), Action::Seek(position)).set("class", "quiet");
            jump.attr("title", &format!("It first fails at step {position}"))
        });
        el("li")
            .set("data-property", property.id)
            .set("data-state", state)
            .attr("title", &format!("{said}{}", property.id))
            .with(text("span.sign", sign).set("aria-hidden", "true"))
            .with(text("span.unseen", said))
            .with(el("span.name").prose(property.label))
            .maybe(first)
    });
    page.panel("properties", "Properties").with(el("ul.properties").all(rows))
}

pub fn reasons(page: &Page, frame: &Frame) -> El {
    let panel = page.lit(el("section.panel reasons").set("data-panel", "reason"), "reason");
    let mut reasons = if page.is_asking() { Vec::new() } else { frame.view.reasons() };
    if page.session.lesson_on_screen().is_some_and(Study::keeps_fixes_secret) {
        let spec = page.session.spec();
        for id in spec.fix_ids(Set::first(spec.fixes.len()).without(frame.run.scenario().fixes)) {
            let named = format!("`{id}`");
            reasons.iter_mut().for_each(|reason| reason.notes.retain(|note| !note.contains(&named)));
        }
    }
    let hint = match page.is_asking() {
        true => "It shows once you have made your prediction.",
        false => "When the system decides something, it is worked out here.",
    };
    match reasons.is_empty() {
        true => panel.with(el("div").with(text("h2", "The reason")).with(text("p.hint", hint))),
        false => panel.all(reasons.iter().map(reason)),
    }
}

pub fn reason(reason: &Reason) -> El {
    let rows = reason.rows.iter().map(|row| {
        let value = match row.passed {
            None => text("dd", &row.value),
            Some(true) => text("dd.good", &format!("{} ✓", row.value)),
            Some(false) => text("dd.bad", &format!("{} ✕", row.value)),
        };
        el("div").with(text("dt", &row.label)).with(value)
    });
    el("div.reason")
        .with(el("h2").prose(&reason.title))
        .maybe((!reason.rows.is_empty()).then(|| el("dl.worked").all(rows)))
        .all(reason.notes.iter().map(|note| el("p.hint").prose(note)))
}

pub fn changes(page: &Page, frame: &Frame) -> El {
    let rows = frame.changes.iter().take(MOST_CHANGES).map(|[name, before, after]| {
        el("div").with(text("dt", name)).with(text("dd", &format!("{before} → ")).with(text("strong", after)))
    });
    let inner = frame.view.inner_steps();
    let footnote = match frame.changes.len() {
        0 => Some(why_nothing_changed(frame).to_owned()),
        count => (count > MOST_CHANGES).then(|| format!("And {} more.", count - MOST_CHANGES)),
    };
    page.panel("changes", "This step changed")
        .maybe(
            (!inner.is_empty()).then(|| el("p.hint").prose(&format!("It first waited for `{}`.", inner.join("`, `")))),
        )
        .maybe((!frame.changes.is_empty()).then(|| el("dl.changes").all(rows)))
        .maybe(footnote.map(|footnote| text("p.hint", &footnote)))
}

fn why_nothing_changed(frame: &Frame) -> &'static str {
    match frame.run.position().checked_sub(1) {
        None => "Nothing: this is the start.",
        Some(_) if frame.view.skipped() => "Nothing: the step was skipped.",
        Some(step) if frame.run.replay().step_text(step) == "settle" => "Nothing: the system was already at rest.",
        Some(_) => "Nothing.",
    }
}
