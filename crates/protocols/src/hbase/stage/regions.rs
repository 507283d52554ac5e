//! For each region: its controls, and its line of ids with the barriers and `pushed`.

use super::chip::{self, GAP, Standing};
use super::fold::{self, Piece, Row};
use super::{HEADING, Picture, WIDE};
use crate::hbase::model::{EntryKind, Phase, QueueId, RegionId, State, Step};
use faultscope_engine::words::bracketed;
use faultscope_engine::{Offer, Tone};
use faultscope_scene::{Act, BUTTON_HEIGHT, Font, Look, Point, Rect, Scene};

const CONTROLS_WIDTH: i32 = 178;
const FLAG_HEIGHT: i32 = 19;
const LINE_HEIGHT: i32 = FLAG_HEIGHT + chip::HEIGHT + 19;
/// Every region's first barrier.
const FIRST_ID: usize = 2;
/// How many ids all regions together may show.
const MOST_IDS: i32 = 42;

/// The entries that have one id. Recovery can hand a marker's id out again, any number of times.
#[derive(Clone, Copy, Default)]
struct Uses {
    count: u32,
    shown: [Option<(QueueId, u32)>; 2],
}

impl Picture<'_> {
    /// Returns its bottom.
    pub(super) fn regions(&mut self) -> i32 {
        let width = self.scene.width;
        self.scene.heading((0, 11), "Sequence ids, and barriers in hbase:meta");
        let mut y = HEADING;
        for (id, uses) in self.state.region_ids().zip(self.uses()) {
            if width >= WIDE {
                self.name((0, y + 4), id);
                self.controls((0, y + 38), id);
                self.id_line((CONTROLS_WIDTH + 14, y), id, &uses);
            } else {
                self.name((0, y), id);
                self.controls((width - CONTROLS_WIDTH, y + 2), id);
                y += 36;
                self.id_line((GAP, y), id, &uses);
            }
            y += LINE_HEIGHT + 2;
        }
        self.scene.part("barriers", Rect::new(0, 0, width, y - 2));
        y
    }

    /// For each region, by id.
    fn uses(&self) -> Vec<Vec<Uses>> {
        let state = self.state;
        let mut all: Vec<_> =
            state.regions.iter().map(|region| vec![Uses::default(); region.seq as usize + 1]).collect();
        for queue in state.queue_ids() {
            for (index, entry) in state.wal(queue).iter().enumerate() {
                let (line, id) = (&mut all[usize::from(entry.region.0)], entry.id as usize);
                line.resize(line.len().max(id + 1), Uses::default());
                let uses = &mut line[id];
                let refused = || matches!(self.standing(queue, index), Standing::Refused(_));
                if uses.count < 2 || entry.kind == EntryKind::Put || refused() {
                    uses.shown[uses.count.min(1) as usize] = Some((queue, index as u32));
                }
                uses.count += 1;
            }
        }
        all
    }

    fn name(&mut self, at: Point, id: RegionId) {
        let region = &self.state[id];
        let phase = region.phase.name();
        let (status, tone) = match region.phase {
            Phase::Open(server) => (format!("{phase} on {server}"), Tone::Muted),
            Phase::Opening(server) => (format!("{phase} on {server}"), Tone::Warn),
            Phase::Closed(Some(target)) => (format!("{phase}, to go to {target}"), Tone::Warn),
            _ => (phase.to_owned(), Tone::Warn),
        };
        let item = self.scene.item(format!("region {id}"), at);
        item.text((0, 12), &format!("Region {id}"), Font::BODY.size(14).bold().tone(Tone::Hue(id.0)));
        item.text((0, 27), &status, Font::SMALL.size(11).tone(tone));
        self.homes.push(at);
        let barriers = bracketed(&region.barriers, 6);
        self.scene.describe(format!(
            "Region {id} is {status}. Its barriers are {barriers}, its last id is {}, and pushed is {}.",
            region.seq, region.pushed
        ));
    }

    fn controls(&mut self, (mut x, y): Point, id: RegionId) {
        let state = self.state;
        let mut offers = Vec::new();
        if let Some(server) = state.openable_on(id).next() {
            x += self.button((x, y), &format!("Reopen on {server}"), &State::reopen_steps(id, server)) + 4;
            for other in state.openable_on(id).skip(1) {
                offers.push(Offer::new(format!("Reopen on {other}"), State::reopen_steps(id, other)));
            }
            for server in state.openable_on(id) {
                offers.push(Offer::new(format!("Only open on {server}"), Step::Open(id, server).to_string()));
            }
            self.menu((x, y), "Or", &format!("Other ways to open region {id}"), offers);
        } else if let Phase::Open(host) = state[id].phase {
            x += self.button((x, y), "Put", &Step::Put(id)) + 4;
            x += self.button((x, y), "Flush", &Step::Flush(id)) + 4;
            for to in state.server_ids().filter(|&to| to != host) {
                offers.push(Offer::new(format!("To {to}"), Step::Move(id, to).to_string()));
            }
            self.menu((x, y), "Move", &format!("Move region {id}"), offers);
        } else {
            self.button((x, y), "Confirm the open", &Step::Confirm(id));
        }
    }

    fn menu(&mut self, at: Point, label: &str, name: &str, offers: Vec<Offer>) {
        if !offers.is_empty() {
            let width = Scene::button_width(label) + 10;
            let item = self.scene.item(name, at);
            item.rect(Rect::new(0, 0, width, BUTTON_HEIGHT), Look::Button, Tone::Plain);
            item.text((10, 17), label, Font::BUTTON);
            item.path(&format!("M{} 11l4 4l4 -4", width - 17), Tone::Plain, 2);
            item.acts(Act::Menu(offers), name);
        }
    }

    fn id_line(&mut self, (mut x, top): Point, region: RegionId, uses: &[Uses]) {
        let (pitch, y) = (self.chip_width + GAP, top + FLAG_HEIGHT);
        let (pushed, newest) = (self.state[region].pushed as usize, uses.len() - 1);
        let blocked = self.backlog.blocked.iter().filter(|blocked| blocked.head.region == region);
        let awaits = |id: usize| blocked.clone().any(|blocked| blocked.hole() == Some(id as u64));
        let hole = blocked.clone().find_map(|blocked| blocked.hole()).map_or(pushed, |hole| hole as usize);
        let head = blocked.clone().next().map_or(pushed, |blocked| blocked.head.id as usize);
        let row = Row {
            all: FIRST_ID..uses.len(),
            room: (self.scene.width - x + GAP - 3).min(MOST_IDS / self.state.regions.len() as i32 * pitch),
            size_of: &|id| pitch * uses[id].count.clamp(1, 2) as i32,
            fold_size: fold::width(newest) + GAP,
        };
        let mut wanted =
            [pushed, hole, head, head.max(pushed + 1) - 1, newest, pushed + 1].into_iter().chain((0..newest).rev());
        for piece in row.pieces(&mut wanted) {
            let id = match piece {
                Piece::Shown(id) => id,
                Piece::Folded(ids) => {
                    let item = self.scene.item(format!("ids {region} from {}", ids.start), (x, y));
                    fold::draw(item, (0, 0), row.fold_size - GAP, ids.len());
                    x += row.fold_size;
                    continue;
                }
            };
            let (Uses { count, shown }, width) = (uses[id], (row.size_of)(id) - GAP);
            self.barrier((x - GAP / 2, top), region, id as u64);
            if count == 0 {
                let item = self.scene.item(format!("id {region}/{id}"), (x, y));
                chip::hole(item, width, (region, id as u64), awaits(id));
            }
            for (turn, (queue, index)) in (0..).zip(shown.into_iter().flatten()) {
                self.entry(format!("id {region}/{id} {turn}"), (x + turn * pitch, y), queue, index as usize);
            }
            let below = y + chip::HEIGHT + 14;
            if count > 1 {
                let font = Font::SMALL.size(11).right();
                let text = if count == 2 { "again".to_owned() } else { format!("×{count}") };
                self.scene.label(format!("uses {region}/{id}"), (x + width - 8, below), &text, font);
            }
            if id == pushed {
                let item = self.scene.item(format!("pushed {region}"), (x, below));
                item.polygon(&[(-1, 0), (4, -9), (9, 0)], Look::Solid, Tone::Good);
                item.text((11, 0), "pushed", Font::HEADING.tone(Tone::Good));
            }
            x += width + GAP;
        }
    }

    /// A flag, if the id is a barrier. The one that an opening region is about to record is dashed.
    fn barrier(&mut self, at: Point, id: RegionId, barrier: u64) {
        let region = &self.state[id];
        let font = Font::CODE.size(11).bold();
        let (look, tone, font) = match region.phase {
            _ if region.barriers.binary_search(&barrier).is_ok() => (Look::Solid, Tone::Plain, font.on_solid()),
            Phase::Opening(_) if barrier == region.seq - 1 => (Look::Dashed, Tone::Warn, font.tone(Tone::Warn)),
            _ => return,
        };
        let text = barrier.to_string();
        let tip = font.width(&text) + 16;
        let item = self.scene.item(format!("barrier {id}/{barrier}"), at);
        item.polygon(&[(0, 0), (tip - 6, 0), (tip, 7), (tip - 6, 14), (0, 14)], look, tone);
        item.line((0, 0), (0, FLAG_HEIGHT + chip::HEIGHT + 2), tone, 2);
        item.text((5, 11), &text, font);
        item.comes_from = Some((at.0, at.1 - 14));
    }
}
