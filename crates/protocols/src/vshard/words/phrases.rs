//! Clauses that sentences, reasons and the stage share.

use crate::vshard::model::decision::{Ground, Receipt, Rejection, Ruling};
use crate::vshard::model::ids::ReplicasetId;
use crate::vshard::model::record::Status::{Active, Sending};
use crate::vshard::model::record::{Generation, Message, Record, Storage};
use crate::vshard::model::setup::{Fix, Vshard};
use crate::vshard::model::state::State;

impl Vshard {
    /// `text`, and the version if there are versions.
    pub fn versioned(&self, text: &dyn std::fmt::Display, generation: Generation) -> String {
        if self.has(Fix::Versions) { format!("{text}, {generation}") } else { text.to_string() }
    }

    /// `sent, v2`, or `no record`.
    pub fn summary(&self, record: Option<Record>) -> String {
        record.map_or_else(|| "no record".into(), |record| self.versioned(&record.status, record.generation))
    }
}

impl State {
    pub fn names_where(&self, test: impl Fn(&Storage) -> bool) -> Vec<String> {
        self.ids().filter(|&rs| test(&self[rs])).map(|rs| rs.to_string()).collect()
    }

    /// `is sending`, or `has no record`.
    pub fn standing(&self, rs: ReplicasetId) -> String {
        self[rs].status().map_or_else(|| "has no record of the bucket".into(), |status| format!("is `{status}`"))
    }
}

impl Ruling {
    /// What the witness showed, as a clause.
    pub fn finding(&self) -> String {
        let Ruling { witness, record, .. } = self;
        let Record { status, generation, .. } = self.answer.unwrap_or(*record);
        match self.ground {
            Ground::Down => format!("{witness} is down"),
            Ground::Transferring => format!("{witness} is in the middle of a transfer"),
            Ground::NoRecord => format!("{witness} has no record"),
            Ground::Newer => format!("{witness} has {generation}, newer than its own {}", record.generation),
            Ground::Older => format!("{witness} has {generation}, older than its own {}", record.generation),
            Ground::OlderButActive => format!("{witness} is active with the older {generation}"),
            Ground::LetGo | Ground::Holds | Ground::Undecided => format!("{witness} is {status}"),
            Ground::Tie => format!("{witness} is receiving too"),
        }
    }

    /// What the asker does, as a clause.
    pub fn action(&self) -> &'static str {
        match self.verdict {
            None => "waits",
            Some(Active) if self.record.status == Sending => "takes the bucket back",
            Some(Active) => "activates its copy",
            Some(_) => "discards its copy",
        }
    }
}

impl Receipt {
    /// Why the message was refused, as a clause.
    pub fn objection(&self) -> Option<String> {
        let Message { id, generation } = self.message;
        Some(match (self.rejection?, self.found) {
            (_, None) => "it has no record for `last` to finish".into(),
            (Rejection::NotReceiving, Some(found)) => format!("it is `{}`, not `receiving`", found.status),
            (Rejection::OtherGeneration, Some(found)) => {
                format!("it is receiving {}, not {generation}", found.generation)
            }
            (Rejection::DuplicateKey, _) => format!("it already has row {}", id.part()),
        })
    }
}
