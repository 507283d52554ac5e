//! The checker's own WebAssembly, which a worker loads at the first search.
//!
//! It is compiled for speed while the page is compiled for size, and one build cannot be both.

use faultscope_session::Job;
use js_sys::{Date, Function};
use wasm_bindgen::prelude::*;

/// How often a search reports, in milliseconds.
const REPORT_EVERY: f64 = 100.0;

/// Calls `post` with each report, and whether it is the last. The page stops a search by ending the worker.
#[wasm_bindgen]
pub fn work(job: &str, post: &Function) -> Result<(), JsValue> {
    let job: Job = serde_json::from_str(job).map_err(JsError::from)?;
    let mut search = job.start().map_err(JsError::from)?;
    let mut reported = Date::now();
    loop {
        let ended = !search.advance();
        if ended || Date::now() - reported >= REPORT_EVERY {
            let report = serde_json::to_string(&search.report()).map_err(JsError::from)?;
            post.call2(&JsValue::NULL, &report.into(), &ended.into())?;
            reported = Date::now();
        }
        if ended {
            return Ok(());
        }
    }
}

fn main() {}
