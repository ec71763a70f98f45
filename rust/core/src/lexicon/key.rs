//! Words as 64-bit keys. The hash is fixed, because fitted weights are stored under it.

use std::collections::{HashMap, HashSet};

use crate::Span;

pub(crate) type KeyMap<V> = HashMap<u64, V, foldhash::fast::RandomState>;
pub(super) type KeySet = HashSet<u64, foldhash::fast::RandomState>;

/// The bit that tells ASCII cases apart, in every byte. Digits, `.` and `-` have it already.
const LOWER: u128 = u128::from_le_bytes([0x20; 16]);
const HIGH: u128 = u128::from_le_bytes([0x80; 16]);

#[inline]
pub(crate) fn mix(state: u64, value: u64) -> u64 {
    let product = u128::from(state ^ value ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// The bytes at `span` as one number, if they are at most 16 and all ASCII. It loads past the
/// word and masks, since a branch on a word's length is mispredicted half of the time.
#[inline(always)]
pub(crate) fn packed(text: &str, span: Span) -> Option<u128> {
    static MASKS: [u128; 17] = {
        let mut masks = [0; 17];
        let mut length = 1;
        while length <= 16 {
            masks[length] = masks[length - 1] << 8 | 0xff;
            length += 1;
        }
        masks
    };
    let (mask, rest) = (MASKS.get(span.len())?, &text.as_bytes()[span.start..]);
    let number = match rest.first_chunk() {
        Some(&bytes) => u128::from_le_bytes(bytes),
        None => {
            let mut bytes = [0; 16];
            bytes[..rest.len()].copy_from_slice(rest);
            u128::from_le_bytes(bytes)
        }
    };
    Some(number & mask).filter(|number| number & HIGH == 0)
}

/// The key of the word at `span`, whatever its case.
#[inline(always)]
pub(crate) fn key_at(text: &str, span: Span) -> u64 {
    match packed(text, span.clone()).map(|number| number | LOWER) {
        Some(number) => {
            mix(number as u64, ((number >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93))
        }
        None => long_key(&text[span]),
    }
}

#[inline(never)]
fn long_key(word: &str) -> u64 {
    word.chars().fold(0, |state, c| {
        let lower = match c {
            'А'..='Я' => u32::from(c) + 32,
            'a'..='z' | 'а'..='я' | '々'.. => c.into(),
            _ => crate::text::properties::lower(c).into(),
        };
        mix(state, lower.into())
    })
}

#[inline]
pub(crate) fn key(word: &str) -> u64 {
    key_at(word, 0..word.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignores_case_and_nothing_else() {
        assert_eq!(key("Internationalization"), key("INTERNATIONALIZATION"));
        assert_eq!(key("ÉtéДом"), key("éTÉдОМ"));
        assert_eq!(key("tar"), key_at("a TAR barrel by the harbour wall", 2..5));
        let words = ["", "a", "aa", "ab", "aab", "aba", "abcde", "abdce", "abcdefghi", "é", "e"];
        let keys: HashSet<_> = words.iter().map(|word| key(word)).collect();
        assert_eq!(keys.len(), words.len());
    }
}
