//! One element's jobs in the page's pool of workers.

use faultscope_session::{Action, Job};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use yew::Callback;

use super::host::Host;

/// More would only wait in the pool's queue, ahead of other elements' jobs.
const MOST_QUEUED: usize = 2;

struct Queued {
    job: Job,
    stop: Function,
    _hear: Closure<dyn Fn(Option<String>, Option<String>)>,
}

impl Drop for Queued {
    fn drop(&mut self) {
        self.stop.call0(&JsValue::NULL).unwrap_throw();
    }
}

#[derive(Default)]
pub struct Workers(Vec<Queued>);

impl Workers {
    /// Stops the jobs that are no longer wanted, and queues the first of those that are.
    pub fn staff(&mut self, mut wanted: Vec<Job>, host: &Host, send: &Callback<Action>) {
        wanted.truncate(MOST_QUEUED);
        self.0.retain(|queued| wanted.contains(&queued.job));
        for job in wanted {
            if self.0.iter().all(|queued| queued.job != job) {
                let (send, heard) = (send.clone(), job.clone());
                let hear = Closure::<dyn Fn(_, _)>::new(move |report: Option<String>, error: Option<String>| {
                    let read = |json: String| serde_json::from_str(&json).map_err(|error| error.to_string());
                    send.emit(Action::Heard(heard.clone(), report.ok_or(error.unwrap_or_default()).and_then(read)));
                });
                let stop = host.start_job(&serde_json::to_string(&job).unwrap_throw(), hear.as_ref());
                self.0.push(Queued { job, stop, _hear: hear });
            }
        }
    }
}
