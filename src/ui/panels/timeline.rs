//! Transport buttons, the steps around the position, a scrubber over the whole run, and the branches.

use super::el::{El, el, icon, text};
use super::page::Page;
use crate::engine::words::{count, grouped};
use crate::ui::compare::Axis;
use crate::ui::session::{Action, SPEEDS};

const TICK_WIDTH: i32 = 62;
const MOST_BRANCHES: usize = 8;

pub fn timeline(page: &Page) -> El {
    let session = page.session;
    let axis = session.axis();
    let (position, length) = (session.position(), axis.length());
    let control = |label: &'static str, path, action| {
        page.on_click(el("button").with(icon(path)).label(label).set("title", label), action)
    };
    let (label, path) =
        if session.playback.is_some() { ("Pause", "M3 2h4v12H3Zm6 0h4v12H9Z") } else { ("Play", "M4 2l10 6-10 6Z") };
    let play = page.on_click(
        el("button.primary play").with(icon(path)).text(label).label(&format!("{label} the run")),
        Action::TogglePlay,
    );
    let speeds = SPEEDS
        .iter()
        .enumerate()
        .map(|(index, speed)| text("option", speed.0).flag("selected", index == session.speed));
    let speed = el("select").label("Speed").attr("data-value", SPEEDS[session.speed].0).all(speeds);
    let speed = page.on_change(
        speed,
        Box::new(|label| Action::Speed(SPEEDS.iter().position(|speed| speed.0 == label).unwrap_or(1))),
    );
    let transport = el("div.transport")
        .with(control("Go to the start", "M2 3h2v10H2Zm11 0v10L5 8Z", Action::Seek(0)))
        .with(control("Step back", "M10.5 2l1.4 1.4L7.3 8l4.6 4.6-1.4 1.4-6-6Z", Action::Back))
        .with(play)
        .with(control("Step forward", "M5.5 2 4.1 3.4 8.7 8l-4.6 4.6L5.5 14l6-6Z", Action::Forward))
        .with(control("Go to the end", "M12 3h2v10h-2ZM3 3v10l8-5Z", Action::Seek(usize::MAX)))
        .with(speed);
    let slider =
        el("input").set("type", "range").set("min", "0").attr("max", &length.to_string()).label("Position in the run");
    let slider = slider.attr("data-value", &position.to_string());
    let slider = page.on_input(slider, Box::new(|value| Action::Seek(value.parse().unwrap_or(0))));
    let counter = text("span.counter", &format!("{} / {}", grouped(position as u64), grouped(length as u64)));
    el("section.timeline")
        .label("Timeline")
        .with(el("div.controls").with(transport).with(el("div.scrub").with(slider).with(counter)))
        .with(ticks(page, &axis, position))
        .maybe(branches(page))
}

fn ticks(page: &Page, axis: &Axis, position: usize) -> El {
    let room = (page.around.timeline_width / TICK_WIDTH).max(4) as usize;
    let first = position.saturating_sub(room / 2).min((axis.length() + 1).saturating_sub(room));
    let last = axis.length().min(first + room - 1);
    let spec = page.session.spec();
    // For each side and property, where on the axis it first fails.
    let mut breaks = Vec::new();
    for frame in &page.frames {
        let replay = frame.run.replay();
        let firsts =
            (0..spec.properties.len()).filter_map(|property| Some((property, replay.first_violation(property)?)));
        breaks.extend(
            firsts.map(|(property, at)| (axis.position(crate::engine::Place::of(replay, at - 1)) + 1, property)),
        );
    }
    let tick = |at: usize| {
        let broken: Vec<&str> = breaks
            .iter()
            .filter(|(first, _)| *first == at)
            .map(|&(_, property)| spec.properties[property].id)
            .collect();
        tick(page, axis, at, &broken, at == position)
    };
    el("ol.ticks")
        .flag("data-earlier", first > 0)
        .flag("data-later", last < axis.length())
        .all((first..=last).map(tick))
}

fn tick(page: &Page, axis: &Axis, at: usize, broken: &[&str], current: bool) -> El {
    let steps: Vec<_> =
        page.frames.iter().map(|frame| Some((frame.run.replay(), axis.step_to(at, frame.run.replay())?))).collect();
    let shown = steps.iter().flatten().next();
    let label = shown.map_or("start".into(), |(replay, index)| replay.step_text(*index));
    let mut title = format!("Step {at}: {label}");
    let (mut marks, mut all_skipped) = (Vec::new(), true);
    for (side, step) in steps.iter().enumerate() {
        let mark = step.map(|(replay, index)| replay.marks()[index]);
        let skipped = mark.is_some_and(|mark| !mark.applied);
        let kind = mark.map_or(if at == 0 { "start" } else { "none" }, |mark| mark.kind.name());
        if skipped {
            title +=
                [", skipped", ", skipped on side A", ", skipped on side B"][if steps.len() > 1 { side + 1 } else { 0 }];
        }
        let replay = page.frames[side].run.replay();
        let last = axis.place(at).position(replay).checked_sub(1);
        let failing = last.is_some_and(|index| !replay.marks()[index].violations.is_empty());
        all_skipped &= skipped || (mark.is_none() && at > 0);
        marks.push(el("span.mark").set("data-kind", kind).flag("data-skipped", skipped).flag("data-failing", failing));
    }
    let inside = shown
        .and_then(|(replay, index)| page.session.run.scenario().steps.get(replay.line_of(*index)))
        .filter(|line| **line != label);
    let inside = inside.map(|line| if line == "settle" { "settle" } else { "repeat" });
    let differs = page.session.against.as_ref().is_some_and(|against| against.1.first == Some(at));
    title.extend(inside.map(|line| format!(", inside a {line}")));
    title.extend(broken.iter().map(|id| format!(". {id} first fails here")));
    title.extend(differs.then_some(". The sides first differ here"));
    let badge = [(!broken.is_empty(), "✕"), (differs, "≠")]
        .iter()
        .filter(|badge| badge.0)
        .map(|badge| badge.1)
        .collect::<String>();
    let button = el("button")
        .label(&title)
        .attr("title", &title)
        .set("aria-current", if current { "step" } else { "false" })
        .set("tabindex", if current { "0" } else { "-1" })
        .with(
            el("span.marks")
                .all(marks)
                .maybe((!badge.is_empty()).then(|| text("small.badge", &badge).flag("data-calm", broken.is_empty()))),
        )
        .with(text("span.name", &label).flag("data-skipped", all_skipped));
    el("li").flag("data-inside", inside.is_some()).with(page.on_click(button, Action::Seek(at)))
}

fn branches(page: &Page) -> Option<El> {
    let run = &page.session.run;
    let branches = run.branches();
    let first = run.branch().saturating_sub(MOST_BRANCHES / 2).min(branches.len().saturating_sub(MOST_BRANCHES));
    let choice = |(index, steps): (usize, &&[String])| {
        let label = format!(
            "{}: {}",
            index + 1,
            steps.last().map_or("start", |step| step.split(':').next().unwrap_or_default())
        );
        let title = format!("Branch {}, of {}", index + 1, count(steps.len() as u64, "written step"));
        page.choice(&label, index == run.branch(), Action::Branch(index)).attr("title", &title)
    };
    let choices = branches.iter().enumerate().skip(first).take(MOST_BRANCHES).map(choice);
    let name = count(branches.len() as u64, "branch");
    (branches.len() > 1)
        .then(|| el("div.branches").set("role", "group").label("Branches").with(text("span.hint", &name)).all(choices))
}
