//! What the model sees of a mark that the rules leave in doubt.

use super::mark::Mark;
use super::model::{Features, WEIGHT_COUNT};
use super::shape::Shape;
use crate::lexicon::{Word, key, mix};
use crate::text::reach::{length_up_to, look_ahead, look_back};
use crate::text::{first, is_word, last};
use crate::weights::features;

/// A longer word is no likelier to be an abbreviation than one of this length.
const MAX_WORD_LENGTH: usize = 6;
/// A sentence's first letter lies within this many bytes, after any quotes or bullets.
const FIRST_LETTER_BYTES: usize = 8;
/// A bracket that opened more than this many bytes ago was probably never closed.
const ASIDE_BYTES: usize = 80;
/// A sentence's size is told in doublings of this many bytes.
const SIZE_STEP: usize = 4;
/// After this many doublings, it is long enough to end anywhere.
const MAX_SIZE: u32 = 4;
/// Stands beside the shapes for a capitalised function word.
const AFRESH: u64 = Shape::Mixed as u64 + 1;

features! {
    /// Each is a combination of values, which is hashed to the bucket of one weight. `kind` is the
    /// mark's, and `left` and `right` are the shapes of the words beside it.
    struct MarkFeatures<'a> {
        bias: &'a [u64],
        right: &'a [u64],
        kind_right: &'a [u64],
        kind_closer_right: &'a [u64],
        kind_opener_right: &'a [u64],
        abbreviation_right: &'a [u64],
        kind_left_right: &'a [u64],
        left_spelling: &'a [u64],
        kind_careless_right: &'a [u64],
        bracket_closer_right: &'a [u64],
        size_kind_left: &'a [u64],
        wide_gap_right: &'a [u64],
        left_class: &'a [u64],
        right_class: &'a [u64],
        left_word: &'a [u64],
        right_word: &'a [u64],
    }
}

pub(super) const FEATURE_NAMES: &[&str] = MarkFeatures::NAMES;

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

/// What stands between the gap and the next word.
enum Opener {
    None,
    Quote,
    Bracket,
    Dash,
    Other,
}

impl Opener {
    fn of(signs: &str) -> Self {
        match first(signs) {
            '\0' => Self::None,
            '"' | '\'' | ',' | '`' | '“' | '‘' | '„' | '«' | '»' | '¿' | '¡' => {
                Self::Quote
            }
            '(' | '[' => Self::Bracket,
            '-' | '–' | '—' => Self::Dash,
            _ => Self::Other,
        }
    }
}

impl Doubt<'_> {
    pub(super) fn features(&self) -> Features {
        let (kind, closer) = (self.mark.kind as u64, self.mark.closer as u64);
        let left = Shape::of(self.left) as u64;
        let right = match Shape::of(self.right) {
            _ if self.afresh => AFRESH,
            Shape::Upper | Shape::Uncased => Shape::Title as u64,
            shape => shape as u64,
        };
        let lower_follows = right == Shape::Lower as u64;
        let length = self.left.chars().count().min(MAX_WORD_LENGTH) as u64;
        let bytes = length_up_to(self.before, SIZE_STEP << MAX_SIZE);
        let size = (bytes / SIZE_STEP + 1).ilog2().min(MAX_SIZE);
        let touching = match last(self.before) {
            _ if !self.left.is_empty() => 0,
            '\r' => '\n'.into(),
            c => c.into(),
        };
        let features = MarkFeatures {
            bias: &[],
            right: &[right],
            kind_right: &[kind, right],
            kind_closer_right: &[kind, closer, right],
            kind_opener_right: &[kind, Opener::of(self.opener) as u64, right],
            abbreviation_right: &[self.short as u64, right],
            kind_left_right: &[kind, left, right],
            left_spelling: &[
                kind,
                left,
                length,
                has_no_vowel(self.left).into(),
                lower_follows.into(),
            ],
            kind_careless_right: &[kind, is_careless(self.before).into(), right],
            bracket_closer_right: &[is_in_brackets(self.before).into(), closer, right],
            size_kind_left: &[size.into(), kind, left],
            wide_gap_right: &[self.gap.starts_with("  ").into(), right],
            left_class: &[self.left_word.class as u64, kind, touching],
            right_class: &[self.right_word.class as u64, right],
            left_word: &[key(self.left), kind],
            right_word: &[key(self.right), right],
        };
        let groups: [&[u64]; _] = features.values();
        std::array::from_fn(|i| {
            let hash = groups[i].iter().fold(mix(0, i as u64), |state, &value| mix(state, value));
            (hash % WEIGHT_COUNT as u64) as u16
        })
    }
}

fn has_no_vowel(word: &str) -> bool {
    word.is_ascii()
        && !word
            .bytes()
            .any(|b| matches!(b.to_ascii_lowercase(), b'a' | b'e' | b'i' | b'o' | b'u' | b'y'))
}

/// Someone who began this sentence in lower case may begin the next one so.
pub(super) fn is_careless(sentence: &str) -> bool {
    look_ahead(sentence, FIRST_LETTER_BYTES)
        .chars()
        .find(|&c| is_word(c))
        .is_some_and(char::is_lowercase)
}

fn is_in_brackets(before: &str) -> bool {
    let near = look_back(before, ASIDE_BYTES).as_bytes();
    memchr::memrchr2(b'(', b')', near).is_some_and(|at| near[at] == b'(')
}
