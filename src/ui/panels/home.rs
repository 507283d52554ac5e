//! The front page.

use super::el::{El, el, text};
use super::page::Page;
use super::{dialogs, lesson, stage};
use crate::engine::Entry;
use crate::protocols::CATALOG;
use crate::ui::session::{Action, Export};
use crate::ui::stages;

pub fn home(page: &Page) -> El {
    let intro = "Faultscope replays four bugs from real systems, one step at a time. \
                 Break each system by hand, switch its fix on and off, and search every order of events for a way to break it again.";
    let keeping = el("div.row")
        .with(page.button("Export progress", Action::Export(Export::Progress)))
        .with(dialogs::file_picker(page, "Import progress"))
        .with(dialogs::file_picker(page, "Open a scenario or lesson"));
    el("div.home")
        .with(text("h1", "Watch a real distributed system fail, then fix it."))
        .with(text("p.lead", intro))
        .with(el("div.incidents").all(CATALOG.0.iter().map(|&protocol| incident(page, protocol))))
        .with(
            el("div.keeping")
                .with(text("p.hint", "Your progress is kept in this browser, and nowhere else."))
                .with(keeping),
        )
}

fn incident(page: &Page, protocol: Entry) -> El {
    let spec = protocol.spec;
    let record = |name: &str| page.session.progress.get(&format!("{}/{name}", spec.id));
    let done = spec.lessons.iter().filter(|lesson| record(lesson.0).done).count();
    let next = spec.lessons.iter().find(|lesson| !record(lesson.0).done).or(spec.lessons.first());
    let begun = done < spec.lessons.len() && spec.lessons.iter().any(|lesson| record(lesson.0).beat > 0);
    let start = next.map(|(name, _)| {
        let label = if begun { "Continue" } else { "Start learning" };
        page.primary(label, Action::Lesson(format!("{}/{name}", spec.id))).label(&format!("{label} {}", spec.name))
    });
    let fact = |name, value| el("p").with(text("strong", name)).prose(value);
    el("article.incident")
        .set("data-protocol", spec.id)
        .with(el("div.emblem").with(stage::still(page, stages::emblem(protocol))))
        .with(text("p.kicker", &format!("{} · {}", spec.name, spec.report)))
        .with(text("h2", spec.headline))
        .with(fact("Symptom. ", spec.symptom))
        .with(fact("The idea. ", spec.idea))
        .with(lesson::list(page, spec))
        .with(
            el("div.row")
                .maybe(start)
                .with(page.button("Play", Action::Protocol(protocol)).label(&format!("Play {}", spec.name)))
                .with(text("span.hint progress", &format!("{done} of {} done", spec.lessons.len()))),
        )
}
