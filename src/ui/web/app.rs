//! The one yew component. It renders the panels, then does what a virtual DOM cannot.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlInputElement};
use yew::{Component, Context, Html, Properties};

use super::focus::{self, Held};
use super::motion::Shown;
use super::store::Store;
use super::{plot, select, select_all};
use crate::ui::panels::{self, Page};
use crate::ui::session::LEAP;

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
    stages: Vec<Shown>,
    /// The revision and position that the stages show.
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
        sync_fields(&mount, store.committed.take());
        self.place_focus(&mount);
        let resized = measure(store, &mount);
        if let (Some((plot, cursor)), Some(canvas)) = (&store.drawn.borrow().plot, select(&mount, "canvas")) {
            let session = store.session.borrow();
            let asking = session.lesson_on_screen().is_some_and(|study| study.is_asking());
            plot::paint(canvas.unchecked_into(), plot, *cursor, asking || session.is_sweeping());
        }
        self.reveal_spotlight(&mount);
        // Last, since to measure anything after it would take a second layout.
        self.move_stages(store, &mount, resized);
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

    fn move_stages(&mut self, store: &Store, mount: &Element, resized: bool) {
        let svgs = select_all(mount, ".stage svg");
        let stages: Vec<Shown> =
            svgs.into_iter().zip(&store.drawn.borrow().stages).map(|(svg, scene)| Shown::of(svg, scene)).collect();
        let session = store.session.borrow();
        let moment = (session.revision, session.position());
        let hurried = session.tick_interval().is_some_and(|interval| interval < 100);
        let leapt = moment.1.abs_diff(self.moment.1) > LEAP;
        if moment != self.moment && !resized && !hurried && !leapt && !session.display.reduced_motion {
            for (now, before) in stages.iter().zip(&self.stages) {
                now.animate_from(before, moment.1 < self.moment.1);
            }
        }
        (self.stages, self.moment) = (stages, moment);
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
