//! Follows places in a text through an edit of it.

use crate::Span;

/// Places in a text, and where an edit puts them.
///
/// What replaces a match stands where the match started. So a place inside it moves to its end.
pub struct Marks {
    /// In order.
    old: Vec<usize>,
    /// For as many of them as the edit has passed.
    new: Vec<usize>,
}

impl Marks {
    /// To be given to one edit.
    pub fn new(places: impl IntoIterator<Item = usize>) -> Self {
        let mut old = Vec::from_iter(places);
        old.sort_unstable();
        Self { new: Vec::with_capacity(old.len()), old }
    }

    /// The edit has copied `piece` of the old text to the place `to` in the new one.
    pub(super) fn copied(&mut self, piece: Span, to: usize) {
        let passed = self.old[self.new.len()..].iter().take_while(|&&at| at <= piece.end);
        self.new.extend(passed.map(|at| to + at.saturating_sub(piece.start)));
    }

    /// Where one of the places is after the edit.
    pub fn moved(&self, place: usize) -> usize {
        self.new[self.old.partition_point(|&other| other < place)]
    }
}
