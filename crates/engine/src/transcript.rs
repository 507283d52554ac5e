//! A run told step by step, for the terminal and for Markdown.

use crate::run::Run;
use crate::set::{Properties, Set};
use crate::standing::Standing;
use crate::view::View;
use crate::words;

/// A `settle` shows this many of its steps, and the rest as a count.
const MOST_INNER_ROWS: usize = 40;

pub struct TranscriptRow {
    /// The position that it leads to, as on the timeline. A `settle` or `repeat` leaves that to the steps inside it.
    pub number: Option<usize>,
    /// How many steps enclose it.
    pub depth: usize,
    pub step: String,
    pub told: String,
}

impl Run {
    /// For each property that ever failed, by id, the index of the written step in which it first did.
    pub fn first_violations(&self) -> Vec<(&str, usize)> {
        let first = |id| {
            let position = self.replay().first_violation(self.spec().property(id).ok()?)?;
            Some((id, self.replay().line_of(position.saturating_sub(1))))
        };
        self.spec().property_ids(self.spec().all_properties()).into_iter().filter_map(first).collect()
    }

    pub fn transcript(&self) -> Vec<TranscriptRow> {
        let replay = self.replay();
        let mut rows = Vec::new();
        let mut view = replay.view(0);
        let mut before = Set::EMPTY;
        for (line, text) in self.scenario().steps.iter().enumerate() {
            let (start, end) = (replay.start_of(line), replay.ends()[line]);
            let plain = end - start == 1 && replay.step_text(start) == *text;
            if !plain {
                let passed = replay.marks()[start..end].iter().filter(|mark| !mark.applied).count() as u64;
                let passed =
                    if passed > 0 { format!(", {} passed over", words::grouped(passed)) } else { String::new() };
                let told = format!("{}{passed}:", words::count((end - start) as u64, "step"));
                rows.push(TranscriptRow { number: None, depth: 0, step: text.clone(), told });
            }
            let depth = usize::from(!plain);
            for index in start..end {
                replay.advance(&mut *view);
                let now = replay.marks()[index].violations;
                if index - start < MOST_INNER_ROWS || index + 1 == end {
                    rows.push(TranscriptRow {
                        number: Some(index + 1),
                        depth,
                        step: replay.step_text(index),
                        told: told(&*view, before, now),
                    });
                    let inner =
                        |step| TranscriptRow { number: None, depth: depth + 1, step, told: "(inside it)".into() };
                    rows.extend(view.inner_steps().into_iter().map(inner));
                } else if index - start == MOST_INNER_ROWS {
                    let told = words::count((end - 1 - index) as u64, "more step");
                    rows.push(TranscriptRow { number: None, depth, step: "…".into(), told });
                }
                before = now;
            }
        }
        rows
    }
}

fn told(view: &dyn View, before: Properties, now: Properties) -> String {
    let mut told = if view.skipped() { format!("Skipped: {}", view.told()) } else { view.told() };
    for property in now.without(before).iter() {
        told += &format!(" {} {}.", Standing::Fails(view.position()).mark(), view.spec()[property].failure);
    }
    told
}
