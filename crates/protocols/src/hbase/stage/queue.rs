//! One queue: who reads it, its WAL in order, and why its head waits.

use super::chip::{self, GAP};
use super::fold::{self, Piece, Row};
use super::{Picture, Spot};
use crate::hbase::model::{Blocked, Hold, QueueId, ServerId, State, Step};
use faultscope_engine::Tone;
use faultscope_engine::words::{count, grouped};
use faultscope_scene::{Font, Look, Rect, Scene};

/// The room above and below the chips, which arrows run along.
pub const LANE: i32 = 8;
/// The room for the arrow to a hole.
const REACH: i32 = 18;
/// How many entries of one WAL are shown when there are many servers.
const FEW_ENTRIES: i32 = 6;
const DETAIL: Font = Font::SMALL.size(11);

/// Where the parts of every queue's row begin.
pub struct Columns {
    pub label: i32,
    pub chips: i32,
    /// The right edge of the buttons.
    pub right: i32,
    /// The label and the button stand above the chips, and not beside them.
    pub stacked: bool,
}

impl Columns {
    pub fn new(state: &State, width: i32) -> Columns {
        let chip = chip::width(state);
        let label_width = 2 * chip + if chip > 56 { 44 } else { 12 };
        let stacked = width < label_width + 4 * chip + 110;
        let label = if stacked { 16 } else { 12 };
        Columns { label, chips: if stacked { label } else { label + label_width }, right: width - 8, stacked }
    }
}

