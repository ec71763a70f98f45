//! The hashed logistic model for the marks that rules cannot settle.
//! `training/sentences.py` fits its weights.

use super::mark::Mark;
use crate::lexicon::{Word, key, mix};
use crate::text::{first, head, is_word, last, tail};

/// The number of hash buckets, each with one weight.
pub const WEIGHT_COUNT: usize = 1 << 13;

/// The buckets whose weights add up to the log-odds of a sentence end.
pub type Features = [u16; 16];

/// Little-endian 16-bit fixed point: integer sums are the same on every processor.
static WEIGHTS: &[u8; 2 * WEIGHT_COUNT] = include_bytes!("../../weights/sentences.bin");

pub(super) fn ends_sentence(features: &Features) -> bool {
    let weight =
        |&bucket: &u16| i32::from(i16::from_le_bytes(WEIGHTS.as_chunks().0[usize::from(bucket)]));
    features.iter().map(weight).sum::<i32>() > 0
}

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
            Some(c) if c.is_numeric() => Self::Number,
            Some(_) => Self::Uncased,
        }
    }
}

/// How the word before a full stop may be an abbreviation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Short {
    No,
    Prefix,
    Listed,
    Custom,
    Initial,
    Letter,
    Dotted,
    Ordinal,
}

/// A doubtful mark: `before` ends in `left`, and `gap`, `opener` and `right` follow the mark.
pub(super) struct Doubt<'a> {
    pub mark: &'a Mark,
    pub before: &'a str,
    pub gap: &'a str,
    pub opener: &'a str,
    pub left: &'a str,
    pub right: &'a str,
    pub left_word: Word,
    pub right_word: Word,
    pub short: Short,
    /// Whether `right` is a capitalised function word.
    pub afresh: bool,
}

impl Doubt<'_> {
    pub(super) fn features(&self) -> Features {
        let kind = self.mark.kind as u64;
        let closer = self.mark.closer as u64;
        let short = self.short as u64;
        let left = Shape::of(self.left) as u64;
        let right = match Shape::of(self.right) {
            _ if self.afresh => 7,
            Shape::Upper | Shape::Uncased => Shape::Title as u64,
            shape => shape as u64,
        };
        let length = self.left.chars().count().min(6) as u64;
        let no_vowel = self.left.is_ascii()
            && !self
                .left
                .bytes()
                .any(|b| matches!(b | 0x20, b'a' | b'e' | b'i' | b'o' | b'u' | b'y'));
        let opener = match first(self.opener) {
            '\0' => 0,
            '"' | '\'' | ',' | '`' | '“' | '‘' | '„' | '«' | '»' | '¿' | '¡' => 1,
            '(' | '[' => 2,
            '-' | '–' | '—' => 3,
            _ => 4,
        };
        // Someone who began this sentence in lower case may begin the next one so.
        let careless =
            head(self.before, 8).chars().find(|&c| is_word(c)).is_some_and(char::is_lowercase);
        let near = tail(self.before, 80).as_bytes();
        let bracket = memchr::memrchr2(b'(', b')', near).is_some_and(|at| near[at] == b'(');
        let size = u64::from((self.before.len() / 4 + 1).ilog2().min(4));
        let touching = if self.left.is_empty() { last(self.before).into() } else { 0 };
        let groups: [&[u64]; 16] = [
            &[],
            &[right],
            &[kind, right],
            &[kind, closer, right],
            &[kind, opener, right],
            &[short, right],
            &[kind, left, right],
            &[kind, left, length, u64::from(no_vowel), u64::from(right == Shape::Lower as u64)],
            &[kind, u64::from(careless), right],
            &[u64::from(bracket), closer, right],
            &[size, kind, left],
            &[u64::from(self.gap.starts_with("  ")), right],
            &[self.left_word.class as u64, kind, touching],
            &[self.right_word.class as u64, right],
            &[key(self.left), kind],
            &[key(self.right), right],
        ];
        std::array::from_fn(|i| {
            let hash = groups[i].iter().fold(mix(0, i as u64), |state, &value| mix(state, value));
            (hash % WEIGHT_COUNT as u64) as u16
        })
    }
}
