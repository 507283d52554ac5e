use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Each part of the stage, and what it draws.
    pub all: Vec<(String, String)>,
    /// `None` is the workbench's picture.
    pub chosen: Option<Vec<String>>,
    pub on_choose: Callback<Option<Vec<String>>>,
}

#[component]
pub fn PartChooser(Props { all, chosen, on_choose }: &Props) -> Html {
    let chip = |label: &str, title: &str, pressed: bool, parts: Option<Vec<String>>| {
        let onclick = on_choose.reform(move |_| parts.clone());
        html! { <button class="chip" title={title.to_owned()} aria-pressed={pressed.to_string()} {onclick}>{ label }</button> }
    };
    let part = |(name, draws): &(String, String)| {
        let mut parts = chosen.clone().unwrap_or_default();
        let pressed = parts.contains(name);
        parts.retain(|part| part != name);
        parts.extend((!pressed).then(|| name.clone()));
        chip(name, draws, pressed, Some(parts).filter(|parts| !parts.is_empty()))
    };
    html! {
        <div class="row" role="group" aria-label="Parts to show">
            <span class="label">{ "Show" }</span>
            { chip("the whole stage", "Fewer parts make a larger picture", chosen.is_none(), None) }
            { for all.iter().map(part) }
        </div>
    }
}
