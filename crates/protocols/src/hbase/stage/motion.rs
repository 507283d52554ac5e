//! What travelled and what was struck in the last step. It uses whichever parts are drawn.

use faultscope_engine::{Last, Tone};
use faultscope_scene::{CueKind, Rect, Scene};

use super::picture::Picture;
use super::{keys, servers};
use crate::hbase::model::outcome::{Outcome, Refusal};
use crate::hbase::model::state::State;
use crate::hbase::model::step::{QueueId, RegionId, Step};
use crate::hbase::model::wal::{Entry, EntryKind};
use crate::staging::causes::{first_drawn, send, strike, tag};

pub fn declare(picture: &mut Picture) {
    let (state, moment) = (picture.state, picture.moment);
    match &moment.last {
        Last::Took(step, outcome) => {
            took(&mut picture.scene, state, *step, outcome);
            if let Step::Claim(queue, _) = *step
                && let Some(wait) = picture.wait(queue)
            {
                refuse(&mut picture.scene, queue, wait.head);
            }
        }
        &Last::Skipped(Step::Ship(queue), Refusal::Held(head, _)) => refuse(&mut picture.scene, queue, head),
        &Last::Skipped(step, _) => strike(&mut picture.scene, CueKind::Refusal, &subject(step)),
        Last::Start | Last::Idle => {}
    }
}

fn took(scene: &mut Scene, state: &State, step: Step, outcome: &Outcome) {
    match (step, outcome) {
        (Step::Put(id), _) => write(scene, state, id),
        (Step::Flush(id), _) => {
            let flush = [keys::files(id), keys::cell(id, state[id].floor), keys::guest(id)];
            send(scene, "flush", Tone::Accent, &[keys::region(id)], &flush);
            strike(scene, CueKind::Impact, &flush);
        }
        (Step::Move(id, _), _) => {
            if scene.index_of(&keys::guest(id)).is_some() {
                scene.travel(keys::guest(id), None, None);
            }
            strike(scene, CueKind::Impact, &[keys::guest(id), keys::region(id)]);
        }
        (Step::Crash(server) | Step::Restart(server), Outcome::Stopped { regions }) => {
            let kind = if let Step::Crash(_) = step { CueKind::Crash } else { CueKind::Recycle };
            let struck: Vec<String> =
                [keys::server(server)].into_iter().chain(regions.iter().map(keys::region)).collect();
            // The card may have grown by a WAL. What is struck is the card as it was, and not its neighbour's place.
            let is_drawn = |queue: QueueId| scene.index_of(&keys::wal(queue)).is_some();
            let ended = QueueId::new(server, state.live_queue(server).incarnation() - 1);
            let grown = if is_drawn(ended) { servers::OLD_WAL_PITCH } else { 0 };
            if let Some(area) = first_drawn(scene, &struck) {
                scene.cue(kind, Rect { h: area.h - grown, ..area });
            }
        }
        (Step::Open(id, _), &Outcome::Opened { replayed }) => {
            // Recovery saves the writes in a file first, and the marker follows from that.
            let mut save = |put| {
                send(scene, &format!("write {put}"), Tone::Accent, &[keys::cell(id, put)], &[keys::files(id)]).is_some()
            };
            if !replayed.is_some_and(&mut save) {
                write(scene, state, id);
            }
            strike(scene, CueKind::Impact, &[keys::files(id), keys::guest(id), keys::region(id)]);
        }
        (Step::Confirm(id), _) => {
            let flag = keys::barrier(id, state[id].newest_barrier());
            send(scene, "barrier", Tone::Plain, &[keys::region(id)], &[&flag]);
            strike(scene, CueKind::Impact, &[flag, keys::guest(id), keys::region(id)]);
        }
        (Step::Claim(queue, server), _) => {
            let head = state.unshipped(queue)[0];
            let from = [keys::server_name(server), keys::region(head.region)];
            send(scene, "reader", Tone::Plain, &from, &[keys::wal(queue), keys::cell(head.region, head.id)]);
        }
        (Step::PutFromPeer(id), _) => {
            let newest = state[id].newest_entry();
            send(
                scene,
                "write",
                Tone::Hue(id.0),
                &[keys::PEER, &keys::region(id)],
                &places(newest.queue, state[newest]),
            );
        }
        (Step::Ship(queue), &Outcome::Filtered { entry, .. }) => strike(scene, CueKind::Loss, &places(queue, entry)),
        (Step::CheckFails(queue), &Outcome::Shipped { entry, .. }) => {
            strike(scene, CueKind::Crash, &places(queue, entry))
        }
        (Step::Ship(queue), &Outcome::Shipped { entry, .. }) => {
            let (from, landed) = (places(queue, entry), [keys::received(entry.region, entry.id), keys::PEER.into()]);
            if entry.kind != EntryKind::Put || send(scene, &entry.to_string(), Tone::Good, &from, &landed).is_none() {
                strike(scene, CueKind::Impact, &from);
            }
        }
        (_, &Outcome::Recreated { lost }) => {
            strike(scene, if lost > 0 { CueKind::Loss } else { CueKind::Recycle }, &subject(step));
        }
        _ => unreachable!("each step has its own outcome"),
    }
}

/// The keys that may stand for what a step acts on, the best first.
fn subject(step: Step) -> Vec<String> {
    match step {
        Step::Crash(server) | Step::Restart(server) => vec![keys::server(server)],
        Step::Claim(queue, _) | Step::Ship(queue) | Step::CheckFails(queue) => {
            vec![keys::wal(queue), keys::server(queue.server())]
        }
        Step::RecreatePeer => vec![keys::PEER.into()],
        _ => step.region().into_iter().flat_map(|id| [keys::region(id), keys::guest(id)]).collect(),
    }
}

fn places(queue: QueueId, entry: Entry) -> [String; 2] {
    [keys::entry(queue, entry.region, entry.id), keys::cell(entry.region, entry.id)]
}

/// The region's newest entry goes from the region to its place in the WAL, or on the line of ids.
fn write(scene: &mut Scene, state: &State, id: RegionId) {
    let newest = state[id].newest_entry();
    let (entry, from) = (state[newest], [keys::guest(id), keys::region(id)]);
    let text = if entry.kind == EntryKind::Put { "write" } else { "marker" };
    if send(scene, text, Tone::Hue(id.0), &from, &places(newest.queue, entry)).is_none() {
        strike(scene, CueKind::Impact, &from);
    }
}

/// A head sets off for the peer, and is thrown back.
fn refuse(scene: &mut Scene, queue: QueueId, head: Entry) {
    let Some(from) = first_drawn(scene, &places(queue, head)) else { return };
    // A claim has its own traveller.
    if scene.motion.trips.is_empty() {
        let (x, y) = from.centre();
        let gate = scene.area_of(keys::PEER).map_or(from.bottom(), |peer| peer.y - 11);
        scene.courier(tag(&head.to_string(), Tone::Bad), (x, y), (x, gate)).bounces = true;
    }
    scene.cue(CueKind::Refusal, from);
}
