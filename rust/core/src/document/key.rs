//! Comparing titles in any script, apart from letter case, spaces and punctuation.

use crate::text::first;

/// Few enough to compare at once, and enough that two titles share few by chance.
const TRIGRAM_BITS: u32 = 11;
const TRIGRAM_WORDS: usize = (1 << TRIGRAM_BITS) / 64;

/// For each byte, itself in lower case if it is an ASCII letter or digit, and else zero.
const FOLDED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0u8);
    while byte.is_ascii() {
        if byte.is_ascii_alphanumeric() {
            table[byte as usize] = byte.to_ascii_lowercase();
        }
        byte += 1;
    }
    table
};

/// The letters and digits of `text`, in lower case.
pub(crate) fn key_of(text: &str) -> String {
    // The few letters that grow in lower case go from two bytes to three.
    let mut key = vec![0; text.len() + text.len() / 2];
    let (mut at, mut length) = (0, 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        if byte.is_ascii() {
            // With no branch on where a word ends, which a processor cannot foresee.
            key[length] = FOLDED[usize::from(byte)];
            length += usize::from(key[length] != 0);
            at += 1;
        } else {
            let c = first(&text[at..]);
            if c.is_alphanumeric() {
                for lower in c.to_lowercase() {
                    length += lower.encode_utf8(&mut key[length..]).len();
                }
            }
            at += c.len_utf8();
        }
    }
    key.truncate(length);
    String::from_utf8(key).expect("only whole characters are written")
}

/// The runs of three bytes in some keys. Bytes need no spaces between words, and allow for endings.
#[derive(Default)]
pub(crate) struct Trigrams([u64; TRIGRAM_WORDS]);

impl Trigrams {
    pub(crate) fn add(&mut self, key: &str) {
        for (word, bit) in places(key) {
            self.0[word] |= bit;
        }
    }

    /// The share of the trigrams of `key` that are among these.
    pub(crate) fn share_of(&self, key: &str) -> f32 {
        let known = places(key).filter(|&(word, bit)| self.0[word] & bit != 0).count();
        known as f32 / places(key).len().max(1) as f32
    }
}

fn places(key: &str) -> impl ExactSizeIterator<Item = (usize, u64)> {
    /// 2^32 over the golden ratio, which spreads near values far apart.
    const SPREAD: u32 = 0x9e37_79b9;
    key.as_bytes().windows(3).map(|bytes| {
        let value = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]);
        let place = value.wrapping_mul(SPREAD) >> (u32::BITS - TRIGRAM_BITS);
        (place as usize / 64, 1 << (place % 64))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_gives_its_lower_case_or_nothing() {
        for c in char::MIN..=char::MAX {
            let text = format!("{c}{c}A ");
            let kept = text.chars().filter(|c| c.is_alphanumeric());
            assert_eq!(key_of(&text), kept.flat_map(char::to_lowercase).collect::<String>());
        }
    }
}
