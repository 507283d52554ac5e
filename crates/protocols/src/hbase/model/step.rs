use std::fmt::{self, Display};

use faultscope_engine::{Args, Member, StepError, words};
use strum::{EnumDiscriminants, EnumString, VariantNames};

/// The most regions, and the most servers.
const MOST: usize = 6;
const REGIONS: [&str; MOST] = ["a", "b", "c", "d", "e", "f"];
const SERVERS: [&str; MOST] = ["rs1", "rs2", "rs3", "rs4", "rs5", "rs6"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(pub u8);

impl Member for RegionId {
    #[inline]
    fn at(index: usize) -> RegionId {
        RegionId(index as u8)
    }

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ServerId(pub u8);

/// Ordered as `settle` takes queues: by server, then by incarnation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QueueId(u32);

impl QueueId {
    const INCARNATION_BITS: u32 = 28;

    /// `incarnation` counts from 0.
    pub fn new(server: ServerId, incarnation: usize) -> QueueId {
        QueueId(u32::from(server.0) << Self::INCARNATION_BITS | incarnation as u32)
    }

    pub fn server(self) -> ServerId {
        ServerId((self.0 >> Self::INCARNATION_BITS) as u8)
    }

    pub fn incarnation(self) -> usize {
        self.0 as usize % (1 << Self::INCARNATION_BITS)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumDiscriminants)]
#[strum_discriminants(
    name(Verb),
    derive(strum::Display, EnumString, VariantNames),
    strum(serialize_all = "kebab-case")
)]
pub enum Step {
    Put(RegionId),
    Flush(RegionId),
    Move(RegionId, ServerId),
    Restart(ServerId),
    RecreatePeer,
    Crash(ServerId),
    Open(RegionId, ServerId),
    Confirm(RegionId),
    Claim(QueueId, ServerId),
    Ship(QueueId),
    PutFromPeer(RegionId),
    CheckFails(QueueId),
}

crate::ids::stands_for!(Verb => VerbId);

impl Step {
    /// The region that it names.
    pub fn region(self) -> Option<RegionId> {
        match self {
            Step::Put(id)
            | Step::Flush(id)
            | Step::Move(id, _)
            | Step::Open(id, _)
            | Step::Confirm(id)
            | Step::PutFromPeer(id) => Some(id),
            _ => None,
        }
    }

    /// The queue that it names.
    pub fn queue(self) -> Option<QueueId> {
        match self {
            Step::Claim(queue, _) | Step::Ship(queue) | Step::CheckFails(queue) => Some(queue),
            _ => None,
        }
    }

    pub fn parse(verb: &str, args: &mut Args, regions: u8, servers: u8) -> Result<Step, StepError> {
        let servers = &SERVERS[..servers.into()];
        let region = |args: &mut Args| args.one_of("region", &REGIONS[..regions.into()]).map(|at| RegionId(at as u8));
        let server = |args: &mut Args| args.one_of("server", servers).map(|at| ServerId(at as u8));
        let queue = |args: &mut Args| parse_queue(args.word("queue")?, servers);
        Ok(match verb.parse().expect("the engine passes only the spec's verbs") {
            Verb::Put => Step::Put(region(args)?),
            Verb::Flush => Step::Flush(region(args)?),
            Verb::Move => Step::Move(region(args)?, server(args)?),
            Verb::Restart => Step::Restart(server(args)?),
            Verb::RecreatePeer => Step::RecreatePeer,
            Verb::Crash => Step::Crash(server(args)?),
            Verb::Open => Step::Open(region(args)?, server(args)?),
            Verb::Confirm => Step::Confirm(region(args)?),
            Verb::Claim => Step::Claim(queue(args)?, server(args)?),
            Verb::Ship => Step::Ship(queue(args)?),
            Verb::PutFromPeer => Step::PutFromPeer(region(args)?),
            Verb::CheckFails => Step::CheckFails(queue(args)?),
        })
    }
}

fn parse_queue(word: &str, servers: &[&str]) -> Result<QueueId, StepError> {
    let (server, number) = word.split_once('.').unwrap_or((word, ""));
    let server = ServerId(words::find("server", server, servers)? as u8);
    match words::decimal(number).filter(|number| (1..=1 << QueueId::INCARNATION_BITS).contains(number)) {
        Some(number) => Ok(QueueId::new(server, number as usize - 1)),
        None => {
            Err(StepError::Argument(format!("{} is not a queue; did you mean \"{server}.1\"?", words::quoted(word))))
        }
    }
}

impl Display for RegionId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(REGIONS[usize::from(self.0)])
    }
}

impl Display for ServerId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(SERVERS[usize::from(self.0)])
    }
}

impl Display for QueueId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.server(), self.incarnation() + 1)
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Verb::from(self).fmt(f)?;
        match self {
            Step::Put(region) | Step::Flush(region) | Step::Confirm(region) | Step::PutFromPeer(region) => {
                write!(f, " {region}")
            }
            Step::Move(region, server) | Step::Open(region, server) => write!(f, " {region} {server}"),
            Step::Restart(server) | Step::Crash(server) => write!(f, " {server}"),
            Step::Claim(queue, server) => write!(f, " {queue} {server}"),
            Step::Ship(queue) | Step::CheckFails(queue) => write!(f, " {queue}"),
            Step::RecreatePeer => Ok(()),
        }
    }
}
