//! Perfect mazes, in which exactly one way joins any two junctions. None recurses, so size is no danger.

use super::lattice::{CORNER, Lattice, Way};
use crate::base::dice::Dice;

/// Walks at random into untouched rock, and backs up when there is none.
pub fn backtracker(lattice: &mut Lattice, dice: &mut Dice) {
    let (mut here, mut trail) = (CORNER, Vec::new());
    lattice.open(here);
    loop {
        if let Some(way) = lattice.choose(here, dice, |way| !lattice.is_open(way.next_junction(here))) {
            here = lattice.dig_wall(here, way);
            lattice.open(here);
            trail.push(way);
        } else if let Some(way) = trail.pop() {
            here = way.opposite().next_junction(here);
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
        if let Some(way) = lattice.choose(here, dice, |way| lattice.is_open(way.next_junction(here))) {
            lattice.dig_wall(here, way);
        }
        lattice.open(here);
        let neighbours = lattice.ways(here).map(|way| way.next_junction(here));
        edge.extend(neighbours.filter(|&next| !std::mem::replace(&mut is_met[lattice.number(next)], true)));
    }
}

/// From each junction, walks at random until it meets the maze, and digs that walk without its loops.
pub fn wilson(lattice: &mut Lattice, dice: &mut Dice) {
    // Keeping only the last way taken from each junction is what erases the loops.
    let mut last_way = vec![Way::default(); lattice.junction_count()];
    lattice.open(lattice.junction(dice.below(lattice.junction_count())));
    for first in 0..lattice.junction_count() {
        let mut here = lattice.junction(first);
        while !lattice.is_open(here)
            && let Some(way) = lattice.choose(here, dice, |_| true)
        {
            last_way[lattice.number(here)] = way;
            here = way.next_junction(here);
        }
        here = lattice.junction(first);
        while !lattice.is_open(here) {
            lattice.open(here);
            here = lattice.dig_wall(here, last_way[lattice.number(here)]);
        }
    }
}

/// Opens dead ends into loops.
pub fn braid(lattice: &mut Lattice, chance: f64, dice: &mut Dice) {
    for number in (0..lattice.junction_count()).take_while(|_| chance > 0.0) {
        let here = lattice.junction(number);
        let is_dug = |way: Way| lattice.is_open(way.wall(here));
        if lattice.ways(here).filter(|&way| is_dug(way)).count() == 1
            && dice.chance(chance)
            && let Some(way) = lattice.choose(here, dice, |way| !is_dug(way))
        {
            lattice.dig_wall(here, way);
        }
    }
}
