//! Runs ordinary code over a whole set of states, splitting the set only at the questions that the code asks.

use std::cell::{Cell, RefCell};

use super::answers::Answer;
use super::state_set::{Change, ReducedWorld, StateSet, load, phase};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Moved, Refusal, Scene, State, Store, step};
use crate::prove::analysis::Phase;
use crate::world::{Id, ItemId, Place, RoomId, Rule, RuleId, Var, World};

#[derive(Clone, Copy)]
enum BaseStates<'a> {
    One(&'a State),
    Many(StateSet<'a>),
}

/// Something that a move can depend on. The variables come first, then [`Symbolic::other_inputs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input(pub usize);

pub struct Symbolic<'a> {
    pub world: &'a World,
    /// Private, so that no case can depend on it without the read being noted.
    view: ReducedWorld<'a>,
    base: BaseStates<'a>,
    /// Values that override the base from the outset.
    assumed: Vec<Change>,
    /// Rules that flags and counters alone rule out, throughout the set. Many rules are tested on every move, and
    /// this spares each move from depending on all that they read.
    dormant: Vec<bool>,
    /// Oldest first. Truncating it takes changes back.
    pub writes: Vec<Change>,
    pub answers: RefCell<Vec<Answer>>,
    reads: RefCell<Vec<Input>>,
    is_read: Vec<Cell<bool>>,
    /// The answers so far put some item inside itself, so they describe no real state.
    pub is_impossible: Cell<bool>,
    /// The phase that has been waited for. Without one, it is asked for.
    pub phase: Option<Phase>,
    /// Whether the last move read or wrote a periodic variable.
    pub has_read_phase: Cell<bool>,
    skips_periodic_rules: bool,
    /// In 256ths of a position.
    work: Cell<usize>,
}

impl<'a> Symbolic<'a> {
    pub fn of_state(view: ReducedWorld<'a>, state: &'a State, phase: Phase) -> Self {
        Symbolic { phase: Some(phase), ..Symbolic::new(view, BaseStates::One(state)) }
    }

    fn new(view: ReducedWorld<'a>, base: BaseStates<'a>) -> Self {
        Symbolic {
            world: view.world,
            view,
            base,
            assumed: Vec::new(),
            dormant: Vec::new(),
            writes: Vec::new(),
            answers: RefCell::default(),
            reads: RefCell::default(),
            is_read: Vec::new(),
            is_impossible: Cell::new(false),
            phase: None,
            has_read_phase: Cell::new(false),
            skips_periodic_rules: false,
            work: Cell::new(0),
        }
    }

    /// The player has no room yet: call [`Symbolic::stand_in`] before any move.
    pub fn of_set(view: ReducedWorld<'a>, set: StateSet<'a>, assumed: &[Change]) -> Self {
        let world = view.world;
        let mut store = Symbolic { assumed: assumed.to_vec(), ..Symbolic::new(view, BaseStates::Many(set)) };
        let mut is_dormant = |rule: &Rule| {
            let is_ruled_out = |store: &mut Symbolic, _: &mut Budget| {
                Ok(rule.spent.is_some_and(|spent| store.is(spent, 1))
                    || rule.when.iter().any(|condition| {
                        condition.reads_only_flags_and_counters()
                            && !Scene::new(world, store).holds(condition)
                    }))
            };
            // A rule that takes long to rule out is simply read each time.
            store.has_read_phase.set(false);
            rule.names_nothing()
                && store.each_case(&[], &mut Budget::new(|_| false), is_ruled_out) == Ok(true)
                && !store.has_read_phase.get()
        };
        store.dormant = world.rules.iter().map(&mut is_dormant).collect();
        store.is_read = vec![Cell::new(false); world.vars.all.len() + world.rules.len() + 1];
        store
    }

    pub fn stand_in(&mut self, room: RoomId) {
        self.assumed.retain(|&(var, _)| var != self.world.player);
        self.assumed.push((self.world.player, room.0));
    }

    /// The inputs that are not variables: whether each rule is dormant, then how many loads there may be.
    pub fn other_inputs(&self) -> impl Iterator<Item = u64> {
        let loads = if let BaseStates::Many(set) = self.base { set.loads.len() } else { 0 };
        self.dormant.iter().copied().map(u64::from).chain([loads as u64])
    }

