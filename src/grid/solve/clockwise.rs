//! Depth-first search with an explicit stack.

use super::walker::{Visit, WalkResult, Walker};
use crate::base::budget::Budget;
use crate::world::World;

/// A route to the goal, which need not be a shortest one.
pub fn clockwise(world: &World, budget: &mut Budget, watch: &mut dyn FnMut(Visit)) -> WalkResult {
    let mut walker = Walker::new(world);
    let directions = world.kind.directions();
    watch(Visit::Entered(world.start()));
    // Each place, with how many directions have been tried there.
    let mut stack = vec![(world.start(), 0u8)];
    while let Some((place, tried)) = stack.last_mut() {
        if Some(*place) == world.goal {
            stack.pop();
            let route = stack.into_iter().map(|(_, tried)| directions[usize::from(tried) - 1]);
            return Ok(Some(route.collect()));
        }
        let Some(&direction) = directions.get(usize::from(*tried)) else {
            watch(Visit::Abandoned(*place));
            stack.pop();
            budget.spend(1)?;
            continue;
        };
        *tried += 1;
        if let Some(next) = walker.discover(*place, direction) {
            watch(Visit::Entered(next));
            stack.push((next, 0));
        }
    }
    Ok(None)
}
