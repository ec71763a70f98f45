//! What the judge sees of a part as a whole.

use std::ops::Range;

use super::{after_edges, family, gap, sign};
use crate::lexicon::Class;
use crate::titles::document::Document;
use crate::titles::network::{larger, log, share, smaller};
use crate::titles::overlap::{Overlap, Overlaps};
use crate::titles::phrase::clauses::Progress;
use crate::titles::phrase::grammar::{class_after, class_before};
use crate::titles::phrase::judge::Group;
use crate::titles::phrase::listing::Phrase;
use crate::titles::phrase::source::Source;
use crate::titles::phrase::units::{Gap, Unit};
use crate::weights::features;

features! {
    /// [`Overlap`] explains some.
    struct PartMeasures {
        f1: f32,
        precision: f32,
        recall: f32,
        best_chance: f32,
        function_share: f32,
        size: f32,
        /// The share of the sentence's expected hits that the part keeps.
        kept_share: f32,
        least_content_chance: f32,
        content_words: f32,
        /// The sum over its content words of how rare they are.
        rarity: f32,
        capitalised_share: f32,
    }
}

features! {
    struct PartSigns {
        kind_and_family: u32,
        kind_and_gaps: u32,
        /// What its verbs, subordinators and pairs still lack.
        grammar: u32,
        /// The class of its last verb or function word, with what comes after it.
        last_link: u32,
        /// What it hangs on, and what the rest of its last clause holds.
        context: u32,
        /// The kinds of gap inside it.
        inner_gaps: u32,
        /// Its first preposition, which may belong to what the part hangs on.
        attachment: u32,
    }
}

pub(super) const MEASURE_NAMES: &[&str] = PartMeasures::NAMES;
pub(super) const SIGN_NAMES: &[&str] = PartSigns::NAMES;

type PartGroup = Group<{ MEASURE_NAMES.len() }, { SIGN_NAMES.len() }>;

/// Gives the features of whole parts. It only reads on where a part extends the one before.
pub(in crate::titles::phrase) struct Growth<'g, 'a> {
    document: &'g Document<'g>,
    source: &'g Source<'g>,
    overlaps: &'g mut Overlaps<'a>,
    units: Range<usize>,
    tally: Tally,
}

/// What is counted over a part's units.
#[derive(Default)]
struct Tally {
    content_words: usize,
    least_content_chance: f32,
    rarity: f32,
    capitalised: usize,
    /// A bit for each kind of gap.
    gaps: u8,
    first_preposition: u32,
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, unit: &Unit, is_first: bool) {
        let is_content = !unit.class.is_function();
        self.content_words += usize::from(is_content);
        let chance = if is_content { unit.chance } else { 1.0 };
        self.least_content_chance = smaller(self.least_content_chance, chance);
        self.rarity += f32::from(is_content) * (1.0 - f32::from(unit.reputation.commonness));
        self.capitalised += usize::from(unit.is_capitalised);
        self.gaps |= u8::from(!is_first) << unit.gap as u8;
        if self.first_preposition == 0 && unit.class == Class::Preposition {
            self.first_preposition = unit.familiar_word;
        }
    }
}

impl<'g, 'a> Growth<'g, 'a> {
    pub(in crate::titles::phrase) fn new(
        document: &'g Document,
        source: &'g Source,
        overlaps: &'g mut Overlaps<'a>,
    ) -> Self {
        Self { document, source, overlaps, units: 0..0, tally: Tally::default() }
    }

    #[inline(always)]
    pub(in crate::titles::phrase) fn part(&mut self, phrase: &Phrase) -> PartGroup {
        let Range { start, end } = phrase.units;
        if self.units.is_empty() || self.units.start != start || self.units.end >= end {
            self.units = start..start;
            self.tally = Tally { least_content_chance: 1.0, ..Tally::default() };
            self.overlaps.restart();
        }
        let units = &self.source.units;
        for (i, unit) in (self.units.end..).zip(&units[self.units.end..end]) {
            self.tally.add(unit, i == start);
        }
        let tokens = units[self.units.end].tokens.start..units[end - 1].tokens.end;
        let overlap = self.overlaps.extended_by(tokens);
        self.units.end = end;
        let (measures, signs) = (self.measures(&overlap).values(), self.signs(phrase).values());
        let (measures_before, signs_before) = after_edges(2);
        Group { measures_before, signs_before, measures, signs }
    }

    #[inline(always)]
    fn measures(&self, overlap: &Overlap) -> PartMeasures {
        PartMeasures {
            f1: overlap.f1,
            precision: overlap.precision,
            recall: overlap.recall,
            best_chance: overlap.best,
            function_share: overlap.function_share,
            size: log(overlap.size),
            kept_share: overlap.recall / larger(self.source.recall, f32::MIN_POSITIVE),
            least_content_chance: self.tally.least_content_chance,
            content_words: log(self.tally.content_words),
            rarity: self.tally.rarity,
            capitalised_share: share(self.tally.capitalised, self.units.len()),
        }
    }

    #[inline(always)]
    fn signs(&self, phrase: &Phrase) -> PartSigns {
        let (units, Range { start, end }) = (&self.source.units[..], phrase.units.clone());
        let (kind, opening) = (phrase.kind as u8, phrase.opening as u8);
        let (family, start_gap, end_gap) =
            (family(self.document.language), gap(units, start), gap(units, end));
        let Progress { has_verb, awaits_verb, awaits_pair, has_object, last_link } =
            phrase.progress;
        let state = bits([has_verb, awaits_verb, awaits_pair, has_object]);
        let (link, next) = (class_code(last_link), class_code(class_after(units, end - 1)));
        let (governor, verb) = (governor(units, start), u8::from(has_verb));
        PartSigns {
            kind_and_family: sign([kind, family, opening]),
            kind_and_gaps: sign([kind, family, start_gap, end_gap]),
            grammar: sign([state, opening, u8::from(next > 0), family]),
            last_link: sign([link, verb, end_gap, next]),
            context: sign([governor, link, verb, u8::from(verb_follows(units, end))]),
            inner_gaps: sign([self.tally.gaps | 1, start_gap, end_gap, verb]),
            attachment: self.tally.first_preposition ^ u32::from(governor),
        }
    }
}

#[inline(always)]
fn bits<const N: usize>(flags: [bool; N]) -> u8 {
    flags.into_iter().fold(0, |bits, flag| bits << 1 | u8::from(flag))
}

/// The class of the word that a phrase from unit `i` hangs on, past its article and adjectives.
#[inline(always)]
fn governor(units: &[Unit], i: usize) -> u8 {
    let mut before = (0..=i).rev().map_while(|at| class_before(units, at));
    class_code(before.find(|class| !matches!(class, Class::Determiner | Class::Modifier)))
}

#[inline(always)]
fn class_code(class: Option<Class>) -> u8 {
    class.map_or(0, |class| class as u8 + 1)
}

/// Whether a verb comes from unit `i` on, before any punctuation or inner clause.
#[inline(always)]
fn verb_follows(units: &[Unit], i: usize) -> bool {
    let rest = units[i..].iter();
    rest.take_while(|unit| unit.gap == Gap::Space && unit.class != Class::Subordinator)
        .any(|unit| matches!(unit.class, Class::Verb | Class::Auxiliary))
}
