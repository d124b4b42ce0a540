//! What a player has seen of a grid.

use serde::Serialize;

use crate::world::{Cell, Grid};

/// How far the player sees, across and down.
pub const SIGHT: (u32, u32) = (7, 4);

/// A cell of a grid, as the player knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tile {
    /// It has never been in sight.
    Unseen,
    /// A wall, or the edge of the map.
    Wall,
    /// Floor that the player has not stood on.
    Floor,
    /// Floor that they have.
    Walked,
    /// Where the game is won.
    Goal,
    /// Where the player stands.
    Player,
}

/// The rows within `reach` of the trail's last cell, with one ring of wall where the map ends.
pub fn tiles(grid: &Grid, trail: &[Cell], goal: Cell, reach: (u32, u32)) -> Vec<Vec<Tile>> {
    let Some(&here) = trail.last() else { return Vec::new() };
    let (left, top) = (here.x.saturating_sub(reach.0), here.y.saturating_sub(reach.1));
    let right = here.x.saturating_add(reach.0).min(grid.width() + 1);
    let bottom = here.y.saturating_add(reach.1).min(grid.height() + 1);
    let mut rows = vec![vec![Tile::Unseen; (right - left + 1) as usize]; (bottom - top + 1) as usize];
    let stood: rustc_hash::FxHashSet<(u32, u32)> = trail.iter().map(|cell| (cell.x, cell.y)).collect();
    let tile = |cell: Cell| match cell {
        _ if cell == here => Tile::Player,
        _ if cell == goal => Tile::Goal,
        _ if stood.contains(&(cell.x, cell.y)) => Tile::Walked,
        _ if grid.is_floor(cell) => Tile::Floor,
        _ => Tile::Wall,
    };
    for &(from_x, from_y) in &stood {
        for y in from_y.saturating_sub(SIGHT.1).max(top)..=(from_y + SIGHT.1).min(bottom) {
            for x in from_x.saturating_sub(SIGHT.0).max(left)..=(from_x + SIGHT.0).min(right) {
                let known = &mut rows[(y - top) as usize][(x - left) as usize];
                if *known == Tile::Unseen {
                    *known = tile(Cell { x, y });
                }
            }
        }
    }
    rows
}
