pub use super::hbase::Hbase as Redpanda;
