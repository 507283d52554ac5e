use strum::{IntoStaticStr, VariantArray};

/// Text that outlives a reload, in the browser's storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Kept {
    #[strum(to_string = "faultscope.talk")]
    Talk,
    #[strum(to_string = "faultscope.model")]
    Model,
    #[strum(to_string = "faultscope.library")]
    Library,
}
