//! The keys of the items that a step's motion starts from, lands on or strikes.

pub const SOURCE: &str = "source";
pub const STORE: &str = "store";
pub const REPLICA: &str = "replica";
pub const CONSUMER: &str = "consumer";
/// The consumer's place on the ruler.
pub const POSITION: &str = "position";

/// A column of the log, by its first offset.
pub fn cell(offset: u64) -> String {
    format!("cell {offset}")
}

pub fn segment(index: usize) -> String {
    format!("segment {index}")
}

pub fn entry(index: usize) -> String {
    format!("entry {index}")
}

/// A box on the ruler, by its first Kafka offset.
pub fn stretch(offset: u64) -> String {
    format!("kafka {offset}")
}
