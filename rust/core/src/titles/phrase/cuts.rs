//! Where a phrase may start, go on and end.

use super::grammar::{class_after, class_before, follows};
use super::units::{Gap, Unit};
use crate::Language;
use crate::lexicon::Class::*;
use crate::lexicon::List;
use crate::text::first;

const GERMAN_GENITIVES: [&str; 8] =
    ["der", "des", "einer", "eines", "dieser", "dieses", "ihrer", "seiner"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// "Methods for ordinary differential equations"
    Nominal,
    /// "Japan will seek a new accord"
    Clause,
    /// "Import modules from archives"
    Action,
    /// What an opener announces: "We present [a method that finds wrecks]".
    Topic,
    /// A heading or a short sentence as it stands.
    Whole,
    /// Any other stretch from where a phrase may start to where one may end.
    Stretch,
}

fn is_variable(unit: &Unit) -> bool {
    unit.text.len() == 1 && first(unit.text).is_lowercase()
}

#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub kind: Kind,
    /// Whether a verb may follow the phrase as its subject.
    pub is_subject: bool,
}

/// What a phrase that starts at unit `i` would be.
pub(super) fn opening(units: &[Unit], i: usize, language: Language) -> Option<Opening> {
    let (unit, before) = (&units[i], class_before(units, i));
    if unit.gap == Gap::Symbol || is_variable(unit) || unit.is_number && i > 0 {
        return None;
    }
    // "5 [Prozent der Gebühren]"
    if before.is_some() && units[i - 1].is_number && language == Language::German {
        return None;
    }
    // "the following statement" leans on what is left out.
    if unit.is(List::Pointer) || unit.is(List::LeadIn) {
        return None;
    }
    // "a number of", "en fonction de"
    let is_idiom = before == Some(Preposition)
        && language != Language::English
        && language != Language::Japanese;
    if class_after(units, i) == Some(Genitive) && (unit.is(List::Light) || is_idiom) {
        return None;
    }
    let with_article = if before == Some(Determiner) { i - 1 } else { i };
    let is_subject = matches!(units[with_article].gap, Gap::Clause | Gap::Comma)
        || follows(units, with_article, &["that", "said"]);
    let starts = match (unit.class, language) {
        (Verb, Language::English) => {
            // "is said to [consist of tar]" has lost its subject.
            let lacks_object = class_after(units, i) == Some(Genitive);
            return (follows(units, i, &["to"]) && !lacks_object)
                .then_some(Opening { kind: Kind::Action, is_subject: false });
        }
        (Noun, Language::German) => german_noun_opens(units, i),
        (Modifier, Language::German) => {
            // Without "der" or "das", an adjective would need another ending.
            unit.text.ends_with('e') && (before.is_none() || follows(units, i, &["die", "eine"]))
        }
        (Noun, Language::Japanese) => japanese_noun_opens(units, i),
        // A preposition leaves a Russian noun in a case that cannot stand alone.
        (Noun | Modifier, Language::Russian) => before.is_none() && unit.gap == Gap::Clause,
        (Noun | Modifier | Gerund, _) => match before {
            Some(Noun | Gerund) => false,
            Some(Modifier) => language == Language::English && is_name_after_adjective(units, i),
            Some(Conjunction) => false,
            None => unit.gap == Gap::Clause || language == Language::English,
            _ => true,
        },
        _ => false,
    };
    starts.then_some(Opening {
        kind: Kind::Nominal,
        is_subject: is_subject && language == Language::English,
    })
}

