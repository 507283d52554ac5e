use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Its name, which shows while it is empty.
    pub label: AttrValue,
    pub text: AttrValue,
    #[prop_or(1)]
    pub lines: u8,
    #[prop_or_default]
    pub class: Classes,
    pub on_input: Callback<String>,
}

/// Text that is acted on as it is typed.
#[component]
pub fn TextField(Props { label, text, lines, class, on_input }: &Props) -> Html {
    let oninput = on_input.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    let class = classes!("text-field", class.clone());
    html! {
        if *lines == 1 {
            <input {class} aria-label={label} placeholder={label} value={text} {oninput} />
        } else {
            <textarea {class} rows={lines.to_string()} aria-label={label} placeholder={label} value={text} {oninput} />
        }
    }
}
