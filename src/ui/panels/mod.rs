//! The page's panels, as functions from the session to yew's virtual DOM. None of them names a protocol.

mod actions;
mod chart;
mod check;
mod dialogs;
mod el;
mod fixes;
mod header;
mod home;
mod lesson;
mod page;
mod setup;
mod stage;
mod timeline;
mod verdict;

use yew::Html;

pub use page::{Drawn, Page, Plotted, Surroundings};

use self::el::{El, el, text};
use self::page::Frame;
use crate::engine::words::listed;
use crate::lessons::Task;
use crate::ui::session::{Action, Mode};

pub fn app(page: &Page) -> Html {
    let session = page.session;
    let (screen, body) = match session.mode {
        _ if session.home => ("home", home::home(page)),
        Mode::Compare => ("compare", compare(page)),
        _ if session.display.present => ("present", present(page)),
        Mode::Check => ("check", check::check(page)),
        Mode::Learn => ("learn", workbench(page)),
        Mode::Play => ("play", workbench(page)),
    };
    let notice = verdict::notice(page).filter(|_| session.display.dialog.is_none());
    el(if page.around.dark { "div.app dark" } else { "div.app light" })
        .set("tabindex", "-1")
        .set("data-screen", screen)
        .flag("data-site", page.around.site)
        .flag("data-present", session.display.present)
        .flag("data-more", session.display.more)
        .with(header::header(page))
        .with(el(if page.around.site { "main.body" } else { "div.body" }).all([body.key(screen)]))
        .with(
            el("div.foot")
                .with(el("div.notices").set("aria-live", "polite").maybe(notice))
                .maybe((screen != "home" && screen != "check").then(|| timeline::timeline(page))),
        )
        .maybe(dialogs::dialog(page))
        .into()
}

/// Learn and Play: the picture, the verdict and the reason, on screen together.
fn workbench(page: &Page) -> El {
    let (session, frame) = (page.session, page.left());
    let beside = session.display.sequence_beside;
    let learning = session.mode == Mode::Learn;
    // A challenge fills the left column, and its steps must not be below the fold.
    let breaking = matches!(session.task(), Some(Task::Break { .. }));
    let left = el("div.column left")
        .with(if learning { lesson::lesson(page) } else { setup::this_run(page) })
        .maybe((!breaking).then(|| actions::actions(page)))
        .maybe((!learning).then(|| setup::stories(page)))
        .maybe((!learning).then(|| setup::config(page)))
        .with(setup::tools(page));
    let centre = el("div.column centre")
        .with(verdict::verdict(page, frame))
        .with(el("div.pictures").with(stage::stage(page, frame)).maybe(beside.then(|| stage::sequence(page))))
        .with(chart::chart(page))
        .maybe((!beside).then(|| stage::sequence(page)));
    let right = el("div.column right")
        .maybe(breaking.then(|| actions::actions(page)))
        .with(fixes::fixes(page, frame))
        .with(verdict::properties(page, frame))
        .with(verdict::reasons(page, frame))
        .with(verdict::changes(page, frame));
    let more = page.button(if session.display.more { "Fewer panels" } else { "More panels" }, Action::ToggleMore);
    let beat = match session.task() {
        Some(_) => "challenge",
        None if session.in_lesson() => "story",
        None => "none",
    };
    el("div.workbench").set("data-beat", beat).with(left).with(centre).with(right).with(more.set("class", "more"))
}

fn present(page: &Page) -> El {
    let frame = page.left();
    let caption = if page.session.in_lesson() { lesson::lesson(page) } else { setup::caption(page) };
    el("div.theatre")
        .flag("data-narrated", page.session.in_lesson())
        .with(el("div.column centre").with(verdict::verdict(page, frame)).with(stage::stage(page, frame)))
        .with(el("div.column right").with(caption).with(fixes::fixes(page, frame)).with(verdict::reasons(page, frame)))
}

fn compare(page: &Page) -> El {
    let session = page.session;
    let differences = session.against.as_ref().map(|against| against.1).unwrap_or_default();
    let summary = match (differences.first, differences.outcome) {
        (None, _) => "The two sides do not differ in this run. Change the fixes of either.".to_owned(),
        (Some(first), None) => format!("They first differ at step {first}, and the same properties fail throughout."),
        (Some(first), Some(outcome)) if first == outcome => {
            format!("They first differ at step {first}, in outcome too.")
        }
        (Some(first), Some(outcome)) => format!("They first differ at step {first}, and in outcome at step {outcome}."),
    };
    let at_first = differences.first == Some(session.position());
    let onward = at_first && differences.outcome.is_some_and(|outcome| Some(outcome) != differences.first);
    let label = if onward { "Go to the different outcome" } else { "Go to the first difference" };
    let jump = differences
        .first
        .map(|_| page.primary(label, Action::NextDifference).with(text("kbd", "D").set("aria-hidden", "true")));
    let moment = match session.playback {
        None if at_first => Some("The first difference"),
        // Compare opens at the end, where the pictures must come first.
        None if differences.outcome == Some(session.position()) && session.position() < session.axis().length() => {
            Some("The different outcome")
        }
        _ => None,
    };
    let sides = page.frames.iter().map(|frame| compared_side(page, frame, moment));
    el("div.comparison")
        .with(el("div.difference").with(text("p", &summary)).maybe(jump))
        .with(el("div.sides").all(sides))
        .with(actions::actions(page))
}

/// `moment` names the step on screen, if it is one at which the sides part.
fn compared_side(page: &Page, frame: &Frame, moment: Option<&str>) -> El {
    let (session, spec) = (page.session, page.session.spec());
    let fixes = frame.run.scenario().fixes;
    let letter = ["A", "B"][frame.side as usize];
    let name = if fixes.is_empty() { "no fix".into() } else { listed(spec.fix_ids(fixes)) };
    let step = match session.axis().step_to(session.position(), frame.run.replay()) {
        _ if session.position() == 0 => "the start".to_owned(),
        Some(index) if frame.view.skipped() => {
            format!("`{}` is skipped on this side", frame.run.replay().step_text(index))
        }
        Some(index) => format!("`{}`", frame.run.replay().step_text(index)),
        None => "no step: this side has come to rest".to_owned(),
    };
    let decision = el("div.decision")
        .flag("data-lit", moment.is_some())
        .with(el("p.step").prose(&format!("{}: {step}", moment.unwrap_or("This step"))))
        .with(verdict::reasons(page, frame))
        .with(verdict::changes(page, frame));
    el("section.side")
        .set("data-side", letter)
        .with(fixes::compact(
            page,
            frame,
            el("h2.side-name").with(text("span.letter", letter)).with(text("span", &name)),
        ))
        .with(verdict::verdict(page, frame))
        .with(stage::stage(page, frame))
        .with(decision)
}
