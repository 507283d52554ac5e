/// A button.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: String,
    /// One step or several, separated by commas.
    pub steps: String,
    /// If set, the page asks for a number, starting at this one, and appends it to `steps`.
    pub amount: Option<u64>,
}

impl Offer {
    pub fn new(label: impl Into<String>, steps: impl Into<String>) -> Offer {
        Offer { label: label.into(), steps: steps.into(), amount: None }
    }

    /// A button labelled with the step's own text.
    pub fn step(step: &dyn std::fmt::Display) -> Offer {
        let text = step.to_string();
        Offer::new(crate::words::capitalised(&text), text)
    }
}
