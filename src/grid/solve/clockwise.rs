//! Depth-first search with an explicit stack.

use super::walker::{Visit, Walker};
use crate::base::budget::{Budget, Exhausted};
use crate::world::{Direction, World};

/// A route to the goal, which need not be a shortest one.
pub fn clockwise(
    world: &World,
    budget: &mut Budget,
    watch: &mut dyn FnMut(Visit),
) -> Result<Option<Vec<Direction>>, Exhausted> {
    let mut walker = Walker::new(world);
    let directions = walker.world.kind.directions();
    let mut visited = vec![false; walker.world.kind.room_count()];
    visited[walker.world.kind.room_index(world.start())] = true;
    watch(Visit::Entered(world.start()));
    // Each place, with how many directions have been tried there.
    let mut stack = vec![(world.start(), 0u8)];
    while let Some((place, tried)) = stack.last_mut() {
        if Some(*place) == world.goal {
            stack.pop();
            return Ok(Some(
                stack.into_iter().map(|(_, tried)| directions[usize::from(tried) - 1]).collect(),
            ));
        }
        let Some(&direction) = directions.get(usize::from(*tried)) else {
            watch(Visit::Abandoned(*place));
            stack.pop();
            budget.spend(1)?;
            continue;
        };
        *tried += 1;
        if let Some(next) =
            walker.go(*place, direction).filter(|&next| !visited[walker.world.kind.room_index(next)])
        {
            visited[walker.world.kind.room_index(next)] = true;
            watch(Visit::Entered(next));
            stack.push((next, 0));
        }
    }
    Ok(None)
}
