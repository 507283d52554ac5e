//! Recognises the findings of `findings.toml` in a run.

use faultscope_engine::{Last, Moment, PropertyId, Protocol, Witness};
use serde::Deserialize;
use strum::VariantArray;

use super::model::decision::{Ground, Receipt, Ruling};
use super::model::ids::{MOST, MessageId, Part};
use super::model::outcome::{Outcome, Refusal};
use super::model::record::Status;
use super::model::setup::{Property, Vshard};
use super::model::state::State;
use super::model::step::Step;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    StrayActivated,
    LostLastReply,
    SendersWait,
    ReceiversWait,
    TwoReceiving,
    MixedTransfers,
    StraysVouch,
}

/// How a replicaset came by its record.
#[derive(Clone, Copy, Default)]
struct Past {
    /// The message that started its latest `receiving` record.
    opened_by: Option<MessageId>,
    opened_by_stray: bool,
    /// That record took in a message of another transfer.
    mixed: bool,
    /// Its own latest transfer is whole at the other end, and it has not heard so.
    reply_lost: bool,
}

#[derive(Default)]
pub struct Watcher {
    pasts: [Past; MOST],
    /// What has gone wrong since the bucket was last in good order.
    seen: Vec<Finding>,
}

impl Witness for Watcher {
    type Rules = Vshard;
    type Finding = Finding;

    fn watch(&mut self, Moment { rules, state, last, .. }: &Moment<Vshard>) {
        let finding = match last {
            Last::Took(_, Outcome::Received(receipt)) => self.receive(receipt, state),
            Last::Took(_, Outcome::Recovered(ruling)) => self.recover(ruling),
            _ => None,
        };
        self.seen.extend(finding.filter(|finding| !self.seen.contains(finding)));
        for rs in state.ids().filter(|&rs| !state[rs].is(Status::Sending)) {
            self.pasts[rs.index()].reply_lost = false;
        }
        if rules.failing(state).is_empty() && state.storages().iter().all(|storage| !storage.down) {
            self.seen.clear();
        }
    }

    fn testify(&self, end: &Moment<Vshard>, property: PropertyId) -> Vec<Finding> {
        let mut seen = self.seen.clone();
        if matches!(Property::VARIANTS[property.0], Property::Owned | Property::TransfersEnd) {
            seen.extend(self.standstill(end).filter(|finding| !self.seen.contains(finding)));
        }
        seen
    }
}

impl Watcher {
    fn receive(
        &mut self,
        &Receipt { message, stray, opened, rejection, .. }: &Receipt,
        state: &State,
    ) -> Option<Finding> {
        let (id, past) = (message.id, &mut self.pasts[message.id.to().index()]);
        if opened {
            *past = Past { opened_by: Some(id), opened_by_stray: stray, ..Past::default() };
        }
        if rejection.is_some() {
            return None;
        }
        past.mixed |= past.opened_by.is_some_and(|first| first.rank() != id.rank());
        if id.part() != Part::Last {
            return None;
        }
        if past.mixed {
            // Rows that two transfers have in common do no harm.
            return (stray || state[id.to()].rows != state.expected).then_some(Finding::MixedTransfers);
        }
        self.pasts[id.from().index()].reply_lost = stray && state[id.from()].awaited.is_none();
        None
    }

    fn recover(&self, ruling: &Ruling) -> Option<Finding> {
        let (asker, witness) = (self.pasts[ruling.asker.index()], self.pasts[ruling.witness.index()]);
        let witness_receives = ruling.answer.is_some_and(|record| record.status == Status::Receiving);
        match ruling.ground {
            Ground::Tie => Some(Finding::TwoReceiving),
            _ if ruling.verdict != Some(Status::Active) => None,
            _ if ruling.record.status == Status::Sending => asker.reply_lost.then_some(Finding::LostLastReply),
            _ if !asker.opened_by_stray => None,
            Ground::Older if witness_receives && witness.opened_by_stray => Some(Finding::StraysVouch),
            Ground::NoRecord | Ground::LetGo => Some(Finding::StrayActivated),
            _ => None,
        }
    }

    /// Why a recovery waits for ever.
    fn standstill(&self, Moment { rules, state, .. }: &Moment<Vshard>) -> Option<Finding> {
        state.ids().find_map(|rs| {
            let Err(Refusal::Waits(ruling)) = rules.check(state, Step::Recover(rs)) else { return None };
            let both = |status| state[rs].is(status) && state[ruling.witness].is(status);
            let by_stray = [rs, ruling.witness].iter().any(|rs| self.pasts[rs.index()].opened_by_stray);
            match ruling.ground {
                Ground::Tie => Some(Finding::TwoReceiving),
                Ground::Undecided if both(Status::Receiving) && by_stray => Some(Finding::ReceiversWait),
                Ground::Undecided if both(Status::Sending) && self.pasts[rs.index()].reply_lost => {
                    Some(Finding::SendersWait)
                }
                _ => None,
            }
        })
    }
}
