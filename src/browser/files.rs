//! Files and text on their way in: picked, dropped or pasted.

use faultscope_engine::Problem;
use faultscope_engine::limits::MAX_TEXT;
use faultscope_formats::text;
use faultscope_session::Action;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::File;
use gloo::file::futures::read_as_bytes;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Event, EventTarget};
use yew::Callback;

use super::keys;

pub fn open(file: File, send: Callback<Action>) {
    spawn_local(async move {
        // One byte past the limit is enough to refuse it.
        let bytes = read_as_bytes(&file.slice(0, MAX_TEXT as u64 + 1)).await;
        let text = bytes
            .map_err(|error| Problem::new(format!("cannot read it: {error}")))
            .and_then(|bytes| text::decode(&bytes));
        send.emit(match text {
            Ok(text) => Action::Open { name: file.name(), text },
            Err(problem) => Action::Fail(format!("{}: {problem}", file.name())),
        });
    });
}

pub fn listen(target: &EventTarget, send: &Callback<Action>) -> Vec<EventListener> {
    let options = EventListenerOptions::enable_prevent_default();
    let receive = |name: &'static str, data_of: fn(&Event) -> Option<DataTransfer>| {
        let send = send.clone();
        EventListener::new_with_options(target, name, options, move |event| {
            if let Some(data) = data_of(event).filter(|_| !event.default_prevented()) {
                take(event, &data, &send);
            }
        })
    };
    vec![
        EventListener::new_with_options(target, "dragover", options, Event::prevent_default),
        receive("drop", |event| event.unchecked_ref::<DragEvent>().data_transfer()),
        receive("paste", |event| event.unchecked_ref::<ClipboardEvent>().clipboard_data()),
    ]
}

fn take(event: &Event, data: &DataTransfer, send: &Callback<Action>) {
    let text = data.get_data("text/plain").unwrap_or_default();
    // Office programs put a picture of the text beside it.
    let file = data
        .files()
        .and_then(|files| files.get(0))
        .filter(|file| text.trim().is_empty() || !file.type_().starts_with("image/"));
    match file {
        Some(file) => open(file.into(), send.clone()),
        None if text.trim().is_empty() || keys::origin(event).is_some_and(|origin| keys::is_field(&origin)) => return,
        None => send.emit(Action::Open { name: "The text".into(), text }),
    }
    event.prevent_default();
}
