//! Guesses word classes from the lists, endings, habits and neighbours.
//!
//! In doubt it says verb or modifier. That loses a candidate, whereas a wrong noun lets a
//! broken phrase through.

use super::units::{Gap, Unit};
use crate::Language;
use crate::lexicon::Class::{self, *};
use crate::lexicon::class_by_ending;
use crate::text::properties::{is_letter, is_number};
use crate::text::{first, is_hiragana};
use crate::titles::vocabulary::Reputation;

/// A German adjective is no further than this many units from its noun.
const NOUN_DISTANCE: usize = 3;
/// A [`Reputation`] has the square roots of shares: these are one time in eight, and in twenty.
const OFTEN: f32 = 0.35;
const SELDOM: f32 = 0.22;

/// The class of the unit before `i`, if only a space parts them.
pub(super) fn class_before(units: &[Unit], i: usize) -> Option<Class> {
    (i > 0 && units[i].gap == Gap::Space).then(|| units[i - 1].class)
}

/// The class of the unit after `i`, likewise.
pub(super) fn class_after(units: &[Unit], i: usize) -> Option<Class> {
    units.get(i + 1).filter(|next| next.gap == Gap::Space).map(|next| next.class)
}

/// Whether the unit before `i` is one of `words`.
pub(super) fn follows(units: &[Unit], i: usize, words: &[&str]) -> bool {
    i > 0
        && units[i].gap == Gap::Space
        && words.iter().any(|word| word.eq_ignore_ascii_case(units[i - 1].text))
}

pub(super) fn tag(units: &mut [Unit], language: Language) {
    for unit in units.iter_mut() {
        let initial = first(unit.text);
        let is_name = initial.is_uppercase() && unit.gap != Gap::Clause && unit.text != "I";
        if is_name && unit.tokens.len() == 1 {
            unit.class = Noun;
        } else if unit.class == Noun && unit.tokens.len() == 1 && is_letter(initial) {
            unit.class = match class_by_ending(unit.text, language) {
                Noun => class_by_company(unit.reputation, language),
                class => class,
            };
        }
    }
    let mut has_verb = false;
    for i in 0..units.len() {
        if units[i].gap == Gap::Clause || units[i].class == Subordinator {
            has_verb = false;
        }
        if !units[i].class.is_function() {
            units[i].class = match language {
                Language::English => english(units, i, has_verb),
                Language::German => german(units, i),
                Language::Japanese => japanese(units, i),
                _ => any_language(units, i, language),
            };
        }
        has_verb |= matches!(units[i].class, Verb | Auxiliary);
    }
}

/// The class of an unlisted word: a verb often stands before a determiner, and hardly ever after.
fn class_by_company(reputation: Reputation, language: Language) -> Class {
    let takes_objects = f32::from(reputation.before_determiner) >= OFTEN;
    if takes_objects && f32::from(reputation.after_determiner) <= SELDOM {
        Verb
    } else if takes_objects && language == Language::English {
        VerbOrNoun
    } else {
        Noun
    }
}

fn english(units: &[Unit], i: usize, has_verb: bool) -> Class {
    const COPULAS: [&str; 7] = ["is", "are", "was", "were", "be", "been", "being"];
    let unit = &units[i];
    // Adverbs are looked past: the word before "also runs" says what "runs" is.
    let head = (0..=i).rev().find(|&at| class_before(units, at) != Some(Adverb)).unwrap_or(i);
    let (before, after) = (class_before(units, head), class_after(units, i));
    let plural = unit.text.ends_with('s') && !unit.text.ends_with("ss");
    let infinitive = follows(units, head, &["to"]) && !plural;
    let in_phrase = matches!(before, Some(Determiner | Genitive | Preposition | Modifier))
        && !(infinitive || plural && follows(units, head, &["this"]));
    let takes_object = after == Some(Determiner)
        || after == Some(Pronoun) && (before != Some(Noun) || units[i + 1].text.contains("sel"));
    let modifies = matches!(after, Some(Noun | Modifier | VerbOrNoun | Gerund));
    let ends_subject = matches!(after, None | Some(Auxiliary | Verb | Genitive));
    let is_plain = first(unit.text).is_lowercase() || unit.gap == Gap::Clause;
    match unit.class {
        Participle if modifies && (in_phrase || matches!(before, None | Some(Verb))) => Modifier,
        // "that trained pilots are few"
        Participle
            if modifies
                && follows(units, i, &["that"])
                && class_before(units, i - 1) == Some(Verb) =>
        {
            Modifier
        }
        Participle if before == Some(Noun) && after == Some(Preposition) => Participle,
        Participle => Verb,
        Gerund if before == Some(Auxiliary) => Verb,
        Gerund if ends_subject || before == Some(Determiner) && !modifies => Noun,
        Noun | VerbOrNoun if !is_plain || unit.tokens.len() > 1 || unit.is_number => Noun,
        Noun if before == Some(Noun) && units[i - 1].is_number => Noun,
        Noun | VerbOrNoun if in_phrase && (head == i || plural) => Noun,
        Noun | VerbOrNoun if takes_object || before == Some(Pronoun) => Verb,
        Noun | VerbOrNoun if follows(units, head, &COPULAS) || head < i && in_phrase => Modifier,
        Noun | VerbOrNoun
            if before == Some(Auxiliary) || head < i || infinitive && !ends_subject =>
        {
            Verb
        }
        Noun if follows(units, i, &["that", "which", "who"]) && (plural || !ends_subject) => Verb,
        VerbOrNoun => match before {
            Some(Noun) if !has_verb && !ends_subject && agrees(&units[i - 1], plural) => Verb,
            Some(Subordinator | Determiner | Preposition) => Verb,
            None | Some(Conjunction) if !ends_subject => Verb,
            _ => Noun,
        },
        class => class,
    }
}

