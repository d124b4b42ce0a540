//! Shortens a list of moves by leaving out needless errands and walking straight between the rest.

use rustc_hash::FxHashSet;

use super::model::Model;
use crate::budget::Budget;
use crate::engine::{Action, Ending, Scene, State, Store};
use crate::world::{ItemId, RoomId};

/// A move that is more than a step from one room to the next, and where it is made.
type Errand = (RoomId, Action);
/// Picks out errands to leave out, by position or by what they are.
type Omission<'a> = &'a dyn Fn(usize, &Errand) -> bool;

/// Searches outwards by plain walking, which changes nothing but the room and clocks. `passes` may veto a step.
/// Gives the first thing that `look` finds, and the walk to where it found it.
pub fn walk_until<T>(
    model: &Model,
    start: &State,
    mut passes: impl FnMut(&State, Action) -> bool,
    mut look: impl FnMut(&State) -> Option<T>,
) -> Option<(T, Vec<Action>, State)> {
    let world = model.world;
    let mut visited = vec![(start.clone(), None::<(usize, Action)>)];
    let mut seen = FxHashSet::from_iter([start.get(world.player)]);
    let mut next = start.clone();
    let mut at = 0;
    while let Some((state, came_by)) = visited.get(at).cloned() {
        if let Some(found) = look(&state) {
            let mut walk: Vec<Action> = std::iter::successors(came_by, |&(earlier, _)| visited[earlier].1)
                .map(|(_, step)| step)
                .collect();
            walk.reverse();
            return Some((found, walk, state));
        }
        for action in model.repertoire.directions(world, Scene::new(world, &state).here()).map(Action::Go) {
            if model.play(&state, action, &mut next) == Some(None)
                && !seen.contains(&next.get(world.player))
                && is_plain_step(model, &state, &next)
                && passes(&state, action)
            {
                seen.insert(next.get(world.player));
                visited.push((next.clone(), Some((at, action))));
            }
        }
        at += 1;
    }
    None
}

pub fn is_plain_step(model: &Model, before: &State, after: &State) -> bool {
    let mut back = after.clone();
    model
        .clocks()
        .map(|clock| clock.var)
        .chain([model.world.player])
        .for_each(|var| back.set(var, before.get(var)));
    before.get(model.world.player) != after.get(model.world.player) && back == *before
}

pub struct Polisher<'a> {
    pub model: &'a Model<'a>,
    pub start: &'a State,
    /// Whether the state before the last move, and that move's result, still serve.
    pub serves: &'a dyn Fn(&State, Option<Ending>, &State) -> bool,
}

impl Polisher<'_> {
    /// Never longer than `moves`, and always with the same last move. It stops early when the budget does.
    pub fn polish(&self, moves: Vec<Action>, budget: &mut Budget) -> Vec<Action> {
        let mut errands = self.errands(&moves);
        let mut best =
            self.perform(&errands, budget).filter(|tidier| tidier.len() <= moves.len()).unwrap_or(moves);
        let mut at = errands.len().saturating_sub(1);
        while at > 0 && budget.spend(0).is_ok() {
            at -= 1;
            // Try without everything about this item, then without this errand and its neighbour, then without it alone.
            let item = errands[at].1.deed().item;
            let concerns = |errand: &Errand, item: ItemId| errand.1.deed().items().any(|named| named == item);
            let is_last_about_item = item.is_some_and(|item| {
                !errands[at + 1..errands.len() - 1].iter().any(|errand| concerns(errand, item))
            });
            let earlier =
                errands[..at].iter().rposition(|errand| item.is_some() && errand.1.deed().item == item);
            let omissions: [Omission; 3] = [
                &|_, errand| is_last_about_item && item.is_some_and(|item| concerns(errand, item)),
                &|position, _| earlier.is_some() && (position == at || Some(position) == earlier),
                &|position, _| position == at,
            ];
            let shorter = omissions.into_iter().find_map(|omits| {
                let kept = errands
                    .iter()
                    .enumerate()
                    .filter(|&(position, errand)| position + 1 == errands.len() || !omits(position, errand));
                let fewer: Vec<Errand> = kept.map(|(_, &errand)| errand).collect();
                let moves = (fewer.len() < errands.len()).then(|| self.perform(&fewer, budget))??;
                (moves.len() < best.len()).then_some((fewer, moves))
            });
            if let Some((fewer, moves)) = shorter {
                at = (at + 1 + fewer.len()).saturating_sub(errands.len());
                (errands, best) = (fewer, moves);
            }
        }
        best
    }

    fn errands(&self, moves: &[Action]) -> Vec<Errand> {
        let (mut state, mut next) = (self.start.clone(), self.start.clone());
        let mut errands = Vec::new();
        for (position, &action) in moves.iter().enumerate() {
            self.model.play(&state, action, &mut next);
            if position + 1 == moves.len()
                || !matches!(action, Action::Go(_))
                || !is_plain_step(self.model, &state, &next)
            {
                errands.push((Scene::new(self.model.world, &state).here(), action));
            }
            std::mem::swap(&mut state, &mut next);
        }
        errands
    }

    fn perform(&self, errands: &[Errand], budget: &mut Budget) -> Option<Vec<Action>> {
        let (mut state, mut moves) = (self.start.clone(), Vec::new());
        for (position, &(room, action)) in errands.iter().enumerate() {
            let mut looked = 0;
            let arrived = walk_until(
                self.model,
                &state,
                |_, _| true,
                |state| {
                    looked += 1;
                    state.is(self.model.world.player, room.0).then_some(())
                },
            );
            budget.spend(looked).ok()?;
            let ((), walk, there) = arrived?;
            let ending = self.model.play(&there, action, &mut state)?;
            moves.extend(walk.into_iter().chain([action]));
            if position + 1 == errands.len() {
                return (self.serves)(&there, ending, &state).then_some(moves);
            }
            ending.is_none().then_some(())?;
        }
        None
    }
}
