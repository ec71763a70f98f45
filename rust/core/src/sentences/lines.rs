//! Tells the line breaks that end a sentence from those that only wrap it.

use super::layout::{is_clause_above_prose, is_full, is_row, stands_apart, starts_table, width};
use super::lists::list_marker;
use super::shape::Shape;
use crate::lexicon::{Class, lookup};
use crate::text::{
    BOM, first, first_line, first_word, head, is_line_break, is_space, is_word, last, last_word,
    skip, skip_space, words,
};

/// The `>` signs of a quoted mail's line take no more than this.
const QUOTE_MARK_BYTES: usize = 16;
/// As in "Dear Ms Okafor,".
const MAX_GREETING_WORDS: usize = 3;

/// Follows the lines of a text.
pub(super) struct Lines<'t> {
    text: &'t str,
    /// The first character of the present line that is not white space.
    start: usize,
    /// The line above, if it wrapped into this one.
    above: &'t str,
    in_list: bool,
    /// Where the scan last met a tab, which spares searching every line for one.
    last_tab: usize,
}

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str, start: usize) -> Self {
        let start = skip(text, start, |c| c == BOM);
        let in_list = list_marker(&text[start..]).is_some();
        Self { text, start, above: "", in_list, last_tab: 0 }
    }

    /// Notes the tab at `at`, and says whether it shows that this line heads a table, and is no wrap
    /// of the sentence begun at `sentence`.
    pub(super) fn meet_tab(&mut self, at: usize, sentence: usize) -> bool {
        let is_first = !self.has_tab();
        self.last_tab = at;
        let is_wrap = !self.above.is_empty() && sentence < self.start;
        is_first && is_wrap && starts_table(&self.text[self.start..])
    }

    fn has_tab(&self) -> bool {
        self.last_tab > self.start
    }

    pub(super) fn start(&self) -> usize {
        self.start
    }

    /// As [`Self::cross`], for a CR or LF before a blank line or a lower-case word.
    #[inline]
    pub(super) fn cross_plainly(&mut self, at: usize, sentence: usize) -> Option<bool> {
        let bytes = self.text.as_bytes();
        let below = at + 1 + usize::from(bytes[at..].starts_with(b"\r\n"));
        let next = below + bytes[below..].iter().take_while(|&&b| b == b' ').count();
        match bytes[next..] {
            [b'a'..=b'z', second, ..]
                if !matches!(second, b'.' | b')')
                    && !self.has_tab()
                    && bytes[at - 1].is_ascii_graphic()
                    && !stands_apart(&self.text[self.start..at]) =>
            {
                self.above = if sentence > at { "" } else { &self.text[self.start..at] };
                self.start = next;
                Some(false)
            }
            [b'\n' | b'\r', ..] => {
                self.start = skip_space(self.text, next + 1);
                (self.above, self.in_list) = ("", list_marker(&self.text[self.start..]).is_some());
                Some(true)
            }
            _ => None,
        }
    }

    /// Moves over the line break at `at`, and says whether it ends the sentence begun at `sentence`.
    #[inline]
    pub(super) fn cross(&mut self, at: usize, sentence: usize) -> bool {
        let text = self.text;
        let line = text[self.start..at].trim_end_matches(is_space);
        let has_tab = self.has_tab();
        let c = first(&text[at..]);
        let length = if text[at..].starts_with("\r\n") { 2 } else { c.len_utf8() };
        self.start = skip_space(text, at + length);
        let next = &text[self.start..];
        let blank = text[at + length..self.start].contains(is_line_break) || c == '\u{2029}';
        let marked = list_marker(next).is_some();
        let item = marked && (blank || sentence > at || self.starts_item(line, next));
        let ends = blank
            || item
            || stands_apart(line)
            || stands_apart(next)
            || has_tab && is_row(line) && is_row(next)
            || sentence < at && !self.wraps(line, next);
        self.in_list = item || self.in_list && !blank;
        self.above = if ends || sentence > at { "" } else { line };
        ends
    }

    /// A wrap can leave a dash or an ordinal at the start of a line too.
    fn starts_item(&self, line: &str, next: &str) -> bool {
        let doubtful = next.starts_with(|c: char| c.is_ascii_alphanumeric() || "(–—".contains(c));
        let leads_on = || lookup(last_word(line)).any().class <= Class::Preposition;
        !doubtful
            || line.ends_with([':', ';'])
            || !leads_on() && (self.in_list || !is_full(line, next, width(self.above)))
    }

    #[inline]
    fn wraps(&self, line: &str, next: &str) -> bool {
        let (end, start) = (last(line), first(next));
        if start.is_lowercase() {
            return true;
        }
        if line.starts_with('>') && start == '>' {
            let quoted = first_line(head(next, QUOTE_MARK_BYTES)).trim_start_matches(['>', ' ']);
            return !quoted.is_empty() && line.contains(is_word) && !next.starts_with(">>>");
        }
        let full = is_full(line, next, width(self.above));
        if full && !self.above.is_empty() && !matches!(end, ':' | '：') {
            return true;
        }
        let afresh = start.is_uppercase() && opens_sentence(first_word(next));
        match end {
            // A short line that ends in a comma before a capital is a greeting.
            ',' if !afresh => {
                words(line).nth(MAX_GREETING_WORDS).is_some() || !start.is_uppercase() || full
            }
            '、' | '，' | '،' | '-' | '(' | '\u{ad}' => true,
            ':' | '：' => !afresh && full,
            _ if afresh => (end == ',' || !self.above.is_empty() || dangles(line)) && full,
            _ => full || dangles(line) || is_clause_above_prose(line, next),
        }
    }
}

/// Whether `word` is a function word that has a capital only at the start of a sentence.
fn opens_sentence(word: &str) -> bool {
    word != "I" && Shape::of(word) == Shape::Title && lookup(word).any().class.is_function()
}

/// Whether `line` ends in a word that needs another after it.
fn dangles(line: &str) -> bool {
    let word = last_word(line);
    is_word(last(line))
        && !first(word).is_uppercase()
        && lookup(word).any().class <= Class::Auxiliary
}
