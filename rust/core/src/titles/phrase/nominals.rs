//! Grows the noun phrases of a sentence, and the short clauses and actions that they make.

use super::cuts::{Kind, Opening, closes, extended, is_loose};
use super::grammar::{class_after, class_before};
use super::units::{Gap, Unit};
use crate::Language;
use crate::lexicon::Class::*;

/// A longer phrase has mostly strayed from its head.
const MAX_PHRASE_UNITS: usize = 14;

/// Calls `found` with the last unit and the kind of each phrase that starts at unit `start`.
pub(super) fn grow(
    units: &[Unit],
    start: usize,
    opening: Opening,
    language: Language,
    mut found: impl FnMut(usize, Kind),
) {
    let Opening { mut kind, is_subject } = opening;
    let is_object = is_embedded(units, start) && units[start].class != Gerund;
    let (mut has_conjunction, mut has_preposition) = (false, false);
    for end in start..units.len().min(start + MAX_PHRASE_UNITS) {
        if end > start {
            let Some(next) = extended(units, end, kind, is_subject, language) else { return };
            kind = next;
        }
        if kind == Kind::Nominal && (has_preposition || is_object) && is_loose(units, end) {
            return;
        }
        if kind == Kind::Nominal && end > start && belongs_further_up(units, start, end, language) {
            return;
        }
        // In "a tool in the kit to mend nets", the purpose is not the kit's.
        if is_object
            && units[end].text == "to"
            && class_before(units, start) != Some(Verb)
            && class_before(units, end) == Some(Noun)
        {
            return;
        }
        has_preposition |= matches!(units[end].class, Genitive | Preposition);
        has_conjunction |= units[end].class == Conjunction;
        // "a blend of salt" may go on with "and tar" or "with tar".
        let goes_on = has_preposition
            && units.get(end + 1).is_some_and(|next| {
                next.gap == Gap::Space && (next.class == Conjunction || next.text == "with")
            });
        // In "... the code and users are glad", "users" belongs to the next clause.
        let steals_subject = has_conjunction
            && !is_subject
            && matches!(class_after(units, end), Some(Verb | Auxiliary))
            && !language.is_verb_final();
        // In "the tricks pilots have learnt", a clause without "that" begins inside the phrase.
        let holds_subject = language == Language::English
            && !is_subject
            && end > start
            && match class_after(units, end) {
                Some(Auxiliary) => true,
                Some(Verb) => {
                    units[end].is_capitalised
                        && !units[end - 1].is_capitalised
                        && units[end - 1].class == Noun
                }
                _ => false,
            };
        if !goes_on && !steals_subject && !holds_subject && closes(units, end, kind, language) {
            found(end, kind);
        }
    }
}

/// Whether unit `i` goes with a word before the noun phrase that starts at unit `start`.
pub(super) fn belongs_further_up(
    units: &[Unit],
    start: usize,
    i: usize,
    language: Language,
) -> bool {
    let unit = &units[i];
    let has_article = class_before(units, start) == Some(Determiner);
    let with_article = start - usize::from(has_article);
    match (class_before(units, with_article), unit.class) {
        // "move the [boats to the quay]", "changer le [quai en un parc]"
        (Some(Verb | Gerund), Preposition) => {
            let is_goal = matches!(unit.text, "to" | "into" | "en" | "vers")
                && class_before(units, i) == Some(Noun)
                && class_after(units, i) != Some(Verb);
            is_goal && (has_article || units[start].class != Gerund)
        }
        // "méthodes de [pêche destinées aux ports]"
        (Some(Genitive), Participle) => language != Language::English,
        // Without its own article, "an [estimate and a plan]" limps.
        (_, Determiner) => {
            has_article
                && language != Language::German
                && class_before(units, i) == Some(Conjunction)
                && units[start..i].iter().all(|unit| !matches!(unit.class, Genitive | Preposition))
        }
        _ => false,
    }
}

/// Whether a phrase that starts at unit `start` hangs on a verb or preposition before it.
fn is_embedded(units: &[Unit], start: usize) -> bool {
    match class_before(units, start) {
        Some(Determiner) => matches!(class_before(units, start - 1), Some(Genitive | Preposition)),
        before => matches!(before, Some(Genitive | Preposition | Verb)),
    }
}
