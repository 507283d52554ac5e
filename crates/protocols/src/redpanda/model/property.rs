use faultscope_engine::PropertyId;
use strum::{VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Property {
    HwmExact,
    ConsumerCatchesUp,
    NoRecordSkipped,
}

crate::ids::stands_for!(Property => PropertyId);

impl Property {
    pub fn of(id: PropertyId) -> Property {
        <Property as VariantArray>::VARIANTS[id.0]
    }
}
