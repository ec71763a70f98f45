//! Words as 64-bit keys. The hash is fixed, because fitted weights are stored under it.

use std::collections::HashMap;

pub(crate) type KeyMap<V> = HashMap<u64, V, foldhash::fast::RandomState>;

#[inline]
pub(crate) fn mix(state: u64, value: u64) -> u64 {
    let product = u128::from(state ^ value ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

/// Up to eight bytes as a little-endian number, from two loads that may overlap.
#[inline]
fn load(bytes: &[u8]) -> u64 {
    let n = bytes.len();
    if let (Some(low), Some(high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u64::from(u32::from_le_bytes(*low)) | u64::from(u32::from_le_bytes(*high)) << (8 * (n - 4))
    } else if n > 0 {
        let byte = |i: usize| u64::from(bytes[i]) << (8 * i);
        byte(0) | byte(n / 2) | byte(n - 1)
    } else {
        0
    }
}

/// Sets the bit that tells ASCII cases apart. Digits, `.` and `-` have it already.
#[inline]
fn caseless_hash(bytes: &[u8]) -> u64 {
    const LOWER: u64 = 0x2020_2020_2020_2020;
    bytes.chunks(8).fold(bytes.len() as u64, |state, chunk| mix(state, load(chunk) | LOWER))
}

/// The key of a word, whatever its case.
#[inline]
pub(crate) fn key(word: &str) -> u64 {
    if word.is_ascii() {
        return caseless_hash(word.as_bytes());
    }
    word.chars().fold(0, |state, c| {
        let lower = if c >= '々' { c } else { c.to_lowercase().next().unwrap_or(c) };
        mix(state, lower.into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignores_case_and_nothing_else() {
        assert_eq!(key("Internationalization"), key("INTERNATIONALIZATION"));
        assert_eq!(key("Été"), key("éTÉ"));
        let words = ["", "a", "aa", "ab", "aab", "aba", "abcde", "abdce", "abcdefghi", "é", "e"];
        let keys: std::collections::HashSet<_> = words.iter().map(|word| key(word)).collect();
        assert_eq!(keys.len(), words.len());
    }
}
