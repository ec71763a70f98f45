//! What the judge sees of a part of a sentence.
//!
//! A measure is a number, and a sign is a category that has weights of its own. Sizes and places
//! are logarithms.

mod part;

pub(super) use part::Growth;

use super::clauses::follows_opener;
use super::judge::Group;
use super::source::Source;
use super::units::{Gap, Unit};
use crate::Language;
use crate::lexicon::Class;
use crate::text::{first, last};
use crate::titles::document::Document;
use crate::titles::network::{float, log};
use crate::titles::vocabulary::Level;
use crate::weights::features;

features! {
    struct SourceMeasures {
        title_words: f32,
        document_tokens: f32,
        weight: f32,
        relative_weight: f32,
        rank: f32,
        recall: f32,
        sentences_before: f32,
        paragraphs_before: f32,
        units: f32,
        cues: f32,
        is_lead: bool,
        is_heading: bool,
        has_marker: bool,
        starts_paragraph: bool,
        is_complete: bool,
        precedes_list: bool,
        is_figures: bool,
    }
}

features! {
    struct SourceSigns {
        family: u32,
        first_word: u32,
        last_character: u32,
    }
}

features! {
    /// Of a part's start or end. The *inner* unit is its own, and the *outer* one is just left out.
    struct EdgeMeasures {
        inner_chance: f32,
        outer_chance: f32,
        units_outside: f32,
        inner_commonness: Level,
        inner_before_punctuation: Level,
        inner_before_determiner: Level,
        inner_after_determiner: Level,
        outer_before_punctuation: Level,
        outer_before_determiner: Level,
        outer_after_determiner: Level,
        /// Whether a start follows an opener, or an end breaks off a list.
        is_marked: bool,
    }
}

features! {
    struct EdgeSigns {
        inner_word: u32,
        outer_word: u32,
        /// The shapes on both sides, and the gap between them.
        across: u32,
        inner_shapes: u32,
        outer_shapes: u32,
        inner_ending: u32,
        punctuation: u32,
    }
}

features! {
    /// Of each unit inside a part.
    struct UnitSigns {
        word: u32,
        /// Its shape, that of the unit before, and the gap between them.
        link: u32,
    }
}

/// The groups in their order: source, start, end, part and unit.
pub(in crate::titles) const FEATURE_NAMES: [&[&str]; 7] = [
    SourceMeasures::NAMES,
    SourceSigns::NAMES,
    EdgeMeasures::NAMES,
    EdgeSigns::NAMES,
    part::MEASURE_NAMES,
    part::SIGN_NAMES,
    UnitSigns::NAMES,
];

type SourceGroup = Group<{ SourceMeasures::NAMES.len() }, { SourceSigns::NAMES.len() }>;
type EdgeGroup = Group<{ EdgeMeasures::NAMES.len() }, { EdgeSigns::NAMES.len() }>;
type UnitGroup = Group<0, { UnitSigns::NAMES.len() }>;

/// How many measures and signs there are in the source's group and so many `edges`.
const fn after_edges(edges: usize) -> (usize, usize) {
    (
        SourceMeasures::NAMES.len() + edges * EdgeMeasures::NAMES.len(),
        SourceSigns::NAMES.len() + edges * EdgeSigns::NAMES.len(),
    )
}

/// Small numbers as one sign.
#[inline(always)]
fn sign<const N: usize>(parts: [u8; N]) -> u32 {
    const { assert!(N <= size_of::<u32>()) };
    parts.into_iter().fold(0, |sign, part| sign << u8::BITS | u32::from(part))
}

/// Whether "and" or "or" comes soon after a comma before unit `i`, as in a list.
#[inline(always)]
fn list_goes_on(units: &[Unit], i: usize) -> bool {
    const ITEM_UNITS: usize = 8;
    units.get(i).is_some_and(|next| next.gap == Gap::Comma && next.class != Class::Subordinator)
        && units[i..].iter().take(ITEM_UNITS).any(|unit| unit.class == Class::Conjunction)
}

/// Languages whose phrases are built alike. The last are those with too few rated titles.
fn family(language: Language) -> u8 {
    use Language::*;
    match language {
        English => 0,
        German => 1,
        French | Spanish | Italian | Portuguese => 2,
        Japanese => 3,
        Chinese => 4,
        _ if language.is_verb_final() => 5,
        _ => 6,
    }
}

/// A unit's class, and whether it is a name or a number. Zero if there is no unit.
#[inline(always)]
fn shape(unit: Option<&Unit>) -> u8 {
    unit.map_or(0, |unit| {
        (unit.class as u8 + 1) << 2 | u8::from(unit.is_capitalised) << 1 | u8::from(unit.is_number)
    })
}

/// The gap before unit `i`. Zero at both ends of the sentence.
#[inline(always)]
fn gap(units: &[Unit], i: usize) -> u8 {
    units.get(i).filter(|_| i > 0).map_or(0, |unit| unit.gap as u8 + 1)
}

