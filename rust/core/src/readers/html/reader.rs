//! The one pass over a page: tokens in, a [`Page`] out.

use super::attributes::{Attributes, Passing, values_of};
use super::grid::Grid;
use super::metadata::Metadata;
use super::page::{BODY, Element, ElementId, Page};
use super::scanner::{Ending, Name, Scanner, Token};
use super::stack::{Context, MAX_DEPTH, Open, Stack};
use super::tags::{self, Tag};
use super::writer::Writer;
use super::{streaming, unseen};
use crate::document::Shift;
use crate::readers::formulas;

/// Calls `work` with the page as it is once it has loaded.
pub(super) fn with_page<T>(html: &str, work: impl FnOnce(Page) -> T) -> T {
    match Reader::new(html, Slots::Awaited).read() {
        Some(page) => work(page),
        None => work(read(&streaming::assembled(html))),
    }
}

/// The page as it stands.
pub(super) fn read(html: &str) -> Page<'_> {
    Reader::new(html, Slots::Ignored).read().expect("only a slot stops the reader")
}

/// What becomes of the slots of a streamed page.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slots {
    Ignored,
    Awaited,
    Found,
}

struct Reader<'h> {
    scanner: Scanner<'h>,
    stack: Stack,
    writer: Writer,
    elements: Vec<Element<'h>>,
    metadata: Metadata<'h>,
    controlled: Vec<&'h str>,
    /// One for each open table.
    grids: Vec<Grid>,
    slots: Slots,
    /// Where the last formula ends in the text.
    formula_end: Option<usize>,
    /// False once a search for the end of a formula has failed, so that none is made again.
    has_formula_ends: bool,
}

impl<'h> Reader<'h> {
    fn new(html: &'h str, slots: Slots) -> Self {
        let html = html.strip_prefix(crate::text::BOM).unwrap_or(html);
        let mut elements = Vec::with_capacity(html.len() / 256 + 1);
        let (tag, attributes) = (Tag::Body, Attributes::default());
        elements.push(Element { tag, attributes, parent: BODY, text: 0..0, row: 0, number: 0 });
        Self {
            scanner: Scanner::new(html),
            stack: Stack::new(),
            writer: Writer::new(html.len()),
            elements,
            metadata: Metadata::default(),
            controlled: Vec::new(),
            grids: Vec::new(),
            slots,
            formula_end: None,
            has_formula_ends: true,
        }
    }

