use faultscope::engine::spec::{Values, When};
use faultscope::engine::{Bounds, Config, Problem, Spec};
use faultscope::protocols::CATALOG;

use super::{Output, Status};

/// Show the protocols, with their fixes, steps, properties, config and bounds
#[derive(clap::Args)]
pub struct Options {
    /// Show only this one
    protocol: Option<String>,
}

pub fn list(options: &Options) -> Result<Output, Problem> {
    let protocols = match &options.protocol {
        Some(id) => vec![CATALOG.find(id)?],
        None => CATALOG.0.to_vec(),
    };
    let pages: Vec<String> = protocols.iter().map(|protocol| page(protocol.spec)).collect();
    Ok(Output { text: pages.join("\n"), status: Status::Clean })
}

fn page(spec: &'static Spec) -> String {
    let fixes = spec.fixes.iter().map(|fix| {
        let needs = fix.needs.map(|id| format!(" Needs {id}.")).unwrap_or_default();
        [fix.id.into(), fix.origin.name().into(), format!("{}{needs}", fix.help)]
    });
    let steps = spec.verbs.iter().map(|verb| [verb.usage(), verb.kind.name().into(), verb.help.into()]).chain([
        ["settle", "", "Run system steps until none is enabled"].map(String::from),
        ["repeat N: STEP; STEP", "", "Take the steps N times over"].map(String::from),
    ]);
    let properties = spec.properties.iter().map(|property| {
        [property.id, if property.when == When::Always { "always" } else { "at-rest" }, property.label]
            .map(String::from)
    });
    let settings = spec.settings.iter().enumerate().map(|(index, setting)| {
        let values = match setting.values {
            Values::Number { min, max, .. } => format!("{min} to {max}"),
            Values::Flag { .. } => "true, false".into(),
            Values::Choice(choices) => choices.join(", "),
        };
        [format!("{}={}", setting.key, Config::new(spec).text(index)), values, setting.help.into()]
    });
    [
        format!("{}: {} ({} {})\n", spec.id, spec.headline, spec.name, spec.report),
        table("fixes", fixes.collect()),
        table("steps", steps.collect()),
        table("properties", properties.collect()),
        table("config", settings.collect()),
        format!("  bounds\n    {}\n", Bounds::new(spec).summary()),
    ]
    .concat()
}

fn table(title: &str, rows: Vec<[String; 3]>) -> String {
    let [first, second] = [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let lines: String = rows.iter().map(|[a, b, c]| format!("    {a:first$}  {b:second$}  {c}\n")).collect();
    format!("  {title}\n{lines}")
}