fn german_noun_opens(units: &[Unit], i: usize) -> bool {
    let adjectives =
        (0..=i).rev().find(|&at| class_before(units, at) != Some(Modifier)).unwrap_or(i);
    let is_inflected = follows(units, adjectives, &["des", "eines", "dieses", "den"])
        && units[i].text.ends_with(['s', 'n']);
    let is_cited = units.get(i + 1).is_some_and(|next| next.is_number);
    // "im Sinne des", "auf Grund der", "nach Maßgabe des"
    let is_idiom = follows(units, i, &["im", "in", "auf", "nach", "mit", "unter", "zum", "zu"]);
    let is_numeral = units[i].text.chars().all(|c| matches!(c, 'I' | 'V' | 'X'));
    let is_dative = is_german_dative(units, adjectives, units[i].text);
    class_before(units, i) != Some(Noun)
        && !is_inflected
        && !is_cited
        && !is_idiom
        && !is_numeral
        && !is_dative
}

/// Whether a preposition before unit `start` may have given `noun` its ending: "von Schiffen".
fn is_german_dative(units: &[Unit], start: usize, noun: &str) -> bool {
    const PLURALS: [&str; 6] = ["ungen", "ionen", "heiten", "keiten", "schaften", "ien"];
    const PREPOSITIONS: [&str; 7] = ["von", "mit", "bei", "aus", "nach", "zu", "in"];
    follows(units, start, &PREPOSITIONS)
        && ["en", "ern", "eln"].iter().any(|ending| noun.ends_with(ending))
        && !PLURALS.iter().any(|ending| noun.ends_with(ending))
}

fn japanese_noun_opens(units: &[Unit], i: usize) -> bool {
    let before = class_before(units, i);
    let in_compound = before == Some(Auxiliary) && units[i - 1].text.chars().count() == 1;
    // "この規模の企業" without its first word is no phrase.
    let is_qualified =
        matches!(before, Some(Determiner | Modifier | Verb | Auxiliary | Conjunction))
            && class_after(units, i) == Some(Genitive);
    before != Some(Noun) && !in_compound && !is_qualified
}

/// "the new Harbour Act" may lose its adjective.
fn is_name_after_adjective(units: &[Unit], i: usize) -> bool {
    let adjective = units[i - 1].text;
    units[i].is_capitalised
        && first(adjective).is_lowercase()
        && !adjective.contains(['-', '\'', '’'])
}

/// Whether a phrase may end with unit `i`.
pub(super) fn closes(units: &[Unit], i: usize, kind: Kind, language: Language) -> bool {
    let Some(next) = units.get(i + 1) else { return units[i].class == Noun };
    let is_amount = units[i].is_number && class_before(units, i) != Some(Noun);
    let is_light = units[i].is(List::Light) && class_before(units, i) != Some(Noun);
    units[i].class == Noun
        && !is_amount
        && !is_variable(&units[i])
        && !is_in_preposition(units, i, language)
        && !is_light
        && match class_after(units, i) {
            None if kind == Kind::Clause && list_goes_on(units, i + 1) => false,
            None => next.gap != Gap::Symbol && !is_numbering(next),
            Some(Noun | Modifier) => false,
            Some(Gerund) => class_after(units, i + 1) == Some(Determiner),
            Some(Determiner) if language == Language::German => {
                !GERMAN_GENITIVES.contains(&next.text)
            }
            Some(Genitive) => matches!(language, Language::Japanese | Language::Hindi),
            // "linear and nonlinear systems" shares its noun; "A and the B" does not.
            Some(Conjunction) => {
                !matches!(class_after(units, i + 1), Some(Noun | Modifier | Gerund))
                    && kind == Kind::Nominal
            }
            Some(Preposition) => kind == Kind::Nominal || next.is(List::Trailing),
            // The last word of "pilots fill [out forms]" is a verb.
            Some(Adverb) if matches!(next.text, "out" | "up" | "off" | "down") => {
                kind == Kind::Nominal && (units[i].is_capitalised || units[i].text.ends_with('s'))
            }
            Some(Subordinator) => !matches!(next.text, "than" | "as"),
            _ => kind == Kind::Nominal,
        }
}

/// Whether a unit completes the noun before it, as in "subsection (1)".
pub(super) fn is_numbering(unit: &Unit) -> bool {
    unit.gap == Gap::Opening && unit.is_number
}