    fn holders(&self) -> &'a [ItemId] {
        if let BaseStates::Many(set) = self.base { set.holders } else { &[] }
    }

    pub fn load_input(&self) -> Input {
        Input(self.world.vars.all.len() + self.world.rules.len())
    }

    /// Makes a move, and forgets what it did to the variables that are not kept, the periodic ones among them. So
    /// nothing that follows can depend on a value that the set does not record.
    pub fn play(&mut self, action: Action) -> Result<Moved, Refusal<'a>> {
        let (world, relevance, mark) = (self.world, self.view.relevance, self.writes.len());
        // Most moves have nothing to do with the periodic variables, and are first tried without their rules.
        self.has_read_phase.set(false);
        self.skips_periodic_rules = true;
        let mut played = step(world, self, action, &mut ());
        self.skips_periodic_rules = false;
        if self.has_read_phase.get() {
            self.writes.truncate(mark);
            played = step(world, self, action, &mut ());
        }
        self.writes.retain(|&(var, _)| relevance.keeps(var));
        played
    }

    /// Counts work that was done for its sake, in 256ths of a position.
    pub fn count(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    fn present_phase(&self) -> Phase {
        self.has_read_phase.set(true);
        self.phase.unwrap_or_else(|| {
            let (var, phases) = (phase(self.world), self.view.periodic.phases());
            phases.iter().copied().find(|&phase| self.is_one_of(var, phase, phases)).unwrap_or(0)
        })
    }

    #[inline]
    fn note(&self, input: Input) {
        self.count(3);
        if self.is_read.get(input.0).is_some_and(|is_read| !is_read.replace(true)) {
            self.reads.borrow_mut().push(input);
        }
    }

    /// What has been read since the last call.
    pub fn take_reads(&mut self) -> Vec<Input> {
        let reads = self.reads.take();
        for input in &reads {
            self.is_read[input.0].set(false);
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
        match self.view.periodic.slot(var.id) {
            Some(slot) => Ok(self.view.periodic.value(self.present_phase(), slot)),
            None => self.in_base(var),
        }
    }

    #[inline]
    fn in_base(&self, var: Var) -> Result<u32, &'a [u32]> {
        self.note(Input(var.id.index()));
        match self.base {
            BaseStates::One(state) => Ok(state.get(var)),
            BaseStates::Many(set) => match set.values.get(var.id) {
                &[only] => Ok(only),
                several => self.answered(var).ok_or(several),
            },
        }
    }

    #[inline]
    fn answered(&self, var: Var) -> Option<u32> {
        let answers = self.answers.borrow();
        self.count(4 + answers.len() / 4);
        answers.iter().find(|answer| answer.holds && answer.var.id == var.id).map(|answer| answer.value)
    }

    /// `found` is the variable's value if that is known, or else the values that it may have.
    #[inline]
    fn is_value(&self, found: Result<u32, &[u32]>, var: Var, value: u32) -> bool {
        found.map_or_else(|possible| self.ask(var, value, possible), |known| known == value)
    }

    fn is_one_of(&self, var: Var, value: u32, possible: &[u32]) -> bool {
        self.is_value(self.answered(var).ok_or(possible), var, value)
    }

    #[inline]
    pub fn was(&self, var: Var, value: u32) -> bool {
        self.is_value(self.settled(var), var, value)
    }

    /// The value before any write.
    #[inline]
    pub fn former(&self, var: Var) -> u32 {
        self.settled(var).unwrap_or_else(|possible| {
            possible.iter().copied().find(|&value| self.ask(var, value, possible)).unwrap_or(possible[0])
        })
    }

    /// How many more of the things that matter are held than in the base.
    fn added_load(&self) -> i64 {
        let (held, mut added) = (Place::Held.code(), 0);
        let changed = || self.assumed.iter().chain(&self.writes);
        for (position, &(var, value)) in changed().enumerate() {
            let is_latest = || changed().skip(position + 1).all(|(later, _)| later.id != var.id);
            if self.view.relevance.keeps_place(var) && is_latest() {
                let was_held = self.is_value(self.in_base(var), var, held);
                added += i64::from(value == held) - i64::from(was_held);
            }
        }
        added
    }

    fn ask(&self, var: Var, value: u32, possible: &[u32]) -> bool {
        let mut answers = self.answers.borrow_mut();
        let mut ruled_out = 0;
        self.count(2 + answers.len() / 4);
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

    /// Whether the variable matters. That differs between components, so it counts as a read.
    pub fn keeps(&self, var: Var) -> bool {
        self.note(Input(var.id.index()));
        self.view.relevance.keeps(var)
    }

    /// The variables that matter and now differ from what they were.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        let latest = self
            .writes
            .iter()
            .enumerate()
            .filter(|&(at, (var, _))| self.writes[at + 1..].iter().all(|(later, _)| later.id != var.id));
        latest
            .map(|(_, &write)| write)
            .filter(|&(var, value)| self.view.relevance.keeps(var) && !self.was(var, value))
    }

    /// What the item was in or on, before any write, if that is a holder that passes the test.
    pub fn former_holder(&self, place: Var, is_wanted: impl Fn(ItemId) -> bool) -> Option<ItemId> {
        let holder_in =
            |code| if let Place::Item(holder) = Place::from_code(code) { Some(holder) } else { None };
        match self.settled(place) {
            Ok(code) => holder_in(code),
            Err(possible) => {
                let mut holders = self.holders().iter().copied().filter(|&holder| is_wanted(holder));
                holders.find(|&holder| self.ask(place, Place::Item(holder).code(), possible))
            }
        }
    }

    fn holder_among(&self, place: Var, is_wanted: impl Fn(ItemId) -> bool) -> Option<ItemId> {
        let holder = match self.written(place).map(Place::from_code) {
            Some(Place::Item(holder)) => holder,
            Some(_) => return None,
            None => self.former_holder(place, is_wanted)?,
        };
        if self.is_impossible.get() || self.is_within(holder, place) {
            self.is_impossible.set(true);
            return None;
        }
        Some(holder)
    }

    /// Follows holders as far as they are known, without asking.
    fn is_within(&self, mut inner: ItemId, outer: Var) -> bool {
        for _ in 0..=self.holders().len() {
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
            let code = self.written(place).or_else(|| self.settled(place).map_or_else(only_one_left, Some));
            let Some(Place::Item(holder)) = code.map(Place::from_code) else { return false };
            inner = holder;
        }
        false
    }
}

