use faultscope_session::Notice;
use faultscope_session::view::ScreenView;
use yew::prelude::*;

use super::check::Check;
use super::compare::Compare;
use super::diagnose::Diagnose;
use super::editor::Editor;
use super::figure::Figure;
use super::home::Home;
use super::lessons::Lessons;
use super::story::Story;
use super::workbench::Workbench;
use crate::talk::TalkEditor;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: ScreenView,
    /// A screen that has a timeline shows it there.
    pub notice: Option<Notice>,
}

#[component]
pub fn Screen(Props { view, notice }: &Props) -> Html {
    match view.clone() {
        ScreenView::Home(view) => html! { <Home {view} /> },
        ScreenView::Diagnose(view) => html! { <Diagnose {view} /> },
        ScreenView::Loading(name) => html! { <p class="plain-screen" role="status">{ format!("Loading {name}…") }</p> },
        ScreenView::Failed(cause) => {
            html! { <div class="plain-screen"><p class="bad" role="alert">{ format!("✕ {cause}") }</p></div> }
        }
        ScreenView::Lessons(view) => html! { <Lessons {view} /> },
        ScreenView::Story(view) => html! { <Story {view} /> },
        ScreenView::Figure(view) => html! { <Figure {view} /> },
        ScreenView::Play(view) => html! { <Workbench {view} notice={notice.clone()} /> },
        ScreenView::Talk(view) => html! { <TalkEditor {view} notice={notice.clone()} /> },
        ScreenView::Compare(view) => html! { <Compare {view} notice={notice.clone()} /> },
        ScreenView::Edit(view) => html! { <Editor {view} notice={notice.clone()} /> },
        ScreenView::Check(view) => html! { <Check {view} /> },
    }
}
