//! The keys of the items that a step's motion starts from, lands on or strikes.

use crate::hbase::model::step::{QueueId, RegionId, ServerId};

pub const PEER: &str = "peer";

pub fn region(region: RegionId) -> String {
    format!("region {region}")
}

pub fn cell(region: RegionId, id: u64) -> String {
    format!("id {region}/{id}")
}

pub fn barrier(region: RegionId, id: u64) -> String {
    format!("barrier {region}/{id}")
}

pub fn files(region: RegionId) -> String {
    format!("files {region}")
}

pub fn server(server: ServerId) -> String {
    format!("server {server}")
}

/// A region, on its server's card.
pub fn guest(region: RegionId) -> String {
    format!("guest {region}")
}

pub fn wal(queue: QueueId) -> String {
    format!("wal {queue}")
}

pub fn entry(queue: QueueId, region: RegionId, id: u64) -> String {
    format!("entry {queue} {region}/{id}")
}

pub fn received(region: RegionId, id: u64) -> String {
    format!("received {region}/{id}")
}

pub fn server_name(server: ServerId) -> String {
    format!("name {server}")
}
