//! Recovers a route from distances that are stored modulo 3.

use crate::world::{Cell, Direction, Grid, Moves};

/// What is stored for a cell at this distance. 0 is kept for cells that were not reached.
pub fn label(distance: usize) -> u8 {
    1 + (distance % 3) as u8
}

/// Straight steps come first, which makes for a route with fewer needless zigzags.
const WAYS: [Direction; 8] = {
    use Direction::*;
    [West, North, East, South, NorthWest, NorthEast, SouthWest, SouthEast]
};

/// The steps from a labelled cell down to the source of its labels.
#[inline]
pub fn walk_back(
    grid: &Grid,
    mut here: Cell,
    source: Cell,
    label_of: impl Fn(Cell) -> u8,
) -> Option<Vec<Direction>> {
    let offsets = WAYS.map(|way| way.offset().unwrap_or_default());
    let (mut steps, mut wanted) = (Vec::new(), label_of(here));
    while here != source {
        wanted = [0, 3, 1, 2][usize::from(wanted & 3)];
        let is_nearer = |way: usize| label_of(here.shifted(offsets[way].0, offsets[way].1)) == wanted;
        // Looking at all four at once spares a branch that a maze would make unpredictable.
        let straight = (0..4).fold(0u8, |found, way| found | u8::from(is_nearer(way)) << way);
        let way = match straight {
            0 if grid.moves != Moves::Four => {
                (4..8).find(|&way| is_nearer(way) && grid.neighbour(here, WAYS[way]).is_some())?
            }
            _ => straight.trailing_zeros() as usize,
        };
        steps.push(*WAYS.get(way)?);
        here = here.shifted(offsets[way].0, offsets[way].1);
    }
    Some(steps)
}

pub fn reversed(mut steps: Vec<Direction>) -> Vec<Direction> {
    steps.reverse();
    steps.iter_mut().for_each(|step| *step = step.opposite());
    steps
}
