//! Links and exports, and the files of format 1, which every later release must open. Never edit those fixtures.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use faultscope::engine::{MAX_TEXT, Place, Run, Scenario};
use faultscope::lessons::Record;
use faultscope::protocols::CATALOG;
use faultscope::ui::export;
use faultscope::ui::link::{Bookmark, LessonSource, Link, Route};
use faultscope::ui::session::{Mode, Session};
use proptest::prelude::*;

const LINK: &str = include_str!("fixtures/format-1/link.txt");
const COMPRESSED_LINK: &str = include_str!("fixtures/format-1/link-compressed.txt");
const SCENARIO: &str = include_str!("fixtures/format-1/scenario.toml");
const LESSON: &str = include_str!("fixtures/format-1/lesson.toml");
const PROGRESS: &str = include_str!("fixtures/format-1/progress.json");

fn opened(text: &str) -> Session {
    let mut session = Session::default();
    session.open(text).unwrap();
    session
}

fn fragment(link: Link) -> String {
    Route::Run(Box::new(link)).to_fragment().unwrap()
}

fn packed(query: &str) -> String {
    let bytes = miniz_oxide::deflate::compress_to_vec(query.as_bytes(), 6);
    format!("#/hbase?v=1&z={}&end=1", URL_SAFE_NO_PAD.encode(bytes))
}

/// Asserts that the text is refused for this cause, and that the session is as it was.
#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let mut session = opened(LINK);
    let before = session.route();
    let message = session.open(text).expect_err("it should be refused").to_string();
    assert!(message.contains(cause), "{message:?} should have {cause:?}");
    assert!(session.route() == before);
}

#[test]
fn a_link_of_format_1_opens() {
    let session = opened(LINK);
    let (spec, scenario) = (session.spec(), session.run.scenario());
    assert_eq!(scenario.title.as_deref(), Some("Two crashes & one hole"));
    assert_eq!(scenario.steps, opened(SCENARIO).run.scenario().steps);
    assert_eq!(scenario.config.number("servers"), 3);
    assert_eq!(spec.fix_ids(scenario.fixes), ["skip-check"]);
    assert_eq!(session.mode, Mode::Compare);
    assert_eq!(spec.fix_ids(session.sides()[1].scenario().fixes), ["skip-empty-range"]);
    assert!(session.bounds.pairs().contains(&("puts", 1)));
    assert_eq!((session.run.place(), session.run.position()), (Place { line: 5, offset: 2 }, 7));
    assert_eq!(session.run.branch(), 1);
    assert_eq!(session.run.branches()[0], ["put a", "flush a"]);
}

#[test]
fn a_compressed_link_of_format_1_opens() {
    let session = opened(COMPRESSED_LINK);
    assert_eq!(session.run.scenario().steps, ["put a", "ship rs1.1"].repeat(150));
    assert_eq!(session.mode, Mode::Learn);
    let Route::Run(link) = session.route() else { panic!("it should be a run") };
    let bookmark = Bookmark { beat: 2, answers: Vec::new() };
    assert_eq!(link.lesson, Some((LessonSource::BuiltIn("hbase/two-crashes".into()), bookmark)));
}

#[test]
fn a_scenario_of_format_1_opens() {
    let session = opened(SCENARIO);
    assert_eq!(session.run.scenario().config.number("servers"), 3);
    assert_eq!(session.spec().property_ids(session.run.view().violations()), ["not-stuck"]);
}

#[test]
fn a_lesson_of_format_1_opens() {
    let session = opened(LESSON);
    let lesson = &session.lesson_on_screen().unwrap().lesson;
    assert_eq!((lesson.title.as_str(), lesson.beats.len()), ("A crash is harmless", 3));
    assert!(lesson.beats[0].question.is_some() && lesson.beats[2].challenge.is_some());
    assert_eq!(lesson.scenario(1).steps, ["put a", "crash rs1", "settle"]);
}

