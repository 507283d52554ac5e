//! The steps, and their text.

use std::fmt::{self, Display};

use faultscope_engine::{Args, StepError, words};
use strum::{EnumDiscriminants, EnumString, IntoStaticStr, VariantNames};

use super::ids::{MessageId, Part, REPLICASETS, ROWS, ReplicasetId, RowId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumDiscriminants)]
#[strum_discriminants(name(Verb), derive(EnumString, IntoStaticStr, VariantNames), strum(serialize_all = "kebab-case"))]
pub enum Step {
    Send(ReplicasetId, ReplicasetId),
    Write(RowId, ReplicasetId),
    Delete(RowId, ReplicasetId),
    Restart(ReplicasetId),
    ForceActive(ReplicasetId),
    Restore(ReplicasetId),
    Timeout(MessageId),
    Arrive(MessageId),
    Lose(MessageId),
    Crash(ReplicasetId),
    Expire(ReplicasetId),
    Deliver(MessageId),
    Recover(ReplicasetId),
    Gc(ReplicasetId),
}

crate::ids::stands_for!(Verb => VerbId);

impl Step {
    pub fn parse(verb: &str, args: &mut Args, replicasets: u8, row_names: u8) -> Result<Step, StepError> {
        let (replicasets, rows) = (&REPLICASETS[..replicasets.into()], &ROWS[..row_names.into()]);
        let replicaset = |args: &mut Args| args.one_of("replicaset", replicasets).map(|at| ReplicasetId(at as u8));
        let row = |args: &mut Args| args.one_of("row", rows).map(|at| RowId(at as u8));
        let message = |args: &mut Args| parse_message(args.word("message")?, replicasets, row_names);
        Ok(match verb.parse().expect("the engine passes only the spec's verbs") {
            Verb::Send => distinct(replicaset(args)?, replicaset(args)?).map(|(from, to)| Step::Send(from, to))?,
            Verb::Write => Step::Write(row(args)?, replicaset(args)?),
            Verb::Delete => Step::Delete(row(args)?, replicaset(args)?),
            Verb::Restart => Step::Restart(replicaset(args)?),
            Verb::ForceActive => Step::ForceActive(replicaset(args)?),
            Verb::Restore => Step::Restore(replicaset(args)?),
            Verb::Timeout => Step::Timeout(message(args)?),
            Verb::Arrive => Step::Arrive(message(args)?),
            Verb::Lose => Step::Lose(message(args)?),
            Verb::Crash => Step::Crash(replicaset(args)?),
            Verb::Expire => Step::Expire(replicaset(args)?),
            Verb::Deliver => Step::Deliver(message(args)?),
            Verb::Recover => Step::Recover(replicaset(args)?),
            Verb::Gc => Step::Gc(replicaset(args)?),
        })
    }

    /// The replicaset that it acts on: a message's sender while that waits for it, and its receiver when it lands.
    pub fn subject(self) -> ReplicasetId {
        match self {
            Step::Timeout(id) | Step::Lose(id) => id.from(),
            Step::Arrive(id) | Step::Deliver(id) => id.to(),
            Step::Send(rs, _) | Step::Write(_, rs) | Step::Delete(_, rs) => rs,
            Step::Restart(rs) | Step::ForceActive(rs) | Step::Restore(rs) | Step::Crash(rs) => rs,
            Step::Expire(rs) | Step::Recover(rs) | Step::Gc(rs) => rs,
        }
    }
}

pub fn parse_message(word: &str, replicasets: &[&str], row_names: u8) -> Result<MessageId, StepError> {
    let malformed =
        || StepError::Argument(format!("{} is not a message; did you mean \"rs1-rs2.1.a\"?", words::quoted(word)));
    let (from, rest) = word.split_once('-').ok_or_else(malformed)?;
    let (to, rest) = rest.split_once('.').ok_or_else(malformed)?;
    let (digits, part) = rest.split_once('.').ok_or_else(malformed)?;
    let replicaset = |name| words::find("replicaset", name, replicasets).map(|at| ReplicasetId(at as u8));
    let (from, to) = distinct(replicaset(from)?, replicaset(to)?)?;
    let rows = (0..row_names).map(|row| Part::Row(RowId(row)));
    let parts: Vec<Part> = [Part::Empty, Part::Last].into_iter().chain(rows).collect();
    let part = parts[words::find("message part", part, &parts.iter().map(Part::to_string).collect::<Vec<_>>())?];
    match words::decimal(digits).map(u32::try_from) {
        Some(Ok(number @ 1..)) => Ok(MessageId::new(from, to, number, part)),
        _ => Err(StepError::Argument(format!(
            "transfers are numbered from 1 to {}; did you mean \"{}\"?",
            words::grouped(u32::MAX.into()),
            MessageId::new(from, to, 1, part)
        ))),
    }
}

fn distinct(from: ReplicasetId, to: ReplicasetId) -> Result<(ReplicasetId, ReplicasetId), StepError> {
    let other = ReplicasetId((from.0 == 0).into());
    if from == to {
        Err(StepError::Argument(format!("{from} cannot send to itself; did you mean \"{other}\"?")))
    } else {
        Ok((from, to))
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Verb::from(self).into())?;
        match self {
            Step::Send(from, to) => write!(f, " {from} {to}"),
            Step::Write(row, rs) | Step::Delete(row, rs) => write!(f, " {row} {rs}"),
            Step::Timeout(id) | Step::Arrive(id) | Step::Lose(id) | Step::Deliver(id) => write!(f, " {id}"),
            _ => write!(f, " {}", self.subject()),
        }
    }
}
