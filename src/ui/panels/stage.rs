//! Scenes as SVG: the stage, and the sequence diagram.

use std::rc::Rc;

use yew::html::{onblur, onfocus, onpointerenter, onpointerleave};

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
    let keys: Vec<&str> = scene.items.iter().map(|item| &*item.key).collect();
    let nodes = display.nodes[frame.side as usize].borrow_mut().assign(&keys, page.session.position());
    let items =
        scene.items.iter().zip(nodes).map(|(item, node)| control(page, frame.side, item).key(&node.to_string()));
    let picture = svg(&scene, items).label("The stage").with(el("g.ghosts").set("aria-hidden", "true"));
    let words = el("div.unseen description").all(scene.description.iter().map(|sentence| text("p", sentence)));
    page.drawn.borrow_mut().stages.push(scene);
    el("div.card stage").with(el("div.fit").with(picture)).with(words)
}

pub fn sequence(page: &Page) -> El {
    let (run, beside) = (&page.session.run, page.session.display.sequence_beside);
    let width = page.around.sequence_width.max(220);
    let scene = sequence::draw(run.replay(), run.position(), width, page.is_asking());
    let items = scene.items.iter().map(|item| control(page, Side::Left, item).key(&item.key));
    let place = page.button(if beside { "Move below" } else { "Move beside the stage" }, Action::ToggleSequence);
    page.lit(el("section.card sequence"), "sequence")
        .with(el("div.card-head").with(text("h2", "Sequence")).with(place.set("class", "quiet")))
        .with(el("div.fit").with(svg(&scene, items).label("Sequence diagram")))
}

/// A picture with no controls.
pub fn still(scene: &Scene) -> El {
    canvas(scene).set("role", "img").label(&scene.description.join(" ")).all(scene.items.iter().map(shapes))
}

fn canvas(scene: &Scene) -> El {
    el("svg.scene").attr("viewBox", &format!("0 0 {} {}", scene.width, scene.height))
}

fn svg(scene: &Scene, items: impl Iterator<Item = El>) -> El {
    canvas(scene).set("role", "group").with(el("g.items").all(items))
}

/// Each attribute left out saves a call into the browser.
fn is_default(name: &str, value: &str) -> bool {
    matches!(
        (name, value),
        ("x" | "y", "0") | ("text-anchor", "start") | ("font-weight", "400") | ("class", "sans") | ("stroke", "none")
    )
}

fn shapes(item: &Item) -> El {
    let group = el("g").attr("transform", &format!("translate({} {})", item.at.0, item.at.1));
    item.shapes.iter().fold(group, |group, shape| {
        let needed = shape.attributes.iter().filter(|(name, value)| !is_default(name, value));
        let element = needed.fold(el(shape.tag), |element, (name, value)| element.attr(name, value));
        match &shape.text {
            // The space keeps a button's words apart when they are read as one label.
            Some((words, _)) if item.act.is_some() => group.with(element.text(words)).text(" "),
            Some((words, _)) => group.with(element.text(words)),
            None => group.with(element),
        }
    })
}

fn control(page: &Page, side: Side, item: &Item) -> El {
    let mut group = shapes(item).attr("data-key", &item.key).flag("data-adrift", item.adrift);
    if item.act.is_none() && item.points_at.is_none() {
        // The stage's description says in sentences what these show.
        return group.set("aria-hidden", "true");
    }
    group =
        group.set("tabindex", "0").label(&item.name).flag("data-dimmed", item.dimmed).with(text("title", &item.name));
    if let Some(value) = &item.points_at {
        let (point, leave) = (Action::Point(side, Some(value.clone())), Action::Point(side, None));
        group = group
            .listen(Rc::new(onpointerenter::Wrapper::new(page.callback(point.clone()))))
            .listen(Rc::new(onfocus::Wrapper::new(page.callback(point))))
            .listen(Rc::new(onpointerleave::Wrapper::new(page.callback(leave.clone()))))
            .listen(Rc::new(onblur::Wrapper::new(page.callback(leave))));
    }
    let action = match &item.act {
        None => return group.set("role", "img"),
        Some(Act::Steps(steps)) => Action::Steps(steps.clone()),
        Some(Act::Toggle(fold)) => Action::Fold(side, fold.clone()),
        Some(Act::Seek(position)) => Action::Seek(*position),
        Some(Act::Menu(_)) => {
            let open = page.session.display.attention[side as usize].menu.as_ref() == Some(&item.key);
            group = group.state("aria-expanded", open);
            Action::Menu(side, item.key.clone())
        }
    };
    // Speech input goes by the words on screen, so the name must hold them.
    let words: Vec<&str> = item.shapes.iter().filter_map(|shape| Some(&*shape.text.as_ref()?.0)).collect();
    let shown = words.join(" ");
    if words.len() > 1 && !item.name.contains(&shown) {
        group = group.label(&format!("{}. {shown}", item.name));
    }
    page.on_click(group.set("role", "button"), action)
}
