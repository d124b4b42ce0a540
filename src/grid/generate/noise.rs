//! The classic map: every cell is a wall by chance.

use super::recipe::Recipe;
use crate::base::budget::Budget;
use crate::base::dice::Dice;
use crate::grid::solve::{Method, walk};
use crate::world::{Cell, Grid, Moves, World};

/// Both corners are always open. `progress` hears how many cells are done.
pub fn noise(recipe: &Recipe, dice: &mut Dice, progress: &mut dyn FnMut(u64)) -> Grid {
    let Recipe { width, height, density, .. } = *recipe;
    let mut grid = Grid::solid(width, height);
    grid.moves = recipe.moves;
    for y in 1..=height {
        for x in 1..=width {
            if !dice.chance(density) {
                grid.dig(Cell { x, y });
            }
        }
        progress(u64::from(y) * u64::from(width));
    }
    grid.dig(Cell { x: 1, y: 1 });
    grid.dig(Cell { x: width, y: height });
    grid
}

/// Draws maps until one can be solved. Where that is too rare or too slow, digs a way through the last.
pub fn solvable_noise(recipe: &Recipe, dice: &mut Dice, progress: &mut dyn FnMut(u64)) -> Grid {
    const CELLS_TO_TRY: u64 = 4_000_000;
    let mut tries = (CELLS_TO_TRY / (u64::from(recipe.width) * u64::from(recipe.height))).clamp(1, 200);
    loop {
        let mut grid = noise(recipe, dice, progress);
        let world =
            World::of_grid(grid.clone(), Cell { x: 1, y: 1 }, Cell { x: recipe.width, y: recipe.height });
        if walk(&world, Method::Fast, &mut Budget::new(|_| true), &mut |_| {}).route().is_some() {
            return grid;
        }
        tries -= 1;
        if tries == 0 {
            dig_through(&mut grid, dice);
            return grid;
        }
    }
}

/// Digs a wandering way from corner to corner, following floor that is already there where it can.
fn dig_through(grid: &mut Grid, dice: &mut Dice) {
    let mut here = Cell { x: 1, y: 1 };
    let steps: &[(i32, i32)] =
        if grid.moves == Moves::Eight { &[(1, 0), (0, 1), (1, 1)] } else { &[(1, 0), (0, 1)] };
    loop {
        let onward: Vec<Cell> =
            steps.iter().map(|&(dx, dy)| here.shifted(dx, dy)).filter(|&cell| grid.contains(cell)).collect();
        let open: Vec<Cell> = onward.iter().copied().filter(|&cell| grid.is_floor(cell)).collect();
        let Some(next) = dice.pick(if open.is_empty() { &onward } else { &open }) else { return };
        grid.dig(next);
        here = next;
    }
}
