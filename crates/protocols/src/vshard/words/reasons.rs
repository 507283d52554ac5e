//! Recovery and receiving, worked out line by line from what the model decided.

use std::cmp::Ordering;

use faultscope_engine::{FixId, Last, Moment, Reason, Spec, words};

use crate::vshard::model::decision::{Decision, Ground, Receipt, Rejection, Ruling};
use crate::vshard::model::ids::Part;
use crate::vshard::model::outcome::{Outcome, Refusal};
use crate::vshard::model::record::Record;
use crate::vshard::model::record::Status::{Active, Receiving, Sending};
use crate::vshard::model::setup::{Fix, Vshard};
use crate::vshard::model::state::State;
use crate::vshard::model::step::Step;

const MOST_REASONS: usize = 2;

pub fn reasons(moment: &Moment<Vshard>) -> Vec<Reason> {
    let Moment { spec, rules, state, last, .. } = moment;
    let mut reasons = Vec::new();
    let mut waits: Vec<Ruling> = rules.lasting_waits(state).collect();
    // The current decision leads; after that, a wait that nothing will end; then the latest decision of note.
    let mut earlier = state.decision;
    match last {
        Last::Took(_, Outcome::Recovered(ruling)) => {
            reasons.push(rules.recovery_reason(spec, ruling));
            earlier = None;
        }
        Last::Took(_, Outcome::Received(receipt)) => {
            reasons.push(rules.receipt_reason(spec, receipt));
            earlier = earlier
                .filter(|earlier| matches!(earlier, Decision::Receipt(other) if other.message != receipt.message));
        }
        Last::Skipped(_, Refusal::Waits(ruling)) => {
            reasons.push(rules.recovery_reason(spec, ruling));
            waits.retain(|other| other.asker != ruling.asker);
        }
        Last::Took(Step::Send(..) | Step::Timeout(_), _) => {
            reasons.push(rules.transfer_reason(state));
            earlier = None;
        }
        _ => {}
    }
    reasons.extend(waits.iter().map(|ruling| rules.recovery_reason(spec, ruling)));
    reasons.extend(earlier.map(|decision| {
        let reason = match decision {
            Decision::Recovery(ruling) => rules.recovery_reason(spec, &ruling),
            Decision::Receipt(receipt) => rules.receipt_reason(spec, &receipt),
        };
        Reason { title: format!("Earlier: {}", reason.title), ..reason }
    }));
    if reasons.is_empty() {
        reasons.push(rules.transfer_reason(state));
    }
    reasons.truncate(MOST_REASONS);
    reasons
}

impl Vshard {
    fn transfer_reason(&self, state: &State) -> Reason {
        let mut reason = Reason::new("Who may serve the bucket");
        for rs in state.ids() {
            reason.row(&rs.to_string(), self.summary(state[rs].record));
        }
        let adrift = state.strays.count() as u64;
        if adrift > 0 {
            reason.row("adrift", words::count(adrift, "stray"));
        }
        reason.note(match adrift {
            0 => "Only an `active` record takes writes. A transfer is one call for each row, and then `last`.",
            _ => "A timeout ends the wait, not the message. No storage can see a stray until it arrives.",
        });
        reason
    }

    fn recovery_reason(&self, spec: &Spec, ruling: &Ruling) -> Reason {
        let Ruling { asker, record, peer, witness, ground, .. } = *ruling;
        let mut reason = Reason::new(format!("Why {asker} {}", ruling.action()));
        let answer = match ground {
            Ground::Down => "down".into(),
            Ground::Transferring => "still transferring".into(),
            _ => self.summary(ruling.answer),
        };
        reason.row(&format!("{asker} has"), self.summary(Some(record)));
        reason.row(
            &format!("asks {peer}"),
            if peer == witness { answer.clone() } else { self.summary(ruling.peer_record) },
        );
        if ruling.scan.is_some() {
            reason
                .row("asks all", if peer == witness { "nothing more".into() } else { format!("{witness}: {answer}") });
        }
        let compared = !matches!(ground, Ground::Down | Ground::Transferring) && self.has(Fix::Versions);
        if let Some(Record { generation, .. }) = ruling.answer.filter(|_| compared) {
            let sign = match generation.cmp(&record.generation) {
                Ordering::Less => "<",
                Ordering::Equal => "=",
                Ordering::Greater => ">",
            };
            reason.row("versions", format!("{witness} {generation} {sign} {asker} {}", record.generation));
        }
        reason.row("verdict", ruling.verdict.map_or("wait", <&str>::from).into());
        let receiving = record.status == Receiving;
        reason.note(match ground {
            Ground::Down => "No answer, no verdict: a storage that is down may hold the bucket.",
            Ground::Transferring => "A transfer that is still running is left to finish.",
            Ground::NoRecord if receiving => {
                "No record on the sender is taken to mean that it sent all and cleaned up."
            }
            Ground::NoRecord => "No record on the receiver is taken to mean that nothing got there.",
            Ground::Newer => "A higher version means that the bucket was sent again, so this copy is stale.",
            Ground::Older => "A lower version is taken to mean that this copy is the latest.",
            Ground::OlderButActive => "An owner with a lower version should not exist, so nothing is touched.",
            Ground::LetGo => "`sent` or `garbage` is taken to mean that the other end left the bucket to this one.",
            Ground::Holds => "Another replicaset holds the bucket, so this copy must go.",
            Ground::Undecided => "The other end is unfinished too, and has to decide first.",
            Ground::Tie => "Two `receiving` records look alike. Nothing says which one has all the rows.",
        });
        reason.with_a_fix = self.remedy(spec, ruling);
        reason
    }

