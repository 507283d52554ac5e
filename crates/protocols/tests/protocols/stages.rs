//! Every stage must lay itself out cleanly, whatever the run, the parts and the width.

use std::collections::HashSet;

use faultscope_engine::limits::MAX_STEPS;
use faultscope_engine::{Kind, Model, Run, Scenario};
use faultscope_protocols::{CATALOG, draw};
use faultscope_scene::{Brief, Size};

use crate::layout::check_view;
use crate::walks::for_walks;

const WIDTHS: [i32; 6] = [330, 440, 600, 780, 890, 1400];
/// What the workbench gives a stage in a window of 1280 by 720.
const WORKBENCH: Size = Size::new(890, 430);
const MOST_CONTROLS: usize = 11;
const WALKS: u32 = 6;
const WALK_LENGTH: usize = 120;

/// Returns the parts that were drawn. A failure prints the options that make `examples/stage.rs` draw it.
fn check_position(run: &Run) -> Vec<String> {
    let (view, spec, Scenario { fixes, config, .. }) = (run.view(), run.spec(), run.scenario());
    let all: Vec<&String> = spec.editorial.parts.keys().collect();
    // Over a run, each subset of the parts gets its turn.
    let chosen = 1 + run.position() * 7 % ((1 << all.len()) - 1);
    let some: Vec<&String> = (0..all.len()).filter(|bit| chosen >> bit & 1 == 1).map(|bit| all[bit]).collect();
    let mut drawn = Vec::new();
    for size in WIDTHS.map(|width| Size::new(width, 430)) {
        for brief in [Brief::workbench(size), Brief::story(size, &some), Brief::story(size, &all)] {
            let scene = check_view(&*view, &brief).unwrap_or_else(|flaw| {
                let fixes = spec.fix_ids(*fixes).into_iter().map(|fix| format!(" --fix {fix}"));
                let config =
                    config.given().into_iter().map(|(setting, value)| format!(" --config {}={value}", setting.key));
                let parts = brief.parts.iter().map(|parts| format!(" --parts {}", parts.join(",")));
                let (options, steps) =
                    (fixes.chain(config).chain(parts).collect::<String>(), run.steps_so_far().join(", "));
                panic!("{flaw}\nstage {} --exact --room {}x430{options} --steps '{steps}'", spec.id, size.width)
            });
            drawn.extend(scene.parts.into_iter().map(|part| part.0));
        }
    }
    drawn
}

fn check_stories(model: &Model) {
    let mut parts = HashSet::new();
    for story in &model.spec.editorial.stories {
        for fixes in [&story.fixes, &story.cure] {
            let fixes = model.spec.own_fixes(fixes);
            let mut run = Run::new(Scenario { fixes, ..Scenario::of_story(model, story) }).unwrap();
            // Some stories repeat a loop thousands of times.
            let stride = 1 + run.length() / 50;
            for position in (0..run.length()).filter(|at| *at < 50 || at % stride == 0).chain([run.length()]) {
                run.seek(position);
                parts.extend(check_position(&run));
            }
        }
    }
    for part in model.spec.editorial.parts.keys() {
        assert!(parts.contains(part), "no ready-made run shows the part {part:?}");
    }
}

/// Repeats a run's steps up to the limit: all of them, only the user's and the faults, and those with a `settle` after each.
fn check_repeated(run: &Run) {
    let all: Vec<String> = (0..run.length().min(WALK_LENGTH)).map(|index| run.replay().step_text(index)).collect();
    let outside: Vec<String> = all.iter().filter(|step| run.spec().kind_of(step) != Kind::System).cloned().collect();
    let settled: Vec<String> = outside.iter().flat_map(|step| [step.clone(), "settle".into()]).collect();
    for body in [all, outside, settled].iter().filter(|body| !body.is_empty()) {
        let repeated = |rounds: usize| {
            Run::new(Scenario {
                steps: vec![format!("repeat {rounds}: {}", body.join("; "))],
                ..run.scenario().clone()
            })
        };
        // How far a `settle` unrolls is known only by trying.
        let mut rounds =
            std::iter::successors(Some(MAX_STEPS / body.len()), |&rounds| (rounds > 1).then_some(rounds / 2));
        check_position(&rounds.find_map(|rounds| repeated(rounds).ok()).expect("one round fits"));
    }
}

fn check_workbench(report: &Run) {
    let scene = draw(&*report.view(), &Brief::workbench(WORKBENCH));
    let controls = scene.items.iter().filter(|item| item.act.is_some() || item.points_at.is_some()).count();
    assert!(scene.height <= WORKBENCH.height, "the report's run is {} high", scene.height);
    assert!(controls <= MOST_CONTROLS, "the report's run has {controls} controls");
}

fn check_stage(id: &str) {
    let model = CATALOG.find(id).unwrap();
    let report = Run::first_of(model).unwrap();
    check_workbench(&report);
    check_stories(model);
    for_walks(model, WALKS, WALK_LENGTH, |walk| drop(walk.play(model, |run| drop(check_position(run)))));
    for_walks(model, 1, WALK_LENGTH, |walk| check_repeated(&walk.play(model, |_| ())));
    check_repeated(&report);
}

macro_rules! stages {
    ($($id:ident),+) => {
        $(#[test]
        fn $id() {
            check_stage(stringify!($id));
        })+

        #[test]
        fn every_protocol_has_a_test() {
            assert_eq!(CATALOG.ids(), [$(stringify!($id)),+]);
        }
    };
}
stages!(hbase, redpanda, pulsar, vshard);
