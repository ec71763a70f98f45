//! Tells the texts on which the linear engine may differ from a pattern's dialect.

use regex_automata::meta::Regex;
use regex_syntax::hir::{Class, HirKind};

use super::engine::compile;
use super::pattern::PatternError;
use crate::text::head;
use crate::text::scan::find;

/// From a byte outside ASCII, this much is searched before ASCII is skipped again.
const STRETCH_BYTES: usize = 64;

pub(super) struct Exception {
    regex: Regex,
    /// Whether each match is one character outside ASCII, as for `\b`.
    is_wide_character: bool,
}

impl Exception {
    pub(super) fn new(syntax: &str) -> Result<Self, PatternError> {
        let is_wide_character = regex_syntax::parse(syntax).is_ok_and(|hir| {
            matches!(hir.kind(), HirKind::Class(Class::Unicode(class))
                if class.iter().all(|range| !range.start().is_ascii()))
        });
        Ok(Self { regex: compile(syntax)?, is_wide_character })
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        if !self.is_wide_character {
            return self.regex.is_match(text);
        }
        let (mut rest, mut length) = (text, STRETCH_BYTES);
        loop {
            // A byte outside ASCII has its top bit set already.
            let skipped = find(rest.as_bytes(), 0, |lane| lane);
            // In other scripts there is nothing to skip, so the stretches grow.
            length = if skipped < STRETCH_BYTES { 2 * length } else { STRETCH_BYTES };
            let stretch = head(&rest[skipped..], length);
            if stretch.is_empty() {
                return false;
            }
            if self.regex.is_match(stretch) {
                return true;
            }
            rest = &rest[skipped + stretch.len()..];
            length = stretch.len().max(STRETCH_BYTES);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_search_of_the_whole_text() {
        let mut rng = fastrand::Rng::with_seed(9);
        let exception = Exception::new(r"\p{Mn}|[\x85\u2028]").unwrap();
        assert!(exception.is_wide_character);
        for _ in 0..2000 {
            let mut pieces: Vec<_> = (0..rng.usize(1..12))
                .map(|_| ["a", "é", "語"][rng.usize(..3)].repeat(rng.usize(..150)))
                .collect();
            let has_mark = rng.bool();
            if has_mark {
                pieces.insert(rng.usize(..=pieces.len()), "\u{301}".into());
            }
            assert_eq!(exception.is_in(&pieces.concat()), has_mark);
        }
    }
}
