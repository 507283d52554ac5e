//! Text and pictures on their way in and out: picker, drop, paste, download and clipboard.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, ClipboardEvent, DataTransfer, DragEvent, Event, EventTarget, File,
    HtmlCanvasElement, HtmlElement, HtmlImageElement, HtmlInputElement, Url,
};
use yew::Callback;
use yew::html::TargetCast;

use super::store::Store;
use super::{keys, select, token};
use crate::engine::{MAX_TEXT, document as text_file};
use crate::ui::session::Action;

const PNG_SCALE: i32 = 2;

pub fn message(error: JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or("the browser gave no reason".into(), |error| error.message().into())
}

pub fn opening(name: String, bytes: &[u8]) -> Action {
    match text_file::decode(bytes) {
        Ok(text) => Action::Open { name, text },
        Err(problem) => Action::Fail(format!("{name}: {problem}")),
    }
}

fn read(file: File, send: Callback<Action>) {
    let name = file.name();
    if file.size() > MAX_TEXT as f64 {
        return send.emit(Action::Fail(format!("{name}: {}", text_file::too_long())));
    }
    spawn_local(async move {
        send.emit(match JsFuture::from(file.array_buffer()).await {
            Ok(buffer) => opening(name, &Uint8Array::new(&buffer).to_vec()),
            Err(error) => Action::Fail(format!("{name}: cannot read it: {}", message(error))),
        });
    });
}

pub fn picked(event: &Event, send: &Callback<Action>) {
    let input: HtmlInputElement = event.target_unchecked_into();
    input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| read(file, send.clone()));
    // So that the same file can be picked again once it is mended.
    input.set_value("");
}

pub fn listen(target: &EventTarget, send: &Callback<Action>) -> Vec<EventListener> {
    let receive = |name: &'static str, data_of: fn(&Event) -> Option<DataTransfer>| {
        let send = send.clone();
        EventListener::new_with_options(target, name, EventListenerOptions::enable_prevent_default(), move |event| {
            let Some(data) = data_of(event) else { return event.prevent_default() };
            let text = data.get_data("text/plain").unwrap_or_default();
            match data.files().and_then(|files| files.get(0)) {
                Some(file) => read(file, send.clone()),
                None if text.trim().is_empty() || keys::origin(event).is_some_and(|origin| keys::is_field(&origin)) => {
                    return;
                }
                None => send.emit(Action::Open { name: "The text".into(), text }),
            }
            event.prevent_default();
        })
    };
    vec![
        receive("dragover", |_| None),
        receive("drop", |event| event.unchecked_ref::<DragEvent>().data_transfer()),
        receive("paste", |event| event.unchecked_ref::<ClipboardEvent>().clipboard_data()),
    ]
}

pub fn blob(mime: &str, text: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(mime);
    Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options).expect_throw("text makes a blob")
}

pub fn download(name: &str, blob: &Blob) {
    if let Ok(url) = Url::create_object_url_with_blob(blob) {
        save(name, &url);
        Timeout::new(60_000, move || drop(Url::revoke_object_url(&url))).forget();
    }
}

fn save(name: &str, url: &str) {
    if let Ok(anchor) = document().create_element("a") {
        let _ = (anchor.set_attribute("href", url), anchor.set_attribute("download", name));
        anchor.unchecked_into::<HtmlElement>().click();
    }
}

pub fn download_stage(store: &Rc<Store>, name: String, png: bool) {
    let Some(app) = store.mount.borrow().as_ref().and_then(|mount| select(mount, ".app")) else { return };
    let session = store.session.borrow();
    let view = session.run.view();
    let scene = crate::ui::stages::draw(&*view, 820, &Default::default());
    let title = session.run.scenario().title.as_deref().unwrap_or(session.spec().headline);
    let svg = blob("image/svg+xml", &scene.to_svg(title, &|name| token(&app, name)));
    if !png {
        return download(&name, &svg);
    }
    let (size, send) = (scene.svg_size(), store.sender());
    spawn_local(async move {
        match rasterise(&svg, size).await {
            Ok(url) => save(&name, &url),
            Err(error) => send.emit(Action::Fail(format!("The PNG could not be made: {}", message(error)))),
        }
    });
}

async fn rasterise(svg: &Blob, (width, height): (i32, i32)) -> Result<String, JsValue> {
    let (image, url) = (HtmlImageElement::new()?, Url::create_object_url_with_blob(svg)?);
    image.set_src(&url);
    let decoded = JsFuture::from(image.decode()).await;
    Url::revoke_object_url(&url)?;
    decoded?;
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    let (width, height) = (width * PNG_SCALE, height * PNG_SCALE);
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width.into(), height.into())?;
    canvas.to_data_url()
}

/// Calls a method that returns a promise, and that a browser may lack or refuse.
fn call(object: &JsValue, method: &str, argument: &JsValue) -> impl Future<Output = bool> + use<> {
    let promise = Reflect::get(object, &method.into())
        .and_then(JsCast::dyn_into)
        .and_then(|method: Function| method.call1(object, argument));
    let settled = promise.map(|promise| JsFuture::from(Promise::resolve(&promise)));
    async move {
        match settled {
            Ok(settled) => settled.await.is_ok(),
            Err(_) => false,
        }
    }
}

pub fn call_quietly(object: &JsValue, method: &str) {
    let called = call(object, method, &JsValue::UNDEFINED);
    spawn_local(async move {
        called.await;
    });
}

pub fn copy(text: &str, send: Callback<Action>) {
    let clipboard = Reflect::get(&window(), &"navigator".into())
        .and_then(|navigator| Reflect::get(&navigator, &"clipboard".into()));
    let copied = call(&clipboard.unwrap_or_default(), "writeText", &text.into());
    spawn_local(async move {
        send.emit(match copied.await {
            true => Action::Say("Copied.".into()),
            false => Action::Fail("The browser refused to copy. Select the text and copy it yourself.".into()),
        });
    });
}
