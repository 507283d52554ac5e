//! Files on their way out.

use faultscope_protocols::draw;
use faultscope_scene::{Brief, Size, Svg};
use faultscope_session::Session;
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement, HtmlImageElement};

const PNG_SCALE: i32 = 2;
/// A browser reads the file some time after the click.
const KEPT_FOR: u32 = 60_000;

pub fn save(name: &str, blob: Blob) -> Result<(), JsValue> {
    let url = ObjectUrl::from(blob);
    save_from(name, &url)?;
    Timeout::new(KEPT_FOR, move || drop(url)).forget();
    Ok(())
}

fn save_from(name: &str, url: &str) -> Result<(), JsValue> {
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(url);
    anchor.set_download(name);
    anchor.click();
    Ok(())
}

/// The stage as an SVG file, and its size.
pub fn stage(session: &Session, token: &dyn Fn(&str) -> String) -> (Blob, Size) {
    let scene = draw(&*session.run().view(), &Brief { controls: false, ..Brief::workbench(Size::new(890, 430)) });
    let title = session.run().scenario().title.as_deref().unwrap_or(&session.spec().editorial.headline);
    let svg = Svg::of(&scene, title, token);
    (Blob::new_with_options(&*svg.to_string(), Some("image/svg+xml")), svg.outer_size())
}

pub async fn save_as_png(name: &str, svg: Blob, size: Size) -> Result<(), JsValue> {
    let (image, url) = (HtmlImageElement::new()?, ObjectUrl::from(svg));
    image.set_src(&url);
    JsFuture::from(image.decode()).await?;
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    let (width, height) = (size.width * PNG_SCALE, size.height * PNG_SCALE);
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width.into(), height.into())?;
    save_from(name, &canvas.to_data_url()?)
}
