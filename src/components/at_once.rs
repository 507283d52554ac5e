//! Text that reaches the page in one change. yew would add each row, cell and word on its own.

use gloo::utils::document;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Element;
use yew::prelude::*;
use yew::{AppHandle, Renderer};

use crate::browser::svg::move_children;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: &'static str,
    /// The page gets a copy of it, so it can have no listeners.
    pub children: Html,
}

/// Its content is an app of its own, outside the document. A portal would do, but yew never frees one.
#[component]
pub fn AtOnce(Props { class, children }: &Props) -> Html {
    let node = use_node_ref();
    let draft = use_mut_ref(|| None::<(AppHandle<Draft>, Element)>);
    {
        let (draft, shown, children) = (draft.clone(), node.clone(), children.clone());
        use_effect(move || {
            let mut draft = draft.borrow_mut();
            if let Some((app, root)) = &mut *draft {
                app.update(DraftProps { root: root.clone(), shown, children });
            } else {
                let root = document().create_element("div").unwrap_throw();
                let props = DraftProps { root: root.clone(), shown, children };
                *draft = Some((Renderer::with_root_and_props(root.clone(), props).render(), root));
            }
        });
    }
    use_effect_with((), move |()| move || draft.take().into_iter().for_each(|(app, _)| app.destroy()));
    // A native test has no document, and runs no effects.
    html! { <div class={*class} ref={node}>{ cfg!(test).then(|| children.clone()) }</div> }
}

#[derive(PartialEq, Properties)]
struct DraftProps {
    root: Element,
    shown: NodeRef,
    children: Html,
}

#[component]
fn Draft(DraftProps { root, shown, children }: &DraftProps) -> Html {
    let (root, shown) = (root.clone(), shown.clone());
    use_effect(move || {
        if let Some(shown) = shown.cast::<Element>() {
            move_children(&root.clone_node_with_deep(true).unwrap_throw(), &shown);
        }
    });
    children.clone()
}
