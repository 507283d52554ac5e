use web_sys::Element;
use yew::prelude::*;

use crate::browser::focus::{focus, focused_beside};

/// Gives the focus to the node whenever a render removes what had it inside, so that the keys go on working.
#[hook]
pub fn use_kept_focus(node: &NodeRef) {
    let held = node.cast::<Element>().and_then(|node| focused_beside(&node));
    let node = node.clone();
    use_effect(move || {
        if let Some(node) = node.cast::<Element>()
            && held.is_some()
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
