pub use super::hbase::Hbase as Vshard;
