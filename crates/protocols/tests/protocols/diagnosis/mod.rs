mod mangled;
mod pastes;
mod pictures;
mod printers;
mod rules;
mod samples;
mod soundness;
