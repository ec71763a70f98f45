//! Links, emphasis and code inside a block.

use super::escapes;
use crate::Span;
use crate::document::{Mark, MarkKind, Parsed};
use crate::text::{is_space, span_of};

/// A longer address is data, and each block of a link would repeat it.
const MAX_ADDRESS_BYTES: usize = 2048;
/// A link around more blocks is that of a whole card or column, or has never been closed.
const MAX_LINKED_BLOCKS: u8 = 4;
/// Where the Markdown is shown, these would run as a program.
const UNSAFE_SCHEMES: [&str; 3] = ["javascript", "vbscript", "data"];
const MAX_LANGUAGE_BYTES: usize = 32;

/// Where text goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place<'i> {
    /// With what each line after the first starts with.
    Lines(&'i str),
    Heading,
    Cell,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Look<'p> {
    is_strong: bool,
    is_emphasised: bool,
    is_code: bool,
    link: Option<&'p str>,
}

/// Goes through a document's marks as its blocks are written, in their order.
pub(super) struct Inline<'p> {
    text: &'p str,
    ahead: &'p [Mark],
    /// The marks that have begun, each with the number of the blocks that it has been in.
    open: Vec<(&'p Mark, u8)>,
    /// The stretches of one look in the block at hand, from its start.
    stretches: Vec<(Span, Look<'p>)>,
}

impl<'p> Inline<'p> {
    pub(super) fn new(parsed: &'p Parsed) -> Self {
        Self { text: &parsed.text, ahead: &parsed.marks, open: Vec::new(), stretches: Vec::new() }
    }

    /// Leaves the marks open that hold the byte at `at`, and gives where that next changes.
    fn advance(&mut self, at: usize) -> usize {
        let begun = self.ahead.iter().take_while(|mark| mark.span.start <= at).count();
        self.open.extend(self.ahead[..begun].iter().map(|mark| (mark, 0)));
        self.open.retain(|(mark, _)| mark.span.end > at);
        self.ahead = &self.ahead[begun..];
        let ends = self.open.iter().map(|(mark, _)| mark.span.end);
        ends.chain(self.ahead.first().map(|mark| mark.span.start)).min().unwrap_or(usize::MAX)
    }

    pub(super) fn language_of(&mut self, listing: Span) -> &'p str {
        self.advance(listing.end - 1);
        let is_name = |name: &str| {
            let is_sign = |byte: u8| byte.is_ascii_alphanumeric() || b"+-#._".contains(&byte);
            name.len() <= MAX_LANGUAGE_BYTES && name.bytes().all(is_sign)
        };
        let language = self.open.iter().rev().find_map(|(mark, _)| match &mark.kind {
            MarkKind::Language(name) if is_name(name) => Some(name.as_str()),
            _ => None,
        });
        language.unwrap_or_default()
    }

    fn look(&self, place: Place) -> Look<'p> {
        let mut look = Look::default();
        for &(mark, blocks) in &self.open {
            match &mark.kind {
                MarkKind::Strong => look.is_strong = place != Place::Heading,
                MarkKind::Emphasis => look.is_emphasised = true,
                MarkKind::Code => look.is_code = true,
                MarkKind::Link(address) if blocks < MAX_LINKED_BLOCKS && is_usable(address) => {
                    look.link = Some(address);
                }
                MarkKind::Link(_) | MarkKind::Language(_) => {}
            }
        }
        if look.is_code { Look { is_strong: false, is_emphasised: false, ..look } } else { look }
    }

    pub(super) fn write(&mut self, span: Span, place: Place, out: &mut String) {
        // A sequel starts with what parts it from the line before.
        let whole = &self.text[span];
        let block = whole.trim_start_matches(|c| is_space(c) && c != '\n');
        let span = span_of(self.text, block);
        let mut at = span.start;
        self.stretches.clear();
        while at < span.end {
            let end = self.advance(at).min(span.end);
            let look = self.look(place);
            match self.stretches.last_mut() {
                Some((last, same)) if *same == look => last.end = end - span.start,
                _ => self.stretches.push((at - span.start..end - span.start, look)),
            }
            at = end;
        }
        self.open.iter_mut().for_each(|(_, blocks)| *blocks = blocks.saturating_add(1));
        let mut line = Line { block, place, out, written: 0, closed: None };
        for linked in self.stretches.chunk_by(|one, other| one.1.link == other.1.link) {
            line.link(linked);
        }
        line.plain_up_to(block.len());
    }
}

