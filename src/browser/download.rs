//! Files on their way out.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use wasm_bindgen::prelude::*;
use web_sys::HtmlAnchorElement;

/// A browser reads the file some time after the click.
const KEPT_FOR: u32 = 60_000;

pub fn save(name: &str, blob: Blob) -> Result<(), JsValue> {
    let url = ObjectUrl::from(blob);
    save_from(name, &url)?;
    Timeout::new(KEPT_FOR, move || drop(url)).forget();
    Ok(())
}

pub fn save_from(name: &str, url: &str) -> Result<(), JsValue> {
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(url);
    anchor.set_download(name);
    anchor.click();
    Ok(())
}
