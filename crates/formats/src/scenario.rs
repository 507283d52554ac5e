//! The scenario format: a protocol, its config and fixes, and a list of steps.

use super::document::{self, Node, string_literal};
use super::spec::{Story, Values};
use super::{Bounds, Catalog, Config, Entry, FORMAT, Problem, Run, Set, Spec};

const KEYS: &[&str] = &["format", "protocol", "title", "fixes", "steps", "config"];

#[derive(Clone, PartialEq)]
pub struct Scenario {
    pub protocol: Entry,
    pub title: Option<String>,
    pub fixes: Set,
    pub config: Config,
    /// None is empty. They are checked when the scenario becomes a [`Run`].
    pub steps: Vec<String>,
}

impl Scenario {
    pub fn new(protocol: Entry) -> Scenario {
        Scenario { protocol, title: None, fixes: Set::EMPTY, config: Config::new(protocol.spec), steps: Vec::new() }
    }

    pub fn of_story(protocol: Entry, story: &Story) -> Scenario {
        Scenario {
            protocol,
            title: Some(story.title.to_owned()),
            fixes: protocol.spec.own_fixes(story.fixes),
            config: Config::new(protocol.spec).with(story.config),
            steps: Scenario::split_steps(story.steps),
        }
    }

    /// The same protocol, config and fixes, with no steps.
    #[must_use]
    pub fn at_start(&self) -> Scenario {
        Scenario { fixes: self.fixes, config: self.config, ..Scenario::new(self.protocol) }
    }

    /// Steps that are separated by commas.
    pub fn split_steps(text: &str) -> Vec<String> {
        text.split(',').map(str::trim).filter(|step| !step.is_empty()).map(str::to_owned).collect()
    }

    /// Reads TOML or JSON and plays it.
    pub fn play(text: &str, catalog: Catalog) -> Result<Run, Problem> {
        Scenario::play_document(&document::parse(text)?, catalog, None)
    }

    /// Plays a parsed scenario. `fixes`, if given, replace its own.
    pub fn play_document(root: &Node, catalog: Catalog, fixes: Option<&[String]>) -> Result<Run, Problem> {
        root.check_format()?;
        root.only_keys("scenario", KEYS)?;
        let mut scenario = Scenario::read_setup(root, catalog)?;
        if let Some(ids) = fixes {
            scenario.fixes = scenario.protocol.spec.fix_set(ids)?;
        }
        let (steps, lines): (Vec<_>, Vec<_>) = read_steps(root, "steps")?.into_iter().unzip();
        Run::new(Scenario { steps, ..scenario }).map_err(|problem| {
            let line = problem.step.and_then(|step| lines[step]);
            problem.on_line(line)
        })
    }

    /// The protocol, title, fixes and config of a scenario or a lesson.
    pub fn read_setup(root: &Node, catalog: Catalog) -> Result<Scenario, Problem> {
        let missing = || format!("the key \"protocol\" is missing; give one of {}", catalog.ids().join(", "));
        let name = root.get("protocol").ok_or_else(missing)?;
        let protocol = catalog.find(name.text("protocol")?).map_err(|cause| name.problem(cause))?;
        let mut scenario = Scenario::new(protocol);
        scenario.title = root.optional_text("title")?;
        scenario.fixes = read_fixes(root, "fixes", protocol.spec)?;
        scenario.read_config(root)?;
        Ok(scenario)
    }

    /// Applies the `config` table of `parent`, if it has one.
    pub fn read_config(&mut self, parent: &Node) -> Result<(), Problem> {
        let Some(table) = parent.get("config") else { return Ok(()) };
        let known: Vec<&str> = self.protocol.spec.settings.iter().map(|setting| setting.key).collect();
        if let Some((key, node)) = KEYS.iter().find_map(|&key| Some((key, table.get(key)?))) {
            return Err(node.problem(format!("\"{key}\" is not a config key; move it above the [config] line")));
        }
        table.each_setting("config", &known, &mut |key, value| self.config.set(key, value))
    }

    /// The default bounds, with the `bounds` table of `parent` applied.
    pub fn read_bounds(&self, parent: &Node) -> Result<Bounds, Problem> {
        let mut bounds = Bounds::new(self.protocol.spec);
        if let Some(table) = parent.get("bounds") {
            let known: Vec<&str> = self.protocol.spec.bounds.iter().map(|bound| bound.key).collect();
            table.each_setting("bounds", &known, &mut |key, value| bounds.set(key, value))?;
        }
        Ok(bounds)
    }

    /// The fewest bytes in which a file can hold these steps.
    pub fn written_size<'a>(steps: impl Iterator<Item = &'a str>) -> usize {
        steps.map(|step| step.len() + "\"\",".len()).sum()
    }

    pub fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\nprotocol = \"{}\"\n", self.protocol.spec.id);
        if let Some(title) = &self.title {
            text += &format!("title = {}\n", string_literal(title));
        }
        text += &format!("fixes = [{}]\n", self.fix_literals().join(", "));
        // One step to a line reads best, but a very long run has to stay within the limit on text.
        let (open, between, close) = if self.steps.len() < 10_000 { ("\n  ", ",\n  ", ",\n") } else { ("", ",", "") };
        text += &match self.steps.is_empty() {
            true => "steps = []\n".to_owned(),
            false => format!("steps = [{open}{}{close}]\n", self.step_literals().join(between)),
        };
        let config: String = self.config_literals().iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        if config.is_empty() { text } else { format!("{text}\n[config]\n{config}") }
    }

    pub fn to_json(&self) -> String {
        let title = self.title.as_ref().map(|title| format!("\"title\":{},", string_literal(title)));
        let config: Vec<_> = self.config_literals().iter().map(|(key, value)| format!("\"{key}\":{value}")).collect();
        format!(
            "{{\"format\":{FORMAT},\"protocol\":\"{}\",{}\"fixes\":[{}],\"config\":{{{}}},\"steps\":[{}]}}",
            self.protocol.spec.id,
            title.unwrap_or_default(),
            self.fix_literals().join(","),
            config.join(","),
            self.step_literals().join(","),
        )
    }

    fn fix_literals(&self) -> Vec<String> {
        self.protocol.spec.fix_ids(self.fixes).into_iter().map(string_literal).collect()
    }

    fn step_literals(&self) -> Vec<String> {
        self.steps.iter().map(|step| string_literal(step)).collect()
    }

    fn config_literals(&self) -> Vec<(&'static str, String)> {
        let literal = |values: &Values, text: String| match values {
            Values::Choice(_) => string_literal(&text),
            _ => text,
        };
        self.config.given().into_iter().map(|(setting, text)| (setting.key, literal(&setting.values, text))).collect()
    }
}

pub fn read_fixes(parent: &Node, key: &str, spec: &Spec) -> Result<Set, Problem> {
    let fix = |node: &Node| spec.fix(node.text("a fix")?).map_err(|cause| node.problem(cause));
    parent.optional_list(key)?.iter().map(fix).collect()
}

/// Each step that is not empty, with its line.
pub fn read_steps(parent: &Node, key: &str) -> Result<Vec<(String, Option<usize>)>, Problem> {
    let mut steps = Vec::new();
    for node in parent.optional_list(key)? {
        let numbered = |problem: Problem| problem.within(&format!("step {} (counting from 0)", steps.len()));
        let text = node.text("a step").map_err(numbered)?.trim();
        if !text.is_empty() {
            steps.push((text.to_owned(), node.line));
        }
    }
    Ok(steps)
}
