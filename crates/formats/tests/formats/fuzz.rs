//! Damaged input is opened or refused, never a panic; and what was opened can be written and opened again.

use faultscope_engine::{Problem, Run, Scenario, Taken};
use faultscope_formats::lesson::Lesson;
use faultscope_formats::link::{Link, Route};
use faultscope_formats::progress::Progress;
use faultscope_formats::{Document, export, open, scenario};
use faultscope_protocols::CATALOG;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{COMPRESSED_LINK, LESSON, LINK, PROGRESS, built_in_lessons, examples, seeded, stories};

/// Pieces of the formats, which reach deeper into the parsers than random characters do.
fn piece() -> impl Strategy<Value = String> {
    const SYNTAX: &str = "repeat settle : ; , . - \" ' [ ] { } = # \\ \n \r \0 \u{feff} \u{a0} é İ 💥 “ 0 1 2 -1 1e9 255 256 \
        65536 4294967296 18446744073709551615 18446744073709551616 a e z rs0 rs1 rs9 rs1.0 rs1.1 rs1.4294967296 c0 c1 \
        c9 rs1-rs1.1.a rs1-rs2.0.a rs1-rs2.1.last rs1-rs2.99999999999.a leader source null true [config] steps fixes \
        [[beat]]\n ``` & % %ff %0A + &z= &at= &beat= &other= &branch= &against= &answers= &text= &model= &end=1";
    let verbs = CATALOG.0.iter().flat_map(|model| &model.spec.verbs).map(|verb| &*verb.name);
    let known: Vec<String> = SYNTAX.split(' ').chain(verbs).map(str::to_owned).collect();
    prop_oneof![9 => select(known), 1 => ".{0,6}"]
}

/// One of `seeds`, with a few stretches replaced.
fn damaged(seeds: Vec<String>) -> impl Strategy<Value = String> {
    (select(seeds), vec((any::<Index>(), 0..8usize, piece()), 0..3)).prop_map(|(seed, edits)| {
        let mut text: Vec<char> = seed.chars().collect();
        for (at, cut, piece) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + cut), piece.chars());
        }
        String::from_iter(text)
    })
}

fn short_stories() -> impl Iterator<Item = Scenario> {
    stories().filter(|story| !story.steps.iter().any(|step| step.starts_with("repeat")))
}

fn files() -> Vec<String> {
    short_stories().flat_map(|story| [scenario::to_toml(&story).unwrap(), scenario::to_json(&story)]).collect()
}

fn links() -> Vec<String> {
    let lesson = "#/hbase?v=1&mode=learn&lesson=hbase/two-crashes&beat=7&answers=6:2&end=1";
    let course = "#/course?v=2&title=A&lesson=hbase/two-crashes&end=1";
    let own = short_stories().step_by(4).map(|story| Link::of(story).to_fragment().unwrap());
    own.chain([LINK, LINK, COMPRESSED_LINK, lesson, course].map(String::from)).collect()
}

fn lessons_and_progress() -> Vec<String> {
    let built_in = built_in_lessons().into_iter().step_by(3).map(|(_, text)| text);
    built_in.chain(examples("lessons")).chain([LESSON, PROGRESS, PROGRESS].map(String::from)).collect()
}

/// Only the opening may be refused.
fn open_and_write(text: &str) -> Result<(), Problem> {
    match open(text)? {
        Document::Run(run) => {
            assert_eq!(scenario::play(&scenario::to_toml(run.scenario()).unwrap()).unwrap().scenario(), run.scenario());
            assert!(export::markdown(&run).contains("## At the end") && export::mermaid(&run).len() < 50_000);
        }
        Document::Route(route) => {
            let written = route.to_fragment().unwrap();
            assert_eq!(Route::parse(&written).unwrap().to_fragment().unwrap(), written);
            if let Route::Run(link) = route {
                link.run()?;
            }
        }
        Document::Lesson(lesson, _) => {
            let again = Lesson::parse(&lesson.to_toml().unwrap()).unwrap();
            assert_eq!((again.beats.len(), again.mismatches().len()), (lesson.beats.len(), lesson.mismatches().len()));
        }
        Document::Progress(progress) => assert_eq!(Progress::parse(&progress.to_json().unwrap()).unwrap(), progress),
        _ => {}
    }
    Ok(())
}

fn assert_opens_or_says_why(text: &str) {
    if let Err(Problem { message, .. }) = open_and_write(text) {
        assert!((1..1000).contains(&message.len()) && !message.contains(char::is_control), "{message:?}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_step_text_is_taken_skipped_or_refused(model: Index, verb: Index, words in vec(piece(), 0..4)) {
        let model = model.get(&CATALOG.0);
        let verb = &verb.get(&model.spec.verbs).name;
        for text in [words.concat(), format!("{verb} {}", words.join(" ")), format!("repeat {}: {verb}", words.concat())] {
            let mut run = Run::new(Scenario::new(model)).unwrap();
            match run.take(&[text]) {
                Ok(Taken::Applied) => prop_assert!(run.length() > 0),
                Ok(Taken::Skipped(reason)) => prop_assert!(!reason.is_empty() && run.length() == 0),
                Err(problem) => prop_assert!(problem.step == Some(0) && run.length() == 0),
            }
        }
    }

    #[test]
    fn damaged_scenarios(text in damaged(files())) {
        assert_opens_or_says_why(&text);
    }

    #[test]
    fn damaged_links(text in damaged(links())) {
        assert_opens_or_says_why(&text);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damaged_lessons_courses_and_progress(text in damaged(lessons_and_progress())) {
        assert_opens_or_says_why(&text);
    }
}
