use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Text that has been typed and not yet acted on.
#[derive(Clone)]
pub struct Draft(UseStateHandle<String>);

impl Draft {
    pub fn text(&self) -> String {
        (*self.0).clone()
    }

    pub fn set(&self, text: String) {
        self.0.set(text);
    }

    /// For an input or a text area.
    pub fn oninput(&self) -> Callback<InputEvent> {
        let draft = self.clone();
        Callback::from(move |event: InputEvent| draft.set(event.target_unchecked_into::<HtmlInputElement>().value()))
    }
}

#[hook]
pub fn use_draft(first: impl FnOnce() -> String) -> Draft {
    Draft(use_state_eq(first))
}
