use faultscope_engine::StepError;
use std::fmt::{self, Display};

use faultscope_engine::{Args, words};

const MOST_RECORDS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Step {
    Produce(u32),
    Reconfigure,
    Roll,
    #[strum(serialize = "crash")]
    CrashLeader,
    #[strum(serialize = "upgrade")]
    UpgradeSource,
    #[strum(serialize = "upgrade")]
    UpgradeReplica,
    Upload,
    Sync,
    Fetch,
}

impl Step {
    #[inline]
    pub fn verb(self) -> usize {
        match self {
            Step::Produce(_) => 0,
            Step::Reconfigure => 1,
            Step::Roll => 2,
            Step::CrashLeader => 3,
            Step::UpgradeSource | Step::UpgradeReplica => 4,
            Step::Upload => 5,
            Step::Sync => 6,
            Step::Fetch => 7,
        }
    }

    pub fn parse(verb: &str, args: &mut Args) -> Result<Step, StepError> {
        Ok(match verb {
            "produce" => Step::Produce(parse_count(args.word("number of records")?)?),
            "reconfigure" => Step::Reconfigure,
            "roll" => Step::Roll,
            "crash" => args.one_of("node", &["leader"]).map(|_| Step::CrashLeader)?,
            "upgrade" => [Step::UpgradeSource, Step::UpgradeReplica][args.one_of("cluster", &["source", "replica"])?],
            "upload" => Step::Upload,
            "sync" => Step::Sync,
            "fetch" => Step::Fetch,
            _ => unreachable!("the engine passes only the spec's verbs"),
        })
    }
}

fn parse_count(word: &str) -> Result<u32, StepError> {
    match words::decimal(word) {
        Some(records @ 1..=MOST_RECORDS) => Ok(records as u32),
        _ => Err(StepError::Argument(format!(
            "produce takes a whole number from 1 to {MOST_RECORDS}, not {}",
            words::quoted(word)
        ))),
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str((*self).into())?;
        match self {
            Step::Produce(records) => write!(f, " {records}"),
            Step::CrashLeader => f.write_str(" leader"),
            Step::UpgradeSource => f.write_str(" source"),
            Step::UpgradeReplica => f.write_str(" replica"),
            _ => Ok(()),
        }
    }
}
