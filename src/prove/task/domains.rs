//! The values that each variable can ever have, read off the world without playing it.

use rustc_hash::FxHashSet;

use super::formula::{Atom, Formula, Formulas};
use crate::base::budget::Exhausted;
use crate::world::{Condition, Effect, Holder, ItemId, Place, Rule, Table, Trait, VarId, Verb, World};

/// More ways of putting one thing in another than this are too many to list.
const MOST_PUTS: usize = 60_000;

/// How much of the game a task describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// All of it, so that proofs can rest on it. What is too large to spell out is left unknown.
    Whole,
    /// The same, with far more spelt out.
    Exact,
    /// Enough to guide a search: hands never fill, and things go only into holders that rules care about.
    Guiding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Player,
    Place(ItemId),
    /// A flag, a switch, or whether a `once` rule is spent.
    Bit,
    Lid,
    Counter {
        max: u32,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Places {
    /// Codes, in order.
    pub listed: Vec<u32>,
    /// It can also be in any room.
    pub roams: bool,
}

impl Places {
    pub fn contains(&self, place: Place) -> bool {
        self.roams && matches!(place, Place::Room(_)) || self.listed.binary_search(&place.code()).is_ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = Place> {
        self.listed.iter().map(|&code| Place::from_code(code))
    }

    pub fn holders(&self) -> impl Iterator<Item = ItemId> {
        self.iter().filter_map(|place| if let Place::Item(holder) = place { Some(holder) } else { None })
    }

    fn add(&mut self, place: Place) -> bool {
        self.listed.binary_search(&place.code()).map_err(|at| self.listed.insert(at, place.code())).is_err()
    }
}

pub struct Domains {
    pub player: VarId,
    pub kinds: Table<VarId, Kind>,
    pub places: Table<ItemId, Places>,
}

impl Domains {
    /// Commands move only the items that are `in_play`.
    pub fn new(world: &World, scope: Scope, in_play: &Table<ItemId, bool>) -> Result<Domains, Exhausted> {
        let start = |code| Places { listed: vec![code], roams: false };
        let mut places: Table<ItemId, Places> =
            world.items.iter().map(|item| start(item.place.start)).collect();
        let mut swaps = Vec::new();
        world.each_effect(&mut |effect| match *effect {
            Effect::Move(item, Holder::Here) => places[item].roams = true,
            Effect::Move(item, Holder::Player) => _ = places[item].add(Place::Held),
            Effect::Move(item, Holder::Room(room)) => _ = places[item].add(Place::Room(room)),
            Effect::Move(item, Holder::Item(holder)) => _ = places[item].add(Place::Item(holder)),
            Effect::Destroy(item) => _ = places[item].add(Place::OffStage),
            Effect::Wear(item) => _ = places[item].add(Place::Worn),
            Effect::Swap(a, b) => swaps.extend([(a, b), (b, a)]),
            Effect::Say(_)
            | Effect::Tell(_)
            | Effect::Score(_)
            | Effect::Set(_)
            | Effect::Clear(_)
            | Effect::Add(..)
            | Effect::SetTo(..)
            | Effect::Make(..)
            | Effect::Goto(_)
            | Effect::If(..)
            | Effect::Win(_)
            | Effect::Lose(_) => {}
        });
        let (put_targets, mut puts) = (PutTargets::new(world, scope), 0);
        let mut is_handled = Table::filled(false, world.items.len());
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (id, item) in world.items.entries().filter(|&(id, _)| in_play[id]) {
                let own = &mut places[id];
                let can_hold = item.is_portable() || own.contains(Place::Held) || own.contains(Place::Worn);
                if can_hold && !std::mem::replace(&mut is_handled[id], true) {
                    own.roams = true;
                    let worn = item.traits.has(Trait::Wearable).then_some(Place::Worn);
                    for place in
                        [Place::Held].into_iter().chain(worn).chain(put_targets.holders(id).map(Place::Item))
                    {
                        puts += usize::from(own.add(place) && matches!(place, Place::Item(_)));
                    }
                    if puts > MOST_PUTS {
                        return Err(Exhausted::Size);
                    }
                }
            }
            for &(item, other) in &swaps {
                let from = places[other].clone();
                has_grown |= from.roams && !std::mem::replace(&mut places[item].roams, true);
                for place in from.iter() {
                    has_grown |= places[item].add(if place == Place::Worn { Place::Held } else { place });
                }
            }
        }
        for item in world.items.ids() {
            places[item].listed.retain(|&code| code != Place::Item(item).code());
        }
        Ok(Domains { player: world.player.id, kinds: kinds(world), places })
    }

    /// The atom in its one spelling, or a constant if the domains settle it.
    pub fn atom(&self, formulas: &mut Formulas, atom: Atom) -> Formula {
        match atom {
            Atom::Is(var, value) => match self.kinds[var] {
                Kind::Bit if value == 0 => !formulas.atom(Atom::Is(var, 1)),
                Kind::Place(item) if !self.places[item].contains(Place::from_code(value)) => Formula::FALSE,
                Kind::Place(item) if !self.places[item].roams && self.places[item].listed.len() == 1 => {
                    Formula::TRUE
                }
                Kind::Counter { max } if value > max => Formula::FALSE,
                Kind::Counter { .. } if value == 0 => !self.atom(formulas, Atom::AtLeast(var, 1)),
                Kind::Player | Kind::Place(_) | Kind::Bit | Kind::Lid | Kind::Counter { .. } => {
                    formulas.atom(atom)
                }
            },
            Atom::AtLeast(_, 0) => Formula::TRUE,
            Atom::AtLeast(var, least) if matches!(self.kinds[var], Kind::Counter { max } if least > max) => {
                Formula::FALSE
            }
            Atom::AtLeast(..) | Atom::Here(_) | Atom::InArea(_) => formulas.atom(atom),
        }
    }
}

/// The items that things can be in or on.
pub fn holders(world: &World) -> impl Iterator<Item = ItemId> {
    world.items.ids().filter(|&item| world.items[item].traits.can_hold_things())
}

fn kinds(world: &World) -> Table<VarId, Kind> {
    let mut kinds = Table::filled(Kind::Bit, world.vars.all.len());
    kinds[world.player.id] = Kind::Player;
    for (id, item) in world.items.entries() {
        kinds[item.place.id] = Kind::Place(id);
        if let Some(lid) = item.lid {
            kinds[lid.id] = Kind::Lid;
        }
    }
    for counter in world.counters.iter() {
        kinds[counter.var.id] = Kind::Counter { max: counter.max };
    }
    kinds
}

/// What the player may put into what.
struct PutTargets {
    for_anything: Vec<ItemId>,
    pairs: Vec<(ItemId, ItemId)>,
}

impl PutTargets {
    fn new(world: &World, scope: Scope) -> PutTargets {
        let receptacles = || world.items.ids().filter(|&item| world.items[item].is_receptacle());
        if scope != Scope::Guiding {
            return PutTargets { for_anything: receptacles().collect(), pairs: Vec::new() };
        }
        let (mut open, mut pairs) = (FxHashSet::default(), Vec::new());
        world.each_condition_of_play(&mut |condition| {
            if let Condition::In(item, Holder::Item(holder)) | Condition::Within(item, Holder::Item(holder)) =
                *condition
            {
                pairs.push((item, holder));
            }
        });
        let rewards_putting = |rule: &&Rule| rule.verbs.contains(&Verb::Put) && rule.changes_state();
        for rule in world.rules.iter().filter(rewards_putting) {
            let holders =
                if rule.seconds.is_empty() { receptacles().take(1).collect() } else { rule.seconds.to_vec() };
            open.extend(holders.iter().filter(|_| rule.items.is_empty()));
            pairs.extend(
                rule.items.iter().flat_map(|&item| holders.iter().map(move |&holder| (item, holder))),
            );
        }
        // A holder that only rules can move is a lift.
        open.extend(
            receptacles().filter(|&id| !world.items[id].is_portable() && world.items[id].place.can_change()),
        );
        pairs.retain(|&(_, holder)| world.items[holder].is_receptacle());
        pairs.sort_unstable();
        PutTargets { for_anything: receptacles().filter(|holder| open.contains(holder)).collect(), pairs }
    }

    fn holders(&self, item: ItemId) -> impl Iterator<Item = ItemId> {
        let first = self.pairs.partition_point(|&(other, _)| other < item);
        let own = self.pairs[first..].iter().take_while(move |&&(other, _)| other == item);
        own.map(|&(_, holder)| holder).chain(self.for_anything.iter().copied())
    }
}
