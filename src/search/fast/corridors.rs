//! Breadth-first search from both ends, with a byte for each cell and no branches in the inner loop: in a maze,
//! whether a neighbour is open is a coin toss that no branch predictor can call.

use super::walk_back::{label, reversed, walk_back};
use crate::budget::{Budget, Exhausted};
use crate::world::{Cell, Direction, Grid, Moves};

/// A cell's byte is 0 if it is open, `WALL`, or a label shifted by its side's amount.
const WALL: u8 = 0x80;
const SHIFTS: [u8; 2] = [0, 2];

struct Board {
    /// With a border of walls, so that no step needs a test for the edge.
    cells: Vec<u8>,
    stride: usize,
}

impl Board {
    fn new(grid: &Grid) -> Board {
        let stride = grid.width().div_ceil(64) as usize * 64 + 64;
        let mut cells = Vec::with_capacity(stride * (grid.height() as usize + 2) + 1);
        cells.resize(stride + 1, WALL);
        for row in grid.rows() {
            for word in row.iter().chain([&0]) {
                // Spreads each bit over a byte, and makes a wall of each that is clear.
                let spread = |byte: u8| {
                    !(((u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201)
                        + 0x7F7F_7F7F_7F7F_7F7F)
                        & 0x8080_8080_8080_8080
                };
                cells.extend_from_slice(
                    word.to_le_bytes().map(|byte| spread(byte).to_le_bytes()).as_flattened(),
                );
            }
        }
        cells.resize(cells.len() + stride, WALL);
        Board { cells, stride }
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.stride + cell.x as usize
    }

    fn cell(&self, index: usize) -> Cell {
        Cell { x: (index % self.stride) as u32, y: (index / self.stride) as u32 }
    }

    /// Marks the open neighbours of `wave`, and lists them in `next`. Gives their number, and every byte seen OR-ed together.
    #[inline]
    fn spread(&mut self, moves: Moves, wave: &[u32], next: &mut [u32], mark: u8) -> (usize, u8) {
        let (mut count, mut seen, stride, cells) = (0, 0, self.stride, &mut self.cells[..]);
        for from in wave.iter().map(|&from| from as usize) {
            let mut visit = |to: usize, blocked: u8| {
                let byte = cells[to];
                let is_open = (byte | blocked) == 0;
                cells[to] = byte | (mark * u8::from(is_open));
                next[count] = to as u32;
                count += usize::from(is_open);
                seen |= byte * u8::from(blocked == 0);
                byte & WALL
            };
            let [west, east, north, south] =
                [from - 1, from + 1, from - stride, from + stride].map(|to| visit(to, 0));
            if moves != Moves::Four {
                let corner = |a: u8, b: u8| if moves == Moves::EightStrict { a | b } else { 0 };
                visit(from - stride - 1, corner(north, west));
                visit(from - stride + 1, corner(north, east));
                visit(from + stride - 1, corner(south, west));
                visit(from + stride + 1, corner(south, east));
            }
        }
        (count, seen)
    }
}

/// The cells that are `distance` from one end.
struct Wave {
    cells: Vec<u32>,
    len: usize,
    distance: usize,
}

pub fn route(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    budget: &mut Budget,
) -> Result<Option<Vec<Direction>>, Exhausted> {
    let mut board = Board::new(grid);
    let mut waves =
        [start, goal].map(|end| Wave { cells: vec![board.index(end) as u32], len: 1, distance: 0 });
    for (wave, shift) in waves.iter().zip(SHIFTS) {
        board.cells[wave.cells[0] as usize] = label(0) << shift;
    }
    let mut next = Vec::new();
    loop {
        let side = usize::from(waves[1].len < waves[0].len);
        let wave = &mut waves[side];
        if wave.len == 0 {
            return Ok(None);
        }
        budget.spend(wave.len.div_ceil(32))?;
        if next.len() <= wave.len * 8 {
            next.resize(wave.len * 16 + 1, 0);
        }
        let (cells, mark) = (&wave.cells[..wave.len], label(wave.distance + 1) << SHIFTS[side]);
        // Each arm is compiled on its own, with no test of the mode inside the loop.
        let (count, seen) = match grid.moves {
            Moves::Four => board.spread(Moves::Four, cells, &mut next, mark),
            moves => board.spread(moves, cells, &mut next, mark),
        };
        if seen >> SHIFTS[1 - side] & 3 != 0 {
            return Ok(join(grid, &board, &waves));
        }
        std::mem::swap(&mut wave.cells, &mut next);
        (wave.len, wave.distance) = (count, wave.distance + 1);
    }
}

/// The route through the place where the two waves touch.
fn join(grid: &Grid, board: &Board, [forward, backward]: &[Wave; 2]) -> Option<Vec<Direction>> {
    let label_from = |side: usize| move |cell| board.cells[board.index(cell)] >> SHIFTS[side] & 3;
    let near_side = forward.cells[..forward.len].iter().map(|&index| board.cell(index as usize));
    let mut steps = near_side.flat_map(|from| {
        Direction::CLOCKWISE.into_iter().filter_map(move |way| Some((from, way, grid.neighbour(from, way)?)))
    });
    let (from, way, to) = steps.find(|&(.., to)| label_from(1)(to) == label(backward.distance))?;
    let mut route = reversed(walk_back(grid, from, forward.distance, label_from(0))?);
    route.push(way);
    route.extend(walk_back(grid, to, backward.distance, label_from(1))?);
    Some(route)
}
