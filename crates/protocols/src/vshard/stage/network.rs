//! The network: a lane for each call in flight, and below them the strays, adrift.

use super::Picture;
use crate::vshard::model::{Fix, Ground, Message, MessageId, Outcome, Part, ReplicasetId, Ruling, Step};
use faultscope_engine::{Last, Offer, Tone, words};
use faultscope_scene::{Act, Attention, Font, Look, Point, Rect};

const LANE: i32 = 46;
const CHIP_HEIGHT: i32 = 38;
/// Between the cards and the first lane, and between the last call and the first stray.
const MARGIN: i32 = 18;
const CAPTION: i32 = 28;
const FOLDED_STRAYS: usize = 3;
const UNFOLDED_STRAYS: usize = 12;
const FOLD: &str = "strays";

/// Something on its way from one replicaset to another.
struct Traffic {
    key: String,
    from: ReplicasetId,
    to: ReplicasetId,
    title: String,
    detail: String,
    look: Look,
    tone: Tone,
    stray: bool,
    /// What can be done with it; nothing, if it is only an echo of the last step.
    offers: Vec<Offer>,
}

pub struct Lanes {
    calls: Vec<Traffic>,
    strays: Vec<Traffic>,
    hidden: usize,
    unfolded: bool,
}

impl Lanes {
    fn calls_height(&self) -> i32 {
        MARGIN + LANE * self.calls.len().max(1) as i32
    }

    pub fn height(&self) -> i32 {
        self.calls_height() + MARGIN + LANE * self.strays.len().max(1) as i32 + CAPTION
    }
}

