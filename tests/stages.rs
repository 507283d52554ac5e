//! Every stage must lay itself out cleanly, whatever the run and the width.

use std::collections::HashSet;

use faultscope::engine::spec::Values;
use faultscope::engine::{Entry, Kind, MAX_STEPS, Run, Scenario, Set, View};
use faultscope::protocols::CATALOG;
use faultscope::ui::scene::{Act, Attention, Rect, Scene};
use faultscope::ui::stages;

const WIDTHS: [i32; 5] = [330, 440, 540, 780, 980];
const MOST_ITEMS: usize = 300;
const LEAST_CONTROL_HEIGHT: i32 = 24;
const WALKS: u64 = 6;
const WALK_LENGTH: usize = 120;

/// SplitMix64, so that a failure can be repeated.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as usize % limit
    }
}

fn require(condition: bool, flaw: impl FnOnce() -> String) -> Result<(), String> {
    if condition { Ok(()) } else { Err(flaw()) }
}

fn check_frame(scene: &Scene, view: &dyn View) -> Result<(), String> {
    let whole = Rect::new(0, 0, scene.width, scene.height);
    require(scene.items.len() <= MOST_ITEMS, || format!("it has {} items", scene.items.len()))?;
    require(!scene.description.concat().trim().is_empty(), || "it has no description".into())?;
    for (part, _) in &scene.parts {
        require(view.spec().parts.contains(part), || format!("the spec has no part {part:?}"))?;
    }
    let mut keys = HashSet::new();
    for item in &scene.items {
        require(keys.insert(&item.key), || format!("the key {:?} stands twice", item.key))?;
        let extent = item.extent.moved(item.at);
        let inside = item.extent == Rect::default() || whole.joined(extent) == whole;
        require(inside, || format!("{:?} covers {extent:?}, outside {whole:?}", item.key))?;
    }
    Ok(())
}

fn check_controls(scene: &Scene, view: &dyn View) -> Result<(), String> {
    for item in scene.items.iter().filter(|item| item.act.is_some() || item.points_at.is_some()) {
        require(!item.name.trim().is_empty(), || format!("{:?} has no name", item.key))?;
        let reachable = item.act.is_none() || item.extent.h >= LEAST_CONTROL_HEIGHT;
        require(reachable, || format!("the control {:?} is only {} high", item.key, item.extent.h))?;
        let lists = match &item.act {
            Some(Act::Steps(steps)) => vec![steps.clone()],
            Some(Act::Menu(offers)) => offers.iter().map(|offer| offer.steps.clone()).collect(),
            _ => continue,
        };
        require(!lists.is_empty(), || format!("the menu of {:?} is empty", item.key))?;
        for step in lists.iter().flat_map(|steps| steps.split(',')) {
            view.refusal(step.trim()).map_err(|cause| format!("{:?} takes {step:?}: {cause}", item.key))?;
        }
    }
    Ok(())
}

fn check_text(scene: &Scene) -> Result<(), String> {
    let mut earlier: Vec<(&str, &str, Rect)> = Vec::new();
    for item in &scene.items {
        for (text, frame) in item.shapes.iter().filter_map(|shape| shape.text.as_ref()) {
            let frame = frame.moved(item.at);
            if let Some((key, other, _)) = earlier.iter().find(|other| other.2.overlaps(frame)) {
                return Err(format!("{text:?} of {:?} overlaps {other:?} of {key:?} at {frame:?}", item.key));
            }
            earlier.push((&item.key, text, frame));
        }
    }
    Ok(())
}

