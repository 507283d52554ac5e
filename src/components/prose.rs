use faultscope_formats::prose::{Block, Inline};
use yew::prelude::*;

use super::outside_link::OutsideLink;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub blocks: Vec<Block>,
    /// It stands inside a line, as on a button.
    #[prop_or_default]
    pub inline: bool,
}

/// A lesson's text. It has been parsed, so nothing in it is ever taken for HTML.
#[component]
pub fn Prose(props: &Props) -> Html {
    match &props.blocks[..] {
        [Block::Paragraph(content)] if props.inline => inlines(content),
        blocks => html! { <div class="prose">{ for blocks.iter().map(block) }</div> },
    }
}

fn block(block: &Block) -> Html {
    let blocks = |blocks: &[Block]| blocks.iter().map(self::block).collect::<Html>();
    let items = |items: &[Vec<Block>]| items.iter().map(|item| html! { <li>{ blocks(item) }</li> }).collect::<Html>();
    match block {
        Block::Paragraph(content) => html! { <p>{ inlines(content) }</p> },
        Block::List { start: Some(start), items: list } => html! { <ol start={start.to_string()}>{ items(list) }</ol> },
        Block::List { start: None, items: list } => html! { <ul>{ items(list) }</ul> },
        Block::Quote(content) => html! { <blockquote>{ blocks(content) }</blockquote> },
        Block::Code(code) => html! { <pre>{ code }</pre> },
    }
}

fn inlines(content: &[Inline]) -> Html {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => Html::from(text),
        Inline::Code(code) => html! { <code>{ code }</code> },
        Inline::Emphasis(content) => html! { <em>{ inlines(content) }</em> },
        Inline::Strong(content) => html! { <strong>{ inlines(content) }</strong> },
        Inline::Link { address, content } => {
            html! { <OutsideLink address={address.clone()}>{ inlines(content) }</OutsideLink> }
        }
        Inline::Term { text, meaning } => {
            html! { <dfn tabindex="0">{ text }<span class="tip" role="tooltip">{ meaning }</span></dfn> }
        }
        Inline::LineBreak => html! { <br /> },
    };
    content.iter().map(inline).collect()
}
