//! A set of exact states, numbered in the order that they arrive. It keeps whole states and never
//! fingerprints, because one collision would spoil a proof. It is written by hand because a library table cannot
//! prefetch.

const EMPTY: u32 = u32::MAX;

pub struct StateTable {
    width: usize,
    words: Vec<u64>,
    /// Open addressing: each slot is a state's number. Far smaller than a hash set that holds the states again.
    slots: Vec<u32>,
    len: usize,
}

#[inline]
fn hash(state: &[u64]) -> u64 {
    let mix = |hash: u64, word: &u64| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    state.iter().fold(0x243F_6A88_85A3_08D3, mix).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

impl StateTable {
    pub fn new(width: usize) -> StateTable {
        StateTable { width, words: Vec::new(), slots: vec![EMPTY; 64], len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.words.len() * 8 + self.slots.len() * 4
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[u64] {
        &self.words[number * self.width..][..self.width]
    }

    #[inline]
    fn first_slot(&self, state: &[u64]) -> usize {
        (hash(state) >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// Touches the memory that inserting these states will need, so that the cache misses overlap.
    pub fn prefetch(&self, states: &[u64]) {
        let numbers = || states.chunks_exact(self.width).map(|state| self.slots[self.first_slot(state)]);
        std::hint::black_box(numbers().fold(0, |sum, number| sum ^ number));
        let first_word = |number: u32| self.words[(number as usize).min(self.len - 1) * self.width];
        std::hint::black_box(numbers().map(first_word).fold(0, |sum, word| sum ^ word));
    }

    /// The state's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &[u64]) -> (u32, bool) {
        let mut slot = self.first_slot(state);
        while self.slots[slot] != EMPTY {
            if self.get(self.slots[slot] as usize).iter().eq(state) {
                return (self.slots[slot], false);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.slots[slot] = self.len as u32;
        self.words.extend(state.iter().copied());
        self.len += 1;
        if self.len * 2 > self.slots.len() {
            self.grow();
        }
        (self.len as u32 - 1, true)
    }

    fn grow(&mut self) {
        let size = self.slots.len() * 2;
        // The old slots are not needed to place the states again, so they go first.
        self.slots = Vec::new();
        self.slots = vec![EMPTY; size];
        for number in 0..self.len {
            let mut slot = self.first_slot(self.get(number));
            while self.slots[slot] != EMPTY {
                slot = (slot + 1) & (size - 1);
            }
            self.slots[slot] = number as u32;
        }
    }
}
