//! What `auto` and `phrase` each want of a title.

use std::ops::RangeInclusive;

use super::judge::Verdict;
use super::listing::MAX_UNITS;

/// The further share of a title's weight that goes to its overlap, once that is learnt from a user's titles.
const FOR_LEARNT: f32 = 0.72;

pub(in crate::titles) struct Style {
    /// The lengths of a title, in units and in Chinese or Japanese characters.
    pub(super) words: RangeInclusive<usize>,
    pub(super) characters: RangeInclusive<usize>,
    /// The fewest words that can stand for a text which dwells on nothing.
    pub(super) min_loose_words: usize,
    pub(super) keeps_full_stop: bool,
    /// Titles come from the lead, and from this many of the best subheadings and of the best other
    /// sentences, if they have this share of the weight of the best of their kind.
    pub(super) shortlist: usize,
    pub(super) min_relative_weight: f32,
    /// The shares of a title's weight that go to its chances of being acceptable and of not being
    /// broken. The rest goes to its overlap, which alone would favour bare names and fragments.
    for_acceptable: f32,
    for_unbroken: f32,
    /// What is left of the weight of a bare name. It is never broken, and so would win wherever all is weak.
    pub(super) for_bare_name: f32,
}

impl Style {
    /// As short as a headline.
    pub(in crate::titles) const TERSE: Self = Self {
        words: 2..=14,
        characters: 4..=32,
        min_loose_words: 2,
        keeps_full_stop: false,
        shortlist: 4,
        min_relative_weight: 0.4,
        for_acceptable: 0.05,
        for_unbroken: 0.44,
        for_bare_name: 1.0,
    };

    /// Long enough to say what the document is about.
    pub(in crate::titles) const FULL: Self = Self {
        words: 2..=MAX_UNITS,
        characters: 6..=60,
        min_loose_words: 3,
        keeps_full_stop: true,
        shortlist: 2,
        min_relative_weight: 0.75,
        for_acceptable: 0.33,
        for_unbroken: 0.35,
        for_bare_name: 0.9,
    };

    /// The same by the `overlap` that a user's own titles lead us to expect. It counts for more.
    pub(super) fn learnt_weight(&self, verdict: &Verdict, overlap: f32) -> f32 {
        let own = self.weight(&Verdict { overlap, ..*verdict });
        (1.0 - FOR_LEARNT) * own + FOR_LEARNT * overlap
    }

    /// What a title is worth, from 0 to 1.
    pub(super) fn weight(&self, verdict: &Verdict) -> f32 {
        (1.0 - self.for_acceptable - self.for_unbroken) * verdict.overlap
            + self.for_acceptable * verdict.acceptable
            + self.for_unbroken * (1.0 - verdict.broken)
    }
}
