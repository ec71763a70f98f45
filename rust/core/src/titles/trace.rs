//! What the training scripts see of the title models.

use std::collections::HashSet;

use super::document::{Document, Term, Token};
use super::network::float;
use super::phrase::{Inputs, Style};
use super::reader::Reach;
use super::view::View;
use super::vocabulary::Vocabulary;
use super::{Model, Titler, reader, rouge1, sentence, terms};
use crate::Span;
use crate::lexicon::{Class, key};
use crate::text::{take_chars, tokens};

/// One of the parts of a [`Model`]. Each one's inputs depend on those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stage {
    /// Its inputs are each word's address in the vocabulary, and its [`Neighbours`].
    Vocabulary,
    Words,
    Sentences,
    /// The judge, on the parts that `phrase` weighs. The inputs are a part's offsets in code
    /// points, its number of measures, these, and the rows of its signs.
    Phrases,
    /// The same for `auto`.
    Auto,
}

/// The inputs of a part, and the output that the true title asks for.
pub type Example = (Vec<f32>, f32);

impl Titler {
    /// The examples that a document with a known `title` gives for `stage`.
    pub fn examples(&self, text: &str, title: &str, model: &Model, stage: Stage) -> Vec<Example> {
        let reach = if stage == Stage::Auto { Reach::NEAR } else { Reach::FAR };
        let (original, view) = (text, View::of(text, reach));
        let text = &*view.text;
        let mut document = reader::read(text, None, &self.splitter, reach, None);
        let mut wanted = HashSet::new();
        tokens::terms(title, |span| {
            wanted.insert(key(&title[span]));
        });
        let in_title = |term: &Term| f32::from(wanted.contains(&term.key));
        let overlap =
            |span: &Span| rouge1(take_chars(&text[span.clone()], self.max_length), title) as f32;
        if stage == Stage::Vocabulary {
            return vocabulary_inputs(&document).zip(document.terms.iter().map(in_title)).collect();
        }
        if stage == Stage::Words {
            terms::look_up(&mut document, &model.vocabulary);
            return terms::inputs(&document)
                .map(|(term, inputs)| (inputs.to_vec(), in_title(&document.terms[term])))
                .collect();
        }
        terms::weigh(&mut document, model);
        if stage == Stage::Sentences {
            let mut examples = Vec::new();
            sentence::rank(&document, self.max_length, |span, inputs| {
                examples.push((inputs.to_vec(), overlap(span)));
                0.0
            });
            return examples;
        }
        let style = if stage == Stage::Auto { &Style::FULL } else { &Style::TERSE };
        let sentences = self.rank_sentences(&document, model);
        let parts = self.search(&document, &sentences, style, model).inputs();
        parts
            .iter()
            .map(|(span, inputs)| {
                (part_inputs(original, &view.original(span), inputs), overlap(span))
            })
            .collect()
    }
}

fn part_inputs(text: &str, span: &Span, inputs: &Inputs) -> Vec<f32> {
    let [start, end] = [span.start, span.end].map(|at| text[..at].chars().count());
    let head = [start, end, inputs.measures.len()].map(float);
    let rows = inputs.rows.iter().copied().map(float);
    head.into_iter().chain(inputs.measures.iter().copied()).chain(rows).collect()
}

/// How often a term occurs in prose, and how often in certain company.
#[derive(Clone, Default)]
struct Neighbours {
    count: f32,
    before_punctuation: f32,
    before_determiner: f32,
    after_determiner: f32,
}

fn vocabulary_inputs(document: &Document) -> impl Iterator<Item = Vec<f32>> {
    let Document { text, tokens, terms, .. } = document;
    let is_determiner = |token: &Token| terms[token.term].class == Class::Determiner;
    let mut all = vec![Neighbours::default(); terms.len()];
    for (_, sentence) in document.candidates() {
        let own = &tokens[sentence.tokens.clone()];
        for (at, token) in own.iter().enumerate() {
            let next = own.get(at + 1);
            let is_last = next.is_none()
                || text[token.span.end..].starts_with([',', ':', ';', ')', '、', '，']);
            let neighbours = &mut all[token.term];
            neighbours.count += 1.0;
            neighbours.before_punctuation += f32::from(is_last);
            neighbours.before_determiner += f32::from(!is_last && next.is_some_and(is_determiner));
            neighbours.after_determiner += f32::from(own[..at].last().is_some_and(is_determiner));
        }
    }
    terms.iter().zip(all).map(|(term, own)| {
        let [place, check] = Vocabulary::address(term.key).map(f32::from);
        vec![
            place,
            check,
            own.count,
            own.before_punctuation,
            own.before_determiner,
            own.after_determiner,
        ]
    })
}
