//! Breadth-first search from both ends, with a byte for each cell and no branches in the inner loop: in a maze,
//! whether a neighbour is open is a coin toss that no branch predictor can call.

use super::WAYS;
use crate::base::budget::Budget;
use crate::grid::solve::walker::WalkResult;
use crate::world::{Cell, Direction, Grid, Moves};

/// A cell's byte is one of these, or else a [`Side`] plus twice the position in [`WAYS`] of the step into it.
const WALL: u8 = 0;
const OPEN: u8 = 1;
const WAY_BITS: u8 = 0b1110;

/// Which end a cell was reached from.
#[derive(Clone, Copy)]
enum Side {
    Start = 0x10,
    Goal = 0x20,
}

/// The cells that were last reached from one end are `cells[..count]`.
struct Wave {
    end: Side,
    cells: Vec<u32>,
    count: usize,
}

struct CellBoard<'g> {
    grid: &'g Grid,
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

impl<'g> CellBoard<'g> {
    fn new(grid: &'g Grid) -> Self {
        let stride = grid.width().div_ceil(64) as usize * 64 + 64;
        let mut cells = vec![WALL; stride * (grid.height() as usize + 2) + 1];
        for (cells, row) in cells[stride + 1..].chunks_mut(stride).zip(grid.rows()) {
            for (cells, word) in cells.chunks_exact_mut(64).zip(row) {
                cells.copy_from_slice(word.to_le_bytes().map(bytes_of).as_flattened());
            }
        }
        CellBoard { grid, cells, stride }
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.stride + cell.x as usize
    }

    fn cell(&self, index: usize) -> Cell {
        Cell { x: (index % self.stride) as u32, y: (index / self.stride) as u32 }
    }

    fn first_wave(&mut self, end: Side, cell: Cell) -> Wave {
        let index = self.index(cell);
        self.cells[index] = end as u8;
        Wave { end, cells: vec![index as u32], count: 1 }
    }

    /// Lists in `next` the open cells that are one of the first `COUNT` ways from the wave. Gives their number, and
    /// every bit of every cell that it could step to.
    #[inline]
    fn spread<const COUNT: usize>(&mut self, wave: &Wave, next: &mut [u32]) -> (usize, u8) {
        let (cells, stride, is_strict) =
            (&mut self.cells[..], self.stride, self.grid.moves == Moves::EightStrict);
        let (mut count, mut seen) = (0, 0);
        for &from in &wave.cells[..wave.count] {
            let at = |dx, dy| (from as usize).wrapping_add_signed(step(stride, (dx, dy)));
            for (way, direction) in WAYS[..COUNT].iter().enumerate() {
                let (dx, dy) = direction.offset().unwrap_or_default();
                let is_cut_off =
                    is_strict && dx * dy != 0 && (cells[at(dx, 0)] == WALL) | (cells[at(0, dy)] == WALL);
                let cell = &mut cells[at(dx, dy)];
                let found = *cell * u8::from(!is_cut_off);
                *cell += (found & OPEN) * (wave.end as u8 + 2 * way as u8 - OPEN);
                next[count] = at(dx, dy) as u32;
                count += usize::from(found & OPEN);
                seen |= found;
            }
        }
        (count, seen)
    }

    /// The steps that lead from a cell back to the end that it was reached from.
    fn way_back(&self, from: Cell, end: Cell) -> Vec<Direction> {
        let ways = WAYS.map(Direction::opposite);
        let steps = ways.map(|way| step(self.stride, way.offset().unwrap_or_default()));
        let (mut here, end, mut route) = (self.index(from), self.index(end), Vec::new());
        while here != end {
            let way = usize::from((self.cells[here] & WAY_BITS) / 2);
            route.push(ways[way]);
            here = here.wrapping_add_signed(steps[way]);
        }
        route
    }

    /// The route by way of a cell of the wave that is beside one reached from the `other` end.
    fn join(&self, wave: &Wave, other: Side, start: Cell, goal: Cell) -> Option<Vec<Direction>> {
        let cells = wave.cells[..wave.count].iter().map(|&index| self.cell(index as usize));
        let (near, way, far) =
            cells.flat_map(|cell| WAYS.map(|way| (cell, way))).find_map(|(cell, way)| {
                let is_met = |&beside: &Cell| self.cells[self.index(beside)] & other as u8 != 0;
                let beside = self.grid.neighbour(cell, way).filter(is_met)?;
                Some(match other {
                    Side::Goal => (cell, way, beside),
                    Side::Start => (beside, way.opposite(), cell),
                })
            })?;
        let outward = self.way_back(near, start).into_iter().rev().map(Direction::opposite);
        Some(outward.chain([way]).chain(self.way_back(far, goal)).collect())
    }
}

pub fn route(grid: &Grid, start: Cell, goal: Cell, budget: &mut Budget) -> WalkResult {
    let mut board = CellBoard::new(grid);
    let mut waves = [board.first_wave(Side::Start, start), board.first_wave(Side::Goal, goal)];
    let mut next = Vec::new();
    loop {
        // Either wave may go next, as long as it goes a whole step, so the cheaper one does.
        let smaller = usize::from(waves[1].count < waves[0].count);
        let (other, wave) = (waves[1 - smaller].end, &mut waves[smaller]);
        if wave.count == 0 {
            return Ok(None);
        }
        budget.spend(wave.count.div_ceil(32))?;
        next.resize(next.len().max(wave.count * WAYS.len()), 0);
        let (count, seen) = match grid.moves {
            Moves::Four => board.spread::<4>(wave, &mut next),
            Moves::Eight | Moves::EightStrict => board.spread::<8>(wave, &mut next),
        };
        if seen & other as u8 != 0 {
            return Ok(board.join(wave, other, start, goal));
        }
        wave.count = count;
        std::mem::swap(&mut wave.cells, &mut next);
    }
}
