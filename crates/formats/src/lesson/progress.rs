//! How far a learner has got, in the form that is stored, exported and imported.

use crate::engine::document::{self, Node, string_literal};
use crate::engine::{FORMAT, Problem};

const MOST_RECORDS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// By lesson id. Ids that this release does not know are kept.
    records: Vec<(String, Record)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    /// The furthest beat reached, from 1.
    pub beat: u64,
    pub done: bool,
    /// The fewest steps or fixes with which its challenge was won.
    pub best: Option<u64>,
}

impl Progress {
    pub fn parse(text: &str) -> Result<Progress, Problem> {
        let root = document::parse(text)?;
        root.check_format()?;
        root.only_keys("progress", &["format", "lessons"])?;
        let lessons = root.required("lessons")?.entries("lessons")?;
        if lessons.len() > MOST_RECORDS {
            return Err(format!("progress may cover at most {MOST_RECORDS} lessons").into());
        }
        let mut progress = Progress::default();
        for (id, node) in lessons {
            progress.note(id, Record::read(node)?);
        }
        Ok(progress)
    }

    /// Whether a document is a progress record, and not a scenario or a lesson.
    pub fn is_progress(root: &Node) -> bool {
        root.get("lessons").is_some()
    }

    pub fn get(&self, id: &str) -> Record {
        self.records.iter().find(|record| record.0 == id).map(|record| record.1).unwrap_or_default()
    }

    /// Keeps the better of what is known and `new`, so that nothing is ever lost.
    pub fn note(&mut self, id: &str, new: Record) {
        let Some((_, old)) = self.records.iter_mut().find(|record| record.0 == id) else {
            // What is stored must stay within what `parse` reads back.
            return self.records.extend((self.records.len() < MOST_RECORDS).then(|| (id.to_owned(), new)));
        };
        let best = old.best.into_iter().chain(new.best).min();
        *old = Record { beat: old.beat.max(new.beat), done: old.done || new.done, best };
    }

    pub fn merge(&mut self, other: &Progress) {
        other.records.iter().for_each(|(id, record)| self.note(id, *record));
    }

    pub fn to_json(&self) -> String {
        let record = |(id, Record { beat, done, best }): &(String, Record)| {
            let best = best.map(|best| format!(", \"best\": {best}")).unwrap_or_default();
            format!("\n  {}: {{\"beat\": {beat}, \"done\": {done}{best}}}", string_literal(id))
        };
        let records: Vec<String> = self.records.iter().map(record).collect();
        format!("{{\"format\": {FORMAT}, \"lessons\": {{{}\n}}}}\n", records.join(","))
    }
}

impl Record {
    fn read(node: &Node) -> Result<Record, Problem> {
        node.only_keys("lesson", &["beat", "done", "best"])?;
        Ok(Record {
            beat: node.required("beat")?.number("beat")?,
            done: node.required("done")?.flag("done")?,
            best: node.get("best").map(|best| best.number("best")).transpose()?,
        })
    }
}
