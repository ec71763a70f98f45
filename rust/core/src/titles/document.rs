//! A document as the title models see it: sentences, tokens and terms.

use std::ops::{Range, RangeInclusive};

use super::vocabulary::Reputation;
use crate::lexicon::{Class, List, Word};
use crate::sentences::layout::is_terminator;
use crate::text::{is_word, last, take_chars};
use crate::{Language, Span};

/// The lead is the first candidate with this many tokens. Shorter ones are labels or datelines.
pub(super) const LEAD_TOKENS: usize = 6;
/// Few titles are longer, so the rankers have not learnt what more words would mean.
const MAX_TITLE_WORDS: f32 = 12.0;
/// A sentence of no more words than this is as short as a headline.
const SHORT_SENTENCE: usize = 10;
/// In a text of more words than this, a short sentence is mostly an aside.
const SHORT_TEXT: usize = 80;
/// A shorter heading is mostly a label, such as "Goals".
const TITLE_LINE_TOKENS: RangeInclusive<usize> = 3..=20;
/// How many words an explanation names for a candidate.
const LEADING_TERMS: usize = 5;

pub(super) struct Token {
    pub span: Span,
    pub term: usize,
    /// How many words this counts for: one, or the characters of Chinese and Japanese.
    pub size: usize,
}

/// A word, whatever its case.
#[derive(Default)]
pub(super) struct Term {
    pub key: u64,
    pub class: Class,
    /// The lists that it is on.
    pub word: Word,
    pub reputation: Reputation,
    pub count: usize,
    /// Its first token.
    pub token: usize,
    /// Its chance of being in the title.
    pub chance: f32,
}

pub(super) struct Sentence {
    /// Without its bullet or heading marks.
    pub span: Span,
    pub tokens: Range<usize>,
    pub is_candidate: bool,
    /// How many of its first words announce the subject, as "This paper presents" does.
    pub cues: usize,
    pub has_marker: bool,
    pub starts_line: bool,
    pub ends_line: bool,
    pub starts_paragraph: bool,
    pub indent: usize,
    /// How many paragraphs with a candidate come before its own.
    pub paragraph: usize,
}

impl Sentence {
    pub(super) fn fills_line(&self) -> bool {
        self.starts_line && self.ends_line
    }
}

/// A sentence or phrase with its weight.
#[derive(Clone)]
pub(super) struct Weighed {
    pub span: Span,
    pub tokens: Range<usize>,
    /// The sentence that it is or lies in.
    pub sentence: usize,
    pub weight: f32,
    /// The judge's chance that a reader accepts it. A sentence has none.
    pub acceptable: Option<f32>,
}

pub(super) struct Document<'t> {
    pub text: &'t str,
    pub language: Language,
    pub sentences: Vec<Sentence>,
    pub tokens: Vec<Token>,
    pub terms: Vec<Term>,
    /// The expected number of the title's words that occur in the document.
    pub mass: f32,
}

pub(super) fn may_end_heading(c: char) -> bool {
    is_word(c) || matches!(c, '?' | '？' | ')' | '）' | '`')
}

impl Document<'_> {
    pub(super) fn fits(&self, span: &Span, max_length: usize) -> bool {
        take_chars(&self.text[span.clone()], max_length).len() == span.len()
    }

    /// The title's expected length, as the rankers see it.
    pub(super) fn title_words(&self) -> f32 {
        self.mass.min(MAX_TITLE_WORDS)
    }

    pub(super) fn candidates(&self) -> impl Iterator<Item = (usize, &Sentence)> {
        self.sentences.iter().enumerate().filter(|(_, sentence)| sentence.is_candidate)
    }

    /// The first candidate that is long enough to be prose.
    pub(super) fn lead(&self) -> Option<usize> {
        let lead = self.candidates().find(|(_, sentence)| sentence.tokens.len() >= LEAD_TOKENS);
        lead.map(|(index, _)| index)
    }

    /// Whether the sentence number `index` looks like a subheading.
    pub(super) fn is_heading(&self, index: usize) -> bool {
        let sentence = &self.sentences[index];
        sentence.fills_line() && may_end_heading(last(&self.text[sentence.span.clone()]))
    }

    /// Whether the sentence number `index` stops before what it announces.
    pub(super) fn leads_in(&self, index: usize) -> bool {
        let Sentence { span, tokens, .. } = &self.sentences[index];
        let is_open = |token: &Token| {
            let needs_more = self.terms[token.term].class <= Class::Subordinator;
            token.span.end == span.end && needs_more && self.sentences.len() > index + 1
        };
        self.text[span.clone()].ends_with([':', '：', ',', ';'])
            || self.tokens[tokens.clone()].last().is_some_and(is_open)
    }

    /// Whether it is a short sentence of a short text, with nothing that a title should drop.
    pub(super) fn is_short_statement(&self, index: usize) -> bool {
        let sentence = &self.sentences[index];
        let tokens = &self.tokens[sentence.tokens.clone()];
        let Some(opening) = tokens.first().map(|token| &self.terms[token.term]) else {
            return false;
        };
        tokens.len() <= SHORT_SENTENCE
            && self.tokens.len() <= SHORT_TEXT
            && is_terminator(last(&self.text[sentence.span.clone()]))
            && sentence.cues == 0
            && !opening.word.is(List::Pointer)
            && opening.class != Class::Pronoun
    }

    /// Whether it is a heading of several words above all prose. The judge has seen no such line
    /// but subheadings, as the texts that it was fitted on had lost their titles.
    pub(super) fn is_title_line(&self, index: usize) -> bool {
        let sentence = &self.sentences[index];
        self.is_heading(index)
            && !sentence.has_marker
            && !self.text[sentence.span.clone()].contains('\t')
            && TITLE_LINE_TOKENS.contains(&sentence.tokens.len())
            && self.candidates().next().is_some_and(|(first, _)| first == index)
            && self.sentences.get(index + 1).is_some_and(|next| next.starts_paragraph)
    }

    /// Whether it is a short list below a line that says what it lists.
    pub(super) fn is_captioned_list(&self) -> bool {
        let [caption, items @ ..] = &self.sentences[..] else { return false };
        self.tokens.len() <= SHORT_TEXT
            && caption.is_candidate
            && !caption.has_marker
            && self.is_heading(0)
            && !items.is_empty()
            && items.iter().all(|item| item.has_marker)
    }

    /// The first sentence that is not boilerplate, else the head of a table, else the very first.
    pub(super) fn first_sentence(&self) -> Option<Span> {
        let candidate = self.candidates().next().map(|(_, sentence)| sentence);
        let row = || self.sentences.iter().find(|own| self.text[own.span.clone()].contains('\t'));
        candidate.or_else(row).or(self.sentences.first()).map(|sentence| sentence.span.clone())
    }

    pub(super) fn repeats_a_content_word(&self) -> bool {
        self.terms.iter().any(|term| term.count > 1 && !term.class.is_function())
    }

    /// The few content words among `tokens` that are likeliest to be in the title.
    pub(super) fn leading_terms(&self, tokens: Range<usize>) -> Vec<(Span, f64)> {
        let chance = |token: &Token| self.terms[token.term].chance;
        let mut content: Vec<_> = self.tokens[tokens]
            .iter()
            .filter(|token| !self.terms[token.term].class.is_function())
            .collect();
        content.sort_by(|a, b| chance(b).total_cmp(&chance(a)).then(a.term.cmp(&b.term)));
        content.dedup_by_key(|token| token.term);
        content
            .iter()
            .take(LEADING_TERMS)
            .map(|token| (token.span.clone(), chance(token).into()))
            .collect()
    }
}
