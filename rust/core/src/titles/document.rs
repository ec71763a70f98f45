//! A document as the title models see it: sentences, tokens and terms.

use std::ops::Range;

use super::index::{Index, NONE};
use super::network::Inputs;
use super::{boilerplate, heading, render};
use crate::lexicon::{Class, List, entry, guess_language, key_at};
use crate::sentences::Splitter;
use crate::text::tokens;
use crate::text::{
    first, head, is_hiragana, is_line_break, is_space, is_unspaced, is_word, last, line_breaks,
    span_of, tail,
};
use crate::{Language, Span};

/// The opening is read in full: this many sentences that are not boilerplate, or this many
/// words of them. After it only subheadings are candidates, and the rest just adds to the counts.
const MAX_CANDIDATES: usize = 16;
const MAX_TOKENS: usize = 320;
const MAX_HEADING_BYTES: usize = 90;
/// No more than this is read, from the first sentence on. Later text says little about the title.
pub(super) const MAX_BYTES: usize = 100_000;
/// Nor more than this of one sentence.
const MAX_SENTENCE_BYTES: usize = 8_000;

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
    pub is_cue: bool,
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

pub(super) fn may_end_heading(c: char) -> bool {
    is_word(c) || matches!(c, '?' | '？' | ')' | '）' | '`')
}

impl<'t> Document<'t> {
    pub(super) fn read(text: &'t str, splitter: &Splitter) -> Self {
        let language = splitter
            .language()
            .or_else(|| guess_language(text.trim_start()))
            .unwrap_or(Language::Other);
        let room = (text.len() / 5).min(2 * MAX_TOKENS);
        let (tokens, terms) = (Vec::with_capacity(room), Vec::with_capacity(room / 2));
        let mut document = Self { text, language, sentences: Vec::new(), tokens, terms, mass: 0.0 };
        let mut ids = Index::with_room(room / 2);
        let body = heading::after_front_matter(text).map_or(0, |body| text.len() - body.len());
        let (mut previous_end, mut candidates, mut read, mut paragraph) = (0, 0, 0, 0);
        // Where the text starts that has been passed over and not yet counted.
        let mut skimmed = None;
        let (mut fenced, mut legal, mut paragraph_counts) = (false, false, false);
        for whole in splitter.split(text) {
            let gap = &text[previous_end..whole.start];
            let starts_line = previous_end == 0 || gap.contains(is_line_break);
            previous_end = whole.end;
            let starts_paragraph =
                starts_line && (gap.len() == whole.start || line_breaks(gap) > 1);
            if starts_paragraph {
                paragraph += usize::from(std::mem::take(&mut paragraph_counts));
                legal = false;
            }
            fenced ^= text[whole.clone()].starts_with("```");
            if document
                .sentences
                .first()
                .is_some_and(|first| whole.start > first.span.start + MAX_BYTES)
            {
                previous_end = whole.start;
                break;
            }
            let ends_line = || {
                let after = head(&text[whole.end..], 16)
                    .trim_start_matches(|c| is_space(c) && !is_line_break(c));
                after.is_empty() || is_line_break(first(after))
            };
            if candidates >= MAX_CANDIDATES || read >= MAX_TOKENS {
                let stands_out =
                    starts_line && whole.len() <= MAX_HEADING_BYTES && !gap.ends_with([' ', '\t']);
                if !(stands_out && may_end_heading(last(&text[whole.clone()])) && ends_line()) {
                    skimmed.get_or_insert(whole.start);
                    continue;
                }
            }
            if let Some(start) = skimmed.take() {
                document.count_known(&ids, start..whole.start);
            }
            let ends_line = ends_line();
            let Some(whole) = render::without_bom(text, whole) else { continue };
            let sentence = render::without_markers(&text[whole.clone()]);
            let span = span_of(text, sentence);
            let tokens =
                document.add_tokens(&mut ids, span_of(text, head(sentence, MAX_SENTENCE_BYTES)));
            let is_candidate = {
                let may_be_legal = candidates < 3
                    || sentence.starts_with(['©', '('])
                    || sentence.starts_with("Copy");
                // A notice may run on in the same line, but a new line may be the text itself.
                legal = may_be_legal && boilerplate::is_legal(head(sentence, 120))
                    || legal && !starts_line;
                let is_boilerplate = legal
                    || fenced
                    || span.start < body
                    || boilerplate::is_markup(sentence)
                    || boilerplate::is_formula(
                        &document,
                        sentence,
                        &document.tokens[tokens.clone()],
                    );
                !is_boilerplate
            };
            candidates += usize::from(is_candidate);
            read += tokens.len() * usize::from(is_candidate);
            paragraph_counts |= is_candidate;
            let indent = tail(gap, 16).chars().rev().take_while(|&c| !is_line_break(c));
            document.sentences.push(Sentence {
                has_marker: span.start > whole.start && !text[whole].starts_with('#'),
                span,
                cues: document.tokens[tokens.clone()]
                    .iter()
                    .take(10)
                    .filter(|token| document.terms[token.term].is_cue)
                    .count(),
                tokens,
                is_candidate,
                starts_line,
                ends_line,
                starts_paragraph,
                indent: if starts_line {
                    indent.map(|c| if c == '\t' { 4 } else { 1 }).sum()
                } else {
                    0
                },
                paragraph,
            });
        }
        if let Some(start) = skimmed {
            document.count_known(&ids, start..previous_end);
        }
        document
    }

    /// Adds the words within `span` to the counts of the terms that are known already.
    fn count_known(&mut self, ids: &Index, span: Span) {
        let (text, mut unknown) = (self.text, 0);
        tokens::terms(head(&text[span.clone()], MAX_BYTES), |word| {
            let term = ids.get(key_at(text, span.start + word.start..span.start + word.end));
            let known = self.terms.get_mut(term as usize).map(|term| &mut term.count);
            *known.unwrap_or(&mut unknown) += 1;
        });
    }

    fn add_tokens(&mut self, ids: &mut Index, within: Span) -> Range<usize> {
        let (first_token, text) = (self.tokens.len(), &self.text[within.clone()]);
        tokens::terms(text, |span| {
            let span = within.start + span.start..within.start + span.end;
            let key = key_at(self.text, span.clone());
            let is_wide = self.text.as_bytes()[span.start] >= 0xe3;
            let word = || &self.text[span.clone()];
            let mut term = ids.get(key) as usize;
            if term == NONE as usize {
                let known = entry(key).of(self.language);
                let listed = known.class;
                // Outside the lists, hiragana are inflections and particles all the same.
                let class = if is_wide && listed == Class::Noun && is_hiragana(first(word())) {
                    Class::Auxiliary
                } else {
                    listed
                };
                self.terms.push(Term {
                    key,
                    class,
                    is_cue: known.is(List::Cue),
                    count: 0,
                    token: self.tokens.len(),
                    chance: 0.0,
                });
                term = ids.insert(key) as usize;
            }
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
