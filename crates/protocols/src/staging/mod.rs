//! Pieces of picture that more than one stage uses.

pub mod causes;
pub mod control;
pub mod sections;
pub mod sum;
