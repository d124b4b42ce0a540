//! Runs ordinary code over a whole set of states, splitting the set only at the questions that the code asks.

use std::cell::{Cell, RefCell};

use crate::budget::{Budget, Exhausted};
use crate::engine::{Scene, State, Store};
use crate::prove::analysis::Relevance;
use crate::prove::analysis::Values;
use crate::world::{Id, ItemId, Place, RoomId, Rule, RuleId, Var, World};

/// The answer to "did this variable have this value?". A list of them picks out part of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub var: Var,
    pub value: u32,
    pub holds: bool,
}

impl Answer {
    pub fn admits(self, var: Var, value: u32) -> bool {
        self.var.id != var.id || (self.value == value) == self.holds
    }
}

pub type Change = (Var, u32);

#[derive(Clone, Copy)]
enum Base<'a> {
    One(&'a State),
    Many(&'a Values),
}

/// Something that a move can depend on. The variables come first, then [`Symbolic::switches`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact(pub usize);

pub struct Symbolic<'a> {
    world: &'a World,
    relevance: &'a Relevance,
    base: Base<'a>,
    /// Values that override the base from the outset.
    assumed: Vec<Change>,
    /// Rules that flags and counters alone rule out, throughout the set. Many rules are tested on every move, and
    /// this spares each move from depending on all that they read.
    dormant: Vec<bool>,
    /// Oldest first. Truncating it takes changes back.
    pub writes: Vec<Change>,
    pub answers: RefCell<Vec<Answer>>,
    reads: RefCell<Vec<Fact>>,
    is_read: Vec<Cell<bool>>,
    /// The answers so far put some item inside itself, so they describe no real state.
    pub is_impossible: Cell<bool>,
    holders: &'a [ItemId],
    /// In 256ths of a position.
    work: Cell<usize>,
}

impl<'a> Symbolic<'a> {
    pub fn of_state(world: &'a World, relevance: &'a Relevance, state: &'a State) -> Self {
        Symbolic::new(world, relevance, Base::One(state))
    }

    fn new(world: &'a World, relevance: &'a Relevance, base: Base<'a>) -> Self {
        let (assumed, dormant, writes, answers, reads, is_read, is_impossible, holders) = Default::default();
        Symbolic {
            world,
            relevance,
            base,
            assumed,
            dormant,
            writes,
            answers,
            reads,
            is_read,
            is_impossible,
            holders,
            work: Cell::new(0),
        }
    }

    /// `holders` are the items that things may be in. Call [`Symbolic::stand_in`] before any move.
    pub fn of_set(
        world: &'a World,
        relevance: &'a Relevance,
        values: &'a Values,
        holders: &'a [ItemId],
        assumed: &[Change],
    ) -> Self {
        let mut store = Symbolic {
            holders,
            assumed: assumed.to_vec(),
            ..Symbolic::new(world, relevance, Base::Many(values))
        };
        let mut is_dormant = |rule: &Rule| {
            let is_ruled_out = |store: &mut Symbolic, _: &mut Budget| {
                Ok(rule.spent.is_some_and(|spent| store.is(spent, 1))
                    || rule.when.iter().any(|condition| {
                        condition.reads_only_flags_and_counters()
                            && !Scene::new(world, store).holds(condition)
                    }))
            };
            // A rule that takes long to rule out is simply read each time.
            rule.names_nothing()
                && store.each_case(&[], &mut Budget::new(|_| false), is_ruled_out) == Ok(true)
        };
        store.dormant = world.rules.iter().map(&mut is_dormant).collect();
        store.is_read = vec![Cell::new(false); world.vars.all.len() + world.rules.len() + 1];
        store
    }

    pub fn stand_in(&mut self, room: RoomId) {
        self.assumed.retain(|&(var, _)| var != self.world.player);
        self.assumed.push((self.world.player, room.0));
    }

