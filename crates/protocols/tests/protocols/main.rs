mod layout;
mod sequences;
mod snapshots;
mod stages;
mod walks;
