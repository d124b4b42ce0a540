//! Number filling, or Lee's algorithm.

use super::walker::{Visit, Walker};
use crate::base::budget::{Budget, Exhausted};
use crate::world::{Direction, RoomId, World};

/// A shortest route to the goal.
pub fn fill(
    world: &World,
    budget: &mut Budget,
    watch: &mut dyn FnMut(Visit),
) -> Result<Option<Vec<Direction>>, Exhausted> {
    let mut walker = Walker::new(world);
    let mut numbered = vec![false; walker.world.kind.room_count()];
    numbered[walker.world.kind.room_index(world.start())] = true;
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
            for &direction in walker.world.kind.directions() {
                if let Some(next) = walker
                    .go(rooms[at], direction)
                    .filter(|&next| !numbered[walker.world.kind.room_index(next)])
                {
                    numbered[walker.world.kind.room_index(next)] = true;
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
    mut here: RoomId,
) -> Option<Vec<Direction>> {
    let mut route = Vec::with_capacity(starts.len());
    for wave in starts.windows(2).rev() {
        let directions = walker.world.kind.directions();
        let mut steps = rooms[wave[0]..wave[1]]
            .iter()
            .flat_map(|&room| directions.iter().map(move |&direction| (room, direction)));
        let (room, direction) = steps.find(|&(room, direction)| walker.go(room, direction) == Some(here))?;
        route.push(direction);
        here = room;
    }
    route.reverse();
    Some(route)
}