impl Picture<'_> {
    pub(super) fn lanes(&self, attention: &Attention) -> Lanes {
        let (state, unfolded) = (self.state, attention.is_open(FOLD));
        let most = if unfolded { UNFOLDED_STRAYS } else { FOLDED_STRAYS };
        let mut shown: Vec<Message> = state.strays.iter().take(most).copied().collect();
        // The one that has just gone astray is never folded away.
        if let Last::Took(Step::Timeout(id), _) = self.last
            && let Some(newest) = state.strays.get(*id).filter(|newest| !shown.contains(newest))
        {
            shown[most - 1] = newest;
        }
        let mut lanes = Lanes {
            calls: state.ids().filter_map(|rs| state.awaited(rs)).map(|call| self.message(call, false)).collect(),
            strays: shown.iter().map(|&stray| self.message(stray, true)).collect(),
            hidden: state.strays.count() - shown.len(),
            unfolded,
        };
        let ended = match self.last {
            Last::Took(Step::Lose(id), Outcome::Lost { awaited }) => Some(ended(*id, "lost", !awaited)),
            _ => self.receipt().filter(|it| it.rejection.is_some()).map(|it| ended(it.message.id, "refused", it.stray)),
        };
        if let Some(echo) = ended.or_else(|| self.ruling().map(|ruling| self.answer(ruling))) {
            if echo.stray { lanes.strays.push(echo) } else { lanes.calls.push(echo) }
        }
        lanes
    }

    fn message(&self, Message { id, generation }: Message, stray: bool) -> Traffic {
        let offer = |label: &str, step: Step| Offer::new(label, step.to_string());
        let mut offers = match stray {
            true => vec![offer("Let it arrive", Step::Arrive(id))],
            false => vec![offer("Deliver", Step::Deliver(id)), offer("Time out", Step::Timeout(id))],
        };
        offers.push(offer("Lose", Step::Lose(id)));
        let kind = if stray { "stray " } else { "" };
        let row = if matches!(id.part(), Part::Row(_)) { "row " } else { "" };
        let version = if self.rules.has(Fix::Versions) { format!(" · {generation}") } else { String::new() };
        Traffic {
            title: format!("{kind}{row}{}{version} ▾", id.part()),
            look: Look::Wash,
            tone: if stray { Tone::Warn } else { Tone::Accent },
            offers,
            ..ended(id, "", stray)
        }
    }

    /// The answer that decided a recovery, on its way back to the asker.
    fn answer(&self, ruling: &Ruling) -> Traffic {
        let Ruling { asker, witness, .. } = *ruling;
        let (own, theirs) = (ruling.record.generation, ruling.answer.unwrap_or(ruling.record).generation);
        let answer = match ruling.ground {
            Ground::Down => "down".into(),
            Ground::Transferring => "busy".into(),
            Ground::Newer => format!("{theirs} > {own}"),
            Ground::Older => format!("{theirs} < {own}"),
            _ => self.rules.summary(ruling.answer),
        };
        let all = if ruling.scan.is_some() { "all; " } else { "" };
        Traffic {
            key: format!("answer {asker}"),
            from: witness,
            to: asker,
            title: format!("{asker} asks {all}{witness}: {answer}"),
            detail: format!("so it {}", ruling.action()),
            look: Look::Outline,
            tone: Tone::Plain,
            stray: false,
            offers: Vec::new(),
        }
    }

    pub(super) fn network(&mut self, area: Rect, lanes: &Lanes) {
        let shore = area.y + lanes.calls_height();
        self.water(Rect::new(0, shore, area.w, area.bottom() - shore));
        let mut placed = Vec::new();
        for (traffic, top, idle) in [(&lanes.calls, area.y, "No call in flight"), (&lanes.strays, shore, "No strays")] {
            let first = top + MARGIN + CHIP_HEIGHT / 2;
            if traffic.is_empty() {
                // Links to the strays, or to a second row of cards, would run through the words.
                if lanes.strays.is_empty() && (lanes.calls.is_empty() || !self.staggered) {
                    self.scene.label(idle, (area.w / 2, first + 4), idle, Font::SMALL.centred());
                }
                self.scene.describe(format!("{idle}."));
            }
            for (lane, traffic) in (0..).zip(traffic) {
                placed.push((traffic, self.link(traffic, first + lane * LANE, placed.len() as i32)));
            }
        }
        for (traffic, centre) in placed {
            self.chip(traffic, centre);
        }
        self.caption(area, lanes);
        self.scene.part("network", Rect::new(0, area.y + 9, area.w, area.h - 9));
    }

    fn water(&mut self, area: Rect) {
        let item = self.scene.item("water", area.corner());
        let surface = (0..area.w).step_by(4).chain([area.w]).map(|x| {
            // Parabolas, alternately up and down, stand in for a sine.
            let phase = x % 24;
            (x, 5 + phase * (24 - phase) / 36 * if x % 48 < 24 { -1 } else { 1 })
        });
        let outline: Vec<Point> = surface.chain([(area.w, area.h), (0, area.h)]).collect();
        item.polygon(&outline, Look::Tint, Tone::Muted);
    }

    fn caption(&mut self, area: Rect, lanes: &Lanes) {
        let y = area.bottom() - CAPTION;
        let folds = lanes.hidden > 0 || lanes.unfolded && lanes.strays.len() > FOLDED_STRAYS;
        let item = self.scene.item("adrift", (10, y + 17));
        item.text((0, 0), "ADRIFT", Font::HEADING);
        if !folds && !self.staggered {
            item.text((52, 0), "Nobody waits for these, yet they can arrive", Font::SMALL);
        }
        if folds {
            let more = words::grouped(lanes.hidden as u64);
            let text = match (lanes.unfolded, lanes.hidden) {
                (false, _) => format!("+{more} more"),
                (true, 0) => "Show fewer".into(),
                (true, _) => format!("+{more} more; show fewer"),
            };
            let width = Font::BUTTON.width(&text) + 16;
            let item = self.scene.item("fold", (area.w - 6, y));
            item.rect(Rect::new(-width, 0, width, 24), Look::Button, Tone::Plain);
            item.text((-width / 2, 16), &text, Font::BUTTON.centred());
            item.acts(Act::Toggle(FOLD.into()), &format!("Strays: {text}"));
            self.scene.describe(format!("Strays not listed: {more}."));
        }
    }

    /// Where the network meets a card.
    pub(super) fn doorstep(&self, rs: ReplicasetId) -> Point {
        let frame = self.frame(rs);
        (frame.centre().0, if frame.y > self.cards[0].y { frame.y } else { frame.bottom() })
    }

    /// Draws the way out of one card, along the lane at `y` and into the other. Returns its chip's centre.
    fn link(&mut self, traffic: &Traffic, y: i32, lane: i32) -> Point {
        const BEND: i32 = 12;
        let ((from, start), (to, end)) = (self.doorstep(traffic.from), self.doorstep(traffic.to));
        let onward = (to - from).signum();
        // Deeper lanes leave further out, so that links between the same two cards nest.
        let spread = onward * (self.cards[0].w / 8 + 9 * (lane % 4) - 4).min(self.cards[0].w / 2 - 8);
        let (from, to) = (from - spread, to + spread);
        let (out, back) = ((y - start).signum(), (end - y).signum());
        let (turn, straight, corner, rise) =
            (y - out * BEND, from + onward * BEND, to - onward * BEND, y + back * BEND);
        let neck = end - back * 9;
        let item = self.scene.item(format!("link {}", traffic.key), (0, 0));
        let route = format!("M{from} {start}V{turn}Q{from} {y} {straight} {y}H{corner}Q{to} {y} {to} {rise}V{neck}");
        let shaft = item.path(&route, traffic.tone, 2);
        if traffic.stray || traffic.tone == Tone::Muted {
            shaft.dashed();
        }
        item.arrow((to, neck), (to, end - back), traffic.tone);
        // Between the sender and its neighbour, where no other link runs.
        let gutter = from + spread + onward * (self.cards[1].x - self.cards[0].x) / 2;
        (if self.staggered { (from + to) / 2 } else { gutter }, y)
    }

    fn chip(&mut self, traffic: &Traffic, (x, y): Point) {
        let Traffic { key, from, to, title, detail, look, tone, stray, offers } = traffic;
        let title_font = Font::BUTTON.tone(*tone).centred();
        let detail_font = if *look == Look::Outline { Font::SMALL } else { Font::CODE.size(11).tone(*tone) }.centred();
        let half = title_font.width(title).max(detail_font.width(detail)) / 2 + 8;
        let x = x.min(self.scene.width - half - 1).max(half + 1);
        let (source, target) = (self.doorstep(*from), self.doorstep(*to));
        let item = self.scene.item(key, (x, y));
        item.rect(Rect::new(-half, -CHIP_HEIGHT / 2, 2 * half, CHIP_HEIGHT), *look, *tone);
        item.text((0, -3), title, title_font);
        item.text((0, 12), detail, detail_font);
        item.comes_from = Some(source);
        if offers.is_empty() {
            return self.scene.describe(format!("Just now: {title}, {detail}."));
        }
        let name = format!("Message {detail} from {from} to {to}: {}", title.trim_end_matches(" ▾"));
        (item.goes_to, item.adrift) = (Some(target), *stray);
        item.acts(Act::Menu(offers.clone()), &name);
        self.scene.describe(name + ".");
    }
}

/// A message that the last step ended. It stays for that one picture, to show how.
fn ended(id: MessageId, how: &str, stray: bool) -> Traffic {
    Traffic {
        key: format!("message {id}"),
        from: id.from(),
        to: id.to(),
        title: format!("✕ {how}"),
        detail: id.to_string(),
        look: Look::Dashed,
        tone: Tone::Muted,
        stray,
        offers: Vec::new(),
    }
}
