use faultscope_engine::StepError;
use std::fmt::{self, Display};

use faultscope_engine::Args;

pub const MOST_CONSUMERS: usize = 4;
const CONSUMERS: [&str; MOST_CONSUMERS] = ["c1", "c2", "c3", "c4"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConsumerId(pub u8);

/// The four lines of `checkForNewEntries`, each of which is a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CheckLine {
    Look,
    Enqueue,
    Recheck,
    Claim,
}

impl CheckLine {
    pub const ALL: [CheckLine; 4] = [CheckLine::Look, CheckLine::Enqueue, CheckLine::Recheck, CheckLine::Claim];

    pub fn verb(self) -> &'static str {
        Step::Check(self).name()
    }
}

/// In the order of the spec's verbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Step {
    Connect(ConsumerId),
    Disconnect(ConsumerId),
    Publish,
    Ack,
    Read,
    Check(CheckLine),
    Notify,
    Complete,
}

impl Step {
    #[inline]
    pub fn verb(self) -> usize {
        match self {
            Step::Connect(_) => 0,
            Step::Disconnect(_) => 1,
            Step::Publish => 2,
            Step::Ack => 3,
            Step::Read => 4,
            Step::Check(line) => 5 + line as usize,
            Step::Notify => 9,
            Step::Complete => 10,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Step::Check(CheckLine::Enqueue) => "enqueue",
            Step::Check(CheckLine::Recheck) => "recheck",
            Step::Check(CheckLine::Claim) => "claim",
            other => other.into(),
        }
    }

    pub fn parse(verb: &str, args: &mut Args, consumers: u8) -> Result<Step, StepError> {
        let mut consumer = || args.one_of("consumer", &CONSUMERS[..consumers.into()]).map(|at| ConsumerId(at as u8));
        Ok(match verb {
            "connect" => Step::Connect(consumer()?),
            "disconnect" => Step::Disconnect(consumer()?),
            "publish" => Step::Publish,
            "ack" => Step::Ack,
            "read" => Step::Read,
            "check" => Step::Check(CheckLine::Look),
            "enqueue" => Step::Check(CheckLine::Enqueue),
            "recheck" => Step::Check(CheckLine::Recheck),
            "claim" => Step::Check(CheckLine::Claim),
            "notify" => Step::Notify,
            "complete" => Step::Complete,
            _ => unreachable!("the engine passes only the spec's verbs"),
        })
    }
}

impl ConsumerId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        CONSUMERS[self.index()]
    }
}

impl Display for ConsumerId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())?;
        match self {
            Step::Connect(consumer) | Step::Disconnect(consumer) => write!(f, " {consumer}"),
            _ => Ok(()),
        }
    }
}
