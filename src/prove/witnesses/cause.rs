//! What in a world is to blame for a fatal move. Dead ends with one cause are one problem.

use super::Witness;
use super::changes::{RuleChange, Suspicion, changes, lasting_rules};
use crate::engine::{Action, Scene, State, VerbPhrase, can_leave, step, travel, typed_for};
use crate::prove::task::WAIT;
use crate::world::{Exit, ItemId, LinkId, Phase, RoomId, RuleId, Verb, World};

/// How many moves ahead a countdown is followed to see what it does.
const HORIZON: usize = 64;
/// How many moves before the fatal one a mistake is looked for.
const MOST_MOVES_BACK: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// One written rule, whatever it is used on.
    Rule(RuleId),
    Link(LinkId),
    /// Dropping anything in the dark.
    Darkness,
    /// A built-in action, with the door, lamp or holder that it is done to. What is merely carried makes no difference.
    BuiltIn(Verb, Option<ItemId>),
}

/// An earlier move of a witness, after which the harm needed only time.
pub struct Mistake {
    pub action: Action,
    pub room: RoomId,
    /// The rule by which it does so, if any.
    pub rule: Option<RuleId>,
}

impl Cause {
    pub fn of(world: &World, before: &State, action: Action) -> Cause {
        let (phrase, attempt) = (action.phrase(), MoveOrWait::new(world, before, action));
        let (exit, rule) = (attempt.exit(), attempt.own_rule());
        let is_dropped_in_the_dark = phrase.verb == Verb::Drop && Scene::new(world, &attempt.after).is_dark();
        match (exit, rule) {
            (Some(exit), _) if attempt.ways_back().next().is_none() => Cause::Link(exit.link),
            _ if let Some(timer) = attempt.timer() => Cause::rule(world, timer),
            (_, Some(rule)) if !(is_dropped_in_the_dark && world.rules[rule].is_after_every_move()) => {
                Cause::rule(world, rule)
            }
            (Some(exit), _) => Cause::Link(exit.link),
            _ if is_dropped_in_the_dark => Cause::Darkness,
            _ => match phrase.verb {
                Verb::Take | Verb::Drop | Verb::Wear | Verb::Remove => Cause::BuiltIn(phrase.verb, None),
                Verb::Put => Cause::BuiltIn(phrase.verb, phrase.second),
                _ => Cause::BuiltIn(phrase.verb, phrase.item),
            },
        }
    }

    /// A written rule may have become many, side by side. The first stands for them all.
    fn rule(world: &World, rule: RuleId) -> Cause {
        let earlier = (0..rule.0).rev().map(RuleId);
        let copies = earlier.take_while(|&other| world.rules[other].span == world.rules[rule].span);
        Cause::Rule(copies.last().unwrap_or(rule))
    }
}

/// A move, beside what waiting would have done in its place.
struct MoveOrWait<'a> {
    world: &'a World,
    before: &'a State,
    action: Action,
    after: State,
    waited: State,
    /// Those that waiting would not have made.
    own_changes: Vec<RuleChange>,
    waiting_changes: Vec<RuleChange>,
}

impl<'a> MoveOrWait<'a> {
    fn new(world: &'a World, before: &'a State, action: Action) -> Self {
        let [(mut own_changes, after), (waiting_changes, waited)] =
            [action, WAIT].map(|action| changes(world, before, action));
        own_changes
            .retain(|own| !world.rules[own.rule].is_after_every_move() || !waiting_changes.contains(own));
        MoveOrWait { world, before, action, after, waited, own_changes, waiting_changes }
    }

    fn room(&self, state: &State) -> RoomId {
        Scene::new(self.world, state).here()
    }

    fn then(&self, state: &State, action: Action) -> Option<State> {
        let mut next = state.clone();
        step(self.world, &mut next, action, &mut ()).ok().map(|_| next)
    }

