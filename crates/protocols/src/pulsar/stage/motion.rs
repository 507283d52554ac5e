//! What travels and what is struck in each kind of step. A part that is not shown is left out of it.

use faultscope_engine::{Last, Tone};
use faultscope_scene::{CueKind, Look, Rect};

use super::cursor::Slot;
use super::picture::Picture;
use super::{check, consumers, cursor, entries, queue, timers};
use crate::pulsar::model::op::Check;
use crate::pulsar::model::outcome::{CheckFate, Delivery, Outcome, Switch};
use crate::pulsar::model::step::{CheckLine, ConsumerId, Step};
use crate::pulsar::words::telling;
use crate::tiles::Tile;

pub fn declare(picture: &mut Picture) {
    if let Last::Skipped(step, _) = picture.moment.last {
        return strike(picture, CueKind::Refusal, subject(picture, step));
    }
    let Some((step, outcome)) = picture.took() else { return };
    match (step, outcome) {
        (Step::Connect(consumer) | Step::Disconnect(consumer), Outcome::Switched(switch)) => {
            switched(picture, consumer, switch);
        }
        (Step::Check(line), Outcome::Ran(check)) => ran(picture, line, check),
        (_, Outcome::Published { woken }) => published(picture, woken),
        (_, Outcome::Created { reused }) => created(picture, reused),
        (_, Outcome::Notified { woke }) => notified(picture, woke),
        (_, Outcome::Delivered(delivery)) => delivered(picture, delivery),
        (_, Outcome::Discarded) => {
            strike(picture, CueKind::Loss, cursor::frame(picture, Slot::Reading));
        }
        (Step::Ack, _) => send(picture, "ack", active(picture), subject(picture, step), true),
        _ => strike(picture, CueKind::Impact, subject(picture, step)),
    }
}

/// What a step acts on.
fn subject(picture: &Picture, step: Step) -> Option<Rect> {
    match step {
        Step::Connect(consumer) | Step::Disconnect(consumer) => consumers::card(picture, consumer),
        Step::Publish | Step::Ack => entries::frame(picture, picture.state.read_position.saturating_sub(1)),
        Step::Read => cursor::frame(picture, Slot::Parked),
        Step::Complete => cursor::frame(picture, Slot::Reading),
        Step::Notify => picture.layout.queue.map(|row| row.body),
        Step::Check(line) => check::frame(picture, line).or(timers::frame(picture, 0)),
    }
}

fn active(picture: &Picture) -> Option<Rect> {
    consumers::card(picture, picture.state.active()?)
}

fn strike(picture: &mut Picture, kind: CueKind, area: Option<Rect>) {
    if let Some(area) = area {
        picture.scene.cue(kind, area);
    }
}

fn carry(picture: &mut Picture, words: &str, from: Option<Rect>, to: Option<Rect>, accepted: bool) {
    if let Some((from, to)) = from.zip(to) {
        let courier = Tile::new(words, Look::Solid, Tone::Plain).courier();
        picture.scene.courier(courier, from.centre(), to.centre()).bounces = !accepted;
    }
}

/// Carries words to something, where they land or bounce.
fn send(picture: &mut Picture, words: &str, from: Option<Rect>, to: Option<Rect>, accepted: bool) {
    carry(picture, words, from, to, accepted);
    strike(picture, if accepted { CueKind::Impact } else { CueKind::Refusal }, to);
}

fn recycles(picture: &Picture) -> bool {
    picture.rules.recycler && picture.names_objects()
}

fn switched(picture: &mut Picture, consumer: ConsumerId, switch: Switch) {
    let (card, parked) = (consumers::card(picture, consumer), cursor::frame(picture, Slot::Parked));
    strike(picture, CueKind::Impact, card);
    if let Some(ending) = switch.cancelled {
        carry(picture, "cancel", card, parked, true);
        strike(picture, if recycles(picture) { CueKind::Recycle } else { CueKind::Loss }, parked);
        if ending.check == CheckFate::Dropped {
            let place = picture.state.timers.len() + usize::from(picture.state.running.is_some());
            strike(picture, CueKind::Loss, timers::frame(picture, place));
        }
    } else if picture.state.op.is_some() {
        send(picture, "cancel", card, cursor::frame(picture, Slot::Reading), false);
    }
    if switch.unqueued || switch.cancelled.is_some_and(|ending| ending.removed) {
        strike(picture, CueKind::Collect, queue::frame(picture, picture.state.queued));
    }
}

fn published(picture: &mut Picture, woken: u32) {
    let entry = picture.state.entries - 1;
    if let Some((frame, row)) = entries::frame(picture, entry).zip(picture.layout.entries) {
        picture.scene.travel(entries::key(entry), Some((row.body.right() - frame.w / 2, frame.centre().1)), None);
        picture.scene.cue(CueKind::Impact, frame);
    }
    if woken > 0 || picture.layout.entries.is_none() {
        strike(picture, CueKind::Impact, picture.layout.queue.map(|row| row.body));
    }
}

fn created(picture: &mut Picture, reused: bool) {
    let Some(op) = picture.state.op else { return };
    let home = cursor::frame(picture, op.phase.into());
    if reused && picture.names_objects() {
        picture.scene.travel(cursor::key(op.object), None, None);
        strike(picture, CueKind::Impact, home);
    } else {
        send(picture, "read", active(picture), home, true);
    }
}

fn ran(picture: &mut Picture, line: CheckLine, check: Check) {
    let (state, parked) = (picture.state, cursor::frame(picture, Slot::Parked));
    let source = subject(picture, Step::Check(line));
    match line {
        CheckLine::Look | CheckLine::Recheck => {
            let newest = entries::frame(picture, state.entries);
            carry(picture, "any entry?", source, newest, true);
            strike(picture, CueKind::Impact, source.or(parked));
            if line == CheckLine::Look {
                strike(picture, CueKind::Timeout, picture.scene.area_of(&timers::key(check.id)));
            }
        }
        CheckLine::Enqueue => {
            let added = state.recent.enqueue.is_some_and(|enqueue| enqueue.added);
            send(picture, "cursor", source.or(parked), queue::frame(picture, state.queued.saturating_sub(1)), added);
        }
        CheckLine::Claim => {
            let Some(claim) = state.recent.claim else { return };
            let words = if picture.names_objects() { format!("start {}", check.object) } else { "start".into() };
            send(picture, &words, source, parked, claim.result.won());
            if claim.removed {
                strike(picture, CueKind::Collect, queue::frame(picture, state.queued));
            }
        }
    }
}

fn notified(picture: &mut Picture, woke: bool) {
    let Some(parked) = cursor::frame(picture, Slot::Parked) else { return };
    picture.scene.travel(queue::WAKE_UP, None, Some(parked.centre())).bounces = !woke;
    picture.scene.cue(if woke { CueKind::Impact } else { CueKind::Refusal }, parked);
}

fn delivered(picture: &mut Picture, Delivery { to, first, end, .. }: Delivery) {
    let reading = cursor::frame(picture, Slot::Reading);
    if first < end {
        let source = entries::frame(picture, first).or(reading);
        send(picture, &telling::entries(first, end), source, consumers::card(picture, to), true);
    }
    strike(picture, if recycles(picture) { CueKind::Recycle } else { CueKind::Impact }, reading);
}
