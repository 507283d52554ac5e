//! The parts of Diagnose's screen.

mod affected;
mod answer;
mod command;
mod commands;
mod drawing;
mod evidence_box;
mod next_moves;

pub use answer::Answer;
pub use commands::Commands;
pub use evidence_box::EvidenceBox;
