//! The scene so far, and what its parts share.

use faultscope_engine::{Last, Moment, Offer, Tone};
use faultscope_scene::{Act, Brief, Item, Look, Rect, Scene};

use super::layout::Layout;
use crate::tiles::Tile;
use crate::vshard::model::decision::{Decision, Ground, Receipt, Ruling};
use crate::vshard::model::ids::{MessageId, Part, ReplicasetId};
use crate::vshard::model::outcome::{Outcome, Refusal};
use crate::vshard::model::record::{Message, Status};
use crate::vshard::model::setup::{Fix, Vshard};
use crate::vshard::model::state::State;
use crate::vshard::model::step::Step;

pub struct Picture<'a> {
    pub scene: Scene,
    pub moment: &'a Moment<Vshard>,
    pub rules: &'a Vshard,
    pub state: &'a State,
    pub brief: &'a Brief,
    pub layout: Layout,
    /// The recovery to explain, unless reasons are kept back.
    pub ruling: Option<Ruling>,
}

pub fn message_key(id: MessageId) -> String {
    format!("message {id}")
}

fn ruling_of_note(Moment { rules, state, last, .. }: &Moment<Vshard>) -> Option<Ruling> {
    match (last, state.decision) {
        (Last::Took(_, Outcome::Recovered(ruling)) | Last::Skipped(_, Refusal::Waits(ruling)), _) => Some(*ruling),
        _ if let Some(wait) = rules.lasting_waits(state).next() => Some(wait),
        (_, Some(Decision::Recovery(ruling))) => Some(ruling),
        _ => None,
    }
}

impl<'a> Picture<'a> {
    pub fn new(moment: &'a Moment<Vshard>, brief: &'a Brief) -> Picture<'a> {
        let (rules, state) = (&*moment.rules, &moment.state);
        let ruling = ruling_of_note(moment).filter(|_| brief.reasons);
        let calls = state.ids().filter(|&rs| state[rs].awaited.is_some()).count();
        let layout = Layout::new(brief, state.replicasets.into(), calls as i32 + i32::from(ruling.is_some()));
        let scene = Scene { height: layout.height, ..Scene::new(brief.size.width) };
        Picture { scene, moment, rules, state, brief, layout, ruling }
    }

    /// What became of the message that the last step brought in.
    pub fn receipt(&self) -> Option<Receipt> {
        if let Last::Took(_, Outcome::Received(receipt)) = self.moment.last { Some(receipt) } else { None }
    }

    /// Whether it is an owner that should not be one, or not with these rows.
    pub fn is_wrong(&self, rs: ReplicasetId) -> bool {
        let storage = &self.state[rs];
        storage.is(Status::Active) && (self.state.owners().len() > 1 || storage.rows != self.state.expected)
    }

    /// Red for a verdict that did harm, and green for one that a fix brought about.
    pub fn tone_of(&self, ruling: &Ruling) -> Tone {
        let all_up = self.state.find(|storage| storage.down).is_none();
        let deadlocked = all_up && self.rules.lasting_waits(self.state).next().is_some();
        match (ruling.verdict, ruling.ground) {
            (None, _) if deadlocked => Tone::Bad,
            (Some(Status::Active), _) if self.is_wrong(ruling.asker) => Tone::Bad,
            (None, _) | (_, Ground::Tie) => Tone::Warn,
            (_, Ground::Newer) => Tone::Good,
            (_, Ground::Holds) if ruling.scan.is_some() => Tone::Good,
            _ => Tone::Accent,
        }
    }

    /// What a message carries: `row a`, `last · v2`.
    pub fn cargo(&self, Message { id, generation }: Message) -> String {
        let row = if matches!(id.part(), Part::Row(_)) { "row " } else { "" };
        let version = if self.rules.has(Fix::Versions) { format!(" · {generation}") } else { String::new() };
        format!("{row}{}{version}", id.part())
    }

    /// The item is placed at the centre of `frame`, which is where it travels from and to.
    pub fn message(&mut self, message: Message, stray: bool, frame: Rect, tile: &Tile) -> &mut Item {
        let id = message.id;
        let kind = if stray { "Stray" } else { "Message" };
        let name = format!("{kind} {id} from {} to {}: {}", id.from(), id.to(), self.cargo(message));
        self.scene.describe(format!("{name}."));
        let item = self.scene.item(message_key(id), frame.centre());
        tile.draw(item, Rect::new(-frame.w / 2, -frame.h / 2, frame.w, frame.h), 17);
        item.adrift = stray;
        if self.brief.controls {
            let offer = |label: &str, step: Step| Offer::new(label, step.to_string());
            let mut offers = if stray {
                vec![offer("Let it arrive", Step::Arrive(id))]
            } else {
                vec![offer("Deliver", Step::Deliver(id)), offer("Time out", Step::Timeout(id))]
            };
            offers.push(offer("Lose", Step::Lose(id)));
            item.acts(Act::Menu(offers), &name);
        }
        item
    }

    /// The sign that a click opens a menu.
    pub fn menu_sign(&self) -> &'static str {
        if self.brief.controls { " ▾" } else { "" }
    }

    pub fn menu(&mut self, key: String, frame: Rect, label: &str, name: &str, offers: Vec<Offer>) {
        let item = self.scene.item(key, frame.corner());
        Tile::new(label, Look::Button, Tone::Accent).draw(item, frame.local(), 13);
        item.acts(Act::Menu(offers), name);
    }
}