pub(super) fn of_source(document: &Document, source: &Source) -> SourceGroup {
    let sentence = source.sentence;
    let measures = SourceMeasures {
        title_words: document.title_words(),
        document_tokens: log(document.tokens.len()),
        weight: source.weight,
        relative_weight: source.relative_weight,
        rank: log(source.rank),
        recall: source.recall,
        sentences_before: log(source.sentences_before),
        paragraphs_before: log(sentence.paragraph),
        units: log(source.units.len()),
        cues: float(sentence.cues),
        is_lead: source.is_lead,
        is_heading: source.is_heading,
        has_marker: sentence.has_marker,
        starts_paragraph: sentence.starts_paragraph,
        is_complete: source.is_complete,
        precedes_list: source.precedes_list,
        is_figures: source.first_row.is_some(),
    };
    let signs = SourceSigns {
        family: family(document.language).into(),
        first_word: source.units.first().map_or(0, |unit| unit.familiar_word),
        last_character: punctuation(last(&document.text[sentence.span.clone()])),
    };
    Group {
        measures_before: 0,
        signs_before: 0,
        measures: measures.values(),
        signs: signs.values(),
    }
}

/// All letters and digits are one sign.
#[inline(always)]
fn punctuation(c: char) -> u32 {
    if c.is_alphanumeric() { 'a'.into() } else { c.into() }
}

/// The units around a part's start or end, each pair from the edge outwards.
struct Edge<'a> {
    inner: &'a Unit<'a>,
    second_inner: Option<&'a Unit<'a>>,
    outer: [Option<&'a Unit<'a>>; 2],
    /// Between the inner and the outer unit, and between each and the second on its side.
    gap: u8,
    inner_gap: u8,
    outer_gap: u8,
    units_outside: usize,
    /// The character beside the inner unit.
    beside: char,
    is_marked: bool,
}

impl Edge<'_> {
    #[inline(always)]
    fn group(&self, language: Language, edges_before: usize) -> EdgeGroup {
        let (inner, [outer, second_outer]) = (self.inner, self.outer);
        let (own, other) =
            (inner.reputation, outer.map(|unit| unit.reputation).unwrap_or_default());
        let measures = EdgeMeasures {
            inner_chance: inner.chance,
            outer_chance: outer.map_or(0.0, |unit| unit.chance),
            units_outside: log(self.units_outside),
            inner_commonness: own.commonness,
            inner_before_punctuation: own.before_punctuation,
            inner_before_determiner: own.before_determiner,
            inner_after_determiner: own.after_determiner,
            outer_before_punctuation: other.before_punctuation,
            outer_before_determiner: other.before_determiner,
            outer_after_determiner: other.after_determiner,
            is_marked: self.is_marked,
        };
        let family = family(language);
        let [next_to_last, last] = inner.text.as_bytes().last_chunk().copied().unwrap_or_default();
        let signs = EdgeSigns {
            inner_word: inner.familiar_word,
            outer_word: outer.map_or(1, |unit| unit.familiar_word),
            across: sign([family, shape(Some(inner)), self.gap, shape(outer)]),
            inner_shapes: sign([shape(Some(inner)), self.inner_gap, shape(self.second_inner)]),
            outer_shapes: sign([self.gap, shape(outer), self.outer_gap, shape(second_outer)]),
            inner_ending: sign([family, next_to_last, last]),
            punctuation: punctuation(self.beside),
        };
        let (measures_before, signs_before) = after_edges(edges_before);
        Group { measures_before, signs_before, measures: measures.values(), signs: signs.values() }
    }
}

/// Of the parts that start with unit `i`.
#[inline(always)]
pub(super) fn of_start(document: &Document, source: &Source, i: usize) -> EdgeGroup {
    let units = &source.units[..];
    let before = |steps| i.checked_sub(steps).map(|at| &units[at]);
    let has_article = before(1).is_some_and(|unit| unit.class == Class::Determiner);
    let edge = Edge {
        inner: &units[i],
        second_inner: units.get(i + 1),
        outer: [before(1), before(2)],
        gap: gap(units, i),
        inner_gap: gap(units, i + 1),
        outer_gap: gap(units, i.saturating_sub(1)),
        units_outside: i,
        beside: last(&document.text[source.sentence.span.start..units[i].span.start]),
        is_marked: follows_opener(units, i - usize::from(has_article)),
    };
    edge.group(document.language, 0)
}

/// Of the parts that end with unit `i`.
#[inline(always)]
pub(super) fn of_end(document: &Document, source: &Source, i: usize) -> EdgeGroup {
    let units = &source.units[..];
    let edge = Edge {
        inner: &units[i],
        second_inner: i.checked_sub(1).map(|at| &units[at]),
        outer: [units.get(i + 1), units.get(i + 2)],
        gap: gap(units, i + 1),
        inner_gap: gap(units, i),
        outer_gap: gap(units, i + 2),
        units_outside: units.len() - 1 - i,
        beside: first(&document.text[units[i].span.end..source.sentence.span.end]),
        is_marked: list_goes_on(units, i + 1),
    };
    edge.group(document.language, 1)
}

/// Of the parts that hold unit `i`.
#[inline(always)]
pub(super) fn of_unit(units: &[Unit], i: usize) -> UnitGroup {
    let before = i.checked_sub(1).map(|at| &units[at]);
    let signs = UnitSigns {
        word: units[i].familiar_word,
        link: sign([shape(before), gap(units, i), shape(units.get(i))]),
    };
    let signs_before = after_edges(2).1 + part::SIGN_NAMES.len();
    Group { measures_before: 0, signs_before, measures: [], signs: signs.values() }
}
