//! Holds a session, and does in the browser what it asks for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Interval;
use gloo::utils::{document, window};
use js_sys::Function;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Element;
use yew::Callback;

use super::address::Address;
use super::element::Host;
use super::{files, keys};
use crate::engine::search::Report;
use crate::engine::{Place, Scenario};
use crate::lessons::Progress;
use crate::ui::job::Job;
use crate::ui::panels::{Drawn, Surroundings};
use crate::ui::session::{Action, Effect, Session};

const PROGRESS_KEY: &str = "faultscope.progress.v1";
/// Each may take as much memory as a search's limit allows.
const MOST_WORKERS: usize = 2;

pub struct Store {
    pub session: RefCell<Session>,
    pub around: RefCell<Surroundings>,
    /// What the last render drew.
    pub drawn: RefCell<Drawn>,
    pub on_redraw: RefCell<Callback<()>>,
    /// A field was committed, so it must show the session's value even while it has the focus.
    pub committed: Cell<bool>,
    /// The size, the theme or the screen may have changed since the last render.
    pub rearranged: Cell<bool>,
    pub host: Host,
    pub mount: RefCell<Option<Element>>,
    pub address: RefCell<Option<Address>>,
    host_dark: Cell<bool>,
    listeners: RefCell<Vec<EventListener>>,
    ticker: RefCell<Option<(u32, Interval)>>,
    workers: RefCell<Vec<Worker>>,
    /// What the last `change` event stood for.
    announced: RefCell<(u64, Scenario, Place)>,
}

struct Worker {
    job: Job,
    stop: Function,
    _hear: Closure<dyn Fn(Option<String>, Option<String>)>,
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.stop.call0(&JsValue::NULL);
    }
}

impl Store {
    pub fn new(host: Host) -> Rc<Store> {
        let mut session = Session::default();
        session.progress = stored_progress().unwrap_or_default();
        Rc::new(Store {
            announced: RefCell::new((session.revision, session.run.scenario().clone(), session.run.place())),
            session: RefCell::new(session),
            around: Surroundings {
                loader_url: host.loader_url(),
                site_url: host.site_url(),
                ..Surroundings::default()
            }
            .into(),
            drawn: RefCell::default(),
            on_redraw: RefCell::default(),
            committed: Cell::new(false),
            rearranged: Cell::new(true),
            host,
            mount: RefCell::default(),
            address: RefCell::default(),
            host_dark: Cell::new(false),
            listeners: RefCell::default(),
            ticker: RefCell::default(),
            workers: RefCell::default(),
        })
    }

    /// It holds the store weakly, so that nothing in the browser keeps a removed element's state alive.
    pub fn sender(self: &Rc<Store>) -> Callback<Action> {
        let store = Rc::downgrade(self);
        Callback::from(move |action| {
            store.upgrade().into_iter().for_each(|store| store.dispatch(Action::clone(&action)))
        })
    }

    pub fn attach(self: &Rc<Store>, mount: &Element, site: bool, owns_address: bool) {
        self.around.borrow_mut().site = site;
        self.mount.replace(Some(mount.clone()));
        let target = if owns_address { window().into() } else { self.host.element().into() };
        let send = self.sender();
        let mut listeners = files::listen(&target, &send);
        listeners.push(keys::listen(&target, self));
        listeners.push(EventListener::new(&self.host.element(), "fullscreenchange", move |_| {
            if document().fullscreen_element().is_none() {
                send.emit(Action::Present(false));
            }
        }));
        self.listeners.replace(listeners);
        if owns_address {
            self.session.borrow_mut().home = true;
            Address::take_over(self);
        }
    }

    pub fn detach(self: &Rc<Store>) {
        self.address.take();
        self.listeners.take();
        self.mount.take();
        self.on_redraw.take();
        self.session.borrow_mut().playback = None;
        self.dispatch(Action::CancelSearches);
    }

    pub fn set_appearance(self: &Rc<Store>, dark: bool, reduced_motion: bool) {
        let mut session = self.session.borrow_mut();
        session.display.reduced_motion = reduced_motion;
        if self.host_dark.replace(dark) != dark {
            session.display.dark = None;
        }
        drop(session);
        self.rearranged.set(true);
        self.settle();
    }

    pub fn dispatch(self: &Rc<Store>, action: Action) {
        if matches!(action, Action::Config(..) | Action::Bound(..)) {
            self.committed.set(true);
        }
        self.session.borrow_mut().dispatch(action);
        self.settle();
    }

