//! The front page's small pictures, 320 by 110. Each is drawn from the end of the report's own run.

use crate::engine::words::count;
use crate::engine::{Tone, View};
use crate::protocols::hbase::{Backlog, Hbase, RegionId};
use crate::protocols::pulsar::Pulsar;
use crate::protocols::redpanda::Redpanda;
use crate::protocols::vshard::{Status, Vshard};
use crate::ui::scene::{Font, Look, Rect, Scene};

const CAPTION: Font = Font::BODY.bold().tone(Tone::Bad).centred();

fn cell(scene: &mut Scene, frame: Rect, [above, below]: [&str; 2], look: Look, tone: Tone) {
    let item = scene.item(format!("{} {}", frame.x, frame.y), frame.centre());
    item.rect(frame.local().moved((-frame.w / 2, -frame.h / 2)), look, tone);
    item.text((0, if below.is_empty() { 5 } else { -2 }), above, Font::CODE.bold().tone(tone).centred());
    item.text((0, 13), below, Font::SMALL.size(11).tone(tone).centred());
}

fn caption(scene: &mut Scene, text: String) {
    scene.label("caption", (scene.width / 2, 102), &text, CAPTION);
    scene.describe(text);
}

pub fn hbase(view: &(dyn View + 'static), scene: &mut Scene) {
    let moment = view.typed::<Hbase>();
    let backlog = Backlog::of(&moment.rules, &moment.state);
    let Some((root, hole)) = backlog.root().and_then(|root| Some((root, root.hole()?))) else { return };
    let region = &moment.state[RegionId(0)];
    for (x, id) in (8..).step_by(63).zip(hole - 1..=hole + 3) {
        let (word, look, tone) = match id {
            _ if id <= region.pushed => ("shipped", Look::Wash, Tone::Good),
            _ if id == hole => ("no entry", Look::Hatched, Tone::Bad),
            _ if id == root.head.id => ("waits", Look::Strong, Tone::Bad),
            _ => ("held up", Look::Outline, Tone::Muted),
        };
        cell(scene, Rect::new(x, 36, 54, 42), [&id.to_string(), word], look, tone);
        if region.barriers.contains(&id) {
            let flag = scene.item(format!("barrier {id}"), (x - 4, 10));
            flag.line((0, 0), (0, 70), Tone::Plain, 2);
            flag.polygon(&[(0, 0), (22, 0), (29, 9), (22, 18), (0, 18)], Look::Solid, Tone::Plain);
            flag.text((12, 14), &id.to_string(), Font::CODE.on_solid().centred());
        }
    }
    caption(scene, format!("{} waits for {hole}, which nobody wrote", root.head.id));
}

pub fn redpanda(view: &(dyn View + 'static), scene: &mut Scene) {
    let moment = view.typed::<Redpanda>();
    let (reported, correct) = moment.rules.watermarks(&moment.state);
    let phantoms = reported.saturating_sub(correct);
    let edge = 300 - 28 * phantoms.min(6) as i32;
    cell(scene, Rect::new(12, 36, edge - 14, 42), [&correct.to_string(), "records"], Look::Wash, Tone::Accent);
    for x in (edge..300).step_by(28) {
        cell(scene, Rect::new(x + 2, 36, 24, 42), ["?", ""], Look::Hatched, Tone::Bad);
    }
    for (x, text, tone) in
        [(edge, format!("correct {correct}"), Tone::Good), (302, format!("reported {reported}"), Tone::Bad)]
    {
        let mark = scene.item(text.clone(), (x, 12));
        mark.line((0, 0), (0, 68), tone, 2);
        mark.text((-6, 13), &text, Font::BODY.bold().tone(tone).right());
    }
    caption(scene, format!("{} that never come", count(phantoms, "record")));
}

pub fn pulsar(view: &(dyn View + 'static), scene: &mut Scene) {
    let queued = view.typed::<Pulsar>().state.queued;
    scene.item("queue", (0, 0)).rect(Rect::new(10, 28, 300, 54), Look::Outline, Tone::Muted);
    scene.label("name", (12, 19), "waitingCursors", Font::CODE.tone(Tone::Muted));
    for (x, index) in (17..).step_by(97).zip(0..3) {
        let (words, look, tone) = match index {
            _ if index >= queued => (["…", "next switch"], Look::Dashed, Tone::Muted),
            0 => (["cursor", "waiting"], Look::Wash, Tone::Accent),
            _ => (["cursor", "the same one"], Look::Wash, Tone::Bad),
        };
        cell(scene, Rect::new(x, 34, 92, 42), words, look, tone);
    }
    caption(scene, format!("One cursor, queued {}", count(queued.into(), "time")));
}

pub fn vshard(view: &(dyn View + 'static), scene: &mut Scene) {
    let state = &view.typed::<Vshard>().state;
    for (x, id) in (10..).step_by(104).zip(state.ids()) {
        let status = state[id].status();
        let (look, tone) =
            if status == Some(Status::Active) { (Look::Wash, Tone::Bad) } else { (Look::Dashed, Tone::Muted) };
        cell(scene, Rect::new(x, 36, 92, 42), [&id.to_string(), status.map_or("no record", Status::name)], look, tone);
    }
    let stray = scene.item("stray", (0, 0));
    stray.curved_arrow([(56, 34), (66, 2), (146, 2), (158, 34)], Tone::Warn).dashed();
    stray.text((166, 20), "a stray message", Font::SMALL.bold().tone(Tone::Warn));
    caption(scene, format!("One bucket, {}", count(state.owners().len() as u64, "owner")));
}
