//! The fix matrix: each row's fixes against each property.

use faultscope_engine::search::{Finding, Smallest, Tried, scope_in_words};
use faultscope_engine::spec::{Property, Setup};
use faultscope_engine::words::count;
use faultscope_engine::{Bounds, Scenario};

use crate::action::Action;
use crate::job::Job;
use crate::jobs::{Status, Ticket};
use crate::session::Session;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Holds,
    /// With the words on it, its name for a screen reader, and the way to its run.
    Fails {
        words: String,
        name: String,
        open: Option<Action>,
    },
    /// With the reason.
    Undecided(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatrixRow {
    pub label: String,
    /// Its fixes, and what it changes of the config and bounds.
    pub detail: String,
    /// It is the setup on screen.
    pub chosen: bool,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatrixView {
    /// Which smallest sets of fixes hold, once every row is decided.
    pub smallest: Vec<String>,
    pub scope: String,
    pub headings: Vec<String>,
    pub rows: Vec<MatrixRow>,
    pub pending: bool,
    pub filled: bool,
}

impl MatrixView {
    pub fn of(session: &Session) -> MatrixView {
        let spec = session.spec();
        let searched = |row: &Setup| {
            let (setup, bounds) = session.row_setup(row);
            let job = Job::check(&setup, &bounds);
            Searched { chosen: job == session.check_job(), ticket: session.checker.jobs.ticket(&job), setup, bounds }
        };
        let searches: Vec<Searched> = spec.editorial.matrix.iter().map(searched).collect();
        let filled = searches.iter().all(|search| search.ticket.status == Status::Finished);
        let tried = searches.iter().filter(|_| filled).map(|Searched { setup, bounds, ticket, .. }| Tried {
            fixes: setup.fixes,
            config: &setup.config,
            bounds,
            report: &ticket.report,
        });
        MatrixView {
            smallest: Smallest::of(tried).iter().map(Smallest::sentence).collect(),
            scope: scope_in_words(&session.run().scenario().config, session.bounds()),
            headings: spec.properties.iter().map(|property| property.label.clone()).collect(),
            rows: spec.editorial.matrix.iter().zip(&searches).map(|(row, search)| search.row(row)).collect(),
            pending: searches.iter().any(|search| search.ticket.status == Status::Pending),
            filled,
        }
    }
}

struct Searched {
    setup: Scenario,
    bounds: Bounds,
    ticket: Ticket,
    chosen: bool,
}

impl Searched {
    fn row(&self, row: &Setup) -> MatrixRow {
        let spec = &self.setup.model.spec;
        let fixes = Some(spec.fix_labels(self.setup.fixes))
            .filter(|labels| !row.fixes.is_empty() && !row.label.starts_with(labels));
        let settings = row.config.iter().map(|(key, value)| format!("{key}={value}"));
        let bounds = row.bounds.iter().map(|(key, cap)| format!("{key}={cap}"));
        let cell = |(index, property): (usize, &Property)| match self.ticket.report.properties.get(index) {
            Some(Finding { trace: Some(trace), .. }) => Cell::Fails {
                words: format!("fails in {}", trace.len()),
                name: format!(
                    "{}: “{}” in {}. Open the run",
                    row.label,
                    property.failure,
                    count(trace.len() as u64, "step")
                ),
                open: Some(Action::OpenTrace(
                    Scenario { steps: trace.clone(), ..self.setup.clone() },
                    self.bounds.clone(),
                )),
            },
            Some(Finding { holds: Some(true), .. }) => Cell::Holds,
            Some(Finding { holds: Some(false), .. }) => {
                Cell::Fails { words: "never".into(), name: property.failure.clone(), open: None }
            }
            _ => Cell::Undecided(match self.ticket.status {
                Status::Pending => "…",
                Status::Cancelled => "cancelled",
                Status::Failed(_) => "search failed",
                Status::Finished if self.ticket.report.error.is_some() => "model error",
                Status::Finished => "cut short",
            }),
        };
        MatrixRow {
            label: row.label.clone(),
            detail: fixes.into_iter().chain(settings).chain(bounds).collect::<Vec<_>>().join(", "),
            chosen: self.chosen,
            cells: spec.properties.iter().enumerate().map(cell).collect(),
        }
    }
}
