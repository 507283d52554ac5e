//! What the tests of one protocol's sentences and motion share.

use faultscope_engine::spec::Spec;
use faultscope_engine::{Run, Scenario, View};
use faultscope_protocols::{CATALOG, draw};
use faultscope_scene::{Brief, Item, Scene, Size};
use serde_json::Value;

use crate::walks::for_walks;

const WORKBENCH: Size = Size::new(890, 430);
const MOST_REDRAWN: usize = 30;
/// With the items that only slide.
const MOST_CHANGES: usize = 40;

/// `setup` has fixes and config values: `skip-check regions=2`.
pub fn play(protocol: &str, setup: &str, steps: &str) -> Run {
    crate::setups::Question::new(protocol, setup).play(&Scenario::split_steps(steps))
}

pub fn facts(view: &dyn View) -> Value {
    serde_json::from_str(&view.facts()).unwrap()
}

/// Visits each state of some random runs, and where it comes to rest from there.
pub fn for_states(protocol: &str, walks: u32, length: usize, test: impl Fn(&Run)) {
    let model = CATALOG.find(protocol).unwrap();
    for_walks(model, walks, length, |walk| {
        walk.play(model, |run| {
            test(run);
            let steps = run.steps_so_far().into_iter().chain(["settle".into()]).collect();
            test(&Run::new(Scenario { steps, ..run.scenario().clone() }).unwrap());
        });
    });
}

#[track_caller]
pub fn assert_names(spec: &Spec, verbs: &[&str], fixes: &[&str], properties: &[&str]) {
    assert_eq!(spec.verbs.iter().map(|verb| &verb.name).collect::<Vec<_>>(), verbs);
    assert_eq!(spec.fix_ids(spec.all_fixes()), fixes);
    assert_eq!(spec.properties.iter().map(|property| &property.id).collect::<Vec<_>>(), properties);
}

/// Outside `with_a_fix`, a reason names no fix that is off.
pub fn assert_no_fix_is_given_away(run: &Run) {
    let (spec, off) = (run.spec(), run.spec().all_fixes().without(run.scenario().fixes));
    for reason in run.view().reasons() {
        let rows = reason.rows.iter().map(|row| &row.value);
        for text in rows.chain(&reason.notes).chain([&reason.title]) {
            let named = off.iter().find(|&fix| text.contains(&spec[fix].id) || text.contains(&spec[fix].label));
            assert_eq!(named, None, "{text}");
        }
    }
}

pub fn picture(run: &Run, parts: &[&str]) -> Scene {
    draw(&*run.view(), &Brief::story(Size::new(600, 223), parts))
}

pub fn words(scene: &Scene) -> Vec<&str> {
    scene.items.iter().flat_map(|item| &item.shapes).filter_map(|shape| shape.words()).collect()
}

/// How many items appear, go, or are no longer `alike`.
fn changes(before: &Scene, after: &Scene, alike: fn(&Item, &Item) -> bool) -> usize {
    let gone = before.items.iter().filter(|item| after.index_of(&item.key).is_none());
    let is_kept = |new: &Item| before.index_of(&new.key).is_some_and(|old| alike(&before.items[old], new));
    gone.count() + after.items.iter().filter(|item| !is_kept(item)).count()
}

/// On the workbench, each step of each ready-made run shows its cause, and changes little.
pub fn assert_steps_are_seen(protocol: &str) {
    let model = CATALOG.find(protocol).unwrap();
    for story in &model.spec.editorial.stories {
        let run = Run::new(Scenario::of_story(model, story)).unwrap();
        let scene = |position| draw(&*run.replay().view(position), &Brief::workbench(WORKBENCH));
        for position in 1..=run.length() {
            let (before, after, step) = (scene(position - 1), scene(position), run.replay().step_text(position - 1));
            let is_seen = !after.motion.trips.is_empty() || !after.motion.cues.is_empty();
            assert!(is_seen || step == "settle", "{:?}: {step} has no motion", story.title);
            let redrawn = changes(&before, &after, |old, new| old.shapes == new.shapes);
            let changed = changes(&before, &after, Item::eq);
            // That one step drops every backlog and reopens every region.
            let is_calm = step == "recreate-peer" || redrawn <= MOST_REDRAWN && changed <= MOST_CHANGES;
            assert!(is_calm, "{:?}: step {position} redraws {redrawn} items and changes {changed}", story.title);
        }
    }
}
