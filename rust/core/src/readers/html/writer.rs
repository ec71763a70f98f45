//! Gathers a page's text into runs, with its white space as a browser shows it.

use super::page::Run;
use super::scanner::spaces;
use super::stack::{Context, Stack};
use crate::document::{Shift, shifts};
use crate::text::scan::{LANE, any_of, equals, find, lane, within};

/// What must be written before the next word of the open run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pending {
    Nothing,
    Space,
    LineBreak,
}

/// What has been seen since the last run ended.
#[derive(Default)]
pub(super) struct Seen {
    pub(super) tags: usize,
    pub(super) images: usize,
    pub(super) controls: usize,
}

pub(super) struct Writer {
    pub(super) text: String,
    pub(super) runs: Vec<Run>,
    pub(super) seen: Seen,
    /// The length of `text` without any preformatted white space at its end.
    pub(super) words_end: usize,
    open: Option<Run>,
    /// The depth of the open run's element, and the least depth since its last word.
    depth: usize,
    least_depth: usize,
    pending: Pending,
    /// In a listing that has no word yet, the white space since the start of the line.
    indent: String,
}

impl Writer {
    pub(super) fn new(page_bytes: usize) -> Self {
        // Real pages are about a tenth text.
        Self {
            text: String::with_capacity(page_bytes / 8),
            runs: Vec::with_capacity(page_bytes / 512),
            seen: Seen::default(),
            words_end: 0,
            open: None,
            depth: 0,
            least_depth: 0,
            pending: Pending::Nothing,
            indent: String::new(),
        }
    }

    #[inline(always)]
    pub(super) fn space(&mut self) {
        self.pending = self.pending.max(Pending::Space);
    }

    /// Two in a row end a paragraph, as on pages that have no `<p>`.
    pub(super) fn line_break(&mut self) {
        if self.pending == Pending::LineBreak {
            self.end_run();
        }
        self.pending = Pending::LineBreak;
    }

    #[inline(always)]
    pub(super) fn closed_down_to(&mut self, depth: usize) {
        self.least_depth = self.least_depth.min(depth);
    }

    #[inline(always)]
    pub(super) fn end_run(&mut self) {
        if self.open.is_some() {
            self.end_open_run();
        }
    }

    fn end_open_run(&mut self) {
        let Some(mut run) = self.open.take() else { return };
        self.text.truncate(self.words_end);
        let seen = std::mem::take(&mut self.seen);
        (run.tags, run.images, run.controls) = (seen.tags, seen.images, seen.controls);
        run.text.end = self.text.len();
        self.runs.push(run);
    }

    /// Takes back what was written from `start` on, if that has no letter or digit.
    pub(super) fn drop_ornament(&mut self, start: usize) {
        let Some(run) = &mut self.open else { return };
        let in_ended_run = self.runs.last().is_some_and(|last| start < last.text.end);
        let Some(written) = self.text.get(start..) else { return };
        if in_ended_run || written.len() > MAX_ORNAMENT_BYTES || written.contains(is_not_ornament) {
            return;
        }
        if written.starts_with([' ', '\n']) {
            self.pending = self.pending.max(Pending::Space);
        }
        self.text.truncate(start);
        self.words_end = self.words_end.min(start);
        if start <= run.text.start {
            self.open = None;
        } else {
            run.link_bytes = run.link_bytes.min(start - run.text.start);
        }
    }

    /// Writes text that may have character references.
    #[inline(always)]
    pub(super) fn write(&mut self, raw: &str, stack: &Stack) {
        let bytes = raw.as_bytes();
        // Most text between tags is only indentation.
        let is_blank = find(bytes, 0, |lane| !spaces(lane)) == bytes.len();
        if is_blank && !stack.top().context.is_preformatted {
            self.space();
        } else if memchr::memchr(b'&', bytes).is_some() {
            self.write_decoded(&htmlize::unescape(raw), stack);
        } else {
            self.write_decoded(raw, stack);
        }
    }

