pub use super::hbase::Hbase as Pulsar;
