use faultscope_engine::{FixId, PropertyId};

pub const TRANSLATE_HWM: FixId = FixId(0);
pub const NEXT_OFFSET_DELTA: FixId = FixId(1);
pub const EXACT_EMPTY_CHECK: FixId = FixId(2);
pub const SUBTRACT_ONE: FixId = FixId(3);

pub const HWM_EXACT: PropertyId = PropertyId(0);
pub const CATCHES_UP: PropertyId = PropertyId(1);