/// Of an English subject and its verb, just one ends in "s".
fn agrees(subject: &Unit, verb_has_s: bool) -> bool {
    subject.text.ends_with('s') != verb_has_s
}

/// Nouns have capitals, and adjectives before them have an ending.
fn german(units: &[Unit], i: usize) -> Class {
    let word = units[i].text;
    let is_adjective = |unit: &Unit| {
        ["e", "en", "er", "es", "em"].iter().any(|ending| unit.text.ends_with(ending))
    };
    let noun_follows = units[i + 1..]
        .iter()
        .take(NOUN_DISTANCE)
        .take_while(|next| next.gap == Gap::Space && !next.class.is_function())
        .find(|next| !first(next.text).is_lowercase() || !is_adjective(next))
        .is_some_and(|next| next.is_capitalised);
    if is_number(first(word)) || word.ends_with('-') {
        Modifier
    } else if first(word).is_lowercase() || units[i].gap == Gap::Clause && noun_follows {
        if is_adjective(&units[i]) && noun_follows { Modifier } else { Verb }
    } else {
        Noun
    }
}

/// A lone kanji before hiragana other than a particle is the stem of a verb or adjective.
fn japanese(units: &[Unit], i: usize) -> Class {
    let next = units
        .get(i + 1)
        .filter(|next| next.span.start == units[i].span.end && is_hiragana(first(next.text)));
    match next {
        Some(next) if next.text.starts_with('な') && !next.text.starts_with("など") => Modifier,
        Some(next)
            if next.class == Auxiliary
                && !next
                    .text
                    .starts_with(['を', 'の', 'は', 'が', 'で', 'に', 'と', 'す', 'し', 'さ']) =>
        {
            Verb
        }
        _ if units[i].text.chars().count() == 1 => Verb,
        _ => Noun,
    }
}

/// "-ent" ends nouns and adjectives too, but after a plural subject it mostly ends a verb.
fn is_french_plural_verb(units: &[Unit], i: usize) -> bool {
    let is_plural_article =
        |unit: &Unit| ["les", "des", "ces"].iter().any(|word| word.eq_ignore_ascii_case(unit.text));
    units[i].text.ends_with("ent")
        && !units[i].text.ends_with("ment")
        && class_before(units, i) == Some(Noun)
        && units[..i].iter().any(is_plural_article)
}

fn any_language(units: &[Unit], i: usize, language: Language) -> Class {
    let (before, after) = (class_before(units, i), class_after(units, i));
    let is_name = units[i].is_capitalised && units[i].gap != Gap::Clause;
    match units[i].class {
        _ if is_name => Noun,
        Verb | Participle if before == Some(Determiner) => Noun,
        Participle if matches!(before, Some(Genitive | Preposition)) => Noun,
        Modifier
            if before == Some(Noun)
                && language != Language::Russian
                && language != Language::Dutch =>
        {
            Noun
        }
        Noun if language == Language::Hindi => {
            if after == Some(Auxiliary) {
                Verb
            } else {
                Noun
            }
        }
        Noun if matches!(before, Some(Pronoun | Auxiliary)) => Verb,
        Noun if before == Some(Adverb) => Participle,
        Noun if language == Language::French && is_french_plural_verb(units, i) => Verb,
        // An Arabic verb comes before its subject, and so not straight before its object.
        Noun if language == Language::Arabic => Noun,
        Noun if after == Some(Determiner) && before != Some(Determiner) => Verb,
        class => class,
    }
}
