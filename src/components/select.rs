use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props<T: PartialEq> {
    pub label: AttrValue,
    pub choices: Vec<(String, T)>,
    /// If it is none of the choices, the first is shown.
    pub chosen: T,
    pub on_choose: Callback<T>,
}

#[component]
pub fn Select<T: Clone + PartialEq + 'static>(Props { label, choices, chosen, on_choose }: &Props<T>) -> Html {
    let (node, index) = (use_node_ref(), choices.iter().position(|choice| choice.1 == *chosen).unwrap_or(0));
    {
        // Once the user has chosen, the browser no longer follows the `selected` attribute.
        let node = node.clone();
        use_effect(move || {
            if let Some(select) = node.cast::<HtmlSelectElement>() {
                select.set_selected_index(index as i32);
            }
        });
    }
    let values: Vec<T> = choices.iter().map(|choice| choice.1.clone()).collect();
    let onchange = on_choose.reform(move |event: Event| {
        values[event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize].clone()
    });
    html! {
        <label class="select">
            <span class="label">{ label }</span>
            <select ref={node} {onchange}>{ for choices.iter().map(|(name, _)| html! { <option>{ name }</option> }) }</select>
        </label>
    }
}
