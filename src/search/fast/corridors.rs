//! Breadth-first search from both ends, with a byte for each cell and no branches in the inner loop: in a maze,
//! whether a neighbour is open is a coin toss that no branch predictor can call.

use super::walk_back::{label, reversed, walk_back};
use crate::budget::{Budget, Exhausted};
use crate::world::{Cell, Direction, Grid, Moves};

/// A cell's byte is 0 if it is open, `WALL`, or a label shifted by its side's amount.
const WALL: u8 = 0x80;
const SHIFTS: [u8; 2] = [0, 2];
/// By a cell's byte: the byte for a cell one step further from the same end.
const NEXT: [u8; 16] = [0, 2, 3, 1, 8, 0, 0, 0, 12, 0, 0, 0, 4, 0, 0, 0];
/// By the end that a cell was reached from: the bits of the other end's labels.
const OTHER_END: [u8; 2] = [3 << SHIFTS[1], 3 << SHIFTS[0]];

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

    /// Works through the queue until it is about to overflow, or one end has nowhere left to go, or the two meet. Both
    /// ends share it, and take turns by distance, so their first meeting is on a shortest route.
    #[inline]
    fn spread<const DIAGONALS: bool>(&mut self, is_strict: bool, queue: &mut Queue) -> Option<usize> {
        let (stride, cells) = (self.stride, &mut self.cells[..]);
        let Queue { cells: ref mut slots, mut head, mut tail, mut from_goal } = *queue;
        let mut meeting = None;
        while from_goal != 0 && from_goal != tail - head && tail + 8 < slots.len() {
            let from = slots[head] as usize;
            let (mark, other_end, before) =
                (NEXT[usize::from(cells[from] & 15)], OTHER_END[usize::from(cells[from] > 3)], tail);
            let mut seen = 0;
            let mut visit = |to: usize, blocked: u8| {
                let byte = cells[to];
                let is_open = (byte | blocked) == 0;
                cells[to] = byte | (mark * u8::from(is_open));
                slots[tail] = to as u32;
                tail += usize::from(is_open);
                seen |= byte * u8::from(blocked == 0);
                byte & WALL
            };
            let (west, east, north, south) =
                (visit(from - 1, 0), visit(from + 1, 0), visit(from - stride, 0), visit(from + stride, 0));
            if DIAGONALS {
                let corner = |a: u8, b: u8| (a | b) * u8::from(is_strict);
                visit(from - stride - 1, corner(north, west));
                visit(from - stride + 1, corner(north, east));
                visit(from + stride - 1, corner(south, west));
                visit(from + stride + 1, corner(south, east));
            }
            if seen & other_end != 0 {
                meeting = Some(from);
                break;
            }
            let is_from_goal = usize::from(mark > 3);
            from_goal = from_goal + (tail - before) * is_from_goal - is_from_goal;
            head += 1;
        }
        (queue.head, queue.tail, queue.from_goal) = (head, tail, from_goal);
        meeting
    }
}

/// The cells still to be spread from are `cells[head..tail]`.
struct Queue {
    cells: Vec<u32>,
    head: usize,
    tail: usize,
    /// How many of them were reached from the goal.
    from_goal: usize,
}

pub fn route(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    budget: &mut Budget,
) -> Result<Option<Vec<Direction>>, Exhausted> {
    const SPARE: usize = 1 << 14;
    let mut board = Board::new(grid);
    let ends = [start, goal].map(|end| board.index(end));
    ends.into_iter().zip(SHIFTS).for_each(|(end, shift)| board.cells[end] = label(0) << shift);
    let mut queue = Queue { cells: ends.map(|end| end as u32).into(), head: 0, tail: 2, from_goal: 1 };
    while queue.from_goal != 0 && queue.from_goal != queue.tail - queue.head {
        budget.spend(queue.head / 32)?;
        queue.cells.copy_within(queue.head..queue.tail, 0);
        (queue.head, queue.tail) = (0, queue.tail - queue.head);
        queue.cells.resize(queue.cells.len().max(queue.tail * 2 + SPARE), 0);
        let meeting = match grid.moves {
            Moves::Four => board.spread::<false>(false, &mut queue),
            moves => board.spread::<true>(moves == Moves::EightStrict, &mut queue),
        };
        if let Some(meeting) = meeting {
            return Ok(join(grid, &board, board.cell(meeting), [start, goal]));
        }
    }
    Ok(None)
}

/// The route through a cell that is beside one reached from the other end.
fn join(grid: &Grid, board: &Board, meeting: Cell, [start, goal]: [Cell; 2]) -> Option<Vec<Direction>> {
    let label_from = |end: usize| move |cell| board.cells[board.index(cell)] >> SHIFTS[end] & 3;
    let other_end = usize::from(label_from(0)(meeting) != 0);
    let mut steps =
        Direction::CLOCKWISE.into_iter().filter_map(|way| Some((way, grid.neighbour(meeting, way)?)));
    let (way, beside) = steps.find(|&(_, cell)| label_from(other_end)(cell) != 0)?;
    let (near, way, far) =
        if other_end == 1 { (meeting, way, beside) } else { (beside, way.opposite(), meeting) };
    let mut route = reversed(walk_back(grid, near, start, label_from(0))?);
    route.push(way);
    route.extend(walk_back(grid, far, goal, label_from(1))?);
    Some(route)
}
