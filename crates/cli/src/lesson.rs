use std::path::PathBuf;

use faultscope_engine::Problem;
use faultscope_engine::words::count;
use faultscope_formats::lesson::Lesson;

use crate::input;
use crate::output::{Output, Status};

/// Play lessons and their solutions, and report where the engine disagrees with them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  faultscope lesson static/lessons/*/*.toml")]
pub struct Options {
    /// Lessons in TOML or JSON; - reads standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn lesson(options: &Options) -> Result<Output, Problem> {
    let mut output = Output { text: String::new(), status: Status::Clean };
    for file in &options.files {
        let lesson = input::with_source(file, Lesson::from_source)?;
        let (name, mismatches) = (file.display(), lesson.verify());
        if mismatches.is_empty() {
            output.text += &format!("✓ {name}: {}\n", count(lesson.beats.len() as u64, "beat"));
        } else {
            output.text.extend(mismatches.iter().map(|mismatch| format!("✕ {name}: {mismatch}\n")));
            output.status = Status::Violation;
        }
    }
    Ok(output)
}
