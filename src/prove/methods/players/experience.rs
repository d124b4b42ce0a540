//! What the players so far have learnt: the kinds of move that there are, where to make each, and which are fatal.

use rustc_hash::FxHashMap;

use super::player::Player;
use crate::base::dice::Dice;
use crate::engine::{Action, Scene, State, step};
use crate::prove::search::{FiredRules, Simulator};
use crate::world::{ItemId, RoomId, RuleId, Verb, World};

/// An opening gives way to another of its kind this often, unless that has strayed further, and by more than so many moves.
const REPLACING: f64 = 0.1;
const MOST_STRAYING: usize = 16;
/// An opening whose move is known to be fatal is used this many times less often.
const FATAL_PENALTY: usize = 8;

/// Moves of one kind tend to have like results.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MoveKind {
    pub verb: Verb,
    item: Option<ItemId>,
    /// The first of the author's that it fires and that may change something, but for those that follow every move.
    pub rule: Option<RuleId>,
    /// The rooms that it leads from and to.
    pub way: Option<(RoomId, RoomId)>,
    ends_in_the_dark: bool,
}

impl MoveKind {
    /// `None` if the move is refused, changes nothing or ends the game.
    pub fn of(simulator: &Simulator, state: &State, action: Action) -> Option<MoveKind> {
        let (world, phrase, mut after, mut fired) =
            (simulator.world, action.phrase(), state.clone(), FiredRules::default());
        simulator.count(1);
        step(world, &mut after, action, &mut fired).ok().filter(|moved| moved.ending.is_none())?;
        simulator.count(1);
        let (from, to) = (simulator.room(state), simulator.room(&after));
        let is_its_own = |&id: &RuleId| {
            let rule = &world.rules[id];
            rule.is_authored() && !rule.is_after_every_move() && rule.changes_state()
        };
        (after != *state).then(|| MoveKind {
            verb: phrase.verb,
            item: phrase.item,
            rule: fired.0.into_iter().find(is_its_own),
            way: (from != to).then_some((from, to)),
            ends_in_the_dark: from == to && Scene::new(world, &after).is_dark(),
        })
    }

    /// A kind with twice the interval is tried half as often. `None` for plainly putting things down, which players do
    /// enough of anyway.
    fn interval(self, world: &World) -> Option<usize> {
        let has_way_back = |(from, to)| {
            world.exits(to).iter().any(|exit| exit.to == from && world.links()[exit.link].when.is_empty())
        };
        match (self.way, self.rule) {
            (Some(way), _) if !has_way_back(way) => Some(2),
            (_, Some(_)) => Some(3),
            _ if matches!(self.verb, Verb::Drop | Verb::Put) && !self.ends_in_the_dark => None,
            (None, None) => Some(9),
            (Some(_), None) => Some(12),
        }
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
    interval: usize,
}

impl Opening {
    /// Whether its present player is to make the move with full hands.
    pub fn is_for_full_hands(&self, world: &World) -> bool {
        self.uses % 8 == 3 && self.kind.way.is_some() && world.carry_limit.is_some()
    }
}

#[derive(Clone, Copy, Default)]
pub struct KindStats {
    pub tries: usize,
    pub is_known_to_be_fatal: bool,
    /// Its position among the openings.
    opening: Option<usize>,
}

#[derive(Default)]
pub struct Experience {
    records: FxHashMap<MoveKind, KindStats>,
    /// One for each kind of move that is worth one.
    openings: Vec<Opening>,
}

impl Experience {
    pub fn kinds(&self) -> usize {
        self.records.len()
    }

    pub fn of(&mut self, kind: MoveKind) -> &mut KindStats {
        self.records.entry(kind).or_default()
    }

    /// Notes that the player could make this move.
    pub fn notice(
        &mut self,
        world: &World,
        player: &Player,
        (action, kind): (Action, MoveKind),
        dice: &mut Dice,
    ) {
        let known = self.records.get(&kind).and_then(|record| record.opening);
        let is_wanted = known.is_none() || dice.chance(REPLACING);
        let Some(interval) = is_wanted.then(|| kind.interval(world)).flatten() else { return };
        let opening = |uses| Opening { player: player.clone(), action, kind, uses, interval };
        match known.map(|position| &mut self.openings[position]) {
            // The first to be met is the nearest to the start, so it makes the shortest witness.
            Some(old) if old.uses == 0 || player.moves.len() > MOST_STRAYING.max(old.player.moves.len()) => {}
            Some(old) => *old = opening(old.uses),
            None => {
                self.of(kind).opening = Some(self.openings.len());
                self.openings.push(opening(0));
            }
        }
    }

    /// The opening that has been used least, for what it is worth.
    pub fn next_opening(&mut self) -> Option<Opening> {
        let opening = self.openings.iter_mut().min_by_key(|Opening { kind, uses, interval, .. }| {
            (uses + 1) * interval * if self.records[kind].is_known_to_be_fatal { FATAL_PENALTY } else { 1 }
        })?;
        opening.uses += 1;
        Some(opening.clone())
    }

    pub fn bytes(&self) -> usize {
        let each = |Opening { player, .. }: &Opening| {
            size_of_val(&player.moves[..]) + size_of_val(player.state.words())
        };
        self.openings.iter().map(each).sum::<usize>()
            + self.records.len() * size_of::<(MoveKind, KindStats, Opening)>()
    }
}
