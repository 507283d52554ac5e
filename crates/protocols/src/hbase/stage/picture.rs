//! The scene so far, and what the parts of the stage share.

use faultscope_engine::{Last, Moment, Tone};
use faultscope_scene::{Brief, Rect, Scene};
use strum::IntoStaticStr;

use crate::hbase::model::backlog::{Backlog, Blocked};
use crate::hbase::model::outcome::Outcome;
use crate::hbase::model::rules::Hbase;
use crate::hbase::model::state::State;
use crate::hbase::model::step::{QueueId, RegionId, Step};

/// The column of names at the left.
pub const MARGIN: i32 = 104;
/// Between two boxes in a row.
pub const GAP: i32 = 8;

#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Ids,
    Barriers,
    Pushed,
    Files,
    Blocked,
    Check,
    Servers,
    Wals,
    Peer,
}

pub struct Picture<'a> {
    pub scene: Scene,
    pub moment: &'a Moment<Hbase>,
    pub state: &'a State,
    pub brief: &'a Brief,
    pub backlog: &'a Backlog,
    pub stuck: bool,
}

/// The step that led here, whether or not it could happen.
pub fn last_step(moment: &Moment<Hbase>) -> Option<Step> {
    match moment.last {
        Last::Took(step, _) | Last::Skipped(step, _) => Some(step),
        Last::Start | Last::Idle => None,
    }
}

impl<'a> Picture<'a> {
    pub fn new(moment: &'a Moment<Hbase>, brief: &'a Brief, backlog: &'a Backlog) -> Picture<'a> {
        let (scene, state) = (Scene::new(brief.size.width), &moment.state);
        Picture { scene, moment, state, brief, backlog, stuck: moment.rules.is_stuck(state) }
    }

    pub fn shows(&self, part: Part) -> bool {
        match part {
            Part::Check => self.brief.asks_for(part.into()),
            Part::Files if self.state.regions.len() > 1 => self.brief.asks_for(part.into()),
            _ => self.brief.shows(part.into()),
        }
    }

    /// The line of ids is drawn for any part that lies on it.
    pub fn shows_ids(&self) -> bool {
        [Part::Ids, Part::Barriers, Part::Pushed, Part::Files].into_iter().any(|part| self.shows(part))
    }

    pub fn shows_servers(&self) -> bool {
        self.shows(Part::Servers) || self.shows(Part::Wals)
    }

    /// Whether the check's answers are drawn.
    pub fn shows_waits(&self) -> bool {
        self.brief.reasons && self.shows(Part::Blocked)
    }

    /// Names go above their rows, and not beside them.
    pub fn is_narrow(&self) -> bool {
        self.scene.width < 560
    }

    pub fn mark(&mut self, part: Part, area: Rect) {
        if self.shows(part) {
            self.scene.part(part.into(), area);
        }
    }

    /// The queue's wait, if it has one and waits are drawn.
    pub fn wait(&self, queue: QueueId) -> Option<&'a Blocked> {
        self.backlog.get(queue).filter(|_| self.shows_waits())
    }

    /// Waiting for an entry that is on its way is the check at work, and no alarm.
    pub fn alarm(&self, blocked: &Blocked) -> Tone {
        if self.stuck || blocked.hole().is_some() { Tone::Bad } else { Tone::Warn }
    }

    /// The region that the last step acted on.
    pub fn touched(&self) -> Option<RegionId> {
        match self.moment.last {
            Last::Took(_, Outcome::Shipped { entry, .. }) => Some(entry.region),
            _ => last_step(self.moment)?.region(),
        }
    }

    pub fn has_just_shipped(&self, queue: QueueId) -> bool {
        matches!(self.moment.last, Last::Took(Step::Ship(shipped), _) if shipped == queue)
    }

    /// A story leaves out the opening that came before the run, unless its id has been handed out again.
    pub fn first_id(&self, id: RegionId) -> u64 {
        let (region, barrier) = (&self.state[id], self.state[id].barriers[0]);
        let is_history = self.brief.parts.is_some() && region.uses(barrier + 1).len() == 1;
        if is_history { barrier + 2 } else { barrier }
    }

    /// The most digits that an id has.
    pub fn digits(&self) -> i32 {
        self.state.regions.iter().map(|region| region.seq.ilog10() as i32 + 1).max().unwrap_or(1)
    }
}
