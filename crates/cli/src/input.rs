use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use faultscope::engine::{MAX_TEXT, Problem, document};

/// Reads a file, or standard input for `-`, and hands its text to `read`. Errors name the file.
pub fn with_text<T>(path: &Path, read: impl FnOnce(&str) -> Result<T, Problem>) -> Result<T, Problem> {
    let from_stdin = path == Path::new("-");
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse, however long the rest is.
    let mut take = |source: &mut dyn Read| source.take(MAX_TEXT as u64 + 1).read_to_end(&mut bytes);
    let taken = if from_stdin { take(&mut io::stdin()) } else { File::open(path).and_then(|mut file| take(&mut file)) };
    taken
        .map_err(|error| Problem::new(format!("cannot read it: {error}")))
        .and_then(|_| document::decode(&bytes))
        .and_then(|text| read(&text))
        .map_err(|problem| {
            let name = if from_stdin { "standard input".into() } else { path.display().to_string() };
            Problem::new(format!("{name}: {problem}"))
        })
}
