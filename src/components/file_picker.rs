use gloo::file::File;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub on_pick: Callback<File>,
}

#[component]
pub fn FilePicker(props: &Props) -> Html {
    let on_pick = props.on_pick.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            on_pick.emit(file.into());
        }
        // So that the same file can be picked again once it is mended.
        input.set_value("");
    };
    html! { <label class="picker">{ &props.label }<input class="unseen" type="file" {onchange} /></label> }
}