fn is_usable(address: &str) -> bool {
    let scheme = || address.bytes().take_while(|&byte| byte != b':').filter(u8::is_ascii_graphic);
    let is_it = |name: &&str| scheme().map(|byte| byte.to_ascii_lowercase()).eq(name.bytes());
    (1..=MAX_ADDRESS_BYTES).contains(&address.len())
        && address != "#"
        && !UNSAFE_SCHEMES.iter().any(is_it)
}

/// A block that is being written.
struct Line<'a> {
    block: &'a str,
    place: Place<'a>,
    out: &'a mut String,
    /// How much of the block is in `out`.
    written: usize,
    /// Where the last emphasis or code ended. Signs that followed at once would join its own.
    closed: Option<usize>,
}

impl Line<'_> {
    fn plain_up_to(&mut self, end: usize) {
        escapes::write(self.block, self.written..end, self.place, self.out);
        self.written = end;
    }

    fn words_in(&self, span: Span) -> Span {
        span_of(self.block, self.block[span].trim_matches(is_space))
    }

    /// `stretches` have one link, or none.
    fn link(&mut self, stretches: &[(Span, Look)]) {
        let words = self.words_in(stretches[0].0.start..stretches[stretches.len() - 1].0.end);
        let address = stretches[0].1.link.filter(|_| !words.is_empty());
        if address.is_some() {
            self.plain_up_to(words.start);
            if self.out.ends_with('!') {
                self.out.insert(self.out.len() - 1, '\\');
            }
            self.out.push('[');
        }
        for (span, look) in stretches {
            match look {
                Look { is_code: true, .. } => self.code(self.words_in(span.clone())),
                Look { is_strong: false, is_emphasised: false, .. } => {}
                _ => self.emphasis(self.words_in(span.clone()), look),
            }
        }
        if let Some(address) = address {
            self.plain_up_to(words.end);
            self.out.push_str("](");
            escapes::write_address(address, self.out);
            self.out.push(')');
        }
    }

    fn code(&mut self, span: Span) {
        let code = &self.block[span.clone()];
        // A bar would end a cell, and a bracket a link's text for some readers.
        let breaks_out = self.place == Place::Cell && code.contains('|') || code.contains("]:");
        if code.is_empty() || breaks_out || self.closed == Some(span.start) {
            return;
        }
        self.plain_up_to(span.start);
        let ticks = "`".repeat(escapes::longest_backticks(code) + 1);
        let padding = if ticks.len() > 1 { " " } else { "" };
        self.out.extend([&ticks, padding, &code.replace(['\n', '\r'], " "), padding, &ticks]);
        (self.written, self.closed) = (span.end, Some(span.end));
    }

    /// Stars between a letter and a sign would stay stars, so such signs go outside them.
    fn emphasis(&mut self, span: Span, look: &Look) {
        let is_apart = |c: char| c == ' ' || c == '\n' || c.is_ascii_punctuation();
        let is_sign = |c: char| !c.is_alphanumeric();
        let mut words = &self.block[span.clone()];
        if self.block[..span.start].ends_with(|c| !is_apart(c)) {
            words = words.trim_start_matches(is_sign);
        }
        if self.block[span.end..].starts_with(|c| !is_apart(c)) {
            words = words.trim_end_matches(is_sign);
        }
        let span = span_of(self.block, words);
        if !words.contains(char::is_alphanumeric) || self.closed == Some(span.start) {
            return;
        }
        let stars = &"***"[..2 * usize::from(look.is_strong) + usize::from(look.is_emphasised)];
        self.plain_up_to(span.start);
        self.out.push_str(stars);
        self.plain_up_to(span.end);
        self.out.push_str(stars);
        self.closed = Some(span.end);
    }
}
