//! Finds a term by its key.

/// Open addressing, kept sparse. A word that is no term then takes the same path as one that is,
/// which spares the mispredicted branch that a general map has there.
pub(super) struct Index {
    slots: Vec<(u64, u32)>,
    used: usize,
}

/// What an empty slot holds in place of a term's number.
pub(super) const NONE: u32 = u32::MAX;

impl Index {
    pub(super) fn with_room(terms: usize) -> Self {
        Self { slots: vec![(0, NONE); (4 * terms).max(64).next_power_of_two()], used: 0 }
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut place = key as usize & mask;
        while (self.slots[place].0 ^ key).min(u64::from(!self.slots[place].1)) != 0 {
            place = (place + 1) & mask;
        }
        place
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> u32 {
        self.slots[self.place(key)].1
    }

    /// Gives a key that is not there yet the next number.
    pub(super) fn insert(&mut self, key: u64) -> u32 {
        if 3 * self.used > self.slots.len() {
            let larger = Self::with_room(self.slots.len() / 2).slots;
            for slot in
                std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.1 != NONE)
            {
                let place = self.place(slot.0);
                self.slots[place] = slot;
            }
        }
        let place = self.place(key);
        self.slots[place] = (key, self.used as u32);
        self.used += 1;
        self.slots[place].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_list() {
        let mut rng = fastrand::Rng::with_seed(5);
        let (mut index, mut keys) = (Index::with_room(0), Vec::new());
        for _ in 0..3000 {
            let key = rng.u64(..1000) << rng.u8(..2);
            match keys.iter().position(|&known| known == key) {
                Some(number) => assert_eq!(index.get(key), number as u32),
                None => {
                    assert_eq!((index.get(key), index.insert(key)), (NONE, keys.len() as u32));
                    keys.push(key);
                }
            }
        }
    }
}
