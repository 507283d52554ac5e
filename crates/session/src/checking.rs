//! Asking the checker, and acting on what it finds.

use super::{Action, Mode, Session};
use crate::engine::search::Report;
use crate::engine::spec::Setup;
use crate::engine::words::{count, listed};
use crate::engine::{Bounds, Config, Problem, Run, Scenario, Set};
use crate::ui::job::{Job, Status};

/// What to do with a search's result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    /// Add its trace at this position.
    Break(usize),
    Hint,
    Judge,
}

impl Session {
    pub fn check_job(&self) -> Job {
        Job::check(self.run.scenario(), self.bounds)
    }

    /// A row of the matrix: the config and bounds on screen, with the row's own changes and fixes.
    fn row_setup(&self, row: &Setup) -> (Scenario, Bounds) {
        let start = self.run.scenario().at_start();
        let scenario =
            Scenario { fixes: self.spec().own_fixes(row.fixes), config: start.config.with(row.config), ..start };
        (scenario, self.bounds.with(row.bounds))
    }

    pub fn row_job(&self, row: &Setup) -> Job {
        let (scenario, bounds) = self.row_setup(row);
        Job::check(&scenario, bounds)
    }

    pub(super) fn request_matrix(&mut self) {
        for row in self.spec().findings {
            self.jobs.request(self.row_job(row));
        }
    }

    pub(super) fn cancel_searches(&mut self) {
        self.jobs.cancel_all();
        self.errand = None;
    }

    pub(super) fn set_bound(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        self.bounds.set(key, value)?;
        self.check_again();
        Ok(())
    }

    /// In Check, a change to the setup is searched at once. A matrix that it leaves valid goes on filling.
    pub(super) fn check_again(&mut self) {
        if self.mode != Mode::Check {
            return;
        }
        let filling = self
            .spec()
            .findings
            .iter()
            .all(|row| self.jobs.get(&self.row_job(row)).is_some_and(|ticket| ticket.status != Status::Cancelled));
        self.cancel_searches();
        self.jobs.request(self.check_job());
        if filling {
            self.request_matrix();
        }
    }

    /// The config and bounds of one of the spec's scopes, or the defaults of what any scope changes.
    pub fn scope(&self, scope: Option<usize>) -> (Config, Bounds) {
        let (spec, mut config) = (self.spec(), self.run.scenario().config);
        spec.scopes.iter().flat_map(|scope| scope.config).for_each(|(key, _)| config.unset(key));
        let (changes, bounds) =
            scope.map_or((&[][..], &[][..]), |index| (spec.scopes[index].config, spec.scopes[index].bounds));
        (config.with(changes), Bounds::new(spec).with(bounds))
    }

    pub(super) fn set_scope(&mut self, scope: Option<usize>) -> Result<(), Problem> {
        let (config, bounds) = self.scope(scope);
        self.change_run(&mut |run| run.set_config(config))?;
        self.bounds = bounds;
        self.cancel_searches();
        self.jobs.request(self.check_job());
        self.request_matrix();
        Ok(())
    }

    pub(super) fn open_trace(&mut self, row: Option<usize>, property: usize) -> Result<(), Problem> {
        let spec = self.spec();
        let own = || (self.run.scenario().at_start(), self.bounds);
        let (setup, bounds) = row.map_or_else(own, |row| self.row_setup(&spec.findings[row]));
        let ticket = self.jobs.get(&Job::check(&setup, bounds));
        let Some(steps) = ticket.and_then(|ticket| ticket.report.properties.get(property)?.trace.clone()) else {
            return Ok(());
        };
        let title = Some(format!("A shortest run that breaks {}", spec.properties[property].id));
        let run = Run::new(Scenario { steps, title, ..setup })?;
        self.set_mode(Mode::Play)?;
        self.show(run);
        Ok(())
    }

    /// A search from the position shown.
    pub(super) fn job_from_here(&self, bounds: Bounds, to_break: Set) -> Job {
        Job::new(&Scenario { steps: self.run.steps_so_far(), ..self.run.scenario().at_start() }, bounds, Some(to_break))
    }

    pub(super) fn break_from_here(&mut self) -> Result<(), Problem> {
        let holding = self.spec().all_properties().without(self.run.view().violations());
        if holding.is_empty() {
            self.say("Every property fails here already. Step back, and try from there.".into(), None);
            return Ok(());
        }
        self.send(Errand::Break(self.run.position()), self.job_from_here(self.bounds, holding))
    }

    pub(super) fn send(&mut self, errand: Errand, job: Job) -> Result<(), Problem> {
        self.cancel_searches();
        self.playback = None;
        self.jobs.request(job.clone());
        self.errand = Some((errand, job));
        self.finish_errand()
    }

    pub(super) fn finish_errand(&mut self) -> Result<(), Problem> {
        let Some((errand, ticket)) =
            self.errand.as_ref().and_then(|(errand, job)| Some((*errand, self.jobs.get(job)?)))
        else {
            return Ok(());
        };
        let report = match &ticket.status {
            Status::Pending => return Ok(()),
            Status::Failed(cause) => Err(cause.clone()),
            Status::Finished | Status::Cancelled => Ok(ticket.report.clone()),
        };
        self.errand = None;
        let report = report?;
        if let (Some(limit), None) = (&report.limit, report.shortest()) {
            return Err(format!(
                "The search was cut short at the limit of {limit}, with nothing decided. Lower the bounds."
            )
            .into());
        }
        match errand {
            Errand::Break(position) => self.add_trace(position, &report),
            Errand::Hint | Errand::Judge => self.advise(errand, &report),
        }
    }

    fn add_trace(&mut self, position: usize, report: &Report) -> Result<(), Problem> {
        let Some((finding, trace)) = report.shortest() else {
            let ids = listed(report.properties.iter().map(|finding| format!("`{}`", finding.id)));
            let (states, bounds) = (count(report.states, "state"), self.bounds.summary());
            self.say(format!("Nothing breaks {ids} in all {states} from here, within {bounds}."), None);
            return Ok(());
        };
        self.run.seek(position);
        self.run.branch_off(trace)?;
        self.run_changed();
        let text = format!(
            "The shortest way to break `{}` from there takes {}. It is a new branch.",
            finding.id,
            count(trace.len() as u64, "step")
        );
        self.say(text, Some(("Watch it", Action::PlayFrom(position))));
        Ok(())
    }
}