    /// `None` if it has found a slot that it awaited.
    fn read(mut self) -> Option<Page<'h>> {
        while let Some(token) = self.scanner.next() {
            match token {
                _ if self.slots == Slots::Found => return None,
                Token::Start(name) => self.start(name),
                Token::End(name) => self.end(name),
                _ if self.stack.top().context.is_unread => {}
                Token::Text(raw) => self.writer.write(raw, &self.stack),
                Token::Verbatim(text) => self.writer.write_decoded(text, &self.stack),
            }
        }
        self.close(1);
        self.writer.end_run();
        let Self { writer: Writer { text, runs, .. }, mut elements, metadata, controlled, .. } =
            self;
        elements[BODY].text.end = text.len();
        Some(Page { text, runs, elements, metadata, controlled })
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
            Tag::Script if is_read && kind.starts_with("math/tex") => {
                self.writer.write_decoded(content.trim(), &self.stack);
            }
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
        let (attributes, passing, ending) = Attributes::read(&mut self.scanner);
        // A shadow root is shown as the content of the element that it is in.
        let tag = if passing.is_shadow_root && tag == Tag::Template { Tag::Other } else { tag };
        let traits = tag.traits();
        self.note_controls(&attributes, &passing);
        if !passing.datetime.is_empty() {
            self.metadata.times.push((self.writer.words_end, passing.datetime));
        }
        if tag == Tag::Template && self.slots == Slots::Awaited && streaming::is_slot(attributes.id)
        {
            self.slots = Slots::Found;
        } else if tag == Tag::Math && ending == Ending::Open && self.formula() {
            return;
        }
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
        let (mut context, parent) = (inner_context(outer.context, tag, &attributes), outer.element);
        let is_inline = !traits.has(tags::BREAKS);
        // KaTeX follows a formula with the letters from which it draws that.
        context.is_unread |= is_inline
            && attributes.is_aria_hidden
            && self.formula_end == Some(self.writer.words_end);
        let may_be_ornament = is_inline
            && (attributes.is_aria_hidden || attributes.href.is_some_and(|to| to.starts_with('#')));
        let is_raised = tag == Tag::Sup || (is_inline && passing.is_raised);
        let (element, start) = (self.elements.len(), self.writer.words_end);
        let (row, number) = self.count(tag, parent, &passing);
        self.elements.push(Element { tag, attributes, parent, text: start..start, row, number });
        self.stack.push(Open { tag, key: name.key, element, context, may_be_ornament, is_raised });
    }

    #[inline(always)]
    fn note_controls(&mut self, attributes: &Attributes<'h>, passing: &Passing<'h>) {
        if !passing.controls.is_empty() {
            self.controlled.push(passing.controls);
        }
        if let Some(id) = attributes.href.and_then(|to| to.strip_prefix('#')) {
            self.controlled.push(id);
        }
    }

    /// Writes the MathML that has just begun, if it has an end.
    fn formula(&mut self) -> bool {
        let markup = self.has_formula_ends.then(|| self.scanner.markup_until("</math>")).flatten();
        self.has_formula_ends = markup.is_some();
        if let Some(markup) = markup.filter(|_| !self.stack.top().context.is_unread) {
            self.writer.write_decoded(&formulas::of_mathml_source(markup), &self.stack);
            self.formula_end = Some(self.writer.words_end);
        }
        self.has_formula_ends
    }

    /// The `row` and the `number` of the [`Element`] that starts.
    #[inline(always)]
    fn count(&mut self, tag: Tag, parent: ElementId, passing: &Passing) -> (u32, u32) {
        let span = |stated: &str| stated.trim().parse().unwrap_or(1);
        match (tag, self.grids.last_mut()) {
            (Tag::Ol, _) => {
                let start = passing.number.parse().ok();
                return (start.unwrap_or(0), start.unwrap_or(1));
            }
            (Tag::Li, _) if self.elements[parent].tag == Tag::Ol => {
                let next = &mut self.elements[parent].number;
                let own = passing.number.parse().unwrap_or(*next);
                *next = own.saturating_add(1);
                return (0, own);
            }
            (Tag::Td | Tag::Th, Some(grid)) => {
                return grid.place(span(passing.row_span), span(passing.column_span));
            }
            (Tag::Table, _) => self.grids.push(Grid::default()),
            (Tag::Thead | Tag::Tbody | Tag::Tfoot, Some(grid)) => grid.start_group(),
            (Tag::Tr, Some(grid)) => grid.start_row(),
            _ => {}
        }
        (0, 0)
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
            match open.tag {
                _ if open.is_raised => self.shift(open.element, Shift::Raised),
                Tag::Sub => self.shift(open.element, Shift::Lowered),
                Tag::Table => drop(self.grids.pop()),
                _ => {}
            }
            self.mark_edge(open.tag, false);
            if self.writer.words_end > start {
                self.elements[open.element].text.end = self.writer.words_end;
            } else {
                self.elements.truncate(open.element);
            }
        }
    }

    fn shift(&mut self, element: ElementId, shift: Shift) {
        let (start, end) = (self.elements[element].text.start, self.writer.words_end);
        if start < end && self.writer.shift(start, shift) && self.writer.words_end != end {
            for inner in &mut self.elements[element + 1..] {
                inner.text = start..self.writer.words_end;
            }
        }
    }

    /// What the start or the end of an element means for the text around it.
    #[inline(always)]
    fn mark_edge(&mut self, tag: Tag, is_start: bool) {
        let (context, traits) = (self.stack.top().context, tag.traits());
        if context.is_unread {
            return;
        }
        if context.is_preformatted && tag == Tag::Br {
            self.writer.preformatted_space('\n');
        } else if context.is_preformatted && matches!(tag, Tag::Div | Tag::Li) {
            self.writer.end_preformatted_line();
        } else if traits.has(tags::BREAKS) {
            self.writer.end_run();
        } else if traits.has(tags::SPACED) {
            self.writer.space();
            self.writer.seen.controls += usize::from(is_start);
        } else if tag == Tag::Br {
            self.writer.line_break();
        } else if tag == Tag::Img {
            self.writer.seen.images += 1;
        }
    }
}

#[inline(always)]
fn inner_context(outer: Context, tag: Tag, attributes: &Attributes) -> Context {
    let traits = tag.traits();
    let is_hidden_inline = !traits.has(tags::BREAKS)
        && unseen::is_unseen_inline(tag, attributes, outer.is_preformatted);
    Context {
        is_unread: outer.is_unread || traits.has(tags::UNREAD) || is_hidden_inline,
        is_link: outer.is_link || (tag == Tag::A && attributes.href.is_some()),
        is_preformatted: outer.is_preformatted || matches!(tag, Tag::Pre | Tag::Listing),
        is_fallback: outer.is_fallback || traits.has(tags::FALLBACK),
        is_drawing: tag == Tag::Svg,
    }
}
