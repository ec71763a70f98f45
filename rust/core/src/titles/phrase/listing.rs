//! Lists the phrases of a sentence that can stand alone.

use std::ops::{Range, RangeInclusive};

use super::clauses;
use super::cuts::{Kind, Opening, closes, extended, is_loose, opening};
use super::grammar::{class_after, class_before};
use super::units::{Gap, Unit};
use super::{CLOSERS, Source, Style};
use crate::Language;
use crate::lexicon::Class::*;
use crate::lexicon::List;
use crate::sentences::layout::is_terminator;
use crate::text::{first, last};
use crate::titles::document::{Document, Sentence};

/// The length of a headline, in units.
pub(super) const WORDS: RangeInclusive<usize> = 2..=14;

pub(super) struct Phrase {
    pub units: Range<usize>,
    pub kind: Kind,
}

/// The phrases of `source`, which is the document's sentence number `index`.
pub(super) fn phrases(
    document: &Document,
    index: usize,
    source: &Source,
    style: Style,
) -> Vec<Phrase> {
    let (sentence, units, language) = (source.sentence, &source.units[..], document.language);
    // A figure means nothing without the rest of its row.
    if let Some(end) = source.first_row {
        return vec![Phrase { units: 0..end, kind: Kind::Nominal }];
    }
    // A line that just stops, with more text right below, may have been cut at a wrap.
    let whole = &document.text[sentence.span.clone()];
    let next = document.sentences.get(index + 1);
    // So may one with a verb, if the items of a list finish it.
    let runs_into_list = next.is_some_and(|next| {
        next.has_marker && first(&document.text[next.span.clone()]).is_lowercase()
    }) && units.iter().any(|unit| unit.class == Auxiliary);
    let is_closed = is_terminator(last(whole.trim_end_matches(CLOSERS)))
        || !runs_into_list
            && (sentence.has_marker || next.is_none_or(|next| next.starts_paragraph));
    let is_complete =
        is_closed && units.last().is_some_and(|unit| unit.tokens.end == sentence.tokens.end);
    let mut phrases = Vec::new();
    if is_complete && stands_whole(document, sentence, units) {
        phrases.push(Phrase { units: 0..units.len(), kind: Kind::Whole });
    }
    // In Title Case every word looks like a name, so there is no telling where to cut.
    if language != Language::German && is_title_case(units) {
        return phrases;
    }
    let mut add = |phrase: Phrase| {
        let reaches_end = phrase.units.end == units.len();
        // The number in "§ 4 applies" needs its sign.
        let head = &units[phrase.units.start];
        let lacks_sign =
            head.is_number && phrase.units.start == 0 && head.span.start > sentence.span.start;
        if (is_complete || !reaches_end)
            && !lacks_sign
            && !phrases.iter().any(|known| known.units == phrase.units)
        {
            phrases.push(phrase);
        }
    };
    clauses::list(units, language, &mut add);
    for start in 0..units.len() {
        grow(units, start, language, |phrase| {
            // A clause that `clauses` did not find is cut on a guess.
            if style == Style::Terse || phrase.kind != Kind::Clause {
                add(phrase);
            }
        });
    }
    phrases
}

/// Whether a sentence reads as a title without being cut.
fn stands_whole(document: &Document, sentence: &Sentence, units: &[Unit]) -> bool {
    let (Some(head), Some(tail)) = (units.first(), units.last()) else { return false };
    let whole = &document.text[sentence.span.clone()];
    let starts_well = !matches!(head.class, Conjunction | Adverb)
        && !head.is(List::Pointer)
        && head.span.start == sentence.span.start
        && !first(whole).is_lowercase();
    let ends_well = if is_terminator(last(whole)) {
        !tail.class.is_function() || document.language.is_verb_final()
    } else {
        tail.class == Noun && sentence.starts_line && !whole.contains([',', '、'])
    };
    starts_well
        && ends_well
        && !whole.ends_with([':', ',', ';', '：'])
        && !clauses::is_framed(units)
}

fn is_title_case(units: &[Unit]) -> bool {
    units.iter().all(|unit| unit.class.is_function() || unit.is_capitalised)
}

/// Calls `found` with each phrase that starts at unit `start`, shortest first.
fn grow(units: &[Unit], start: usize, language: Language, mut found: impl FnMut(Phrase)) {
    let Some(Opening { mut kind, is_subject }) = opening(units, start, language) else { return };
    let is_object = is_embedded(units, start) && units[start].class != Gerund;
    let (mut has_conjunction, mut has_preposition) = (false, false);
    for end in start..units.len().min(start + WORDS.end()) {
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
            found(Phrase { units: start..end + 1, kind });
        }
    }
}

/// Whether unit `i` goes with a word before the noun phrase that starts at unit `start`.
fn belongs_further_up(units: &[Unit], start: usize, i: usize, language: Language) -> bool {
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
