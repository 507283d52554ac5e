//! A seeded mutation fuzzer for all that reads a stranger's text.
//!
//! Each test tries a fixed number of inputs. `FUZZ_SECONDS` makes each go on for that long, and `FUZZ_SEED` picks other inputs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use faultscope::engine::{Run, Scenario};
use faultscope::protocols::CATALOG;
use faultscope::ui::export;
use faultscope::ui::prose::{Span, spans};
use faultscope::ui::session::{Action, Session};

const FEWEST_INPUTS: usize = 1000;
const LESSON: &str = include_str!("fixtures/format-1/lesson.toml");
/// Separated by `|`.
const TOKENS: &str = "0|1|-1|255|256|65536|4294967295|4294967296|18446744073709551615|18446744073709551616|1e999|\
    9223372036854775807|0x7f|[|]|{|}|{a=|a.|[[beat]]\n|\"|'|\\|\\u0000|=|,|;|:|.|-|&|%|%ff|%0A|+|#|\n|\r| |\t|\0|é|İ|\u{a0}|\
    \u{feff}|\u{ffff}|💥|`|**|](|(https://a)|repeat 3:|settle|rs1|rs9|rs1.|&z=|&at=|&beat=|&other=|&branch=|&against=|\
    &answers=";

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % limit as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn span(&mut self, text: &str) -> std::ops::Range<usize> {
        let start = text.floor_char_boundary(self.below(text.len() + 1));
        let longest = self.pick(&[1, 3, 12, 80]);
        start..text.floor_char_boundary(start + self.below(longest + 1))
    }

    fn mutate(&mut self, text: &mut String, seeds: &[String], tokens: &[&str]) {
        let span = self.span(text);
        match self.below(7) {
            0 => text.replace_range(span, ""),
            1 => text.insert_str(span.start, self.pick(tokens)),
            2 => text.replace_range(span, self.pick(tokens)),
            3 => {
                let other = &seeds[self.below(seeds.len())];
                text.replace_range(span, &other[self.span(other)]);
            }
            4 => {
                let times = self.pick(&[2, 2, 70, 2000]);
                text.insert_str(span.start, &self.pick(tokens).repeat(times));
            }
            5 => text.insert_str(span.start, &text[span.clone()].repeat(1 + self.below(3))),
            // Another number in a number's place gets past the syntax.
            _ => {
                if let Some(at) = text[span.start..].find(|c: char| c.is_ascii_digit()) {
                    text.replace_range(span.start + at..=span.start + at, self.pick(&tokens[..13]));
                }
            }
        }
    }
}

/// `accepts` asserts what must hold of any input, and says whether this one was valid.
fn fuzz(seeds: &[String], accepts: &mut dyn FnMut(&str) -> bool) {
    let setting = |name| std::env::var(name).map_or(0, |value| value.parse().expect("a whole number"));
    let (mut random, end) =
        (Random(setting("FUZZ_SEED")), Instant::now() + Duration::from_secs(setting("FUZZ_SECONDS")));
    let tokens: Vec<&str> = TOKENS.split('|').collect();
    let (mut tried, mut accepted, mut slowest) = (0, 0, Duration::ZERO);
    while tried < FEWEST_INPUTS || Instant::now() < end {
        let mut text = seeds[random.below(seeds.len())].clone();
        for _ in 0..random.pick(&[1, 1, 2, 5]) {
            random.mutate(&mut text, seeds, &tokens);
        }
        let start = Instant::now();
        let valid = catch_unwind(AssertUnwindSafe(|| accepts(&text))).unwrap_or_else(|_| panic!("the input: {text:?}"));
        (tried, accepted, slowest) = (tried + 1, accepted + usize::from(valid), slowest.max(start.elapsed()));
    }
    println!("{tried} inputs, {accepted} valid; the slowest took {slowest:?}");
    assert!(0 < accepted && accepted < tried, "the inputs should be both valid and not");
}

fn stories() -> impl Iterator<Item = Scenario> {
    let all = CATALOG
        .0
        .iter()
        .flat_map(|&entry| entry.spec.stories.iter().map(move |story| Scenario::of_story(entry, story)));
    all.filter(|scenario| Run::new(scenario.clone()).unwrap().length() < 200)
}

