//! Lists the phrases of a sentence that can stand alone, and ranks them.

use std::ops::{Range, RangeInclusive};

use super::document::{Document, Sentence, Weighed};
use super::grammar::{class_after, class_before, follows, tag};
use super::network::{self, Network, log};
use super::terms::Overlaps;
use super::units::{Gap, Unit, units};
use crate::Language;
use crate::lexicon::Class::*;
use crate::sentences::layout::is_terminator;
use crate::text::{first, is_unspaced, last};

/// Phrases come from this many of the best sentences.
const SHORTLIST: usize = 7;
const WORDS: RangeInclusive<usize> = 2..=14;
/// The same for Chinese and Japanese, in characters.
const CHARACTERS: RangeInclusive<usize> = 4..=32;

const GERMAN_GENITIVES: [&str; 8] =
    ["der", "des", "einer", "eines", "dieser", "dieses", "ihrer", "seiner"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// "Methods for ordinary differential equations"
    Nominal,
    /// "Japan will seek a new accord"
    Clause,
    /// "Import modules from archives"
    Action,
    /// A heading or a short sentence as it stands.
    Whole,
}

fn is_variable(unit: &Unit) -> bool {
    unit.text.len() == 1 && first(unit.text).is_lowercase()
}

/// What a phrase that starts at unit `i` would be, and whether a verb may follow it as its subject.
fn opening(units: &[Unit], i: usize, language: Language) -> Option<(Kind, bool)> {
    let (unit, before) = (&units[i], class_before(units, i));
    if unit.gap == Gap::Symbol || is_variable(unit) || first(unit.text).is_numeric() && i > 0 {
        return None;
    }
    let with_article = if before == Some(Determiner) { i - 1 } else { i };
    let is_subject =
        units[with_article].gap == Gap::Clause || follows(units, with_article, &["that", "said"]);
    let starts = match (unit.class, language) {
        (Verb, Language::English) => {
            return follows(units, i, &["to"]).then_some((Kind::Action, false));
        }
        (Noun, Language::German) => {
            let article =
                (0..=i).rev().find(|&at| class_before(units, at) != Some(Modifier)).unwrap_or(i);
            let inflected = follows(units, article, &["des", "eines", "dieses", "den"])
                && unit.text.ends_with(['s', 'n']);
            let is_cited = units.get(i + 1).is_some_and(|next| first(next.text).is_numeric());
            before != Some(Noun) && !inflected && !is_cited
        }
        (Modifier, Language::German) => {
            unit.text.ends_with('e') && matches!(before, None | Some(Determiner))
        }
        (Noun, Language::Japanese) => {
            let in_compound = before == Some(Auxiliary) && units[i - 1].text.chars().count() == 1;
            // "この規模の企業" without its first word is no phrase.
            let is_qualified = matches!(before, Some(Determiner | Modifier | Verb | Auxiliary))
                && class_after(units, i) == Some(Genitive);
            before != Some(Noun) && !in_compound && !is_qualified
        }
        // A preposition leaves a Russian noun in a case that cannot stand alone.
        (Noun | Modifier, Language::Russian) => before.is_none() && unit.gap == Gap::Clause,
        (Noun | Modifier | Gerund, _) => match before {
            Some(Noun | Gerund) => false,
            Some(Modifier) => {
                language == Language::English
                    && first(unit.text).is_uppercase()
                    && !units[i - 1].text.contains(['-', '\'', '’'])
                    && first(units[i - 1].text).is_lowercase()
            }
            Some(Conjunction) | None => unit.gap == Gap::Clause || language == Language::English,
            _ => true,
        },
        _ => false,
    };
    starts.then_some((Kind::Nominal, is_subject && !language.is_verb_final()))
}

/// Whether a phrase may end with unit `i`.
fn closes(units: &[Unit], i: usize, kind: Kind, language: Language) -> bool {
    let Some(next) = units.get(i + 1) else { return units[i].class == Noun };
    // "in Verbindung mit", "im Anschluss an"
    let is_idiom = language == Language::German
        && follows(units, i, &["in", "im"])
        && class_after(units, i) == Some(Preposition);
    let is_amount = first(units[i].text).is_numeric() && class_before(units, i) != Some(Noun);
    units[i].class == Noun
        && !is_amount
        && !is_variable(&units[i])
        && !is_idiom
        && match class_after(units, i) {
            None => next.gap != Gap::Symbol,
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
            Some(Preposition) => {
                kind == Kind::Nominal
                    || !matches!(next.text, "to" | "as" | "from" | "with" | "into")
            }
            Some(Subordinator) => !matches!(next.text, "than" | "as"),
            _ => kind == Kind::Nominal,
        }
}