impl Store for Symbolic<'_> {
    #[inline]
    fn get(&self, var: Var) -> u32 {
        self.written(var).unwrap_or_else(|| self.former(var))
    }

    #[inline]
    fn is(&self, var: Var, value: u32) -> bool {
        self.written(var).map_or_else(|| self.was(var, value), |written| written == value)
    }

    fn set(&mut self, var: Var, value: u32) {
        if var != self.world.player {
            self.note(Input(var.id.index()));
        }
        if self.view.periodic.slot(var.id).is_some() {
            self.has_read_phase.set(true);
        }
        self.writes.push((var, value));
    }

    #[inline]
    fn holder(&self, place: Var) -> Option<ItemId> {
        self.holder_among(place, |_| true)
    }

    /// Not asking about the holders of other rooms keeps all of those cases together.
    #[inline]
    fn holder_at_hand(&self, place: Var) -> Option<ItemId> {
        let scene = Scene::new(self.world, self);
        self.holder_among(place, |holder| !scene.is_fixed_elsewhere(holder))
    }

    /// Once this move has changed a flag or a counter, any rule may have woken.
    #[inline]
    fn is_dormant(&self, rule: RuleId) -> bool {
        if self.skips_periodic_rules && self.view.periodic.owns(rule) {
            return true;
        }
        let is_dormant = self.dormant.get(rule.index()) == Some(&true);
        self.note(Input(self.world.vars.all.len() + rule.index()));
        is_dormant && !self.writes.iter().any(|&(var, _)| self.world.is_flag_or_counter(var))
    }

    fn holds_at_least(&self, world: &World, count: usize) -> bool {
        self.note(self.load_input());
        if !self.view.relevance.hands_can_fill {
            return false;
        }
        let needed = count as i64 - self.added_load();
        match self.base {
            BaseStates::One(state) => i64::from(self.view.load_in(state)) >= needed,
            BaseStates::Many(StateSet { loads, .. }) => {
                let mut enough = loads.iter().rev().take_while(|&&one| i64::from(one) >= needed);
                needed <= 0 || enough.any(|&one| self.is_one_of(load(world), one, loads))
            }
        }
    }
}
