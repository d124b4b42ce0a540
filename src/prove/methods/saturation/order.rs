//! The order of the variables, which decides whether saturation takes a second or never ends.
//!
//! An event is cheap if all that it touches is low in the diagram, and close together. Simulated annealing looks for an
//! order in which that is so.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::influence::{Influences, WeightedGroups};
use super::projection::Projection;
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::prove::task::{Formula, Task};
use crate::world::{Verb, World};

/// The weights of what any walk reads, and of each counter that ticks, beside 1 for the moves that were tried.
const WALK_GUARDS: f64 = 0.3;
const TICKING: f64 = 0.2;
/// The weight of what changes early in the game. With that low, one sweep up the levels follows the whole story.
const EARLINESS: f64 = 0.4;
/// How far above the lowest item that it counts a tally may go.
const MOST_PASSED: usize = 4;

/// The positions of the variables, from the bottom of the diagram up.
pub fn order(
    world: &World,
    projection: &mut Projection,
    influences: &Influences,
    budget: &mut Budget,
) -> Result<Vec<usize>, Exhausted> {
    let (walks, spans) = read_operators(world, projection);
    let mut heights = WeightedGroups::default();
    let ticking = projection.ticking().into_iter().map(|position| (vec![position], TICKING));
    for (group, weight) in influences
        .groups
        .scaled_to(1.0)
        .chain(walks.scaled_to(WALK_GUARDS))
        .chain(ticking)
        .chain(influences.earliness.scaled_to(EARLINESS))
    {
        heights.add(group, weight);
    }
    let (variables, player) = (&projection.variables, projection.positions[world.player.id]);
    let (mut order, tallies): (Vec<usize>, Vec<usize>) = (0..variables.len())
        .filter(|&position| Some(position) != player)
        .partition(|&position| variables[position].var().is_some());
    order.sort_by_cached_key(|&position| Reverse(heights.weight_of(position).abs().to_bits()));
    let costs = OrderCosts {
        heights: heights.0.into_iter().collect(),
        spans: spans.scaled_to(1.0).collect(),
        variables: variables.len(),
    };
    let mut order = costs.anneal(order, budget)?;
    // A tally goes just below the items that it counts, unless it would then come between a walk and what that changes.
    for tally in tallies {
        let is_counted =
            |&position: &usize| variables[position].var().is_some_and(|var| variables[tally].counts(var));
        let lowest = order.iter().position(is_counted).unwrap_or(0);
        let mut next = order[lowest..].iter().take(MOST_PASSED);
        let passed = next
            .rposition(|position| influences.changed_by_walks.contains(position) && !is_counted(position));
        order.insert(lowest + passed.map_or(0, |last| last + 1), tally);
    }
    Ok(player.into_iter().chain(order).collect())
}

