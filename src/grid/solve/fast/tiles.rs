//! A wavefront over 8×8 tiles, each one machine word, so that a step moves 64 cells at once.
//!
//! It runs twice. A narrow beam aimed at the goal finds the length of some route. The second, exact run then drops
//! every tile that is too far from the goal to do as well.

use super::WAYS;
use crate::base::budget::{Budget, Exhausted};
use crate::grid::solve::walker::WalkResult;
use crate::world::{Cell, Direction, Grid, Moves};

/// Bit `8 * y + x` is the cell at (x, y) within a tile.
const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;
/// How many cells further from the goal than its best tile the beam may stray.
const BEAM: u32 = 48;

/// What is stored for a cell at this distance; 0 is for cells that were not reached. Modulo 3 is enough to walk
/// back by, because a cell's neighbours are one nearer, as near, or one further.
fn label(distance: usize) -> u8 {
    1 + (distance % 3) as u8
}

#[derive(Clone, Copy, Default)]
struct TileBits {
    /// Floor that has not been reached.
    open: u64,
    arriving: u64,
    /// The two bits of each cell's label.
    labels: [u64; 2],
}

#[derive(Clone, Copy)]
enum Pruning {
    Beam,
    /// No route longer than this is wanted.
    Bound(usize),
}

struct TileBoard<'g> {
    grid: &'g Grid,
    start: Cell,
    goal: Cell,
    /// With a border of solid tiles.
    floor: Vec<u64>,
    tiles: Vec<TileBits>,
    stride: usize,
}

/// What moves sideways out of a tile: into the tile to the west, within itself, and into the tile to the east.
#[inline]
fn sideways(westward: u64, staying: u64, eastward: u64) -> [u64; 3] {
    [
        (westward & WEST_EDGE) << 7,
        (westward & !WEST_EDGE) >> 1 | staying | (eastward & !EAST_EDGE) << 1,
        (eastward & EAST_EDGE) >> 7,
    ]
}

impl<'g> TileBoard<'g> {
    fn new(grid: &'g Grid, start: Cell, goal: Cell) -> Self {
        let stride = grid.width().div_ceil(64) as usize * 8 + 2;
        let mut floor = vec![0; stride * (grid.height().div_ceil(8) as usize + 2)];
        for (y, row) in grid.rows().enumerate() {
            for (tiles, word) in floor[(y / 8 + 1) * stride + 1..].chunks_exact_mut(8).zip(row) {
                for (tile, byte) in tiles.iter_mut().zip(word.to_le_bytes()) {
                    *tile |= u64::from(byte) << (y % 8 * 8);
                }
            }
        }
        TileBoard { grid, start, goal, floor, tiles: Vec::new(), stride }
    }

    /// The tile and the bit. The ring of cells around the map is in range too.
    fn locate(&self, cell: Cell) -> (usize, u64) {
        let (x, y) = (cell.x as usize + 7, cell.y as usize + 7);
        (y / 8 * self.stride + x / 8, 1 << (y % 8 * 8 + x % 8))
    }

    /// No cell of the tile is nearer to the goal than this.
    #[inline]
    fn least_distance(&self, tile: u32) -> u32 {
        let gap =
            |tile: u32, goal: u32| (tile * 8).saturating_sub(goal + 7).max(goal.saturating_sub(tile * 8));
        let across = gap(tile % self.stride as u32, self.goal.x);
        let down = gap(tile / self.stride as u32, self.goal.y);
        if self.grid.moves == Moves::Four { across + down } else { across.max(down) }
    }

    /// The cells one step from `wave`, in the 3×3 tiles around `at`, row by row.
    #[inline]
    fn steps(&self, at: usize, wave: u64) -> [[u64; 3]; 3] {
        let level = sideways(wave, 0, wave);
        let (up, down) = match self.grid.moves {
            Moves::Four => ([0, wave, 0], [0, wave, 0]),
            Moves::Eight => (sideways(wave, wave, wave), sideways(wave, wave, wave)),
            Moves::EightStrict => {
                let floor = self.floor[at];
                let west = wave & ((floor & !EAST_EDGE) << 1 | (self.floor[at - 1] & EAST_EDGE) >> 7);
                let east = wave & ((floor & !WEST_EDGE) >> 1 | (self.floor[at + 1] & WEST_EDGE) << 7);
                let north = floor << 8 | self.floor[at - self.stride] >> 56;
                let south = floor >> 8 | self.floor[at + self.stride] << 56;
                (sideways(west & north, wave, east & north), sideways(west & south, wave, east & south))
            }
        };
        [
            up.map(|bits| bits << 56),
            [0, 1, 2].map(|x| up[x] >> 8 | level[x] | down[x] << 8),
            down.map(|bits| bits >> 56),
        ]
    }

