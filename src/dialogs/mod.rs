//! The dialogs.

mod about;
mod all_steps;
mod branches;
mod edit_steps;
mod offer;
mod open;
mod share;

use faultscope_session::view::DialogView;
use faultscope_session::{Action, KEYS, Notice};
use yew::prelude::*;

use crate::components::fields::Fields;
use crate::components::modal::Modal;
use crate::components::notice::Notices;
use crate::hooks::use_dispatch;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: DialogView,
    pub notice: Option<Notice>,
}

#[component]
pub fn Dialogs(props: &Props) -> Html {
    let dispatch = use_dispatch();
    let key = |(keys, effect): &(&str, &str)| html! { <div><dt><kbd>{ *keys }</kbd></dt><dd>{ *effect }</dd></div> };
    let (title, body) = match props.view.clone() {
        DialogView::Share(view) => ("Share", html! { <share::Share {view} /> }),
        DialogView::Open => ("Open", html! { <open::Open /> }),
        DialogView::AllSteps { offers, can_search } => {
            ("All steps", html! { <all_steps::AllSteps {offers} {can_search} /> })
        }
        DialogView::EditSteps { steps, usages } => {
            ("Edit the steps", html! { <edit_steps::EditSteps {steps} {usages} /> })
        }
        DialogView::Config(fields) => (
            "Config",
            html! { <Fields {fields} on_commit={dispatch.with(|(key, value)| Action::Config { key, value })} /> },
        ),
        DialogView::Branches(view) => ("Branches", html! { <branches::Branches {view} /> }),
        DialogView::About(model) => ("Sources and limits", html! { <about::About {model} /> }),
        DialogView::Keys => ("Keys", html! { <dl class="pairs">{ for KEYS.iter().map(key) }</dl> }),
    };
    html! {
        <Modal {title} on_close={dispatch.on(Action::Dialog(None))}>
            { body }
            <Notices notice={props.notice.clone()} />
        </Modal>
    }
}
