use std::sync::Arc;

use faultscope_engine::Spec;

/// Reads a built-in protocol's two data files.
pub fn read(signature: &str, editorial: &str) -> Arc<Spec> {
    let editorial = toml::from_str(editorial).expect("a built-in protocol's editorial.toml is tested");
    Arc::new(Spec { editorial, ..toml::from_str(signature).expect("a built-in protocol's signature.toml is tested") })
}
