//! Keeps the address bar and the session in step.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::JsValue;

use super::store::Store;
use crate::ui::link::Route;
use crate::ui::session::Action;

/// Browsers refuse more than about 100 changes of address in 10 seconds, so past this many they are put off.
const BURST: u32 = 40;
const BURST_WINDOW: f64 = 10_000.0;
/// A write costs about as much as drawing a step. So in a streak of changes, as from a drag or a held key, only the
/// first few are written at once.
const STREAK: u32 = 3;
const STREAK_GAP: f64 = 80.0;
const DELAY: u32 = 250;
/// Compressing more written steps than this would be felt in a step, so that is put off too.
const QUICK_STEPS: usize = 500;

pub struct Address {
    /// What the address stands for, or will once `delayed` fires.
    route: Route,
    delayed: Option<Timeout>,
    /// The session is opening what the address says, which must not be written back as a new entry.
    opening: bool,
    /// When the present burst of writes began, and how many it has had.
    burst: (f64, u32),
    /// When the last change came, and how many its streak has had.
    streak: (f64, u32),
    _listeners: [EventListener; 2],
}

impl Address {
    pub fn take_over(store: &Rc<Store>) {
        let listen = |event: &'static str, react: fn(&Rc<Store>)| {
            let store = Rc::downgrade(store);
            EventListener::new(&window(), event, move |_| store.upgrade().iter().for_each(react))
        };
        let _listeners = [listen("hashchange", Address::read), listen("beforeunload", Address::flush)];
        store.address.replace(Some(Address {
            route: Route::Home,
            delayed: None,
            opening: false,
            burst: (0.0, 0),
            streak: (0.0, 0),
            _listeners,
        }));
        Address::read(store);
    }

    fn read(store: &Rc<Store>) {
        if let Some(address) = store.address.borrow_mut().as_mut() {
            (address.opening, address.delayed) = (true, None);
        }
        store.dispatch(Action::Address(window().location().hash().unwrap_or_default()));
    }

    fn flush(store: &Rc<Store>) {
        store.address.borrow_mut().iter_mut().for_each(Address::write_delayed);
    }

    /// With `navigated`, Back returns to where the session was. Otherwise the present entry is rewritten.
    pub fn follow(store: &Rc<Store>, navigated: bool) {
        let (session, mut address) = (store.session.borrow(), store.address.borrow_mut());
        let Some(address) = address.as_mut() else { return };
        let route = session.route();
        // An iframe's entries would be its host's, and stand between the reader and the page before.
        let navigated = navigated && store.around.borrow().site;
        if std::mem::take(&mut address.opening) {
            address.opening = session.is_fetching_lesson();
            address.route = route;
        } else if route != address.route {
            if navigated {
                address.write_delayed();
            }
            address.route = route;
            if navigated || session.run.scenario().steps.len() <= QUICK_STEPS && address.may_write_now() {
                address.delayed = None;
                write(&address.route, navigated);
            } else {
                let store = Rc::downgrade(store);
                address.delayed = Some(Timeout::new(DELAY, move || store.upgrade().iter().for_each(Address::flush)));
            }
        }
        let name = if session.home { "real distributed-systems bugs, replayed" } else { session.spec().name };
        let title = format!("Faultscope: {name}");
        if document().title() != title {
            document().set_title(&title);
        }
    }

    fn may_write_now(&mut self) -> bool {
        let now = js_sys::Date::now();
        self.streak = (now, if now - self.streak.0 > STREAK_GAP { 1 } else { self.streak.1 + 1 });
        if self.streak.1 > STREAK {
            return false;
        }
        self.burst = if now - self.burst.0 > BURST_WINDOW { (now, 1) } else { (self.burst.0, self.burst.1 + 1) };
        self.burst.1 <= BURST
    }

    fn write_delayed(&mut self) {
        if self.delayed.take().is_some() {
            write(&self.route, false);
        }
    }
}

fn write(route: &Route, new_entry: bool) {
    let (Ok(history), Ok(fragment)) = (window().history(), route.to_fragment()) else { return };
    let _ = match new_entry {
        true => history.push_state_with_url(&JsValue::NULL, "", Some(&fragment)),
        false => history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment)),
    };
}
