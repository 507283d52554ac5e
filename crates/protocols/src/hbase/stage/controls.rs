//! The steps that the stage offers, each on the thing that it acts on.

use faultscope_engine::{Offer, Tone};
use faultscope_scene::{Act, Item, Look, Point};

use super::picture::Picture;
use crate::hbase::model::region::Phase;
use crate::hbase::model::state::State;
use crate::hbase::model::step::{QueueId, RegionId, ServerId, Step};
use crate::hbase::words::offers::reopen_steps;
use crate::staging::control::Control;

fn offer(label: impl Into<String>, step: Step) -> Offer {
    Offer::new(label, step.to_string())
}

/// Lays controls side by side, ending at a point. Returns the x at which the room before them ends.
pub fn row(picture: &mut Picture, end: Point, controls: Vec<Control>) -> i32 {
    Control::row(&mut picture.scene, picture.moment, end, controls)
}

pub fn of_region(picture: &Picture, id: RegionId) -> Vec<Control> {
    let state = picture.state;
    let mut controls = match state[id].phase {
        _ if !picture.brief.controls => return Vec::new(),
        Phase::Open(host) => {
            let others = state.server_ids().filter(|&to| to != host);
            let moves = others.map(|to| offer(format!("Move to {to}"), Step::Move(id, to)));
            let offers = [offer("Flush", Step::Flush(id))].into_iter().chain(moves).collect();
            let more = Control::Menu { label: "More", name: format!("More steps for region {id}"), offers };
            vec![Control::Button(offer("Write", Step::Put(id))), more]
        }
        Phase::Opening(_) => vec![Control::Button(offer("Confirm", Step::Confirm(id)))],
        Phase::Closed(_) | Phase::AbnormallyClosed => {
            let whole = state.openable_on(id).map(|on| Offer::new(format!("Reopen on {on}"), reopen_steps(id, on)));
            let half = state.openable_on(id).map(|on| offer(format!("Only start to open on {on}"), Step::Open(id, on)));
            let offers = whole.chain(half).collect();
            vec![Control::Menu { label: "Reopen", name: format!("Reopen region {id}"), offers }]
        }
    };
    // With no cards, the server's first region stands for it.
    let is_first = |host| state.region_ids().find(|&other| state[other].phase.server() == Some(host)) == Some(id);
    if let Some(host) = state[id].phase.server().filter(|&host| !picture.shows_servers() && is_first(host)) {
        controls.push(Control::Button(offer(format!("Crash {host}"), Step::Crash(host))));
    }
    controls
}

pub fn of_server(picture: &Picture, id: ServerId) -> Vec<Control> {
    let offers = [offer("Crash", Step::Crash(id)), offer("Restart", Step::Restart(id))];
    offers.into_iter().filter(|_| picture.brief.controls).map(Control::Button).collect()
}

pub fn of_peer(picture: &Picture) -> Vec<Control> {
    let wanted = picture.brief.controls && picture.stuck;
    wanted.then(|| Control::Button(offer("Re-create", Step::RecreatePeer))).into_iter().collect()
}

/// Makes a queue's head the control that ships it, or that gives it a reader first.
pub fn on_head(item: &mut Item, state: &State, queue: QueueId) {
    let head = state.unshipped(queue)[0];
    let corner = (item.extent.x + 7, item.extent.y + 7);
    item.circle(corner, 7, Look::Solid, Tone::Accent);
    let (x, y) = corner;
    item.polygon(&[(x - 2, y - 4), (x + 4, y), (x - 2, y + 4)], Look::Tint, Tone::Accent);
    if state[queue].owner.is_some() {
        item.acts(Act::Steps(Step::Ship(queue).to_string()), &format!("Ship {head} from {queue}"));
    } else {
        let claim = |by| offer(format!("Let {by} read {queue}"), Step::Claim(queue, by));
        item.acts(Act::Menu(state.server_ids().map(claim).collect()), &format!("Claim {queue}, which holds {head}"));
    }
}