/// What each walk reads, and the variables that each operator ties together. The player's room is left out.
fn read_operators(world: &World, projection: &mut Projection) -> (WeightedGroups, WeightedGroups) {
    let (task, player) = (Arc::clone(&projection.task), projection.positions[world.player.id]);
    let (mut walks, mut ties, mut written_together) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    // For each variable, the items whose taking or dropping reads it.
    let mut handled = vec![BTreeSet::new(); projection.variables.len()];
    for id in [Task::IDLE].into_iter().chain(projection.operators.clone()) {
        let operator = &task.operators[id];
        let (mut own, mut written) =
            (projection.reads(world, operator.guard).variables.clone(), BTreeSet::new());
        for write in projection.writes(operator).into_iter().filter(|write| !write.is_routine) {
            let mut touched = projection.reads(world, write.when).variables.clone();
            touched.extend(projection.positions[write.var]);
            written.extend(projection.positions[write.var]);
            if write.when == Formula::TRUE && id != Task::IDLE {
                own.extend(touched);
            } else {
                ties.insert(touched);
            }
        }
        if let (Verb::Take | Verb::Drop, Some(item)) =
            (operator.action.phrase().verb, operator.action.phrase().item)
        {
            own.iter().for_each(|&position| _ = handled[position].insert(item));
        }
        if id != Task::IDLE && task.destinations(id).next().is_some() {
            walks.insert(own.clone());
        }
        ties.insert(own);
        written_together.insert(written);
    }
    let without_player = |group: BTreeSet<usize>| {
        Vec::from_iter(group.into_iter().filter(|&position| Some(position) != player))
    };
    let (mut walk_groups, mut spans) = (WeightedGroups::default(), WeightedGroups::default());
    walks.into_iter().for_each(|group| walk_groups.add(without_player(group), 1.0));
    // Something that the handling of most items depends on, such as the lamp, cannot be near them all.
    let items = BTreeSet::from_iter(handled.iter().flatten()).len();
    let is_local = |&position: &usize| handled[position].len() < 3 || handled[position].len() * 2 <= items;
    let local = |group: Vec<usize>| {
        if group.len() > 2 { group.into_iter().filter(is_local).collect() } else { group }
    };
    let ties = BTreeSet::from_iter(ties.into_iter().map(without_player).map(local))
        .into_iter()
        .map(|group| (group, 1.0));
    let written = written_together
        .into_iter()
        .map(without_player)
        .filter(|group| group.len() < 5)
        .map(|group| (group, 2.0));
    for (group, weight) in ties.chain(written).filter(|(group, _)| group.len() > 1) {
        let neighbours = (group.len() - 1) as f64;
        spans.add(group, weight / neighbours);
    }
    (walk_groups, spans)
}

/// Weighted groups of variables: those whose highest member should be low, and those that should be close together.
struct OrderCosts {
    heights: Vec<(Vec<usize>, f64)>,
    spans: Vec<(Vec<usize>, f64)>,
    variables: usize,
}

impl OrderCosts {
    fn of(&self, order: &[usize]) -> f64 {
        let mut levels = vec![0; self.variables];
        order.iter().zip(1..).for_each(|(&position, level)| levels[position] = level);
        let highest = |group: &[usize]| group.iter().map(|&position| levels[position]).fold(0, u32::max);
        let lowest =
            |group: &[usize]| group.iter().map(|&position| levels[position]).fold(u32::MAX, u32::min);
        let heights = self.heights.iter().map(|(group, weight)| weight * f64::from(highest(group)));
        let spans =
            self.spans.iter().map(|(group, weight)| weight * f64::from(highest(group) - lowest(group)));
        heights.chain(spans).sum()
    }

    /// Moves blocks of variables at random, and keeps each change that does not cost more than a falling threshold.
    fn anneal(&self, mut order: Vec<usize>, budget: &mut Budget) -> Result<Vec<usize>, Exhausted> {
        const FIRST_THRESHOLD: f64 = 0.06;
        const LONGEST_BLOCK: usize = 5;
        const MOST_TRIES: usize = 20_000;
        let size: usize = self.heights.iter().chain(&self.spans).map(|(group, _)| 2 + group.len()).sum();
        let tries = (8 * order.len() * order.len().saturating_sub(1)).min(MOST_TRIES);
        let (mut cost, mut dice) = (self.of(&order), Dice::new(0));
        for tried in 0..tries {
            budget.spend(1 + size / 600)?;
            let length =
                if dice.chance(0.5) { 1 } else { 1 + dice.below(LONGEST_BLOCK.min(order.len() - 1)) };
            let ([from, to], mut other) =
                ([(); 2].map(|()| dice.below(order.len() - length + 1)), order.clone());
            let mut block: Vec<usize> = other.drain(from..from + length).collect();
            if dice.chance(0.5) {
                block.reverse();
            }
            other.splice(to..to, block);
            // The last quarter of the tries keep only what is no worse.
            let heat = (1.0 - 4.0 * tried as f64 / (3 * tries) as f64).max(0.0);
            let other_cost = self.of(&other);
            if other_cost <= cost + FIRST_THRESHOLD * heat * dice.below(100) as f64 / 100.0 {
                (order, cost) = (other, other_cost);
            }
        }
        Ok(order)
    }
}
