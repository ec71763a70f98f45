//! The one pass over a page: tokens in, a [`Page`] out.

use super::attributes::{Attributes, values_of};
use super::metadata::Metadata;
use super::page::{BODY, Element, Page};
use super::scanner::{Ending, Name, Scanner, Token};
use super::stack::{Context, MAX_DEPTH, Open, Stack};
use super::tags::{self, Tag};
use super::writer::Writer;
use crate::document::Gap;

/// Empty cells keep their places in a row, up to this many.
const MAX_TABS: u8 = 32;

pub(crate) fn read(html: &str) -> Page<'_> {
    let html = html.strip_prefix(crate::text::BOM).unwrap_or(html);
    let mut elements = Vec::with_capacity(html.len() / 256 + 1);
    elements.push(Element {
        tag: Tag::Body,
        attributes: Attributes::default(),
        parent: BODY,
        text: 0..0,
    });
    let reader = Reader {
        scanner: Scanner::new(html),
        stack: Stack::new(),
        writer: Writer::new(html.len()),
        elements,
        metadata: Metadata::default(),
        row: None,
    };
    reader.read()
}

/// The table row that is being read.
#[derive(Clone, Copy)]
struct Row {
    /// How many runs there were when it began, and when its last cell began.
    first_run: usize,
    cell_run: usize,
    /// The cells that have begun since its last run.
    cells: u8,
}

struct Reader<'h> {
    scanner: Scanner<'h>,
    stack: Stack,
    writer: Writer,
    elements: Vec<Element<'h>>,
    metadata: Metadata<'h>,
    row: Option<Row>,
}

