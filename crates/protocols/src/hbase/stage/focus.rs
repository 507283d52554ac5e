//! The one answer of the check that is drawn for a region.

use faultscope_engine::{Last, Tone};

use super::picture::{Picture, last_step};
use crate::hbase::model::checker::{Decision, Hold};
use crate::hbase::model::outcome::Outcome;
use crate::hbase::model::region::Escape;
use crate::hbase::model::step::{RegionId, Step};

#[derive(Clone, Copy)]
pub struct Focus {
    pub region: RegionId,
    /// The entry that was asked about.
    pub id: u64,
    /// As it was then.
    pub pushed: u64,
    /// `None` if the entry shipped before it was a barrier.
    pub decision: Option<Decision>,
    pub tone: Tone,
}

impl Focus {
    /// A refusal just now, a wait for a hole, a check just passed, any other wait, or how the bug was avoided.
    pub fn of(picture: &Picture, region: RegionId) -> Option<Focus> {
        let Picture { moment, state, backlog, .. } = *picture;
        let pushed = state[region].pushed;
        let waits = || backlog.blocked.iter().filter(|blocked| blocked.head.region == region);
        let refused = last_step(moment).filter(|_| matches!(moment.last, Last::Skipped(..))).and_then(Step::queue);
        let waiting = |blocked| {
            let tone = picture.alarm(blocked);
            Focus { region, id: blocked.head.id, pushed, decision: Some(blocked.decision), tone }
        };
        let passed = |id, pushed, decision: Decision| {
            let tone = if decision.needs.is_some() { Tone::Good } else { Tone::Warn };
            Focus { region, id, pushed, decision: Some(decision), tone }
        };
        let urgent = waits().find(|wait| Some(wait.queue) == refused).or(waits().find(|wait| wait.hole().is_some()));
        let released = state[region].released().zip(moment.rules.release(&state[region]));
        let released = released.map(|(asked, (id, decision))| passed(id, asked.pushed, decision));
        let just_passed = match moment.last {
            Last::Took(_, Outcome::Shipped { entry, decision, pushed_before, .. })
                if entry.region == region
                    && decision.needs.is_some()
                    && decision.hold.is_none()
                    && released.is_none() =>
            {
                Some(passed(entry.id, pushed_before, decision))
            }
            _ => None,
        };
        let race = match state[region].escape {
            Some(Escape::Race { marker }) => {
                Some(Focus { region, id: marker, pushed, decision: None, tone: Tone::Good })
            }
            _ => None,
        };
        let oldest_wait = waits().min_by_key(|wait| wait.head.id);
        urgent.map(waiting).or(just_passed).or(oldest_wait.map(waiting)).or(released).or(race)
    }

    pub fn needs(&self) -> Option<u64> {
        self.decision?.needs
    }

    pub fn waits(&self) -> bool {
        self.decision.is_some_and(|decision| decision.hold.is_some())
    }

    /// The answer in a few words, the longest wording first.
    pub fn words(&self) -> [String; 2] {
        let Focus { id, pushed, .. } = *self;
        let Some(decision) = self.decision else {
            return ["shipped before the crash".into(), "in time".into()];
        };
        match (decision.hold, decision.needs) {
            (Some(Hold::Opening), _) => ["waits for the region to open".into(), "still opening".into()],
            (Some(_), Some(needs)) if self.tone == Tone::Warn => {
                [format!("needs {needs}, which has not shipped"), format!("needs {needs}")]
            }
            (Some(_), Some(needs)) => [format!("needs {needs}; shipped only up to {pushed}"), format!("needs {needs}")],
            (_, Some(needs)) => [format!("needs {needs}, which has shipped"), format!("{needs} has shipped")],
            (_, None) => [format!("{id} went with no check"), "not checked".into()],
        }
    }
}
