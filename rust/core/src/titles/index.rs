//! Finds a term by its key.

/// Open addressing, kept sparse. A word that is no term then takes the same path as one that is,
/// which spares the mispredicted branch that a general map has there.
pub(super) struct Index {
    slots: Vec<Slot>,
    used: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    key: u64,
    term: u32,
}

/// What an empty slot holds in place of a term's number.
pub(super) const NONE: u32 = u32::MAX;
/// With fewer slots than this for each term, too many lookups would need a second probe.
const MIN_SLOTS_PER_TERM: usize = 3;
const MIN_SLOTS: usize = 64;

impl Index {
    pub(super) fn with_room(terms: usize) -> Self {
        let size = ((MIN_SLOTS_PER_TERM + 1) * terms).max(MIN_SLOTS).next_power_of_two();
        Self { slots: empty_slots(size), used: 0 }
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        // Zero if the slot has the key or is empty: one test, where `||` would be two branches.
        let distance = |slot: Slot| (slot.key ^ key).min(u64::from(slot.term ^ NONE));
        let mask = self.slots.len() - 1;
        let mut place = key as usize & mask;
        while distance(self.slots[place]) != 0 {
            place = (place + 1) & mask;
        }
        place
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> u32 {
        self.slots[self.place(key)].term
    }

    /// Gives a key that is not there yet the next number.
    pub(super) fn insert(&mut self, key: u64) -> u32 {
        if MIN_SLOTS_PER_TERM * self.used > self.slots.len() {
            self.grow();
        }
        let term = self.used as u32;
        self.put(Slot { key, term });
        self.used += 1;
        term
    }

    fn put(&mut self, slot: Slot) {
        let place = self.place(slot.key);
        self.slots[place] = slot;
    }

    fn grow(&mut self) {
        let larger = empty_slots(2 * self.slots.len());
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot.term != NONE {
                self.put(slot);
            }
        }
    }
}

fn empty_slots(count: usize) -> Vec<Slot> {
    vec![Slot { key: 0, term: NONE }; count]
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
