//! Lists the parts of a sentence that may stand alone.

use std::ops::Range;

use super::clauses::{self, Progress};
use super::cuts::{Kind, opening};
use super::nominals::grow;
use super::source::Source;
use super::stretches::{Stop, Stretch};
use super::units::{Gap, Unit};
use crate::Language;
use crate::lexicon::Class::*;
use crate::lexicon::List;
use crate::sentences::layout::is_terminator;
use crate::text::{first, last};
use crate::titles::document::{Document, Sentence};

/// No part is longer.
pub(super) const MAX_UNITS: usize = 26;

pub(super) struct Phrase {
    pub units: Range<usize>,
    pub kind: Kind,
    /// What the rules expect to start where it starts.
    pub opening: Kind,
    pub progress: Progress,
}

/// What the rules make of the parts from one start, by their length less one.
type Kinds = [Option<Kind>; MAX_UNITS];

/// Calls `found` with the parts of `source` of up to `max_units`, by their start and then by their end.
pub(super) fn phrases(
    document: &Document,
    source: &Source,
    max_units: usize,
    mut found: impl FnMut(Phrase),
) {
    let (units, language) = (&source.units[..], document.language);
    // A figure means nothing without the rest of its row.
    if let Some(end) = source.first_row {
        let (kind, progress) = (Kind::Nominal, Progress::default());
        if end <= max_units {
            found(Phrase { units: 0..end, kind, opening: kind, progress });
        }
        return;
    }
    // In Title Case every word looks like a name, so only punctuation tells where to cut.
    let knows_classes = language == Language::German || !is_title_case(units);
    let listing = Listing {
        source,
        language,
        knows_classes,
        stops: (0..units.len()).map(|i| Stop::after(document, source, i, knows_classes)).collect(),
    };
    let readable = units.len() - usize::from(!source.is_complete && !units.is_empty());
    let is_whole = source.is_complete && stands_whole(document, source.sentence, units);
    for start in 0..readable {
        // The number in "§ 4 applies" needs its sign.
        if start == 0 && units[0].is_number && units[0].span.start > source.sentence.span.start {
            continue;
        }
        let Some((opening, mut kinds)) = listing.vouch(start) else { continue };
        if start == 0 && is_whole && units.len() <= MAX_UNITS {
            kinds[units.len() - 1] = Some(Kind::Whole);
        }
        listing.walk(start..readable.min(start + max_units), opening, &kinds, &mut found);
    }
}

struct Listing<'a> {
    source: &'a Source<'a>,
    language: Language,
    knows_classes: bool,
    stops: Vec<Stop>,
}

impl Listing<'_> {
    /// What starts at unit `start`, and the parts from there that the rules vouch for.
    fn vouch(&self, start: usize) -> Option<(Kind, Kinds)> {
        let (units, language) = (&self.source.units[..], self.language);
        let by_punctuation = self.follows_punctuation(start).then_some(Kind::Stretch);
        let mut kinds = [None; MAX_UNITS];
        if !self.knows_classes {
            return Some((by_punctuation?, kinds));
        }
        let mut note = |end: usize, kind| {
            if let Some(own @ None) = kinds.get_mut(end - start) {
                *own = Some(kind);
            }
        };
        let clause = clauses::opening(units, start, language);
        if let Some(kind) = clause {
            clauses::close(units, start, kind, language, &mut note);
        }
        let phrase = opening(units, start, language);
        if let Some(phrase) = phrase {
            grow(units, start, phrase, language, &mut note);
        }
        Some((clause.or(by_punctuation).or(phrase.map(|phrase| phrase.kind))?, kinds))
    }

    fn follows_punctuation(&self, i: usize) -> bool {
        let unit = &self.source.units[i];
        match unit.gap {
            Gap::Clause => unit.class != Conjunction || i == 0,
            // Elsewhere a comma mostly goes before an inner clause or the next item of a list.
            Gap::Comma => matches!(self.language, Language::Japanese | Language::Chinese),
            _ => false,
        }
    }

    /// Finds the parts that start where `reach` starts and end within it.
    fn walk(
        &self,
        reach: Range<usize>,
        opening: Kind,
        kinds: &Kinds,
        found: &mut impl FnMut(Phrase),
    ) {
        let start = reach.start;
        let vouched = kinds.iter().rposition(Option::is_some).map_or(start, |last| start + last);
        // "decided not to [move the office]" and "no [sign of fraud]" would say the opposite.
        let is_in_doubt = clauses::is_in_doubt(&self.source.units, start);
        let follows_negation = start > 0 && self.source.units[start - 1].is(List::Negation);
        if is_in_doubt && (opening == Kind::Action || follows_negation) {
            return;
        }
        let mut stretch = Stretch::new(self.source, start, opening, self.language);
        for (end, kind) in reach.zip(kinds) {
            let stop = self.stops[end];
            let stretches = stretch.take(end, stop);
            if stretch.progress.has_verb && is_in_doubt {
                return;
            }
            if let Some(kind) = kind.or(stretches.then_some(Kind::Stretch)) {
                let progress = stretch.progress;
                found(Phrase { units: start..end + 1, kind, opening, progress });
            }
            if stop.precedes_residue || stretch.is_over && end >= vouched {
                return;
            }
        }
    }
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
