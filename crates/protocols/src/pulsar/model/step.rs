//! The steps, and their text.

use std::fmt::{self, Display};

use faultscope_engine::{Args, Member, StepError};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

pub const MOST_CONSUMERS: usize = 4;
const CONSUMERS: [&str; MOST_CONSUMERS] = ["c1", "c2", "c3", "c4"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConsumerId(pub u8);

/// The four lines of `checkForNewEntries`, each of which is a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum CheckLine {
    Look,
    Enqueue,
    Recheck,
    Claim,
}

impl Member for CheckLine {
    fn at(index: usize) -> CheckLine {
        CheckLine::VARIANTS[index]
    }

    fn index(self) -> usize {
        self as usize
    }
}

impl CheckLine {
    pub fn verb(self) -> &'static str {
        Step::Check(self).verb().into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Verb {
    Connect,
    Disconnect,
    Publish,
    Ack,
    Read,
    Check,
    Enqueue,
    Recheck,
    Claim,
    Notify,
    Complete,
}

crate::ids::stands_for!(Verb => VerbId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub fn verb(self) -> Verb {
        match self {
            Step::Connect(_) => Verb::Connect,
            Step::Disconnect(_) => Verb::Disconnect,
            Step::Publish => Verb::Publish,
            Step::Ack => Verb::Ack,
            Step::Read => Verb::Read,
            Step::Check(CheckLine::Look) => Verb::Check,
            Step::Check(CheckLine::Enqueue) => Verb::Enqueue,
            Step::Check(CheckLine::Recheck) => Verb::Recheck,
            Step::Check(CheckLine::Claim) => Verb::Claim,
            Step::Notify => Verb::Notify,
            Step::Complete => Verb::Complete,
        }
    }

    pub fn parse(verb: &str, args: &mut Args, consumers: u8) -> Result<Step, StepError> {
        let mut consumer = || args.one_of("consumer", &CONSUMERS[..consumers.into()]).map(|at| ConsumerId(at as u8));
        Ok(match verb.parse().expect("the engine passes only the spec's verbs") {
            Verb::Connect => Step::Connect(consumer()?),
            Verb::Disconnect => Step::Disconnect(consumer()?),
            Verb::Publish => Step::Publish,
            Verb::Ack => Step::Ack,
            Verb::Read => Step::Read,
            Verb::Check => Step::Check(CheckLine::Look),
            Verb::Enqueue => Step::Check(CheckLine::Enqueue),
            Verb::Recheck => Step::Check(CheckLine::Recheck),
            Verb::Claim => Step::Check(CheckLine::Claim),
            Verb::Notify => Step::Notify,
            Verb::Complete => Step::Complete,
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
        f.write_str(self.verb().into())?;
        match self {
            Step::Connect(consumer) | Step::Disconnect(consumer) => write!(f, " {consumer}"),
            _ => Ok(()),
        }
    }
}
