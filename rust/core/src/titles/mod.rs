//! Title generation.
//!
//! A word model gives each term its chance of being in the title. A ranker weighs whole sentences by
//! their expected overlap with that title, and a judge the clauses and phrases inside the best ones,
//! also by how they read.

mod asides;
mod boilerplate;
pub mod confidence;
mod document;
mod frequency;
mod heading;
mod index;
mod labels;
mod learnt;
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
use std::sync::Arc;

pub use learnt::{Learnt, LearntError};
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
    /// The chance that a reader accepts it. Not set unless it is asked for.
    pub confidence: f32,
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
    /// The judge's chance that a reader accepts the winner.
    acceptable: Option<f32>,
}

/// How much is told of a choice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Told {
    /// The title and its rule.
    Title,
    /// Its confidence too.
    Confidence,
    /// All candidates and their terms too.
    Everything,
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
    /// What the user's own collection has taught.
    pub learnt: Option<Arc<Learnt>>,
}

impl Default for Titler {
    fn default() -> Self {
        Self {
            strategy: Strategy::default(),
            heading_lengths: None,
            max_length: 150,
            max_read: 10_000_000,
            splitter: Splitter::default(),
            learnt: None,
        }
    }
}

impl Titler {
    /// The title of `text`. `None` if it has no letter or digit.
    pub fn title<'t>(&self, text: &'t str, headings: Headings) -> Option<Cow<'t, str>> {
        Some(self.choose(text, headings, Model::shipped(), Told::Title)?.title)
    }

    /// The same title, with its rule and its confidence.
    pub fn judged<'t>(&self, text: &'t str, headings: Headings) -> Option<Choice<'t>> {
        self.choose(text, headings, Model::shipped(), Told::Confidence)
    }

    /// Whether a line recurs in the user's collection, and so is no title even if it is stated as one.
    pub fn passes_over(&self, line: &str) -> bool {
        self.learnt.as_ref().is_some_and(|learnt| learnt.recurs(line))
    }

    /// A title that a document states, cut to the longest that a title may be.
    pub fn fitted<'t>(&self, stated: &'t str) -> Cow<'t, str> {
        render::truncate(stated.into(), self.max_length)
    }

    /// The same title, with the candidates and their terms.
    pub fn explain<'t>(&self, text: &'t str, headings: Headings) -> Option<Choice<'t>> {
        self.choose(text, headings, Model::shipped(), Told::Everything)
    }

    /// The title by the weights of `model`.
    pub fn choose<'t>(
        &self,
        text: &'t str,
        headings: Headings,
        model: &Model,
        told: Told,
    ) -> Option<Choice<'t>> {
        let heading = self
            .heading_lengths
            .as_ref()
            .and_then(|lengths| heading::find(text, &self.splitter, lengths));
        let read = take_chars(text, self.max_read);
        let heading =
            heading.filter(|span| span.end <= read.len() && !self.passes_over(&text[span.clone()]));
        let mut choice = match heading {
            Some(_) if told < Told::Everything => None,
            _ => self.generate(read, headings, model, told),
        };
        if let Some(span) = heading {
            let candidates = choice.map(|choice| choice.candidates).unwrap_or_default();
            let title = render::unwrap_lines(View::of_part(text, span.clone()).text);
            choice = Some(Choice {
                title,
                span,
                rule: Rule::Heading,
                confidence: confidence::OF_FIRST_LINE,
                candidates,
            });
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
        told: Told,
    ) -> Option<Choice<'t>> {
        if self.strategy == Strategy::Frequency {
            let ranking = frequency::rank(text, &self.splitter, told == Told::Everything);
            let (span, rule) = ranking.winner()?;
            let title = render::unwrap_lines(View::of_part(text, span.clone()).text);
            let confidence = match told {
                Told::Title => 0.0,
                _ => self.confidence_of_sentence(text, headings, model, &span),
            };
            return Some(Choice { title, span, rule, confidence, candidates: ranking.candidates });
        }
        let view = View::of(text, self.reach());
        let mut ranking = self.rank(&view.text, headings, model, told);
        let (span, rule) = ranking.winner()?;
        let mut title = render::unwrap_lines(view.slice(span.clone()));
        if ranking.phrases && !text[view.original(&span)].starts_with('`') {
            title = render::capitalize(title);
        }
        for candidate in &mut ranking.candidates {
            candidate.span = view.original(&candidate.span);
            candidate.terms.iter_mut().for_each(|(span, _)| *span = view.original(span));
        }
        let confidence = ranking.acceptable.map_or(confidence::UNJUDGED, confidence::of_judged);
        Some(Choice {
            title,
            span: view.original(&span),
            rule,
            confidence,
            candidates: ranking.candidates,
        })
    }

    fn reach(&self) -> Reach {
        if self.strategy == Strategy::Auto { Reach::NEAR } else { Reach::FAR }
    }

    fn rank(&self, text: &str, headings: Headings, model: &Model, told: Told) -> Ranking {
        let (document, explain) = (self.read(text, headings, model), told == Told::Everything);
        let sentences = self.rank_sentences(&document, model);
        let decisive = document.repeats_a_content_word()
            && !document.is_captioned_list()
            && sentences.first().is_some_and(|best| best.weight >= MIN_WEIGHT);
        let parts =
            self.rank_parts(&document, sources(&sentences, decisive), decisive, model, explain);
        let phrases = !parts.is_empty();
        let whole = sources(&sentences, decisive).first().filter(|_| told > Told::Title);
        let acceptable = match parts.first() {
            Some(best) => best.acceptable,
            None => whole.and_then(|sentence| self.acceptable_whole(&document, sentence, model)),
        };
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
            acceptable,
        }
    }

    fn read<'t>(&self, text: &'t str, headings: Headings, model: &Model) -> Document<'t> {
        let learnt = self.learnt.as_deref();
        let mut document = reader::read(text, headings, &self.splitter, self.reach(), learnt);
        terms::weigh(&mut document, model);
        learnt.inspect(|learnt| learnt.adjust(&mut document));
        document
    }

    /// What the judge makes of a sentence that stands uncut.
    fn acceptable_whole(
        &self,
        document: &Document,
        sentence: &Weighed,
        model: &Model,
    ) -> Option<f32> {
        let parts =
            self.search(document, std::slice::from_ref(sentence), &Style::FULL, model).rank();
        parts.into_iter().find(|part| part.tokens == sentence.tokens)?.acceptable
    }

    fn confidence_of_sentence(
        &self,
        text: &str,
        headings: Headings,
        model: &Model,
        span: &Span,
    ) -> f32 {
        let view = View::of(text, self.reach());
        let document = self.read(&view.text, headings, model);
        let sentences = self.rank_sentences(&document, model);
        let own = sentences.iter().find(|own| view.original(&own.span).end == span.end);
        let acceptable = own.and_then(|sentence| self.acceptable_whole(&document, sentence, model));
        acceptable.map_or(confidence::UNJUDGED, confidence::of_judged)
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
        lists_all: bool,
    ) -> Vec<Weighed> {
        let Some(chosen) = sources.first() else { return Vec::new() };
        let may_stand =
            document.fits(&chosen.span, self.max_length) && !document.leads_in(chosen.sentence);
        let rank = |style| {
            let search = self.search(document, sources, style, model);
            if lists_all { search.rank() } else { Vec::from_iter(search.best()) }
        };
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
        &'a self,
        document: &'a Document,
        sentences: &'a [Weighed],
        style: &'a Style,
        model: &'a Model,
    ) -> Search<'a> {
        Search {
            document,
            sentences,
            style,
            max_length: self.max_length,
            model,
            learnt: self.learnt.as_deref(),
        }
    }
}

/// The sentences that a title may be cut from: only the earliest, unless the weights are decisive.
fn sources(ranked: &[Weighed], decisive: bool) -> &[Weighed] {
    if decisive {
        return ranked;
    }
    ranked.iter().min_by_key(|entry| entry.sentence).map_or(&[], std::slice::from_ref)
}
