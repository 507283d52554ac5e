//! Reads a lesson's TOML or JSON.

use super::{Answer, Beat, Challenge, Lesson, PANELS, Question, Task};
use crate::engine::document::{self, Node};
use crate::engine::scenario::{read_fixes, read_steps};
use crate::engine::{Catalog, Problem, Scenario, Set, Spec, words};

const MOST_BEATS: usize = 100;
const MOST_TERMS: usize = 100;
const MOST_OPTIONS: usize = 8;
/// In bytes. It keeps a beat readable, and quick to draw.
const LONGEST_TEXT: usize = 4000;

const LESSON_KEYS: &[&str] = &["format", "protocol", "title", "summary", "fixes", "config", "terms", "beat"];
const BEAT_KEYS: &[&str] =
    &["title", "text", "restart", "config", "fixes", "steps", "spotlight", "expect", "predict", "challenge"];

impl Lesson {
    pub fn parse(text: &str, catalog: Catalog) -> Result<Lesson, Problem> {
        Lesson::from_document(&document::parse(text)?, catalog)
    }

    /// Whether a document is a lesson, and not a scenario.
    pub fn is_lesson(root: &Node) -> bool {
        root.get("beat").or(root.get("beats")).is_some()
    }

    pub fn from_document(root: &Node, catalog: Catalog) -> Result<Lesson, Problem> {
        root.check_format()?;
        root.only_keys("lesson", LESSON_KEYS)?;
        let mut setup = Scenario::read_setup(root, catalog)?;
        let nodes = counted(root, "beat", 1, MOST_BEATS)?;
        let mut beats = Vec::new();
        for (number, node) in (1..).zip(nodes) {
            beats.push(read_beat(node, &mut setup).map_err(|problem| problem.within(&format!("beat {number}")))?);
        }
        Ok(Lesson {
            protocol: setup.protocol,
            title: prose(root, "title")?,
            summary: optional_prose(root, "summary")?,
            terms: root.get("terms").map_or(Ok(Vec::new()), read_terms)?,
            beats,
        })
    }
}

fn counted<'a>(parent: &'a Node, key: &str, least: usize, most: usize) -> Result<&'a [Node], Problem> {
    let nodes = parent.optional_list(key)?;
    match (least..=most).contains(&nodes.len()) {
        true => Ok(nodes),
        false => Err(parent.problem(format!("give from {least} to {most} of \"{key}\", not {}", nodes.len()))),
    }
}

fn bounded_text(node: &Node, name: &str) -> Result<String, Problem> {
    match node.text(name)?.trim() {
        text if text.len() <= LONGEST_TEXT => Ok(text.to_owned()),
        _ => Err(node.problem(format!("{name} is over the limit of {LONGEST_TEXT} bytes"))),
    }
}

fn prose(parent: &Node, key: &str) -> Result<String, Problem> {
    bounded_text(parent.required(key)?, key)
}

fn optional_prose(parent: &Node, key: &str) -> Result<String, Problem> {
    parent.get(key).map_or(Ok(String::new()), |node| bounded_text(node, key))
}

fn optional_flag(parent: &Node, key: &str) -> Result<bool, Problem> {
    parent.get(key).map_or(Ok(false), |node| node.flag(key))
}

fn read_terms(table: &Node) -> Result<Vec<(String, String)>, Problem> {
    let entries = table.entries("terms")?;
    if entries.len() > MOST_TERMS {
        return Err(table.problem(format!("a lesson may have at most {MOST_TERMS} terms")));
    }
    entries.iter().map(|(term, node)| Ok((term.trim().to_owned(), bounded_text(node, "a term's meaning")?))).collect()
}

