//! Any text at all. Start it from the examples in `static/models`.
#![no_main]

#[path = "../../tests/language/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|text: &str| exercise::exercise(text));
