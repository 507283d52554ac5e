//! How far a learner has got, in the form that is stored, exported and imported.

use std::collections::BTreeMap;

use faultscope_engine::Problem;
use faultscope_engine::limits::MAX_TEXT;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::lesson::beat::BeatId;
use crate::lesson::built_in::{former_beat, former_beats};
use crate::lesson::script::Lesson;
use crate::settings::Table;
use crate::source::lenient::Lenient;
use crate::source::parsed::Source;
use crate::text;
use crate::version::Format;

/// An import leaves this many bytes free for the lessons still to be taken.
const ROOM_TO_LEARN: usize = 64 << 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// By [`LessonSource::progress_key`](crate::link::LessonSource::progress_key), known to this release or not.
    records: BTreeMap<String, Record>,
    /// Records that could not be read. They are written back as they are.
    unread: BTreeMap<String, Vec<Value>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "lesson", default)]
pub struct Record {
    /// The beat that was last on screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beat: Option<BeatId>,
    /// The lesson that was opened last has the highest. Format 1 did not say, and has 0.
    pub opened: u64,
    pub done: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<BeatId, Answer>,
    /// For each challenge that was won, the fewest steps or fixes.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub best: BTreeMap<BeatId, u64>,
    /// Format 1 kept one best for the whole lesson, and did not say of which challenge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub former_best: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "answer")]
pub struct Answer {
    /// The index of the option that was last chosen.
    pub option: usize,
    pub right_at_first: bool,
}

#[derive(Deserialize)]
#[serde(rename = "lesson")]
struct FormerRecord {
    beat: u64,
    done: bool,
    best: Option<u64>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename = "progress")]
struct ProgressFile {
    format: Option<u64>,
    lessons: Table,
    /// Records that could not be read, and whose place in `lessons` another has taken.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    unread: BTreeMap<String, Vec<Value>>,
}

impl Progress {
    /// It fails only if the text as a whole cannot be read, as when its format is newer. Do not overwrite such a text.
    pub fn parse(text: &str) -> Result<Progress, Problem> {
        Progress::from_source(&Source::parse(text)?)
    }

    pub(crate) fn from_source(source: &Source) -> Result<Progress, Problem> {
        let format = source.format()?;
        source.read(|file: ProgressFile| {
            let mut progress = Progress { records: BTreeMap::new(), unread: file.unread };
            for (lesson, value) in file.lessons {
                match Record::read(&lesson, &value, format) {
                    Some(record) => drop(progress.records.insert(lesson, record)),
                    None => progress.unread.entry(lesson).or_default().insert(0, value),
                }
            }
            Ok(progress)
        })
    }

    /// It fails only for a text that could not be read back. Then keep what is stored.
    pub fn to_json(&self) -> Result<String, Problem> {
        let mut lessons: Table = self.records.iter().map(|(lesson, record)| (lesson.clone(), json!(record))).collect();
        let mut unread = self.unread.clone();
        unread.retain(|lesson, values| {
            let stays_unread = |value| Record::read(lesson, value, Format::Two).is_none();
            if !lessons.contains_key(lesson) && values.first().is_some_and(stays_unread) {
                lessons.insert(lesson.clone(), values.remove(0));
            }
            !values.is_empty()
        });
        let file = ProgressFile { format: Some(Format::Two.number()), lessons, unread };
        let text = text::readable("progress", serde_json::to_string(&file).map_err(Problem::new)?)?;
        Source::parse(&text)?;
        Ok(text)
    }

    pub fn get(&self, lesson: &str) -> Option<&Record> {
        self.records.get(lesson)
    }

    /// How many records could not be read.
    pub fn unread(&self) -> usize {
        self.unread.values().map(Vec::len).sum()
    }

    /// Every lesson that was begun, from the one that was opened last.
    pub fn by_recency(&self) -> Vec<(&str, &Record)> {
        let mut records: Vec<_> = self.records.iter().map(|(lesson, record)| (lesson.as_str(), record)).collect();
        records.sort_by_key(|(_, record)| std::cmp::Reverse(record.opened));
        records
    }

    /// Notes the beat on screen.
    pub fn visit(&mut self, lesson: &str, beat: &BeatId) {
        self.touch(lesson).beat = Some(beat.clone());
    }

