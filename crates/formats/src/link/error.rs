use faultscope_engine::words::{UnknownName, quoted};
use faultscope_engine::{Problem, SettingError};
use thiserror::Error;

use crate::version::FormatError;

#[derive(Debug, Error)]
pub enum LinkError {
    #[error("it is over the limit of 1 MB")]
    TooLong,
    #[error(
        "it has been cut short, as chat tools do to long ones. A whole link ends in \"&end=1\"; ask for it again, or \
         for the run as a file"
    )]
    CutShort,
    #[error("its compressed part is damaged; a piece may be missing")]
    Damaged,
    #[error("it unpacks to more than the limit of 1 MB")]
    UnpacksTooLong,
    #[error("it has a broken % escape")]
    BrokenEscape,
    #[error("{} is not a number", quoted(.0))]
    NotANumber(String),
    #[error("there are over 1,000 branches")]
    TooManyBranches,
    #[error("it needs a lesson")]
    NoLesson,
    #[error("{key}: {cause}")]
    InPart { key: String, cause: Box<LinkError> },
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Content(#[from] Problem),
}
