//! The arrows from each blocked head to what it waits for. They keep to the lanes between rows, clear of all text.

use super::Picture;
use super::chip::{self, GAP};
use super::queue::LANE;
use crate::hbase::model::QueueId;
use faultscope_engine::Tone;
use faultscope_scene::{Look, Point, Rect};

impl Picture<'_> {
    /// `gutter` is the x along which an arrow may pass other rows.
    pub(super) fn waits(&mut self, gutter: i32) {
        for spot in 0..self.spots.len() {
            let (queue, from) = (self.spots[spot].queue, self.spots[spot].frame);
            let is_head = self.spots[spot].entries.start == self.state[queue].position();
            let Some(blocked) = self.backlog.get(queue).filter(|_| is_head) else { continue };
            let Some(to) = blocked.holder.and_then(|(queue, index)| self.spot(queue, index)) else { continue };
            let (start, tip, down) = if to.y > from.y { (from.bottom(), to.y, 1) } else { (from.y, to.bottom(), -1) };
            let (x0, x1) = (from.centre().0, to.centre().0);
            let (near, far) = (start + down * (LANE - 2), tip - down * (LANE + 2));
            let passage = [x1, x0].into_iter().find(|&x| self.is_clear(x, near, far)).unwrap_or(gutter);
            let corners = [(x0, start), (x0, near), (passage, near), (passage, far), (x1, far), (x1, tip)];
            self.arrow(queue, &corners, self.alarm(blocked));
        }
    }

    /// Whether an upright line would cross nothing but cards.
    fn is_clear(&self, x: i32, from: i32, to: i32) -> bool {
        let strip = Rect::new(x - 6, from.min(to), 12, (from - to).abs());
        let mut things = self.scene.items.iter().filter(|item| item.extent.h < 2 * chip::HEIGHT);
        from == to || !things.any(|item| item.extent.moved(item.at).overlaps(strip))
    }

    pub(super) fn wait_for_hole(&mut self, queue: QueueId, hole: Rect) {
        let Some(head) = self.spot(queue, self.state[queue].position()) else { return };
        let (middle, lane, turn) = (head.centre().1, head.bottom() + 4, hole.x - 2 * GAP);
        let x = head.right() - 12;
        let corners: &[Point] = match self.state.unshipped(queue).len() {
            1 => &[(head.right(), middle), (hole.x, middle)],
            _ => &[(x, head.bottom()), (x, lane), (turn, lane), (turn, middle), (hole.x, middle)],
        };
        self.arrow(queue, corners, Tone::Bad);
    }

    /// Along level and upright lines.
    fn arrow(&mut self, queue: QueueId, corners: &[Point], tone: Tone) {
        let [.., before, (x, y)] = *corners else { return };
        let (dx, dy) = ((x - before.0).signum(), (y - before.1).signum());
        let base = (x - 8 * dx, y - 8 * dy);
        let shaft: Vec<_> =
            corners[..corners.len() - 1].iter().chain([&base]).map(|(x, y)| format!("{x} {y}")).collect();
        let item = self.scene.item(format!("wait {queue}"), (0, 0));
        item.path(&format!("M{}", shaft.join("L")), tone, 2);
        let barb = |side: i32| (base.0 + side * dy, base.1 + side * dx);
        item.polygon(&[(x, y), barb(5), barb(-5)], Look::Solid, tone);
    }
}
