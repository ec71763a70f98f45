//! What a user's own collection teaches: which sentences recur, and what its titles are like.

mod fit;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::document::Document;
use super::network::{float, logistic, logit};
use super::phrase::Evidence;
use crate::lexicon::{key_at, mix};
use crate::text::tokens;

/// Of the file. Raise it when the keys of words or the meaning of [`Evidence`] change.
const FORMAT: u32 = 1;

/// Why a file is no model.
#[derive(Debug, thiserror::Error)]
pub enum LearntError {
    /// With what is wrong.
    #[error("it is no title model, or is damaged ({0}); learn it again")]
    Damaged(#[from] serde_json::Error),
    /// With its format.
    #[error("it is in format {0}, from a newer rubricate; upgrade")]
    Newer(u32),
}

/// It holds hashes and numbers, and no text.
#[derive(Debug, Default)]
pub struct Learnt {
    recurring: HashSet<u64>,
    taste: Option<Taste>,
}

/// What is learnt from titles.
#[derive(Debug)]
struct Taste {
    /// A word's logit of being in the title is the shipped one times the first, plus the second
    /// and its own offset.
    scale: [f32; 2],
    offsets: HashMap<u64, f32>,
    /// They give a part's overlap with such a title.
    weights: Evidence,
}

#[derive(Serialize, Deserialize)]
struct Version {
    rubricate_title_model: u32,
}

/// Sorted, so that equal models have equal files.
#[derive(Serialize, Deserialize)]
struct File {
    #[serde(flatten)]
    version: Version,
    recurring: Vec<u64>,
    taste: Option<StoredTaste>,
}

type StoredTaste = ([f32; 2], Vec<(u64, f32)>, Evidence);

/// The same for all sentences with these words, in any case and with any punctuation.
fn sentence_key(sentence: &str) -> u64 {
    let mut key = 0;
    tokens::terms(sentence, |word| key = mix(key, key_at(sentence, word)));
    key
}

impl Learnt {
    /// Whether many documents have this line or sentence.
    pub fn recurs(&self, sentence: &str) -> bool {
        !self.recurring.is_empty() && self.recurring.contains(&sentence_key(sentence))
    }

    /// How many sentences recur, and of how many words the titles have taught something.
    pub fn sizes(&self) -> (usize, Option<usize>) {
        (self.recurring.len(), self.taste.as_ref().map(|taste| taste.offsets.len()))
    }

    /// Gives each term the chance that it has in this collection's titles.
    pub(super) fn adjust(&self, document: &mut Document) {
        let Some(Taste { scale: [factor, bias], offsets, .. }) = &self.taste else { return };
        document.mass = 0.0;
        for term in &mut document.terms {
            let offset = offsets.get(&term.key).copied().unwrap_or_default();
            term.chance = logistic(factor * logit(term.chance) + bias + offset);
            document.mass += term.chance * float(document.tokens[term.token].size);
        }
    }

    /// A part's expected overlap with a title of this collection, if it had titles.
    pub(super) fn overlap(&self, evidence: &Evidence) -> Option<f32> {
        let products = self.taste.as_ref()?.weights.iter().zip(evidence);
        Some(products.map(|(weight, input)| weight * input).sum::<f32>().clamp(0.0, 1.0))
    }

    /// Its file, which is JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut recurring = Vec::from_iter(self.recurring.iter().copied());
        recurring.sort_unstable();
        let taste = self.taste.as_ref().map(|taste| {
            let mut offsets = Vec::from_iter(taste.offsets.iter().map(|(&key, &own)| (key, own)));
            offsets.sort_unstable_by_key(|&(key, _)| key);
            (taste.scale, offsets, taste.weights)
        });
        let file = File { version: Version { rubricate_title_model: FORMAT }, recurring, taste };
        serde_json::to_vec(&file).expect("numbers can be written")
    }

    /// From such a file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, LearntError> {
        let format = serde_json::from_slice::<Version>(file)?.rubricate_title_model;
        if format > FORMAT {
            return Err(LearntError::Newer(format));
        }
        let File { recurring, taste, .. } = serde_json::from_slice(file)?;
        let taste = taste.map(|(scale, offsets, weights)| Taste {
            scale,
            offsets: offsets.into_iter().collect(),
            weights,
        });
        Ok(Self { recurring: recurring.into_iter().collect(), taste })
    }
}
