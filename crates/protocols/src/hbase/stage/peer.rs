//! The peer cluster: the puts that it has, in the order in which they came, and those that it lacks.

use super::chip::{self, GAP};
use super::{HEADING, Picture, fold};
use crate::hbase::model::{EntryKind, Fate, Region, RegionId, Step};
use faultscope_engine::Tone;
use faultscope_engine::words::{bracketed, count, grouped};
use faultscope_scene::{BUTTON_HEIGHT, Font, Look, Point, Rect, Scene};

const PADDING: i32 = 10;
const RECREATE: &str = "Re-create";

#[derive(Clone, Copy, PartialEq)]
enum Shelf {
    Received,
    Missing,
    Lost,
}

/// Two chips wide.
pub fn width(chip_width: i32) -> i32 {
    2 * (chip_width + PADDING) + GAP
}

impl Picture<'_> {
    /// Fills `area`, and grows downwards if it must. Returns its bottom.
    pub(super) fn peer(&mut self, area: Rect) -> i32 {
        self.scene.heading((area.x, area.y + 11), "Peer cluster");
        let top = area.y + HEADING;
        let mut y = top + 4;
        for shelf in [Shelf::Received, Shelf::Missing, Shelf::Lost] {
            y = self.shelf(Rect::new(area.x + PADDING, y, area.w - 2 * PADDING, 0), shelf);
        }
        let bottom = area.bottom().max(y + BUTTON_HEIGHT + 12);
        let x = area.right() - PADDING - Scene::button_width(RECREATE);
        self.button((x, bottom - BUTTON_HEIGHT - 8), RECREATE, &Step::RecreatePeer);
        let card = self.scene.backdrop("peer", (area.x, top));
        card.rect(Rect::new(0, 0, area.w, bottom - top), Look::Card, Tone::Plain);
        self.scene.part("peer", Rect { h: bottom - area.y, ..area });
        for id in self.state.region_ids() {
            let region = &self.state[id];
            self.scene.describe(format!(
                "Of region {id}, the peer has received {}{}; it lacks {}, and {} lost.",
                bracketed(&region.received_ids(), 8),
                if region.reordered || region.overtaken().is_some() { ", out of order" } else { "" },
                count(region.waiting(), "waiting put"),
                grouped(region.lost()),
            ));
        }
        bottom
    }

    /// Returns its bottom.
    fn shelf(&mut self, room: Rect, shelf: Shelf) -> i32 {
        let state = self.state;
        let (title, tone, tally): (_, _, fn(&Region) -> u64) = match shelf {
            Shelf::Received => ("received", Tone::Muted, Region::received),
            Shelf::Missing if self.stuck => ("stuck", Tone::Bad, Region::waiting),
            Shelf::Missing => ("on the way", Tone::Muted, Region::waiting),
            Shelf::Lost => ("lost", Tone::Bad, Region::lost),
        };
        let total: u64 = state.regions.iter().map(tally).sum();
        if total == 0 && shelf != Shelf::Received {
            return room.y;
        }
        let text = format!("{} {title}", count(total, "put"));
        let text = if Font::SMALL.width(&text) > room.w { format!("{} {title}", grouped(total)) } else { text };
        self.scene.label(format!("shelf {}", shelf as u8), (room.x, room.y + 17), &text, Font::SMALL.tone(tone));
        let (width, pitch) = (self.chip_width, self.chip_width + GAP);
        let columns = ((room.w + GAP) / pitch).min(8);
        let regions = state.regions.iter().filter(|region| tally(region) > 0).count().max(1);
        let most = ((if shelf == Shelf::Received { 6 } else { 4 }).max(columns as usize) / regions).max(1);
        let mut placed = 0;
        let mut place = || {
            placed += 1;
            (room.x + (placed - 1) % columns * pitch, room.y + 26 + (placed - 1) / columns * (chip::HEIGHT + 6))
        };
        let shown: u64 = state.regions.iter().map(|region| tally(region).min(most as u64)).sum();
        let mut fold_at = (shown < total && shelf == Shelf::Received).then(&mut place);
        for region in state.region_ids() {
            let (fate, word, look, tone) = match shelf {
                Shelf::Received => {
                    self.received(region, most, &mut place);
                    continue;
                }
                Shelf::Missing => (Fate::Waiting, "not here", Look::Dashed, Tone::Muted),
                Shelf::Lost => (Fate::Lost, "lost", Look::Hatched, Tone::Bad),
            };
            for id in state[region].ids_with(fate).take(most) {
                let item = self.scene.item(format!("lacks {region}/{id}"), place());
                chip::labelled(item, width, (region, id), word, look, tone);
            }
        }
        if shown < total {
            let at = *fold_at.get_or_insert_with(place);
            fold::draw(
                self.scene.item(format!("shelf {} more", shelf as u8), at),
                (0, 0),
                width,
                (total - shown) as usize,
            );
        }
        room.y + 24 + ((placed + columns - 1) / columns).max(1) * (chip::HEIGHT + 6)
    }

    /// The newest arrivals. One that came before an older put is marked.
    fn received(&mut self, region: RegionId, most: usize, place: &mut dyn FnMut() -> Point) {
        let ids = self.state[region].received_ids();
        for turn in ids.len().saturating_sub(most)..ids.len() {
            let id = ids[turn];
            let early = ids[turn..].iter().copied().chain(self.state[region].overtaken()).any(|later| later < id);
            let (word, look, tone) = match early {
                true => ("too early", Look::Strong, Tone::Bad),
                false if ids[..turn].iter().any(|&earlier| earlier > id) => ("too late", Look::Strong, Tone::Bad),
                false => ("put", Look::Wash, Tone::Hue(region.0)),
            };
            let source = self.spots.iter().find(|spot| {
                let entry = self.state.wal(spot.queue)[spot.entries.end - 1];
                (entry.region, entry.id, entry.kind) == (region, id, EntryKind::Put)
            });
            let item = self.scene.item(format!("received {region}/{id}"), place());
            chip::labelled(item, self.chip_width, (region, id), word, look, tone);
            item.comes_from = source.map(|spot| spot.frame.corner());
        }
    }
}
