//! Ranks the clauses and phrases inside the best sentences.
//!
//! Rules list the parts that may stand alone, and a network judges each: how much of the author's
//! title it has, and how it reads.

mod brackets;
mod clauses;
mod cuts;
mod features;
mod grammar;
mod judge;
mod listing;
mod nominals;
mod residue;
mod search;
mod source;
mod stretches;
mod style;
mod units;

pub(super) use features::FEATURE_NAMES;
pub(super) use judge::{Inputs, Judge};
pub(super) use search::Search;
pub(super) use style::Style;

use super::document::Weighed;
use super::network::log;
use crate::Span;
use features::Growth;
use judge::Sum;
use search::{Part, TYPICAL_PARTS};

pub(super) const EVIDENCE: usize = 10;
/// What a learnt model sees of a part. The judge's overlap is first. Stored models depend on the order.
pub(super) type Evidence = [f32; EVIDENCE];

#[inline(always)]
fn evidence(overlap: f32, source: &source::Source, measures: &[f32]) -> Evidence {
    let &[f1, precision, recall, best_chance, _, size, ..] = measures else {
        unreachable!("a part has these")
    };
    let (place, is_heading) = (log(source.sentences_before), f32::from(source.is_heading));
    [
        overlap,
        1.0,
        f1,
        precision,
        recall,
        best_chance,
        size,
        place,
        f32::from(place == 0.0),
        is_heading,
    ]
}

impl Search<'_> {
    /// The parts, best first.
    pub(super) fn rank(&self) -> Vec<Weighed> {
        let mut ranked = Vec::with_capacity(TYPICAL_PARTS);
        self.each_judged(|part, _| ranked.push(part));
        ranked.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        ranked
    }

    /// The first of those.
    pub(super) fn best(&self) -> Option<Weighed> {
        let mut best = None::<Weighed>;
        self.each_judged(|part, _| {
            if best.as_ref().is_none_or(|best| part.weight > best.weight) {
                best = Some(part);
            }
        });
        best
    }

    pub(super) fn each_judged(&self, mut found: impl FnMut(Weighed, &Evidence)) {
        let (document, judge) = (self.document, &self.model.judge);
        // For each unit, the sum over the units before it. One more is for all of them.
        let mut before = Vec::with_capacity(TYPICAL_PARTS);
        // For each unit that ends a part, the sum up to and with it, and its group as an end.
        let mut ends = [Sum::default(); units::MAX_TOKENS];
        self.each_source(|source, parts, overlaps| {
            let units = &source.units;
            let length = parts.iter().map(|(phrase, _)| phrase.units.end).max().unwrap_or(0);
            // Neither loop has a branch to mispredict, so their misses of the cache overlap.
            before.clear();
            before.push(Sum::default());
            for i in 0..length {
                before.push(before[i] + judge.sum(&features::of_unit(units, i)));
            }
            for i in last_units(parts) {
                ends[i] = before[i + 1] + judge.sum(&features::of_end(document, source, i));
            }
            let base = judge.biases + judge.sum(&features::of_source(document, source));
            let sentence = self.sentences[source.rank].sentence;
            let mut growth = Growth::new(document, source, overlaps);
            for siblings in parts.chunk_by(share_start) {
                let i = siblings[0].0.units.start;
                let start = base + judge.sum(&features::of_start(document, source, i)) - before[i];
                for (phrase, span) in siblings {
                    let last = phrase.units.end - 1;
                    let part = growth.part(phrase);
                    let verdict = judge.verdict(start + ends[last] + judge.sum(&part));
                    let evidence = evidence(verdict.overlap, source, &part.measures);
                    let weight = match self.learnt.and_then(|learnt| learnt.overlap(&evidence)) {
                        Some(overlap) => self.style.learnt_weight(&verdict, overlap),
                        None => self.style.weight(&verdict),
                    };
                    let weight = if is_bare_name(source, phrase) {
                        weight * self.style.for_bare_name
                    } else {
                        weight
                    };
                    let tokens = units[i].tokens.start..units[last].tokens.end;
                    let (span, acceptable) = (span.clone(), Some(verdict.acceptable));
                    found(Weighed { span, tokens, sentence, weight, acceptable }, &evidence);
                }
            }
        });
    }

    /// The same parts, each with all of its features, for fitting.
    pub(super) fn inputs(&self) -> Vec<(Span, Inputs)> {
        let (document, mut all) = (self.document, Vec::new());
        self.each_source(|source, parts, overlaps| {
            for (phrase, span) in parts {
                let mut inputs = Inputs::default();
                inputs.add(&features::of_source(document, source));
                inputs.add(&features::of_start(document, source, phrase.units.start));
                inputs.add(&features::of_end(document, source, phrase.units.end - 1));
                inputs.add(&Growth::new(document, source, overlaps).part(phrase));
                phrase.units.clone().for_each(|i| inputs.add(&features::of_unit(&source.units, i)));
                all.push((span.clone(), inputs));
            }
        });
        all
    }
}

/// A few words without a verb, cut out of a sentence.
fn is_bare_name(source: &source::Source, phrase: &listing::Phrase) -> bool {
    const MAX_UNITS: usize = 3;
    phrase.units.len() <= MAX_UNITS.min(source.units.len() - 1) && !phrase.progress.has_verb
}

/// The units that end any of `parts`, each once.
fn last_units(parts: &[Part]) -> impl Iterator<Item = usize> {
    const { assert!(units::MAX_TOKENS <= u128::BITS as usize) };
    let mut bits =
        parts.iter().fold(0_u128, |bits, (phrase, _)| bits | 1 << (phrase.units.end - 1));
    std::iter::from_fn(move || {
        let unit = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(unit)
    })
}

fn share_start((a, _): &Part, (b, _): &Part) -> bool {
    a.units.start == b.units.start
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::titles::reader::{self, Reach};
    use crate::titles::{Model, Titler, terms};

    const PIECES: [&str; 20] = [
        "harbour", "dues", "The", "the", "of", "for", "rise", "will", "that", "and", "We",
        "present", "Tenby", "in", "May,", "boats.", "(old)", "quay:", "港の", "\n\n",
    ];

    #[test]
    fn shared_sums_agree_with_each_part_judged_alone() {
        let (mut rng, titler, model) =
            (fastrand::Rng::with_seed(9), Titler::default(), Model::shipped());
        let mut compared = 0;
        for _ in 0..300 {
            let text = Vec::from_iter((0..60).map(|_| PIECES[rng.usize(..PIECES.len())])).join(" ");
            let mut document = reader::read(&text, None, &titler.splitter, Reach::NEAR, None);
            terms::weigh(&mut document, model);
            let sentences = titler.rank_sentences(&document, model);
            let search = titler.search(&document, &sentences, &Style::FULL, model);
            let ranked = search.rank();
            for (span, inputs) in search.inputs() {
                let slow = Style::FULL.weight(&model.judge.verdict_on(&inputs));
                let agrees = |own: &Weighed| {
                    own.span == span
                        && [1.0, Style::FULL.for_bare_name]
                            .iter()
                            .any(|share| (own.weight - share * slow).abs() < 1e-3)
                };
                assert!(ranked.iter().any(agrees), "{text:?} at {span:?}");
                compared += 1;
            }
        }
        assert!(compared > 1000);
    }
}
