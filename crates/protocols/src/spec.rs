use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use faultscope_engine::{KnownFinding, Spec};
use serde::de::DeserializeOwned;

/// Reads a built-in protocol's two data files.
pub fn read(signature: &str, editorial: &str) -> Arc<Spec> {
    Arc::new(Spec { editorial: data(editorial), ..data(signature) })
}

pub fn read_findings<Id: DeserializeOwned + Eq + Hash>(findings: &str) -> HashMap<Id, KnownFinding> {
    data(findings)
}

/// Reads any of a built-in protocol's TOML files.
pub fn data<T: DeserializeOwned>(text: &str) -> T {
    const TESTED: &str = "a built-in protocol's data is tested";
    serde_json::from_value(toml::from_str(text).expect(TESTED)).expect(TESTED)
}