    pub(super) fn write_decoded(&mut self, text: &str, stack: &Stack) {
        let context = stack.top().context;
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let end = plain_end(text, at);
            if end > at {
                self.words(&text[at..end], context, stack);
            }
            let Some(special) = text[end..].chars().next() else { break };
            at = end + special.len_utf8();
            match special {
                _ if is_invisible(special) => {}
                '\r' if bytes.get(at) == Some(&b'\n') => {}
                _ if context.is_preformatted => self.preformatted_space(special),
                _ => {
                    self.space();
                    at = find(bytes, at, |lane| !spaces(lane));
                }
            }
        }
    }

    pub(super) fn preformatted_space(&mut self, space: char) {
        let space = match space {
            '\r' | '\n' | '\x0c' => '\n',
            '\t' => '\t',
            _ => ' ',
        };
        match self.open {
            Some(_) => self.text.push(space),
            None if space == '\n' => self.indent.clear(),
            None => self.indent.push(space),
        }
    }

    /// For a listing that has an element for each line.
    pub(super) fn end_preformatted_line(&mut self) {
        if self.open.is_none() || !self.text.ends_with('\n') {
            self.preformatted_space('\n');
        }
    }

    /// Respells what the open run has from `start` on. Gives whether that is all still open.
    pub(super) fn shift(&mut self, start: usize, shift: Shift) -> bool {
        let in_ended_run = self.runs.last().is_some_and(|last| start < last.text.end);
        let is_open = self.open.is_some() && !in_ended_run && self.words_end == self.text.len();
        if is_open {
            shifts::apply(&mut self.text, start, shift);
            self.words_end = self.text.len();
        }
        is_open
    }

    #[inline(always)]
    fn words(&mut self, words: &str, context: Context, stack: &Stack) {
        if self.open.as_ref().is_some_and(|run| run.is_fallback != context.is_fallback) {
            self.end_open_run();
        }
        let run = match &mut self.open {
            Some(run) => {
                match self.pending {
                    Pending::Nothing => {}
                    Pending::Space => self.text.push(' '),
                    Pending::LineBreak => self.text.push('\n'),
                }
                if self.least_depth < self.depth {
                    self.depth = self.least_depth;
                    run.element = stack.at(self.depth).element;
                }
                run
            }
            None => {
                if !self.text.is_empty() {
                    self.text.push('\n');
                }
                self.depth = stack.depth();
                let start = self.text.len();
                if context.is_preformatted {
                    self.text.push_str(&self.indent);
                }
                self.indent.clear();
                self.open.insert(Run {
                    text: start..start,
                    element: stack.top().element,
                    link_bytes: 0,
                    tags: 0,
                    images: 0,
                    controls: 0,
                    is_fallback: context.is_fallback,
                })
            }
        };
        (self.pending, self.least_depth) = (Pending::Nothing, stack.depth());
        run.link_bytes += if context.is_link { words.len() } else { 0 };
        self.text.push_str(words);
        self.words_end = self.text.len();
    }
}

/// No icon is longer.
const MAX_ORNAMENT_BYTES: usize = 12;

/// Punctuation may be all that parts two words, so it stays.
fn is_not_ornament(c: char) -> bool {
    c.is_alphanumeric() || (c.is_ascii_punctuation() && c != '#')
}

const NO_BREAK_SPACE: char = '\u{a0}';

/// Control characters, the soft hyphen, and the spaces of no width that only allow a line break.
pub(super) fn is_invisible(c: char) -> bool {
    (c < ' ' && !c.is_ascii_whitespace()) || matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}')
}

/// Where the words and single spaces from `start` on end. That is never just after a space.
#[inline(always)]
fn plain_end(text: &str, start: usize) -> usize {
    /// The last bytes of the no-break space and of the invisible characters beyond ASCII.
    const LAST_BYTES: &[u8] = b"\xa0\xad\x8b\xbf";
    let bytes = text.as_bytes();
    if bytes[start] == b' ' {
        return start;
    }
    let mut at = start;
    let end = loop {
        at = find_special(bytes, at, LAST_BYTES);
        match bytes.get(at) {
            Some(0x80..) => {
                let from = text.floor_char_boundary(at);
                if text[from..].starts_with(|c| c == NO_BREAK_SPACE || is_invisible(c)) {
                    break from;
                }
                at += 1;
            }
            _ => break at,
        }
    };
    if end > start && bytes[end - 1] == b' ' { end - 1 } else { end }
}

/// The first control character, second space in a row, or byte of `others`.
#[inline(always)]
fn find_special(bytes: &[u8], mut at: usize, others: &[u8]) -> usize {
    let mut after_space = 0;
    while at + LANE <= bytes.len() {
        let own = lane(bytes, at);
        let blanks = equals(own, b' ').to_bitmask();
        let singles = (within(own, 0, b' ' - 1) | any_of(own, others)).to_bitmask();
        let mask = singles | (blanks & (blanks << 1 | after_space));
        if mask != 0 {
            return at + mask.trailing_zeros() as usize;
        }
        after_space = blanks >> (LANE - 1);
        at += LANE;
    }
    let is_special = |&at: &usize| match bytes[at] {
        b' ' => bytes[at - 1] == b' ',
        byte => byte < b' ' || others.contains(&byte),
    };
    (at..bytes.len()).find(is_special).unwrap_or(bytes.len())
}
