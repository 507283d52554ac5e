//! What travelled and what was struck in the last step. It uses whichever parts are drawn.

use faultscope_engine::words::count;
use faultscope_engine::{Last, Tone};
use faultscope_scene::CueKind;

use super::keys::{self, CONSUMER, POSITION, REPLICA, SOURCE, STORE};
use super::picture::Picture;
use crate::redpanda::model::rules::Outcome;
use crate::redpanda::model::step::{Cluster, Step};
use crate::staging::causes::{send, strike};

pub fn declare(picture: &mut Picture) {
    match &picture.moment.last {
        Last::Took(step, outcome) => took(picture, *step, outcome),
        Last::Skipped(step, _) => refused(picture, *step),
        Last::Start | Last::Idle => {}
    }
}

/// The key of the log's column that covers an offset.
fn cell(picture: &Picture, offset: u64) -> String {
    keys::cell(picture.columns.iter().find(|column| column.covers(offset)).map_or(offset, |column| column.first))
}

fn took(picture: &mut Picture, step: Step, outcome: &Outcome) {
    let state = picture.state;
    let newest = [cell(picture, state.log.next_offset.saturating_sub(1))];
    let segment = |index: usize| [keys::segment(index), cell(picture, state.log.closed[index].last)];
    let (closed, uploaded) = (state.log.closed.len().checked_sub(1), state.manifest.len().checked_sub(1));
    let (closed, entry) = (closed.map(segment).unwrap_or_default(), uploaded.map(keys::entry).unwrap_or_default());
    let uploaded = uploaded.map(segment).unwrap_or_default();
    let scene = &mut picture.scene;
    match step {
        Step::Produce(records) => {
            send(scene, &count(records.into(), "record"), Tone::Accent, &[SOURCE], &newest);
        }
        Step::Reconfigure => {
            send(scene, "config", Tone::Hue(1), &[SOURCE], &newest);
        }
        Step::Roll => strike(scene, CueKind::Impact, &closed),
        Step::Crash => strike(scene, CueKind::Crash, &[SOURCE]),
        Step::Upgrade(_) => strike(scene, CueKind::Recycle, &[actor(step)]),
        Step::Upload => {
            send(scene, "segment", Tone::Plain, &uploaded, &[&entry]);
            strike(scene, CueKind::Impact, &[&entry, &uploaded[0], &uploaded[1]]);
        }
        Step::Sync => {
            send(scene, "manifest", Tone::Plain, &[&entry, STORE, SOURCE], &[REPLICA, CONSUMER]);
            strike(scene, CueKind::Impact, &[REPLICA, CONSUMER]);
        }
        Step::Fetch => {
            let &Outcome::Fetched { from, missed } = outcome else { return };
            let records = count(state.position - from - missed as u64, "record");
            send(scene, &records, Tone::Good, &[REPLICA, &entry, CONSUMER], &[POSITION]);
            if let Some(&offset) = state.missed.last().filter(|_| missed > 0) {
                strike(scene, CueKind::Loss, &[keys::stretch(offset)]);
            }
        }
    }
}

fn refused(picture: &mut Picture, step: Step) {
    // A poll for an offset that is promised and has no record, or that is hidden, comes back empty.
    let asked = [keys::stretch(picture.state.position)];
    if step == Step::Fetch
        && let Some(poll) = send(&mut picture.scene, "fetch", Tone::Plain, &[CONSUMER], &asked)
    {
        poll.bounces = true;
        strike(&mut picture.scene, CueKind::Refusal, &asked);
    } else {
        strike(&mut picture.scene, CueKind::Refusal, &[actor(step)]);
    }
}

fn actor(step: Step) -> &'static str {
    match step {
        Step::Upload => STORE,
        Step::Sync | Step::Upgrade(Cluster::Replica) => REPLICA,
        Step::Fetch => CONSUMER,
        _ => SOURCE,
    }
}
