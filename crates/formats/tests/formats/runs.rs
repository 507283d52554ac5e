//! What holds of every run, tried on seeded random ones.

use faultscope_engine::{FixId, Kind, Mood, Properties, Run, Scenario, Taken, Verdict, View};
use faultscope_formats::scenario::{play, to_json, to_toml};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::random_runs::choices;
use crate::support::seeded;

/// What a reader sees of a position.
fn shown(view: &dyn View) -> (String, Properties, String) {
    (view.facts(), view.violations(), view.told())
}

proptest! {
    #![proptest_config(seeded(128))]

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
        let all = |run: &Run| (to_json(run.scenario()), run.replay().marks().to_vec(), run.position(), shown(&*run.view()));
        let (before, fixes, fix) = (all(&run), run.scenario().fixes, FixId(fix.index(run.spec().fixes.len())));
        run.set_fixes(fixes.with(fix, !fixes.has(fix))).unwrap();
        run.set_fixes(fixes).unwrap();
        prop_assert_eq!(all(&run), before);
    }

    #[test]
    fn every_listed_step_applies_and_its_text_parses_back_to_it(choices in choices()) {
        let run = choices.play();
        let scenario = run.scenario();
        let mut replay = scenario.model.replay(&scenario.config, scenario.fixes);
        for step in &scenario.steps {
            replay.append(step).unwrap();
        }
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
        prop_assert_eq!(replay.samples().positions(), run.length() + 1);
        replay.walk(0, run.length().min(150), &mut |view| {
            assert_eq!(view.violations(), replay.marks()[view.position() - 1].violations);
            let verdict = Verdict::of(&run, view, &[]);
            assert_eq!(verdict.mood == Mood::Broken, !view.violations().is_empty());
            assert!(!verdict.told.is_empty());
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
        for text in [to_toml(&scenario)?, to_json(&scenario)] {
            prop_assert!(*play(&text)?.scenario() == scenario, "{}", text);
        }
    }
}
