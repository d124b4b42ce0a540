//! The obvious first steps that players leave out, such as opening a door before walking through it.

use crate::engine::{Action, Refusal, Scene, State, Store, step};
use crate::world::{Direction, Hindrance, ItemId, Place, Stock, Verb, World};

/// The moves that would clear the way for a refused action. They are tried on a copy of the state, so that
/// an action that would still be refused costs nothing.
pub fn implicit_actions<'w>(
    world: &'w World,
    state: &State,
    action: Action,
    refusal: Refusal<'w>,
) -> Result<Vec<Action>, Refusal<'w>> {
    let first = remedy(Scene::new(world, state), action, refusal).ok_or(refusal)?;
    let (mut trial, room) = (state.clone(), Scene::new(world, state).here());
    let (mut done, mut wanted) = (Vec::new(), vec![action, first]);
    while let Some(&next) = wanted.last() {
        match step(world, &mut trial, next, &mut ()) {
            Ok(_) if wanted.len() == 1 => break,
            Ok(moved) => {
                done.extend(wanted.pop());
                if moved.ending.is_some() || Scene::new(world, &trial).here() != room {
                    break;
                }
            }
            // The moves so far have had a result of their own, such as a guard who seizes what was taken out.
            Err(Refusal::OutOfReach(_)) if !done.is_empty() => break,
            Err(refusal) => match remedy(Scene::new(world, &trial), next, refusal) {
                // The remedy has been tried, so a rule must have changed its result. Play the moves so far, and stop.
                Some(remedy) if done.contains(&remedy) || wanted.contains(&remedy) => break,
                Some(remedy) => wanted.push(remedy),
                None => return Err(refusal),
            },
        }
    }
    Ok(done)
}

/// Why `last` would be refused, if the moves before it would work and leave the player in the room.
pub fn refusal_after<'w>(
    world: &'w World,
    state: &State,
    before: &[Action],
    last: Action,
) -> Option<Refusal<'w>> {
    let (mut trial, room) = (state.clone(), Scene::new(world, state).here());
    for &action in before.iter().chain([&last]) {
        let implicit = match step(world, &mut trial.clone(), action, &mut ()) {
            Ok(_) => Vec::new(),
            Err(refusal) => match implicit_actions(world, &trial, action, refusal) {
                Ok(implicit) => implicit,
                Err(refusal) => return (action == last).then_some(refusal),
            },
        };
        for next in implicit.into_iter().chain([action]) {
            match step(world, &mut trial, next, &mut ()) {
                Ok(moved) if moved.ending.is_none() && Scene::new(world, &trial).here() == room => {}
                Ok(_) => return None,
                Err(refusal) => return (action == last).then_some(refusal),
            }
        }
    }
    None
}

fn remedy(scene: Scene<State>, action: Action, refusal: Refusal) -> Option<Action> {
    match (action.phrase().verb, refusal) {
        (Verb::Go | Verb::Put, Refusal::Closed(item)) => Some(Action::on(Verb::Open, item)),
        (Verb::Go | Verb::Put | Verb::Open, Refusal::Locked(item)) => {
            Some(Action::with(Verb::Unlock, item, scene.key_at_hand(item)?))
        }
        (Verb::Lock, Refusal::StandsOpen(item)) => Some(Action::on(Verb::Close, item)),
        (_, Refusal::Hindered(Hindrance::Inside, item)) => enter_or_exit(scene.world, Stock::Exit, item),
        (_, Refusal::Hindered(Hindrance::NotOnTheFloor, item)) if scene.is_at(item, Place::Held) => {
            Some(Action::on(Verb::Drop, item))
        }
        (verb, Refusal::Closed(item)) if scene.world.boards(verb, item) => Some(Action::on(Verb::Open, item)),
        (Verb::Drop, _) => None,
        (_, Refusal::NotHeld(item)) if scene.is_at(item, Place::Worn) => Some(Action::on(Verb::Remove, item)),
        (_, Refusal::NotHeld(item)) => Some(Action::on(Verb::Take, item)),
        _ => None,
    }
}

/// `way` is `enter` or `exit`.
pub(super) fn enter_or_exit(world: &World, way: Stock, item: ItemId) -> Option<Action> {
    world.stock_verb(way).map(|verb| Action::on(verb, item))
}

/// What can be entered here, other than what the player is in.
pub(super) fn seats(scene: Scene<impl Store>) -> Vec<ItemId> {
    let is_free = |&item: &ItemId| {
        scene.is_at(item, Place::Room(scene.here())) && scene.reaches(item) && scene.inside() != Some(item)
    };
    scene.world.enterables.iter().copied().filter(is_free).collect()
}

/// What `in` or `out` meant, if it does not work as a direction.
pub fn substitute(scene: Scene<impl Store>, action: Action, refusal: Refusal) -> Option<Action> {
    // A rule against walking is not about a way that does not exist.
    let refusal = match (action, refusal) {
        (Action::Go(way), Refusal::Authored(_)) if scene.choices().all(|(typed, ..)| typed != way) => {
            Refusal::NoExit
        }
        _ => refusal,
    };
    match (action, refusal) {
        (Action::Go(Direction::Out), Refusal::NoExit | Refusal::Hindered(Hindrance::Inside, _)) => {
            enter_or_exit(scene.world, Stock::Exit, scene.inside()?)
        }
        (Action::Go(Direction::In), Refusal::NoExit) => match seats(scene)[..] {
            [only] => enter_or_exit(scene.world, Stock::Enter, only),
            _ => None,
        },
        _ => None,
    }
}
