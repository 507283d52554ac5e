use faultscope_formats::prose::{Block, Inline, parse};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::seeded;

const GLOSSARY: &[(&str, &str)] =
    &[("WAL", "ours"), ("WAL", "theirs"), ("region", "r"), ("region server", "s"), ("", "")];

/// The tree on one line, with each node as `kind(content)`.
fn blocks(tree: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Paragraph(content) => format!("p({})", inlines(content)),
        Block::Quote(content) => format!("quote({})", blocks(content)),
        Block::Code(code) => format!("pre({code})"),
        Block::List { start, items } => {
            let items: Vec<String> = items.iter().map(|item| blocks(item)).collect();
            format!("list{}({})", start.map(|start| start.to_string()).unwrap_or_default(), items.join("; "))
        }
    };
    tree.iter().map(block).collect()
}

fn inlines(content: &[Inline]) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => text.clone(),
        Inline::Code(code) => format!("code({code})"),
        Inline::Emphasis(content) => format!("em({})", inlines(content)),
        Inline::Strong(content) => format!("strong({})", inlines(content)),
        Inline::Link { address, content } => format!("link({address} {})", inlines(content)),
        Inline::Term { text, meaning } => format!("term({text}={meaning})"),
        Inline::LineBreak => "br()".into(),
    };
    content.iter().map(inline).collect()
}

#[track_caller]
fn assert_reads(text: &str, expected: &str) {
    assert_eq!(blocks(&parse(text, GLOSSARY)), expected);
}

#[test]
fn text_is_commonmark() {
    assert_reads("One *two*\n**`x` y**\n\nz  \nw", "p(One em(two) strong(code(x) y))p(zbr()w)");
    assert_reads("- a\n- b\n  3. c\n\n7. d", "list(p(a); p(b 3. c))list7(p(d))");
    assert_reads("- a\n  - b\n\n> q\n# H", "list(p(a)list(p(b)))quote(p(q))p(strong(H))");
    assert_reads("```java\nif (WAL) {\n}\n```\nsnake_case_name", "pre(if (WAL) {\n})p(snake_case_name)");
    let raft = "https://en.wikipedia.org/wiki/Raft_(algorithm)";
    assert_reads(&format!("[Raft]({raft})"), &format!("p(link({raft} Raft))"));
}

#[test]
fn html_stays_text_and_only_web_addresses_become_links() {
    assert_reads("a <b onclick=x>c</b> [d](javascript:alert(1)) [e](/f)", "p(a <b onclick=x>c</b> d e)");
    assert_reads("<script>\nalert(1)\n</script>", "p(<script>\nalert(1)\n</script>)");
    assert_reads("![a](https://x.org/a.png)", "p(link(https://x.org/a.png a))");
}

#[test]
fn a_term_is_marked_once_and_only_as_a_whole_word() {
    assert_reads("Walls, WALs, a WAL and `x`", "p(Walls, term(WALs=ours), a WAL and code(x))");
    assert_reads("[WAL](https://x.org) **`WAL`**", "p(link(https://x.org WAL) strong(term(WAL=ours)))");
    assert_reads("A region\nserver’s region—one", "p(A term(region server=s)’s term(region=r)—one)");
}

#[test]
fn deep_nesting_is_shown_as_it_was_typed() {
    let deep = ">".repeat(4000);
    assert_reads(&deep, &format!("p({deep})"));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_markup_loses_the_words_after_it(pieces in vec(select(&["*", "**", "`", "[", "](", ")", "> ", "- ", "1. ", "\n", "\n\n", "# ", "---", "<b>", "İ", " ", "WAL", "!", "https://a"][..]), 0..14)) {
        let tree = parse(&format!("{}\n\nlast", pieces.concat()), GLOSSARY);
        prop_assert!(blocks(&tree).contains("last"));
    }
}
