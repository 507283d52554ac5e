//! Seeded property tests over random runs of every protocol. Set PROPTEST_CASES to try more.

use faultscope::engine::spec::Values;
use faultscope::engine::{Config, Kind, Mood, Run, Scenario, Set, Spec, Taken, View};
use faultscope::protocols::CATALOG;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// The choices that make a run. Steps are picked among those that each state offers, so runs get somewhere.
#[derive(Clone, Debug)]
struct Choices {
    protocol: Index,
    fixes: u16,
    settings: [Option<Index>; 6],
    moves: Vec<(Move, Index)>,
}

#[derive(Clone, Copy, Debug)]
enum Move {
    Enabled,
    Offered,
    /// An earlier step, which may well be skipped now.
    Again,
    Settle,
    Repeat(u8),
}

fn choices() -> impl Strategy<Value = Choices> {
    let kind = prop_oneof![
        24 => Just(Move::Enabled),
        4 => Just(Move::Offered),
        3 => Just(Move::Again),
        3 => Just(Move::Settle),
        // Long enough to pass the history's first checkpoints.
        1 => (1..120u8).prop_map(Move::Repeat),
    ];
    let parts = (any::<Index>(), any::<u16>(), any::<[Option<Index>; 6]>(), vec((kind, any::<Index>()), 0..50));
    parts.prop_map(|(protocol, fixes, settings, moves)| Choices { protocol, fixes, settings, moves })
}

impl Choices {
    fn config(&self, spec: &'static Spec) -> Config {
        let mut config = Config::new(spec);
        for (setting, pick) in spec.settings.iter().zip(&self.settings) {
            let Some(pick) = pick else { continue };
            let text = match setting.values {
                Values::Number { min, max, .. } => pick.get(&[min, min + 1, min.midpoint(max), max]).to_string(),
                Values::Flag { .. } => pick.get(&[false, true]).to_string(),
                Values::Choice(choices) => pick.get(choices).to_string(),
            };
            config.set(setting.key, &text).unwrap();
        }
        config
    }

    fn play(&self) -> Run {
        let protocol = *self.protocol.get(CATALOG.0);
        let fixes = (0..protocol.spec.fixes.len()).filter(|fix| self.fixes >> fix & 1 == 1).collect();
        let scenario = Scenario { fixes, config: self.config(protocol.spec), ..Scenario::new(protocol) };
        let mut run = Run::new(scenario).unwrap();
        for &(kind, pick) in &self.moves {
            let steps = [run.scenario().steps.clone(), next_steps(&run, kind, pick)].concat();
            run.set_steps(&steps).unwrap();
        }
        run
    }
}

fn next_steps(run: &Run, kind: Move, pick: Index) -> Vec<String> {
    let (view, earlier) = (run.view(), &run.scenario().steps);
    let one_of = |steps: &[String]| if steps.is_empty() { Vec::new() } else { vec![pick.get(steps).clone()] };
    match kind {
        Move::Enabled => one_of(&view.enabled_steps()),
        Move::Offered => {
            let offer = pick.get(&view.offers()).clone();
            Scenario::split_steps(
                &offer.amount.map_or(offer.steps.clone(), |amount| format!("{} {amount}", offer.steps)),
            )
        }
        Move::Again => one_of(earlier),
        Move::Settle => vec!["settle".into()],
        Move::Repeat(rounds) => {
            let plain = earlier.iter().rev().filter(|step| !step.starts_with("repeat")).take(1 + pick.index(4));
            let mut body: Vec<&str> = plain.map(String::as_str).collect();
            body.reverse();
            body.extend((body.is_empty() || rounds % 2 == 0).then_some("settle"));
            vec![format!("repeat {rounds}: {}", body.join("; "))]
        }
    }
}

/// What a reader sees of a position.
fn shown(view: &dyn View) -> (String, Set, String) {
    (view.facts(), view.violations(), view.told())
}

