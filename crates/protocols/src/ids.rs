/// Lets an enum stand for the engine's id of the same thing. Its variants are in the order of `signature.toml`.
macro_rules! stands_for {
    ($enum:ty => $id:ident) => {
        impl From<$enum> for faultscope_engine::$id {
            #[inline]
            fn from(variant: $enum) -> Self {
                Self(variant as usize)
            }
        }
    };
}
pub(crate) use stands_for;
