//! Finds a sentence's main clause, or the topic that it announces, without what leads in or trails.

use super::cuts::Kind;
use super::grammar::{class_after, class_before, follows};
use super::units::{Gap, Unit};
use crate::Language;
use crate::lexicon::Class::{self, *};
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
const SUPPOSITIONS: [&str; 3] = ["if", "unless", "si"];
const AUTHORS: [&str; 5] = ["we", "i", "nous", "je", "on"];

/// Whether a clause or a topic starts at unit `i`, and which.
pub(super) fn opening(units: &[Unit], i: usize, language: Language) -> Option<Kind> {
    // Other verb-final languages mark their clauses by endings, which the lists do not have.
    if i > MAX_LEAD_IN || language.is_verb_final() && language != Language::German {
        return None;
    }
    let openers_end = [i, i.saturating_sub(1)].map(|at| announced(units, at));
    match openers_end.into_iter().flatten().find(|&(start, _)| start == i) {
        Some((_, kind)) => Some(kind),
        None => opens_clause(units, i, language).then_some(Kind::Clause),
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

/// Whether an opener or a dateline ends before unit `i`, or an attribution starts with it.
pub(super) fn parts_frame(units: &[Unit], i: usize) -> bool {
    announced(units, i).is_some()
        || follows_dateline(units, i)
        || precedes_attribution(units, i - 1)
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

/// What has been read of a part.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub has_verb: bool,
    /// An inner clause has begun, and its verb is still to come.
    pub awaits_verb: bool,
    /// A "between" or "both" still lacks its "and", or a "not only" its "but".
    pub awaits_pair: bool,
    /// Whether a noun has come since the last verb.
    pub has_object: bool,
    /// The class of the last verb or function word that is no determiner.
    pub last_link: Option<Class>,
}

impl Progress {
    #[inline]
    pub(super) fn take(&mut self, units: &[Unit], i: usize, language: Language) {
        let unit = &units[i];
        if language == Language::Japanese {
            return self.take_japanese(unit);
        }
        let is_infinitive = class_before(units, i) == Some(Preposition)
            || language == Language::German && holds_zu(unit) && !self.has_verb;
        if unit.class != Determiner && unit.class <= Gerund {
            self.last_link = Some(unit.class);
        }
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
            Subordinator if unit.text == "but" && self.awaits_pair => self.awaits_pair = false,
            Subordinator => self.awaits_verb |= !is_among(unit, &["as", "than", "comme"]),
            Adverb => self.awaits_pair |= unit.text == "only" && follows(units, i, &["not"]),
            Conjunction => self.awaits_pair = false,
            Noun => self.has_object = true,
            Preposition | Determiner => {
                self.awaits_pair |= is_among(unit, &["between", "both", "either", "entre"])
            }
            _ => {}
        }
    }

    /// A subject or an object is marked by its particle, and its verb comes last.
    fn take_japanese(&mut self, unit: &Unit) {
        self.has_object = unit.class == Noun;
        if unit.class.is_function() {
            self.last_link = Some(unit.class);
        }
        if unit.class == Preposition || unit.text.ends_with(['を', 'が', 'は']) {
            self.awaits_verb = true;
        } else if matches!(unit.class, Verb | Auxiliary) {
            (self.has_verb, self.awaits_verb) = (true, false);
        }
    }
}

/// Whether a German verb is an infinitive such as "festzulegen".
fn holds_zu(verb: &Unit) -> bool {
    verb.text.ends_with('n') && verb.text.rfind("zu").is_some_and(|at| at > 0)
}

/// Calls `found` with the last unit of each complete clause or topic from unit `start`.
pub(super) fn close(
    units: &[Unit],
    start: usize,
    kind: Kind,
    language: Language,
    mut found: impl FnMut(usize, Kind),
) {
    let mut progress = Progress { has_verb: kind != Kind::Clause, ..Progress::default() };
    for end in start..units.len() {
        if end > start {
            let is_opened = kind == Kind::Clause && follows_opener(units, end);
            let is_left = kind == Kind::Topic && leaves_topic(units, start, end);
            if is_opened || is_left || units[end].gap == Gap::Clause {
                return;
            }
        }
        if units[end].is(List::LeadIn) && class_before(units, end) != Some(Noun) {
            return;
        }
        progress.take(units, end, language);
        let is_complete = progress.has_verb && !progress.awaits_verb && !progress.awaits_pair;
        if is_complete && may_end(units, start, end, progress, language) {
            found(end, kind);
        }
        if progress.has_verb && precedes_attribution(units, end) {
            return;
        }
    }
}

/// Whether unit `i` is the author's verb again, as in "we present [a kit and explain] its use".
pub(super) fn leaves_topic(units: &[Unit], start: usize, i: usize) -> bool {
    if units[i - 1].class != Conjunction {
        return false;
    }
    let has_object = !matches!(class_after(units, i), None | Some(Genitive));
    let is_first_verb = || units[start..i].iter().all(|unit| unit.class != Verb);
    units[i].is(List::Announcing) && has_object || units[i].class == Verb && is_first_verb()
}

/// Whether all that follows unit `i` says who spoke: ", the board said".
fn precedes_attribution(units: &[Unit], i: usize) -> bool {
    let rest = &units[i + 1..];
    let speaks = |unit: &Unit| unit.is(List::Speech) || unit.text == "according";
    rest.first().is_some_and(|next| next.gap == Gap::Comma)
        && rest.iter().take(MAX_ATTRIBUTION).any(speaks)
}

/// Whether a clause from unit `start` to unit `i` is untrue without the condition that follows it.
pub(super) fn needs_condition(units: &[Unit], start: usize, i: usize) -> bool {
    units.get(i + 1).is_some_and(|next| next.class == Subordinator && is_among(next, &CONDITIONS))
        && units[start..=i].iter().any(|unit| is_among(unit, &RESTRICTIONS))
}

/// Whether what starts at unit `start` is denied by the words before it, or hangs on an "if" there.
pub(super) fn is_in_doubt(units: &[Unit], start: usize) -> bool {
    let clause = (0..=start).rfind(|&at| units[at].gap == Gap::Clause).unwrap_or(0);
    let after_comma = (clause..=start).rfind(|&at| units[at].gap == Gap::Comma).unwrap_or(clause);
    let negates = |unit: &Unit| {
        unit.is(List::Negation)
            || unit.tokens.len() > 1 && ["n't", "n’t"].iter().any(|end| unit.text.ends_with(end))
    };
    clause < start && is_among(&units[clause], &SUPPOSITIONS)
        || units[after_comma..start].iter().any(negates)
}

/// Whether the rest of the sentence after unit `i` can be left out.
fn may_end(units: &[Unit], start: usize, i: usize, progress: Progress, language: Language) -> bool {
    let unit = &units[i];
    let ends_well = match language {
        Language::German => is_verb(unit),
        _ => !unit.class.is_function() && !unit.is(List::Speech) && !unit.is(List::LeadIn),
    };
    let Some(next) = units.get(i + 1) else { return ends_well };
    if needs_condition(units, start, i) {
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
            Conjunction | Determiner | Verb => {
                units[start + 1..=i].iter().all(|unit| unit.gap != Gap::Comma)
            }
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
