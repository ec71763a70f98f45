//! Sentence splitting.
//!
//! One vectorised scan finds terminators and line breaks. `lines` judges the line breaks,
//! `rules` the terminators that leave no doubt, and `model` the rest. Each looks a bounded
//! distance around its candidate, so time is linear on any input.

mod attribution;
mod doubt;
pub(crate) mod layout;
mod lines;
mod lists;
mod mark;
mod model;
mod rules;
mod shape;
mod shortcut;
mod spaced;
mod unspaced;
mod words;

use std::collections::HashSet;

pub use model::{Features, Model, WEIGHT_COUNT};

use crate::lexicon::{guess_language, key};
use crate::text::reach::{look_ahead, look_back};
use crate::text::scan::Cursor;
use crate::text::{first, is_line_break, is_space, skip_space};
use crate::{Language, Span};
use lines::Lines;
use mark::Mark;
use rules::Verdict;

/// A guess of the language starts this many bytes before the mark that needs it.
const GUESS_LEAD_BYTES: usize = 100;
/// It then holds for about a paragraph.
const GUESS_HOLDS_BYTES: usize = 1000;

/// Splits texts into sentences. The default guesses the language where it matters.
#[derive(Clone, Debug, Default)]
pub struct Splitter {
    language: Option<Language>,
    abbreviations: HashSet<u64>,
}

impl Splitter {
    /// A splitter that also knows `abbreviations`, in any case, with or without the final dot.
    pub fn new<'a>(
        language: Option<Language>,
        abbreviations: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        // Each part of "op. cit." is met on its own.
        let parts = abbreviations.into_iter().flat_map(str::split_whitespace);
        let abbreviations = parts.map(|word| key(word.trim_end_matches('.'))).collect();
        Self { language, abbreviations }
    }

    /// The language that was given, if any.
    pub fn language(&self) -> Option<Language> {
        self.language
    }

    /// The sentences of `text`, trimmed, in order. Only white space lies between them.
    pub fn split<'a>(&'a self, text: &'a str) -> Sentences<'a> {
        self.split_by(text, Model::shipped())
    }

    fn split_by<'a>(&'a self, text: &'a str, model: &'a Model) -> Sentences<'a> {
        let start = skip_space(text, 0);
        Sentences {
            splitter: self,
            model,
            text,
            cursor: Cursor::default(),
            lines: Lines::new(text, start),
            start,
            resume: start,
            guess: None,
            guess_end: 0,
            pending: 0..0,
            doubts: None,
            shortcuts: true,
        }
    }

    /// For training: the sentences, and the end and features of each mark left to `model`.
    pub fn trace(&self, text: &str, model: &Model) -> (Vec<Span>, Vec<(usize, Features)>) {
        let mut sentences = Sentences { doubts: Some(Vec::new()), ..self.split_by(text, model) };
        (sentences.by_ref().collect(), sentences.doubts.unwrap_or_default())
    }
}

/// The iterator of [`Splitter::split`].
pub struct Sentences<'a> {
    splitter: &'a Splitter,
    model: &'a Model,
    text: &'a str,
    cursor: Cursor,
    lines: Lines<'a>,
    /// Where the open sentence starts.
    start: usize,
    /// Where the scan goes on.
    resume: usize,
    /// The last guess of the language, and the offset up to which it holds.
    guess: Option<Language>,
    guess_end: usize,
    /// The rest of an inline list.
    pending: Span,
    doubts: Option<Vec<(usize, Features)>>,
    /// Off only in the test that compares them with the full rules.
    shortcuts: bool,
}

impl Sentences<'_> {
    /// The language around `at`. Guessing on demand is cheap, and suits mixed documents.
    fn language_at(&mut self, at: usize) -> Option<Language> {
        if self.splitter.language.is_some() {
            return self.splitter.language;
        }
        if at >= self.guess_end {
            let from = at - look_back(&self.text[..at], GUESS_LEAD_BYTES).len();
            self.guess = guess_language(&self.text[from..]);
            self.guess_end = at + look_ahead(&self.text[at..], GUESS_HOLDS_BYTES).len();
        }
        self.guess
    }

    fn ends_sentence(&mut self, mark: &Mark) -> bool {
        match rules::judge(self, mark) {
            Verdict::Ends => true,
            Verdict::Continues => false,
            Verdict::Doubtful(features) => {
                if let Some(doubts) = &mut self.doubts {
                    doubts.push((mark.end, features));
                }
                self.model.ends_sentence(&features)
            }
        }
    }

    /// Scans on to the end of the open sentence, which may leave white space at its end.
    fn find_end(&mut self) -> usize {
        let text = self.text;
        while let Some(hit) = self.cursor.seek(text.as_bytes(), self.resume, mark::candidates) {
            let byte = text.as_bytes()[hit];
            if byte == b'.'
                && self.shortcuts
                && let Some(ends) = self.plain_period(hit)
            {
                self.resume = hit + 1;
                if ends {
                    return hit + 1;
                }
                continue;
            }
            if matches!(byte, b'\n' | b'\r')
                && self.shortcuts
                && let Some(ends) = self.lines.cross_plainly(hit, self.start)
            {
                self.resume = self.lines.start();
                if ends && self.start < hit {
                    return hit;
                }
                continue;
            }
            if let Some(end) = self.end_by_rules(text.floor_char_boundary(hit)) {
                return end;
            }
        }
        text.len()
    }

    /// Moves over the candidate at `at`, and gives the sentence's end if that is there. It is kept
    /// out of line so that the scan's state stays in registers.
    #[inline(never)]
    fn end_by_rules(&mut self, at: usize) -> Option<usize> {
        let text = self.text;
        let c = first(&text[at..]);
        if is_line_break(c) {
            let ends = self.lines.cross(at, self.start);
            self.resume = self.lines.start();
            return (ends && self.start < at).then_some(at);
        }
        if let Some(mark) = Mark::read(text, self.start, at) {
            self.resume = mark.end;
            return self.ends_sentence(&mark).then_some(mark.end);
        }
        if c == '\t' && self.lines.meet_tab(at, self.start) {
            // The line is scanned again, as the start of a sentence.
            (self.cursor, self.resume) = (Cursor::default(), self.lines.start());
            return Some(self.resume);
        }
        self.resume = at + c.len_utf8();
        let restarts = c == ';'
            && at > self.start
            && text[at + 1..].strip_prefix(' ').is_some_and(words::restarts);
        restarts.then_some(at + 1)
    }
}

impl Iterator for Sentences<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        let text = self.text;
        if self.pending.is_empty() {
            if self.start == text.len() {
                return None;
            }
            let end = self.find_end();
            self.pending = self.start..end;
            self.start = skip_space(text, end.max(self.resume));
        }
        let Span { start, end } = self.pending;
        let end = lists::next_inline_item(&text[start..end]).map_or(end, |at| start + at);
        self.pending.start = end;
        Some(start..start + text[start..end].trim_end_matches(is_space).len())
    }
}
