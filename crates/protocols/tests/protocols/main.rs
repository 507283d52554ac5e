mod layout;
mod merging;
mod search;
mod sequences;
mod setups;
mod snapshots;
mod stages;
mod walks;
