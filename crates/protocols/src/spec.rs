use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use faultscope_engine::{KnownFinding, Spec};
use serde::de::DeserializeOwned;

/// Reads a built-in protocol's two data files.
pub fn read(signature: &str, editorial: &str) -> Arc<Spec> {
    let editorial = toml::from_str(editorial).expect("a built-in protocol's editorial.toml is tested");
    Arc::new(Spec { editorial, ..toml::from_str(signature).expect("a built-in protocol's signature.toml is tested") })
}

pub fn read_findings<Id: DeserializeOwned + Eq + Hash>(findings: &str) -> HashMap<Id, KnownFinding> {
    toml::from_str(findings).expect("a built-in protocol's findings.toml is tested")
}
