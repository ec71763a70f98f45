//! Reads a text into a [`Document`].

use std::ops::Range;

use super::document::{Document, Sentence, Term, Token};
use super::index::{Index, NONE};
use super::{Learnt, boilerplate, heading, render, subheadings};
use crate::lexicon::{Class, List, entry, guess_language, key_at};
use crate::sentences::Splitter;
use crate::text::tokens::{self, UNSPACED_FIRST_BYTE};
use crate::text::{
    first, head, is_hiragana, is_line_break, is_space, is_unspaced, line_breaks, span_of, tail,
};
use crate::{Language, Span};

/// How far a text is read.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The opening is read in full: this many sentences that are not boilerplate, or this many
    /// words of them.
    candidates: usize,
    tokens: usize,
    /// In this much after it, subheadings are candidates.
    skimmed_bytes: usize,
    /// The words in this much after it add to the counts.
    counted_bytes: usize,
}

impl Reach {
    pub(super) const FAR: Self =
        Self { candidates: 16, tokens: 320, skimmed_bytes: 16_000, counted_bytes: 8_000 };
    /// Enough for a full title, which nearly always comes from the first paragraphs.
    pub(super) const NEAR: Self =
        Self { candidates: 10, tokens: 140, skimmed_bytes: 3_000, counted_bytes: 1_000 };

    /// About how much text candidates come from.
    pub(super) fn bytes(self) -> usize {
        2 * BYTES_PER_TOKEN * self.tokens + self.skimmed_bytes
    }
}

/// No more than this is read, from the first sentence on. Later text says little about the title.
pub(super) const MAX_BYTES: usize = 100_000;
/// Nor more than this of one sentence.
const MAX_SENTENCE_BYTES: usize = 8_000;
/// Only to size the tables: the bytes of a typical word and its space.
const BYTES_PER_TOKEN: usize = 5;
/// Cues announce the subject only among this many first words of a sentence.
const CUE_TOKENS: usize = 10;
/// "This paper presents" has two. More say nothing more.
const MAX_CUES: usize = 2;
/// Legal notices stand above the text, so after this many candidates only a copyright line is one.
const NOTICE_CANDIDATES: usize = 3;
/// A notice gives itself away within this many bytes.
const NOTICE_BYTES: usize = 120;
/// How much white space is looked at on each side of a sentence.
const MARGIN_BYTES: usize = 16;
const TAB_WIDTH: usize = 4;

pub(super) fn read<'t>(
    text: &'t str,
    headings: super::Headings,
    splitter: &Splitter,
    reach: Reach,
    learnt: Option<&Learnt>,
) -> Document<'t> {
    let language = splitter.language().or_else(|| guess_language(text.trim_start()));
    let mut reader = Reader::new(text, language.unwrap_or(Language::Other), reach, learnt);
    let mut end = 0;
    for sentence in splitter.split(text) {
        if reader.is_past_limit(sentence.start) {
            break;
        }
        reader.take(&text[end..sentence.start], sentence.clone());
        end = sentence.end;
        if reader.has_opening() {
            reader.skim(end, headings, splitter);
            break;
        }
    }
    reader.document
}

struct Reader<'t, 'l> {
    learnt: Option<&'l Learnt>,
    document: Document<'t>,
    ids: Index,
    reach: Reach,
    /// Where the text after any front matter starts.
    body: usize,
    /// How many candidates have been read, and how many tokens they have.
    candidates: usize,
    candidate_tokens: usize,
    /// How many paragraphs with a candidate come before the present one.
    paragraph: usize,
    paragraph_has_candidate: bool,
    in_notice: bool,
}

impl<'t, 'l> Reader<'t, 'l> {
    fn new(text: &'t str, language: Language, reach: Reach, learnt: Option<&'l Learnt>) -> Self {
        let room = (text.len() / BYTES_PER_TOKEN).min(2 * reach.tokens);
        let (tokens, terms) = (Vec::with_capacity(room), Vec::with_capacity(room / 2));
        let sentences = Vec::with_capacity(reach.candidates);
        Self {
            document: Document { text, language, sentences, tokens, terms, mass: 0.0 },
            ids: Index::with_room(room / 2),
            reach,
            learnt,
            body: heading::after_front_matter(text).map_or(0, |body| text.len() - body.len()),
            candidates: 0,
            candidate_tokens: 0,
            paragraph: 0,
            paragraph_has_candidate: false,
            in_notice: false,
        }
    }

    fn is_past_limit(&self, at: usize) -> bool {
        self.document.sentences.first().is_some_and(|first| at > first.span.start + MAX_BYTES)
    }

    fn has_opening(&self) -> bool {
        self.candidates >= self.reach.candidates || self.candidate_tokens >= self.reach.tokens
    }

    /// Reads the subheadings after the opening, which ends at `start`, and counts the words there.
    fn skim(&mut self, start: usize, headings: super::Headings, splitter: &Splitter) {
        let text = self.document.text;
        let within = span_of(text, head(&text[start..], self.reach.skimmed_bytes));
        let take = |line: Span| {
            let before = text[start..line.start].trim_end_matches(is_space);
            self.in_notice = false;
            self.take(&text[start + before.len()..line.start], line);
        };
        match headings {
            Some(headings) => subheadings::locate(text, within, headings).for_each(take),
            None => subheadings::guess(text, within, splitter, take),
        }
        self.count_words(start);
    }

