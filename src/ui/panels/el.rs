//! A small builder for yew's virtual DOM. `html!` expands in place, and costs several times the download.

use std::rc::Rc;

use yew::virtual_dom::{Listener, VList, VNode, VTag, VText};
use yew::{AttrValue, Html};

use crate::ui::prose::{self, Span};

/// One pointer, so that a chain of calls passes it in a register.
pub struct El(Box<Parts>);

struct Parts {
    tag: VTag,
    listeners: Vec<Option<Rc<dyn Listener>>>,
}

/// `el("p")`, or with classes: `el("p.hint small")`.
#[inline(never)]
pub fn el(selector: &'static str) -> El {
    let (tag, class) = selector.split_once('.').unwrap_or((selector, ""));
    let element = El(Box::new(Parts { tag: VTag::new(tag), listeners: Vec::new() }));
    if class.is_empty() { element } else { element.set("class", class) }
}

/// An element that holds only text.
#[inline(never)]
pub fn text(selector: &'static str, text: &str) -> El {
    el(selector).text(text)
}

impl El {
    #[inline(never)]
    fn attribute(mut self, name: &'static str, value: AttrValue) -> El {
        self.0.tag.add_attribute(name, value);
        self
    }

    #[inline(never)]
    pub fn set(self, name: &'static str, value: &'static str) -> El {
        self.attribute(name, AttrValue::Static(value))
    }

    #[inline(never)]
    pub fn attr(self, name: &'static str, value: &str) -> El {
        self.attribute(name, AttrValue::Rc(value.into()))
    }

    /// An ARIA state, which is written out whether true or false.
    pub fn state(self, name: &'static str, on: bool) -> El {
        self.set(name, if on { "true" } else { "false" })
    }

    /// An attribute that counts by being there.
    pub fn flag(self, name: &'static str, on: bool) -> El {
        if on { self.set(name, "") } else { self }
    }

    pub fn label(self, label: &str) -> El {
        self.attr("aria-label", label)
    }

    #[inline(never)]
    pub fn value(mut self, value: &str) -> El {
        self.0.tag.set_value(AttrValue::Rc(value.into()));
        self
    }

    #[inline(never)]
    pub fn key(mut self, key: &str) -> El {
        self.0.tag.key = Some(key.into());
        self
    }

    #[inline(never)]
    pub fn listen(mut self, listener: Rc<dyn Listener>) -> El {
        self.0.listeners.push(Some(listener));
        self
    }

    #[inline(never)]
    fn node(mut self, node: VNode) -> El {
        self.0.tag.add_child(node);
        self
    }

    #[inline(never)]
    pub fn text(self, text: &str) -> El {
        self.node(VText::new(AttrValue::Rc(text.into())).into())
    }

    #[inline(never)]
    pub fn with(self, child: El) -> El {
        self.node(child.into())
    }

    /// An absent child still takes its turn, so that those after it keep their DOM nodes, and the focus.
    #[inline(never)]
    pub fn maybe(self, child: Option<El>) -> El {
        self.node(child.map_or_else(Html::default, Html::from))
    }

    pub fn all(self, children: impl IntoIterator<Item = El>) -> El {
        self.list(&mut children.into_iter())
    }

    #[inline(never)]
    fn list(self, children: &mut dyn Iterator<Item = El>) -> El {
        self.node(VList::with_children(children.map(Html::from).collect(), None).into())
    }

    /// Text with code spans, bold and links.
    pub fn prose(self, text: &str) -> El {
        self.prose_with(text, &mut Vec::new())
    }

    pub fn prose_with<'a>(self, source: &'a str, glossary: &mut Vec<(&'a str, &'a str)>) -> El {
        prose::spans(source, glossary).into_iter().fold(self, |parent, span| match span {
            Span::Text(plain) => parent.text(plain),
            Span::Code(code) => parent.with(text("code", code)),
            Span::Bold(bold) => parent.with(text("strong", bold)),
            Span::Link { text: label, address } => parent.with(link(label, address)),
            Span::Term { text: term, meaning } => parent
                .with(text("dfn", term).set("tabindex", "0").with(text("span.tip", meaning).set("role", "tooltip"))),
        })
    }
}

pub fn link(label: &str, address: &str) -> El {
    text("a", label).attr("href", address).set("target", "_blank").set("rel", "noopener noreferrer")
}

/// A 16 by 16 icon, from SVG path data.
pub fn icon(path: &'static str) -> El {
    el("svg.icon").set("viewBox", "0 0 16 16").set("aria-hidden", "true").with(el("path").set("d", path))
}

impl From<El> for Html {
    #[inline(never)]
    fn from(element: El) -> Html {
        let Parts { mut tag, listeners } = *element.0;
        if !listeners.is_empty() {
            tag.set_listeners(listeners.into_boxed_slice());
        }
        VNode::VTag(Rc::new(tag))
    }
}