    /// What a fix would do, if it is off.
    fn advice(&self, spec: &Spec, fix: Fix, effect: &str) -> Option<String> {
        (!self.has(fix)).then(|| format!("With “{}”, {effect}.", spec[FixId::from(fix)].label))
    }

    /// The fix that is aimed at this line of the rules.
    fn remedy(&self, spec: &Spec, ruling: &Ruling) -> Option<String> {
        let Ruling { record, answer, ground, verdict, .. } = *ruling;
        let activates = record.status == Receiving && verdict == Some(Active);
        let both_sending = record.status == Sending && answer.is_some_and(|theirs| theirs.status == Sending);
        let (fix, effect) = match ground {
            Ground::NoRecord if activates && ruling.scan.is_none() => {
                (Fix::KeepRecords, "a sender that had moved on would still show a higher version")
            }
            Ground::LetGo | Ground::Tie if record.status == Receiving => {
                (Fix::Versions, "a copy from an earlier send would have a lower number")
            }
            Ground::Older if activates => (Fix::ScanIfOlder, "it would ask everyone first"),
            Ground::LetGo | Ground::Undecided
                if both_sending || record.status == Sending && ground == Ground::LetGo =>
            {
                (Fix::SentFirst, "a sender lets go before its `last` can activate the receiver")
            }
            _ => return None,
        };
        self.advice(spec, fix, effect)
    }

    fn receipt_reason(&self, spec: &Spec, receipt: &Receipt) -> Reason {
        let Receipt { message, stray, found, opened, rejection } = *receipt;
        let (to, part) = (message.id.to(), message.id.part());
        let verb = if rejection.is_some() { "refuses" } else { "accepts" };
        let mut reason = Reason::new(format!("Why {to} {verb} the {}", if stray { "stray" } else { "message" }));
        reason.row("message", self.versioned(&message.id, message.generation));
        reason.row(&format!("{to} had"), self.summary(found));
        let receiving = rejection != Some(Rejection::NotReceiving);
        let status = if opened {
            "starts now"
        } else if receiving {
            "yes"
        } else {
            "no"
        };
        reason.test("receiving?", status.into(), receiving);
        let same_transfer = rejection != Some(Rejection::OtherGeneration);
        if let Some(found) = found.filter(|_| receiving && !opened && self.has(Fix::CheckDataVersion)) {
            let sign = if same_transfer { "=" } else { "≠" };
            reason.test("versions", format!("{} {sign} {}", message.generation, found.generation), same_transfer);
        }
        if receiving && same_transfer && matches!(part, Part::Row(_)) {
            let value = if rejection.is_none() { "new here" } else { "duplicate key" };
            reason.test(&format!("row {part}"), value.into(), rejection.is_none());
        }
        reason.note(match rejection {
            Some(Rejection::NotReceiving) if part == Part::Last => "`last` can only finish a `receiving` record.",
            Some(Rejection::NotReceiving) if self.has(Fix::KeepRecords) => {
                "Data starts a transfer only where there is no record, or a kept one with a lower version."
            }
            Some(Rejection::NotReceiving) => "Data starts a transfer only where there is no record.",
            Some(Rejection::OtherGeneration) => "The message belongs to another transfer.",
            Some(Rejection::DuplicateKey) => "A row cannot be inserted twice, so the call fails.",
            None if stray && opened => "A late first message looks just like the start of a new transfer.",
            None if stray && !self.has(Fix::CheckDataVersion) => "Nothing checks which transfer a message belongs to.",
            None if part == Part::Last => "`last` says that all the rows were sent, so the record becomes `active`.",
            None => "Rows are stored as they come, but not served until `last`.",
        });
        if stray && !opened && rejection.is_none() {
            reason.with_a_fix =
                self.advice(spec, Fix::CheckDataVersion, "a message of another transfer would be refused");
        }
        reason
    }
}