/// What the phrase becomes by taking in unit `i`, or `None` if it cannot.
fn extended(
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
        (Modifier, Language::German) => before != Noun && !first(units[i].text).is_numeric(),
        // These mostly go with the verb, which comes later.
        (Preposition, Language::German)
            if matches!(units[i].text, "nach" | "gemäß" | "vom" | "bis" | "ab" | "als") =>
        {
            false
        }
        (Determiner, Language::German) if before == Noun => {
            GERMAN_GENITIVES.contains(&units[i].text)
        }
        (Preposition | Genitive, _) => !matches!(before, Determiner | Conjunction | Modifier),
        (Determiner | Noun | Modifier | Gerund, _) if follows(units, i, &["said", "says"]) => false,
        (Determiner, _) => !matches!(before, Noun | Modifier),
        (Noun | Modifier | Gerund, _) => true,
        (Conjunction, _) => matches!(after, Some(Noun | Modifier | Gerund)),
        (Participle, _) => matches!(after, Some(Preposition | Genitive)),
        (Adverb, _) => after == Some(Modifier) || kind == Kind::Clause,
        (Verb, _) if matches!(before, Preposition | Genitive) => !language.is_verb_final(),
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
fn is_loose(units: &[Unit], i: usize) -> bool {
    const LOOSE: [&str; 16] = [
        "to", "by", "from", "via", "into", "like", "at", "on", "sur", "avec", "dans", "auf", "an",
        "bei", "durch", "mit",
    ];
    units[i].class == Preposition
        && LOOSE.contains(&units[i].text)
        && class_before(units, i) != Some(Participle)
        && class_after(units, i) != Some(Verb)
}

fn is_balanced(text: &str) -> bool {
    let count = |c| text.matches(c).count();
    !text.contains(|c| matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '"' | '`' | '«'..))
        || [
            ('(', ')'),
            ('[', ']'),
            ('{', '}'),
            ('«', '»'),
            ('「', '」'),
            ('（', '）'),
            ('《', '》'),
        ]
        .iter()
        .all(|&(open, close)| count(open) == count(close))
            && [count('"'), count('`'), count('“') + count('”') + count('„')]
                .iter()
                .all(|quotes| quotes % 2 == 0)
}

/// The units of each phrase of a sentence.
fn phrases(
    document: &Document,
    sentence: &Sentence,
    next: Option<&Sentence>,
    units: &[Unit],
) -> Vec<(Range<usize>, Kind)> {
    let language = document.language;
    // A line that just stops, with more text right below, may have been cut at a wrap.
    let is_closed = is_terminator(last(&document.text[sentence.span.clone()]))
        || sentence.has_marker
        || next.is_none_or(|next| next.starts_paragraph);
    let complete =
        is_closed && units.last().is_some_and(|unit| unit.tokens.end == sentence.tokens.end);
    let whole = &document.text[sentence.span.clone()];
    let mut phrases = Vec::new();
    let ends_well = |unit: &Unit| match is_terminator(last(whole)) {
        true => unit.class > Adverb || language.is_verb_final(),
        false => unit.class == Noun && sentence.starts_line && !whole.contains([',', '、']),
    };
    let starts_well = units.first().is_some_and(|unit| {
        !matches!(unit.class, Conjunction | Adverb) && unit.span.start == sentence.span.start
    });
    if complete
        && starts_well
        && !first(whole).is_lowercase()
        && !whole.ends_with([':', ',', ';', '：'])
        && units.last().is_some_and(ends_well)
    {
        phrases.push((0..units.len(), Kind::Whole));
    }
    // In Title Case every word looks like a name, so there is no telling where to cut.
    if language != Language::German
        && units.iter().all(|unit| unit.class.is_function() || first(unit.text).is_uppercase())
    {
        return phrases;
    }
    for start in 0..units.len() {
        let Some((mut kind, is_subject)) = opening(units, start, language) else { continue };
        let (mut joined, mut linked) = (false, false);
        let article = start - usize::from(class_before(units, start) == Some(Determiner));
        let is_embedded = matches!(class_before(units, article), Some(Genitive | Preposition))
            || class_before(units, start) == Some(Verb);
        for end in start..units.len().min(start + WORDS.end()) {
            if end > start {
                let Some(next) = extended(units, end, kind, is_subject, language) else { break };
                kind = next;
            }
            if kind == Kind::Nominal
                && (linked || is_embedded && units[start].class != Gerund)
                && is_loose(units, end)
            {
                break;
            }
            linked |= matches!(units[end].class, Genitive | Preposition);
            joined |= units[end].class == Conjunction;
            // "a blend of salt" may go on with "and tar" or "with tar".
            if linked
                && units.get(end + 1).is_some_and(|next| {
                    next.gap == Gap::Space && (next.class == Conjunction || next.text == "with")
                })
            {
                continue;
            }
            // In "... the code and users are glad", "users" belongs to the next clause.
            let steals_subject = joined
                && !is_subject
                && matches!(class_after(units, end), Some(Verb | Auxiliary))
                && !language.is_verb_final();
            if (complete || end + 1 < units.len())
                && !steals_subject
                && closes(units, end, kind, language)
            {
                phrases.push((start..end + 1, kind));
            }
        }
    }
    phrases
}