    /// Reads the sentence at `whole`, which follows the white space `gap`.
    fn take(&mut self, gap: &str, whole: Span) {
        let text = self.document.text;
        let starts_text = gap.len() == whole.start;
        let starts_line = starts_text || gap.contains(is_line_break);
        let starts_paragraph = starts_text || starts_line && line_breaks(gap) > 1;
        if starts_paragraph {
            self.start_paragraph();
        }
        let Some(whole) = render::without_bom(text, whole) else { return };
        let span = span_of(text, render::without_markers(&text[whole.clone()]));
        let tokens = self.add_tokens(span_of(text, head(&text[span.clone()], MAX_SENTENCE_BYTES)));
        // A notice may run on in the same line, but a new line may be the text itself.
        self.in_notice = self.opens_notice(&text[span.clone()]) || self.in_notice && !starts_line;
        self.push(Sentence {
            is_candidate: !self.is_boilerplate(&span, &tokens),
            cues: self.cues(&tokens),
            has_marker: span.start > whole.start && !text[whole.clone()].starts_with('#'),
            starts_line,
            ends_line: ends_line(text, whole.end),
            starts_paragraph,
            indent: if starts_line { indent(gap) } else { 0 },
            paragraph: self.paragraph,
            span,
            tokens,
        });
    }

    fn start_paragraph(&mut self) {
        if self.paragraph_has_candidate {
            self.paragraph += 1;
        }
        self.paragraph_has_candidate = false;
        self.in_notice = false;
    }

    fn push(&mut self, sentence: Sentence) {
        if sentence.is_candidate {
            self.candidates += 1;
            self.candidate_tokens += sentence.tokens.len();
            self.paragraph_has_candidate = true;
        }
        self.document.sentences.push(sentence);
    }

    fn opens_notice(&self, sentence: &str) -> bool {
        let may_be_legal = self.candidates < NOTICE_CANDIDATES
            || sentence.starts_with(['©', '('])
            || sentence.starts_with("Copy");
        may_be_legal && boilerplate::is_legal(head(sentence, NOTICE_BYTES))
    }

    fn is_boilerplate(&self, span: &Span, tokens: &Range<usize>) -> bool {
        let document = &self.document;
        let sentence = &document.text[span.clone()];
        self.in_notice
            || span.start < self.body
            || self.learnt.is_some_and(|learnt| learnt.recurs(sentence))
            || boilerplate::is_markup(sentence)
            || boilerplate::is_formula(document, sentence, &document.tokens[tokens.clone()])
    }

    fn cues(&self, tokens: &Range<usize>) -> usize {
        let opening = self.document.tokens[tokens.clone()].iter().take(CUE_TOKENS);
        opening
            .filter(|token| self.document.terms[token.term].word.is(List::Cue))
            .count()
            .min(MAX_CUES)
    }

    /// Adds the words after `start` to the counts of the terms known already.
    fn count_words(&mut self, start: usize) {
        let (text, terms, ids) = (self.document.text, &mut self.document.terms, &self.ids);
        // Counting the other words too spares a branch that cannot be predicted.
        let mut unknown = 0;
        tokens::terms(head(&text[start..], self.reach.counted_bytes), |word| {
            let term = ids.get(key_at(text, start + word.start..start + word.end));
            let known = terms.get_mut(term as usize).map(|term| &mut term.count);
            *known.unwrap_or(&mut unknown) += 1;
        });
    }

    fn add_tokens(&mut self, within: Span) -> Range<usize> {
        let (first_token, first_term) = (self.document.tokens.len(), self.document.terms.len());
        tokens::terms(&self.document.text[within.clone()], |word| {
            self.add_token(within.start + word.start..within.start + word.end);
        });
        self.classify_terms(first_term);
        first_token..self.document.tokens.len()
    }

    #[inline(always)]
    fn add_token(&mut self, span: Span) {
        let text = self.document.text;
        let key = key_at(text, span.clone());
        let term = match self.ids.get(key) {
            NONE => self.add_term(key),
            known => known as usize,
        };
        self.document.terms[term].count += 1;
        let mut size = 1;
        if starts_unspaced(text, span.start) {
            // Pairs of Han characters overlap, and the shared one counts once.
            let overlaps =
                self.document.tokens.last().is_some_and(|last| last.span.end > span.start);
            size = text[span.clone()].chars().count() - usize::from(overlaps);
        }
        self.document.tokens.push(Token { span, term, size });
    }

    /// Adds the term of the next token, and gives its number.
    #[inline]
    fn add_term(&mut self, key: u64) -> usize {
        let Document { tokens, terms, .. } = &mut self.document;
        terms.push(Term { key, token: tokens.len(), ..Term::default() });
        self.ids.insert(key) as usize
    }

    /// Looks up the terms from number `from` on. In a loop of their own, the misses of the cache
    /// overlap.
    fn classify_terms(&mut self, from: usize) {
        let Document { text, language, tokens, terms, .. } = &mut self.document;
        for term in &mut terms[from..] {
            term.word = entry(term.key).of(*language);
            let at = tokens[term.token].span.start;
            // Outside the lists, hiragana are inflections and particles all the same.
            let is_particle = starts_unspaced(text, at)
                && term.word.class == Class::Noun
                && is_hiragana(first(&text[at..]));
            term.class = if is_particle { Class::Auxiliary } else { term.word.class };
        }
    }
}

#[inline]
fn starts_unspaced(text: &str, at: usize) -> bool {
    text.as_bytes()[at] >= UNSPACED_FIRST_BYTE && is_unspaced(first(&text[at..]))
}

fn ends_line(text: &str, at: usize) -> bool {
    let after =
        head(&text[at..], MARGIN_BYTES).trim_start_matches(|c| is_space(c) && !is_line_break(c));
    after.is_empty() || is_line_break(first(after))
}

/// The width of the white space after the last line break of `gap`.
fn indent(gap: &str) -> usize {
    let spaces = tail(gap, MARGIN_BYTES).chars().rev().take_while(|&c| !is_line_break(c));
    spaces.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum()
}
