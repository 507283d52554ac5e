//! The files of format 1, which every later release must open, and helpers. Never edit those fixtures.

use std::fs;
use std::path::PathBuf;

use faultscope_engine::{Problem, Run, Scenario};
use faultscope_formats::link::{Link, Route};
use faultscope_formats::{Document, open, scenario};
use faultscope_protocols::CATALOG;
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

pub const LINK: &str = include_str!("../../../../tests/fixtures/format-1/link.txt");
pub const COMPRESSED_LINK: &str = include_str!("../../../../tests/fixtures/format-1/link-compressed.txt");
pub const SCENARIO: &str = include_str!("../../../../tests/fixtures/format-1/scenario.toml");
pub const LESSON: &str = include_str!("../../../../tests/fixtures/format-1/lesson.toml");
pub const PROGRESS: &str = include_str!("../../../../tests/fixtures/format-1/progress.json");

/// From the repository's root.
pub fn path(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(relative)
}

pub fn read(relative: &str) -> String {
    fs::read_to_string(path(relative)).unwrap_or_else(|error| panic!("{relative}: {error}"))
}

/// The TOML examples on a page of the docs.
pub fn examples(page: &str) -> Vec<String> {
    let page = read(&format!("docs/{page}.md"));
    page.split("```toml\n").skip(1).map(|rest| rest.split_once("\n```\n").unwrap().0.to_owned() + "\n").collect()
}

/// The id and the text of each.
pub fn built_in_lessons() -> Vec<(String, String)> {
    let specs = CATALOG.0.iter().map(|model| &model.spec);
    let ids = specs.flat_map(|spec| spec.editorial.lessons.iter().map(|entry| format!("{}/{}", spec.id, entry.name)));
    ids.map(|id| (id.clone(), read(&format!("static/lessons/{id}.toml")))).collect()
}

pub fn stories() -> impl Iterator<Item = Scenario> {
    CATALOG.0.iter().flat_map(|model| model.spec.editorial.stories.iter().map(|story| Scenario::of_story(model, story)))
}

pub fn hbase(steps: &[&str]) -> Result<Run, Problem> {
    scenario::play(&format!("protocol = \"hbase\"\nsteps = {steps:?}"))
}

#[track_caller]
pub fn opened_link(text: &str) -> Link {
    match open(text).unwrap_or_else(|problem| panic!("{text}: {problem}")) {
        Document::Route(Route::Run(link)) => *link,
        _ => panic!("{text} should be a link to a run"),
    }
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, Problem>, expected: &[&str]) {
    let message = result.err().unwrap_or_else(|| panic!("it should be refused with {expected:?}")).to_string();
    assert!(expected.iter().all(|part| message.contains(part)), "{message:?} should have {expected:?}");
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` try more cases, and others.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(29499), failure_persistence: None, ..ProptestConfig::default() }
}
