//! Scenes as SVG: the stage, and the sequence diagram.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventTarget};
use yew::html::{onclick, onfocusin, onfocusout, onpointerout, onpointerover};
use yew::{FocusEvent, MouseEvent, PointerEvent};

use super::el::{El, el, text};
use super::page::{Frame, Page};
use crate::ui::scene::{Act, Item, Scene};
use crate::ui::session::{Action, Side};
use crate::ui::{sequence, stages};

/// Past this width a stage grows mostly by zooming, so that a projector shows larger type and not more space.
const ROOMY: i32 = 820;
/// Below this width a stage stacks its parts. A little short of it, zooming out reads better.
const UNSTACKED: i32 = 680;

pub fn stage(page: &Page, frame: &Frame) -> El {
    let display = &page.session.display;
    let pixels = page.around.stage_width;
    let width = match pixels {
        0 => ROOMY,
        560.. if display.present => (pixels * 3 / 4).clamp(UNSTACKED, ROOMY),
        560..UNSTACKED => UNSTACKED,
        _ => pixels.min(ROOMY + (pixels - ROOMY) / 5),
    };
    let width = width.clamp(*stages::WIDTHS.start(), *stages::WIDTHS.end());
    let attention = &display.attention[frame.side as usize];
    let mut scene = stages::draw(&*frame.view, width, attention);
    scene.spotlight(page.spotlight().filter(|_| attention.menu.is_none()).unwrap_or_default());
    let words = el("div.unseen description").all(scene.description.iter().map(|sentence| text("p", sentence)));
    let picture = interactive(page, frame.side, scene, true).label("The stage");
    el("div.card stage").with(el("div.fit").with(picture)).with(words)
}

pub fn sequence(page: &Page) -> El {
    let (run, beside) = (&page.session.run, page.session.display.sequence_beside);
    let width = page.around.sequence_width.max(220);
    let scene = sequence::draw(run.replay(), run.position(), width, page.is_asking());
    let place = page.button(if beside { "Move below" } else { "Move beside the stage" }, Action::ToggleSequence);
    page.lit(el("section.card sequence"), "sequence")
        .with(el("div.card-head").with(text("h2", "Sequence")).with(place.set("class", "quiet")))
        .with(el("div.fit").with(interactive(page, Side::Left, scene, false).label("Sequence diagram")))
}

/// A picture with no controls.
pub fn still(page: &Page, scene: Scene) -> El {
    let description = scene.description.join(" ");
    canvas(page, Rc::new(scene), false).set("role", "img").label(&description)
}

/// `web::picture` puts the items in.
fn canvas(page: &Page, scene: Rc<Scene>, animated: bool) -> El {
    let svg = el("svg.scene").attr("viewBox", &format!("0 0 {} {}", scene.width, scene.height));
    page.drawn.borrow_mut().scenes.push((scene, animated));
    svg.with(el("g.items")).with(el("g.ghosts").set("aria-hidden", "true"))
}

/// One set of listeners serves all the items.
fn interactive(page: &Page, side: Side, scene: Scene, animated: bool) -> El {
    let (scene, send) = (Rc::new(scene), page.send.clone());
    let svg = canvas(page, scene.clone(), animated).set("role", "group");
    let hear = Rc::new(move |event: &Event, other: Option<EventTarget>, gesture: Gesture| {
        let key = key_at(event.target());
        // To move from one shape of an item to another is neither to enter nor to leave it.
        let item = scene.items.iter().find(|item| Some(&item.key) == key.as_ref()).filter(|_| key != key_at(other));
        item.and_then(|item| gesture.action(side, item)).into_iter().for_each(|action| send.emit(action));
    });
    let pointer = |gesture| {
        let hear = hear.clone();
        (move |event: PointerEvent| hear(&event, event.related_target(), gesture)).into()
    };
    let focus = |gesture| {
        let hear = hear.clone();
        (move |event: FocusEvent| hear(&event, None, gesture)).into()
    };
    svg.listen(Rc::new(onpointerover::Wrapper::new(pointer(Gesture::Enter))))
        .listen(Rc::new(onpointerout::Wrapper::new(pointer(Gesture::Leave))))
        .listen(Rc::new(onfocusin::Wrapper::new(focus(Gesture::Enter))))
        .listen(Rc::new(onfocusout::Wrapper::new(focus(Gesture::Leave))))
        .listen(Rc::new(onclick::Wrapper::new((move |event: MouseEvent| hear(&event, None, Gesture::Click)).into())))
}

fn key_at(target: Option<EventTarget>) -> Option<String> {
    target?.dyn_into::<Element>().ok()?.closest("[data-key]").ok()??.get_attribute("data-key")
}

#[derive(Clone, Copy)]
enum Gesture {
    Enter,
    Leave,
    Click,
}

impl Gesture {
    fn action(self, side: Side, item: &Item) -> Option<Action> {
        Some(match self {
            Gesture::Enter => Action::Point(side, Some(item.points_at.clone()?)),
            Gesture::Leave => item.points_at.as_ref().map(|_| Action::Point(side, None))?,
            Gesture::Click => match item.act.clone()? {
                Act::Steps(steps) => Action::Steps(steps),
                Act::Toggle(fold) => Action::Fold(side, fold),
                Act::Seek(position) => Action::Seek(position),
                Act::Menu(_) => Action::Menu(side, item.key.clone()),
            },
        })
    }
}
