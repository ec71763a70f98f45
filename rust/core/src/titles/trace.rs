//! What the training scripts see of the title models.

use std::collections::HashSet;

use super::{Inputs, Model, Titler, phrase, reader, rouge1, sentence, terms};
use crate::lexicon::key;
use crate::text::take_chars;
use crate::text::tokens;

/// One of the three networks of a [`Model`]. Each one's inputs depend on those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stage {
    Words,
    Sentences,
    Phrases,
}

/// The inputs of a network, and the output that the true title asks for.
pub type Example = (Inputs, f32);

impl Titler {
    /// The examples that a document with a known `title` gives for `stage`.
    pub fn examples(&self, text: &str, title: &str, model: &Model, stage: Stage) -> Vec<Example> {
        let mut document = reader::read(text, &self.splitter);
        if stage == Stage::Words {
            let mut wanted = HashSet::new();
            tokens::terms(title, |span| {
                wanted.insert(key(&title[span]));
            });
            let examples = terms::inputs(&document).map(|(term, inputs)| {
                (inputs, f32::from(wanted.contains(&document.terms[term].key)))
            });
            return examples.collect();
        }
        terms::weigh(&mut document, &model.words);
        let mut ranked = sentence::rank(&document, &model.sentences, self.max_length);
        if stage == Stage::Phrases {
            ranked = phrase::rank(&document, &ranked, &model.phrases, self.max_length);
        }
        let overlap = |span| rouge1(take_chars(&text[span], self.max_length), title) as f32;
        ranked.into_iter().map(|entry| (entry.inputs, overlap(entry.span))).collect()
    }
}
