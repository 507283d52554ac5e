use std::path::PathBuf;

use faultscope::engine::Problem;
use faultscope::engine::words::count;
use faultscope::lessons::Lesson;
use faultscope::protocols::CATALOG;

use super::{Output, Status, input};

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
        let lesson = input::with_text(file, |text| Lesson::parse(text, CATALOG))?;
        let (name, mismatches) = (file.display(), lesson.verify());
        if mismatches.is_empty() {
            output.text += &format!("✓ {name}: {}\n", count(lesson.beats.len() as u64, "beat"));
        } else {
            output.text.extend(mismatches.iter().map(|mismatch| format!("✗ {name}: {mismatch}\n")));
            output.status = Status::Violation;
        }
    }
    Ok(output)
}
