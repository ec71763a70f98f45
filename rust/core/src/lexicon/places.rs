//! Numbers the listed words by their keys.

use std::cmp::Reverse;

use super::mix;

/// With about four words in each, a seed is soon found for every bucket.
const BUCKETS: usize = 1 << 11;
/// One slot stays free for this many words, for the same reason.
const WORDS_PER_FREE_SLOT: usize = 4;
/// A slot holds a key, with the word's place instead of these bits.
const PLACE_BITS: u64 = u16::MAX as u64;

/// A perfect hash: each bucket has a seed that sends its words to slots of their own. So a lookup
/// has no branch, and reads one slot of a table that is small enough to stay in the cache.
#[derive(Default)]
pub(super) struct Places {
    seeds: Vec<u16>,
    slots: Vec<u64>,
}

impl Places {
    /// `words` are distinct keys, each with its place. The place 0 stands for every unlisted word.
    pub(super) fn of(words: impl ExactSizeIterator<Item = (u64, u16)>) -> Self {
        let size = words.len() + words.len() / WORDS_PER_FREE_SLOT + 1;
        let mut places = Self { seeds: vec![0; BUCKETS], slots: vec![0; size] };
        let mut words: Vec<_> = words.collect();
        words.sort_unstable_by_key(|&(key, _)| bucket(key));
        let mut buckets: Vec<_> = words.chunk_by(|a, b| bucket(a.0) == bucket(b.0)).collect();
        // The fullest need the most room.
        buckets.sort_by_key(|words| Reverse(words.len()));
        for words in buckets {
            let seed = (0..=u16::MAX).find(|&seed| places.put(words, seed));
            places.seeds[bucket(words[0].0)] = seed.expect("more words need more buckets");
        }
        places
    }

    /// Puts all of `words` where `seed` sends them, or none if one of those slots is taken.
    fn put(&mut self, words: &[(u64, u16)], seed: u16) -> bool {
        for (done, &(key, place)) in words.iter().enumerate() {
            let slot = self.slot(key, seed);
            if self.slots[slot] != 0 {
                for &(key, _) in &words[..done] {
                    let slot = self.slot(key, seed);
                    self.slots[slot] = 0;
                }
                return false;
            }
            self.slots[slot] = key & !PLACE_BITS | u64::from(place);
        }
        true
    }

    #[inline]
    fn slot(&self, key: u64, seed: u16) -> usize {
        let hash = u128::from(mix(key, seed.into()));
        ((hash * self.slots.len() as u128) >> u64::BITS) as usize
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> usize {
        let found = self.slots[self.slot(key, self.seeds[bucket(key)])];
        let is_listed = (found ^ key) & !PLACE_BITS == 0;
        std::hint::select_unpredictable(is_listed, found & PLACE_BITS, 0) as usize
    }
}

#[inline]
fn bucket(key: u64) -> usize {
    key as usize % BUCKETS
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn agrees_with_a_map() {
        let mut rng = fastrand::Rng::with_seed(6);
        for count in [0, 1, 100, 12_000] {
            let words: HashMap<u64, u16> = (1..=count).map(|place| (rng.u64(..), place)).collect();
            let places = Places::of(words.clone().into_iter());
            for key in words.keys().copied().chain((0..5000).map(|_| rng.u64(..))) {
                assert_eq!(places.get(key), words.get(&key).map_or(0, |&place| usize::from(place)));
            }
        }
    }
}
