//! What the loader (`static/faultscope.js`) calls, and what it provides.

use std::rc::Rc;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::AppHandle;

use super::app::{App, Props};
use super::store::Store;
use crate::engine::document::{self, string_literal};
use crate::engine::scenario::read_fixes;
use crate::engine::{Problem, Scenario, Taken};
use crate::protocols::CATALOG;
use crate::ui::job::Job;
use crate::ui::link::Bookmark;
use crate::ui::session::{Action, Mode, Session, Side};

#[wasm_bindgen]
extern "C" {
    /// The loader's side of one element.
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method, js_name = lessonText)]
    pub fn lesson_text(this: &Host, id: &str) -> Promise;

    /// Runs a job in a worker. `hear` gets a report, or else an error. Returns the function that stops it.
    #[wasm_bindgen(method, js_name = startSearch)]
    pub fn start_search(this: &Host, job: &str, hear: &JsValue) -> Function;

    #[wasm_bindgen(method)]
    pub fn changed(this: &Host);

    #[wasm_bindgen(method, getter)]
    pub fn element(this: &Host) -> Element;

    #[wasm_bindgen(method, getter, js_name = loaderUrl)]
    pub fn loader_url(this: &Host) -> String;

    #[wasm_bindgen(method, getter, js_name = siteUrl)]
    pub fn site_url(this: &Host) -> String;
}

#[wasm_bindgen]
pub fn styles() -> String {
    concat!(
        include_str!("../../../styles/tokens.css"),
        include_str!("../../../styles/controls.css"),
        include_str!("../../../styles/panels.css"),
        include_str!("../../../styles/pictures.css"),
        include_str!("../../../styles/layout.css"),
    )
    .into()
}

/// One element's state. It outlives its place in a document, so that moving the element loses nothing.
#[wasm_bindgen]
pub struct Scope {
    store: Rc<Store>,
    app: std::cell::Cell<Option<AppHandle<App>>>,
}

#[wasm_bindgen]
impl Scope {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host) -> Scope {
        Scope { store: Store::new(host), app: None.into() }
    }

    /// With `site`, it is the whole page. With `address`, it owns the address bar and the page's keys.
    pub fn attach(&self, mount: Element, site: bool, address: bool) {
        self.store.attach(&mount, site, address);
        self.app.set(Some(yew::Renderer::<App>::with_root_and_props(mount, Props(self.store.clone())).render()));
    }

    pub fn detach(&self) {
        self.app.take().into_iter().for_each(AppHandle::destroy);
        self.store.detach();
    }

    #[wasm_bindgen(js_name = setAppearance)]
    pub fn set_appearance(&self, dark: bool, reduced_motion: bool) {
        self.store.set_appearance(dark, reduced_motion);
    }

    pub fn redraw(&self) {
        self.store.rearranged.set(true);
        self.store.redraw();
    }

    /// Shows a scenario or a lesson, or else what is wrong with it.
    pub fn open(&self, name: String, bytes: &[u8]) {
        self.store.dispatch(super::files::opening(name, bytes));
    }

    #[wasm_bindgen(js_name = openLesson)]
    pub fn open_lesson(&self, id: String, text: String) {
        self.store.dispatch(Action::LessonFetched { id, text: Ok(text) });
    }

    /// Returns the id to fetch, and hand to `openLesson`.
    #[wasm_bindgen(js_name = expectLesson)]
    pub fn expect_lesson(&self, id: &str) -> Result<String, JsError> {
        self.change(&mut |session| session.expect_lesson(id, Bookmark::default(), false))
    }

    #[wasm_bindgen(js_name = setMode)]
    pub fn set_mode(&self, mode: &str, after_content: bool) -> Result<(), JsError> {
        let mode = Mode::parse(mode).map_err(Problem::new)?;
        self.change(&mut |session| {
            // What was wrong with the element's content stays said.
            let refusal = session.notice.take().filter(|notice| notice.error);
            session.apply(Action::Mode(mode))?;
            session.notice = refusal.filter(|_| after_content);
            Ok(String::new())
        })
        .map(drop)
    }

    pub fn fail(&self, message: String) {
        self.store.dispatch(Action::Fail(message));
    }

    pub fn load(&self, text: &str) -> Result<(), JsError> {
        self.change(&mut |session| {
            session.show(Scenario::play(text, CATALOG)?);
            session.notice = None;
            Ok(String::new())
        })
        .map(drop)
    }

    pub fn step(&self, text: &str) -> Result<String, JsError> {
        self.change(&mut |session| {
            Ok(match session.take(&[text])? {
                Taken::Applied => "{\"applied\":true}".into(),
                Taken::Skipped(reason) => format!("{{\"applied\":false,\"reason\":{}}}", string_literal(&reason)),
            })
        })
    }

    pub fn seek(&self, position: usize) -> Result<(), JsError> {
        let session = self.store.session.borrow();
        let position = session.axis().position(crate::engine::Place::of(session.run.replay(), position));
        drop(session);
        self.apply(Action::Seek(position))
    }

    /// Takes `{"fixes": [...]}`.
    #[wasm_bindgen(js_name = setFixes)]
    pub fn set_fixes(&self, json: &str) -> Result<(), JsError> {
        let root = document::parse_json(json)?;
        root.required("fixes")?;
        let fixes = read_fixes(&root, "fixes", self.store.session.borrow().spec())?;
        self.apply(Action::Fixes(Side::Left, fixes))
    }

    /// Takes `{"bounds": {...}}`, and returns the job for `search`.
    #[wasm_bindgen(js_name = checkJob)]
    pub fn check_job(&self, json: &str) -> Result<String, JsError> {
        let (root, session) = (document::parse_json(json)?, self.store.session.borrow());
        root.only_keys("option", &["bounds"])?;
        Ok(Job::check(session.run.scenario(), session.run.scenario().read_bounds(&root)?).0)
    }

    pub fn position(&self) -> usize {
        self.store.session.borrow().run.position()
    }

    pub fn length(&self) -> usize {
        self.store.session.borrow().run.length()
    }

    pub fn facts(&self) -> String {
        self.store.session.borrow().run.view().facts()
    }

    /// Separated by spaces.
    pub fn violations(&self) -> String {
        let session = self.store.session.borrow();
        session.spec().property_ids(session.run.view().violations()).join(" ")
    }

    pub fn scenario(&self) -> String {
        self.store.session.borrow().run.scenario().to_json()
    }
}

impl Scope {
    fn change(&self, change: &mut dyn FnMut(&mut Session) -> Result<String, Problem>) -> Result<String, JsError> {
        let result = change(&mut self.store.session.borrow_mut());
        self.store.settle();
        Ok(result?)
    }

    fn apply(&self, action: Action) -> Result<(), JsError> {
        self.change(&mut |session| session.apply(action.clone()).map(|()| String::new())).map(drop)
    }
}
