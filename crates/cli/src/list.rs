use std::sync::Arc;

use faultscope_engine::spec::Values;
use faultscope_engine::words::printable;
use faultscope_engine::{Bounds, Config, Problem, Spec};
use faultscope_protocols::CATALOG;

use crate::input;
use crate::output::{Output, Status};

/// Show the protocols, with their fixes, steps, properties, config and bounds
#[derive(clap::Args)]
pub struct Options {
    /// Show only this one, or the model in this .fault file
    protocol: Option<String>,
}

pub fn list(options: &Options) -> Result<Output, Problem> {
    let protocols = match &options.protocol {
        Some(id) => vec![input::model(id)?],
        None => CATALOG.0.clone(),
    };
    let pages: Vec<String> = protocols.iter().map(|protocol| page(&protocol.spec)).collect();
    Ok(Output { text: pages.join("\n"), status: Status::Clean })
}

fn page(spec: &Arc<Spec>) -> String {
    let fixes = spec.fixes.iter().map(|fix| {
        let needs = fix.needs.as_ref().map(|id| format!(" Needs {id}.")).unwrap_or_default();
        let help = if fix.help.is_empty() { format!("{}.", fix.label.trim_end_matches('.')) } else { fix.help.clone() };
        [fix.id.clone(), fix.origin.to_string(), help + &needs]
    });
    let steps = spec.verbs.iter().map(|verb| [verb.usage(), verb.kind.to_string(), verb.help.clone()]).chain([
        ["settle", "", "Run system steps until none is enabled"].map(String::from),
        ["repeat N: STEP; STEP", "", "Take the steps N times over"].map(String::from),
    ]);
    let properties =
        spec.properties.iter().map(|property| [property.id.clone(), property.when.to_string(), property.label.clone()]);
    let parts = spec.editorial.parts.iter().map(|(name, drawn)| [name.clone(), String::new(), drawn.clone()]);
    let defaults = Config::new(spec);
    let settings = defaults.values().into_iter().map(|(setting, default)| {
        let values = match &setting.values {
            Values::Number { min, max, .. } => format!("{min} to {max}"),
            Values::Flag { .. } => "true, false".into(),
            Values::Choice(choices) => choices.join(", "),
        };
        [format!("{}={default}", setting.key), values, setting.help.clone()]
    });
    let name = format!("{} {}", spec.name, spec.editorial.report);
    [
        printable(&format!("{}: {} ({})", spec.id, spec.editorial.headline, name.trim_end())) + "\n",
        table("fixes", fixes.collect()),
        table("steps", steps.collect()),
        table("properties", properties.collect()),
        table("config", settings.collect()),
        table("parts of the stage", parts.collect()),
        format!("  bounds\n    {}\n", Bounds::new(spec).summary()),
    ]
    .concat()
}

fn table(title: &str, rows: Vec<[String; 3]>) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let [first, second] = [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let lines: String =
        rows.iter().map(|[a, b, c]| printable(&format!("    {a:first$}  {b:second$}  {c}")) + "\n").collect();
    format!("  {title}\n{lines}")
}