    /// The exit that the player has gone through.
    fn exit(&self) -> Option<&'a Exit> {
        let (world, scene) = (self.world, Scene::new(self.world, self.before));
        let Action::Go(typed) = self.action else { return None };
        let link = scene.way_out(travel(world.behaviour(scene.here()), typed)?)?.1?;
        let exit =
            world.exits(scene.here()).iter().find(|exit| std::ptr::eq(&world.links()[exit.link], link));
        exit.filter(|exit| exit.to == self.room(&self.after) && exit.to != scene.here())
    }

    /// The walks that the map has from the new room to the old one, open or not.
    fn ways_back(&self) -> impl Iterator<Item = Action> {
        let here = self.room(&self.after);
        let behaviour = self.world.behaviour(here);
        let exits = self.world.exits(here).iter().filter(|exit| exit.to == self.room(self.before));
        let usable = exits.filter(move |exit| can_leave(behaviour, exit.direction));
        usable.map(move |exit| Action::Go(typed_for(behaviour, exit.direction)))
    }

    /// The rule that makes the gravest of the move's own changes. One that only gives points once, or keeps count of
    /// every move, is not the culprit.
    fn own_rule(&self) -> Option<RuleId> {
        let weighed = self.own_changes.iter().filter_map(|change| {
            let (rule, suspicion) = (&self.world.rules[change.rule], change.suspicion(self.world));
            let is_harmless = suspicion == Suspicion::Spends && rule.phase == Phase::After
                || suspicion == Suspicion::Counts && rule.is_after_every_move();
            (!is_harmless).then_some((
                suspicion >= Suspicion::Counts,
                rule.is_after_every_move(),
                suspicion,
                change.rule,
            ))
        });
        weighed.min().map(|(.., rule)| rule)
    }

    /// Whether the move does no more than a wait, or can be taken back.
    fn costs_only_time(&self) -> bool {
        let (phrase, waited_twice) = (self.action.phrase(), self.then(&self.waited, WAIT));
        let undoings =
            phrase.verb.opposite().map(|verb| Action::Do(VerbPhrase { verb, ..phrase })).into_iter();
        let undoings = undoings.chain(phrase.item.map(|item| Action::on(Verb::Take, item)));
        let is_undone = |undoing| waited_twice.is_some() && self.then(&self.after, undoing) == waited_twice;
        let leads_back =
            |way| self.then(&self.after, way).is_some_and(|back| self.room(&back) == self.room(self.before));
        undoings.chain(self.ways_back()).any(is_undone)
            || self.own_rule().is_none() && (self.after == self.waited || self.ways_back().any(leads_back))
    }

    /// The rule to blame, if the harm is done by one that waiting would fire too.
    fn timer(&self) -> Option<RuleId> {
        let (world, mut changes) = (self.world, self.waiting_changes.iter());
        if self.costs_only_time() {
            let gravest = changes.min_by_key(|change| change.suspicion(world)).map(|change| change.rule);
            return lasting_rules(world, self.before, HORIZON).first().copied().or(gravest);
        }
        // A guard who throws the player out makes whatever has just been put down or locked matter.
        let is_thrown_out = self.own_rule().is_none() && self.room(&self.after) == self.room(&self.waited);
        changes.find(|change| is_thrown_out && change.var == world.player).map(|change| change.rule)
    }
}

impl Witness {
    /// Where an author's timer does the harm: the move since which waiting would have let it. `None` if that is so from the
    /// start, or only since the fatal move.
    pub fn mistake(&self, world: &World) -> Option<Mistake> {
        let is_timer = matches!(self.cause, Cause::Rule(rule) if world.rules[rule].is_after_every_move() && world.rules[rule].is_authored());
        if !is_timer || !MoveOrWait::new(world, &self.before, self.fatal).costs_only_time() {
            return None;
        }
        let (mut state, mut history) = (State::start(world), Vec::new());
        for (position, &action) in self.approach.iter().enumerate() {
            if position + MOST_MOVES_BACK >= self.approach.len() {
                history.push((state.clone(), action));
            }
            step(world, &mut state, action, &mut ()).ok()?;
        }
        let is_looming = |state: &State, moves_before: usize| {
            let rules = lasting_rules(world, state, HORIZON + moves_before);
            rules.into_iter().any(|rule| Cause::rule(world, rule) == self.cause)
        };
        let mut latest_first = is_looming(&self.before, 0).then(|| history.iter().rev().zip(1..))?;
        let ((before, action), moves) =
            latest_first.find(|&((state, _), moves)| !is_looming(state, moves))?;
        let attempt = Some(MoveOrWait::new(world, before, *action))
            .filter(|one| !is_looming(&one.waited, moves - 1))?;
        let rule = attempt.own_rule();
        Some(Mistake { action: *action, room: Scene::new(world, before).here(), rule })
    }
}
