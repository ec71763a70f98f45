//! Title generation.
//!
//! A word model gives each term its chance of being in the title. A ranker weighs whole sentences by
//! their expected overlap with that title, and a judge the clauses and phrases inside the best ones,
//! also by how they read.

mod boilerplate;
mod document;
mod frequency;
mod heading;
mod index;
mod labels;
mod marks;
mod model;
mod network;
mod overlap;
mod phrase;
mod reader;
mod render;
mod score;
mod sentence;
mod subheadings;
mod terms;
mod trace;
mod usage;
mod view;
mod vocabulary;

use std::borrow::Cow;
use std::ops::RangeInclusive;

pub use model::Model;
pub use score::rouge1;
pub use trace::{Example, Stage};

use crate::Span;
use crate::sentences::Splitter;
use crate::text::take_chars;
use document::{Document, Weighed};
use phrase::{Search, Style};
use reader::Reach;
use view::View;

/// A sentence with a lower weight, which estimates its overlap with the true title, cannot win.
const MIN_WEIGHT: f32 = 0.02;

/// The headings that a reader has found in a text's document. Without them, they are guessed.
pub type Headings<'h> = Option<&'h [String]>;

/// How a title is chosen when there is no heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// The sentence, clause or phrase that best says what the text is about, and fits.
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
    /// Best first; by frequency, at most a thousand. Only [`Titler::explain`] lists them all.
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

impl Ranking {
    fn winner(&self) -> Option<(Span, Rule)> {
        if self.decisive {
            return Some((self.candidates[0].span.clone(), Rule::Weight));
        }
        Some((self.fallback.clone()?, Rule::Fallback))
    }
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
    pub fn title<'t>(&self, text: &'t str, headings: Headings) -> Option<Cow<'t, str>> {
        Some(self.choose(text, headings, Model::shipped(), false)?.title)
    }

    /// The rule that decides that title.
    pub fn rule(&self, text: &str, headings: Headings) -> Option<Rule> {
        Some(self.choose(text, headings, Model::shipped(), false)?.rule)
    }

    /// A title that a document states, cut to the longest that a title may be.
    pub fn fitted<'t>(&self, stated: &'t str) -> Cow<'t, str> {
        render::truncate(stated.into(), self.max_length)
    }

    /// The same title, with the candidates and their terms.
    pub fn explain<'t>(&self, text: &'t str, headings: Headings) -> Option<Choice<'t>> {
        self.choose(text, headings, Model::shipped(), true)
    }

    /// The title by the weights of `model`.
    pub fn choose<'t>(
        &self,
        text: &'t str,
        headings: Headings,
        model: &Model,
        explain: bool,
    ) -> Option<Choice<'t>> {
        let heading = self
            .heading_lengths
            .as_ref()
            .and_then(|lengths| heading::find(text, &self.splitter, lengths));
        let read = take_chars(text, self.max_read);
        let heading = heading.filter(|span| span.end <= read.len());
        let mut choice = match heading {
            Some(_) if !explain => None,
            _ => self.generate(read, headings, model, explain),
        };
        if let Some(span) = heading {
            let candidates = choice.map(|choice| choice.candidates).unwrap_or_default();
            let title = render::unwrap_lines(View::of_part(text, span.clone()).text);
            choice = Some(Choice { title, span, rule: Rule::Heading, candidates });
        }
        choice.map(|choice| Choice {
            title: render::truncate(choice.title, self.max_length),
            ..choice
        })
    }

    /// The title is not yet cut.
    fn generate<'t>(
        &self,
        text: &'t str,
        headings: Headings,
        model: &Model,
        explain: bool,
    ) -> Option<Choice<'t>> {
        if self.strategy == Strategy::Frequency {
            let ranking = frequency::rank(text, &self.splitter, explain);
            let (span, rule) = ranking.winner()?;
            let title = render::unwrap_lines(View::of_part(text, span.clone()).text);
            return Some(Choice { title, span, rule, candidates: ranking.candidates });
        }
        let view = View::of(text);
        let mut ranking = self.rank(&view.text, headings, model, explain);
        let (span, rule) = ranking.winner()?;
        let mut title = render::unwrap_lines(view.slice(span.clone()));
        if ranking.phrases && !text[view.original(&span)].starts_with('`') {
            title = render::capitalize(title);
        }
        for candidate in &mut ranking.candidates {
            candidate.span = view.original(&candidate.span);
            candidate.terms.iter_mut().for_each(|(span, _)| *span = view.original(span));
        }
        Some(Choice { title, span: view.original(&span), rule, candidates: ranking.candidates })
    }

    fn rank(&self, text: &str, headings: Headings, model: &Model, explain: bool) -> Ranking {
        let reach = if self.strategy == Strategy::Auto { Reach::NEAR } else { Reach::FAR };
        let mut document = reader::read(text, headings, &self.splitter, reach);
        terms::weigh(&mut document, model);
        let sentences = self.rank_sentences(&document, model);
        let decisive = document.repeats_a_content_word()
            && !document.is_captioned_list()
            && sentences.first().is_some_and(|best| best.weight >= MIN_WEIGHT);
        let parts = self.rank_parts(&document, sources(&sentences, decisive), decisive, model);
        let phrases = !parts.is_empty();
        let ranked = if phrases { parts } else { sentences };
        let listed = if explain { ranked.len() } else { 1 };
        let candidates = ranked.into_iter().take(listed).map(|entry| Candidate {
            terms: if explain { document.leading_terms(entry.tokens) } else { Vec::new() },
            span: entry.span,
            weight: entry.weight.into(),
        });
        Ranking {
            candidates: candidates.collect(),
            decisive: decisive || phrases,
            phrases,
            fallback: document.first_sentence(),
        }
    }

    fn rank_sentences(&self, document: &Document, model: &Model) -> Vec<Weighed> {
        sentence::rank(document, self.max_length, |_, inputs| model.sentences.apply(inputs))
    }

    /// Empty if the first of the `sources` is to stand, or nothing whole fits.
    fn rank_parts(
        &self,
        document: &Document,
        sources: &[Weighed],
        decisive: bool,
        model: &Model,
    ) -> Vec<Weighed> {
        let Some(chosen) = sources.first() else { return Vec::new() };
        let may_stand =
            document.fits(&chosen.span, self.max_length) && !document.leads_in(chosen.sentence);
        let rank = |style| self.search(document, sources, style, model).rank();
        match self.strategy {
            Strategy::Sentence | Strategy::Frequency => Vec::new(),
            _ if may_stand && !decisive => Vec::new(),
            Strategy::Auto if may_stand && document.is_short_statement(chosen.sentence) => {
                Vec::new()
            }
            _ if document.is_title_line(chosen.sentence) && may_stand => Vec::new(),
            Strategy::Auto => rank(&Style::FULL),
            Strategy::Phrase => {
                let terse = rank(&Style::TERSE);
                if terse.is_empty() && !may_stand { rank(&Style::FULL) } else { terse }
            }
        }
    }

    fn search<'a>(
        &self,
        document: &'a Document,
        sentences: &'a [Weighed],
        style: &'a Style,
        model: &'a Model,
    ) -> Search<'a> {
        Search { document, sentences, style, max_length: self.max_length, model }
    }
}

/// The sentences that a title may be cut from: only the earliest, unless the weights are decisive.
fn sources(ranked: &[Weighed], decisive: bool) -> &[Weighed] {
    if decisive {
        return ranked;
    }
    ranked.iter().min_by_key(|entry| entry.sentence).map_or(&[], std::slice::from_ref)
}
