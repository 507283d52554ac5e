use web_sys::Element;
use yew::prelude::*;

use crate::browser::focus::{focus, focused_beside};

/// Gives the focus to the node whenever a render removes what had it inside, so that the keys go on working.
#[hook]
pub fn use_kept_focus(node: &NodeRef) {
    // Two renders may pass before an effect runs, and the second finds the focus already gone.
    let held = use_mut_ref(|| false);
    *held.borrow_mut() |= node.cast::<Element>().and_then(|node| focused_beside(&node)).is_some();
    let node = node.clone();
    use_effect(move || {
        if held.take()
            && let Some(node) = node.cast::<Element>()
            && focused_beside(&node).is_none()
        {
            focus(&node);
        }
    });
}

/// Moves the focus to the node while `active`, and afterwards back to what had it.
#[hook]
pub fn use_focus_within(node: &NodeRef, active: bool) {
    use_effect_with((node.clone(), active), |(node, active)| {
        let opener = node.cast::<Element>().filter(|_| *active).and_then(|node| {
            let opener = focused_beside(&node);
            focus(&node);
            opener
        });
        move || {
            if let Some(opener) = opener.filter(|opener| focused_beside(opener).is_none()) {
                focus(&opener);
            }
        }
    });
}
