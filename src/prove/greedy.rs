//! Finds some win quickly by always pressing on from the state that has got furthest. It proves nothing when
//! it fails.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::model::Model;
use super::outlook::Outlook;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, State, Store};
use crate::world::{Place, RoomId, Setting, Var, World};

/// How much has been achieved: things picked up, doors opened, flags set.
fn progress(model: &Model, state: &State) -> u32 {
    let world = model.world;
    let items = world.items.iter().filter(|item| model.relevance.keeps(item.place)).map(|item| {
        let place = match Place::from_code(state.get(item.place)) {
            Place::Held | Place::Worn | Place::OffStage => 2,
            _ => u32::from(state.get(item.place) != item.place.start),
        };
        let lid = item.lid.map_or(0, |lid| Setting::Locked.code() - state.get(lid));
        place + lid + u32::from(item.switch.is_some_and(|switch| state.is(switch, Setting::On.code())))
    });
    items.chain(milestones(world).map(|var| 3 * u32::from(state.get(var) != var.start))).sum()
}

pub fn greedy(model: &Model, start: &State, budget: &mut Budget) -> Result<Option<Vec<Action>>, Exhausted> {
    let world = model.world;
    let timeless = |state: &State| state.clone().with_clocks_put_back(world);
    // Each node is a state, and the node and move that led to it.
    let mut nodes: Vec<(State, Option<(usize, Action)>)> = vec![(start.clone(), None)];
    let mut seen = FxHashSet::from_iter([timeless(start)]);
    let mut queue = BinaryHeap::from([(0, Reverse(0))]);
    while let Some((_, Reverse(number))) = queue.pop() {
        let (state, came_by) = nodes[number].clone();
        if nodes.len() * (state.words().len() * 16 + 160) > budget.memory {
            return Err(Exhausted::Memory);
        }
        if came_by.is_some_and(|(parent, _)| may_have_spoiled(world, &nodes[parent].0, &state))
            && !Outlook::of_state(world, &state, budget)?.can_win
        {
            continue;
        }
        let (mut win, before) = (None, nodes.len());
        model.successors(&state, &mut state.clone(), |action, ending, next| match ending {
            Some(Ending::Won) => win = win.or(Some(action)),
            None if seen.insert(timeless(next)) => {
                queue.push((progress(model, next), Reverse(nodes.len())));
                nodes.push((next.clone(), Some((number, action))));
            }
            _ => {}
        });
        budget.spend(model.cost() * (1 + (nodes.len() - before) / 2))?;
        if let Some(last) = win {
            let steps = std::iter::successors(Some((number, last)), |&(node, _)| nodes[node].1);
            return Ok(Some(steps.map(|(_, action)| action).collect::<Vec<_>>().into_iter().rev().collect()));
        }
    }
    Ok(None)
}

/// Whether a move was of the kind that burns bridges: one with no obvious way back, or one that a rule took over.
pub fn may_have_spoiled(world: &World, before: &State, state: &State) -> bool {
    let (from, to) = (before.get(world.player), state.get(world.player));
    let has_way_back = world.exits(RoomId(to)).iter().any(|exit| exit.to.0 == from);
    from != to && !has_way_back || milestones(world).any(|var| before.get(var) != state.get(var))
}

fn milestones(world: &World) -> impl Iterator<Item = Var> {
    let counters = world.counters.iter().filter(|counter| !counter.is_clock).map(|counter| counter.var);
    world
        .flags
        .iter()
        .map(|flag| flag.var)
        .chain(world.rules.iter().filter_map(|rule| rule.spent))
        .chain(counters)
}
