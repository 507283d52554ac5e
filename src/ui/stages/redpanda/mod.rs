pub use super::hbase::draw;
