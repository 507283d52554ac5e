//! Draws a stage as a PNG with no browser build, which is the quick way to work on one.
//!
//! `cargo run -p faultscope-protocols --example stage -- hbase --story 0 --parts peer --room 1184x440 --out stage.png`

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use faultscope_engine::{Run, Scenario};
use faultscope_protocols::{CATALOG, draw};
use faultscope_scene::{Attention, Brief, Size, Svg, Theme, Transition, fit, sequence};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg;

const GAP: i32 = 40;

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
    /// The positions to draw; the end by default
    #[arg(long, value_delimiter = ',')]
    at: Vec<usize>,
    /// Draw a story's picture of these parts, and not the workbench's
    #[arg(long, value_delimiter = ',')]
    parts: Option<Vec<String>>,
    /// The room on screen, in pixels
    #[arg(long, default_value = "890x430", value_parser = size)]
    room: Size,
    /// Lay it out at the room's own width, and do not zoom
    #[arg(long)]
    exact: bool,
    /// Draw this many frames of the step that leads to each position
    #[arg(long)]
    frames: Option<usize>,
    /// Draw the sequence diagram, and not the stage
    #[arg(long)]
    sequence: bool,
    /// Keep the reasons back, as during a prediction
    #[arg(long)]
    asking: bool,
    #[arg(long, default_value_t)]
    theme: Theme,
    #[arg(long)]
    pointed: Option<String>,
    #[arg(long)]
    opened: Vec<String>,
    #[arg(long)]
    menu: Option<String>,
    #[arg(long, default_value = "stage.png")]
    out: PathBuf,
}

fn size(text: &str) -> Result<Size, Box<dyn Error + Send + Sync>> {
    let (width, height) = text.split_once('x').ok_or("write it as WIDTHxHEIGHT")?;
    Ok(Size::new(width.parse()?, height.parse()?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let run = play(&options)?;
    let positions = if options.at.is_empty() { vec![run.length()] } else { options.at.clone() };
    let pictures: Vec<_> =
        positions.into_iter().flat_map(|at| pictures(&options, &run, at.min(run.length()))).collect();
    let fonts = usvg::FontdbResolver::system();
    let resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
    let cell = Size::new(options.room.width + 2 * GAP, options.room.height + 2 * GAP);
    let columns = (2000 / cell.width).clamp(1, pictures.len() as i32);
    let rows = pictures.len().div_ceil(columns as usize) as i32;
    let mut sheet = Pixmap::new((columns * cell.width) as u32, (rows * cell.height) as u32).ok_or("no room")?;
    sheet.fill(Color::from_rgba8(140, 140, 140, 255));
    for (index, (svg, zoom)) in (0..).zip(pictures) {
        let (x, y) = (index % columns * cell.width, index / columns * cell.height);
        let place = Transform::from_scale(zoom, zoom).post_translate(x as f32, y as f32);
        resvg::render(&usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers)?, place, &mut sheet.as_mut());
    }
    Ok(sheet.save_png(&options.out)?)
}

fn play(options: &Options) -> Result<Run, Box<dyn Error>> {
    let model = CATALOG.find(&options.protocol)?;
    let story = options.story.map(|index| Scenario::of_story(model, &model.spec.editorial.stories[index]));
    let mut scenario = story.unwrap_or_else(|| Scenario::new(model));
    scenario.steps.extend(Scenario::split_steps(&options.steps));
    scenario.fixes = scenario.fixes.or(model.spec.fix_set(&options.fixes)?);
    for (key, value) in options.config.iter().filter_map(|pair| pair.split_once('=')) {
        scenario.config.set(key, value)?;
    }
    Ok(Run::new(scenario)?)
}

/// The SVG of each frame, with its zoom.
fn pictures(options: &Options, run: &Run, position: usize) -> Vec<(String, f32)> {
    let attention =
        Attention { pointed: options.pointed.clone(), opened: options.opened.clone(), menu: options.menu.clone() };
    let scene_in = |size, position| {
        if options.sequence {
            return sequence::whole(run.replay(), position, size, options.asking);
        }
        let brief = options.parts.as_ref().map_or(Brief::workbench(size), |parts| Brief::story(size, parts));
        draw(&*run.replay().view(position), &Brief { reasons: !options.asking, attention: attention.clone(), ..brief })
    };
    let zooms = options.parts.is_some() && !options.exact;
    let size = if zooms { fit(options.room, |size| scene_in(size, position).height) } else { options.room };
    let (before, after) = (scene_in(size, position.saturating_sub(1)), scene_in(size, position));
    let size = Size::new(size.width, size.height.max(after.height));
    let zoom = (options.room.width as f32 / size.width as f32).min(options.room.height as f32 / size.height as f32);
    println!("position {position}: laid out {} by {}, shown at {zoom:.2}", after.width, after.height);
    let (transition, token) = (Transition::forwards(&before, &after), |name: &str| options.theme.token(name));
    let frames = options.frames.unwrap_or(1).max(1);
    let frame = |frame: usize| {
        let share = if frames == 1 { 1.0 } else { frame as f32 / (frames - 1) as f32 };
        let layers = transition.frame(&before, &after, transition.duration * share);
        (Svg { layers, size, ..Svg::of(&after, "", &token) }.to_string(), zoom)
    };
    (0..frames).map(frame).collect()
}