impl<'h> Reader<'h> {
    fn read(mut self) -> Page<'h> {
        while let Some(token) = self.scanner.next() {
            match token {
                Token::Start(name) => self.start(name),
                Token::End(name) => self.end(name),
                _ if self.stack.top().context.is_unread => {}
                Token::Text(raw) => self.writer.write(raw, &self.stack),
                Token::Verbatim(text) => self.writer.write_decoded(text, &self.stack),
            }
        }
        self.close(1);
        self.writer.end_run();
        let Self { writer: Writer { text, runs, .. }, mut elements, metadata, .. } = self;
        elements[BODY].text.end = text.len();
        Page { text, runs, elements, metadata }
    }

    #[inline(always)]
    fn start(&mut self, name: Name<'h>) {
        let (tag, traits) = (name.tag(), name.tag().traits());
        self.writer.seen.tags += 1;
        if self.stack.top().context.is_drawing {
            if !traits.has(tags::ENDS_DRAWING) {
                return self.start_in_drawing(tag, name);
            }
            self.close_at(self.stack.drawing());
        }
        if traits.has(tags::ENDS_PARAGRAPH) {
            self.close_at(self.stack.paragraph());
        }
        self.close_at(self.stack.ended_by_start(tag));
        match tag {
            Tag::Html | Tag::Head | Tag::Body | Tag::Meta | Tag::Link => self.about_the_page(tag),
            _ if traits.has(tags::RAW) => self.raw_element(tag),
            _ if traits.has(tags::VOID) => {
                self.scanner.attributes(|_, _| ());
                self.mark_edge(tag, true);
            }
            _ => self.open(tag, name),
        }
    }

    /// In SVG, `<title>` and `<style>` are elements like any other.
    fn start_in_drawing(&mut self, tag: Tag, name: Name) {
        if self.scanner.attributes(|_, _| ()) == Ending::Open && self.stack.depth() < MAX_DEPTH {
            let mut open = Open { key: name.key, may_be_ornament: false, ..*self.stack.top() };
            open.tag = if tag == Tag::ForeignObject || tag == Tag::Svg { tag } else { Tag::Other };
            open.context.is_drawing = tag != Tag::ForeignObject;
            self.stack.push(open);
        }
    }

    fn about_the_page(&mut self, tag: Tag) {
        match tag {
            Tag::Body => {
                // A `<noscript>` in the head that was left open ends here.
                if self.writer.text.is_empty() && !self.stack.has(Tag::Noframes) {
                    self.close(1);
                }
                self.elements[BODY].attributes = Attributes::read(&mut self.scanner).0;
            }
            _ => self.metadata.read_tag(tag, &mut self.scanner),
        }
    }

    fn raw_element(&mut self, tag: Tag) {
        let ([kind], ending) = values_of(&mut self.scanner, ["type"]);
        self.mark_edge(tag, true);
        // A browser honours `<script/>` only in XHTML, but to lose the rest of a page helps nobody.
        if ending != Ending::Open {
            return;
        }
        let content = self.scanner.raw_text(tag);
        let is_read = !self.stack.top().context.is_unread;
        match tag {
            Tag::Title if is_read => self.metadata.read_title(content),
            Tag::Script => self.metadata.read_script(kind, content),
            Tag::Xmp if is_read => {
                self.writer.write_decoded(content, &self.stack);
                self.writer.end_run();
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn open(&mut self, tag: Tag, name: Name) {
        let (attributes, ending) = Attributes::read(&mut self.scanner);
        let traits = tag.traits();
        if tag == Tag::A && self.stack.top().context.is_link {
            self.end(name);
        }
        self.mark_edge(tag, true);
        // A browser takes `<div/>` for a start tag, and pages count on that.
        let is_empty = ending == Ending::SelfClosed && !traits.has(tags::BREAKS);
        // An element that hides its text still has to be followed, and one level is enough.
        let outer = self.stack.top();
        let may_hide = traits.has(tags::UNREAD) && !outer.context.is_unread;
        if is_empty || (self.stack.depth() >= MAX_DEPTH && !may_hide) {
            return;
        }
        let context = inner_context(outer.context, tag, &attributes);
        let is_inline = !traits.has(tags::BREAKS);
        let may_be_ornament = is_inline
            && (attributes.is_aria_hidden || attributes.href.is_some_and(|to| to.starts_with('#')));
        let (element, start) = (self.elements.len(), self.writer.words_end);
        self.elements.push(Element { tag, attributes, parent: outer.element, text: start..start });
        self.stack.push(Open { tag, key: name.key, element, context, may_be_ornament });
    }

    #[inline(always)]
    fn end(&mut self, name: Name) {
        let tag = name.tag();
        match self.stack.ended_by_end(tag, name.key) {
            Some(depth) => self.close(depth),
            // A browser makes a line break of `</br>`, and an empty paragraph of a stray `</p>`.
            None if matches!(tag, Tag::Br | Tag::P) => self.mark_edge(tag, true),
            None if self.stack.depth() >= MAX_DEPTH => self.mark_edge(tag, false),
            None => {}
        }
    }

    #[inline(always)]
    fn close_at(&mut self, depth: Option<usize>) {
        if let Some(depth) = depth {
            self.close(depth);
        }
    }

    /// Closes the element at `depth` and all inside it.
    #[inline]
    fn close(&mut self, depth: usize) {
        while self.stack.depth() >= depth {
            let open = self.stack.pop();
            self.writer.closed_down_to(self.stack.depth());
            if open.element == self.stack.top().element {
                continue; // A part of a drawing, which has no element of its own.
            }
            let start = self.elements[open.element].text.start;
            if open.may_be_ornament && start < self.writer.words_end {
                self.writer.drop_ornament(start);
            }
            self.mark_edge(open.tag, false);
            if self.writer.words_end > start {
                self.elements[open.element].text.end = self.writer.words_end;
            } else {
                self.elements.truncate(open.element);
            }
        }
    }

    /// What the start or the end of an element means for the text around it.
    #[inline(always)]
    fn mark_edge(&mut self, tag: Tag, is_start: bool) {
        if self.stack.top().context.is_unread {
            return;
        }
        let traits = tag.traits();
        if traits.has(tags::BREAKS) {
            self.writer.end_run();
            if traits.has(tags::TABULAR) {
                self.mark_table_edge(tag, is_start);
            }
        } else if traits.has(tags::SPACED) {
            self.writer.space();
            self.writer.seen.controls += usize::from(is_start);
        } else if tag == Tag::Br {
            self.writer.line_break();
        } else if tag == Tag::Img {
            self.writer.seen.images += 1;
        }
    }

    /// Cells share a line, unless one holds several paragraphs, as those of a page's layout do.
    fn mark_table_edge(&mut self, tag: Tag, is_start: bool) {
        let runs = self.writer.runs.len();
        match (tag, is_start, &mut self.row) {
            (Tag::Tr, true, row) => {
                let follows_row = row.is_some_and(|row| runs <= row.cell_run + 1);
                self.writer.gap = if follows_row { Gap::Line } else { Gap::Paragraph };
                *row = Some(Row { first_run: runs, cell_run: runs, cells: 0 });
            }
            (Tag::Td | Tag::Th, true, Some(row)) => {
                let in_last_cell = runs - row.cell_run;
                row.cells = if in_last_cell == 0 { MAX_TABS.min(row.cells + 1) } else { 1 };
                row.cell_run = runs;
                if in_last_cell > 1 {
                    row.first_run = runs;
                } else if runs > row.first_run {
                    self.writer.gap = Gap::Cells(row.cells);
                }
            }
            (Tag::Table, _, row) => (*row, self.writer.gap) = (None, Gap::Paragraph),
            _ => {}
        }
    }
}

#[inline(always)]
fn inner_context(outer: Context, tag: Tag, attributes: &Attributes) -> Context {
    let traits = tag.traits();
    // A hidden block is kept for now, as it may be all that the page has.
    let is_hidden_inline = attributes.is_hidden && !traits.has(tags::BREAKS);
    Context {
        is_unread: outer.is_unread || traits.has(tags::UNREAD) || is_hidden_inline,
        is_link: outer.is_link || (tag == Tag::A && attributes.href.is_some()),
        is_bold: outer.is_bold || matches!(tag, Tag::B | Tag::Strong),
        is_preformatted: outer.is_preformatted || matches!(tag, Tag::Pre | Tag::Listing),
        is_fallback: outer.is_fallback || traits.has(tags::FALLBACK),
        is_drawing: tag == Tag::Svg,
    }
}
