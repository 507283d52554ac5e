//! Builds the tree from `pulldown-cmark`'s events.

use std::iter::Peekable;
use std::vec::IntoIter;

use pulldown_cmark::{Event, Parser, Tag, TextMergeStream};

use super::glossary::Glossary;
use super::tree::{Block, Inline};

/// Markup that is nested deeper than this is shown as it was typed.
const DEEPEST: usize = 24;

/// `glossary` holds terms and their meanings. The first use of each is marked, outside links and code blocks.
pub fn parse(text: &str, glossary: &[(&str, &str)]) -> Vec<Block> {
    let events: Vec<Event> = TextMergeStream::new(Parser::new(text).map(plain)).collect();
    let depths = events.iter().scan(0, |depth, event| {
        *depth = *depth + usize::from(matches!(event, Event::Start(_))) - usize::from(matches!(event, Event::End(_)));
        Some(*depth)
    });
    if depths.max() > Some(DEEPEST) {
        return vec![Block::Paragraph(vec![Inline::Text(text.into())])];
    }
    Builder { events: events.into_iter().peekable(), glossary: Glossary(glossary.to_vec()) }.blocks()
}

/// Raw HTML is text like any other.
fn plain(event: Event) -> Event {
    match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::SoftBreak => Event::Text(" ".into()),
        other => other,
    }
}

struct Builder<'a> {
    events: Peekable<IntoIter<Event<'a>>>,
    glossary: Glossary<'a>,
}

impl Builder<'_> {
    /// Up to and including the end of the block that holds them.
    fn blocks(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list hold their text with no paragraph round it.
            let bare = self.inlines();
            blocks.extend((!bare.is_empty()).then_some(Block::Paragraph(bare)));
            match self.events.next() {
                Some(Event::Start(tag)) => blocks.push(self.block(&tag)),
                Some(Event::End(_)) | None => return blocks,
                Some(_) => {}
            }
        }
    }

    fn block(&mut self, tag: &Tag) -> Block {
        match tag {
            Tag::BlockQuote(_) => Block::Quote(self.blocks()),
            Tag::List(start) => {
                let mut items = Vec::new();
                while let Some(Event::Start(Tag::Item)) = self.events.next() {
                    items.push(self.blocks());
                }
                Block::List { start: *start, items }
            }
            Tag::CodeBlock(_) => {
                let mut code = String::new();
                while let Some(Event::Text(text)) = self.events.next() {
                    code += &text;
                }
                Block::Code(code.trim_end_matches('\n').into())
            }
            Tag::Heading { .. } => Block::Paragraph(vec![Inline::Strong(self.content())]),
            _ => Block::Paragraph(self.content()),
        }
    }

    /// What a tag holds, up to and including its end.
    fn content(&mut self) -> Vec<Inline> {
        let content = self.inlines();
        self.events.next();
        content
    }

    fn inlines(&mut self) -> Vec<Inline> {
        let mut inlines = Vec::new();
        while let Some(event) = self.events.next_if(is_inline) {
            match event {
                Event::Text(text) => self.glossary.mark_text(&text, &mut inlines),
                Event::Code(code) => inlines.push(self.glossary.mark_code(&code)),
                Event::Start(Tag::Emphasis) => inlines.push(Inline::Emphasis(self.content())),
                Event::Start(Tag::Strong) => inlines.push(Inline::Strong(self.content())),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    self.link(&dest_url, &mut inlines);
                }
                _ => inlines.push(Inline::LineBreak),
            }
        }
        inlines
    }

    /// An image becomes a link to it, so that a lesson never makes the page fetch anything.
    fn link(&mut self, address: &str, inlines: &mut Vec<Inline>) {
        let terms = std::mem::take(&mut self.glossary.0);
        let content = self.content();
        self.glossary.0 = terms;
        let scheme = address.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        match scheme.as_deref() {
            Some("http" | "https") => inlines.push(Inline::Link { address: address.into(), content }),
            _ => inlines.extend(content),
        }
    }
}

fn is_inline(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_)
            | Event::Code(_)
            | Event::HardBreak
            | Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. })
    )
}
