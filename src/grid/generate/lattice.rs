//! The frame of a maze: junctions at odd coordinates, with a wall between each two until it is dug through.

use super::recipe::Recipe;
use crate::base::dice::Dice;
use crate::world::{Cell, Grid};

/// A position in `STEPS`. It takes one byte, since the generators keep one for each junction.
#[derive(Clone, Copy, Default)]
pub struct Way(u8);

const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
pub const CORNER: Cell = Cell { x: 1, y: 1 };

pub struct Lattice<'p> {
    grid: Grid,
    opened: u64,
    progress: &'p mut dyn FnMut(u64),
}

impl Way {
    pub fn opposite(self) -> Way {
        Way((self.0 + 2) % 4)
    }

    pub fn wall(self, junction: Cell) -> Cell {
        let (dx, dy) = STEPS[usize::from(self.0)];
        junction.shifted(dx, dy)
    }

    pub fn next_junction(self, junction: Cell) -> Cell {
        self.wall(self.wall(junction))
    }
}

impl<'p> Lattice<'p> {
    pub fn new(recipe: &Recipe, progress: &'p mut dyn FnMut(u64)) -> Self {
        let mut grid = Grid::solid(recipe.width, recipe.height);
        grid.moves = recipe.moves;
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

    /// The ways that lead to another junction.
    pub fn ways(&self, from: Cell) -> impl Iterator<Item = Way> {
        (0..4).map(Way).filter(move |way| self.grid.contains(way.next_junction(from)))
    }

    /// One of those ways that pass the test, at random.
    pub fn choose(&self, from: Cell, dice: &mut Dice, test: impl Fn(Way) -> bool) -> Option<Way> {
        let mut ways = [Way::default(); 4];
        let mut count = 0;
        for way in self.ways(from).filter(|&way| test(way)) {
            ways[count] = way;
            count += 1;
        }
        dice.pick(&ways[..count])
    }

    pub fn open(&mut self, junction: Cell) {
        self.grid.dig(junction);
        self.opened += 1;
        if self.opened.is_multiple_of(1 << 14) {
            (self.progress)(self.opened * 4);
        }
    }

    /// Gives the junction beyond the wall.
    pub fn dig_wall(&mut self, from: Cell, way: Way) -> Cell {
        self.grid.dig(way.wall(from));
        way.next_junction(from)
    }

    /// Where a side is even, the last junction stops short of the corner, so a stub is dug to it.
    pub fn finish(mut self) -> Grid {
        let last = self.junction(self.junction_count() - 1);
        let (x, y) = (self.grid.width(), self.grid.height());
        self.grid.dig(Cell { x, y: last.y });
        self.grid.dig(Cell { x, y });
        self.grid
    }
}
