//! Finds a sentence's main clause, or the topic that it announces, without what leads in or trails.

use super::cuts::Kind;
use super::grammar::{class_after, class_before, follows};
use super::listing::Phrase;
use super::units::{Gap, Unit};
use crate::Language;
use crate::lexicon::Class::*;
use crate::lexicon::List;
use crate::text::first;

/// What leads in to a sentence is no longer than this many units.
const MAX_LEAD_IN: usize = 20;
/// An opener's verb is no further than this from its subject: "we are glad to announce".
const MAX_OPENER: usize = 5;
/// An attribution is no longer than this: ", the harbour board's chairman said".
const MAX_ATTRIBUTION: usize = 7;
const ARTICLES: [&str; 10] = ["a", "an", "the", "un", "une", "le", "la", "les", "l'", "l’"];
/// With one of these, a clause is untrue or empty without the condition that follows it.
const RESTRICTIONS: [&str; 9] =
    ["only", "nur", "erst", "dann", "auch", "nicht", "insoweit", "seulement", "uniquement"];
const CONDITIONS: [&str; 11] = [
    "if", "when", "where", "unless", "wenn", "soweit", "sofern", "sobald", "falls", "lorsque",
    "lorsqu",
];
const AUTHORS: [&str; 5] = ["we", "i", "nous", "je", "on"];

/// Calls `found` with each clause and topic.
pub(super) fn list(units: &[Unit], language: Language, found: &mut impl FnMut(Phrase)) {
    // Other verb-final languages mark their clauses by endings, which the lists do not have.
    if language.is_verb_final() && language != Language::German {
        return;
    }
    for i in 0..units.len().min(MAX_LEAD_IN) {
        if let Some((start, kind)) = announced(units, i) {
            close(units, start, kind, language, found);
        } else if opens_clause(units, i, language) {
            close(units, i, Kind::Clause, language, found);
        }
    }
}

fn is_among(unit: &Unit, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(unit.text))
}

fn is_verb(unit: &Unit) -> bool {
    matches!(unit.class, Verb | Auxiliary)
}

/// Whether a sentence has an opener, a dateline or an attribution, or leads in to another.
pub(super) fn is_framed(units: &[Unit]) -> bool {
    (0..units.len()).any(|i| {
        follows_opener(units, i)
            || follows_dateline(units, i)
            || precedes_attribution(units, i)
            || units[i].is(List::LeadIn)
    })
}

/// Whether unit `i` starts the sentence proper after words such as "TENBY, Wales -".
fn follows_dateline(units: &[Unit], i: usize) -> bool {
    i > 0
        && units[i].gap == Gap::Clause
        && !units[0].text.contains(char::is_lowercase)
        && units[i..].iter().any(is_verb)
}

/// Whether the words before unit `i` are an opener such as "this paper presents".
pub(super) fn follows_opener(units: &[Unit], i: usize) -> bool {
    if class_before(units, i).is_none() || !units[i - 1].is(List::Announcing) {
        return false;
    }
    let verb = i - 1;
    let is_noun = matches!(class_before(units, verb), Some(Determiner | Modifier | Genitive));
    let speaks =
        |unit: &Unit| is_among(unit, &AUTHORS) || unit.is(List::Cue) || is_among(unit, &["this"]);
    !is_noun && units[verb.saturating_sub(MAX_OPENER)..verb].iter().any(speaks)
}

/// The start and kind of what an opener before unit `i` announces.
fn announced(units: &[Unit], i: usize) -> Option<(usize, Kind)> {
    if !follows_opener(units, i) {
        return None;
    }
    let (unit, after) = (&units[i], class_after(units, i)?);
    match unit.class {
        Determiner if is_among(unit, &ARTICLES) => {
            Some((if has_twin(units, i) { i } else { i + 1 }, Kind::Topic))
        }
        Noun | Modifier | Gerund => Some((i, Kind::Topic)),
        Subordinator if is_among(unit, &["how", "why", "comment"]) => Some((i, Kind::Topic)),
        Preposition if unit.text == "to" && after == Verb => Some((i + 1, Kind::Action)),
        _ => None,
    }
}

/// Whether the article at unit `i` is the first of two, as in "an estimate and a plan".
fn has_twin(units: &[Unit], i: usize) -> bool {
    let next = (i + 1..units.len()).find(|&at| units[at].class.is_function());
    next.is_some_and(|at| {
        units[at].class == Conjunction && class_after(units, at) == Some(Determiner)
    })
}

/// Whether a main clause may start at unit `i`.
fn opens_clause(units: &[Unit], i: usize, language: Language) -> bool {
    let unit = &units[i];
    if unit.is(List::Pointer)
        || !matches!(unit.class, Determiner | Noun | Modifier | Pronoun | Gerund)
    {
        return false;
    }
    if i == 0 {
        return !first(unit.text).is_lowercase();
    }
    match unit.gap {
        // After a dateline or a label.
        Gap::Clause => unit.is_capitalised && !units[..i].iter().any(is_verb),
        // A German verb comes straight after what leads in, so the rest is no clause.
        _ if language == Language::German => false,
        Gap::Comma => ends_lead_in(units, i),
        Gap::Space => {
            let is_reported =
                follows(units, i, &["that"]) && class_before(units, i - 1) == Some(Verb);
            is_reported || follows(units, i, &["said", "says"])
        }
        _ => false,
    }
}

