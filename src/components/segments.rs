use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props<T: PartialEq> {
    pub label: AttrValue,
    pub choices: Vec<(String, T)>,
    pub chosen: T,
    pub on_choose: Callback<T>,
    #[prop_or_default]
    pub class: Classes,
}

/// A row of buttons, of which at most one is chosen.
#[component]
pub fn Segments<T: Clone + PartialEq + 'static>(props: &Props<T>) -> Html {
    let button = |(label, value): &(String, T)| {
        let (pressed, value) = (*value == props.chosen, value.clone());
        let onclick = props.on_choose.reform(move |_| value.clone());
        html! { <button aria-pressed={pressed.to_string()} {onclick}>{ label }</button> }
    };
    html! {
        <div class={classes!("segments", props.class.clone())} role="group" aria-label={&props.label}>
            { for props.choices.iter().map(button) }
        </div>
    }
}