/// Whether noun `i` is the middle of a preposition: "in order to", "im Anschluss an".
fn is_in_preposition(units: &[Unit], i: usize, language: Language) -> bool {
    if class_after(units, i) != Some(Preposition) {
        return false;
    }
    match language {
        Language::German => follows(units, i, &["in", "im"]),
        Language::English => {
            !units[i].is_capitalised
                && !units[i].text.ends_with('s')
                && follows(units, i, &["in", "with"])
                && matches!(units[i + 1].text, "to" | "with")
        }
        _ => false,
    }
}

/// Whether unit `i` is the second of a list, as in "sells salt, [tar] and rope".
fn list_goes_on(units: &[Unit], i: usize) -> bool {
    let mut items = units[i..].iter().skip_while(|unit| matches!(unit.class, Noun | Modifier));
    units[i].gap == Gap::Comma
        && !units[i].class.is_function()
        && items.next().is_some_and(|unit| unit.class == Conjunction)
}

/// What the phrase becomes by taking in unit `i`, or `None` if it cannot.
pub(super) fn extended(
    units: &[Unit],
    i: usize,
    kind: Kind,
    is_subject: bool,
    language: Language,
) -> Option<Kind> {
    let (before, after) = (class_before(units, i)?, class_after(units, i));
    let allowed = match (units[i].class, language) {
        (Noun | Genitive, Language::Japanese) => true,
        (Conjunction | Modifier, Language::Japanese) => after == Some(Noun),
        (_, Language::Japanese) | (Preposition, Language::Hindi) => false,
        (Noun, Language::German) => before != Noun,
        (Modifier, Language::German) => before != Noun && !units[i].is_number,
        // The others mostly go with the verb, which comes later.
        (Preposition | Genitive, Language::German) => {
            let takes_complement = ["ung", "ungen", "heit", "keit"]
                .iter()
                .any(|ending| units[i - 1].text.ends_with(ending));
            before == Noun
                && (units[i].text == "von"
                    || takes_complement && matches!(units[i].text, "für" | "über" | "zur" | "zum"))
        }
        (Determiner, Language::German) if before == Noun => {
            GERMAN_GENITIVES.contains(&units[i].text)
        }
        (Preposition | Genitive, _) => !matches!(before, Determiner | Conjunction | Modifier),
        (Determiner | Noun | Modifier | Gerund, _) if follows(units, i, &["said", "says"]) => false,
        (Determiner, _) => !matches!(before, Noun | Modifier),
        (Noun | Modifier | Gerund, _) => !units[i].is(List::LeadIn),
        (Conjunction, _) => matches!(after, Some(Noun | Modifier | Gerund)),
        (Participle, _) => matches!(after, Some(Preposition | Genitive)),
        (Adverb, _) => after == Some(Modifier) || kind == Kind::Clause,
        (Verb, _) if matches!(before, Preposition | Genitive) => language == Language::English,
        (Verb | Auxiliary, _) if kind == Kind::Clause => {
            matches!(before, Auxiliary | Adverb | Pronoun)
        }
        // "Acme said it will sell its mills"
        (Pronoun, Language::English) => {
            kind == Kind::Clause && before == Verb && matches!(after, Some(Verb | Auxiliary))
        }
        (Verb | Auxiliary, _) => return (is_subject && before == Noun).then_some(Kind::Clause),
        _ => false,
    };
    allowed.then_some(kind)
}

/// Whether unit `i` is a preposition that mostly goes with a verb or a head further up, as in
/// "add [support for macros] to Python".
pub(super) fn is_loose(units: &[Unit], i: usize) -> bool {
    const LOOSE: [&str; 16] = [
        "to", "by", "from", "via", "into", "like", "at", "on", "sur", "avec", "dans", "auf", "an",
        "bei", "durch", "mit",
    ];
    units[i].class == Preposition
        && LOOSE.contains(&units[i].text)
        && class_before(units, i) != Some(Participle)
        && class_after(units, i) != Some(Verb)
}
