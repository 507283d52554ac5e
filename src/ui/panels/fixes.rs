//! Presets, then a switch for each fix.

use super::el::{El, el, text};
use super::page::{Frame, Page, fold};
use crate::engine::Set;
use crate::engine::spec::Origin;
use crate::lessons::Task;
use crate::ui::session::Action;

pub fn fixes(page: &Page, frame: &Frame) -> El {
    let session = page.session;
    let spec = session.spec();
    let panel = page.panel("fixes", "Fixes");
    match session.task() {
        Some(Task::FewestFixes { allowed, .. }) => return panel.with(switches(page, frame, *allowed)),
        Some(Task::Break { .. }) => {
            let fixed = format!("The challenge sets them: {}.", spec.fix_summary(frame.run.scenario().fixes));
            return panel.with(text("p.hint", &fixed));
        }
        None => {}
    }
    // The report's fixes lead, with those that the ready-made run or the lesson's beat is about.
    let all = Set::first(spec.fixes.len());
    let from_report: Set = all.iter().filter(|&index| spec.fixes[index].origin == Origin::Report).collect();
    let of_story =
        session.story().map_or(Set::EMPTY, |story| spec.own_fixes(story.fixes).or(spec.own_fixes(story.cure)));
    let leading =
        from_report.or(of_story).or(session.lesson_on_screen().map_or(Set::EMPTY, |study| study.scripted.fixes));
    let rest = all.without(leading);
    let on = frame.run.scenario().fixes.and(rest);
    let summary = match on.is_empty() {
        true => format!("More fixes ({})", rest.len()),
        false => format!("More fixes ({}), with {} on", rest.len(), spec.fix_ids(on).join(", ")),
    };
    panel
        .with(presets(page, frame))
        .with(switches(page, frame, leading))
        .maybe((!rest.is_empty()).then(|| fold("details.rest", &summary).with(switches(page, frame, rest))))
}

/// For one side of Compare, where the picture needs the room.
pub fn compact(page: &Page, frame: &Frame, name: El) -> El {
    let all = Set::first(page.session.spec().fixes.len());
    el("div.compact-fixes").with(name).with(presets(page, frame)).with(switches(page, frame, all))
}

fn presets(page: &Page, frame: &Frame) -> El {
    let spec = page.session.spec();
    let presets = spec.presets.iter().map(|preset| (preset.label, spec.own_fixes(preset.fixes)));
    let choice =
        |(label, fixes)| page.choice(label, fixes == frame.run.scenario().fixes, Action::Fixes(frame.side, fixes));
    el("div.segments presets")
        .set("role", "group")
        .label("Presets")
        .flag("data-many", spec.presets.len() > 2)
        .all([("None", Set::EMPTY)].into_iter().chain(presets).map(choice))
}

fn switches(page: &Page, frame: &Frame, shown: Set) -> El {
    el("ul.switches").all(shown.iter().map(|index| switch(page, frame, index)))
}

fn switch(page: &Page, frame: &Frame, index: usize) -> El {
    let spec = page.session.spec();
    let (fix, chosen) = (&spec.fixes[index], frame.run.scenario().fixes);
    let on = chosen.has(index);
    let control = el("button.switch")
        .set("role", "switch")
        .state("aria-checked", on)
        .set("data-fix", fix.id)
        .attr("title", &format!("{}: {}", fix.id, fix.help))
        .with(el("span.track"))
        .with(
            text("span.name", fix.label)
                .text(" ")
                .with(text("span.origin", fix.origin.name()).set("data-origin", fix.origin.name())),
        );
    let idle = match spec.prerequisite(index) {
        Some(needed) if on && !spec.effective(chosen).has(index) => {
            let chain =
                std::iter::successors(Some(needed), |&fix| spec.prerequisite(fix)).collect::<Set>().without(chosen);
            let missing = spec.fix_ids(chain).join(" and ");
            let mend = page.button(&format!("Turn on {missing}"), Action::Fixes(frame.side, chosen.or(chain)));
            Some(text("p.idle", &format!("No effect without {missing}. ")).with(mend))
        }
        _ => frame.view.dormant(index).filter(|_| on && !page.is_asking()).map(|why| el("p.idle").prose(&why)),
    };
    el("li")
        .with(page.on_click(control, Action::Fixes(frame.side, chosen.with(index, !on))))
        .with(el("p.hint").prose(fix.help))
        .maybe(idle)
}
