//! How the cost of a run grows with its length, on the runs in which something piles up.

use std::hint::black_box;

use faultscope_engine::limits::MAX_STEPS;
use faultscope_engine::{Run, Scenario, Verdict};
use faultscope_protocols::CATALOG;

use crate::meter::{Measurement, Stopwatch, remark};

const MOST_GROWTH: f64 = 15.0;
const MOST_MEGABYTES: f64 = 200.0;
/// A run is played again and again for this long, since one play can take under a millisecond.
const LEAST_SECONDS: f64 = 0.05;

/// `(protocol, what piles up, steps)`. `N` is chosen to give the length wanted.
const RUNS: &[(&str, &str, &str)] = &[
    ("hbase", "shipped puts", "repeat N: put a; settle"),
    ("hbase", "waiting puts", "repeat N: put a"),
    ("hbase", "unclaimed queues", "repeat N: crash rs1"),
    ("hbase", "blocked queues", "put a, repeat N: crash rs1; open a rs1; confirm a, settle"),
    ("redpanda", "uploaded segments", "repeat N: produce 1; roll; settle"),
    ("redpanda", "closed segments", "repeat N: produce 2; roll, settle"),
    ("redpanda", "elections", "repeat N: crash leader"),
    ("pulsar", "queued cursors", "connect c1, settle, repeat N: connect c2; settle; disconnect c2; settle"),
    ("pulsar", "timers", "connect c1, read, repeat N: connect c2; read; disconnect c2; read"),
    ("pulsar", "entries", "connect c1, repeat N: publish; settle; ack"),
    ("vshard", "strays", "repeat N: send rs1 rs2; crash rs1; restart rs1; settle"),
    ("vshard", "transfers", "repeat N: send rs1 rs2; settle; send rs2 rs1; settle"),
];

/// Prints the table, and returns whether every target is met.
pub fn report(only: Option<&str>) -> bool {
    println!("Long runs. Target: 10x the steps in {MOST_GROWTH}x the time, and 100,000 steps in {MOST_MEGABYTES} MB.");
    println!("protocol  what piles up        ms, 10,000   ms, 100,000   growth   peak MB");
    let mut all_met = true;
    for &(id, pile, steps) in RUNS.iter().filter(|run| only.is_none_or(|only| only == run.0)) {
        let [short, long] = [MAX_STEPS / 10, MAX_STEPS].map(|length| with_length(id, steps, length));
        let [short, long] = Measurement::best_of([&["scaling", id, &short], &["scaling", id, &long]]);
        let growth = 10.0 * short.per_second() / long.per_second();
        let met = growth <= MOST_GROWTH && long.megabytes <= MOST_MEGABYTES;
        let [short_ms, long_ms] = [short, long].map(|run| run.seconds * 1e3);
        println!("{id:9} {pile:18} {short_ms:12.1} {long_ms:13.1} {growth:8.1} {:9.1}{}", long.megabytes, remark(met));
        all_met &= met;
    }
    println!();
    all_met
}

fn play(id: &str, steps: &str) -> Run {
    Run::new(Scenario { steps: Scenario::split_steps(steps), ..Scenario::new(CATALOG.find(id).unwrap()) }).unwrap()
}

/// The steps with the largest `N` that unrolls to at most `length`.
fn with_length(id: &str, steps: &str, length: usize) -> String {
    let with_rounds = |rounds: usize| steps.replace('N', &rounds.to_string());
    let [ten, twenty] = [10, 20].map(|rounds| play(id, &with_rounds(rounds)).length());
    with_rounds(10 + (length - ten) * 10 / (twenty - ten))
}

/// Plays the run, tells each of its steps, and works out all that is shown of its last state.
pub fn measure(id: &str, steps: &str) -> Measurement {
    let (start, mut plays) = (Stopwatch::start(), 0);
    loop {
        let run = play(id, steps);
        run.replay().walk(0, run.length(), &mut |view| drop(black_box(view.told())));
        let view = run.view();
        black_box((view.facts(), Verdict::of(&run, &*view, &[]), view.reasons(), view.offers()));
        plays += 1;
        let all = start.read(run.length() as u64);
        if all.seconds >= LEAST_SECONDS {
            return Measurement { seconds: all.seconds / f64::from(plays), ..all };
        }
    }
}
