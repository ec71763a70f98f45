//! A document as the title models see it: sentences, tokens and terms.

use std::ops::Range;

use super::network::Inputs;
use super::{boilerplate, heading, render};
use crate::lexicon::{Class, KeyMap, entry, guess_language, key_at};
use crate::sentences::Splitter;
use crate::text::{
    first, head, is_hiragana, is_line_break, is_space, is_unspaced, line_breaks, span_of, tail,
};
use crate::{Language, Span, tokens};

/// Words are counted over this many from the start. Later ones say little about the title.
const MAX_TOKENS: usize = 800;
/// Only this much of one sentence is read.
const MAX_SENTENCE_BYTES: usize = 8_000;
/// The title comes from among the first this many sentences that are not boilerplate.
const MAX_CANDIDATES: usize = 24;
const MIN_CANDIDATES: usize = 8;

pub(super) struct Token {
    pub span: Span,
    pub term: usize,
    /// How many words this counts for: one, or the characters of Chinese and Japanese.
    pub size: usize,
}

/// A word, whatever its case.
pub(super) struct Term {
    pub key: u64,
    pub class: Class,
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
    pub has_marker: bool,
    pub starts_line: bool,
    pub ends_line: bool,
    pub indent: usize,
    /// How many paragraphs with a candidate come before its own.
    pub paragraph: usize,
}

/// A sentence or phrase with its weight.
pub(super) struct Weighed {
    pub span: Span,
    pub tokens: Range<usize>,
    /// The sentence that it is or lies in.
    pub sentence: usize,
    pub inputs: Inputs,
    pub weight: f32,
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

impl<'t> Document<'t> {
    pub(super) fn read(text: &'t str, splitter: &Splitter) -> Self {
        let language = splitter
            .language()
            .or_else(|| guess_language(text.trim_start()))
            .unwrap_or(Language::Other);
        let room = (text.len() / 5).min(MAX_TOKENS + 100);
        let (tokens, terms) = (Vec::with_capacity(room), Vec::with_capacity(room / 2));
        let mut document = Self { text, language, sentences: Vec::new(), tokens, terms, mass: 0.0 };
        let mut ids = KeyMap::with_capacity_and_hasher(room / 2, Default::default());
        let body = heading::after_front_matter(text).map_or(0, |body| text.len() - body.len());
        let (mut previous_end, mut candidates, mut paragraph) = (0, 0, 0);
        let (mut fenced, mut legal, mut paragraph_counts) = (false, false, false);
        for whole in splitter.split(text) {
            let gap = &text[previous_end..whole.start];
            let starts_line = previous_end == 0 || gap.contains(is_line_break);
            previous_end = whole.end;
            if starts_line && line_breaks(gap) > 1 {
                paragraph += usize::from(std::mem::take(&mut paragraph_counts));
                legal = false;
            }
            fenced ^= text[whole.clone()].starts_with("```");
            let Some(whole) = render::without_bom(text, whole) else { continue };
            let sentence = render::without_markers(&text[whole.clone()]);
            let span = span_of(text, sentence);
            let tokens =
                document.add_tokens(&mut ids, span_of(text, head(sentence, MAX_SENTENCE_BYTES)));
            let is_candidate = candidates < MAX_CANDIDATES && {
                // A notice may run on in the same line, but a new line may be the text itself.
                legal = boilerplate::is_legal(sentence) || legal && !starts_line;
                !(legal || fenced || span.start < body)
                    && !boilerplate::is_markup(sentence)
                    && !boilerplate::is_formula(
                        &document,
                        sentence,
                        &document.tokens[tokens.clone()],
                    )
            };
            candidates += usize::from(is_candidate);
            paragraph_counts |= is_candidate;
            let after = head(&text[whole.end..], 16)
                .trim_start_matches(|c| is_space(c) && !is_line_break(c));
            let indent = tail(gap, 16).chars().rev().take_while(|&c| !is_line_break(c));
            document.sentences.push(Sentence {
                has_marker: span.start > whole.start && !text[whole].starts_with('#'),
                span,
                tokens,
                is_candidate,
                starts_line,
                ends_line: after.is_empty() || is_line_break(first(after)),
                indent: if starts_line {
                    indent.map(|c| if c == '\t' { 4 } else { 1 }).sum()
                } else {
                    0
                },
                paragraph,
            });
            // Boilerplate may be long, and must not use up all that is read.
            let enough = if candidates < MIN_CANDIDATES { 20 * MAX_TOKENS } else { MAX_TOKENS };
            if document.tokens.len() >= enough {
                break;
            }
        }
        document
    }

    fn add_tokens(&mut self, ids: &mut KeyMap<usize>, within: Span) -> Range<usize> {
        let (first_token, text) = (self.tokens.len(), &self.text[within.clone()]);
        tokens::terms(text, |span| {
            let span = within.start + span.start..within.start + span.end;
            let key = key_at(self.text, span.clone());
            let is_wide = self.text.as_bytes()[span.start] >= 0xe3;
            let word = || &self.text[span.clone()];
            let term = *ids.entry(key).or_insert_with(|| {
                let listed = entry(key).of(self.language).class;
                // Outside the lists, hiragana are inflections and particles all the same.
                let class = if is_wide && listed == Class::Noun && is_hiragana(first(word())) {
                    Class::Auxiliary
                } else {
                    listed
                };
                self.terms.push(Term {
                    key,
                    class,
                    count: 0,
                    token: self.tokens.len(),
                    chance: 0.0,
                });
                self.terms.len() - 1
            });
            self.terms[term].count += 1;
            let size = if is_wide && is_unspaced(first(word())) {
                let overlaps = self.tokens.last().is_some_and(|last| last.span.end > span.start);
                word().chars().count() - usize::from(overlaps)
            } else {
                1
            };
            self.tokens.push(Token { span, term, size });
        });
        first_token..self.tokens.len()
    }

    pub(super) fn candidates(&self) -> impl Iterator<Item = (usize, &Sentence)> {
        self.sentences.iter().enumerate().filter(|(_, sentence)| sentence.is_candidate)
    }

    /// The first sentence that is not boilerplate, or else the very first.
    pub(super) fn first_sentence(&self) -> Option<Span> {
        let candidate = self.candidates().next().map(|(_, sentence)| sentence);
        candidate.or(self.sentences.first()).map(|sentence| sentence.span.clone())
    }

    pub(super) fn repeats_a_content_word(&self) -> bool {
        self.terms.iter().any(|term| term.count > 1 && !term.class.is_function())
    }

    /// The up to five content words among `tokens` that are likeliest to be in the title.
    pub(super) fn leading_terms(&self, tokens: Range<usize>) -> Vec<(Span, f64)> {
        let chance = |token: &Token| self.terms[token.term].chance;
        let mut content: Vec<_> = self.tokens[tokens]
            .iter()
            .filter(|token| !self.terms[token.term].class.is_function())
            .collect();
        content.sort_by(|a, b| chance(b).total_cmp(&chance(a)).then(a.term.cmp(&b.term)));
        content.dedup_by_key(|token| token.term);
        content.iter().take(5).map(|token| (token.span.clone(), chance(token).into())).collect()
    }
}
