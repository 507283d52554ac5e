use faultscope_engine::StepError;
use std::fmt::{self, Display};

use faultscope_engine::{Args, words};

/// The most regions, and the most servers.
pub const MOST: usize = 6;
const REGIONS: [&str; MOST] = ["a", "b", "c", "d", "e", "f"];
const SERVERS: [&str; MOST] = ["rs1", "rs2", "rs3", "rs4", "rs5", "rs6"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(pub u8);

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

/// In the order of the spec's verbs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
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
}

impl Step {
    pub fn verb(self) -> usize {
        match self {
            Step::Put(_) => 0,
            Step::Flush(_) => 1,
            Step::Move(..) => 2,
            Step::Restart(_) => 3,
            Step::RecreatePeer => 4,
            Step::Crash(_) => 5,
            Step::Open(..) => 6,
            Step::Confirm(_) => 7,
            Step::Claim(..) => 8,
            Step::Ship(_) => 9,
        }
    }

    pub fn parse(verb: &str, args: &mut Args, regions: u8, servers: u8) -> Result<Step, StepError> {
        let servers = &SERVERS[..servers.into()];
        let region = |args: &mut Args| args.one_of("region", &REGIONS[..regions.into()]).map(|at| RegionId(at as u8));
        let server = |args: &mut Args| args.one_of("server", servers).map(|at| ServerId(at as u8));
        let queue = |args: &mut Args| parse_queue(args.word("queue")?, servers);
        Ok(match verb {
            "put" => Step::Put(region(args)?),
            "flush" => Step::Flush(region(args)?),
            "move" => Step::Move(region(args)?, server(args)?),
            "restart" => Step::Restart(server(args)?),
            "recreate-peer" => Step::RecreatePeer,
            "crash" => Step::Crash(server(args)?),
            "open" => Step::Open(region(args)?, server(args)?),
            "confirm" => Step::Confirm(region(args)?),
            "claim" => Step::Claim(queue(args)?, server(args)?),
            "ship" => Step::Ship(queue(args)?),
            _ => unreachable!("the engine passes only the spec's verbs"),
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
        f.write_str((*self).into())?;
        match self {
            Step::Put(region) | Step::Flush(region) | Step::Confirm(region) => write!(f, " {region}"),
            Step::Move(region, server) | Step::Open(region, server) => write!(f, " {region} {server}"),
            Step::Restart(server) | Step::Crash(server) => write!(f, " {server}"),
            Step::Claim(queue, server) => write!(f, " {queue} {server}"),
            Step::Ship(queue) => write!(f, " {queue}"),
            Step::RecreatePeer => Ok(()),
        }
    }
}
