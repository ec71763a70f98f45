//! Markdown, as pulldown-cmark reads it back, has the blocks that it was written from.

use fastrand::Rng;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use rubricate_core::document::{BlockKind, Builder, Detail, Extent, Parsed, Role, Style};
use rubricate_core::readers::html;

use crate::{seeds, soup};

const SIGNS: &str =
    "a¦b¦é¦港¦1¦ ¦ ¦\t¦\n¦*¦**¦_¦#¦|¦`¦```¦[¦]¦(¦)¦!¦-¦+¦=¦.¦:¦~¦\\¦$¦>¦;¦“¦1. ¦- ¦---";
const TAGS: &str = "&lt;¦&lt;b>¦&amp;¦&amp;amp;¦<b>¦</b>¦<i>¦</i>¦<code>¦</code>¦<a href='u(&amp;lt;|'>¦</a>¦<br>\
    ¦<p>¦<h2>¦</h2>¦<ul><li>¦<ol start=7><li>¦<ol><li>¦<li>¦</ul>¦</ol>¦<blockquote>¦</blockquote>¦<pre>¦</pre>\
    ¦<table><tr><th>a<th>b<tr><td>c<td>¦<td>¦<tr><td>d<td>e¦</table>";

#[derive(Debug, Default, PartialEq)]
struct Seen {
    words: String,
    kind: BlockKind,
    nests: usize,
}

fn words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The blocks outside tables, and all the words.
fn read_back(markdown: &str) -> (Vec<Seen>, String) {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let (mut blocks, mut all) = (Vec::new(), String::new());
    let (mut open, mut nests, mut in_table) = (Seen::default(), 0, false);
    for event in Parser::new_ext(markdown, options) {
        match &event {
            Event::Text(text) | Event::Code(text) => open.words.push_str(text),
            Event::HardBreak => open.words.push(' '),
            Event::Start(Tag::Strong | Tag::Emphasis) => {}
            Event::Start(Tag::Link { dest_url, .. }) => assert_eq!(&**dest_url, "u(&lt;%7C"),
            Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Link) => {}
            Event::Start(Tag::Image { .. } | Tag::Strikethrough) => panic!("{event:?}: {markdown}"),
            Event::Start(_) | Event::End(_) => {
                let seen = std::mem::take(&mut open);
                all.extend([&seen.words, " "]);
                if !in_table && !seen.words.trim().is_empty() {
                    blocks.push(Seen { words: words(&seen.words), nests, ..seen });
                }
            }
            _ => panic!("{event:?}: {markdown}"),
        }
        match event {
            Event::Start(Tag::Heading { level, .. }) => open.kind = BlockKind::Heading(level as u8),
            Event::Start(Tag::CodeBlock(_)) => open.kind = BlockKind::Code,
            Event::Start(Tag::Item | Tag::BlockQuote(_)) => nests += 1,
            Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => nests -= 1,
            Event::Start(Tag::Table(_)) => in_table = true,
            Event::End(TagEnd::Table) => in_table = false,
            _ => {}
        }
    }
    (blocks, words(&all))
}

fn assert_reads_back(parsed: &Parsed) {
    let markdown = parsed.markdown(Extent::Everything).text;
    let (blocks, all) = read_back(&markdown);
    assert_eq!(all, words(&parsed.text), "{markdown:?}");
    if parsed.blocks.iter().all(|block| block.cell.is_none()) {
        let wanted = parsed.blocks.iter().map(|block| Seen {
            words: words(parsed.text_in(block)),
            kind: block.kind,
            nests: parsed.nests_of(block).count(),
        });
        assert_eq!(blocks, Vec::from_iter(wanted), "{markdown:?}");
    }
}

#[test]
fn a_page_reads_back() {
    for seed in seeds() {
        let page = soup(&mut Rng::with_seed(seed), &format!("{SIGNS}¦{TAGS}"), 30);
        assert_reads_back(&html::parse(&page, Detail::Markup));
    }
}

#[test]
fn runs_in_any_styles_read_back() {
    for seed in seeds() {
        let (mut rng, mut out) = (Rng::with_seed(seed), Builder::new(Detail::Markup));
        for _ in 0..rng.usize(..5) {
            let kind = [BlockKind::Paragraph, BlockKind::Heading(3)][usize::from(rng.u8(..5) == 0)];
            let (depth, is_quoted) = (rng.usize(..3), rng.u8(..4) == 0);
            out.begin(Role { kind, depth, is_item: depth > 0, is_quoted, ..Role::default() });
            for _ in 0..rng.usize(..6) {
                let [is_bold, is_italic, is_code, is_link] = [(); 4].map(|()| rng.u8(..4) == 0);
                let link = is_link.then_some("u(&lt;|");
                let style = Style { is_bold, is_italic, is_code, link, ..Style::default() };
                out.write(&soup(&mut rng, &format!("{SIGNS}¦<¦<b>¦&¦&lt;"), 3), style);
            }
        }
        assert_reads_back(&out.finish());
    }
}