/// Pieces of the formats, which reach deeper into the parsers than random characters do.
fn fragment() -> impl Strategy<Value = String> {
    const SYNTAX: &str = "repeat settle : ; , . - \" ' [ ] { } = # \\ \n \r \0 \u{feff} é 💥 0 1 2 -1 1e9 255 256 65536 \
        4294967296 18446744073709551615 18446744073709551616 a e z rs0 rs1 rs9 rs1.0 rs1.1 rs1.4294967296 c0 c1 c9 \
        rs1-rs1.1.a rs1-rs2.0.a rs1-rs2.1.last rs1-rs2.99999999999.a leader source null true [config] steps fixes";
    let verbs = CATALOG.0.iter().flat_map(|protocol| protocol.spec.verbs).map(|verb| verb.name);
    let known: Vec<String> = SYNTAX.split(' ').chain(verbs).map(str::to_owned).collect();
    prop_oneof![9 => proptest::sample::select(known), 1 => ".{0,6}"]
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(29499), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn seeking_shows_what_playing_forward_showed(choices in choices(), seeks in vec(any::<Index>(), 1..12)) {
        let mut run = choices.play();
        let positions: Vec<usize> = seeks.iter().map(|seek| seek.index(run.length() + 1)).collect();
        let mut played = vec![(0, shown(&*run.replay().view(0)))];
        run.replay().walk(0, run.length(), &mut |view| {
            if positions.contains(&view.position()) {
                played.push((view.position(), shown(view)));
            }
        });
        for position in positions {
            run.seek(position);
            prop_assert!(played.contains(&(position, shown(&*run.view()))), "position {}", position);
        }
    }

    #[test]
    fn a_fix_flipped_and_flipped_back_gives_the_same_run(choices in choices(), fix: Index, seek: Index) {
        let mut run = choices.play();
        run.seek(seek.index(run.length() + 1));
        let all = |run: &Run| (run.scenario().to_json(), run.replay().marks().to_vec(), run.position(), shown(&*run.view()));
        let (before, fixes, fix) = (all(&run), run.scenario().fixes, fix.index(run.spec().fixes.len()));
        run.set_fixes(fixes.with(fix, !fixes.has(fix))).unwrap();
        run.set_fixes(fixes).unwrap();
        prop_assert_eq!(all(&run), before);
    }

    #[test]
    fn every_listed_step_applies_and_its_text_parses_back_to_it(choices in choices()) {
        let run = choices.play();
        let scenario = run.scenario();
        let mut replay = scenario.protocol.replay(&scenario.config, scenario.fixes);
        scenario.steps.iter().for_each(|step| drop(replay.append(step).unwrap()));
        for step in run.view().enabled_steps().into_iter().take(40) {
            prop_assert_eq!(replay.append(&format!(" {} ", step.to_uppercase().replace(' ', "  "))), Ok(step.clone()));
            let mark = replay.marks()[run.length()];
            prop_assert!(mark.applied, "{}", step);
            prop_assert_eq!(mark.kind, run.spec().kind_of(&step));
            replay.truncate(scenario.steps.len());
        }
    }

    #[test]
    fn settle_takes_an_enabled_system_step_for_as_long_as_there_is_one(choices in choices()) {
        let run = choices.play();
        run.replay().walk(0, run.length().min(150), &mut |view| {
            let mut enabled = view.enabled_steps();
            enabled.retain(|step| view.spec().kind_of(step) == Kind::System);
            match view.next_system_step() {
                Some(step) => assert!(enabled.contains(&step), "{step} is not among {enabled:?}"),
                None => assert_eq!(enabled, [""; 0]),
            }
        });
    }

    #[test]
    fn a_skipped_step_changes_nothing_and_says_why(choices in choices()) {
        let run = choices.play();
        let replay = run.replay();
        for index in (0..run.length()).filter(|&index| !replay.marks()[index].applied).take(10) {
            let (before, after) = (replay.view(index), replay.view(index + 1));
            prop_assert_eq!(after.facts(), before.facts());
            prop_assert!(!after.told().is_empty());
            prop_assert_eq!(before.refusal(&replay.step_text(index)), Ok(Some(after.told())));
        }
    }

    #[test]
    fn every_position_has_a_verdict_and_parts_that_fit_together(choices in choices()) {
        let run = choices.play();
        let replay = run.replay();
        prop_assert_eq!(replay.samples().len(), (run.length() + 1) * replay.tracks().len());
        replay.walk(0, run.length().min(150), &mut |view| {
            assert_eq!(view.violations(), replay.marks()[view.position() - 1].violations);
            assert_eq!(view.verdict().mood == Mood::Broken, !view.violations().is_empty());
            assert!(!view.verdict().text.is_empty());
            assert!(view.violations().iter().all(|property| !view.alarm(property).text.is_empty()));
            assert!(view.reasons().iter().all(|reason| !reason.title.is_empty()));
        });
    }

    #[test]
    fn a_branch_made_anywhere_starts_there_and_keeps_the_old_future(choices in choices(), seek: Index, pick: Index) {
        let mut run = choices.play();
        let (old_steps, old_end) = (run.scenario().steps.clone(), shown(&*run.view()));
        let position = seek.index(run.length() + 1);
        run.seek(position);
        let (facts, enabled) = (run.view().facts(), run.view().enabled_steps());
        let step = if enabled.is_empty() { "repeat 1: settle" } else { pick.get(&enabled) };

        prop_assert_eq!(run.take(&[step]), Ok(Taken::Applied));
        prop_assert_eq!((run.position(), run.length()), (position + 1, position + 1));
        prop_assert_eq!(run.replay().view(position).facts(), facts);
        prop_assert_eq!(shown(&*Run::new(run.scenario().clone()).unwrap().view()), shown(&*run.view()));

        if !run.scenario().steps.starts_with(&old_steps) {
            prop_assert_eq!((run.branches().len(), run.branch()), (2, 1));
            run.switch_branch(0).unwrap();
            prop_assert_eq!(&run.scenario().steps, &old_steps);
            prop_assert_eq!(shown(&*run.view()), old_end);
        }
    }

    #[test]
    fn a_scenario_reads_back_from_its_toml_and_its_json(choices in choices(), title in proptest::option::of("(?s).{1,20}")) {
        let scenario = Scenario { title, ..choices.play().scenario().clone() };
        for text in [scenario.to_toml(), scenario.to_json()] {
            prop_assert!(*Scenario::play(&text, CATALOG)?.scenario() == scenario, "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(4096))]

    #[test]
    fn any_step_text_is_taken_skipped_or_refused(protocol: Index, verb: Index, words in vec(fragment(), 0..4)) {
        let protocol = *protocol.get(CATALOG.0);
        let verb = verb.get(protocol.spec.verbs).name;
        for text in [words.concat(), format!("{verb} {}", words.join(" ")), format!("repeat {}: {verb}", words.concat())] {
            let mut run = Run::new(Scenario::new(protocol)).unwrap();
            match run.take(&[text]) {
                Ok(Taken::Applied) => prop_assert!(run.length() > 0),
                Ok(Taken::Skipped(reason)) => prop_assert!(!reason.is_empty() && run.length() == 0),
                Err(problem) => prop_assert!(problem.step == Some(0) && run.length() == 0),
            }
        }
    }

    #[test]
    fn any_damage_to_a_file_is_played_or_refused(
        protocol: Index,
        json: bool,
        edits in vec((any::<Index>(), 0..8usize, fragment()), 1..4),
    ) {
        let protocol = *protocol.get(CATALOG.0);
        let mut scenario = Scenario::of_story(protocol, &protocol.spec.stories[0]);
        scenario.steps.retain(|step| !step.starts_with("repeat"));
        let mut text: Vec<char> = if json { scenario.to_json() } else { scenario.to_toml() }.chars().collect();
        for (at, cut, fragment) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + cut), fragment.chars());
        }
        match Scenario::play(&String::from_iter(text), CATALOG) {
            Ok(run) => prop_assert_eq!(run.position(), run.length()),
            Err(problem) => prop_assert!(!problem.message.is_empty() && !problem.message.contains(char::is_control)),
        }
    }

    #[test]
    fn a_calculator_answers_any_text(values in vec(vec(fragment(), 0..5), 4)) {
        for calculator in CATALOG.0.iter().filter_map(|protocol| protocol.spec.calculator) {
            let values: Vec<String> = values.iter().take(calculator.fields.len()).map(|words| words.join(" ")).collect();
            prop_assert!(!(calculator.work)(&values).map_or_else(|cause| cause, |worked| worked.summary).is_empty());
        }
    }
}
