mod deferred;
mod dismiss;
mod dispatch;
mod draft;
mod focus;
mod session;
mod size;
mod style;
mod ticker;

pub use deferred::use_deferred;
pub use dismiss::use_dismiss;
pub use dispatch::{Dispatch, use_dispatch};
pub use draft::use_draft;
pub use focus::{use_focus_within, use_kept_focus};
pub use session::{SessionReader, use_session};
pub use size::use_size;
pub use style::use_style;
pub use ticker::use_ticker;