    pub fn redraw(&self) {
        self.on_redraw.borrow().emit(());
    }

    /// Brings the browser in line with the session, after any change to it.
    pub fn settle(self: &Rc<Store>) {
        let effects = std::mem::take(&mut self.session.borrow_mut().effects);
        self.around.borrow_mut().dark = self.session.borrow().display.dark.unwrap_or(self.host_dark.get());
        let navigated = effects.contains(&Effect::Navigate);
        self.rearranged.set(self.rearranged.get() || navigated);
        Address::follow(self, navigated);
        effects.into_iter().for_each(|effect| self.perform(effect));
        self.keep_time();
        self.staff_jobs();
        self.redraw();
        self.announce();
    }

    fn announce(&self) {
        let (session, mut announced) = (self.session.borrow(), self.announced.borrow_mut());
        let (scenario, place) = (session.run.scenario(), session.run.place());
        let rewritten =
            std::mem::replace(&mut announced.0, session.revision) != session.revision && announced.1 != *scenario;
        if rewritten {
            announced.1 = scenario.clone();
        }
        let moved = std::mem::replace(&mut announced.2, place) != place;
        // A listener may call straight back in.
        drop((session, announced));
        if rewritten || moved {
            self.host.changed();
        }
    }

    fn keep_time(self: &Rc<Store>) {
        let wanted = self.session.borrow().tick_interval();
        if self.ticker.borrow().as_ref().map(|ticker| ticker.0) != wanted {
            let send = self.sender();
            self.ticker
                .replace(wanted.map(|interval| (interval, Interval::new(interval, move || send.emit(Action::Tick)))));
        }
    }

    /// Stops the workers whose jobs are over, and starts one for each of the oldest pending jobs.
    fn staff_jobs(self: &Rc<Store>) {
        let (session, mut workers) = (self.session.borrow(), self.workers.borrow_mut());
        let wanted: Vec<&Job> = session.jobs.pending().take(MOST_WORKERS).collect();
        workers.retain(|worker| wanted.contains(&&worker.job));
        for &job in &wanted {
            if workers.iter().all(|worker| worker.job != *job) {
                let (send, heard) = (self.sender(), job.clone());
                let hear = Closure::<dyn Fn(_, _)>::new(move |report: Option<String>, error: Option<String>| {
                    let read = |json: String| Report::from_json(&json).map_err(|problem| problem.message);
                    send.emit(Action::Heard(heard.clone(), report.ok_or(error.unwrap_or_default()).and_then(read)));
                });
                workers.push(Worker {
                    job: job.clone(),
                    stop: self.host.start_search(&job.0, hear.as_ref()),
                    _hear: hear,
                });
            }
        }
    }

    fn perform(self: &Rc<Store>, effect: Effect) {
        let send = self.sender();
        match effect {
            Effect::Navigate => {}
            Effect::FetchLesson(id) => {
                let fetched = JsFuture::from(self.host.lesson_text(&id));
                spawn_local(async move {
                    let text = fetched.await.map(|text| text.as_string().unwrap_or_default()).map_err(files::message);
                    send.emit(Action::LessonFetched { id, text });
                });
            }
            Effect::SaveProgress => self.save_progress(),
            // Where the browser refuses, Present still fills the window.
            Effect::Fullscreen(true) => files::call_quietly(&self.host.element(), "requestFullscreen"),
            Effect::Fullscreen(false) if document().fullscreen_element().is_some() => {
                files::call_quietly(&document(), "exitFullscreen")
            }
            Effect::Fullscreen(false) => {}
            Effect::Download { name, mime, text } => files::download(&name, &files::blob(mime, &text)),
            Effect::DownloadStage { name, png } => files::download_stage(self, name, png),
            Effect::Copy(text) => files::copy(&text, send),
        }
    }

    /// Adds to what other tabs have stored. With storage blocked, progress lasts as long as the page.
    fn save_progress(&self) {
        let progress = &mut self.session.borrow_mut().progress;
        progress.merge(&stored_progress().unwrap_or_default());
        if let Ok(Some(storage)) = window().local_storage() {
            let _ = storage.set_item(PROGRESS_KEY, &progress.to_json());
        }
    }
}

fn stored_progress() -> Option<Progress> {
    Progress::parse(&window().local_storage().ok()??.get_item(PROGRESS_KEY).ok()??).ok()
}
