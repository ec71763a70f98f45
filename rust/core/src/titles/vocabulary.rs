//! What the documents that were fitted on say about a word.

/// A word has one place, and of those that share it the commonest was kept.
const PLACES: usize = 1 << u16::BITS;
/// The two bytes that tell a word from others in its place, then its two measures.
const ENTRY_BYTES: usize = 4;

/// Both measures are from 0 to 1, and 0 for a word that was hardly ever met.
#[derive(Clone, Copy, Default)]
pub(super) struct Reputation {
    /// Grows with the share of documents that have the word.
    pub commonness: f32,
    /// Grows with the share of those whose title has it too.
    pub title_rate: f32,
}

pub(super) struct Vocabulary(Vec<[u8; ENTRY_BYTES]>);

impl Vocabulary {
    pub(super) const BYTES: usize = PLACES * ENTRY_BYTES;

    pub(super) fn read(bytes: &[u8; Self::BYTES]) -> Self {
        Self(bytes.as_chunks().0.to_vec())
    }

    /// The place of the word with this key, and what tells it from others there.
    #[inline]
    pub(super) fn address(key: u64) -> [u16; 2] {
        [key as u16, (key >> u16::BITS) as u16]
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Reputation {
        let [place, check] = Self::address(key);
        let [low, high, commonness, title_rate] = self.0[usize::from(place)];
        let is_known = u16::from_le_bytes([low, high]) == check;
        let scale = if is_known { 1.0 / f32::from(u8::MAX) } else { 0.0 };
        Reputation {
            commonness: scale * f32::from(commonness),
            title_rate: scale * f32::from(title_rate),
        }
    }
}
