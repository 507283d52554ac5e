//! Pictures on their way out. The browser paints each frame's SVG on a canvas.

use std::ops::ControlFlow;

use faultscope_pictures::{Animation, Film, Format, Frame};
use faultscope_scene::{Size, Theme};
use gloo::file::{Blob, ObjectUrl};
use gloo::utils::document;
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use super::download::{save, save_from};

pub fn svg_file(film: &Film, frame: Frame, theme: Theme) -> Blob {
    Blob::new_with_options(&*film.svg(frame, theme), Some("image/svg+xml"))
}

/// As SVG if that is the format, and otherwise as PNG.
pub async fn save_still(name: &str, film: &Film, format: Format, theme: Theme) -> Result<(), JsValue> {
    let (name, svg) = (format!("{name}.{format}"), svg_file(film, film.ending(), theme));
    if format == Format::Svg {
        return save(&name, svg);
    }
    let canvas = Canvas::new(film.size(Format::Png))?;
    canvas.paint(svg).await?;
    save_from(&name, &canvas.element.to_data_url()?)
}

/// `report` hears what share is done after each frame, and may stop it. The page runs while each frame is decoded.
pub async fn save_gif(
    name: &str,
    film: &Film,
    theme: Theme,
    report: impl Fn(f32) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, JsValue> {
    let (size, frames) = (film.size(Format::Gif), film.frames());
    let (canvas, mut animation) = (Canvas::new(size)?, Animation::new(size, theme).map_err(JsError::from)?);
    for (index, &frame) in frames.iter().enumerate() {
        canvas.paint(svg_file(film, frame, theme)).await?;
        animation.add(&canvas.pixels()?, frame.delay).map_err(JsError::from)?;
        if report((index + 1) as f32 / frames.len() as f32).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    let bytes = animation.finish().map_err(JsError::from)?;
    save(&format!("{name}.gif"), Blob::new_with_options(&*bytes, Some("image/gif"))).map(ControlFlow::Continue)
}

struct Canvas {
    element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    width: f64,
    height: f64,
}

impl Canvas {
    fn new(size: Size) -> Result<Canvas, JsValue> {
        let element: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        element.set_width(size.width as u32);
        element.set_height(size.height as u32);
        let options = Object::new();
        Reflect::set(&options, &"willReadFrequently".into(), &JsValue::TRUE)?;
        let context = element.get_context_with_context_options("2d", &options)?.ok_or(JsValue::NULL)?.unchecked_into();
        Ok(Canvas { element, context, width: size.width.into(), height: size.height.into() })
    }

    async fn paint(&self, svg: Blob) -> Result<(), JsValue> {
        let (image, url) = (HtmlImageElement::new()?, ObjectUrl::from(svg));
        image.set_src(&url);
        JsFuture::from(image.decode()).await?;
        // The height is rounded down to whole pixels, so the picture is scaled by its width alone, and covers them all.
        let height = self.width * f64::from(image.natural_height()) / f64::from(image.natural_width());
        self.context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, self.width, height)
    }

    fn pixels(&self) -> Result<Vec<u8>, JsValue> {
        Ok(self.context.get_image_data(0.0, 0.0, self.width, self.height)?.data().0)
    }
}
