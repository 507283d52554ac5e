use strum::VariantNames;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Fix {
    TranslateHwm,
    NextOffsetDelta,
    ExactEmptyCheck,
    SubtractOne,
}

crate::ids::stands_for!(Fix => FixId);
