//! A search as text, to hand to the worker; and the page's list of searches and their results.

use crate::engine::document::string_literal;
use crate::engine::search::Report;
use crate::engine::{Bounds, Scenario, Set};

/// Finished searches are remembered up to this many, so that going back to a setup shows its result at once.
const MOST_KEPT: usize = 200;

/// A search from the end of a scenario. Equal text means an equal result.
#[derive(Clone, Debug, PartialEq)]
pub struct Job(pub String);

impl Job {
    /// With `to_break`, the search ends at the first violation of one of those.
    pub fn new(from: &Scenario, bounds: Bounds, to_break: Option<Set>) -> Job {
        let spec = from.protocol.spec;
        let scenario = Scenario { title: None, ..from.clone() }.to_json();
        let bounds: Vec<String> = bounds.pairs().iter().map(|(key, cap)| format!("\"{key}\":{cap}")).collect();
        let ids = |properties| spec.property_ids(properties).into_iter().map(string_literal).collect::<Vec<_>>();
        let to_break = to_break.map_or("null".into(), |properties| format!("[{}]", ids(properties).join(",")));
        Job(format!("{{\"scenario\":{scenario},\"bounds\":{{{}}},\"break\":{to_break}}}", bounds.join(",")))
    }

    /// A search of every property from the start, under the scenario's config and fixes.
    pub fn check(setup: &Scenario, bounds: Bounds) -> Job {
        Job::new(&setup.at_start(), bounds, None)
    }

    #[cfg(any(not(target_arch = "wasm32"), feature = "checker"))]
    pub fn start(&self) -> Result<Box<dyn crate::engine::search::Search>, crate::engine::Problem> {
        use crate::engine::{document, search::Goal};
        use crate::protocols::CATALOG;

        let root = document::parse_json(&self.0)?;
        let run = Scenario::play_document(root.required("scenario")?, CATALOG, None)?;
        let bounds = run.scenario().read_bounds(&root)?;
        let mut to_break = Set::EMPTY;
        for id in root.optional_list("break")? {
            to_break = to_break.with(run.spec().property(id.text("a property")?)?, true);
        }
        let goal =
            if to_break.is_empty() { Goal::check(run.spec(), bounds) } else { Goal::break_any(to_break, bounds) };
        Ok(run.view().search(goal))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Pending,
    Finished,
    Cancelled,
    Failed(String),
}

pub struct Ticket {
    pub job: Job,
    pub status: Status,
    /// What is known so far.
    pub report: Report,
}

#[derive(Default)]
pub struct Jobs(Vec<Ticket>);

impl Jobs {
    pub fn get(&self, job: &Job) -> Option<&Ticket> {
        self.0.iter().find(|ticket| ticket.job == *job)
    }

    /// Queues a job, unless it is queued or finished already.
    pub fn request(&mut self, job: Job) {
        if self.get(&job).is_some_and(|ticket| matches!(ticket.status, Status::Pending | Status::Finished)) {
            return;
        }
        self.0.retain(|ticket| ticket.job != job);
        if self.0.len() >= MOST_KEPT {
            self.0.remove(0);
        }
        self.0.push(Ticket { job, status: Status::Pending, report: Report::default() });
    }

    /// Takes in a worker's message. One that comes after a cancel is dropped.
    pub fn hear(&mut self, job: &Job, news: Result<Report, String>) {
        let Some(ticket) = self.0.iter_mut().find(|ticket| ticket.job == *job && ticket.status == Status::Pending)
        else {
            return;
        };
        match news {
            Ok(report) => {
                ticket.status =
                    if report.complete || report.limit.is_some() { Status::Finished } else { Status::Pending };
                ticket.report = report;
            }
            Err(cause) => ticket.status = Status::Failed(cause),
        }
    }

    pub fn cancel_all(&mut self) {
        for ticket in self.0.iter_mut().filter(|ticket| ticket.status == Status::Pending) {
            ticket.status = Status::Cancelled;
        }
    }

    /// Oldest first.
    pub fn pending(&self) -> impl Iterator<Item = &Job> {
        self.0.iter().filter(|ticket| ticket.status == Status::Pending).map(|ticket| &ticket.job)
    }
}
