//! Title generation.
//!
//! A word model gives each term its chance of being in the title. Two rankers then weigh whole
//! sentences, and the clauses and phrases inside the best ones, by their expected overlap with that title
//! and by their form.

mod boilerplate;
mod document;
mod frequency;
mod heading;
mod index;
mod model;
mod network;
mod overlap;
mod phrase;
mod reader;
mod render;
mod score;
mod sentence;
mod terms;
mod trace;
mod usage;
mod vocabulary;

use std::borrow::Cow;
use std::ops::RangeInclusive;

pub use model::Model;
pub use score::rouge1;
pub use trace::{Example, Stage};

use crate::Span;
use crate::sentences::Splitter;
use crate::text::{head, take_chars};
use document::{Document, Weighed};
use phrase::Style;
use reader::Reach;

/// A sentence with a lower weight, which estimates its overlap with the true title, cannot win.
const MIN_WEIGHT: f32 = 0.02;
/// Enough of a text with CRLF to fill the reader, even if all of it is line ends.
const MAX_CRLF_BYTES: usize = 3 * reader::MAX_BYTES;

/// How a title is chosen when there is no heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// The best sentence if it is short, or else a clause or phrase that says as much.
    #[default]
    Auto,
    /// The whole sentence with the highest weight.
    Sentence,
    /// The best headline-length phrase inside the best sentences.
    Phrase,
    /// Norconex's formula.
    Frequency,
}

/// The rule that decided a title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The first line stood alone.
    Heading,
    /// The candidate with the highest weight won.
    Weight,
    /// The text gave the strategy too little to go on.
    Fallback,
}

/// A sentence or phrase that was weighed.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its place in the text.
    pub span: Span,
    /// The higher, the better.
    pub weight: f64,
    /// The words that carried it, each with its share. Filled only by [`Titler::explain`].
    pub terms: Vec<(Span, f64)>,
}

/// A title and how it came about.
#[derive(Debug)]
pub struct Choice<'t> {
    /// The title as it is stored.
    pub title: Cow<'t, str>,
    /// Its place in the text.
    pub span: Span,
    /// What decided.
    pub rule: Rule,
    /// Best first; by frequency, at most a thousand.
    pub candidates: Vec<Candidate>,
}

/// What a strategy found.
#[derive(Default)]
struct Ranking {
    /// Best first; of equals, the earliest.
    candidates: Vec<Candidate>,
    /// Whether the best one may be the title.
    decisive: bool,
    /// Whether the candidates are parts of sentences.
    phrases: bool,
    fallback: Option<Span>,
}

/// Makes titles. Lengths count code points.
#[derive(Clone, Debug)]
pub struct Titler {
    /// How to choose.
    pub strategy: Strategy,
    /// The lengths that a heading may have; `None` looks for no heading.
    pub heading_lengths: Option<RangeInclusive<usize>>,
    /// A longer title is cut and marked with `[...]`.
    pub max_length: usize,
    /// How much of a text is read.
    pub max_read: usize,
    /// Finds the sentences.
    pub splitter: Splitter,
}

impl Default for Titler {
    fn default() -> Self {
        Self {
            strategy: Strategy::default(),
            heading_lengths: None,
            max_length: 150,
            max_read: 10_000_000,
            splitter: Splitter::default(),
        }
    }
}