#[test]
fn a_progress_record_of_format_1_opens() {
    let progress = opened(PROGRESS).progress;
    assert_eq!(progress.get("hbase/two-crashes"), Record { beat: 4, done: false, best: None });
    assert_eq!(progress.get("hbase/break-it"), Record { beat: 2, done: true, best: Some(7) });
    assert_eq!(opened(&progress.to_json()).progress, progress);
}

#[test]
fn every_ready_made_run_survives_a_link_at_every_position() {
    for &protocol in CATALOG.0 {
        for story in protocol.spec.stories {
            let run = Run::new(Scenario::of_story(protocol, story)).unwrap();
            for position in (0..=run.length()).step_by(run.length() / 12 + 1) {
                let place = Place::of(run.replay(), position);
                let back = opened(&fragment(Link { place, ..Link::of(run.scenario().clone()) })).run;
                assert!(back.scenario() == run.scenario(), "{}", story.title);
                assert_eq!(back.position(), position, "{}", story.title);
            }
        }
    }
}

#[test]
fn a_teams_own_lesson_travels_in_the_link() {
    let mut session = opened(LESSON);
    session.dispatch(faultscope::ui::session::Action::Beat(1));
    let back = opened(&session.route().to_fragment().unwrap());
    assert_eq!(back.lesson_on_screen().unwrap().current().title, "The queue is claimed");
}

#[test]
fn a_link_keeps_the_answers_that_its_lesson_has_room_for() {
    let mut session = opened(LESSON);
    session.dispatch(faultscope::ui::session::Action::Answer(1));
    let link = session.route().to_fragment().unwrap();
    let answers = |link: &str| opened(link).study.unwrap().answers;
    assert_eq!(answers(&link), [Some(1), None, None]);

    let own = Some((LessonSource::Text(LESSON.into()), Bookmark { beat: 0, answers: vec![(0, 9), (1, 0), (9, 0)] }));
    let stale = fragment(Link { lesson: own, mode: Mode::Learn, ..Link::of(session.run.scenario().clone()) });
    assert_eq!(answers(&stale), [None, None, None]);
}

proptest! {
    #[test]
    fn any_title_and_any_length_survive_a_link(title in any::<String>(), puts in 0..400usize, mode in 0..4usize) {
        let steps = vec!["put a".to_owned(); puts];
        let scenario = Scenario { title: Some(title), steps, ..opened(SCENARIO).run.scenario().clone() };
        let route = Route::Run(Box::new(Link { mode: Mode::ALL[mode], ..Link::of(scenario) }));
        let text = route.to_fragment().unwrap();
        prop_assert!(text.len() < 1300 && text.is_ascii() && !text.contains([' ', '"', '<', '>', '(', ')']));
        prop_assert!(Route::parse(&text).unwrap() == route);
    }
}

#[test]
fn a_link_cut_anywhere_in_its_query_says_so() {
    for link in [LINK.trim(), COMPRESSED_LINK.trim()] {
        for end in link.find('?').unwrap() + 1..link.len() {
            assert_refused(&link[..end], "cut short");
        }
    }
}

#[test]
fn a_link_opens_with_punctuation_after_it_or_broken_across_lines() {
    let link = LINK.trim();
    for text in [format!("{link})."), format!("{}\r\n  {}", &link[..72], &link[72..])] {
        assert!(opened(&text).route() == opened(link).route());
    }
}

