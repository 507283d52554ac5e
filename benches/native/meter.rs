//! CPU time and peak memory, as the operating system counts them for a process.

use std::process::{Command, ExitCode, Stdio};

use serde::{Deserialize, Serialize};

const ROUNDS: usize = 7;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Measurement {
    /// States or steps.
    pub count: u64,
    pub seconds: f64,
    pub megabytes: f64,
}

impl Measurement {
    /// Of the work done since the clock read `start`.
    pub fn since(start: f64, count: u64) -> Measurement {
        Measurement { count, seconds: cpu_seconds() - start, megabytes: peak_megabytes() }
    }

    /// Takes each measurement several times, in new processes and by turns, and keeps the best of each.
    pub fn best_of_both(both: [[&str; 3]; 2]) -> [Measurement; 2] {
        let round = || both.map(Measurement::in_new_process);
        (1..ROUNDS).fold(round(), |[first, second], _| {
            let [next_first, next_second] = round();
            [first.best(next_first), second.best(next_second)]
        })
    }

    fn in_new_process(arguments: [&str; 3]) -> Measurement {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.arg("measure").args(arguments).stderr(Stdio::inherit()).output().unwrap();
        assert!(output.status.success(), "measuring {arguments:?} failed");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn best(self, other: Measurement) -> Measurement {
        assert_eq!(self.count, other.count);
        Measurement { seconds: self.seconds.min(other.seconds), megabytes: self.megabytes.min(other.megabytes), ..self }
    }

    pub fn print(self) -> ExitCode {
        println!("{}", serde_json::to_string(&self).unwrap());
        ExitCode::SUCCESS
    }

    pub fn per_second(self) -> f64 {
        self.count as f64 / self.seconds
    }
}

fn usage() -> libc::rusage {
    // SAFETY: `rusage` is plain numbers, for which zero is valid, and the call writes only to it.
    unsafe {
        let mut usage = std::mem::zeroed();
        assert_eq!(libc::getrusage(libc::RUSAGE_SELF, &mut usage), 0);
        usage
    }
}

/// User and system time, over all threads.
pub fn cpu_seconds() -> f64 {
    let usage = usage();
    [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6).sum()
}

fn peak_megabytes() -> f64 {
    let bytes_per_unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    usage().ru_maxrss as f64 * bytes_per_unit / 1e6
}

/// What ends a row of a table.
pub fn remark(met: bool) -> &'static str {
    if met { "" } else { "  MISSED" }
}
