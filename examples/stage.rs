//! Draws a stage as SVG with no browser build, which is the quick way to work on one.
//!
//! `cargo run --example stage -- PROTOCOL --story 0 --width 360 > stage.svg`

use clap::Parser;
use faultscope::engine::{Problem, Run, Scenario};
use faultscope::protocols::CATALOG;
use faultscope::ui::scene::Attention;
use faultscope::ui::stages;

const TOKENS: &str = include_str!("../styles/tokens.css");

#[derive(Parser)]
struct Options {
    protocol: String,
    /// A ready-made run, by its index
    #[arg(long)]
    story: Option<usize>,
    /// More steps, separated by commas
    #[arg(long, default_value = "")]
    steps: String,
    #[arg(long = "fix")]
    fixes: Vec<String>,
    /// KEY=VALUE
    #[arg(long)]
    config: Vec<String>,
    /// The position; the end by default
    #[arg(long)]
    at: Option<usize>,
    #[arg(long, default_value_t = 780)]
    width: i32,
    #[arg(long)]
    dark: bool,
    #[arg(long)]
    pointed: Option<String>,
    #[arg(long)]
    opened: Vec<String>,
    #[arg(long)]
    menu: Option<String>,
    #[arg(long)]
    spotlight: Option<String>,
}

fn main() -> Result<(), Problem> {
    let options = Options::parse();
    let protocol = CATALOG.find(&options.protocol)?;
    let story = options.story.map(|index| Scenario::of_story(protocol, &protocol.spec.stories[index]));
    let mut scenario = story.unwrap_or_else(|| Scenario::new(protocol));
    scenario.steps.extend(Scenario::split_steps(&options.steps));
    scenario.fixes = scenario.fixes.or(protocol.spec.fix_set(&options.fixes)?);
    for (key, value) in options.config.iter().filter_map(|pair| pair.split_once('=')) {
        scenario.config.set(key, value)?;
    }
    let mut run = Run::new(scenario)?;
    run.seek(options.at.unwrap_or(usize::MAX));
    let attention = Attention { pointed: options.pointed, opened: options.opened, menu: options.menu };
    let mut scene = stages::draw(&*run.view(), options.width, &attention);
    scene.spotlight(&options.spotlight.unwrap_or_default());
    print!("{}", scene.to_svg(protocol.spec.name, &|name| token(name, options.dark)));
    Ok(())
}

/// The light theme comes first in the file, and the dark one last.
fn token(name: &str, dark: bool) -> String {
    let prefix = format!("--{name}: ");
    let mut values = TOKENS.lines().filter_map(|line| line.trim().strip_prefix(&prefix));
    let value = if dark { values.next_back() } else { values.next() }.expect("the token exists");
    let fallback = value.split_once(", ").map_or(value, |(_, fallback)| fallback);
    fallback.trim_end_matches([')', ';']).to_owned()
}
