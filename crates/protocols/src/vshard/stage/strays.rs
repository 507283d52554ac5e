//! The strays, adrift below the network. The first few are drawn, and the rest are a count.

use faultscope_engine::{Last, Offer, Tone, words};
use faultscope_scene::{BUTTON_HEIGHT, Font, Look, Point, Rect};

use super::picture::Picture;
use crate::tiles::Tile;
use crate::vshard::model::ids::MessageId;
use crate::vshard::model::record::Message;
use crate::vshard::model::setup::Fix;
use crate::vshard::model::step::Step;

const LABEL: i32 = 72;
const GAP: i32 = 8;
const MOST_DRAWN: i32 = 3;
/// How many of the rest the count's menu offers.
const MOST_LISTED: usize = 6;
const WAVE: i32 = 48;

pub fn draw(picture: &mut Picture) {
    let Some(area) = picture.layout.water else { return };
    water(picture, area);
    let drawn = drawn(picture, area, None);
    for &(stray, frame) in &drawn {
        let (cargo, to, sign) = (picture.cargo(stray), stray.id.to(), picture.menu_sign());
        let tile = if picture.layout.narrow {
            let route = format!("{} → {to}{sign}", stray.id.from());
            Tile::new(cargo, Look::Wash, Tone::Warn).or_title(stray.id.part()).detail(route)
        } else {
            let short = format!("{} for {to}{sign}", stray.id.part());
            Tile::new(format!("{cargo} for {to}{sign}"), Look::Wash, Tone::Warn).or_title(short)
        };
        picture.message(stray, true, frame, &tile);
    }
    let hidden = picture.state.strays.count() - drawn.len();
    let baseline = if hidden > 0 { area.y + 21 } else { area.centre().1 + 9 };
    picture.scene.label("strays", (area.x + 10, baseline), "Strays", Font::TITLE.tone(Tone::Muted));
    if hidden > 0 {
        fold(picture, Rect::new(area.x + 3, area.y + 24, LABEL - 4, BUTTON_HEIGHT - 2), hidden, &drawn);
    } else if drawn.is_empty() {
        picture.scene.describe("No stray is adrift.".into());
    }
    picture.scene.part("strays", area);
}

fn water(picture: &mut Picture, area: Rect) {
    let swell = |x: i32| (3.0 * (x as f32 / WAVE as f32 * std::f32::consts::TAU).sin()).round() as i32;
    let surface = (0..area.w).step_by(4).chain([area.w]).map(|x| (x, 4 + swell(x)));
    let outline: Vec<Point> = surface.chain([(area.w, area.h), (0, area.h)]).collect();
    picture.scene.item("water", area.corner()).polygon(&outline, Look::Tint, Tone::Muted);
}

fn fold(picture: &mut Picture, frame: Rect, hidden: usize, drawn: &[(Message, Rect)]) {
    let count = format!("+{}", words::grouped(hidden as u64));
    picture.scene.describe(format!("Strays not drawn: {}.", words::grouped(hidden as u64)));
    if picture.brief.controls {
        let rest = picture.state.strays.iter().filter(|stray| drawn.iter().all(|(other, _)| other != *stray));
        let offers = rest.take(MOST_LISTED).map(|stray| Offer::step(&Step::Arrive(stray.id))).collect();
        picture.menu("more strays".into(), frame, &count, &format!("{count} strays"), offers);
    } else {
        picture.scene.label("more strays", (frame.x + 7, frame.y + 15), &count, Font::BODY.bold());
    }
}

/// The strays that are drawn, with `gone` among them if given. Each floats as near its way as the others allow.
fn drawn(picture: &Picture, area: Rect, gone: Option<Message>) -> Vec<(Message, Rect)> {
    let (width, height) = match (picture.layout.narrow, picture.rules.has(Fix::Versions)) {
        (true, _) => (112, 44),
        (false, false) => (150, 32),
        (false, true) => (190, 32),
    };
    let (left, pitch) = (area.x + LABEL + GAP, width + GAP);
    let most = ((area.right() - left) / pitch).min(MOST_DRAWN) as usize;
    // The one that has just gone astray is never folded away.
    let newest = match picture.moment.last {
        Last::Took(Step::Timeout(id), _) => picture.state.strays.get(id),
        _ => gone,
    };
    let others = picture.state.strays.iter().copied().filter(|&stray| Some(stray) != newest);
    let mut strays: Vec<Message> = newest.into_iter().chain(others).take(most).collect();
    let middle = |stray: &Message| picture.layout.between(stray.id.from(), stray.id.to());
    strays.sort_by_key(|stray| (middle(stray), stray.id.rank()));
    let mut free = left;
    let place = |(stray, still_to_place): (&Message, i32)| {
        let x = (middle(stray) - width / 2).min(area.right() - still_to_place * pitch).max(free);
        free = x + pitch;
        (*stray, Rect::new(x, area.bottom() - height - 5, width, height))
    };
    strays.iter().zip((1..=strays.len() as i32).rev()).map(place).collect()
}

/// Where a stray floated before it was lost.
pub fn former_spot(picture: &Picture, area: Rect, id: MessageId) -> Option<Rect> {
    let gone = Message { id, generation: Default::default() };
    drawn(picture, area, Some(gone)).into_iter().find(|(stray, _)| stray.id == id).map(|(_, frame)| frame)
}
