//! SVG into pixels, with no browser and none of the machine's fonts.

use faultscope_engine::Problem;
use faultscope_pictures::{Animation, Film, Format, Frame};
use faultscope_scene::Theme;
use rayon::prelude::*;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontdbResolver, fontdb};

/// How many frames are painted at once, and so held in memory.
const BATCH: usize = 16;

pub fn png(film: &Film, theme: Theme) -> Result<Vec<u8>, Problem> {
    paint(film, film.ending(), Format::Png, theme, &fonts())?.encode_png().map_err(Problem::new)
}

pub fn gif(film: &Film, theme: Theme) -> Result<Vec<u8>, Problem> {
    let (fonts, mut animation) = (fonts(), Animation::new(film.size(Format::Gif), theme).map_err(Problem::new)?);
    for frames in film.frames().chunks(BATCH) {
        let painted: Vec<_> = frames.par_iter().map(|&frame| paint(film, frame, Format::Gif, theme, &fonts)).collect();
        for (frame, pixmap) in frames.iter().zip(painted) {
            animation.add(pixmap?.data(), frame.delay).map_err(Problem::new)?;
        }
    }
    animation.finish().map_err(Problem::new)
}

fn paint(film: &Film, frame: Frame, format: Format, theme: Theme, fonts: &FontdbResolver) -> Result<Pixmap, Problem> {
    let resolvers = usvg::Resolvers { font: fonts, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&film.svg(frame, theme), &usvg::Options::default(), &resolvers);
    let (tree, size) = (tree.map_err(Problem::new)?, film.size(format));
    let pixmap = Pixmap::new(size.width as u32, size.height as u32);
    let mut pixmap = pixmap.ok_or_else(|| Problem::new("the picture is too large"))?;
    let scale = size.width as f32 / tree.size().width();
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}

/// DejaVu has every mark that a stage uses, and its condensed faces keep within `Font::width`.
fn fonts() -> FontdbResolver {
    FontdbResolver::new(|| {
        use dejavu::{sans_condensed, sans_mono};
        let mut fonts = fontdb::Database::new();
        for face in [sans_condensed::regular(), sans_condensed::bold(), sans_mono::regular(), sans_mono::bold()] {
            fonts.load_font_data(face.to_vec());
        }
        fonts.set_sans_serif_family("DejaVu Sans");
        fonts.set_monospace_family("DejaVu Sans Mono");
        fonts
    })
}
