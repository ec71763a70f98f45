//! The blocks of Markdown, for a notebook's cells and for explanations.

use pulldown_cmark::{CodeBlockKind, CowStr, Event, Parser, Tag, TagEnd};

use super::{OPTIONS, html_block, text_until};
use crate::document::{BlockKind, Builder, Cell, Role, Style};
use crate::readers::html;

/// Adds the blocks of `markdown` to a document.
pub fn append(markdown: &str, out: &mut Builder) {
    let mut events = Parser::new_ext(markdown, OPTIONS);
    let mut reader = Reader::default();
    out.begin(Role::default());
    while let Some(event) = events.next() {
        let ends_block = matches!(
            event,
            Event::Start(Tag::HtmlBlock | Tag::CodeBlock(_))
                | Event::End(
                    TagEnd::Heading(_) | TagEnd::List(_) | TagEnd::BlockQuote(_) | TagEnd::Table
                )
                | Event::Rule
        );
        match event {
            Event::Start(Tag::HtmlBlock) => {
                out.append(html::parse_part(&html_block(&mut events), out.detail()));
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let code = text_until(&mut events, TagEnd::CodeBlock);
                let info = if let CodeBlockKind::Fenced(info) = &kind { &**info } else { "" };
                let language = info.split([' ', ',']).next().unwrap_or_default();
                out.code(reader.role(BlockKind::Code), &code, language);
                reader.label = None;
            }
            Event::Start(tag @ (Tag::Image { .. } | Tag::MetadataBlock(_))) => {
                text_until(&mut events, tag.to_end());
            }
            Event::Start(tag) => reader.start(tag, out),
            Event::End(tag) => reader.end(tag, out),
            Event::Text(text) => out.write(&text, reader.style(false)),
            Event::Code(code) => out.write(&code, reader.style(true)),
            Event::InlineMath(source) => out.write(&format!("${source}$"), reader.style(true)),
            Event::DisplayMath(source) => out.write(&format!("$${source}$$"), reader.style(true)),
            Event::SoftBreak => out.write(" ", Style::default()),
            Event::HardBreak => out.write("\n", Style::default()),
            Event::InlineHtml(tag) if tag.starts_with("<br") => out.write("\n", Style::default()),
            _ => {}
        }
        // In a list without blank lines, the parser announces no paragraph.
        if ends_block {
            out.begin(reader.role(BlockKind::Paragraph));
        }
    }
    out.end();
}

#[derive(Default)]
struct Reader<'m> {
    /// For each open list, the number of its next item.
    lists: Vec<Option<u64>>,
    /// The label of an item that has had no block yet.
    label: Option<String>,
    quotes: usize,
    strong: usize,
    emphasis: usize,
    link: Option<CowStr<'m>>,
}

impl<'m> Reader<'m> {
    fn style(&mut self, is_code: bool) -> Style<'_> {
        self.label = None;
        let (is_bold, is_italic) = (self.strong > 0, self.emphasis > 0);
        Style { is_bold, is_italic, is_code, link: self.link.as_deref(), ..Style::default() }
    }

    fn role(&self, kind: BlockKind) -> Role {
        Role {
            kind,
            depth: self.lists.len(),
            is_item: self.label.is_some(),
            is_quoted: self.quotes > 0,
            label: self.label.clone().filter(|_| kind != BlockKind::Code).unwrap_or_default(),
        }
    }

    fn start(&mut self, tag: Tag<'m>, out: &mut Builder) {
        match tag {
            Tag::Paragraph | Tag::TableCell => out.begin(self.role(BlockKind::Paragraph)),
            Tag::Heading { level, .. } => out.begin(self.role(BlockKind::Heading(level as u8))),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                let number = self.lists.last_mut().and_then(Option::as_mut);
                let label = number.map(|next| format!("{}.", std::mem::replace(next, *next + 1)));
                self.label = Some(label.unwrap_or_default());
                out.begin(self.role(BlockKind::Paragraph));
            }
            Tag::Table(_) => out.cell = Some(Cell { table: out.new_table(), row: 0, column: 0 }),
            Tag::TableRow => {
                out.cell = out.cell.map(|cell| Cell { row: cell.row + 1, column: 0, ..cell });
            }
            Tag::BlockQuote(_) => self.quotes += 1,
            Tag::Strong => self.strong += 1,
            Tag::Emphasis => self.emphasis += 1,
            Tag::Link { dest_url, .. } => self.link = Some(dest_url),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, out: &mut Builder) {
        match tag {
            TagEnd::TableCell => {
                out.cell = out.cell.map(|cell| Cell { column: cell.column + 1, ..cell });
            }
            TagEnd::Table => out.cell = None,
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Item => self.label = None,
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::Strong => self.strong -= 1,
            TagEnd::Emphasis => self.emphasis -= 1,
            TagEnd::Link => self.link = None,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Detail, Extent};

    fn rewritten(markdown: &str) -> String {
        let mut out = Builder::new(Detail::Markup);
        append(markdown, &mut out);
        out.finish().markdown(Extent::Readable).text
    }

    #[test]
    fn text_after_another_block_of_an_item_is_a_paragraph() {
        for block in ["## Dues", "```\n  x\n  ```", "a\n\n  ```\n  x\n  ```"] {
            let tight = block.replace("\n\n", "\n");
            assert_eq!(rewritten(&format!("- {tight}\n  Pay.")), format!("- {block}\n\n  Pay."));
        }
        assert_eq!(rewritten("- a\n  > b\n  ***\n  c"), "- a\n\n  > b\n\n  c");
    }

    #[test]
    fn an_image_inside_the_description_of_another_goes_with_it() {
        assert_eq!(rewritten("![*a ![b](c) d*](e) Dues"), "Dues");
    }
}
