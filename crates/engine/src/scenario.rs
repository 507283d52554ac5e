use crate::config::Config;
use crate::model::Model;
use crate::set::Fixes;
use crate::spec::editorial::Story;

/// A model, its config and fixes, and a list of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub model: Model,
    pub title: Option<String>,
    pub fixes: Fixes,
    pub config: Config,
    /// None is empty. They are checked when the scenario becomes a [`Run`](crate::Run).
    pub steps: Vec<String>,
}

impl Scenario {
    pub fn new(model: &Model) -> Scenario {
        let config = Config::new(&model.spec);
        Scenario { model: model.clone(), title: None, fixes: Fixes::EMPTY, config, steps: Vec::new() }
    }

    pub fn of_story(model: &Model, story: &Story) -> Scenario {
        Scenario {
            model: model.clone(),
            title: Some(story.title.clone()),
            fixes: model.spec.own_fixes(&story.fixes),
            config: Config::new(&model.spec).with(&story.config),
            steps: story.steps.clone(),
        }
    }

    /// The same model, config and fixes, with no steps.
    #[must_use]
    pub fn at_start(&self) -> Scenario {
        Scenario { fixes: self.fixes, config: self.config.clone(), ..Scenario::new(&self.model) }
    }

    /// Steps that are separated by commas.
    pub fn split_steps(text: &str) -> Vec<String> {
        text.split(',').map(str::trim).filter(|step| !step.is_empty()).map(str::to_owned).collect()
    }

    /// The fewest bytes in which a file can hold these steps.
    pub fn written_size<'a>(steps: impl Iterator<Item = &'a str>) -> usize {
        steps.map(|step| step.len() + "\"\",".len()).sum()
    }
}
