//! Picks the sentences to cut, and keeps those of their parts that have the form of a title.

use super::cuts::Kind;
use super::listing::{self, MAX_UNITS, Phrase};
use super::source::Source;
use super::style::Style;
use super::units::Unit;
use crate::lexicon::Class;
use crate::text::{first, is_unspaced};
use crate::titles::document::{Document, Weighed};
use crate::titles::overlap::Overlaps;
use crate::titles::{Learnt, Model};
use crate::{Language, Span};

/// While no sentence has given a part, so many are tried whatever their weight.
const LAST_RESORTS: usize = 7;
/// Only to size the lists.
pub(super) const TYPICAL_PARTS: usize = 64;
/// A noun of this length has two parts or more.
const COMPOUND_BYTES: usize = 12;

/// A phrase that may be a title, and its place in the text.
pub(super) type Part = (Phrase, Span);

#[derive(Clone, Copy)]
pub(in crate::titles) struct Search<'a> {
    pub document: &'a Document<'a>,
    /// Best first.
    pub sentences: &'a [Weighed],
    pub style: &'a Style,
    pub max_length: usize,
    pub model: &'a Model,
    pub learnt: Option<&'a Learnt>,
}

/// Subheadings and prose each have one, since a whole sentence's weight understates its parts'.
#[derive(Default)]
struct Quota {
    taken: usize,
    best: f32,
}

impl Quota {
    /// The `weight`s come best first.
    fn admits(&mut self, weight: f32, style: &Style) -> bool {
        self.best = self.best.max(weight);
        self.taken += 1;
        self.taken <= style.shortlist && weight >= style.min_relative_weight * self.best
    }
}

impl Search<'_> {
    /// Calls `found` with each sentence on the shortlist that has parts, and those.
    pub(super) fn each_source(&self, mut found: impl FnMut(&Source, &[Part], &mut Overlaps)) {
        let Self { document, sentences, style, .. } = *self;
        let mut overlaps = Overlaps::new(document);
        let (mut parts, mut has_parts) = (Vec::with_capacity(TYPICAL_PARTS), false);
        let (mut headings, mut prose) = (Quota::default(), Quota::default());
        let lead = document.lead();
        for (rank, &Weighed { sentence, weight, .. }) in sentences.iter().enumerate() {
            let quota = if document.is_heading(sentence) { &mut headings } else { &mut prose };
            let is_listed = quota.admits(weight, style) || lead == Some(sentence);
            if !is_listed && (has_parts || rank >= LAST_RESORTS) {
                continue;
            }
            let source = Source::new(document, sentences, rank, &mut overlaps);
            parts.clear();
            self.add_parts(&source, &mut parts);
            if !parts.is_empty() {
                has_parts = true;
                found(&source, &parts, &mut overlaps);
            }
        }
    }

    fn add_parts(&self, source: &Source, parts: &mut Vec<Part>) {
        let Self { document, style, .. } = *self;
        // Chinese and Japanese are measured in characters.
        let max_units = if source.is_ascii { *style.words.end() } else { MAX_UNITS };
        listing::phrases(document, source, max_units, |phrase| {
            let span = source.span_of(document.text, &phrase, style);
            if document.fits(&span, self.max_length)
                && !source.is_turned_after(&phrase)
                && self.has_length(source, &phrase, &span)
                && source.brackets.are_balanced_in(&span)
            {
                parts.push((phrase, span));
            }
        });
    }

    fn has_length(&self, source: &Source, phrase: &Phrase, span: &Span) -> bool {
        let Self { document, style, .. } = *self;
        let (text, units) = (&document.text[span.clone()], &source.units[phrase.units.clone()]);
        if !source.is_ascii && text.contains(is_unspaced) {
            let spaced = units.iter().filter(|unit| !is_unspaced(first(unit.text))).count();
            return style.characters.contains(&(spaced + text.matches(is_unspaced).count()));
        }
        // "The printer" is one word's worth.
        if matches!(units, [article, _] if article.class == Class::Determiner)
            && phrase.kind != Kind::Whole
        {
            return false;
        }
        (style.words.contains(&units.len()) || is_compound(units, document.language))
            && (units.len() >= style.min_loose_words || document.repeats_a_content_word())
    }
}

/// German writes as one word what is a phrase elsewhere: "Hafengebührenordnung".
fn is_compound(units: &[Unit], language: Language) -> bool {
    language == Language::German && matches!(units, [noun] if noun.text.len() >= COMPOUND_BYTES)
}
