//! Comparing titles in any script, apart from letter case, spaces and punctuation.

/// Few enough to compare at once, and enough that two titles share few by chance.
const TRIGRAM_BITS: u32 = 11;
const TRIGRAM_WORDS: usize = (1 << TRIGRAM_BITS) / 64;

/// The letters and digits of `text`, in lower case.
pub(super) fn key_of(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii_alphanumeric() {
            key.push(c.to_ascii_lowercase());
        } else if !c.is_ascii() && c.is_alphanumeric() {
            key.extend(c.to_lowercase());
        }
    }
    key
}

/// The runs of three bytes in some keys. Bytes need no spaces between words, and allow for endings.
#[derive(Default)]
pub(super) struct Trigrams([u64; TRIGRAM_WORDS]);

impl Trigrams {
    pub(super) fn add(&mut self, key: &str) {
        for (word, bit) in places(key) {
            self.0[word] |= bit;
        }
    }

    /// The share of the trigrams of `key` that are among these.
    pub(super) fn share_of(&self, key: &str) -> f32 {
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