/// `setup` carries the config and fixes from beat to beat.
fn read_beat(node: &Node, setup: &mut Scenario) -> Result<Beat, Problem> {
    let spec = setup.protocol.spec;
    node.only_keys("beat", BEAT_KEYS)?;
    setup.read_config(node)?;
    if node.get("fixes").is_some() {
        setup.fixes = read_fixes(node, "fixes", spec)?;
    }
    let expect = node.get("expect");
    expect.map(|expect| expect.only_keys("expect", &["violations", "facts"])).transpose()?;
    let spotlight = |name: &Node| {
        let known = [spec.parts, PANELS].concat();
        let index = words::find("spotlight", name.text("spotlight")?, &known).map_err(|cause| name.problem(cause))?;
        Ok::<_, Problem>(known[index])
    };
    Ok(Beat {
        line: node.line,
        title: prose(node, "title")?,
        text: prose(node, "text")?,
        restart: optional_flag(node, "restart")? || node.get("config").is_some(),
        config: setup.config,
        fixes: setup.fixes,
        steps: checked_steps(node, "steps", setup)?,
        spotlight: node.get("spotlight").map(spotlight).transpose()?,
        violations: expect
            .and_then(|expect| expect.get("violations"))
            .map(|list| read_properties(list, spec))
            .transpose()?,
        facts: expect.and_then(|expect| expect.get("facts")).cloned(),
        question: node.get("predict").map(read_question).transpose()?,
        challenge: node.get("challenge").map(|challenge| read_challenge(challenge, setup)).transpose()?,
    })
}

fn checked_steps(parent: &Node, key: &str, setup: &Scenario) -> Result<Vec<String>, Problem> {
    let start = setup.protocol.replay(&setup.config, setup.fixes).view(0);
    let check = |(number, (step, line)): (usize, (String, Option<usize>))| match start.refusal(&step) {
        Ok(_) => Ok(step),
        Err(cause) => Err(Problem::in_step(number, &step, &cause).on_line(line)),
    };
    read_steps(parent, key)?.into_iter().enumerate().map(check).collect()
}

fn read_properties(list: &Node, spec: &Spec) -> Result<Set, Problem> {
    let property = |node: &Node| spec.property(node.text("a property")?).map_err(|cause| node.problem(cause));
    list.list("the properties")?.iter().map(property).collect()
}

fn read_question(node: &Node) -> Result<Question, Problem> {
    node.only_keys("predict", &["question", "option"])?;
    let mut options = Vec::new();
    for option in counted(node, "option", 2, MOST_OPTIONS)? {
        option.only_keys("option", &["text", "correct", "why"])?;
        let (text, why) = (prose(option, "text")?, prose(option, "why")?);
        options.push(Answer { text, correct: optional_flag(option, "correct")?, why });
    }
    if !options.iter().any(|option| option.correct) {
        return Err(node.problem("no option has correct = true".into()));
    }
    Ok(Question { text: prose(node, "question")?, options })
}

fn read_challenge(node: &Node, setup: &Scenario) -> Result<Challenge, Problem> {
    let spec = setup.protocol.spec;
    node.only_keys("challenge", &["goal", "properties", "bounds", "allowed", "solution"])?;
    let goal = node.required("goal")?;
    let goal =
        words::find("goal", goal.text("goal")?, &["break", "fewest-fixes"]).map_err(|cause| goal.problem(cause))?;
    node.required("solution")?;
    let task = match (goal, node.get("allowed")) {
        (0, Some(allowed)) => return Err(allowed.problem("\"allowed\" belongs to the goal \"fewest-fixes\"".into())),
        (0, None) => Task::Break { solution: checked_steps(node, "solution", setup)? },
        (_, allowed) => Task::FewestFixes {
            allowed: if allowed.is_some() { read_fixes(node, "allowed", spec)? } else { Set::first(spec.fixes.len()) },
            solution: read_fixes(node, "solution", spec)?,
        },
    };
    let properties = node.get("properties").map_or(Ok(Set::EMPTY), |list| read_properties(list, spec))?;
    let properties = if properties.is_empty() { spec.all_properties() } else { properties };
    Ok(Challenge { task, properties, bounds: setup.read_bounds(node)? })
}
