use faultscope_engine::StepError;
use std::fmt::{self, Display};

use faultscope_engine::limits::MAX_STEPS;
use faultscope_engine::{Args, words};

/// The most replicasets, and the most row names.
pub const MOST: usize = 5;
const REPLICASETS: [&str; MOST] = ["rs1", "rs2", "rs3", "rs4", "rs5"];
/// By [`Part::code`].
const PARTS: [&str; MOST + 2] = ["empty", "last", "a", "b", "c", "d", "e"];
const FIRST_ROW: u8 = 2;

// A send takes a second step to undo, so 16 bits count the sends of any run, and of a search that starts from it.
const _: () = assert!(MAX_STEPS / 2 + 255 < u16::MAX as usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReplicasetId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowId(pub u8);

/// What one `bucket_recv` call carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Empty,
    Last,
    Row(RowId),
}

impl Part {
    /// Below 7.
    #[inline(always)]
    pub fn code(self) -> u8 {
        match self {
            Part::Empty => 0,
            Part::Last => 1,
            Part::Row(row) => FIRST_ROW + row.0,
        }
    }

    #[inline(always)]
    fn of_code(code: u8) -> Part {
        match code {
            0 => Part::Empty,
            1 => Part::Last,
            _ => Part::Row(RowId(code - FIRST_ROW)),
        }
    }
}

/// `FROM-TO.N.PART`, in three bytes so that a step takes four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageId([u8; 3]);

impl MessageId {
    #[inline(always)]
    pub fn new(from: ReplicasetId, to: ReplicasetId, number: u16, part: Part) -> MessageId {
        let [low, high] = number.to_le_bytes();
        MessageId([(from.0 * MOST as u8 + to.0) << 3 | part.code(), low, high])
    }

    #[inline(always)]
    pub fn from(self) -> ReplicasetId {
        ReplicasetId((self.0[0] >> 3) / MOST as u8)
    }

    #[inline(always)]
    pub fn to(self) -> ReplicasetId {
        ReplicasetId((self.0[0] >> 3) % MOST as u8)
    }

    #[inline(always)]
    pub fn number(self) -> u16 {
        u16::from_le_bytes([self.0[1], self.0[2]])
    }

    #[inline(always)]
    pub fn part(self) -> Part {
        Part::of_code(self.0[0] & 7)
    }

    /// FROM, TO and PART as one byte, below 200.
    #[inline(always)]
    pub fn unnumbered(self) -> u8 {
        self.0[0]
    }

    /// Orders by FROM, TO, then N. A transfer has one message at a time, so no two that exist share a rank.
    #[inline(always)]
    pub fn rank(self) -> u32 {
        u32::from(self.0[0] >> 3) << 16 | u32::from(self.number())
    }

    /// The id that is displayed as `text`.
    pub fn displayed_as(text: &str) -> Option<MessageId> {
        MessageId::parse(text, &REPLICASETS, &PARTS).ok()
    }

