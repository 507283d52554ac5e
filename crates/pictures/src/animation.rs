use faultscope_scene::{Rect, Size, Theme};
use gif::{DisposalMethod, Encoder, EncodingError, Repeat};

use crate::palette::{Palette, TRANSPARENT};

type Rgba = [u8; 4];

/// A looping GIF in the making. Each frame holds only the pixels that differ from the one before.
pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    width: usize,
    shown: Vec<Rgba>,
}

impl Animation {
    pub fn new(size: Size, theme: Theme) -> Result<Animation, EncodingError> {
        let side = |pixels: i32| u16::try_from(pixels).map_err(|_| EncodingError::OutOfMemory);
        let (width, height, palette) = (side(size.width)?, side(size.height)?, Palette::of(theme));
        let mut encoder = Encoder::new(Vec::new(), width, height, &palette.bytes())?;
        encoder.set_repeat(Repeat::Infinite)?;
        // Frames are opaque, so all of the first one differs from this.
        let shown = vec![Rgba::default(); usize::from(width) * usize::from(height)];
        Ok(Animation { encoder, palette, width: width.into(), shown })
    }

    /// `pixels` are opaque RGBA, and are shown for `delay` milliseconds.
    pub fn add(&mut self, pixels: &[u8], delay: u32) -> Result<(), EncodingError> {
        let (pixels, _) = pixels.as_chunks();
        let area = self.changed(pixels);
        let mut buffer = Vec::with_capacity((area.w * area.h) as usize);
        for y in area.y..area.bottom() {
            let start = y as usize * self.width + area.x as usize;
            let row = start..start + area.w as usize;
            for (&new, old) in pixels[row.clone()].iter().zip(&mut self.shown[row]) {
                let [red, green, blue, _] = new;
                buffer.push(if new == *old { TRANSPARENT } else { self.palette.index([red, green, blue]) });
                *old = new;
            }
        }
        self.encoder.write_frame(&gif::Frame {
            delay: (delay / 10) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            left: area.x as u16,
            top: area.y as u16,
            width: area.w as u16,
            height: area.h as u16,
            buffer: buffer.into(),
            ..gif::Frame::default()
        })
    }

    /// The box round all that differs from what is shown. It is never empty, as a frame cannot be.
    fn changed(&self, pixels: &[Rgba]) -> Rect {
        let rows = pixels.chunks(self.width).zip(self.shown.chunks(self.width));
        let spans = (0..).zip(rows).filter(|(_, (new, old))| new != old).filter_map(|(y, (new, old))| {
            let differs = |&x: &usize| new[x] != old[x];
            let (first, last) = ((0..self.width).find(differs)?, (0..self.width).rfind(differs)?);
            Some(Rect::new(first as i32, y, (last + 1 - first) as i32, 1))
        });
        spans.reduce(Rect::joined).unwrap_or(Rect::new(0, 0, 1, 1))
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}
