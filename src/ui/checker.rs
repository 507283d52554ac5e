//! The checker's own WebAssembly, which a worker loads at the first search.
//!
//! It is compiled for speed while the page is compiled for size, and one build cannot be both.

use faultscope::ui::job::Job;
use js_sys::{Date, Function};
use wasm_bindgen::prelude::*;

/// How often a search reports, in milliseconds.
const REPORT_EVERY: f64 = 100.0;

/// Calls `post` with each report. The page stops a search by ending the worker.
#[wasm_bindgen]
pub fn search(job: String, post: &Function) -> Result<(), JsError> {
    let mut search = Job(job).start()?;
    let mut reported = Date::now();
    loop {
        let going = search.advance();
        if !going || Date::now() - reported >= REPORT_EVERY {
            let _ = post.call1(&JsValue::NULL, &search.report().to_json().into());
            reported = Date::now();
        }
        if !going {
            return Ok(());
        }
    }
}

fn main() {}
