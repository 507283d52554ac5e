use faultscope_session::Action;
use yew::prelude::*;

use crate::hooks::use_dispatch;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: AttrValue,
    pub label: AttrValue,
    pub text: AttrValue,
}

#[component]
pub fn Copyable(Props { name, label, text }: &Props) -> Html {
    let onclick = use_dispatch().on(Action::Copy(text.to_string()));
    html! {
        <div class="copyable">
            <h3>{ label }</h3>
            <textarea {name} readonly=true rows="2" aria-label={label} value={text} />
            <button aria-label={format!("Copy: {label}")} {onclick}>{ "Copy" }</button>
        </div>
    }
}
