//! Breadth-first search with a byte for each cell and no branches in the inner loop: in a maze, whether a
//! neighbour is open is a coin toss that no branch predictor can call.
//!
//! It searches from one end only. A maze's frontier hardly widens, so a second one from the goal would save few
//! cells, and telling the two apart costs more than that.

use super::WAYS;
use crate::budget::{Budget, Exhausted};
use crate::world::{Cell, Direction, Grid, Moves};

/// A cell's byte is one of these, or else [`reached_by`] some way, which is even.
const WALL: u8 = 0;
const OPEN: u8 = 1;

/// `way` is a position in [`WAYS`].
const fn reached_by(way: usize) -> u8 {
    2 * way as u8 + 2
}

struct Board {
    /// With a border of walls, so that no step needs a test for the edge.
    cells: Vec<u8>,
    stride: usize,
}

/// What an offset adds to an index.
fn step(stride: usize, (dx, dy): (i32, i32)) -> isize {
    dy as isize * stride as isize + dx as isize
}

/// Each bit as a byte of its own.
fn bytes_of(bits: u8) -> [u8; 8] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let one_bit_each = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    ((one_bit_each + 0x7F * ONES) >> 7 & ONES).to_le_bytes()
}

impl Board {
    fn new(grid: &Grid) -> Board {
        let stride = grid.width().div_ceil(64) as usize * 64 + 64;
        let mut cells = vec![WALL; stride * (grid.height() as usize + 2) + 1];
        for (cells, row) in cells[stride + 1..].chunks_mut(stride).zip(grid.rows()) {
            for (cells, word) in cells.chunks_exact_mut(64).zip(row) {
                cells.copy_from_slice(word.to_le_bytes().map(bytes_of).as_flattened());
            }
        }
        Board { cells, stride }
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.stride + cell.x as usize
    }

    /// Lists in `next` the open cells that are one of the first `COUNT` ways from the wave, and counts them.
    #[inline]
    fn spread<const COUNT: usize>(&mut self, is_strict: bool, wave: &[u32], next: &mut [u32]) -> usize {
        let (cells, stride, mut count) = (&mut self.cells[..], self.stride, 0);
        for &from in wave {
            let at = |dx, dy| (from as usize).wrapping_add_signed(step(stride, (dx, dy)));
            for (way, direction) in WAYS[..COUNT].iter().enumerate() {
                let (dx, dy) = direction.offset().unwrap_or_default();
                let is_cut_off =
                    is_strict && dx * dy != 0 && (cells[at(dx, 0)] == WALL) | (cells[at(0, dy)] == WALL);
                let cell = &mut cells[at(dx, dy)];
                let is_new = *cell & OPEN & u8::from(!is_cut_off);
                *cell += is_new * (reached_by(way) - OPEN);
                next[count] = at(dx, dy) as u32;
                count += usize::from(is_new);
            }
        }
        count
    }

    /// The steps by which the search got from one cell to another.
    fn route_between(&self, start: usize, mut here: usize) -> Vec<Direction> {
        let steps = WAYS.map(|way| step(self.stride, way.offset().unwrap_or_default()));
        let mut route = Vec::new();
        while here != start {
            let way = usize::from(self.cells[here] / 2 - 1);
            route.push(WAYS[way]);
            here = here.wrapping_add_signed(-steps[way]);
        }
        route.reverse();
        route
    }
}

pub fn route(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    budget: &mut Budget,
) -> Result<Option<Vec<Direction>>, Exhausted> {
    let mut board = Board::new(grid);
    let (start, goal) = (board.index(start), board.index(goal));
    board.cells[start] = reached_by(0);
    let (mut wave, mut next, mut count) = (vec![start as u32], Vec::new(), 1_usize);
    while board.cells[goal] == OPEN {
        if count == 0 {
            return Ok(None);
        }
        budget.spend(count.div_ceil(32))?;
        next.resize(next.len().max(count * WAYS.len()), 0);
        count = match grid.moves {
            Moves::Four => board.spread::<4>(false, &wave[..count], &mut next),
            moves => board.spread::<8>(moves == Moves::EightStrict, &wave[..count], &mut next),
        };
        std::mem::swap(&mut wave, &mut next);
    }
    Ok(Some(board.route_between(start, goal)))
}
