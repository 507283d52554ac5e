//! What every panel is given, and the controls that they share.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::html::{TargetCast, onchange, onclick, oninput};
use yew::{Callback, Event, InputEvent};

use super::el::{El, el, text};
use crate::engine::{Plot, Run, View};
use crate::ui::scene::Scene;
use crate::ui::session::{Action, Draft, Session, Side};

/// What the element knows of where it stands.
#[derive(Clone, Default, PartialEq)]
pub struct Surroundings {
    /// It is the whole page, with its own navigation.
    pub site: bool,
    pub dark: bool,
    /// In CSS pixels, as last laid out. 0 until then.
    pub stage_width: i32,
    pub sequence_width: i32,
    pub timeline_width: i32,
    pub loader_url: String,
    pub site_url: String,
}

/// One side's run at the position shown.
pub struct Frame<'a> {
    pub side: Side,
    pub run: &'a Run,
    pub view: Box<dyn View>,
    /// `(name, before, after)`.
    pub changes: Vec<[String; 3]>,
}

/// What is left to do once the DOM is up to date.
#[derive(Default)]
pub struct Drawn {
    /// In document order, each with whether its items are animated.
    pub scenes: Vec<(Rc<Scene>, bool)>,
    pub plot: Option<Plotted>,
}

pub struct Plotted {
    pub plot: Plot,
    /// The position to mark on it.
    pub cursor: Option<u64>,
    /// Nothing past this x is drawn.
    pub horizon: u64,
}

pub struct Page<'a> {
    pub session: &'a Session,
    pub around: &'a Surroundings,
    pub frames: Vec<Frame<'a>>,
    pub send: Callback<Action>,
    pub drawn: RefCell<Drawn>,
}

impl<'a> Page<'a> {
    pub fn new(session: &'a Session, around: &'a Surroundings, send: Callback<Action>) -> Page<'a> {
        let frame = |(run, side): (&'a Run, Side)| {
            let (view, changes) = run.replay().view_with_changes(run.position());
            Frame { side, run, view, changes }
        };
        let frames = session.sides().into_iter().zip([Side::Left, Side::Right]).map(frame).collect();
        Page { session, around, frames, send, drawn: RefCell::default() }
    }

    pub fn left(&self) -> &Frame<'a> {
        &self.frames[0]
    }

    /// A callback that ignores its event.
    pub fn callback<E: 'static>(&self, action: Action) -> Callback<E> {
        let send = self.send.clone();
        Callback::from(move |_| send.emit(action.clone()))
    }

    #[inline(never)]
    pub fn on_click(&self, element: El, action: Action) -> El {
        element.listen(Rc::new(onclick::Wrapper::new(self.callback(action))))
    }

    #[inline(never)]
    pub fn button(&self, label: &str, action: Action) -> El {
        self.on_click(text("button", label), action)
    }

    pub fn primary(&self, label: &str, action: Action) -> El {
        self.button(label, action).set("class", "primary")
    }

    /// One of several, of which one is chosen.
    pub fn choice(&self, label: &str, chosen: bool, action: Action) -> El {
        self.button(label, action).state("aria-pressed", chosen)
    }

    /// Sends a field's value when it is committed.
    pub fn on_change(&self, field: El, action: Box<dyn Fn(String) -> Action>) -> El {
        let send = self.send.clone();
        field.listen(Rc::new(onchange::Wrapper::new(Callback::from(move |event: Event| {
            send.emit(action(value_of(&event)))
        }))))
    }

    /// Sends a field's value as it is typed or dragged.
    pub fn on_input(&self, field: El, action: Box<dyn Fn(String) -> Action>) -> El {
        let send = self.send.clone();
        field.listen(Rc::new(oninput::Wrapper::new(Callback::from(move |event: InputEvent| {
            send.emit(action(value_of(&event)))
        }))))
    }

    pub fn draft_field(&self, field: El, draft: Draft, default: &str) -> El {
        let field = field.value(self.session.display.draft(draft).unwrap_or(default)).set("spellcheck", "false");
        self.on_input(field, Box::new(move |text| Action::Draft(draft, text)))
    }

    /// A titled panel. A lesson spotlights it by its `name`.
    pub fn panel(&self, name: &'static str, title: &str) -> El {
        self.lit(el("section.panel").set("data-panel", name), name).with(text("h2", title))
    }

    pub fn lit(&self, element: El, name: &str) -> El {
        element.flag("data-lit", self.spotlight() == Some(name))
    }

    /// The beat's spotlight, until the learner takes over.
    pub fn spotlight(&self) -> Option<&'static str> {
        let study = self.session.lesson_on_screen()?;
        study.current().spotlight.filter(|_| study.scripted.steps == self.session.run.scenario().steps)
    }

    /// A prediction is awaited, so what would give it away is kept back.
    pub fn is_asking(&self) -> bool {
        self.session.lesson_on_screen().is_some_and(|study| study.is_asking())
    }
}

/// Inputs, selects and text areas all have a `value`, which is read by name.
fn value_of(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

pub fn fold(selector: &'static str, summary: &str) -> El {
    el(selector).with(text("summary", summary))
}
