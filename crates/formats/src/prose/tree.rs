#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    /// A numbered list has the number of its first item.
    List {
        start: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    /// With no line break at its end.
    Code(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Text(String),
    Code(String),
    Emphasis(Vec<Inline>),
    Strong(Vec<Inline>),
    /// The address is an `http` or `https` one.
    Link {
        address: String,
        content: Vec<Inline>,
    },
    /// The first use of a term of the glossary.
    Term {
        text: String,
        meaning: String,
    },
    LineBreak,
}
