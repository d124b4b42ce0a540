//! What in a world is to blame for a fatal move. Dead ends with one cause are one problem.

use crate::engine::{Action, Scene, State, can_leave, step, travel};
use crate::prove::search::FiredRules;
use crate::prove::task::WAIT;
use crate::world::{Effect, ItemId, LinkId, RuleId, Verb, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// With the item that the command was about.
    Rule(RuleId, Option<ItemId>),
    Link(LinkId),
    /// A built-in action. All that is dropped in the dark has one cause, with no item.
    Deed(Verb, Option<ItemId>),
}

/// The rules that a move fires to any effect but words, and the state after it.
fn play(world: &World, before: &State, action: Action) -> (Vec<RuleId>, State) {
    let (mut after, mut fired) = (before.clone(), FiredRules::default());
    let _ = step(world, &mut after, action, &mut fired);
    fired.0.retain(|&rule| world.rules[rule].is_authored() && world.rules[rule].changes_state());
    (fired.0, after)
}

impl Cause {
    pub fn of(world: &World, before: &State, action: Action) -> Cause {
        let ((mut fired, after), deed) = (play(world, before, action), action.deed());
        let (scene, after) = (Scene::new(world, before), Scene::new(world, &after));
        let way =
            if let Action::Go(typed) = action { travel(world.behaviour(scene.here()), typed) } else { None };
        let link = way.and_then(|way| scene.way_out(way)?.1).filter(|_| after.here() != scene.here());
        let link = link.and_then(|link| {
            world.exits(scene.here()).iter().find(|exit| std::ptr::eq(&world.links()[exit.link], link))
        });
        let has_way_back = world
            .exits(after.here())
            .iter()
            .any(|exit| exit.to == scene.here() && can_leave(world.behaviour(after.here()), exit.direction));
        if action != WAIT && fired.iter().any(|&rule| world.rules[rule].is_after_every_move()) {
            let (anyway, _) = play(world, before, WAIT);
            fired.retain(|rule| !world.rules[*rule].is_after_every_move() || !anyway.contains(rule));
        }
        // A rule that only keeps count, or only gives points once, is seldom the culprit.
        let does_more_than_count = |&rule: &RuleId| {
            world.rules[rule].has_effect(|effect| {
                !matches!(
                    effect,
                    Effect::Add(..) | Effect::Say(_) | Effect::Tell(_) | Effect::Score(_) | Effect::If(..)
                )
            })
        };
        let weight = |rule: &RuleId| (!does_more_than_count(rule), world.rules[*rule].is_after_every_move());
        let is_dropped_in_the_dark = deed.verb == Verb::Drop && after.is_dark();
        match (fired.into_iter().min_by_key(weight), link) {
            (_, Some(exit)) if !has_way_back && exit.to == after.here() => Cause::Link(exit.link),
            (Some(rule), _)
                if !weight(&rule).1 || !is_dropped_in_the_dark && (link.is_none() || !weight(&rule).0) =>
            {
                Cause::Rule(rule, deed.item.filter(|_| !world.rules[rule].is_after_every_move()))
            }
            (_, Some(exit)) => Cause::Link(exit.link),
            (_, None) => Cause::Deed(deed.verb, deed.item.filter(|_| !is_dropped_in_the_dark)),
        }
    }
}
