//! What the players so far have learnt: the kinds of move that there are, where to make each, and which are fatal.

use rustc_hash::FxHashMap;

use super::player::Player;
use crate::base::dice::Dice;
use crate::engine::{Action, Scene, State, step};
use crate::prove::search::{FiredRules, Simulator};
use crate::world::{ItemId, RoomId, RuleId, Verb, World};

/// An opening gives way to another of its kind this often, if that is at most so many moves further from its route.
const REPLACING: f64 = 0.1;
const MOST_STRAYING: usize = 8;

/// Moves of one kind tend to have like results.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MoveKind {
    pub verb: Verb,
    item: Option<ItemId>,
    /// The first that it fires, but for those that follow every move.
    pub rule: Option<RuleId>,
    /// The rooms that it leads from and to.
    pub way: Option<(RoomId, RoomId)>,
    ends_in_the_dark: bool,
}

impl MoveKind {
    /// `None` if the move is refused, changes nothing or ends the game.
    pub fn of(simulator: &Simulator, state: &State, action: Action) -> Option<MoveKind> {
        let (world, deed, mut after, mut fired) =
            (simulator.world, action.deed(), state.clone(), FiredRules::default());
        simulator.count(1);
        step(world, &mut after, action, &mut fired).ok().filter(|moved| moved.ending.is_none())?;
        simulator.count(1);
        let (from, to) = (simulator.room(state), simulator.room(&after));
        let is_its_own = |&rule: &RuleId| !world.rules[rule].is_after_every_move() && world.rules[rule].changes_state();
        (after != *state).then(|| MoveKind {
            verb: deed.verb,
            item: deed.item,
            rule: fired.0.into_iter().find(is_its_own),
            way: (from != to).then_some((from, to)),
            ends_in_the_dark: from == to && Scene::new(world, &after).is_dark(),
        })
    }

    /// Whether it is plain walking or carrying, which players do enough of anyway.
    fn is_routine(self, world: &World) -> bool {
        let has_way_back = |(from, to)| {
            world.exits(to).iter().any(|exit| exit.to == from && world.links()[exit.link].when.is_empty())
        };
        let is_carrying = matches!(self.verb, Verb::Take | Verb::Drop | Verb::Put) && !self.ends_in_the_dark;
        self.rule.is_none() && self.way.map_or(is_carrying, has_way_back)
    }
}

/// A game in which a move can be made.
#[derive(Clone)]
pub struct Opening {
    pub player: Player,
    pub action: Action,
    pub kind: MoveKind,
    /// How many players have begun here.
    pub uses: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Record {
    pub tries: usize,
    pub is_known_to_be_fatal: bool,
    /// Its position among the openings of its verb.
    opening: Option<usize>,
}

#[derive(Default)]
pub struct Experience {
    records: FxHashMap<MoveKind, Record>,
    /// One for each kind of move that is not routine, by verb.
    openings: Vec<(Verb, Vec<Opening>)>,
}

impl Experience {
    pub fn kinds(&self) -> usize {
        self.records.len()
    }

    pub fn of(&mut self, kind: MoveKind) -> &mut Record {
        self.records.entry(kind).or_default()
    }

    /// Notes that the player could make this move.
    pub fn notice(&mut self, world: &World, player: &Player, (action, kind): (Action, MoveKind), dice: &mut Dice) {
        let known = self.records.get(&kind).and_then(|record| record.opening);
        if known.is_some() && !dice.chance(REPLACING) || kind.is_routine(world) {
            return;
        }
        let verb = self.openings.iter().position(|&(verb, _)| verb == kind.verb).unwrap_or_else(|| {
            self.openings.push((kind.verb, Vec::new()));
            self.openings.len() - 1
        });
        let (of_verb, opening) = (&mut self.openings[verb].1, |uses| Opening { player: player.clone(), action, kind, uses });
        match known.map(|position| &mut of_verb[position]) {
            Some(old) if player.moves.len() <= old.player.moves.len().min(MOST_STRAYING) + MOST_STRAYING => *old = opening(old.uses),
            Some(_) => {}
            None => {
                self.records.entry(kind).or_default().opening = Some(of_verb.len());
                of_verb.push(opening(0));
            }
        }
    }

    /// The opening that has been used least, of a few verbs.
    pub fn next_opening(&mut self, dice: &mut Dice) -> Option<Opening> {
        const VERBS: usize = 2;
        let least_used = |verb: usize| {
            let of_verb = self.openings.get(verb)?.1.iter().enumerate();
            let weigh = |opening: &Opening| {
                let is_spent = self.records[&opening.kind].is_known_to_be_fatal;
                let ways = if opening.kind.way.is_some() { 1 } else { 3 };
                opening.uses * ways * if is_spent { 8 } else { 1 }
            };
            of_verb.map(|(position, opening)| (weigh(opening), verb, position)).min()
        };
        let (_, verb, position) = (0..VERBS).filter_map(|_| least_used(dice.below(self.openings.len()))).min()?;
        let opening = &mut self.openings[verb].1[position];
        opening.uses += 1;
        Some(opening.clone())
    }

    pub fn bytes(&self) -> usize {
        let openings = self.openings.iter().flat_map(|(_, of_verb)| of_verb);
        let each = |Opening { player, .. }: &Opening| size_of_val(&player.moves[..]) + size_of_val(player.state.words());
        openings.map(each).sum::<usize>() + self.records.len() * size_of::<(MoveKind, Record, Opening)>()
    }
}
