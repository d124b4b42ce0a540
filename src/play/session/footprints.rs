//! The cells of a grid that the player has stood on, kept so that a drawing need not replay the game.

use rustc_hash::FxHashMap;

use crate::world::{Cell, RoomId, World};

#[derive(Default)]
pub struct Footprints {
    /// A bit for each cell of a square of eight by eight.
    squares: FxHashMap<(u32, u32), u64>,
    /// Each cell, with the number of moves after which it was first stood on.
    firsts: Vec<(u32, RoomId)>,
}

fn square_and_bit(Cell { x, y }: Cell) -> ((u32, u32), u64) {
    ((x / 8, y / 8), 1 << (y % 8 * 8 + x % 8))
}

impl Footprints {
    pub fn note(&mut self, world: &World, moves: usize, here: RoomId) {
        if !world.is_grid() {
            return;
        }
        let (square, bit) = square_and_bit(Cell::of(here));
        let bits = self.squares.entry(square).or_default();
        if *bits & bit == 0 {
            *bits |= bit;
            self.firsts.push((moves as u32, here));
        }
    }

    /// Forgets what all but the first `moves` moves added.
    pub fn rewind(&mut self, moves: usize) {
        while let Some((_, room)) = self.firsts.pop_if(|(when, _)| *when as usize > moves) {
            let (square, bit) = square_and_bit(Cell::of(room));
            *self.squares.entry(square).or_default() &= !bit;
        }
    }

    /// In the order of first visits.
    pub fn all(&self) -> impl Iterator<Item = Cell> {
        self.firsts.iter().map(|&(_, room)| Cell::of(room))
    }

    /// Those that are no further from the centre, across and down.
    pub fn near(&self, centre: Cell, (across, down): (u32, u32)) -> impl Iterator<Item = Cell> {
        let span = |middle: u32, reach: u32| middle.saturating_sub(reach)..=middle + reach;
        let cells =
            span(centre.y, down).flat_map(move |y| span(centre.x, across).map(move |x| Cell { x, y }));
        cells.filter(|&cell| {
            let (square, bit) = square_and_bit(cell);
            self.squares.get(&square).is_some_and(|bits| bits & bit != 0)
        })
    }
}