#[test]
fn a_bad_link_is_refused_and_the_run_is_kept() {
    let queries = [
        ("v=2&novelty=1", "format 2 is newer"),
        ("v=1&stpes=put+a", "did you mean \"steps\""),
        ("v=1&steps=put+a,crsh+rs1", "step 1"),
        ("v=1&steps=repeat+99999999999999999999:+put+a", "limit of 100,000 steps"),
        ("v=1&config=servers:99999999999999999999", "from 1 to 6"),
        ("v=1&bounds=puts:4294967297", "from 0 to 255"),
        ("v=1&at=99999999999999999999", "not a number"),
        ("v=1&title=%ff", "broken % escape"),
        ("v=1&lesson=../../secret", "unknown lesson"),
        ("v=1&z=AAAA", "damaged"),
    ];
    for (query, cause) in queries {
        assert_refused(&format!("#/hbase?{query}&end=1"), cause);
    }
    assert_refused(&packed(&format!("&title={}", "a".repeat(MAX_TEXT))), "unpacks to more than the limit of 1 MB");
    assert_refused(&format!("#/hbase?v=1&title={}&end=1", "a".repeat(MAX_TEXT * 3 / 2)), "limit of 1 MB");
    assert_refused(&packed(&"&other=".repeat(5000)), "1,000 branches");
}

#[test]
fn a_link_whose_other_side_or_lesson_passes_the_limit_keeps_the_run() {
    let steps = "put+a,crash+rs1,open+a+rs1,confirm+a,crash+rs1,settle,repeat+60000:+put+a,settle";
    assert_refused(&format!("#/hbase?v=1&mode=compare&against=skip-check&steps={steps}&end=1"), "limit of 100,000");
    let lesson = "protocol='hbase'%0Atitle='t'%0Abeat=[{title='t',text='t',steps=['repeat+60000:+put+a','settle']}]";
    assert_refused(&format!("#/hbase?v=1&text={lesson}&end=1"), "limit of 100,000");
}

#[test]
fn nesting_of_every_kind_at_once_is_refused() {
    for (depth, cause) in [(15, "unknown scenario key"), (70, "not valid TOML")] {
        let open = format!("{}a = {{", "a.".repeat(depth)).repeat(depth);
        assert_refused(&format!("{open}a = 1{}", "}".repeat(depth)), cause);
    }
}

#[test]
fn a_scenario_copied_from_a_chat_or_a_wiki_opens() {
    let plain = opened(SCENARIO).run;
    for (language, text) in [("toml", SCENARIO.to_owned()), ("json", plain.scenario().to_json())] {
        assert!(opened(&format!("```{language}\r\n{text}\r\n```\r\n")).run.scenario() == plain.scenario());
    }
    assert!(opened(&SCENARIO.replace(' ', "\u{a0}")).run.scenario() == plain.scenario());
    assert_refused("```toml\nprotocol = 'hbsae'\n```", "line 2");
    assert_refused("// exported\n{\"protocol\": \"hbase\"}", "not valid JSON");
}

fn titled(title: &str) -> Run {
    Run::new(Scenario { title: Some(title.into()), ..opened(SCENARIO).run.scenario().clone() }).unwrap()
}

#[test]
fn a_title_stays_text_in_every_export() {
    let run = titled("</script><img src=x>\n# [a](b) `c`; %%{init}%% \u{ffff}\u{2028}");
    let (mermaid, markdown) = (export::mermaid(&run), export::markdown(&run));
    let title_line = |text: &str| text.lines().find(|line| line.contains("img")).unwrap().to_owned();
    assert!(title_line(&mermaid).contains("init") && !title_line(&mermaid).contains(['<', '`', '%', '{', '\u{2028}']));
    assert!(title_line(&markdown).contains("init") && !title_line(&markdown).contains(['<', '`', '[', '\u{ffff}']));
    assert_eq!(export::element_snippet(&run, "faultscope.js", "").matches("</script>").count(), 2);
    assert!(opened(&run.scenario().to_toml()).run.scenario() == run.scenario());
}

#[test]
fn a_diagram_stays_within_what_mermaid_draws() {
    assert!(export::mermaid(&titled(&"<".repeat(100_000))).len() < 50_000);
    assert!(export::mermaid(&titled("\n")).lines().all(|line| !line.trim_end().ends_with(':')));
    let long = "protocol = 'hbase'\nconfig.regions = 6\nsteps = ['repeat 900: crash rs1; crash rs2; settle']";
    let diagram = export::mermaid(&opened(long).run);
    assert!(diagram.len() < 50_000 && diagram.contains("more steps"));
}
