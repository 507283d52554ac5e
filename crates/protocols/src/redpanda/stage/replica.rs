//! The replica's two sums, written large: its high watermark, and its test for an empty segment.

use std::cmp::Ordering;

use faultscope_engine::Tone;
use faultscope_engine::words::{count, grouped};
use faultscope_scene::{Font, Rect};

use super::picture::{Heading, Part, Picture, version_status, write_fitting};
use super::{controls, keys};
use crate::redpanda::model::fix::Fix;
use crate::redpanda::model::replica::Sum;
use crate::staging::sum::{self, Term};

/// Beside the sum, for its verdict.
const VERDICT: i32 = 114;
const VERDICT_LINE: i32 = 20;

/// Returns the bottom.
pub fn watermark(picture: &mut Picture, top: i32) -> i32 {
    let state = picture.state;
    let behind = (state.manifest.len() - state.synced_segments) as u64;
    let status = version_status(picture.rules.replica, state.replica);
    // With controls, the button says this.
    let status = status.or((behind > 0 && !picture.brief.controls).then(|| ("not synced".into(), Tone::Warn)));
    let heading = Heading { key: keys::REPLICA, name: "Read replica", status, controls: controls::of_replica(picture) };
    let body = picture.heading(top, 8, heading);
    let narrow = picture.is_narrow();
    let frame = Rect::new(body.x, body.y, body.w - if narrow { 0 } else { VERDICT }, sum::HEIGHT);
    let bottom = frame.bottom() + if narrow { VERDICT_LINE } else { 0 };
    picture.mark(Part::Replica, Rect::new(body.x, body.y, body.w, bottom - body.y));
    let Some(sum) = picture.rules.sum(state) else {
        sum::draw(&mut picture.scene, "sum", frame, &[Term::new("reported", 0, "high watermark", Tone::Muted)]);
        return body.heading_end.max(bottom);
    };
    let off = grouped(sum.reported.abs_diff(sum.correct));
    let (verdict, tone) = match sum.reported.cmp(&sum.correct) {
        Ordering::Greater => (format!("{off} too high"), Tone::Bad),
        Ordering::Less => (format!("{off} too low"), Tone::Bad),
        Ordering::Equal => ("exact".into(), Tone::Good),
    };
    let tone = if picture.brief.reasons { tone } else { Tone::Plain };
    let end = sum::draw(&mut picture.scene, "sum", frame, &terms(&sum, tone));
    if picture.brief.reasons {
        let records = format!("for {}", count(sum.correct, "record"));
        let item =
            picture.scene.item("verdict", if narrow { (body.x + 4, bottom - 5) } else { (end + 10, body.y + 26) });
        let room = if narrow { body.w / 2 - 4 } else { body.x + body.w - end - 10 };
        write_fitting(item, (0, 0), room, &[&verdict], Font::TITLE.size(18).tone(tone));
        write_fitting(item, if narrow { (room, 0) } else { (0, 26) }, room, &[&records], Font::BODY.tone(tone));
    }
    body.heading_end.max(bottom)
}

fn terms(sum: &Sum, tone: Tone) -> Vec<Term> {
    let mut terms = vec![
        Term::new("committed", sum.committed_offset, "committed_offset", Tone::Plain),
        Term::new("plus one", "+ 1", "", Tone::Plain),
    ];
    terms.extend(sum.delta.map(|delta| Term::new("less delta", format!("− {delta}"), "delta", Tone::Plain)));
    terms.extend(sum.less_one.then(|| Term::new("less one", "− 1", "", Tone::Warn)));
    terms.push(Term::new("reported", format!("{} {}", sum.sign(), sum.reported), "high watermark", tone));
    terms
}

/// The test, for the entry that it misjudges or else for the last. Returns the bottom.
pub fn empty_check(picture: &mut Picture, top: i32) -> i32 {
    let (state, reasons) = (picture.state, picture.brief.reasons);
    let heading = Heading { key: "empty check", name: "Is it empty?", status: None, controls: Vec::new() };
    let body = picture.heading(top, 8, heading);
    let frame = Rect::new(body.x, body.y, body.w, sum::HEIGHT + VERDICT_LINE + 4);
    picture.mark(Part::EmptyCheck, frame);
    let Some(entry) = state.misjudged().or(state.synced().last()).filter(|entry| entry.delta_offset_end().is_some())
    else {
        picture.scene.label(
            "no test",
            (body.x, body.y + 22),
            "There is no entry to test.",
            Font::BODY.tone(Tone::Muted),
        );
        return frame.bottom();
    };
    let (segment, delta) = (entry.segment, entry.delta_offset_end().unwrap_or_default());
    let was_jumped = state.missed.last() == Some(&segment.kafka_base());
    let exact = !was_jumped && picture.rules.fixes_at(state.replica).has(Fix::ExactEmptyCheck);
    let empty = entry.looks_empty(exact);
    let tone = if empty == (segment.records() == 0) { Tone::Good } else { Tone::Bad };
    let (sign, answer) =
        if empty { ("=", "Equal, so a read passes over it") } else { ("≠", "Not equal, so it is read") };
    let terms = [
        Term::new("start", format!("{} − {}", segment.base, segment.delta_base), "where it starts", Tone::Plain),
        if reasons { Term::new("sign", sign, "", tone) } else { Term::new("sign", "?", "", Tone::Muted) },
        Term::new(
            "end",
            format!("{}{} − {delta}", segment.last, if exact { " + 1" } else { "" }),
            "where it ends",
            Tone::Plain,
        ),
    ];
    sum::draw(&mut picture.scene, "test", frame, &terms);
    if reasons {
        let whole = format!("{answer}. It holds {}.", count(segment.records(), "record"));
        let item = picture.scene.item("test verdict", (body.x + 4, frame.bottom() - 10));
        write_fitting(item, (0, 0), body.w - 4, &[&whole, answer], Font::TITLE.size(15).tone(tone));
    }
    frame.bottom()
}
