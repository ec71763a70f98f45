//! Learns from a collection. Each step runs in a fixed order, so the same texts give the same file.

use foldhash::{HashMap, HashSet};

use super::{Learnt, Taste, sentence_key};
use crate::lexicon::{key, mix};
use crate::text::tokens;
use crate::titles::document::Document;
use crate::titles::network::{logistic, logit};
use crate::titles::phrase::{EVIDENCE, Evidence, Style};
use crate::titles::reader::{self, Reach};
use crate::titles::view::View;
use crate::titles::{Model, Titler, rouge1, terms};

/// A sentence recurs if at least so many different documents have it, and one in so many.
const MIN_RECURRENCES: usize = 4;
const DOCUMENTS_A_RECURRENCE: usize = 200;
/// A rarer word gets no weight of its own.
const MIN_WORD_DOCUMENTS: usize = 3;
const EPOCHS: usize = 4;
const STEP: f32 = 0.3;
const SCALE_STEP: f32 = 0.05;
/// What a word's own weight has to overcome, as a sum of squared slopes. So few titles change little.
const INERTIA: f32 = 1.0;
const RIDGE: f64 = 30.0;

/// A term of one document: its key, its shipped logit, and whether the title has it.
type Sighting = (u64, f32, bool);

impl Learnt {
    /// Each text may have its true title. Once `goes_on` says no, the other texts are passed over.
    pub fn of(examples: &[(&str, Option<&str>)], goes_on: &mut dyn FnMut() -> bool) -> Self {
        let texts = examples.iter().map(|&(text, _)| text).take_while(|_| goes_on());
        let mut own = Self { recurring: recurring(texts), taste: None };
        let titled =
            Vec::from_iter(examples.iter().filter_map(|&(text, title)| Some((text, title?))));
        if titled.is_empty() {
            return own;
        }
        let mut sightings = Vec::new();
        for &(text, title) in titled.iter().take_while(|_| goes_on()) {
            own.reading(text, |document| sightings.extend(sighted(document, title)));
        }
        own.taste = Some(word_weights(&sightings));
        let mut ridge = Ridge::default();
        for &(text, title) in titled.iter().take_while(|_| goes_on()) {
            own.reading(text, |document| ridge.add_parts(document, title));
        }
        own.taste = own.taste.map(|taste| Taste { weights: ridge.solved(), ..taste });
        own
    }

    fn reading(&self, text: &str, take: impl FnOnce(&Document)) {
        let view = View::of(text, Reach::NEAR);
        let mut document =
            reader::read(&view.text, None, &Titler::default().splitter, Reach::NEAR, Some(self));
        terms::weigh(&mut document, Model::shipped());
        self.adjust(&mut document);
        take(&document);
    }
}

/// Copies of one document count once.
fn recurring<'t>(texts: impl Iterator<Item = &'t str>) -> HashSet<u64> {
    let (splitter, mut seen) = (Titler::default().splitter, HashSet::default());
    let mut counts = HashMap::<u64, usize>::default();
    for text in texts {
        let view = View::of(text, Reach::FAR);
        let document = reader::read(&view.text, None, &splitter, Reach::FAR, None);
        let mut keys = Vec::from_iter(
            document.sentences.iter().map(|own| sentence_key(&view.text[own.span.clone()])),
        );
        keys.sort_unstable();
        keys.dedup();
        if seen.insert(keys.iter().copied().fold(0, mix)) {
            keys.into_iter().for_each(|key| *counts.entry(key).or_default() += 1);
        }
    }
    let least = MIN_RECURRENCES.max(seen.len() / DOCUMENTS_A_RECURRENCE);
    counts.into_iter().filter(|&(_, count)| count >= least).map(|(key, _)| key).collect()
}

fn sighted(document: &Document, title: &str) -> Vec<Sighting> {
    let mut wanted = HashSet::default();
    tokens::terms(title, |span| {
        wanted.insert(key(&title[span]));
    });
    document
        .terms
        .iter()
        .map(|term| (term.key, logit(term.chance), wanted.contains(&term.key)))
        .collect()
}

/// A weight that AdaGrad fits.
#[derive(Clone, Copy, Default)]
struct Fitted {
    value: f32,
    squares: f32,
}

impl Fitted {
    fn step(&mut self, slope: f32, size: f32) {
        self.squares += slope * slope;
        self.value -= size * slope / (INERTIA + self.squares).sqrt();
    }
}

/// A logistic regression that starts from the shipped model.
fn word_weights(sightings: &[Sighting]) -> Taste {
    let mut words = HashMap::<u64, (usize, Fitted)>::default();
    sightings.iter().for_each(|&(key, ..)| words.entry(key).or_default().0 += 1);
    words.retain(|_, (count, _)| *count >= MIN_WORD_DOCUMENTS);
    let (mut factor, mut bias) = (Fitted { value: 1.0, squares: 0.0 }, Fitted::default());
    for &(key, shipped, is_in_title) in sightings.iter().cycle().take(EPOCHS * sightings.len()) {
        let word = words.get_mut(&key).map(|(_, word)| word);
        let offset = word.as_ref().map_or(0.0, |word| word.value);
        let error = logistic(factor.value * shipped + bias.value + offset) - f32::from(is_in_title);
        factor.step(error * shipped, SCALE_STEP);
        bias.step(error, SCALE_STEP);
        word.into_iter().for_each(|word| word.step(error, STEP));
    }
    let offsets = words.into_iter().map(|(key, (_, word))| (key, word.value)).collect();
    Taste { scale: [factor.value, bias.value], offsets, weights: [0.0; EVIDENCE] }
}

/// The normal equations, each with its right side last.
#[derive(Default)]
struct Ridge([[f64; EVIDENCE + 1]; EVIDENCE]);

impl Ridge {
    /// What is learnt is how far the judge's own estimate is off, so that few titles change little.
    fn add_parts(&mut self, document: &Document, title: &str) {
        let (titler, model) = (Titler::default(), Model::shipped());
        let sentences = titler.rank_sentences(document, model);
        titler.search(document, &sentences, &Style::FULL, model).each_judged(|part, evidence| {
            let error = rouge1(&document.text[part.span], title) - f64::from(evidence[0]);
            let row = evidence.map(f64::from).into_iter().chain([error]);
            for (sums, &own) in self.0.iter_mut().zip(evidence) {
                sums.iter_mut()
                    .zip(row.clone())
                    .for_each(|(sum, other)| *sum += f64::from(own) * other);
            }
        });
    }

    /// By Gauss and Jordan. The matrix is positive definite, so no rows need to be swapped.
    fn solved(mut self) -> Evidence {
        (0..EVIDENCE).for_each(|at| self.0[at][at] += RIDGE);
        for at in 0..EVIDENCE {
            let pivot = self.0[at].map(|own| own / self.0[at][at]);
            for row in &mut self.0 {
                let factor = row[at];
                row.iter_mut().zip(pivot).for_each(|(own, other)| *own -= factor * other);
            }
            self.0[at] = pivot;
        }
        std::array::from_fn(|at| self.0[at][EVIDENCE] as f32 + f32::from(at == 0))
    }
}