    /// The facts that are not variables: whether each rule is dormant, then whether hands can fill.
    pub fn switches(&self) -> impl Iterator<Item = bool> {
        self.dormant.iter().copied().chain([self.relevance.hands_can_fill])
    }

    #[inline]
    fn note(&self, fact: Fact) {
        self.work.set(self.work.get() + 3);
        if self.is_read.get(fact.0).is_some_and(|is_read| !is_read.replace(true)) {
            self.reads.borrow_mut().push(fact);
        }
    }

    /// What has been read since the last call.
    pub fn take_reads(&mut self) -> Vec<Fact> {
        let reads = self.reads.take();
        for fact in &reads {
            self.is_read[fact.0].set(false);
        }
        reads
    }

    /// Calls `run` once for each part of the set that it treats differently, within the part that `given` picks
    /// out, for as long as it answers true. Tells whether it always did.
    pub fn each_case(
        &mut self,
        given: &[Answer],
        budget: &mut Budget,
        mut run: impl FnMut(&mut Self, &mut Budget) -> Result<bool, Exhausted>,
    ) -> Result<bool, Exhausted> {
        self.answers.get_mut().clear();
        self.answers.get_mut().extend(given);
        loop {
            self.writes.clear();
            self.is_impossible.set(false);
            let goes_on = run(self, budget)?;
            budget.spend(self.work.get() / 256)?;
            self.work.set(self.work.get() % 256 + 96);
            // Depth first: the last "yes" becomes a "no", and the run starts again.
            let answers = self.answers.get_mut();
            let Some(last_yes) =
                answers[given.len()..].iter().rposition(|answer| answer.holds).filter(|_| goes_on)
            else {
                return Ok(goes_on);
            };
            answers.truncate(given.len() + last_yes + 1);
            answers[given.len() + last_yes].holds = false;
        }
    }

    /// The value before any write, if it is known without asking.
    #[inline]
    fn settled(&self, var: Var) -> Result<u32, &'a [u32]> {
        if let Some(&(_, value)) = self.assumed.iter().find(|(assumed, _)| assumed.id == var.id) {
            return Ok(value);
        }
        self.note(Fact(var.id.index()));
        self.work.set(self.work.get() + 4 + self.answers.borrow().len() / 4);
        match self.base {
            Base::One(state) => Ok(state.get(var)),
            Base::Many(values) => match values.get(var.id) {
                &[only] => Ok(only),
                several => self
                    .answers
                    .borrow()
                    .iter()
                    .find(|answer| answer.holds && answer.var.id == var.id)
                    .map(|answer| answer.value)
                    .ok_or(several),
            },
        }
    }

    #[inline]
    pub fn was(&self, var: Var, value: u32) -> bool {
        match self.settled(var) {
            Ok(known) => known == value,
            Err(possible) => self.ask(var, value, possible),
        }
    }

    fn ask(&self, var: Var, value: u32, possible: &[u32]) -> bool {
        let mut answers = self.answers.borrow_mut();
        let mut ruled_out = 0;
        self.work.set(self.work.get() + 2 + answers.len() / 4);
        for answer in answers.iter().filter(|answer| answer.var.id == var.id) {
            if answer.value == value {
                return false;
            }
            ruled_out += 1;
        }
        let is_possible = possible.binary_search(&value).is_ok();
        if is_possible && ruled_out + 1 < possible.len() {
            answers.push(Answer { var, value, holds: true });
        }
        is_possible
    }

    #[inline]
    fn written(&self, var: Var) -> Option<u32> {
        self.writes.iter().rev().find(|(written, _)| written.id == var.id).map(|&(_, value)| value)
    }

    pub fn is_kept_and(&self, var: Var, value: u32) -> bool {
        self.is(var, value) && self.relevance.keeps(var)
    }

    /// The variables that matter and now differ from what they were.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        let is_latest =
            |at: usize| !self.writes[at + 1..].iter().any(|(later, _)| later.id == self.writes[at].0.id);
        (0..self.writes.len())
            .filter(move |&at| is_latest(at))
            .map(|at| self.writes[at])
            .filter(|&(var, value)| self.relevance.keeps(var) && !self.was(var, value))
    }

    /// What the item was in or on, before any write.
    pub fn former_holder(&self, place: Var) -> Option<ItemId> {
        let holder_in =
            |code| if let Place::Item(holder) = Place::from_code(code) { Some(holder) } else { None };
        match self.settled(place) {
            Ok(code) => holder_in(code),
            Err(possible) => {
                let here = Place::Room(RoomId(self.get(self.world.player)));
                let mut holders =
                    self.holders.iter().copied().filter(|&holder| !self.is_fixed_away_from(holder, here));
                holders.find(|&holder| self.ask(place, Place::Item(holder).code(), possible))
            }
        }
    }

    /// To every question about reach, light, carrying or nesting, being in such a holder is the same as lying in
    /// its room. Not asking keeps all of those cases together.
    fn is_fixed_away_from(&self, holder: ItemId, here: Place) -> bool {
        let place = self.world.items[holder].place;
        !place.can_change() && matches!(Place::from_code(place.start), room @ Place::Room(_) if room != here)
    }

    /// Follows holders as far as they are known, without asking.
    fn is_within(&self, mut inner: ItemId, outer: Var) -> bool {
        for _ in 0..=self.holders.len() {
            let place = self.world.items[inner].place;
            if place.id == outer.id {
                return true;
            }
            let only_one_left = |possible: &[u32]| {
                let answers = self.answers.borrow();
                let ruled_out = || answers.iter().filter(|answer| answer.var.id == place.id);
                (ruled_out().count() + 1 == possible.len()).then(|| {
                    possible.iter().copied().find(|&value| ruled_out().all(|answer| answer.value != value))
                })?
            };
            match self
                .written(place)
                .or_else(|| self.settled(place).map_or_else(only_one_left, Some))
                .map(Place::from_code)
            {
                Some(Place::Item(holder)) => inner = holder,
                _ => return false,
            }
        }
        false
    }
}

