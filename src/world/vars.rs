//! Where each changeable fact lives in a packed state.

use super::ids::{Id, Table, VarId};

/// A bit field of the state. It stores its value XOR the starting one, so a new game is all zeros
/// and a fact that never changes needs no bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Var {
    pub id: VarId,
    pub start: u32,
    word: u32,
    mask: u32,
    shift: u32,
}

impl Var {
    pub fn can_change(self) -> bool {
        self.mask != 0
    }

    #[inline]
    pub fn read(self, words: &[u64]) -> u32 {
        ((words[self.word as usize] >> self.shift) as u32 & self.mask) ^ self.start
    }

    #[inline]
    pub fn write(self, words: &mut [u64], value: u32) {
        let word = &mut words[self.word as usize];
        *word &= !(u64::from(self.mask) << self.shift);
        *word |= u64::from((value ^ self.start) & self.mask) << self.shift;
    }
}

#[derive(Clone, Debug, Default)]
pub struct Vars {
    pub all: Table<VarId, Var>,
    bits: u64,
}

impl Vars {
    /// Adds a variable that ranges over `0..=max`. With a `max` of 0 it keeps `start` for ever.
    pub fn add(&mut self, start: u32, max: u32) -> Var {
        let width = u64::from(u32::BITS - max.leading_zeros());
        if self.bits % 64 + width > 64 {
            self.bits = self.bits.next_multiple_of(64);
        }
        let position = if width == 0 { 0 } else { self.bits };
        let var = Var {
            id: VarId::new(self.all.len()),
            start,
            word: (position / 64) as u32,
            mask: ((1u64 << width) - 1) as u32,
            shift: (position % 64) as u32,
        };
        self.bits += width;
        self.all.push(var);
        var
    }

    /// A name for something that a state implies but does not store.
    pub fn derived(&self, number: usize) -> Var {
        Var { id: VarId::new(self.all.len() + number), ..Var::default() }
    }

    pub fn stores(&self, var: Var) -> bool {
        var.id.index() < self.all.len()
    }

    pub fn words(&self) -> usize {
        self.bits.div_ceil(64).max(1) as usize
    }
}
