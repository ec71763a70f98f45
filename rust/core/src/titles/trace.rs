//! What the training scripts see of the title models.

use std::collections::HashSet;

use super::phrase::{self, Style};
use super::reader::Reach;
use super::vocabulary::Vocabulary;
use super::{Model, Titler, reader, rouge1, sentence, terms};
use crate::Span;
use crate::lexicon::key;
use crate::text::{take_chars, tokens};

/// One of the parts of a [`Model`]. Each one's inputs depend on those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stage {
    /// Its inputs are each word's address in the vocabulary.
    Vocabulary,
    Words,
    Sentences,
    Phrases,
    Auto,
}

/// The inputs of a part, and the output that the true title asks for.
pub type Example = (Vec<f32>, f32);

impl Titler {
    /// The examples that a document with a known `title` gives for `stage`.
    pub fn examples(&self, text: &str, title: &str, model: &Model, stage: Stage) -> Vec<Example> {
        let reach = if stage == Stage::Auto { Reach::NEAR } else { Reach::FAR };
        let mut document = reader::read(text, &self.splitter, reach);
        let mut wanted = HashSet::new();
        tokens::terms(title, |span| {
            wanted.insert(key(&title[span]));
        });
        let in_title = |key| f32::from(wanted.contains(&key));
        if stage == Stage::Vocabulary {
            let example = |key| (Vocabulary::address(key).map(f32::from).to_vec(), in_title(key));
            return document.terms.iter().map(|term| example(term.key)).collect();
        }
        if stage == Stage::Words {
            return terms::inputs(&document, &model.vocabulary)
                .map(|(term, inputs)| (inputs.to_vec(), in_title(document.terms[term].key)))
                .collect();
        }
        terms::weigh(&mut document, model);
        let mut examples = Vec::new();
        let mut record = |span: &Span, inputs: &[f32]| {
            let overlap = rouge1(take_chars(&text[span.clone()], self.max_length), title) as f32;
            examples.push((inputs.to_vec(), overlap));
            overlap
        };
        if stage == Stage::Sentences {
            sentence::rank(&document, self.max_length, |span, inputs| record(span, inputs));
        } else {
            let style = if stage == Stage::Auto { Style::Full } else { Style::Terse };
            let sentences = self.rank_sentences(&document, model);
            phrase::rank(&document, &sentences, style, self.max_length, |span, inputs| {
                record(span, inputs)
            });
        }
        examples
    }
}