/// Refused text changes nothing. Any other gives a session that can be explained, exported and linked to.
fn open(text: &str) -> Option<Session> {
    let mut session = Session::default();
    let before = session.route();
    if let Err(problem) = session.open(text) {
        assert!(problem.to_string().len() < 1000, "{problem}");
        assert!(session.route() == before, "{problem}");
        return None;
    }
    assert!(session.position() <= session.axis().length());
    assert!(!session.run.view().verdict().text.is_empty());
    assert!(export::mermaid(&session.run).len() < 50_000);
    let mut back = Session::default();
    back.open(&session.route().to_fragment().unwrap()).unwrap();
    assert!(session.home || back.run.scenario() == session.run.scenario());
    Some(session)
}

#[test]
fn steps() {
    let seeds: Vec<String> = stories().map(|story| story.steps.join(",")).collect();
    fuzz(&seeds, &mut |text| {
        let play = |&entry| Run::new(Scenario { steps: Scenario::split_steps(text), ..Scenario::new(entry) }).ok();
        let Some(run) = CATALOG.0.iter().find_map(play) else { return false };
        let saved = Scenario::play(&run.scenario().to_toml(), CATALOG).unwrap();
        assert!(saved.scenario() == run.scenario());
        assert_eq!(saved.view().facts(), run.view().facts());
        assert!(export::markdown(&run).contains("## At the end"));
        true
    });
}

#[test]
fn scenarios() {
    let seeds: Vec<String> = stories().flat_map(|story| [story.to_toml(), story.to_json()]).collect();
    fuzz(&seeds, &mut |text| open(text).is_some());
}

#[test]
fn links() {
    let mut seeds: Vec<String> =
        stories().map(|story| open(&story.to_toml()).unwrap().route().to_fragment().unwrap()).collect();
    for link in [include_str!("fixtures/format-1/link.txt"), include_str!("fixtures/format-1/link-compressed.txt")] {
        seeds.extend(vec![link.trim().to_owned(); 10]);
    }
    seeds.push(open(LESSON).unwrap().route().to_fragment().unwrap());
    fuzz(&seeds, &mut |text| {
        if let Some((path, query)) = text.split_once("?v=1") {
            let query = query.trim_end_matches("&end=1");
            let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(query.as_bytes(), 1));
            open(&format!("{path}?v=1&z={packed}&end=1"));
        }
        let Some(mut session) = open(text) else { return false };
        session.dispatch(Action::Branch(0));
        session.dispatch(Action::Forward);
        true
    });
}

#[test]
fn lessons_and_progress() {
    let built_in = CATALOG.0.iter().flat_map(|entry| {
        let path = |name| format!("{}/static/lessons/{}/{name}.toml", env!("CARGO_MANIFEST_DIR"), entry.spec.id);
        entry.spec.lessons.iter().map(move |(name, _)| std::fs::read_to_string(path(name)).unwrap())
    });
    let seeds: Vec<String> =
        built_in.chain([LESSON, include_str!("fixtures/format-1/progress.json")].map(String::from)).collect();
    fuzz(&seeds, &mut |text| {
        let Some(mut session) = open(text) else { return false };
        let beats = session.study.as_ref().map_or(0, |study| study.lesson.beats.len());
        session.dispatch(Action::Beat(text.len() % beats.max(1)));
        session.dispatch(Action::Next);
        true
    });
}

#[test]
fn prose() {
    let seeds = ["A **WAL** holds `x`, [a link](https://example.org) and WALs.", "“Barriers” — café’s `WAL`, İ"];
    fuzz(&seeds.map(String::from), &mut |text| {
        let mut glossary = vec![("WAL", ""), ("barrier", ""), ("café", ""), ("", ""), ("İ", "")];
        let found = spans(text, &mut glossary);
        let rewritten = found.iter().map(|span| match *span {
            Span::Text(text) | Span::Code(text) | Span::Term { text, .. } => text.to_owned(),
            Span::Bold(text) => format!("**{text}**"),
            Span::Link { text, address } => {
                assert!(address.starts_with("https://") || address.starts_with("http://"));
                format!("[{text}]({address})")
            }
        });
        assert_eq!(rewritten.collect::<String>().replace('`', ""), text.replace('`', ""));
        found.iter().any(|span| matches!(span, Span::Link { .. }))
    });
}