impl Picture<'_> {
    /// Returns its bottom.
    pub(super) fn queue(&mut self, top: i32, id: QueueId, columns: &Columns) -> i32 {
        let (queue, blocked) = (self.state[id], self.backlog.get(id));
        let y = top + LANE + if columns.stacked { 34 } else { 0 };
        if queue.has_head() {
            let (label, step) = match queue.owner {
                Some(_) => ("Ship", Step::Ship(id)),
                None => ("Claim", Step::Claim(id, ServerId(0))),
            };
            let at = (columns.right - Scene::button_width(label), if columns.stacked { top + 3 } else { y + 3 });
            self.button(at, label, &step);
        }
        let right = columns.right - if columns.stacked { 0 } else { Scene::button_width("Claim") };
        let hole = blocked.and_then(|blocked| Some((blocked.head.region, blocked.hole()?)));
        let hole_room = hole.map_or(0, |_| REACH + self.chip_width + GAP);
        let mut x = self.wal(Rect::new(columns.chips, y, right - columns.chips - hole_room, chip::HEIGHT), id);
        if let Some(hole) = hole {
            let frame = Rect::new(x + REACH, y, self.chip_width, chip::HEIGHT);
            chip::hole(self.scene.item(format!("awaited by {id}"), frame.corner()), frame.w, hole, true);
            self.wait_for_hole(id, frame);
            x += hole_room;
        }
        let unexplained = blocked.filter(|blocked| !self.explain(Rect::new(x + 2, y, right - x - 6, 0), blocked));
        self.label(top, id, unexplained, columns);
        let bottom = y + chip::HEIGHT + LANE;
        if blocked.is_some() {
            let row = Rect::new(8, top + 4, columns.right - 8, bottom - top - 8);
            // Neighbours share one outline, which would otherwise run along the arrows between them.
            match self.scene.parts.last_mut() {
                Some((name, above)) if name == "blocked" && above.bottom() + 4 == top => *above = above.joined(row),
                _ => self.scene.part("blocked", row),
            }
        }
        self.describe(id, blocked);
        bottom
    }

    /// With the check in brief, for a blocked head that had no room for it beside the chips.
    fn label(&mut self, top: i32, id: QueueId, blocked: Option<&Blocked>, columns: &Columns) {
        let (name, status) = (id.to_string(), self.status(id));
        let font = Font::CODE.size(12).bold().tone(if self.state.is_live(id) { Tone::Plain } else { Tone::Muted });
        let check = blocked.map(|blocked| match blocked.hold {
            Hold::PreviousRange { needs } => format!("pushed {} < {needs}", self.state[blocked.head.region].pushed),
            Hold::Opening => "still opening".to_owned(),
        });
        let alarm = blocked.map_or(Tone::Plain, |blocked| self.alarm(blocked));
        let first = if check.is_some() { 15 } else { 22 };
        let item = self.scene.item(format!("queue {id}"), (columns.label, top + first));
        item.text((0, 0), &name, font);
        item.text(if columns.stacked { (font.width(&name) + 8, 0) } else { (0, 13) }, &status, DETAIL);
        if let Some(check) = check {
            item.text((0, if columns.stacked { 14 } else { 26 }), &check, Font::HEADING.tone(alarm));
        }
    }

    fn status(&self, id: QueueId) -> String {
        match self.state[id].owner {
            _ if self.state.is_live(id) => "live".to_owned(),
            Some(owner) => format!("old, read by {owner}"),
            None if self.state[id].has_head() => "old, no reader".to_owned(),
            None => "old, drained".to_owned(),
        }
    }

    /// Draws the entries and the reader's place among them. Returns where the next chip would go.
    fn wal(&mut self, room: Rect, id: QueueId) -> i32 {
        let (wal, position) = (self.state.wal(id), self.state[id].position());
        let (mut x, pitch) = (room.x, self.chip_width + GAP);
        if wal.is_empty() {
            self.scene.label(format!("empty {id}"), (x, room.y + 20), "empty", Font::SMALL);
            return x;
        }
        let row = Row {
            all: 0..wal.len(),
            room: if self.state.servers.len() > 2 { room.w.min(FEW_ENTRIES * pitch) } else { room.w },
            size_of: &|_| pitch,
            fold_size: fold::width(wal.len()) + GAP,
        };
        let holders = self.backlog.blocked.iter().filter_map(|blocked| blocked.holder);
        let mut wanted = ([position].into_iter().chain(holders.filter(|at| at.0 == id).map(|at| at.1).take(2)))
            .chain([wal.len() - 1, position.saturating_sub(1)])
            .chain(position..wal.len())
            .chain((0..position).rev());
        let mut reader = None;
        for piece in row.pieces(&mut wanted) {
            let (entries, size) = match piece {
                Piece::Shown(index) => {
                    let home = self.homes[usize::from(wal[index].region.0)];
                    let newest = self.state.is_live(id) && index + 1 == wal.len();
                    self.entry(format!("wal {id} {index}"), (x, room.y), id, index).comes_from = newest.then_some(home);
                    (index..index + 1, pitch)
                }
                Piece::Folded(entries) => {
                    let item = self.scene.item(format!("wal {id} from {}", entries.start), (x, room.y));
                    fold::draw(item, (0, 0), row.fold_size - GAP, entries.len());
                    (entries, row.fold_size)
                }
            };
            reader = reader.or((entries.start == position).then_some(x));
            self.spots.push(Spot { queue: id, entries, frame: Rect::new(x, room.y, size - GAP, room.h) });
            x += size;
        }
        let owned = self.state[id].owner.is_some();
        if owned || reader.is_some() {
            let (look, tone) = if owned { (Look::Solid, Tone::Plain) } else { (Look::Outline, Tone::Muted) };
            let item = self.scene.item(format!("reader {id}"), (reader.unwrap_or(x) - GAP / 2, room.y));
            item.line((0, 0), (0, room.h + 2), tone, 2);
            item.polygon(&[(-4, -6), (4, -6), (0, 1)], look, tone);
        }
        x
    }

    /// Writes the check beside the chips, and returns whether there was room.
    fn explain(&mut self, room: Rect, blocked: &Blocked) -> bool {
        let [check, effect] = self.check(blocked);
        let (bold, plain) = (Font::HEADING.tone(self.alarm(blocked)), DETAIL.tone(self.alarm(blocked)));
        let fits = bold.width(&check).max(plain.width(&effect)) <= room.w;
        if fits {
            let item = self.scene.item(format!("check {}", blocked.queue), room.corner());
            item.text((0, 13), &check, bold);
            item.text((0, 27), &effect, plain);
        }
        fits
    }

    fn check(&self, blocked: &Blocked) -> [String; 2] {
        let region = blocked.head.region;
        let check = match blocked.hold {
            Hold::PreviousRange { needs } => format!("needs {needs}, pushed is {}", self.state[region].pushed),
            Hold::Opening => format!("{region} is still opening"),
        };
        let effect = match (self.state.unshipped(blocked.queue).len() as u64 - 1, blocked.holder) {
            (0, Some((queue, index))) => format!("waits for {}", self.state.wal(queue)[index]),
            (0, None) if blocked.hold == Hold::Opening => "waits for its barrier".to_owned(),
            (0, None) => "no WAL has that id".to_owned(),
            (behind, _) => format!("{} held up behind {}", grouped(behind), blocked.head),
        };
        [check, effect]
    }

    fn describe(&mut self, id: QueueId, blocked: Option<&Blocked>) {
        let left = count(self.state.unshipped(id).len() as u64, "entry");
        let mut text = format!("The queue {id} ({}) has {left} to ship", self.status(id));
        if let Some(head) = self.state.head(id) {
            text += &format!(", starting with {head} ({})", head.kind.name());
        }
        if let Some(blocked) = blocked {
            text += &format!(". It is blocked: {}", self.check(blocked).join("; "));
        }
        self.scene.describe(text + ".");
    }
}
