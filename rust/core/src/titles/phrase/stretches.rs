//! The parts that no rule vouches for: from where a clause or phrase may start to where one may end.
//!
//! Many are fragments. What is surely one is left out here, and the judge weighs the rest.

use super::clauses::{self, Progress};
use super::cuts::{Kind, closes, extended, is_numbering};
use super::grammar::{class_after, class_before};
use super::nominals::belongs_further_up;
use super::residue;
use super::source::Source;
use super::units::{Gap, Unit};
use crate::Language;
use crate::lexicon::Class::*;
use crate::lexicon::List;
use crate::titles::document::Document;

/// What holds after a unit, wherever the part started.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// Whether a stretch may end here.
    at_punctuation: bool,
    at_noun: bool,
    /// Whether no stretch goes on, and whether no part at all does.
    is_final: bool,
    pub precedes_residue: bool,
}

impl Stop {
    pub(super) fn after(
        document: &Document,
        source: &Source,
        i: usize,
        knows_classes: bool,
    ) -> Self {
        let (units, language) = (&source.units[..], document.language);
        let unit = &units[i];
        let is_final_verb = language == Language::German && unit.class == Auxiliary;
        // "...; 2" only numbers the next item.
        let is_label = unit.is_number && unit.gap == Gap::Clause;
        let may_be_last = (!unit.class.is_function() || is_final_verb) && !is_label;
        let Some(next) = units.get(i + 1) else {
            return Self {
                at_punctuation: may_be_last || language.is_verb_final() && source.is_terminated,
                at_noun: false,
                is_final: true,
                precedes_residue: false,
            };
        };
        let is_punctuation = !matches!(next.gap, Gap::Space | Gap::Symbol) && !is_numbering(next);
        Self {
            at_punctuation: is_punctuation && may_be_last,
            at_noun: knows_classes
                && next.gap == Gap::Space
                && closes(units, i, Kind::Nominal, language),
            is_final: clauses::parts_frame(units, i + 1),
            precedes_residue: residue::precedes(document.text, units, i + 1),
        }
    }
}

/// A stretch that grows unit by unit.
pub(super) struct Stretch<'a> {
    units: &'a [Unit<'a>],
    is_terminated: bool,
    start: usize,
    opening: Kind,
    language: Language,
    pub progress: Progress,
    /// Whether it can end nowhere further on.
    pub is_over: bool,
}

impl<'a> Stretch<'a> {
    pub(super) fn new(source: &'a Source, start: usize, opening: Kind, language: Language) -> Self {
        Self {
            units: &source.units,
            is_terminated: source.is_terminated,
            start,
            opening,
            language,
            progress: Progress::default(),
            is_over: false,
        }
    }

    /// Takes in unit `i`, and says whether the stretch may end with it.
    #[inline]
    pub(super) fn take(&mut self, i: usize, stop: Stop) -> bool {
        self.progress.take(self.units, i, self.language);
        self.is_over = self.is_over || self.strays_at(i);
        let may_end =
            !self.is_over && (stop.at_punctuation || stop.at_noun) && self.is_complete(i, stop);
        self.is_over |= stop.is_final;
        may_end
    }

    /// Whether unit `i` cannot belong to what started the stretch.
    #[inline]
    fn strays_at(&self, i: usize) -> bool {
        let Self { units, start, language, .. } = *self;
        let unit = &units[i];
        if unit.is(List::LeadIn) && class_before(units, i) != Some(Verb) {
            return true;
        }
        match self.opening {
            Kind::Topic => i > start && clauses::leaves_topic(units, start, i),
            // A noun from the middle of a clause is not the subject of a later verb.
            Kind::Nominal if self.progress.has_verb => true,
            // German sets objects side by side, and whole phrases before their noun.
            Kind::Nominal if language == Language::German && i > start => {
                !matches!(unit.class, Preposition | Conjunction)
                    && extended(units, i, Kind::Nominal, false, language).is_none()
            }
            Kind::Nominal => i > start && belongs_further_up(units, start, i, language),
            _ => false,
        }
    }

    #[inline]
    fn is_complete(&self, i: usize, stop: Stop) -> bool {
        let Self { units, start, progress, language, .. } = *self;
        let next = units.get(i + 1);
        if next.is_none() && self.is_terminated {
            return true;
        }
        let leads_in =
            matches!(units[start].class, Preposition | Subordinator | Adverb | Conjunction);
        // A German clause is over only with its last verb.
        let lacks_verb = if language == Language::German && progress.has_verb {
            !stop.at_punctuation
                || units[i].class == Noun && next.is_some_and(|next| next.gap == Gap::Comma)
        } else {
            leads_in && !progress.has_verb && self.opening != Kind::Topic
        };
        // "The board knows the dues [are low]"
        let steals_subject = progress.has_verb
            && language == Language::English
            && class_after(units, i) == Some(Auxiliary);
        !lacks_verb
            && !steals_subject
            && !progress.awaits_verb
            && !progress.awaits_pair
            && !clauses::needs_condition(units, start, i)
    }
}
