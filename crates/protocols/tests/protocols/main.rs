mod layout;
mod snapshots;
mod stages;
mod walks;
