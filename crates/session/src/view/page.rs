//! The whole element. Only the screen that is shown is worked out.

use std::rc::Rc;

use faultscope_engine::Model;
use faultscope_formats::link::Mode;
use strum::IntoStaticStr;

use super::check::{CheckView, searched};
use super::compare::CompareView;
use super::diagnose::DiagnoseView;
use super::dialog::DialogView;
use super::editor::EditorView;
use super::examples::ExampleView;
use super::figure::FigureView;
use super::home::HomeView;
use super::lessons::{LessonsView, lessons_of};
use super::story::StoryView;
use super::workbench::WorkbenchView;
use crate::action::{Action, Notice};
use crate::display::Screen;
use crate::editor::text_of;
use crate::examples::example_of;
use crate::session::Session;
use crate::talk::view::TalkView;

#[derive(Clone, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ScreenView {
    Home(Rc<HomeView>),
    Diagnose(Rc<DiagnoseView>),
    Loading(String),
    Failed(String),
    Lessons(LessonsView),
    Story(Rc<StoryView>),
    Figure(Rc<FigureView>),
    Play(Rc<WorkbenchView>),
    Talk(Rc<TalkView>),
    Compare(Rc<CompareView>),
    Check(Rc<CheckView>),
    Edit(Rc<EditorView>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeaderView {
    /// The model and the mode. The front page has none.
    pub run: Option<(Model, Mode)>,
    /// The model has a text to edit.
    pub editable: bool,
    /// What the way to the talk's editor says, where there is one.
    pub talk: Option<&'static str>,
}

#[derive(Clone, PartialEq)]
pub struct PageView {
    pub header: Option<HeaderView>,
    pub screen: ScreenView,
    pub notice: Option<Notice>,
    pub dialog: Option<DialogView>,
    pub presenting: bool,
}

impl PageView {
    pub fn of(session: &Session) -> PageView {
        let display = &session.display;
        let screen = match (&display.screen, session.mode, session.story()) {
            (Screen::Home, ..) => ScreenView::Home(HomeView::of(session).into()),
            (Screen::Diagnose, ..) => ScreenView::Diagnose(DiagnoseView::of(session).into()),
            (Screen::Loading(name), ..) => ScreenView::Loading(name.clone()),
            (Screen::Failed(cause), ..) => ScreenView::Failed(cause.clone()),
            (Screen::Draft, ..) => ScreenView::Edit(EditorView::of(session).into()),
            _ if display.figure => ScreenView::Figure(FigureView::of(session).into()),
            (_, _, Some(study)) => ScreenView::Story(StoryView::of_lesson(session, study).into()),
            (_, Mode::Compare, _) => ScreenView::Compare(CompareView::of(session).into()),
            (_, Mode::Check, _) => ScreenView::Check(CheckView::of(session).into()),
            _ if display.present => ScreenView::Story(StoryView::of_run(session).into()),
            _ if let Some(draft) = session.draft() => ScreenView::Talk(TalkView::of(session, draft).into()),
            (_, Mode::Edit, _) => ScreenView::Edit(EditorView::of(session).into()),
            (_, Mode::Play, _) => ScreenView::Play(WorkbenchView::of(session).into()),
            (_, Mode::Learn, _) => ScreenView::Lessons(LessonsView {
                headline: session.spec().editorial.headline.clone(),
                lessons: match example_of(&session.run().scenario().model) {
                    Some(example) => vec![ExampleView::of(example, &session.learning.progress).lesson],
                    None => lessons_of(session.spec(), &session.learning.progress),
                },
            }),
        };
        let talk = matches!(screen, ScreenView::Play(_))
            .then(|| if session.latest_talk().is_some() { "Continue your talk" } else { "Make a talk" });
        let header = match screen {
            _ if matches!(display.screen, Screen::Home | Screen::Diagnose | Screen::Draft) => {
                Some(HeaderView::default())
            }
            ScreenView::Loading(_) | ScreenView::Failed(_) | ScreenView::Story(_) | ScreenView::Figure(_) => None,
            _ => Some(HeaderView {
                run: Some((session.run().scenario().model.clone(), session.mode)),
                editable: text_of(session.run().scenario()).is_some(),
                talk,
            }),
        };
        PageView {
            header: header.filter(|_| !display.present),
            screen,
            notice: session.notice.clone().or_else(|| search_in_progress(session)),
            dialog: DialogView::of(session),
            presenting: display.present,
        }
    }
}

/// A search that was asked for is always in view, with its Cancel.
fn search_in_progress(session: &Session) -> Option<Notice> {
    let ticket = session.checker.jobs.ticket(&session.checker.request.as_ref()?.job);
    Some(Notice {
        error: false,
        text: format!("Searching: {}", searched(&ticket.report)),
        offer: Some(("Cancel", Action::CancelSearches)),
    })
}
