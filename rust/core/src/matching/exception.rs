//! Tells the texts on which the linear engine may differ from a pattern's dialect.

use regex_automata::meta::Regex;
use regex_syntax::hir::{Class, ClassUnicode, HirKind};

use super::engine::compile;
use super::pattern::PatternError;
use crate::text::head;
use crate::text::scan::find;

/// From a byte outside ASCII, this much is tested before ASCII is skipped again.
const STRETCH_BYTES: usize = 32;

pub(super) enum Exception {
    Pattern(Regex),
    /// Single characters outside ASCII, as for `\b`: a bit for each code point.
    Characters(Vec<u64>),
}

impl Exception {
    pub(super) fn new(syntax: &str) -> Result<Self, PatternError> {
        match regex_syntax::parse(syntax).map(|hir| hir.into_kind()) {
            Ok(HirKind::Class(Class::Unicode(class)))
                if class.iter().all(|range| !range.start().is_ascii()) =>
            {
                Ok(Self::Characters(bits_of(&class)))
            }
            _ => compile(syntax).map(Self::Pattern),
        }
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Pattern(regex) => regex.is_match(text),
            Self::Characters(bits) => !text.is_ascii() && has_any(text, bits),
        }
    }
}

fn bits_of(class: &ClassUnicode) -> Vec<u64> {
    let mut bits = vec![0; char::MAX as usize / 64 + 1];
    for c in class.iter().flat_map(|range| range.start()..=range.end()) {
        bits[c as usize / 64] |= 1 << (c as usize % 64);
    }
    bits
}

fn has_any(mut text: &str, bits: &[u64]) -> bool {
    while !text.is_empty() {
        // A byte outside ASCII has its top bit set already.
        let rest = &text[find(text.as_bytes(), 0, |lane| lane)..];
        let stretch = head(rest, STRETCH_BYTES);
        if stretch.chars().any(|c| bits[c as usize / 64] >> (c as usize % 64) & 1 == 1) {
            return true;
        }
        text = &rest[stretch.len()..];
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_search_of_the_whole_text() {
        let mut rng = fastrand::Rng::with_seed(9);
        let exception = Exception::new(r"\p{Mn}|[\x85\u2028]").unwrap();
        assert!(matches!(exception, Exception::Characters(_)));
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
