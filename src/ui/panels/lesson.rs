//! Learn mode: the list of lessons, and the beat on screen.

use super::check::errand_progress;
use super::el::{El, el, text};
use super::page::{Page, fold};
use crate::engine::Spec;
use crate::engine::words::count;
use crate::lessons::{Challenge, Question, Task};
use crate::protocols::CATALOG;
use crate::ui::session::{Action, Study};

pub fn lesson(page: &Page) -> El {
    let (session, panel) = (page.session, el("section.panel lesson"));
    let spec = session.spec();
    match &session.study {
        Some(study) => beat(page, study, panel),
        None => panel
            .with(text("p.kicker", &format!("{} · {}", spec.name, spec.report)))
            .with(text("h2.title", spec.headline))
            .with(el("p").prose(if session.is_fetching_lesson() {
                "Loading the lesson…"
            } else {
                "Choose a lesson. The first needs no knowledge of the system."
            }))
            .with(list(page, spec)),
    }
}

pub fn list(page: &Page, spec: &Spec) -> El {
    let entry = |(number, (name, title)): (usize, &(&str, &str))| {
        let id = format!("{}/{name}", spec.id);
        let record = page.session.progress.get(&id);
        let state = match record.beat {
            _ if record.done => "done".to_owned(),
            0 => String::new(),
            beat => format!("at part {beat}"),
        };
        let button = el("button")
            .attr("data-lesson", &id)
            .flag("data-done", record.done)
            .with(
                text("span.number", &if record.done { "✓".into() } else { (number + 1).to_string() })
                    .set("aria-hidden", "true"),
            )
            .with(text("span.name", title))
            .with(text("span.hint", &state));
        el("li").with(page.on_click(button, Action::Lesson(id)))
    };
    el("ol.list lessons").all(spec.lessons.iter().enumerate().map(entry))
}

fn beat(page: &Page, study: &Study, panel: El) -> El {
    let (lesson, beat, run) = (&study.lesson, study.current(), &page.session.run);
    let mut glossary = lesson.glossary();
    let paragraphs: Vec<El> =
        beat.text.split("\n\n").map(|paragraph| el("p").prose_with(paragraph, &mut glossary)).collect();
    let last = study.beat + 1 == lesson.beats.len();
    let strayed = beat.challenge.is_none() && (*run.scenario() != study.scripted);
    let waiting = study.is_asking() || beat.challenge.is_some() && study.won.is_none();
    let onward = match last {
        false if waiting => page.button("Next", Action::Next),
        false => page.primary("Next", Action::Next),
        // A challenge is finished by winning it.
        true if study.finished || beat.challenge.is_some() => {
            page.button("Finish", Action::Next).flag("disabled", true)
        }
        true => page.primary("Finish", Action::FinishLesson),
    };
    let contents = lesson.beats.iter().enumerate().map(|(index, other)| {
        let title = if study.is_spoiler(index) { "(The answer)" } else { &other.title };
        el("li").with(page.choice(&format!("{}. {title}", index + 1), index == study.beat, Action::Beat(index)))
    });
    let narration = el("div.narration")
        .set("aria-live", "polite")
        .with(text("h2.title", &beat.title))
        .maybe((study.beat == 0 && !lesson.summary.is_empty()).then(|| el("p.hint").prose(&lesson.summary)))
        .all(paragraphs);
    // Back and Next come before the text, so that they stay put however long it is.
    let turn = el("div.row turn")
        .with(text("span.hint", &format!("{} of {}", study.beat + 1, lesson.beats.len())))
        .with(page.button("Back", Action::Previous).flag("disabled", study.beat == 0))
        .with(onward);
    // One takes the other's place, so that the step buttons below do not move under the pointer.
    let heading = match strayed {
        true => {
            text("p.strayed", "You took over. ").with(page.button("Return to the lesson", Action::Beat(study.beat)))
        }
        false => text("p.kicker", &lesson.title),
    };
    let progress = el("progress")
        .attr("max", &lesson.beats.len().to_string())
        .attr("value", &(study.beat + 1).to_string())
        .label("Progress through the lesson");
    panel
        .with(el("div.lesson-head").with(heading).with(turn).with(progress))
        .with(narration)
        .maybe(
            beat.question.as_ref().map(|question| prediction(page, question, study.answers[study.beat], &mut glossary)),
        )
        .maybe(beat.challenge.as_ref().map(|challenge| trial(page, study, challenge)))
        .maybe(study.finished.then(|| finished(page, study)))
        .with(
            // The key closes it once a beat is chosen.
            fold("details.contents", "Contents")
                .key(&study.beat.to_string())
                .with(el("ol.list").all(contents))
                .with(page.button("All lessons", Action::LeaveLesson)),
        )
}

