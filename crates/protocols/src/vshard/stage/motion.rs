//! What travels and what is struck in each kind of step.

use faultscope_engine::{Last, Tone};
use faultscope_scene::{CueKind, Look, Rect};

use super::layout::RIM;
use super::picture::{Picture, message_key};
use super::{calls, card, strays};
use crate::tiles::Tile;
use crate::vshard::model::decision::{Receipt, Ruling};
use crate::vshard::model::ids::{MessageId, ReplicasetId};
use crate::vshard::model::outcome::{Outcome, Refusal};
use crate::vshard::model::record::Message;
use crate::vshard::model::step::Step;

pub fn declare(picture: &mut Picture) {
    if picture.layout.cards.is_empty() {
        return;
    }
    match &picture.moment.last {
        Last::Start | Last::Idle => {}
        Last::Took(_, Outcome::Received(receipt)) => landing(picture, receipt),
        Last::Took(_, Outcome::Recovered(ruling)) | Last::Skipped(_, Refusal::Waits(ruling)) => {
            inquiry(picture, ruling)
        }
        Last::Skipped(step, _) => picture.scene.cue(CueKind::Refusal, picture.layout.card(step.subject())),
        Last::Took(Step::Lose(id), Outcome::Lost { awaited: false }) => {
            let spot = picture.layout.water.and_then(|water| strays::former_spot(picture, water, *id));
            picture.scene.cue(CueKind::Loss, spot.unwrap_or(picture.layout.card(id.to())));
        }
        Last::Took(step, _) => strike(picture, *step),
    }
}

fn rim(picture: &Picture, rs: ReplicasetId) -> Rect {
    Rect { h: RIM, ..picture.layout.pail(rs) }
}

/// Where a call was while its sender waited for it.
fn former_call(picture: &Picture, id: MessageId) -> Rect {
    let call = Message { id, generation: picture.state[id.from()].generation() };
    picture.layout.network.map_or(picture.layout.card(id.from()), |network| calls::spot(picture, network, call))
}

fn strike(picture: &mut Picture, step: Step) {
    let rs = step.subject();
    let (kind, area) = match step {
        Step::Timeout(id) => (CueKind::Timeout, former_call(picture, id)),
        Step::Lose(id) => (CueKind::Loss, former_call(picture, id)),
        Step::Crash(_) => (CueKind::Crash, picture.layout.card(rs)),
        Step::Gc(_) => (CueKind::Collect, picture.layout.pail(rs)),
        Step::Expire(_) => (CueKind::Collect, rim(picture, rs)),
        Step::Restore(_) => (CueKind::Recycle, picture.layout.card(rs)),
        Step::Restart(_) => (CueKind::Impact, picture.layout.card(rs)),
        Step::Write(row, _) | Step::Delete(row, _) if picture.layout.has_buckets => {
            let slot = card::slot(picture, rs, row);
            let (verb, kind) =
                if step == Step::Write(row, rs) { ("write", CueKind::Impact) } else { ("delete", CueKind::Loss) };
            let request = Tile::new(format!("{verb} {row}"), Look::Wash, Tone::Accent).courier();
            picture.scene.courier(request, (picture.layout.card(rs).centre().0, 16), slot.centre());
            (kind, slot)
        }
        _ => (CueKind::Impact, rim(picture, rs)),
    };
    picture.scene.cue(kind, area);
}

fn landing(picture: &mut Picture, receipt: &Receipt) {
    let id = receipt.message.id;
    let pail = picture.layout.pail(id.to());
    let target = (pail.centre().0, pail.bottom() - 22);
    let was_drawn = if receipt.stray { picture.layout.water } else { picture.layout.network }.is_some();
    let trip = if was_drawn {
        picture.scene.travel(message_key(id), None, Some(target))
    } else {
        let tone = if receipt.stray { Tone::Warn } else { Tone::Accent };
        let message = Tile::new(picture.cargo(receipt.message), Look::Wash, tone).courier();
        picture.scene.courier(message, picture.layout.pail(id.from()).centre(), target)
    };
    trip.bounces = receipt.rejection.is_some();
    picture.scene.cue(if receipt.rejection.is_some() { CueKind::Refusal } else { CueKind::Impact }, pail);
}

fn inquiry(picture: &mut Picture, ruling: &Ruling) {
    let reply = Tile::new(format!("“{}”", calls::reply(picture, ruling)), Look::Strong, Tone::Plain).courier();
    let below = |rim: Rect| (rim.centre().0, rim.bottom() + 22);
    let (from, asker) = (rim(picture, ruling.witness), rim(picture, ruling.asker));
    picture.scene.courier(reply, below(from), below(asker));
    picture.scene.cue(if ruling.verdict.is_some() { CueKind::Impact } else { CueKind::Refusal }, asker);
}
