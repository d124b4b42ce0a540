//! `engine::effects`, as formulas: what a rule writes, and when.

use super::formula::Formula;
use super::frame::{Alternatives, Value, room_of};
use super::turn::{Compiler, Event, Turn};
use crate::base::budget::{Budget, Exhausted};
use crate::world::{Effect, Holder, ItemId, Place, RoomId, RuleId, Var};

impl Compiler<'_> {
    pub(super) fn fire(
        &mut self,
        turn: &mut Turn,
        rule: RuleId,
        when: Formula,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        turn.events.push((Event::Fires(rule), when));
        let (id, rule) = (rule, &self.encoder.world.rules[rule]);
        if let Some(spent) = rule.spent {
            self.set(turn, spent, 1, when);
        }
        let mut branches = Vec::new();
        self.apply(turn, &rule.effects, when, &mut branches, budget)?;
        if !branches.is_empty() {
            turn.events.push((Event::Writes(id), self.encoder.logic.formulas.any(branches)));
        }
        Ok(())
    }

    /// Adds to `branches` the condition of each branch of an `If` that writes something.
    fn apply(
        &mut self,
        turn: &mut Turn,
        effects: &[Effect],
        when: Formula,
        branches: &mut Vec<Formula>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let world = self.encoder.world;
        for effect in effects.iter().take_while(|_| when != Formula::FALSE) {
            self.pay(budget)?;
            match *effect {
                Effect::Say(_) | Effect::Tell(_) | Effect::Score(_) => {}
                Effect::Wear(item) => self.set(turn, world.items[item].place, Place::Worn.code(), when),
                Effect::Set(flag) => self.set(turn, world.flags[flag].var, 1, when),
                Effect::Clear(flag) => self.set(turn, world.flags[flag].var, 0, when),
                Effect::SetTo(counter, value) => self.set(turn, world.counters[counter].var, value, when),
                Effect::Add(counter, amount) => {
                    let (var, max) = (world.counters[counter].var, world.counters[counter].max);
                    let mut cases = self.current(turn, var, Value::Shift { by: 0, min: 0, max });
                    let formulas = &mut self.encoder.logic.formulas;
                    cases.iter_mut().for_each(|(_, value)| *value = value.plus(formulas, amount, max));
                    turn.frame.write(formulas, var.id, when, &cases);
                }
                Effect::Move(item, holder) => {
                    let places = self.places_for(turn, holder);
                    let would_nest = self.would_nest(turn, item, &places);
                    let when = self.and(when, !would_nest);
                    let formulas = &mut self.encoder.logic.formulas;
                    turn.frame.write(formulas, world.items[item].place.id, when, &places);
                }
                Effect::Destroy(item) => {
                    self.set(turn, world.items[item].place, Place::OffStage.code(), when);
                }
                Effect::Swap(a, b) => {
                    let moves = [(a, self.places_of(turn, b)), (b, self.places_of(turn, a))];
                    let [a_nests, b_nests] =
                        moves.each_ref().map(|(item, places)| self.would_nest(turn, *item, places));
                    let formulas = &mut self.encoder.logic.formulas;
                    let when = formulas.all([when, !a_nests, !b_nests]);
                    for (item, places) in moves {
                        turn.frame.write(formulas, world.items[item].place.id, when, &places);
                    }
                }
                Effect::Make(item, setting) => {
                    if let Some(var) = world.items[item].var_for(setting) {
                        self.set(turn, var, setting.code(), when);
                    }
                }
                Effect::Goto(room) => self.go_to(turn, room, when),
                Effect::If(ref conditions, ref then, ref otherwise) => {
                    let holds = self.encoder.all(&turn.frame, turn.motion, conditions);
                    for (effects, side) in [(then, holds), (otherwise, !holds)] {
                        let when = self.and(when, side);
                        if effects.iter().any(|effect| effect.writes().next().is_some()) {
                            branches.push(when);
                        }
                        self.apply(turn, effects, when, branches, budget)?;
                    }
                }
                Effect::Win(_) => self.win(turn, when),
                Effect::Lose(_) => {
                    let loses = self.and(when, !turn.won);
                    turn.lost = self.encoder.logic.formulas.or(turn.lost, loses);
                }
            }
        }
        Ok(())
    }

    pub(super) fn win(&mut self, turn: &mut Turn, when: Formula) {
        let wins = self.and(when, !turn.lost);
        turn.won = self.encoder.logic.formulas.or(turn.won, wins);
    }

    fn set(&mut self, turn: &mut Turn, var: Var, value: u32, when: Formula) {
        turn.frame.write(
            &mut self.encoder.logic.formulas,
            var.id,
            when,
            &[(Formula::TRUE, Value::Constant(value))],
        );
    }

    pub(super) fn go_to(&mut self, turn: &mut Turn, room: RoomId, when: Formula) {
        self.set(turn, self.encoder.world.player, room.0, when);
        turn.events.push((Event::Enters(room), when));
    }

    /// The variable's value in every state, with `old` standing for the one that it began with.
    fn current(&mut self, turn: &Turn, var: Var, old: Value) -> Alternatives {
        let unwritten = turn.frame.unwritten(&mut self.encoder.logic.formulas, var.id);
        [turn.frame.cases(var.id), &[(unwritten, old)]].concat()
    }

    fn places_for(&mut self, turn: &Turn, holder: Holder) -> Alternatives {
        let only = |place: Place| vec![(Formula::TRUE, Value::Constant(place.code()))];
        match holder {
            Holder::Player => only(Place::Held),
            Holder::Room(room) => only(Place::Room(room)),
            Holder::Item(item) => only(Place::Item(item)),
            Holder::Here => {
                let as_place = |room| match room {
                    Value::Origin => room,
                    _ => Value::Constant(Place::Room(room_of(room)).code()),
                };
                let rooms = self.current(turn, self.encoder.world.player, Value::Origin);
                rooms.into_iter().map(|(when, room)| (when, as_place(room))).collect()
            }
        }
    }

    /// Where something that is swapped for the item goes.
    fn places_of(&mut self, turn: &Turn, item: ItemId) -> Alternatives {
        let (var, domain) =
            (self.encoder.world.items[item].place, self.encoder.logic.domains.places[item].clone());
        let mut cases = turn.frame.cases(var.id).to_vec();
        let mut rest = vec![turn.frame.unwritten(&mut self.encoder.logic.formulas, var.id)];
        for place in domain.iter().filter(|place| !domain.roams || !matches!(place, Place::Room(_))) {
            let was_there = self.encoder.is_at(item, place);
            cases.push((self.and(rest[0], was_there), Value::Constant(place.code())));
            rest.push(!was_there);
        }
        if domain.roams {
            cases.push((self.encoder.logic.formulas.all(rest), Value::RoomOf(var.id)));
        }
        for (_, value) in cases.iter_mut().filter(|(_, value)| *value == Value::Constant(Place::Worn.code()))
        {
            *value = Value::Constant(Place::Held.code());
        }
        cases
    }

    fn would_nest(&mut self, turn: &Turn, item: ItemId, places: &Alternatives) -> Formula {
        let mut choices = Vec::new();
        for &(when, value) in places {
            if let Value::Constant(code) = value
                && let Place::Item(holder) = Place::from_code(code)
            {
                let nests = self.encoder.would_nest(item, holder);
                let nests = self.encoder.logic.regress(&turn.frame, nests);
                choices.push(self.and(when, nests));
            }
        }
        self.encoder.logic.formulas.any(choices)
    }
}