/// Draws a view as it first appears, with its folds opened, with something pointed at, and with a menu open.
fn check_view(view: &(dyn View + 'static), width: i32) -> Result<Scene, String> {
    let check = |attention: &Attention| {
        let scene = stages::draw(view, width, attention);
        let checked = check_frame(&scene, view).and_then(|()| check_controls(&scene, view));
        // A menu covers what lies beneath it.
        let checked = checked.and_then(|()| if attention.menu.is_some() { Ok(()) } else { check_text(&scene) });
        checked.map(|()| scene).map_err(|flaw| format!("{flaw}\nwith {attention:?}"))
    };
    let scene = check(&Attention::default())?;
    let (mut folds, mut targets, mut menus) = (Vec::new(), Vec::new(), Vec::new());
    for item in &scene.items {
        targets.extend(item.points_at.clone());
        match &item.act {
            Some(Act::Toggle(fold)) => folds.push(fold.clone()),
            Some(Act::Menu(_)) => menus.push(item.key.clone()),
            _ => {}
        }
    }
    let one_of = |choices: &[String]| choices.get(view.position() % choices.len().max(1)).cloned();
    let attentions = [
        Attention { opened: folds, ..Attention::default() },
        Attention { pointed: one_of(&targets), ..Attention::default() },
        Attention { menu: one_of(&menus), ..Attention::default() },
    ];
    for attention in attentions.iter().filter(|&attention| *attention != Attention::default()) {
        check(attention)?;
    }
    Ok(scene)
}

/// Returns the parts that were drawn. A failure prints the options that make `examples/stage.rs` draw it.
fn check_position(run: &Run) -> Vec<&'static str> {
    let (view, Scenario { protocol, fixes, config, .. }) = (run.view(), run.scenario());
    let fail = |width: i32, flaw: String| -> Scene {
        let fixes = protocol.spec.fix_ids(*fixes).into_iter().map(|fix| format!(" --fix {fix}"));
        let config = config.given().into_iter().map(|(setting, value)| format!(" --config {}={value}", setting.key));
        let (options, steps) = (fixes.chain(config).collect::<String>(), run.steps_so_far().join(", "));
        panic!("{flaw}\ncargo run --example stage -- {} --width {width}{options} --steps '{steps}'", protocol.spec.id)
    };
    let scenes = WIDTHS.map(|width| check_view(&*view, width).unwrap_or_else(|flaw| fail(width, flaw)));
    scenes.iter().flat_map(|scene| &scene.parts).map(|part| part.0).collect()
}

fn check_stories(protocol: Entry) {
    let mut parts = HashSet::new();
    for story in protocol.spec.stories {
        for fixes in [story.fixes, story.cure] {
            let fixes = protocol.spec.own_fixes(fixes);
            let mut run = Run::new(Scenario { fixes, ..Scenario::of_story(protocol, story) }).unwrap();
            // Some stories repeat a loop thousands of times.
            let stride = 1 + run.length() / 200;
            for position in (0..run.length()).filter(|at| *at < 100 || at % stride == 0).chain([run.length()]) {
                run.seek(position);
                parts.extend(check_position(&run));
            }
        }
    }
    for part in protocol.spec.parts {
        assert!(parts.contains(part), "no ready-made run shows the part {part:?}");
    }
}

/// Even seeds take the largest config, and odd ones any. The first two have no fixes.
fn setup(protocol: Entry, seed: u64, dice: &mut Dice) -> Scenario {
    let mut scenario = Scenario::new(protocol);
    for setting in protocol.spec.settings {
        let value = match setting.values {
            Values::Number { max, .. } if seed.is_multiple_of(2) => max.to_string(),
            Values::Number { min, max, .. } => (min as usize + dice.below((max - min) as usize + 1)).to_string(),
            Values::Flag { .. } => (dice.below(2) == 1).to_string(),
            Values::Choice(choices) => choices[dice.below(choices.len())].to_owned(),
        };
        scenario.config.set(setting.key, &value).unwrap();
    }
    scenario.fixes = (0..protocol.spec.fixes.len()).filter(|_| seed >= 2 && dice.below(3) == 0).collect::<Set>();
    scenario
}

/// Picks a verb and then a step, so that verbs with many arguments do not crowd out the rest.
fn walk(scenario: Scenario, dice: &mut Dice) -> Run {
    let verb = |step: &String| step.split(' ').next().unwrap_or_default().to_owned();
    let mut run = Run::new(scenario).unwrap();
    for _ in 0..WALK_LENGTH {
        let mut steps = run.view().enabled_steps();
        let mut verbs: Vec<String> = steps.iter().map(verb).collect();
        verbs.sort();
        verbs.dedup();
        if verbs.is_empty() {
            break;
        }
        let chosen = &verbs[dice.below(verbs.len())];
        steps.retain(|step| verb(step) == *chosen);
        run.take(&[&steps[dice.below(steps.len())]]).unwrap();
        check_position(&run);
    }
    run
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

fn check_stage(id: &str) {
    let protocol = CATALOG.find(id).unwrap();
    check_stories(protocol);
    for seed in 0..WALKS {
        let dice = &mut Dice(seed);
        let run = walk(setup(protocol, seed, dice), dice);
        if seed == 0 {
            check_repeated(&run);
        }
    }
    check_repeated(&Run::new(Scenario::of_story(protocol, &protocol.spec.stories[0])).unwrap());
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