/// The phrases of the best of the ranked `sentences`, best first.
pub(super) fn rank(
    document: &Document,
    sentences: &[Weighed],
    network: &Network,
    max_length: usize,
) -> Vec<Weighed> {
    let Document { text, tokens, terms, .. } = document;
    let mut overlaps = Overlaps::new(document);
    let mut ranked = Vec::new();
    for (place, parent) in sentences.iter().take(SHORTLIST).enumerate() {
        let sentence = &document.sentences[parent.sentence];
        let ordinal = document.sentences[..parent.sentence]
            .iter()
            .filter(|earlier| earlier.is_candidate)
            .count();
        let mut units = units(document, sentence);
        tag(&mut units, document.language);
        for (within, kind) in
            phrases(document, sentence, document.sentences.get(parent.sentence + 1), &units)
        {
            let (head, tail) = (&units[within.start], &units[within.end - 1]);
            let end = if kind == Kind::Whole {
                sentence.span.start
                    + text[sentence.span.clone()].trim_end_matches(['.', '。', '।', '۔']).len()
            } else {
                tail.span.end
            };
            let (span, own) = (head.span.start..end, head.tokens.start..tail.tokens.end);
            let (phrase, overlap) = (&text[span.clone()], overlaps.of(own.clone()));
            let fits = if !phrase.is_ascii() && phrase.contains(is_unspaced) {
                CHARACTERS.contains(&overlap.size)
            } else {
                WORDS.contains(&within.len())
            };
            if !fits
                || phrase.len() > max_length && phrase.chars().count() > max_length
                || !is_balanced(phrase)
                || units[within.clone()].iter().filter(|unit| first(unit.text).is_numeric()).count()
                    > 2
            {
                continue;
            }
            let chance = |token: usize| {
                if sentence.tokens.contains(&token) {
                    terms[tokens[token].term].chance
                } else {
                    0.0
                }
            };
            let count = |class| {
                units[within.clone()].iter().filter(|unit| unit.class == class).count() as f32
            };
            let content = units[within.clone()].iter().filter(|unit| !unit.class.is_function());
            let (before, after) =
                (class_before(&units, within.start), class_after(&units, within.end - 1));
            let numbers = [
                overlap.f1,
                overlap.precision,
                overlap.recall,
                overlap.best,
                overlap.function_share,
                log(overlap.size),
                log(within.len()),
                document.mass.min(12.0),
                parent.weight,
                parent.weight / sentences[0].weight,
                log(place),
                log(ordinal),
                log(within.start),
                chance(own.start),
                chance(own.end - 1),
                chance(own.start.wrapping_sub(1)),
                chance(own.end),
                content.map(|unit| chance(unit.tokens.start)).fold(1.0, f32::min),
                count(Preposition),
                count(Genitive),
                count(Determiner),
                count(Conjunction),
            ];
            let flags = [
                kind == Kind::Clause,
                kind == Kind::Action,
                kind == Kind::Whole,
                head.class == Gerund,
                before == Some(Determiner),
                before == Some(Modifier),
                matches!(before, Some(Genitive | Preposition)),
                before == Some(Verb),
                after.is_none(),
                after == Some(Preposition),
                matches!(after, Some(Verb | Auxiliary)),
                sentence.has_marker,
            ];
            let inputs = network::inputs(numbers, flags);
            ranked.push(Weighed {
                span,
                tokens: own,
                sentence: parent.sentence,
                inputs,
                weight: network.apply(&inputs),
            });
        }
    }
    ranked.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    ranked
}