    fn parse(word: &str, replicasets: &[&str], parts: &[&str]) -> Result<MessageId, StepError> {
        let malformed = || {
            StepError::Argument(format!(
                "{} is not a message; did you mean \"rs1-rs2.1.{}\"?",
                words::quoted(word),
                parts[2]
            ))
        };
        let (from, rest) = word.split_once('-').ok_or_else(malformed)?;
        let (to, rest) = rest.split_once('.').ok_or_else(malformed)?;
        let (digits, part) = rest.split_once('.').ok_or_else(malformed)?;
        let replicaset = |name| words::find("replicaset", name, replicasets).map(|at| ReplicasetId(at as u8));
        let (from, to) = distinct(replicaset(from)?, replicaset(to)?)?;
        let part = Part::of_code(words::find("message part", part, parts)? as u8);
        // A number too high for any run to reach stays too high.
        let digit = |sum: u16, c: char| Some(sum.saturating_mul(10).saturating_add(c.to_digit(10)? as u16));
        match digits.chars().try_fold(0, digit) {
            Some(number @ 1..) => Ok(MessageId::new(from, to, number, part)),
            _ => Err(StepError::Argument(format!(
                "transfers are numbered from 1; did you mean \"{}\"?",
                MessageId::new(from, to, 1, part)
            ))),
        }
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

/// In the order of the spec's verbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Step {
    Send(ReplicasetId, ReplicasetId),
    Write(RowId, ReplicasetId),
    Delete(RowId, ReplicasetId),
    Restart(ReplicasetId),
    Timeout(MessageId),
    Arrive(MessageId),
    Lose(MessageId),
    Crash(ReplicasetId),
    Expire(ReplicasetId),
    Deliver(MessageId),
    Recover(ReplicasetId),
    Gc(ReplicasetId),
}

impl Step {
    #[inline(always)]
    pub fn verb(self) -> usize {
        match self {
            Step::Send(..) => 0,
            Step::Write(..) => 1,
            Step::Delete(..) => 2,
            Step::Restart(_) => 3,
            Step::Timeout(_) => 4,
            Step::Arrive(_) => 5,
            Step::Lose(_) => 6,
            Step::Crash(_) => 7,
            Step::Expire(_) => 8,
            Step::Deliver(_) => 9,
            Step::Recover(_) => 10,
            Step::Gc(_) => 11,
        }
    }

    pub fn message(self) -> Option<MessageId> {
        match self {
            Step::Timeout(id) | Step::Arrive(id) | Step::Lose(id) | Step::Deliver(id) => Some(id),
            _ => None,
        }
    }

    pub fn parse(verb: &str, args: &mut Args, replicasets: u8, row_names: u8) -> Result<Step, StepError> {
        let replicasets = &REPLICASETS[..replicasets.into()];
        let parts = &PARTS[..(FIRST_ROW + row_names).into()];
        let replicaset = |args: &mut Args| args.one_of("replicaset", replicasets).map(|at| ReplicasetId(at as u8));
        let row = |args: &mut Args| args.one_of("row", &parts[FIRST_ROW.into()..]).map(|at| RowId(at as u8));
        let message = |args: &mut Args| MessageId::parse(args.word("message")?, replicasets, parts);
        Ok(match verb {
            "send" => distinct(replicaset(args)?, replicaset(args)?).map(|(from, to)| Step::Send(from, to))?,
            "write" => Step::Write(row(args)?, replicaset(args)?),
            "delete" => Step::Delete(row(args)?, replicaset(args)?),
            "restart" => Step::Restart(replicaset(args)?),
            "timeout" => Step::Timeout(message(args)?),
            "arrive" => Step::Arrive(message(args)?),
            "lose" => Step::Lose(message(args)?),
            "crash" => Step::Crash(replicaset(args)?),
            "expire" => Step::Expire(replicaset(args)?),
            "deliver" => Step::Deliver(message(args)?),
            "recover" => Step::Recover(replicaset(args)?),
            "gc" => Step::Gc(replicaset(args)?),
            _ => unreachable!("the engine passes only the spec's verbs"),
        })
    }
}

impl Display for ReplicasetId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(REPLICASETS[usize::from(self.0)])
    }
}

impl Display for RowId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Part::Row(*self).fmt(f)
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(PARTS[usize::from(self.code())])
    }
}

impl Display for MessageId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}.{}.{}", self.from(), self.to(), self.number(), self.part())
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str((*self).into())?;
        match self {
            Step::Send(from, to) => write!(f, " {from} {to}"),
            Step::Write(row, rs) | Step::Delete(row, rs) => write!(f, " {row} {rs}"),
            Step::Timeout(id) | Step::Arrive(id) | Step::Lose(id) | Step::Deliver(id) => write!(f, " {id}"),
            Step::Restart(rs) | Step::Crash(rs) | Step::Expire(rs) | Step::Recover(rs) | Step::Gc(rs) => {
                write!(f, " {rs}")
            }
        }
    }
}
