//! Shortest routes across a grid, quickly, by one of two kinds of breadth-first search.

mod corridors;
mod tiles;

use crate::base::budget::Budget;
use crate::grid::solve::walker::WalkResult;
use crate::world::{Cell, Direction, Grid};

/// Straight steps come first, which makes for a route with fewer needless zigzags.
const WAYS: [Direction; 8] = {
    use Direction::*;
    [West, North, East, South, NorthWest, NorthEast, SouthWest, SouthEast]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// A cell at a time, from both ends. Best when the frontier is a few cells in many places.
    Corridors,
    /// 64 cells at a time. Best when the frontier is a broad front.
    Tiles,
}

impl Strategy {
    /// Samples the map: if nearly every cell has at most two ways out, it is all corridors.
    pub fn for_grid(grid: &Grid) -> Strategy {
        const SAMPLES: u32 = 256;
        // Multiples of two large odd numbers scatter evenly, and fall on no lattice that a maze might share.
        let scatter = |n: u32, factor: u32, side: u32| {
            1 + ((u64::from(n.wrapping_mul(factor)) * u64::from(side)) >> 32) as u32
        };
        let cells = (0..SAMPLES).map(|n| Cell {
            x: scatter(n, 0xC13F_A9A9, grid.width()),
            y: scatter(n, 0x91E1_0DA5, grid.height()),
        });
        let ways_out =
            |cell| Direction::CLOCKWISE.iter().filter(|&&way| grid.neighbour(cell, way).is_some()).count();
        let floor: Vec<Cell> = cells.filter(|&cell| grid.is_floor(cell)).collect();
        let narrow = floor.iter().filter(|&&cell| ways_out(cell) <= 2).count();
        if narrow * 4 >= floor.len() * 3 { Strategy::Corridors } else { Strategy::Tiles }
    }

    /// Both ends must be floor.
    pub fn route(self, grid: &Grid, start: Cell, goal: Cell, budget: &mut Budget) -> WalkResult {
        match self {
            _ if start == goal => Ok(Some(Vec::new())),
            Strategy::Corridors => corridors::route(grid, start, goal, budget),
            Strategy::Tiles => tiles::route(grid, start, goal, budget),
        }
    }
}

pub fn fast(grid: &Grid, start: Cell, goal: Cell, budget: &mut Budget) -> WalkResult {
    Strategy::for_grid(grid).route(grid, start, goal, budget)
}
