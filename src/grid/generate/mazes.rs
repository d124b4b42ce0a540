//! Perfect mazes, in which exactly one way joins any two junctions. None recurses, so size is no danger.

use super::lattice::{CORNER, Lattice, WAYS, Way, beyond};
use crate::base::dice::Dice;
use crate::world::Cell;

fn choose(lattice: &Lattice, from: Cell, dice: &mut Dice, test: impl Fn(Way) -> bool) -> Option<u8> {
    let (ways, count) = lattice.ways(from, test);
    dice.pick(&ways[..count])
}

/// Walks at random into untouched rock, and backs up when there is none.
pub fn backtracker(lattice: &mut Lattice, dice: &mut Dice) {
    let (mut here, mut trail) = (CORNER, Vec::new());
    lattice.open(here);
    loop {
        if let Some(way) = choose(lattice, here, dice, |way| !lattice.is_open(beyond(here, way))) {
            lattice.dig_wall(here, WAYS[usize::from(way)]);
            here = beyond(here, WAYS[usize::from(way)]);
            lattice.open(here);
            trail.push(way);
        } else if let Some(way) = trail.pop() {
            here = beyond(here, WAYS[usize::from(way + 2) % 4]);
        } else {
            return;
        }
    }
}

/// Joins a random junction from the edge of the maze to it, again and again.
pub fn prim(lattice: &mut Lattice, dice: &mut Dice) {
    let (mut edge, mut is_met) = (vec![CORNER], vec![false; lattice.junction_count()]);
    is_met[0] = true;
    while !edge.is_empty() {
        let here = edge.swap_remove(dice.below(edge.len()));
        if let Some(way) = choose(lattice, here, dice, |way| lattice.is_open(beyond(here, way))) {
            lattice.dig_wall(here, WAYS[usize::from(way)]);
        }
        lattice.open(here);
        let (ways, count) = lattice.ways(here, |_| true);
        let neighbours = ways[..count].iter().map(|&way| beyond(here, WAYS[usize::from(way)]));
        edge.extend(neighbours.filter(|&next| !std::mem::replace(&mut is_met[lattice.number(next)], true)));
    }
}

/// From each junction, walks at random until it meets the maze, and digs that walk without its loops.
pub fn wilson(lattice: &mut Lattice, dice: &mut Dice) {
    // Keeping only the last way taken from each junction is what erases the loops.
    let mut last_way = vec![0; lattice.junction_count()];
    lattice.open(lattice.junction(dice.below(lattice.junction_count())));
    for first in 0..lattice.junction_count() {
        let mut here = lattice.junction(first);
        while !lattice.is_open(here)
            && let Some(way) = choose(lattice, here, dice, |_| true)
        {
            last_way[lattice.number(here)] = way;
            here = beyond(here, WAYS[usize::from(way)]);
        }
        here = lattice.junction(first);
        while !lattice.is_open(here) {
            let way = WAYS[usize::from(last_way[lattice.number(here)])];
            lattice.open(here);
            lattice.dig_wall(here, way);
            here = beyond(here, way);
        }
    }
}

/// Opens dead ends into loops.
pub fn braid(lattice: &mut Lattice, chance: f64, dice: &mut Dice) {
    for number in (0..lattice.junction_count()).take_while(|_| chance > 0.0) {
        let here = lattice.junction(number);
        let is_dug = |(dx, dy): Way| lattice.is_open(here.shifted(dx, dy));
        if lattice.ways(here, is_dug).1 == 1
            && dice.chance(chance)
            && let Some(way) = choose(lattice, here, dice, |way| !is_dug(way))
        {
            lattice.dig_wall(here, WAYS[usize::from(way)]);
        }
    }
}