/// Whether the comma before unit `i` parts words such as "In May" from the subject.
fn ends_lead_in(units: &[Unit], i: usize) -> bool {
    let start = (0..i).rfind(|&at| units[at].gap == Gap::Clause).unwrap_or(0);
    let leads_in = matches!(units[start].class, Preposition | Adverb | Subordinator);
    let is_first_comma = units[start + 1..i].iter().all(|unit| unit.gap != Gap::Comma);
    // With another comma before the verb, this one may be a list's.
    let stop = units[i + 1..].iter().find(|unit| is_verb(unit) || unit.gap == Gap::Comma);
    leads_in && is_first_comma && stop.is_some_and(|unit| unit.gap != Gap::Comma)
}

/// What has been read of a clause or topic.
#[derive(Default)]
struct Progress {
    has_verb: bool,
    /// An inner clause has begun, and its verb is still to come.
    awaits_verb: bool,
    /// A "between" or "both" still lacks its "and".
    awaits_pair: bool,
    has_comma: bool,
    /// Whether a noun has come since the last verb.
    has_object: bool,
    /// Where it starts.
    start: usize,
}

impl Progress {
    fn take(&mut self, units: &[Unit], i: usize, language: Language) {
        let unit = &units[i];
        let is_infinitive = class_before(units, i) == Some(Preposition)
            || language == Language::German && holds_zu(unit) && !self.has_verb;
        match unit.class {
            Verb | Auxiliary => {
                // "will rise" is one verb, and the first word has settled whose.
                let goes_on = matches!(class_before(units, i), Some(Auxiliary));
                self.has_verb |= !self.awaits_verb && !is_infinitive && !goes_on;
                self.awaits_verb &= is_infinitive && !follows(units, i - 1, &["how"]);
                // "The board may, if it wishes, ..."
                self.awaits_verb |= unit.class == Auxiliary
                    && class_after(units, i).is_none()
                    && i + 1 < units.len();
                // What follows in "the board said its dues [were low]" is a clause.
                self.awaits_verb |= is_among(unit, &["said", "says"])
                    && matches!(class_after(units, i), Some(Determiner | Noun | Modifier));
                self.has_object = false;
            }
            Subordinator => self.awaits_verb |= !is_among(unit, &["as", "than", "comme"]),
            Conjunction => self.awaits_pair = false,
            Noun => self.has_object = true,
            _ => self.awaits_pair |= is_among(unit, &["between", "both", "either", "entre"]),
        }
    }
}

/// Whether a German verb is an infinitive such as "festzulegen".
fn holds_zu(verb: &Unit) -> bool {
    verb.text.ends_with('n') && verb.text.rfind("zu").is_some_and(|at| at > 0)
}

/// Calls `found` with each stretch from unit `start` that is complete.
fn close(
    units: &[Unit],
    start: usize,
    kind: Kind,
    language: Language,
    found: &mut impl FnMut(Phrase),
) {
    let mut progress = Progress { has_verb: kind != Kind::Clause, start, ..Progress::default() };
    for end in start..units.len() {
        if end > start {
            let is_opened = kind == Kind::Clause && follows_opener(units, end);
            if is_opened || units[end].gap == Gap::Clause {
                return;
            }
            progress.has_comma |= units[end].gap == Gap::Comma;
        }
        if units[end].is(List::LeadIn) && class_before(units, end) != Some(Noun) {
            return;
        }
        progress.take(units, end, language);
        let is_complete = progress.has_verb && !progress.awaits_verb && !progress.awaits_pair;
        if is_complete && may_end(units, end, &progress, language) {
            found(Phrase { units: start..end + 1, kind });
        }
        if progress.has_verb && precedes_attribution(units, end) {
            return;
        }
    }
}

/// Whether all that follows unit `i` says who spoke: ", the board said".
fn precedes_attribution(units: &[Unit], i: usize) -> bool {
    let rest = &units[i + 1..];
    let speaks = |unit: &Unit| unit.is(List::Speech) || unit.text == "according";
    rest.first().is_some_and(|next| next.gap == Gap::Comma)
        && rest.iter().take(MAX_ATTRIBUTION).any(speaks)
}

/// Whether the rest of the sentence after unit `i` can be left out.
fn may_end(units: &[Unit], i: usize, progress: &Progress, language: Language) -> bool {
    let unit = &units[i];
    let ends_well = match language {
        Language::German => is_verb(unit),
        _ => !unit.class.is_function() && !unit.is(List::Speech) && !unit.is(List::LeadIn),
    };
    let Some(next) = units.get(i + 1) else { return ends_well };
    if is_among(next, &CONDITIONS)
        && units[progress.start..=i].iter().any(|unit| is_among(unit, &RESTRICTIONS))
    {
        return false;
    }
    if !ends_well || language == Language::German {
        return ends_well && next.gap == Gap::Comma && next.is(List::Trailing);
    }
    match next.gap {
        _ if precedes_attribution(units, i) => true,
        Gap::Clause => unit.class == Noun,
        Gap::Comma if unit.class != Noun => false,
        Gap::Comma => match next.class {
            Subordinator | Gerund | Preposition | Pronoun | Adverb => true,
            // After another comma these go on with a list.
            Conjunction | Determiner | Verb => !progress.has_comma,
            _ => false,
        },
        Gap::Space => {
            // "and sales [in May rose]" would lose its verb.
            let after_conjunction = units[..i]
                .iter()
                .rev()
                .take_while(|unit| !is_verb(unit))
                .any(|unit| unit.class == Conjunction);
            let verb_follows = || {
                units[i + 1..]
                    .iter()
                    .take_while(|unit| unit.class != Subordinator)
                    .any(|unit| unit.class == Auxiliary)
            };
            unit.class == Noun
                && progress.has_object
                && next.is(List::Trailing)
                && !(after_conjunction && verb_follows())
        }
        _ => false,
    }
}
