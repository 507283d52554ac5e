use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub address: AttrValue,
    pub children: Html,
}

/// A link that opens in a new tab, so that the run on screen stays.
#[component]
pub fn OutsideLink(props: &Props) -> Html {
    html! { <a href={&props.address} target="_blank" rel="noopener noreferrer">{ props.children.clone() }</a> }
}
