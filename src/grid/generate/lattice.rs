//! The frame of a maze: junctions at odd coordinates, with a wall between each two until it is dug through.

use super::plan::Plan;
use crate::world::{Cell, Grid};

/// The step to a wall; the next junction is twice as far.
pub type Way = (i32, i32);
pub const WAYS: [Way; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
pub const CORNER: Cell = Cell { x: 1, y: 1 };

pub struct Lattice<'p> {
    grid: Grid,
    opened: u64,
    progress: &'p mut dyn FnMut(u64),
}

pub fn beyond(junction: Cell, (dx, dy): Way) -> Cell {
    junction.shifted(2 * dx, 2 * dy)
}

impl<'p> Lattice<'p> {
    pub fn new(plan: &Plan, progress: &'p mut dyn FnMut(u64)) -> Self {
        let mut grid = Grid::solid(plan.width, plan.height);
        grid.moves = plan.moves;
        Lattice { grid, opened: 0, progress }
    }

    fn across(&self) -> usize {
        self.grid.width().div_ceil(2) as usize
    }

    pub fn junction_count(&self) -> usize {
        self.across() * self.grid.height().div_ceil(2) as usize
    }

    pub fn junction(&self, number: usize) -> Cell {
        Cell { x: (number % self.across() * 2 + 1) as u32, y: (number / self.across() * 2 + 1) as u32 }
    }

    pub fn number(&self, junction: Cell) -> usize {
        (junction.y / 2) as usize * self.across() + (junction.x / 2) as usize
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.grid.is_floor(cell)
    }

    /// Positions in [`WAYS`] of the ways that lead to a junction and pass the test, and how many there are.
    pub fn ways(&self, from: Cell, test: impl Fn(Way) -> bool) -> ([u8; 4], usize) {
        let fitting = (0..4).filter(|&way| {
            self.grid.contains(beyond(from, WAYS[usize::from(way)])) && test(WAYS[usize::from(way)])
        });
        fitting.fold(([0; 4], 0), |(mut ways, count), way| {
            ways[count] = way;
            (ways, count + 1)
        })
    }

    pub fn open(&mut self, junction: Cell) {
        self.grid.dig(junction);
        self.opened += 1;
        if self.opened.is_multiple_of(1 << 14) {
            (self.progress)(self.opened * 4);
        }
    }

    pub fn dig_wall(&mut self, from: Cell, (dx, dy): Way) {
        self.grid.dig(from.shifted(dx, dy));
    }

    /// Where a side is even, the last junction stops short of the corner, so a stub is dug to it.
    pub fn finish(mut self) -> Grid {
        let (last, (x, y)) =
            (self.junction(self.junction_count() - 1), (self.grid.width(), self.grid.height()));
        self.grid.dig(Cell { x, y: last.y });
        self.grid.dig(Cell { x, y });
        self.grid
    }
}
