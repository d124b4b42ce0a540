//! Puts moves into commands that a player would type. Where a rule takes any second item, a search names
//! whichever comes first, as in `burn letter with letter`.

use crate::engine::{Action, Scene, State, VerbPhrase, step};
use crate::prove::search::FiredRules;
use crate::world::{ItemId, Phase, Shape, Verb, World};

/// Every state on the way stays just as it was.
pub fn reword<'a>(world: &World, start: &State, moves: impl IntoIterator<Item = &'a mut Action>) {
    let mut state = start.clone();
    for action in moves {
        *action = natural(world, &state, *action).unwrap_or(*action);
        let _ = step(world, &mut state, *action, &mut ());
    }
}

/// A better command that fires the same rules to the same effect.
fn natural(world: &World, state: &State, action: Action) -> Option<Action> {
    let (phrase, scene) = (action.phrase(), Scene::new(world, state));
    let (first, second) = phrase.item.zip(phrase.second)?;
    let outcome = |phrase| {
        let (mut after, mut fired) = (state.clone(), FiredRules::default());
        step(world, &mut after, Action::Do(phrase), &mut fired).ok().map(|_| (after, fired.0))
    };
    let original = outcome(phrase)?;
    let rule = original.1.iter().map(|&rule| &world.rules[rule]).find(|rule| rule.phase == Phase::Instead)?;
    let is_asked_for = |item: ItemId| {
        let mut is_named = false;
        for condition in &rule.when {
            condition.each_part(&mut |part| is_named |= part.items().any(|named| named == item));
        }
        is_named
    };
    let mut others: Vec<ItemId> =
        world.items.ids().filter(|&other| other != first && scene.reaches(other)).collect();
    others.sort_by_key(|&other| {
        let can_receive = matches!(phrase.verb, Verb::Give | Verb::Show) && world.items[other].is_person();
        (!can_receive, !is_asked_for(other), !scene.is_held_or_worn(other))
    });
    let shorter =
        world.shapes(phrase.verb).contains(&Shape::Item).then_some(VerbPhrase { second: None, ..phrase });
    let with_other = others.iter().map(|&other| VerbPhrase { second: Some(other), ..phrase });
    let of_other =
        others.iter().filter(|_| first == second).map(|&other| VerbPhrase { item: Some(other), ..phrase });
    let mut choices = shorter.into_iter().chain(with_other).chain(of_other);
    choices.find(|&choice| outcome(choice).as_ref() == Some(&original)).map(Action::Do)
}
