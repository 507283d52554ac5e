use std::fmt::{self, Display};

use faultscope_engine::{Args, StepError, words};
use strum::{EnumDiscriminants, EnumString, VariantArray, VariantNames};

const MOST_RECORDS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Cluster {
    Source,
    Replica,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumDiscriminants)]
#[strum_discriminants(
    name(Verb),
    derive(strum::Display, EnumString, VariantNames),
    strum(serialize_all = "kebab-case")
)]
pub enum Step {
    Produce(u32),
    Reconfigure,
    Roll,
    Crash,
    Upgrade(Cluster),
    Upload,
    Sync,
    Fetch,
}

crate::ids::stands_for!(Verb => VerbId);

impl Step {
    pub fn parse(verb: &str, args: &mut Args) -> Result<Step, StepError> {
        Ok(match verb.parse().expect("the engine passes only the spec's verbs") {
            Verb::Produce => Step::Produce(parse_count(args.word("number of records")?)?),
            Verb::Reconfigure => Step::Reconfigure,
            Verb::Roll => Step::Roll,
            Verb::Crash => args.one_of("node", &["leader"]).map(|_| Step::Crash)?,
            Verb::Upgrade => {
                let index = args.one_of("cluster", <Cluster as VariantNames>::VARIANTS)?;
                Step::Upgrade(<Cluster as VariantArray>::VARIANTS[index])
            }
            Verb::Upload => Step::Upload,
            Verb::Sync => Step::Sync,
            Verb::Fetch => Step::Fetch,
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
        Verb::from(self).fmt(f)?;
        match self {
            Step::Produce(records) => write!(f, " {records}"),
            Step::Crash => f.write_str(" leader"),
            Step::Upgrade(cluster) => write!(f, " {cluster}"),
            _ => Ok(()),
        }
    }
}
