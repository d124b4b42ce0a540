//! How a caller limits a search, since the library reads no clock.

use std::fmt;

/// A search stopped before it had its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    /// The caller's `keep_going` said to stop.
    Time,
    Memory,
    /// One method has had its share of the work.
    Share,
    /// The world is past a fixed limit of the method, which no budget lifts.
    Size,
    /// The method denied a win that has been played, so it is faulty, and nothing more is asked of it.
    Contradicted,
}

/// What a search may use. Past it, the answer is "undecided".
pub struct Budget<'a> {
    keep_going: Box<dyn FnMut(u64) -> bool + 'a>,
    pub(crate) memory: usize,
    /// How many positions to spend on proving a win the shortest, once some win is in hand.
    pub(crate) optimality: u64,
    /// The bytes that the prover keeps for all its methods.
    pub(crate) cached: usize,
    reserved: usize,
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
            optimality: 1_000_000,
            cached: 0,
            reserved: 0,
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

    #[must_use]
    pub(crate) fn with_optimality(self, positions: u64) -> Budget<'a> {
        Budget { optimality: positions, ..self }
    }

    #[inline]
    pub(crate) fn spend(&mut self, positions: usize) -> Result<(), Exhausted> {
        self.spent += positions as u64;
        if self.spent >= self.next_poll && !self.is_cancelled {
            self.next_poll = self.spent + POLL_INTERVAL;
            self.is_cancelled = !(self.keep_going)(self.spent);
        }
        match (self.is_cancelled, self.spent > self.cap) {
            (true, _) => Err(Exhausted::Time),
            (false, true) => Err(Exhausted::Share),
            (false, false) => Ok(()),
        }
    }

    /// Fails if a search may not hold this many bytes.
    pub(crate) fn hold(&self, bytes: usize) -> Result<(), Exhausted> {
        let available = self.memory.saturating_sub(self.reserved + self.cached);
        if bytes > available { Err(Exhausted::Memory) } else { Ok(()) }
    }

    /// Runs one phase while something else holds this many bytes.
    pub(crate) fn with_reserved_memory<T>(&mut self, bytes: usize, phase: impl FnOnce(&mut Self) -> T) -> T {
        self.reserved += bytes;
        let result = phase(self);
        self.reserved -= bytes;
        result
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Runs one phase on a share of the budget. Counting work and not time keeps results repeatable.
    pub(crate) fn at_most<T>(&mut self, positions: u64, phase: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.cap;
        self.cap = outer.min(self.spent.saturating_add(positions));
        let result = phase(self);
        self.cap = outer;
        result
    }

    /// Runs a phase whose work would be lost if the present share cut it short.
    pub(crate) fn beyond_share<T>(&mut self, phase: impl FnOnce(&mut Self) -> T) -> T {
        let cap = std::mem::replace(&mut self.cap, u64::MAX);
        let result = phase(self);
        self.cap = cap;
        result
    }

    /// Runs a phase on a share, and gives `None` if it stops short. Fails only if the enclosing budget has run out.
    pub(crate) fn attempt<T>(
        &mut self,
        positions: u64,
        phase: impl FnOnce(&mut Self) -> Result<T, Exhausted>,
    ) -> Result<Option<T>, Exhausted> {
        self.at_most(positions, phase).map(Some).or_else(|_| self.spend(0).map(|()| None))
    }
}

const POLL_INTERVAL: u64 = 2048;
