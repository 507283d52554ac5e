use faultscope_session::view::ExampleView;
use faultscope_session::{Action, Editing};
use yew::prelude::*;

use crate::hooks::use_dispatch;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: ExampleView,
}

#[component]
pub fn ExampleRow(Props { view }: &Props) -> Html {
    let (dispatch, example) = (use_dispatch(), view.example);
    let lesson = match (view.lesson.done, view.lesson.begun) {
        (true, _) => "✓ Lesson",
        (_, true) => "Continue",
        _ => "Lesson",
    };
    let button = |label: &'static str, class: Option<&'static str>, action| {
        html! { <button {class} aria-label={format!("{label}: {}", example.title)} onclick={dispatch.on(action)}>{ label }</button> }
    };
    html! {
        <li class="example" data-example={example.id}>
            <div>
                <h3>{ example.title }</h3>
                <p class="hint">{ example.summary }</p>
            </div>
            <div class="row">
                { button(lesson, Some(if view.lesson.done { "good" } else { "ready" }), Action::Lesson(view.lesson.id.clone())) }
                { button("Play", None, Action::Edit(Editing::Play(example.text))) }
                { button("Edit", None, Action::Edit(Editing::Open(example.text.into()))) }
            </div>
        </li>
    }
}
