use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: AttrValue,
}

/// One of the engine's sentences. Its only markup is `code` in backticks, since it may quote a model's own text.
#[component]
pub fn Inline(props: &Props) -> Html {
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ piece }</code> }
        } else {
            Html::from(piece)
        }
    };
    props.text.split('`').enumerate().map(piece).collect()
}