    /// The distance at which the goal is reached.
    fn flood(&mut self, pruning: Pruning, budget: &mut Budget) -> Result<Option<usize>, Exhausted> {
        self.tiles.clear();
        self.tiles.extend(self.floor.iter().map(|&open| TileBits { open, ..TileBits::default() }));
        let ((first, first_bit), (last, last_bit)) = (self.locate(self.start), self.locate(self.goal));
        self.tiles[first].open ^= first_bit;
        self.tiles[first].arriving = first_bit;
        let (mut touched, mut count, mut wave) = (vec![first as u32], 1, Vec::new());
        for distance in 0.. {
            let furthest = match pruning {
                Pruning::Beam => {
                    touched[..count].iter().map(|&at| self.least_distance(at)).min().unwrap_or(0) + BEAM
                }
                Pruning::Bound(bound) => u32::try_from(bound.saturating_sub(distance)).unwrap_or(u32::MAX),
            };
            wave.clear();
            for &at in &touched[..count] {
                let tile = &mut self.tiles[at as usize];
                let cells = std::mem::take(&mut tile.arriving);
                for bit in 0..2 {
                    tile.labels[bit] |= cells * u64::from(label(distance) >> bit & 1);
                }
                if self.least_distance(at) <= furthest {
                    wave.push((at as usize, cells));
                }
            }
            if self.tiles[last].open & last_bit == 0 {
                return Ok(Some(distance));
            } else if wave.is_empty() {
                break;
            }
            budget.spend(wave.len().div_ceil(16))?;
            touched.resize(touched.len().max(wave.len() * 9 + 1), 0);
            count = self.advance(&wave, &mut touched);
        }
        Ok(None)
    }

    /// Moves the wave on a step, and lists the tiles that it arrives in.
    #[inline]
    fn advance(&mut self, wave: &[(usize, u64)], touched: &mut [u32]) -> usize {
        let mut count = 0;
        for &(at, cells) in wave {
            let rows = [at - self.stride, at, at + self.stride];
            for (row, steps) in rows.into_iter().zip(self.steps(at, cells)) {
                let tiles = self.tiles[row - 1..row + 2].iter_mut().zip(row - 1..);
                for ((tile, index), step) in tiles.zip(steps) {
                    let new = step & tile.open;
                    touched[count] = index as u32;
                    count += usize::from((new != 0) & (tile.arriving == 0));
                    tile.arriving |= new;
                    tile.open ^= new;
                }
            }
        }
        count
    }

    fn label_at(&self, cell: Cell) -> u8 {
        let (tile, bit) = self.locate(cell);
        let [low, high] = self.tiles[tile].labels.map(|plane| u8::from(plane & bit != 0));
        high << 1 | low
    }

    /// The route to a cell that the last flood reached at this distance. Pruning can leave a label too high, but
    /// never beside a shortest route, whose cells are all expanded on time.
    fn route_to(&self, mut here: Cell, distance: usize) -> Option<Vec<Direction>> {
        let mut route = Vec::with_capacity(distance);
        for nearer in (0..distance).rev() {
            let mut steps = WAYS.into_iter().filter_map(|way| Some((way, self.grid.neighbour(here, way)?)));
            let (way, cell) = steps.find(|&(_, cell)| self.label_at(cell) == label(nearer))?;
            route.push(way.opposite());
            here = cell;
        }
        route.reverse();
        Some(route)
    }
}

pub fn route(grid: &Grid, start: Cell, goal: Cell, budget: &mut Budget) -> WalkResult {
    let mut board = TileBoard::new(grid, start, goal);
    let bound = board.flood(Pruning::Beam, budget)?.unwrap_or(usize::MAX);
    let distance = board.flood(Pruning::Bound(bound), budget)?;
    Ok(distance.and_then(|distance| board.route_to(goal, distance)))
}