    /// Notes a prediction. Only the first try counts towards `right_at_first`.
    pub fn answer(&mut self, lesson: &str, beat: &BeatId, option: usize, right: bool) {
        let first = Answer { option, right_at_first: right };
        self.touch(lesson).answers.entry(beat.clone()).or_insert(first).option = option;
    }

    /// Notes a challenge won with this many steps or fixes.
    pub fn win(&mut self, lesson: &str, beat: &BeatId, score: u64) {
        self.touch(lesson).note_best(beat, score);
    }

    pub fn finish(&mut self, lesson: &str) {
        self.touch(lesson).done = true;
    }

    fn touch(&mut self, lesson: &str) -> &mut Record {
        let latest = self.records.values().map(|record| record.opened).max().unwrap_or(0);
        let record = self.records.entry(lesson.into()).or_default();
        record.opened = latest.saturating_add(1);
        record
    }

    /// Keeps every answer, win and unread record of both. The beat in progress is that of the later visit.
    pub fn merge(&mut self, other: &Progress) {
        for (lesson, record) in &other.records {
            self.records.entry(lesson.clone()).or_default().merge(record, lesson);
        }
        for (lesson, values) in &other.unread {
            let kept = self.unread.entry(lesson.clone()).or_default();
            let new: Vec<Value> = values.iter().filter(|value| !kept.contains(value)).cloned().collect();
            kept.extend(new);
        }
    }

    /// Merges a file that the learner brings, unless the two together would leave no room to store more.
    pub fn import(&mut self, other: &Progress) -> Result<(), Problem> {
        let mut merged = self.clone();
        merged.merge(other);
        if !merged.to_json().is_ok_and(|text| text.len() + ROOM_TO_LEARN <= MAX_TEXT) {
            return Err(Problem::new("with this file, the progress would come too near its limit of 1 MB"));
        }
        *self = merged;
        Ok(())
    }
}

impl Record {
    fn read(lesson: &str, value: &Value, format: Format) -> Option<Record> {
        let value = Lenient::new(lesson, value);
        if format == Format::Two {
            return Record::deserialize(value).ok();
        }
        let FormerRecord { beat, done, best } = FormerRecord::deserialize(value).ok()?;
        let renamed = former_beat(lesson, beat.try_into().unwrap_or(usize::MAX)).map(|beat| beat.now.clone());
        let beat = Some(BeatId::new(&renamed.unwrap_or(beat.to_string())));
        Some(Record { beat, done, former_best: best, ..Record::default() })
    }

    /// The best for a beat's challenge. Format 1's best counts where the lesson has only that challenge.
    pub fn best_of(&self, lesson: &Lesson, beat: &BeatId) -> Option<u64> {
        let challenges = lesson.beats.iter().filter(|beat| beat.challenge.is_some()).map(|beat| &beat.id);
        let former = self.former_best.filter(|_| challenges.eq([beat]));
        self.best.get(beat).copied().into_iter().chain(former).min()
    }

    fn note_best(&mut self, beat: &BeatId, score: u64) {
        let best = self.best.entry(beat.clone()).or_insert(score);
        *best = score.min(*best);
    }

    fn merge(&mut self, other: &Record, lesson: &str) {
        let later = other.recency(lesson) > self.recency(lesson);
        if later && other.beat.is_some() || self.beat.is_none() {
            self.beat.clone_from(&other.beat);
        }
        self.opened = self.opened.max(other.opened);
        self.done |= other.done;
        self.former_best = self.former_best.into_iter().chain(other.former_best).min();
        for (beat, &score) in &other.best {
            self.note_best(beat, score);
        }
        for (beat, answer) in &other.answers {
            let kept = self.answers.entry(beat.clone()).or_insert(*answer);
            kept.right_at_first &= answer.right_at_first;
            if later {
                kept.option = answer.option;
            }
        }
    }

    /// Of two that are equally recent, as those of format 1 are, the one that is further on counts as the later.
    fn recency(&self, lesson: &str) -> (u64, Option<usize>, Option<&BeatId>) {
        let beat = self.beat.as_ref();
        let former = |id: &BeatId| former_beats(lesson).iter().rposition(|beat| beat.now == id.as_str());
        (self.opened, beat.and_then(|id| former(id).or(id.number())), beat)
    }
}
