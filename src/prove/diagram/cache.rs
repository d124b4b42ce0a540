//! A cache of results in which a new entry replaces whatever shares its slot. A miss only costs time.

const FIRST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 20;

/// A key is an operation and then its sets. None may be all zeros.
pub struct Cache<const WORDS: usize> {
    slots: Vec<([u32; WORDS], u32)>,
    stored: usize,
}

impl<const WORDS: usize> Default for Cache<WORDS> {
    fn default() -> Self {
        Cache { slots: vec![([0; WORDS], 0); FIRST_SLOTS], stored: 0 }
    }
}

impl<const WORDS: usize> Cache<WORDS> {
    /// Sets that were made at about the same time are asked about together, so they get slots that are close in memory.
    #[inline]
    fn slot(&self, key: [u32; WORDS]) -> usize {
        let sets = key[1..].iter().zip([1, 2, 5]).map(|(set, factor)| set.wrapping_mul(factor));
        let nearby = sets.fold(0, u32::wrapping_add) / 2;
        key[0].wrapping_mul(0x9E37_79B9).wrapping_add(nearby) as usize & (self.slots.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: [u32; WORDS]) -> Option<u32> {
        let (own, result) = self.slots[self.slot(key)];
        (own == key).then_some(result)
    }

    /// Adds any memory that it takes to `bytes`.
    #[inline]
    pub fn put(&mut self, key: [u32; WORDS], result: u32, bytes: &mut usize) {
        self.stored += 1;
        if self.stored > 2 * self.slots.len() && self.slots.len() < MOST_SLOTS {
            // One copy of each entry is then in its new slot, and the others do no harm.
            *bytes += 3 * size_of_val(&self.slots[..]);
            self.slots = self.slots.repeat(4);
        }
        let slot = self.slot(key);
        self.slots[slot] = (key, result);
    }
}
