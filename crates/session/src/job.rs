//! A search as data, to hand to a worker.

use faultscope_engine::search::{Goal, Search};
use faultscope_engine::{Bounds, Fixes, Problem, Scenario};
use faultscope_formats::scenario;
use serde::{Deserialize, Serialize};

/// A search from the end of a scenario. Equal jobs have equal results.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Job {
    scenario: String,
    bounds: Vec<(String, u8)>,
    properties: Vec<String>,
    first_only: bool,
    against: Option<Vec<String>>,
}

impl Job {
    pub fn new(from: &Scenario, goal: &Goal) -> Job {
        Job {
            scenario: scenario::to_json(&Scenario { title: None, ..from.clone() }),
            bounds: goal.bounds.pairs().into_iter().map(|(key, cap)| (key.into(), cap)).collect(),
            properties: from.model.spec.property_ids(goal.properties).into_iter().map(Into::into).collect(),
            first_only: goal.first_only,
            against: None,
        }
    }

    /// A search of every property from the start, under the scenario's config and fixes.
    pub fn check(setup: &Scenario, bounds: &Bounds) -> Job {
        Job::new(&setup.at_start(), &Goal::check(bounds.clone()))
    }

    /// A search from the start for a run that breaks the scenario's fixes, and not these.
    pub fn against(setup: &Scenario, bounds: &Bounds, other: Fixes) -> Job {
        let against = Some(setup.model.spec.fix_ids(other).into_iter().map(Into::into).collect());
        Job { against, ..Job::check(setup, bounds) }
    }

    pub fn start(&self) -> Result<Box<dyn Search>, Problem> {
        let run = scenario::play(&self.scenario)?;
        let (spec, Scenario { model, config, fixes, .. }) = (run.spec(), run.scenario());
        let mut goal = Goal { first_only: self.first_only, ..Goal::check(Bounds::new(spec)) };
        goal.properties = self.properties.iter().map(|id| spec.property(id)).collect::<Result<_, _>>()?;
        for (key, cap) in &self.bounds {
            goal.bounds.set(key, &cap.to_string())?;
        }
        Ok(match &self.against {
            Some(other) => model.search_against(config, *fixes, spec.fix_set(other)?, goal),
            None => run.view().search(goal),
        })
    }
}