impl Titler {
    /// The title of `text`. `None` if it has no letter or digit.
    pub fn title<'t>(&self, text: &'t str) -> Option<Cow<'t, str>> {
        Some(self.choose(text, Model::shipped(), false)?.title)
    }

    /// The rule that decides that title.
    pub fn rule(&self, text: &str) -> Option<Rule> {
        Some(self.choose(text, Model::shipped(), false)?.rule)
    }

    /// A title that a document states, cut to the longest that a title may be.
    pub fn fitted<'t>(&self, stated: &'t str) -> Cow<'t, str> {
        render::truncate(stated.into(), self.max_length)
    }

    /// The same title, with the candidates and their terms.
    pub fn explain<'t>(&self, text: &'t str) -> Option<Choice<'t>> {
        self.choose(text, Model::shipped(), true)
    }

    /// The title by the weights of `model`.
    pub fn choose<'t>(&self, text: &'t str, model: &Model, explain: bool) -> Option<Choice<'t>> {
        let heading = self
            .heading_lengths
            .as_ref()
            .and_then(|lengths| heading::find(text, &self.splitter, lengths));
        let read = take_chars(text, self.max_read);
        let heading = heading.filter(|span| span.end <= read.len());
        let ranking = match self.strategy {
            _ if heading.is_some() && !explain => Ranking::default(),
            Strategy::Frequency => frequency::rank(read, &self.splitter, explain),
            _ => self.rank_with_line_feeds(read, model, explain),
        };
        let (span, rule) = match heading {
            Some(span) => (span, Rule::Heading),
            None if ranking.decisive => (ranking.candidates[0].span.clone(), Rule::Weight),
            None => (ranking.fallback?, Rule::Fallback),
        };
        let mut title = render::unwrap_lines(&text[span.clone()]);
        if rule == Rule::Weight && ranking.phrases {
            title = render::capitalize(title);
        }
        let title = render::truncate(title, self.max_length);
        Some(Choice { title, span, rule, candidates: ranking.candidates })
    }

    /// The models measure lengths, so they get CRLF as LF: line ends must not change a title.
    fn rank_with_line_feeds(&self, text: &str, model: &Model, explain: bool) -> Ranking {
        let start = text.len() - text.trim_start().len();
        let read = head(text, start + MAX_CRLF_BYTES);
        if memchr::memchr(b'\r', read.as_bytes()).is_none() {
            return self.rank(text, model, explain);
        }
        // Where each CR would have stood in the text without them.
        let dropped: Vec<_> =
            read.match_indices("\r\n").enumerate().map(|(n, (at, _))| at - n).collect();
        let original = |at: usize| at + dropped.partition_point(|&own| own < at);
        let restore = |span: &mut Span| *span = original(span.start)..original(span.end);
        let mut ranking = self.rank(&read.replace("\r\n", "\n"), model, explain);
        ranking.fallback.iter_mut().for_each(restore);
        for candidate in &mut ranking.candidates {
            restore(&mut candidate.span);
            candidate.terms.iter_mut().for_each(|(span, _)| restore(span));
        }
        ranking
    }

    fn rank(&self, text: &str, model: &Model, explain: bool) -> Ranking {
        let reach = if self.strategy == Strategy::Auto { Reach::NEAR } else { Reach::FAR };
        let mut document = reader::read(text, &self.splitter, reach);
        terms::weigh(&mut document, model);
        let sentences = self.rank_sentences(&document, model);
        let mut decisive = document.repeats_a_content_word()
            && sentences.first().is_some_and(|best| best.weight >= MIN_WEIGHT);
        let parts = match self.strategy {
            Strategy::Auto => self.rank_for_auto(&document, &sentences, decisive, model),
            Strategy::Phrase => self.rank_for_phrase(&document, &sentences, decisive, model),
            _ => Vec::new(),
        };
        let phrases = !parts.is_empty();
        decisive |= phrases;
        let ranked = if phrases { parts } else { sentences };
        let candidates = ranked.into_iter().map(|entry| Candidate {
            terms: if explain { document.leading_terms(entry.tokens) } else { Vec::new() },
            span: entry.span,
            weight: entry.weight.into(),
        });
        Ranking {
            candidates: candidates.collect(),
            decisive,
            phrases,
            fallback: document.first_sentence(),
        }
    }

    fn rank_sentences(&self, document: &Document, model: &Model) -> Vec<Weighed> {
        sentence::rank(document, self.max_length, |_, inputs| model.sentences.apply(inputs))
    }

    fn rank_parts(
        &self,
        document: &Document,
        sentences: &[Weighed],
        style: Style,
        model: &Model,
    ) -> Vec<Weighed> {
        let network = match style {
            Style::Terse => &model.phrases,
            Style::Full => &model.auto,
        };
        phrase::rank(document, sentences, style, self.max_length, |_, inputs| network.apply(inputs))
    }

    /// Empty if the best or first sentence is to stand. One that would be cut gives way to any part.
    fn rank_for_phrase(
        &self,
        document: &Document,
        sentences: &[Weighed],
        decisive: bool,
        model: &Model,
    ) -> Vec<Weighed> {
        let sources = sources(sentences, decisive);
        let is_cut = sources.first().is_some_and(|own| !document.fits(&own.span, self.max_length));
        if !decisive && !is_cut {
            return Vec::new();
        }
        let terse = self.rank_parts(document, sources, Style::Terse, model);
        if terse.is_empty() && is_cut {
            return self.rank_parts(document, sources, Style::Full, model);
        }
        terse
    }

    /// Empty if the best or first sentence is to stand, or nothing whole fits.
    fn rank_for_auto(
        &self,
        document: &Document,
        sentences: &[Weighed],
        decisive: bool,
        model: &Model,
    ) -> Vec<Weighed> {
        let sources = sources(sentences, decisive);
        let Some(chosen) = sources.first() else { return Vec::new() };
        if document.fits(&chosen.span, self.max_length)
            && (sources.len() == 1 || phrase::is_short_statement(document, chosen))
        {
            return Vec::new();
        }
        let full = self.rank_parts(document, sources, Style::Full, model);
        if full.is_empty() && sources.len() > 1 {
            return self.rank_parts(document, sources, Style::Terse, model);
        }
        full
    }
}

/// The sentences that a title may be cut from: only the earliest, unless the weights are decisive.
fn sources(ranked: &[Weighed], decisive: bool) -> &[Weighed] {
    if decisive {
        return ranked;
    }
    ranked.iter().min_by_key(|entry| entry.sentence).map_or(&[], std::slice::from_ref)
}
