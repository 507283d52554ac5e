//! The parts that scenarios and lessons share: config, bounds, fixes and steps.

use faultscope_engine::spec::{Literal, Setting};
use faultscope_engine::words::folded;
use faultscope_engine::{Bounds, Config, Fixes, Problem, SettingError, Spec};
use serde_json::{Map, Value, json};

use crate::source::lenient::{Lenient, known_entries};
use crate::source::mistake::{At, Mistake, each};

pub type Table = Map<String, Value>;

/// In TOML, these land in `[config]` when they are typed below it.
const TOP_KEYS: [&str; 7] = ["format", "protocol", "model", "title", "fixes", "steps", "config"];

pub fn read_config(table: &Table, spec: &Spec, config: &mut Config) -> Result<(), Mistake> {
    let known: Vec<&str> = spec.settings.iter().map(|setting| &*setting.key).collect();
    let misplaced = |key: &String| TOP_KEYS.contains(&&**key) && !known.contains(&&**key);
    if let Some(key) = table.keys().map(|key| folded(key)).find(misplaced) {
        return Err(Mistake::new(format!("\"{key}\" is not a config key; move it above the [config] line")).at(&*key));
    }
    each_setting("config", table, &known, |key, value| config.set(key, value))
}

pub fn read_bounds(table: &Table, mut bounds: Bounds) -> Result<Bounds, Mistake> {
    let spec = bounds.spec().clone();
    let known: Vec<&str> = spec.bounds.iter().map(|bound| &*bound.key).collect();
    each_setting("bounds", table, &known, |key, value| bounds.set(key, value))?;
    Ok(bounds)
}

fn each_setting(
    what: &str,
    table: &Table,
    known: &[&str],
    mut set: impl FnMut(&str, &str) -> Result<(), SettingError>,
) -> Result<(), Mistake> {
    for (key, value) in known_entries(what, table, known)? {
        set(key, &Lenient::new(key, value).scalar().at(key)?).at(key)?;
    }
    Ok(())
}

pub fn read_fixes(ids: &[String], spec: &Spec) -> Result<Fixes, Mistake> {
    each(ids, |id| spec.fix(id))
}

/// The steps that are not empty.
pub fn read_steps(typed: &[String]) -> Vec<String> {
    typed.iter().map(|step| step.trim()).filter(|step| !step.is_empty()).map(String::from).collect()
}

/// Blames the step that a problem names. Its number does not count the empty ones in the file.
pub fn blame_step(problem: Problem, typed: &[String]) -> Mistake {
    let mut indexes = (0..typed.len()).filter(|&index| !typed[index].trim().is_empty());
    match problem.step.and_then(|step| indexes.nth(step)) {
        Some(index) => Mistake::from(problem).at(index),
        None => problem.into(),
    }
}

pub fn config_table<'a>(values: impl IntoIterator<Item = (&'a Setting, Literal)>) -> Table {
    values.into_iter().map(|(setting, value)| (setting.key.clone(), json!(value))).collect()
}

/// The bounds that are not the default.
pub fn changed_bounds(bounds: &Bounds) -> Vec<(&str, u8)> {
    let changed = bounds.pairs().into_iter().zip(&bounds.spec().bounds).filter(|(pair, bound)| pair.1 != bound.default);
    changed.map(|(pair, _)| pair).collect()
}

pub fn fix_ids(spec: &Spec, fixes: Fixes) -> Vec<String> {
    spec.fix_ids(fixes).into_iter().map(String::from).collect()
}
