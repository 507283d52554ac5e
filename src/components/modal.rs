use wasm_bindgen::UnwrapThrowExt;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::icon::{Glyph, Icon};
use crate::browser::focus::{focus, focused_beside};
use crate::hooks::use_kept_focus;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub on_close: Callback<()>,
    pub children: Html,
}

/// A dialog that is open for as long as it is rendered.
#[component]
pub fn Modal(props: &Props) -> Html {
    let node = use_node_ref();
    // The rest of the page is inert, so it cannot take a focus that is lost in here.
    use_kept_focus(&node);
    use_effect_with(node.clone(), |node| {
        let dialog: HtmlDialogElement = node.cast().unwrap_throw();
        let opener = focused_beside(&dialog);
        dialog.show_modal().unwrap_throw();
        move || {
            dialog.close();
            if let Some(opener) = opener {
                focus(&opener);
            }
        }
    });
    // Its content fills it, so only a press on the backdrop is aimed at the dialog itself.
    let onpointerdown = {
        let (node, on_close) = (node.clone(), props.on_close.clone());
        Callback::from(move |event: PointerEvent| {
            if event.target() == node.get().map(Into::into) {
                on_close.emit(());
            }
        })
    };
    html! {
        <dialog ref={node} tabindex="-1" aria-label={&props.title} oncancel={props.on_close.reform(drop)} {onpointerdown}>
            <div class="sheet">
                <div class="heading">
                    <h2>{ &props.title }</h2>
                    <button class="quiet" aria-label="Close" onclick={props.on_close.reform(drop)}>
                        <Icon glyph={Glyph::Close} />
                    </button>
                </div>
                { props.children.clone() }
            </div>
        </dialog>
    }
}
