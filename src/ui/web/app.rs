//! The one yew component. It renders the panels, then does what a virtual DOM cannot.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlInputElement};
use yew::{Component, Context, Html, Properties};

use super::chart::Chart;
use super::focus::{self, Held};
use super::picture::{Passage, Picture};
use super::store::Store;
use super::{select, select_all};
use crate::ui::panels::{self, Drawn, Page};
use crate::ui::scene::Scene;
use crate::ui::session::Session;

/// Over more steps than this, little on the stage is the same thing moved, so nothing is animated.
const LEAP: usize = 50;

pub struct Props(pub Rc<Store>);

impl PartialEq for Props {
    fn eq(&self, other: &Props) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Properties for Props {
    type Builder = ();

    fn builder() {}
}

#[derive(Default)]
pub struct App {
    held: RefCell<Option<Held>>,
    /// What had the focus when the dialog opened.
    opener: Option<Element>,
    pictures: Vec<Picture>,
    chart: Option<Chart>,
    /// The revision and position that the pictures show.
    moment: (u64, usize),
    menu: Option<Element>,
    lit: Option<Element>,
}

impl Component for App {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<App>) -> App {
        context.props().0.on_redraw.replace(context.link().callback(|()| ()));
        App::default()
    }

    fn view(&self, context: &Context<App>) -> Html {
        let store = &context.props().0;
        if self.held.borrow().is_none() {
            self.held.replace(store.mount.borrow().as_ref().and_then(Held::note));
        }
        let (session, around) = (store.session.borrow(), store.around.borrow());
        let page = Page::new(&session, &around, store.sender());
        let html = panels::app(&page);
        store.drawn.replace(page.drawn.take());
        html
    }

    fn rendered(&mut self, context: &Context<App>, _first: bool) {
        let store = &context.props().0;
        let Some(mount) = store.mount.borrow().clone() else { return };
        let Drawn { scenes, plot } = store.drawn.take();
        let (before, passage) = (self.moment, self.passage(&store.session.borrow()));
        sync_fields(&mount, store.committed.take());
        let same_pictures = self.show_pictures(&mount, &scenes, passage);
        self.place_focus(&mount);
        // To measure forces a layout, and a step, a seek or a flip leaves every picture its room.
        let steady = !store.rearranged.take() && same_pictures && self.moment != before;
        let resized = !steady && measure(store, &mount);
        self.chart = plot.and_then(|plot| Chart::show(self.chart.take().filter(|_| steady), &mount, plot));
        self.reveal_spotlight(&mount);
        if resized {
            store.redraw();
        }
    }
}

impl App {
    fn place_focus(&mut self, mount: &Element) {
        let dialog = select(mount, "dialog").map(JsCast::unchecked_into::<HtmlDialogElement>);
        match dialog {
            Some(dialog) if !dialog.open() => {
                self.opener = focus::focused(mount);
                let _ = dialog.show_modal();
            }
            Some(_) => {}
            None => self.opener.take().iter().for_each(focus::focus),
        }
        let menu = select(mount, "g[aria-expanded=true]");
        match (&menu, &self.menu) {
            (Some(_), old) if *old != menu => select(mount, "[data-key^='menu choice']").iter().for_each(focus::focus),
            (None, Some(old)) if focus::focused(mount).is_none() && self.held.borrow().is_some() => focus::focus(old),
            _ => {}
        }
        self.menu = menu;
        self.held.take().into_iter().for_each(|held| held.restore(mount));
    }

    /// How the stage gets from the moment that it shows to the session's.
    fn passage(&mut self, session: &Session) -> Passage {
        let moment = (session.revision, session.position());
        let before = std::mem::replace(&mut self.moment, moment);
        let hurried = session.tick_interval().is_some_and(|interval| interval < 100);
        match moment.1 {
            position if position.abs_diff(before.1) > LEAP => Passage::Leap,
            _ if moment == before || hurried || session.display.reduced_motion => Passage::Still,
            position if position < before.1 => Passage::Backwards,
            _ => Passage::Forwards,
        }
    }

    /// Returns whether the same `svg` elements are on the page as before.
    fn show_pictures(&mut self, mount: &Element, scenes: &[(Rc<Scene>, bool)], passage: Passage) -> bool {
        let mut shown = std::mem::take(&mut self.pictures);
        let count = shown.len();
        for (svg, (scene, animated)) in select_all(mount, "svg.scene").into_iter().zip(scenes) {
            let known = shown.iter().position(|picture| picture.svg == svg);
            let picture = self.pictures.push_mut(known.map_or_else(|| Picture::new(svg), |index| shown.remove(index)));
            picture.show(scene, if *animated { passage } else { Passage::Leap });
        }
        shown.is_empty() && count == self.pictures.len()
    }

    /// Scrolls a spotlit panel into view within its own column, and never the page.
    fn reveal_spotlight(&mut self, mount: &Element) {
        let lit = select(mount, ".column > [data-lit]");
        if lit != self.lit
            && let Some(column) = lit.as_ref().or(self.lit.as_ref()).and_then(|panel| panel.parent_element())
        {
            let bottom = |element: &Element| element.get_bounding_client_rect().bottom() as i32;
            column.set_scroll_top(
                lit.as_ref().map_or(0, |panel| column.scroll_top() + bottom(panel) - bottom(&column) + 12),
            );
        }
        self.lit = lit;
    }
}

/// Gives each field its `data-value`. yew's own `value` would undo what is being typed at every tick.
fn sync_fields(mount: &Element, committed: bool) {
    let focused = focus::focused(mount);
    for field in select_all(mount, "[data-value]") {
        let typing = !committed && focused.as_ref() == Some(&field) && field.matches("[type=number]").unwrap_or(false);
        let (value, field) = (field.get_attribute("data-value"), field.unchecked_into::<HtmlInputElement>());
        if let Some(value) = value.filter(|value| !typing && *value != field.value()) {
            field.set_value(&value);
        }
    }
}

/// Notes the room that each picture has. Returns whether any has changed.
fn measure(store: &Store, mount: &Element) -> bool {
    let mut around = store.around.borrow_mut();
    let around = &mut *around;
    let widths = [
        (".stage .fit", &mut around.stage_width),
        (".sequence .fit", &mut around.sequence_width),
        (".ticks", &mut around.timeline_width),
    ];
    let mut changed = false;
    for (selector, known) in widths {
        let width = select(mount, selector).map_or(0, |element| element.client_width());
        // A scroll bar that comes and goes with the picture's height must not start a loop.
        if width > 0 && (width < *known || width > *known + 20) {
            (*known, changed) = (width, true);
        }
    }
    changed
}
