//! Seeded random runs of a model.

use faultscope_engine::spec::Values;
use faultscope_engine::{Model, Run, Scenario};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

/// The choices that make a run. Each step is picked among those that its state allows, so runs get somewhere.
#[derive(Clone, Debug)]
pub struct Walk {
    /// Every number in the config is at its highest.
    largest: bool,
    settings: Vec<Index>,
    fixes: Vec<bool>,
    moves: Vec<(Index, Index)>,
}

impl Walk {
    fn setup(&self, model: &Model) -> Scenario {
        let mut scenario = Scenario::new(model);
        for (setting, pick) in model.spec.settings.iter().zip(&self.settings) {
            let value = match &setting.values {
                Values::Number { max, .. } if self.largest => max.to_string(),
                &Values::Number { min, max, default } => pick.get(&[min, default, min.midpoint(max), max]).to_string(),
                Values::Flag { .. } => pick.get(&[false, true]).to_string(),
                Values::Choice(choices) => pick.get(choices).clone(),
            };
            scenario.config.set(&setting.key, &value).unwrap();
        }
        scenario.fixes = model.spec.all_fixes().iter().filter(|fix| self.fixes[fix.0]).collect();
        scenario
    }

    /// Picks a verb and then a step, so that verbs with many arguments do not crowd out the rest.
    pub fn play(&self, model: &Model, visit: impl FnMut(&Run)) -> Run {
        self.play_on(Run::new(self.setup(model)).unwrap(), visit)
    }

    /// Goes on from the end of a run, under that run's config and fixes.
    pub fn play_on(&self, mut run: Run, mut visit: impl FnMut(&Run)) -> Run {
        let verb = |step: &String| step.split(' ').next().unwrap_or_default().to_owned();
        for (which_verb, which_step) in &self.moves {
            let mut steps = run.view().enabled_steps();
            let mut verbs: Vec<String> = steps.iter().map(verb).collect();
            verbs.sort();
            verbs.dedup();
            if verbs.is_empty() {
                break;
            }
            steps.retain(|step| verb(step) == *which_verb.get(&verbs));
            run.take(&[which_step.get(&steps)]).unwrap();
            visit(&run);
        }
        run
    }
}

/// Calls `test` with `cases` walks of `length` steps. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` try others.
pub fn for_walks(model: &Model, cases: u32, length: usize, test: impl Fn(&Walk)) {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(29499),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    };
    let settings = vec(any::<Index>(), model.spec.settings.len());
    let fixes = vec(proptest::bool::weighted(0.25), model.spec.fixes.len());
    let walks = (any::<bool>(), settings, fixes, vec(any::<(Index, Index)>(), length))
        .prop_map(|(largest, settings, fixes, moves)| Walk { largest, settings, fixes, moves });
    let outcome = TestRunner::new(proptest::test_runner::contextualize_config(config)).run(&walks, |walk| {
        test(&walk);
        Ok(())
    });
    assert!(outcome.is_ok(), "a walk of {} failed, as printed above", model.spec.id);
}
