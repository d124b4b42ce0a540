//! Sets of states, as shared and fully reduced diagrams: equal sets are one node, and a level that does not matter is
//! skipped.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::cache::Cache;
use super::row::{Edge, MOST_VALUES, Row, Set, Values};
use crate::base::budget::{Budget, Exhausted};

pub type Level = usize;

/// One state: its value at each level. The first entry is not used.
pub type Point = Vec<u8>;

/// A set of levels that may hold more than was put in.
pub type Support = u128;

pub fn support_of(level: Level) -> Support {
    1 << (level % Support::BITS as usize)
}

/// A set as a node of some level, for reading its edges where they lie.
#[derive(Clone, Copy)]
pub struct View {
    set: Set,
    is_skipped: bool,
    pub edges: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Union = 1,
    Intersection,
    Difference,
}

/// So many steps, each of which visits one node, take about as long as one position of a search.
const STEPS_PER_POSITION: usize = 4;
const STEPS_PER_PAYMENT: usize = 256;

pub struct Forest {
    /// For each level, all its values.
    domains: Vec<Values>,
    /// A node is a header and then its edges, together so that reading it is one cache miss. The header holds the
    /// level in place of values, and the number of edges in place of a child.
    cells: Vec<Edge>,
    /// Each node, with its hash.
    unique: HashTable<(u32, Set)>,
    results: Cache<3>,
    supports: FxHashMap<Set, Support>,
    unpaid: usize,
    /// The bytes of the caches, and of the tables that others keep about these sets.
    pub side_tables: usize,
}

fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Forest {
    /// Takes the number of values of each level, from the bottom up.
    pub fn new(sizes: impl Iterator<Item = usize>) -> Forest {
        let domains: Vec<Values> =
            [1].into_iter().chain(sizes).map(|size| Values::MAX >> (MOST_VALUES - size)).collect();
        Forest {
            domains,
            cells: vec![Edge { values: 0, child: Set::EMPTY }; 2],
            unique: HashTable::new(),
            results: Cache::default(),
            supports: FxHashMap::default(),
            unpaid: 0,
            side_tables: 0,
        }
    }

    pub fn top(&self) -> Level {
        self.domains.len() - 1
    }

    pub fn domain(&self, level: Level) -> Values {
        self.domains[level]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + self.unique.allocation_size() + self.side_tables
    }

    /// Counts one step of work.
    #[inline]
    pub fn step(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        self.unpaid += 1;
        if self.unpaid < STEPS_PER_PAYMENT {
            return Ok(());
        }
        self.unpaid = 0;
        if self.cells.len() > 1 << 31 {
            return Err(Exhausted::Size);
        }
        // A table takes more for a moment as it grows.
        budget.hold(self.bytes().saturating_mul(2))?;
        budget.spend(STEPS_PER_PAYMENT / STEPS_PER_POSITION)
    }

    /// The highest level that matters to it, or 0.
    #[inline]
    pub fn level(&self, set: Set) -> Level {
        self.cells[set.0 as usize].values as Level
    }

    #[inline]
    fn stored(cells: &[Edge], set: Set) -> &[Edge] {
        &cells[set.0 as usize + 1..][..cells[set.0 as usize].child.0 as usize]
    }

    /// The set as a node of this level, which must not be below its own.
    #[inline]
    pub fn row(&self, set: Set, level: Level) -> Row {
        let mut row = Row::default();
        if self.level(set) == level {
            Forest::stored(&self.cells, set).iter().for_each(|&edge| row.0.push(edge));
        } else {
            row.put(self.domains[level], set);
        }
        row
    }

    /// The same without copying.
    #[inline]
    pub fn view(&self, set: Set, level: Level) -> View {
        let header = self.cells[set.0 as usize];
        if header.values as Level == level {
            View { set, is_skipped: false, edges: header.child.0 }
        } else {
            View { set, is_skipped: true, edges: u32::from(set != Set::EMPTY) }
        }
    }

    #[inline]
    pub fn edge(&self, view: View, number: u32) -> Edge {
        if view.is_skipped {
            Edge { values: Values::MAX, child: view.set }
        } else {
            self.cells[(view.set.0 + 1 + number) as usize]
        }
    }

    pub fn node(&mut self, level: Level, mut row: Row) -> Set {
        let edges = &mut row.0[..];
        match *edges {
            [] => return Set::EMPTY,
            [only] if { only.values } == self.domains[level] => return only.child,
            _ => edges.sort_unstable_by_key(|edge| edge.values),
        }
        let (cells, hash) = (&mut self.cells, FxBuildHasher.hash_one((level, &*edges)) as u32);
        let is_same = |&(own, set): &(u32, Set)| {
            own == hash && cells[set.0 as usize].values == level as u64 && Forest::stored(cells, set) == edges
        };
        let entry = self.unique.entry(widened(hash), is_same, |&(hash, _)| widened(hash));
        let store = || {
            let set = Set(cells.len() as u32);
            cells.push(Edge { values: level as u64, child: Set(edges.len() as u32) });
            cells.extend_from_slice(edges);
            (hash, set)
        };
        entry.or_insert_with(store).get().1
    }

    /// The states that have one of the values at this level, and are in a set that is only about lower levels.
    pub fn literal(&mut self, level: Level, values: Values, below: Set) -> Set {
        let mut row = Row::default();
        row.put(values & self.domains[level], below);
        self.node(level, row)
    }

    pub fn singleton(&mut self, point: &Point) -> Set {
        (1..=self.top()).fold(Set::ALL, |below, level| self.literal(level, 1 << point[level], below))
    }

    #[inline]
    pub fn or(&mut self, a: Set, b: Set, budget: &mut Budget) -> Result<Set, Exhausted> {
        self.apply(Operation::Union, a.min(b), a.max(b), budget)
    }

    #[inline]
    pub fn and(&mut self, a: Set, b: Set, budget: &mut Budget) -> Result<Set, Exhausted> {
        self.apply(Operation::Intersection, a.min(b), a.max(b), budget)
    }

    #[inline]
    pub fn minus(&mut self, a: Set, b: Set, budget: &mut Budget) -> Result<Set, Exhausted> {
        self.apply(Operation::Difference, a, b, budget)
    }

    /// If the operation commutes, `a` must not be greater than `b`.
    #[inline]
    fn apply(&mut self, operation: Operation, a: Set, b: Set, budget: &mut Budget) -> Result<Set, Exhausted> {
        match (operation, a, b) {
            (Operation::Union, Set::EMPTY, _) | (Operation::Intersection, Set::ALL, _) => Ok(b),
            (Operation::Union, Set::ALL, _) | (_, Set::EMPTY, _) | (_, _, Set::EMPTY) => Ok(a),
            (Operation::Difference, ..) if a == b || b == Set::ALL => Ok(Set::EMPTY),
            _ if a == b => Ok(a),
            _ => match self.results.get([operation as u32, a.0, b.0]) {
                Some(known) => Ok(Set(known)),
                None => self.apply_to_children(operation, a, b, budget),
            },
        }
    }

    fn apply_to_children(
        &mut self,
        operation: Operation,
        a: Set,
        b: Set,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        let level = self.level(a).max(self.level(b));
        self.step(budget)?;
        let (left, right, mut row) = (self.row(a, level), self.row(b, level), Row::default());
        for one in &left.0 {
            let mut unmatched = one.values;
            for other in right.0.iter().filter(|other| one.values & other.values != 0) {
                let (a, b) = (one.child, other.child);
                let (a, b) = if operation == Operation::Difference || a < b { (a, b) } else { (b, a) };
                row.put(one.values & other.values, self.apply(operation, a, b, budget)?);
                unmatched &= !other.values;
            }
            if operation != Operation::Intersection {
                row.put(unmatched, one.child);
            }
        }
        if operation == Operation::Union {
            let taken = left.values();
            right.0.iter().for_each(|other| row.put(other.values & !taken, other.child));
        }
        let set = self.node(level, row);
        self.results.put([operation as u32, a.0, b.0], set.0, &mut self.side_tables);
        Ok(set)
    }

    /// Adds the set to the row's child for each of the values. Gives those for which that added anything.
    pub fn join(
        &mut self,
        row: &mut Row,
        values: Values,
        set: Set,
        budget: &mut Budget,
    ) -> Result<Values, Exhausted> {
        if set == Set::EMPTY {
            return Ok(0);
        }
        let (mut grown, fresh) = (Row::default(), values & !row.values());
        for edge in row.0.iter().filter(|edge| edge.values & values != 0) {
            let union = self.or(edge.child, set, budget)?;
            if union != { edge.child } {
                grown.put(edge.values & values, union);
            }
        }
        let changed = grown.values();
        if changed != 0 {
            row.0.retain(|edge| {
                edge.values &= !changed;
                edge.values != 0
            });
            grown.0.iter().for_each(|edge| row.put(edge.values, edge.child));
        }
        row.put(fresh, set);
        Ok(changed | fresh)
    }

    /// What must hold below this level for the set to hold whatever its value, and for some value.
    pub fn for_all_and_some(
        &mut self,
        set: Set,
        level: Level,
        budget: &mut Budget,
    ) -> Result<[Set; 2], Exhausted> {
        let row = self.row(set, level);
        let (mut all, mut some) = (Set::all_if(row.values() == self.domains[level]), Set::EMPTY);
        for edge in &row.0 {
            (all, some) = (self.and(all, edge.child, budget)?, self.or(some, edge.child, budget)?);
        }
        Ok([all, some])
    }

    /// The states that differ from one of the set only at these levels.
    pub fn exists(
        &mut self,
        set: Set,
        levels: &[Level],
        known: &mut FxHashMap<Set, Set>,
        budget: &mut Budget,
    ) -> Result<Set, Exhausted> {
        let level = self.level(set);
        if levels.iter().all(|&other| level < other) {
            return Ok(set);
        } else if let Some(&known) = known.get(&set) {
            return Ok(known);
        }
        self.step(budget)?;
        let mut row = Row::default();
        for edge in &self.row(set, level).0 {
            let values = if levels.contains(&level) { self.domains[level] } else { edge.values };
            let child = self.exists(edge.child, levels, known, budget)?;
            self.join(&mut row, values, child, budget)?;
        }
        Ok(*known.entry(set).or_insert(self.node(level, row)))
    }

    /// Holds every level that matters to the set.
    pub fn support(&mut self, set: Set) -> Support {
        let level = self.level(set);
        if level == 0 {
            return 0;
        } else if let Some(&known) = self.supports.get(&set) {
            return known;
        }
        let support =
            self.row(set, level).0.iter().fold(support_of(level), |all, edge| all | self.support(edge.child));
        self.supports.insert(set, support);
        support
    }

    /// The values that the set's states have at this level.
    pub fn values_at(&self, set: Set, level: Level) -> Values {
        let (mut seen, mut pending, mut values) = (FxHashSet::default(), vec![set], 0);
        while let Some(set) = pending.pop().filter(|_| values != self.domains[level]) {
            if self.level(set) <= level {
                values |= self.row(set, level).values();
            } else if seen.insert(set) {
                pending.extend(Forest::stored(&self.cells, set).iter().map(|edge| edge.child));
            }
        }
        values
    }

    pub fn contains(&self, mut set: Set, point: &Point) -> bool {
        while let level @ 1.. = self.level(set) {
            set = self.row(set, level).child(point[level]);
        }
        set == Set::ALL
    }
}