fn prediction<'a>(
    page: &Page,
    question: &'a Question,
    chosen: Option<usize>,
    glossary: &mut Vec<(&'a str, &'a str)>,
) -> El {
    let options = question.options.iter().enumerate().map(|(index, option)| {
        let button = page
            .on_click(el("button.option").prose(&option.text), Action::Answer(index))
            .state("aria-pressed", chosen == Some(index));
        if chosen == Some(index) {
            button.set("data-state", if option.correct { "right" } else { "wrong" })
        } else {
            button
        }
    });
    let feedback = chosen.and_then(|index| question.options.get(index)).map(|option| {
        let verdict =
            if option.correct { text("strong.good", "✓ Right. ") } else { text("strong.bad", "✕ Not quite. ") };
        el("p.feedback").with(verdict).prose(&option.why)
    });
    el("div.box predict")
        .with(el("p").with(text("strong", "Predict. ")).prose_with(&question.text, glossary))
        .all(options)
        .with(el("div").set("aria-live", "polite").maybe(feedback))
}

fn trial(page: &Page, study: &Study, challenge: &Challenge) -> El {
    let (session, par) = (page.session, challenge.par());
    let spec = session.spec();
    let labels: Vec<&str> = challenge.properties.iter().map(|index| spec.properties[index].label).collect();
    let fixing = matches!(challenge.task, Task::FewestFixes { .. });
    let unit = if fixing { "fix" } else { "step" };
    let goal = match (fixing, challenge.properties == spec.all_properties()) {
        (true, true) => "Choose the fewest fixes that keep every property.".to_owned(),
        (true, false) => format!("Choose the fewest fixes that keep “{}”.", labels.join("” and “")),
        (false, true) => "Take steps until any property fails.".to_owned(),
        (false, false) => format!("Take steps until “{}” fails.", labels.join("” or “")),
    };
    let advice = study
        .advice
        .as_ref()
        .filter(|advice| advice.2.0 == session.revision && (fixing || advice.2.1 == session.run.position()));
    // A judgement of fixes is withdrawn once they change.
    let outcome = study.won.filter(|_| !fixing || advice.is_some()).map(|score| {
        let rank = match score.cmp(&par) {
            std::cmp::Ordering::Less => "That is under par: you went where the search's bounds do not.",
            std::cmp::Ordering::Equal => "That is par.",
            std::cmp::Ordering::Greater if fixing => "Fewer would do; try again.",
            std::cmp::Ordering::Greater => "There is a shorter way, if you want to look for it.",
        };
        let headline = if fixing && score > par { "It holds" } else { "✓ Solved" };
        el("p.outcome")
            .with(text("strong.good", &format!("{headline} with {}. ", count(score as u64, unit))))
            .text(rank)
    });
    let advice = advice.map(|(said, offer, _)| {
        el("p.advice").prose(said).text(" ").maybe(offer.clone().map(|action| page.button("Take it", action)))
    });
    let busy = errand_progress(page)
        .map(|progress| el("p").with(progress).text(" ").with(page.button("Cancel", Action::CancelSearches)));
    let buttons = el("div.row")
        .maybe(fixing.then(|| page.primary("Check my answer", Action::Judge)))
        .with(page.button("Hint", Action::Hint))
        .with(page.button("Start again", Action::Beat(study.beat)));
    el("div.box challenge")
        .with(
            el("p")
                .with(text("strong", "Challenge. "))
                .prose(&format!("{goal} Par, the checker's best, is {}.", count(par as u64, unit))),
        )
        .maybe(fixing.then(|| text("p.hint", &format!("Judged within {}.", challenge.bounds.summary()))))
        .with(buttons)
        .maybe(busy)
        .with(el("div").set("aria-live", "polite").maybe(outcome).maybe(advice))
}

fn finished(page: &Page, study: &Study) -> El {
    let course = CATALOG
        .0
        .iter()
        .flat_map(|entry| entry.spec.lessons.iter().map(|(name, title)| (format!("{}/{name}", entry.spec.id), *title)));
    let next = course.skip_while(|(id, _)| *id != study.id()).nth(1);
    el("div.box finished")
        .set("role", "status")
        .with(el("p").with(text("strong.good", "✓ Lesson complete.")))
        .maybe(next.map(|(id, title)| page.primary(&format!("Next lesson: {title}"), Action::Lesson(id))))
}
