//! Numbers the listed words by their keys.

/// Several times the number of words, so that few lookups need a second probe.
const SLOTS: usize = 1 << u16::BITS;

/// Open addressing. A word that is not listed takes the same path as one that is, which spares the
/// mispredicted branch that a general map has there.
pub(super) struct Places {
    slots: Box<[u16; SLOTS]>,
    /// By place. The first place stands for every unlisted word.
    keys: Vec<u64>,
}

impl Default for Places {
    fn default() -> Self {
        Self { slots: Box::new([0; SLOTS]), keys: vec![0] }
    }
}

impl Places {
    #[inline]
    fn slot(&self, key: u64) -> usize {
        // Zero if the place has the key or is the first: one test, where `||` would be two branches.
        let distance = |place: u16| (self.keys[usize::from(place)] ^ key).min(place.into());
        let mut slot = key as u16;
        while distance(self.slots[usize::from(slot)]) != 0 {
            slot = slot.wrapping_add(1);
        }
        slot.into()
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> usize {
        self.slots[self.slot(key)].into()
    }

    /// The key's place, which is the next free one if it is new.
    pub(super) fn insert(&mut self, key: u64) -> usize {
        let slot = self.slot(key);
        if self.slots[slot] == 0 {
            self.slots[slot] =
                self.keys.len().try_into().expect("there are fewer words than slots");
            self.keys.push(key);
        }
        self.slots[slot].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_list() {
        let mut rng = fastrand::Rng::with_seed(6);
        let (mut places, mut keys) = (Places::default(), Vec::new());
        for _ in 0..3000 {
            // Keys that share a slot, also at the end of the table.
            let key = rng.u64(..40) << u16::BITS | u64::from(rng.u16(..40).wrapping_sub(20));
            let known = keys.iter().position(|&own| own == key).map(|at| at + 1);
            assert_eq!(places.get(key), known.unwrap_or(0));
            if known.is_none() {
                keys.push(key);
            }
            assert_eq!(places.insert(key), known.unwrap_or(keys.len()));
        }
    }
}
