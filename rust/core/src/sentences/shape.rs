//! How a word is written.

use crate::text::properties::is_number;

/// The order counts: the fitted weights are stored under these numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Empty,
    Number,
    Uncased,
    Lower,
    Title,
    Upper,
    Mixed,
}

impl Shape {
    #[inline]
    pub(super) fn of(word: &str) -> Self {
        let mut chars = word.chars();
        match chars.next() {
            None => Self::Empty,
            Some(c) if c.is_lowercase() => {
                if chars.any(char::is_uppercase) {
                    Self::Mixed
                } else {
                    Self::Lower
                }
            }
            Some(c) if c.is_uppercase() => match chars.as_str() {
                rest if !rest.contains(char::is_uppercase) => Self::Title,
                rest if rest.contains(char::is_lowercase) => Self::Mixed,
                _ => Self::Upper,
            },
            Some(c) if is_number(c) => Self::Number,
            Some(_) => Self::Uncased,
        }
    }
}
