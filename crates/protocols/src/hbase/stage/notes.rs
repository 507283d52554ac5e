//! What is drawn beneath a line of ids: `pushed`, the check's answer, and the region's files.

use faultscope_engine::Tone;
use faultscope_scene::{Font, Look, Rect};

use super::focus::Focus;
use super::ids::Line;
use super::keys;
use super::picture::{GAP, Part, Picture};

pub const LANE: i32 = 44;
pub const FILES_HEIGHT: i32 = 28;
const ANSWER: Font = Font::TITLE.size(15);

/// A green rule under the ids up to `pushed`, and its name in `named_at`.
pub fn pushed(picture: &mut Picture, line: &Line, named_at: Rect) {
    let (id, pushed) = (line.region, picture.state[line.region].pushed);
    let (x, y) = (line.frame.x, line.frame.bottom() + 6);
    let rule = Rect::new(0, 0, (line.reach(pushed) - x).max(4), 4);
    picture.scene.item(format!("pushed rule {id}"), (x, y)).rounded(rule, 2, Look::Solid, Tone::Good);
    let text = format!("pushed {pushed}");
    let font = ANSWER.tone(Tone::Good).fitted(&text, named_at.w).right();
    if font.width(&text) <= named_at.w {
        picture.scene.label(format!("pushed {id}"), (named_at.right(), named_at.bottom()), &text, font);
    }
    picture.mark(Part::Pushed, named_at.joined(rule.moved((x, y))));
}

/// An arrow from an entry to the id that it needs, and the answer in words beside it.
pub fn answer(picture: &mut Picture, line: &Line, focus: Focus) {
    let area = |id| picture.scene.area_of(&keys::cell(line.region, id));
    let Some(from) = area(focus.id).map(|cell| cell.centre().0) else { return };
    let top = line.frame.bottom() + if picture.shows(Part::Pushed) { 10 } else { 3 };
    let to = focus.needs().and_then(area).map(|cell| cell.centre().0);
    let item = picture.scene.item(format!("answer {}", line.region), (0, top));
    match to {
        Some(to) => item.curved_arrow([(from, 0), (from, 36), (to, 36), (to, 1)], focus.tone),
        None => item.line((from, 0), (from, 28), focus.tone, 2),
    };
    let (font, left) = (ANSWER.tone(focus.tone), to.unwrap_or(from));
    let (right_room, left_room) = (line.frame.right() - from - 12, left - 12 - line.frame.x);
    let placed = focus.words().into_iter().find_map(|words| {
        let font = font.fitted(&words, right_room.max(left_room));
        let width = font.width(&words);
        let x = if width <= right_room { from + 12 } else { left - 12 - width };
        (width <= right_room.max(left_room)).then_some((x, words, font))
    });
    if let Some((x, words, font)) = placed {
        item.text((x, 27), &words, font);
    }
    let drawn = item.extent.joined(Rect::new(left, 0, from - left, 32)).moved((0, top));
    picture.mark(Part::Blocked, drawn);
}

/// A bar under the ids that the region's files account for. Recovery knows of these and of the writes, and no others.
pub fn files(picture: &mut Picture, line: &Line, y: i32) {
    let (id, region) = (line.region, &picture.state[line.region]);
    let frame = Rect::new(line.frame.x, y, (line.reach(region.floor) - line.frame.x).max(8), FILES_HEIGHT - 4);
    let item = picture.scene.item(keys::files(id), frame.corner());
    item.rect(frame.local(), Look::Wash, Tone::Accent);
    let text = format!("files count up to {}", region.floor);
    let font = Font::BODY.bold().tone(Tone::Accent);
    let beyond = line.frame.right() - frame.right() - GAP;
    if font.width(&text) + GAP <= frame.w {
        item.text((frame.w / 2, 17), &text, font.centred());
    } else if font.width(&text) <= beyond {
        item.text((frame.w + GAP, 17), &text, font);
    }
    let drawn = item.extent.moved(frame.corner());
    picture.mark(Part::Files, drawn);
}
