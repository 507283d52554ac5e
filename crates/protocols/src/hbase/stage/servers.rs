//! A card for each region server: what it hosts, its controls, and its queues.

use super::chip::{self, Standing};
use super::fold::{Piece, Row};
use super::queue::Columns;
use super::{HEADING, Picture};
use crate::hbase::model::{Phase, QueueId, ServerId, Step};
use faultscope_engine::Tone;
use faultscope_engine::words::{count, grouped, listed};
use faultscope_scene::{Font, Look, Rect, Scene};

const HEADER: i32 = 34;
/// The least width with room for the legend beside the heading.
const LEGEND_FROM: i32 = 520;
/// How many queues all servers together may show, though each shows two at least.
const MOST_QUEUES: i32 = 12;

impl Picture<'_> {
    /// Returns its bottom.
    pub(super) fn servers(&mut self, top: i32, width: i32) -> i32 {
        self.scene.heading((0, top + 11), "Region servers and their WALs");
        self.legend(top, width);
        let columns = Columns::new(self.state, width);
        let mut y = top + HEADING;
        for server in self.state.server_ids() {
            self.header(y, server, &columns);
            let bottom = self.queues(y + HEADER, server, &columns);
            self.scene.label(format!("server {server}"), (columns.label, y + 24), &server.to_string(), Font::TITLE);
            let card = self.scene.backdrop(format!("card {server}"), (0, y));
            card.rect(Rect::new(0, 0, width, bottom - y), Look::Card, Tone::Plain);
            y = bottom + 8;
        }
        self.waits(columns.chips - 11);
        self.scene.part("servers", Rect::new(0, top, width, y - 8 - top));
        y - 8
    }

    fn legend(&mut self, top: i32, width: i32) {
        if width >= LEGEND_FROM {
            let (item, font) = (self.scene.item("legend", (width - 2, top + 11)), Font::SMALL.size(11).right());
            let signs = [
                ("held up behind it", Standing::Behind(Tone::Bad)),
                ("refused", Standing::Refused(Tone::Bad)),
                ("passed", Standing::Passed),
            ];
            let mut x = 0;
            for (meaning, standing) in signs {
                item.text((x, 0), meaning, font);
                x -= font.width(meaning) + 8;
                chip::badge(item, (x, -4), standing);
                x -= 18;
            }
        }
    }

    fn header(&mut self, y: i32, server: ServerId, columns: &Columns) {
        let state = self.state;
        let hosted: Vec<_> = state.region_ids().filter(|&id| state[id].phase.server() == Some(server)).collect();
        let mut x = if columns.stacked { columns.label + 34 } else { columns.chips };
        if !columns.stacked || hosted.len() < 5 {
            let text = if hosted.is_empty() { "hosts nothing" } else { "hosts" };
            self.scene.label(format!("{server} hosts"), (x, y + 23), text, Font::SMALL);
            x += 38;
        }
        for &id in &hosted {
            let (hue, font) = (Tone::Hue(id.0), Font::BUTTON.centred());
            let opening = state[id].phase == Phase::Opening(server);
            let token = self.scene.item(format!("hosted {id}"), (x, y + 9));
            token.circle((10, 10), 10, if opening { Look::Dashed } else { Look::Solid }, hue);
            token.text((10, 14), &id.to_string(), if opening { font.tone(hue) } else { font.on_solid() });
            token.comes_from = Some(self.homes[usize::from(id.0)]);
            token.goes_to = token.comes_from;
            x += 22;
        }
        let mut x = columns.right;
        for (label, step) in [("Crash", Step::Crash(server)), ("Restart", Step::Restart(server))] {
            x -= Scene::button_width(label);
            self.button((x, y + 6), label, &step);
            x -= 4;
        }
        let hosted = if hosted.is_empty() { "no region".to_owned() } else { listed(hosted) };
        self.scene.describe(format!("{server} hosts {hosted}."));
    }

    /// Returns their bottom.
    fn queues(&mut self, mut y: i32, server: ServerId, columns: &Columns) -> i32 {
        let (state, backlog) = (self.state, self.backlog);
        let all = 0..state[server].queues.len();
        let has_head = |&incarnation: &usize| state[server].queues[incarnation].has_head();
        let holders = backlog.blocked.iter().rev().filter_map(|blocked| Some(blocked.holder?.0));
        let telling =
            [state.live_queue(server)].into_iter().chain(backlog.root().map(|root| root.queue)).chain(holders);
        let mut wanted = (telling.filter(|queue| queue.server() == server).map(QueueId::incarnation))
            .chain(all.clone().filter(has_head))
            .chain(all.clone().rev());
        let room = (MOST_QUEUES / state.servers.len() as i32).clamp(2, 4);
        let (mut hidden, mut unfinished) = (0, 0);
        for piece in (Row { all, room, size_of: &|_| 1, fold_size: 0 }).pieces(&mut wanted) {
            match piece {
                Piece::Shown(incarnation) => y = self.queue(y, QueueId::new(server, incarnation), columns),
                Piece::Folded(queues) => {
                    hidden += queues.len() as u64;
                    unfinished += queues.filter(has_head).count() as u64;
                }
            }
        }
        if hidden > 0 {
            let rest =
                if unfinished == 0 { "drained".to_owned() } else { format!("{} not drained", grouped(unfinished)) };
            let text = format!("{}, {rest}", count(hidden, "more old queue"));
            self.scene.label(format!("{server} more"), (columns.chips, y + 12), &text, Font::SMALL.size(11));
            self.scene.describe(format!("{server} has {text}."));
            y += 20;
        }
        y + 2
    }
}
