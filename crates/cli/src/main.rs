//! The `faultscope` command.

mod check;
mod input;
mod lesson;
mod list;
mod run;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use faultscope::engine::Problem;

const EXAMPLES: &str = "\
Examples:
  faultscope list hbase                          the steps, fixes and config of a protocol
  faultscope run review.toml                     play a scenario and print a transcript
  faultscope run review.toml --fix versions      the same steps under another fix
  faultscope check hbase --fix skip-empty-range  search every order of steps
  faultscope lesson my-lesson.toml               hold a lesson to what the engine does

Exit status: 0 no violation, 1 a violation, 2 bad input, 3 a search cut short with no violation found.";

/// Replay, fix and model-check real distributed-systems bugs.
#[derive(Parser)]
#[command(name = "faultscope", version, after_help = EXAMPLES, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Options),
    Check(check::Options),
    Lesson(lesson::Options),
    List(list::Options),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Status {
    Clean = 0,
    Violation = 1,
    BadInput = 2,
    CutShort = 3,
}

/// What a command prints, and how it ends.
struct Output {
    text: String,
    status: Status,
}

fn main() -> ExitCode {
    let result: Result<Output, Problem> = match Cli::parse().command {
        Command::Run(options) => run::run(&options),
        Command::Check(options) => check::check(&options),
        Command::Lesson(options) => lesson::lesson(&options),
        Command::List(options) => list::list(&options),
    };
    let status = result.and_then(print).unwrap_or_else(|problem| {
        eprintln!("error: {problem}");
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

fn print(output: Output) -> Result<Status, Problem> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match stdout.write_all(output.text.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` may stop early; the verdict stands.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Problem::new(format!("cannot write: {error}"))),
        _ => Ok(output.status),
    }
}
