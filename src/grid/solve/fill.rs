//! Number filling, or Lee's algorithm.

use super::walker::{Visit, WalkResult, Walker};
use crate::base::budget::Budget;
use crate::world::{Direction, RoomId, World};

/// A shortest route to the goal.
pub fn fill(world: &World, budget: &mut Budget, watch: &mut dyn FnMut(Visit)) -> WalkResult {
    let mut walker = Walker::new(world);
    watch(Visit::Numbered(world.start(), 0));
    // The rooms numbered n are `rooms[starts[n]..starts[n + 1]]`.
    let (mut rooms, mut starts) = (vec![world.start()], vec![0]);
    loop {
        let wave = starts[starts.len() - 1]..rooms.len();
        if let Some(goal) = world.goal.filter(|goal| rooms[wave.clone()].contains(goal)) {
            return Ok(walk_down(&mut walker, &rooms, &starts, goal));
        }
        if wave.is_empty() {
            return Ok(None);
        }
        budget.spend(wave.len())?;
        starts.push(wave.end);
        for at in wave {
            for &direction in world.kind.directions() {
                if let Some(next) = walker.discover(rooms[at], direction) {
                    watch(Visit::Numbered(next, starts.len() as u32 - 1));
                    rooms.push(next);
                }
            }
        }
    }
}

/// Links can be one-way, so each step looks for a room, one number lower, that leads here.
fn walk_down(
    walker: &mut Walker,
    rooms: &[RoomId],
    starts: &[usize],
    goal: RoomId,
) -> Option<Vec<Direction>> {
    let directions = walker.world.kind.directions();
    let mut route = Vec::with_capacity(starts.len());
    let mut here = goal;
    for wave in starts.windows(2).rev() {
        let lower = &rooms[wave[0]..wave[1]];
        let mut steps = lower.iter().flat_map(|&room| directions.iter().map(move |&way| (room, way)));
        let (room, way) = steps.find(|&(room, way)| walker.go(room, way) == Some(here))?;
        route.push(way);
        here = room;
    }
    route.reverse();
    Some(route)
}
