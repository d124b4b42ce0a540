//! How a caller limits a search, since the library reads no clock.

use std::fmt;

/// A search stopped before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    /// The caller, or a cap on one phase, called time.
    Time,
    Memory,
}

/// What a search may use. Past it, the answer is "undecided".
pub struct Budget<'a> {
    keep_going: Box<dyn FnMut(u64) -> bool + 'a>,
    pub(crate) memory: usize,
    /// How many positions to spend on proving a win the shortest, once some win is in hand.
    pub(crate) perfectionism: u64,
    spent: u64,
    next_poll: u64,
    cap: u64,
    is_cancelled: bool,
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("memory", &self.memory)
            .field("spent", &self.spent)
            .finish_non_exhaustive()
    }
}

impl<'a> Budget<'a> {
    /// Searches for as long as `keep_going` says so, in at most 2 GiB. It is called every millisecond or so
    /// with the number of positions examined so far.
    pub fn new(keep_going: impl FnMut(u64) -> bool + 'a) -> Budget<'a> {
        Budget {
            keep_going: Box::new(keep_going),
            memory: 2 << 30,
            perfectionism: 1_000_000,
            spent: 0,
            next_poll: POLL_INTERVAL,
            cap: u64::MAX,
            is_cancelled: false,
        }
    }

    /// Sets the most memory that the prover's stored positions may take, in bytes. Mazes and grids need only a few
    /// bytes for each room, and are not held to it.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Budget<'a> {
        Budget { memory, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_perfectionism(self, positions: u64) -> Budget<'a> {
        Budget { perfectionism: positions, ..self }
    }

    #[inline]
    pub(crate) fn spend(&mut self, positions: usize) -> Result<(), Exhausted> {
        self.spent += positions as u64;
        if self.spent >= self.next_poll && !self.is_cancelled {
            self.next_poll = self.spent + POLL_INTERVAL;
            self.is_cancelled = !(self.keep_going)(self.spent);
        }
        if self.is_cancelled || self.spent > self.cap { Err(Exhausted::Time) } else { Ok(()) }
    }

    /// Runs one phase on a share of the budget. Counting work and not time keeps results repeatable.
    pub(crate) fn at_most<T>(&mut self, positions: u64, phase: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.cap;
        self.cap = outer.min(self.spent.saturating_add(positions));
        let result = phase(self);
        self.cap = outer;
        result
    }
}

const POLL_INTERVAL: u64 = 2048;
