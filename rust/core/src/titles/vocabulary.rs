//! What the documents that were fitted on say about a word.

/// A word has one place, and of those that share it the commonest was kept.
const PLACES: usize = 1 << u16::BITS;
/// The two bytes that tell a word from others in its place, then its [`Reputation`].
const ENTRY_BYTES: usize = 8;

/// A number from 0 to 1 in a byte.
#[derive(Clone, Copy, Default)]
pub(super) struct Level(u8);

impl From<Level> for f32 {
    #[inline]
    fn from(level: Level) -> Self {
        Self::from(level.0) * (1.0 / Self::from(u8::MAX))
    }
}

/// Every measure is 0 for a word that was hardly ever met.
#[derive(Clone, Copy, Default)]
pub(super) struct Reputation {
    /// Grows with the share of documents that have the word.
    pub commonness: Level,
    /// Grows with the share of those whose title has it too.
    pub title_rate: Level,
    /// How often it stands before punctuation, before a determiner and after one. The first two
    /// tell a word that ends a phrase from a verb that wants an object, in any language.
    pub before_punctuation: Level,
    pub before_determiner: Level,
    pub after_determiner: Level,
    /// Whether it was met so often that it has weights of its own.
    pub is_familiar: bool,
}

pub(super) struct Vocabulary(Box<[[u8; ENTRY_BYTES]; PLACES]>);

impl Vocabulary {
    /// Takes the table off the start of `bytes`. `None` if they are too few.
    pub(super) fn take(bytes: &mut &[u8]) -> Option<Self> {
        let (entries, _) = bytes.split_off(..PLACES * ENTRY_BYTES)?.as_chunks();
        entries.to_vec().try_into().ok().map(Self)
    }

    /// The place of the word with this key, and what tells it from others there.
    #[inline]
    pub(super) fn address(key: u64) -> [u16; 2] {
        [key as u16, (key >> u16::BITS) as u16]
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Reputation {
        let [place, check] = Self::address(key);
        let entry = u64::from_le_bytes(self.0[usize::from(place)]);
        let known = if entry as u16 == check { entry } else { 0 };
        let [_, _, commonness, title_rate, before_punctuation, before, after, is_familiar] =
            known.to_le_bytes();
        Reputation {
            commonness: Level(commonness),
            title_rate: Level(title_rate),
            before_punctuation: Level(before_punctuation),
            before_determiner: Level(before),
            after_determiner: Level(after),
            is_familiar: is_familiar != 0,
        }
    }
}
