//! Recovers a route from distances that are stored modulo 3.

use crate::world::{Cell, Direction, Grid, Moves};

/// What is stored for a cell at this distance. 0 is kept for cells that were not reached.
pub fn label(distance: usize) -> u8 {
    1 + (distance % 3) as u8
}

/// The steps from a cell that is `distance` from the source, down to the source.
#[inline]
pub fn walk_back(
    grid: &Grid,
    mut here: Cell,
    distance: usize,
    label_of: impl Fn(Cell) -> u8,
) -> Option<Vec<Direction>> {
    use Direction::*;
    // Straight steps first, which makes for a route with fewer needless zigzags.
    let ways = &[West, North, East, South, NorthWest, NorthEast, SouthWest, SouthEast]
        [..if grid.moves == Moves::Four { 4 } else { 8 }];
    let mut steps = Vec::with_capacity(distance);
    for wanted in (0..distance).rev().map(label) {
        let towards = |way: Direction| way.offset().map_or(here, |(dx, dy)| here.shifted(dx, dy));
        let way = *ways.iter().find(|&&way| {
            label_of(towards(way)) == wanted && (way.is_cardinal() || grid.neighbour(here, way).is_some())
        })?;
        here = towards(way);
        steps.push(way);
    }
    Some(steps)
}

pub fn reversed(mut steps: Vec<Direction>) -> Vec<Direction> {
    steps.reverse();
    steps.iter_mut().for_each(|step| *step = step.opposite());
    steps
}