impl Store for Symbolic<'_> {
    #[inline]
    fn get(&self, var: Var) -> u32 {
        self.written(var).unwrap_or_else(|| {
            self.settled(var).unwrap_or_else(|possible| {
                possible.iter().copied().find(|&value| self.ask(var, value, possible)).unwrap_or(possible[0])
            })
        })
    }

    #[inline]
    fn is(&self, var: Var, value: u32) -> bool {
        self.written(var).map_or_else(|| self.was(var, value), |written| written == value)
    }

    fn set(&mut self, var: Var, value: u32) {
        if var != self.world.player {
            self.note(Fact(var.id.index()));
        }
        self.writes.push((var, value));
    }

    #[inline]
    fn holder(&self, place: Var) -> Option<ItemId> {
        let holder = match self.written(place).map(Place::from_code) {
            Some(Place::Item(holder)) => holder,
            Some(_) => return None,
            None => self.former_holder(place)?,
        };
        if self.is_impossible.get() || self.is_within(holder, place) {
            self.is_impossible.set(true);
            return None;
        }
        Some(holder)
    }

    /// Once this move has changed a flag or a counter, any rule may have woken.
    #[inline]
    fn is_dormant(&self, rule: RuleId) -> bool {
        let is_dormant = self.dormant.get(rule.index()) == Some(&true);
        self.note(Fact(self.world.vars.all.len() + rule.index()));
        is_dormant && !self.writes.iter().any(|&(var, _)| self.world.is_flag_or_counter(var))
    }

    fn held_count(&self, world: &World) -> usize {
        self.note(Fact(world.vars.all.len() + world.rules.len()));
        let is_held = |place| self.is(place, Place::Held.code());
        if self.relevance.hands_can_fill {
            world.items.iter().filter(|item| is_held(item.place)).count()
        } else {
            0
        }
    }
}
