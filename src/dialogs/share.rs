use faultscope_formats::export::{element_snippet, iframe_snippet, lesson_snippet};
use faultscope_session::{Action, Export};
use yew::prelude::*;

use crate::browser::host::Embedding;
use crate::components::copyable::Copyable;
use crate::hooks::use_dispatch;

const EXPORTS: [(&str, Export); 5] = [
    ("Run as TOML", Export::Toml),
    ("Stage as SVG", Export::Svg),
    ("Stage as PNG", Export::Png),
    ("Mermaid diagram", Export::Mermaid),
    ("Markdown transcript", Export::Markdown),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub fragment: Result<String, String>,
    pub lesson: Option<String>,
}

#[component]
pub fn Share(props: &Props) -> Html {
    let (dispatch, Embedding { loader_url, site_url, .. }) = (use_dispatch(), use_context().unwrap_or_default());
    let links = match &props.fragment {
        Ok(fragment) => {
            let element = props
                .lesson
                .as_ref()
                .map_or_else(|| element_snippet(&loader_url, fragment, &[]), |id| lesson_snippet(&loader_url, id));
            html! {
                <>
                    <Copyable name="link" label="A link to this moment" text={format!("{site_url}{fragment}")} />
                    <Copyable name="element" label="The element, for your docs" text={element} />
                    <Copyable name="iframe" label="An iframe, where scripts are not allowed" text={iframe_snippet(&site_url, fragment)} />
                </>
            }
        }
        Err(cause) => html! { <p class="bad">{ cause }</p> },
    };
    let export = |(label, what)| html! { <button onclick={dispatch.on(Action::Export(what))}>{ label }</button> };
    html! {
        <>
            { links }
            <h3>{ "Save" }</h3>
            <div class="row">{ for EXPORTS.map(export) }</div>
        </>
    }
}
