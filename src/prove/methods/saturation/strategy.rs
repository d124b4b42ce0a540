//! When each event is fired. Nothing here changes an answer, only how soon it comes.
//!
//! A *theft* is a write by which a rule that follows every move carries off a portable item, as a thief or a tide does.
//! Thefts of many items would tie every move to all of them.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::encoding::Encoding;
use super::system::{System, Transition};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::Action;
use crate::prove::diagram::{Level, Moves, Set};
use crate::prove::task::{Formula, Kind, Value, WAIT, Write};
use crate::world::{Origin, Place, VarId, each_effect};

/// Thefts of fewer items than this need no special care.
const MANY_ITEMS: usize = 4;

pub struct FiringOrder {
    pub moves: Moves,
    /// With moves added that no player can make. They lead to more states, but often to a far simpler set.
    pub widened: Moves,
    pub is_wider: bool,
    /// Only the waits, and none in a world with no time of day.
    pub waits: Moves,
    /// The levels that change by themselves, and so may run ahead in the widened game.
    pub loose_levels: Vec<Level>,
    /// The states in which no item lies in the one room from which it can be carried off, and the timetable is over.
    pub sheltered: Set,
    thefts: Vec<Write>,
    loot: Vec<Level>,
    /// Whether thefts depend on which items lie near the player.
    has_thief: bool,
    quantified: FxHashMap<Set, Set>,
    /// How many transitions have been filed.
    filed: usize,
}

impl FiringOrder {
    pub fn new(encoding: &mut Encoding, budget: &mut Budget) -> Result<FiringOrder, Exhausted> {
        let (world, task) = (encoding.world, Arc::clone(&encoding.projection.task));
        let mut thefts = encoding.projection.routine();
        thefts.retain(|write| {
            task.item_placed_by(write.var).is_some_and(|item| task.can_be_at(item, Place::Held))
        });
        let positions = thefts.iter().filter_map(|write| encoding.projection.positions[write.var]);
        let mut loot: Vec<Level> =
            positions.flat_map(|position| encoding.levels(position)).map(|(level, _)| level).collect();
        loot.dedup();
        if loot.len() < MANY_ITEMS {
            thefts.clear();
        }
        let mut sheltered = Set::ALL;
        let has_thief = encoding.looks_for_many_items(thefts.iter().map(|write| write.when));
        for write in thefts.iter().filter(|_| !has_thief) {
            let (var, when) = (world.vars.all[write.var], encoding.set(write.when, None, budget)?);
            if let [code] = encoding.values_in(when, var, budget)?[..]
                && code != Place::Held.code()
            {
                let is_elsewhere = encoding.test(var, |own| own != code, budget)?;
                sheltered = encoding.diagrams.sets.and(sheltered, is_elsewhere, budget)?;
            }
        }
        if world.time.is_some() {
            let rest = at_rest(encoding, budget)?;
            sheltered = encoding.diagrams.sets.and(sheltered, rest, budget)?;
        }
        let mut moves = Moves::none(&encoding.diagrams);
        for (events, digit) in moves.levels[1..].iter_mut().zip(&encoding.digits) {
            // Each door would double the number of contexts.
            let var = encoding.projection.variables[digit.position].var();
            events.hands_down = var.is_none_or(|var| task.kind(var.id) != Kind::Lid);
        }
        let (mut widened, mut is_wider) = (moves.clone(), false);
        // A counter that is ticking may also take any other value at which it ticks.
        for position in encoding.projection.ticking() {
            let (Some(var), mut values) = (encoding.projection.variables[position].var(), BTreeSet::new())
            else {
                continue;
            };
            for write in encoding.projection.routine().into_iter().filter(|write| write.var == var.id) {
                let when = encoding.set(write.when, None, budget)?;
                values.extend(encoding.values_in(when, var, budget)?);
            }
            let cycle = || values.iter().copied().cycle().take(values.len() + 1);
            let next = |old| cycle().skip_while(|&value| value != old).nth(1).unwrap_or(old);
            let writes = encoding.writes(position, Set::ALL, next, budget)?;
            if let Some(event) =
                encoding.diagrams.event(Set::ALL, writes, budget)?.filter(|_| values.len() > 2)
            {
                widened.add(&mut encoding.diagrams, event, false, budget)?;
                is_wider = true;
            }
        }
        let routine = encoding.projection.routine().into_iter().filter(|write| write.var != world.player.id);
        let positions = routine.filter_map(|write| encoding.projection.positions[write.var]);
        let levels = positions.flat_map(|position| encoding.levels(position)).map(|(level, _)| level);
        let loose_levels = levels.filter(|level| !loot.contains(level)).collect();
        Ok(FiringOrder {
            waits: Moves::none(&encoding.diagrams),
            is_wider: is_wider || has_thief,
            moves,
            widened,
            loose_levels,
            sheltered,
            thefts,
            loot,
            has_thief,
            quantified: FxHashMap::default(),
            filed: 0,
        })
    }

    /// Goes on from where it last stopped.
    pub fn complete(&mut self, system: &mut System, budget: &mut Budget) -> Result<(), Exhausted> {
        while let Some(&transition) = system.transitions.get(self.filed) {
            self.file(&mut system.encoding, transition, budget)?;
            self.filed += 1;
        }
        Ok(())
    }

    /// The part of a move in which there may be a theft is fired late. Walks and waits are spared that unless there is a
    /// thief, since time must be able to pass.
    fn file(
        &mut self,
        encoding: &mut Encoding,
        Transition { operator, room, guard, event }: Transition,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let task = Arc::clone(&encoding.projection.task);
        let operator = &task.operators[operator];
        let is_walk = operator.action == WAIT || matches!(operator.action, Action::Go(_));
        if operator.action == WAIT && encoding.world.time.is_some() {
            self.waits.add(&mut encoding.diagrams, event, true, budget)?;
        }
        let is_held_out = |write: &Write| {
            let is_theft =
                self.thefts.iter().any(|theft| (theft.var, theft.value) == (write.var, write.value));
            is_theft && write.when != Formula::TRUE && (self.has_thief || !is_walk)
        };
        let (thefts, others): (Vec<Write>, Vec<Write>) =
            encoding.projection.writes(operator).into_iter().partition(is_held_out);
        let mut risky = Set::EMPTY;
        for theft in &thefts {
            let when = encoding.set(theft.when, room, budget)?;
            let when = encoding.diagrams.sets.exists(when, &self.loot, &mut self.quantified, budget)?;
            risky = encoding.diagrams.sets.or(risky, when, budget)?;
        }
        let safe = encoding.diagrams.sets.minus(guard, risky, budget)?;
        let late = encoding.diagrams.restricted(event, risky, budget)?;
        // In the widened game, the thief may also let a walker pass.
        for (moves, guard) in
            [(&mut self.moves, safe), (&mut self.widened, if is_walk { guard } else { safe })]
        {
            let event =
                if thefts.is_empty() { Some(event) } else { encoding.event(guard, &others, room, budget)? };
            if let Some(event) = event {
                moves.add(&mut encoding.diagrams, event, is_walk, budget)?;
            }
            // Walks add the most, and leave less for the others to add.
            let position = if is_walk { 0 } else { moves.late.len() };
            moves.late.splice(position..position, late);
        }
        Ok(())
    }
}

/// The states in which the time of day has stopped, everyone with a schedule has arrived, and no counter that can stand
/// still is ticking.
fn at_rest(encoding: &mut Encoding, budget: &mut Budget) -> Result<Set, Exhausted> {
    let (world, routine) = (encoding.world, encoding.projection.routine());
    let mut timed: BTreeSet<VarId> = world.counters.iter().map(|counter| counter.var.id).collect();
    for rule in world.rules.iter().filter(|rule| rule.origin == Origin::Timetable) {
        each_effect(&rule.effects, &mut |effect| {
            timed.extend(effect.writes().filter_map(|written| Some(world.var_of(written)?.id)));
        });
    }
    let mut rest = Set::ALL;
    for var in timed.into_iter().map(|var| world.vars.all[var]) {
        let mut is_still = Set::ALL;
        for write in routine.iter().filter(|write| write.var == var.id) {
            let is_new = |old| write.value != Value::Constant(old) && write.value.shifted(old) != Some(old);
            let differs = encoding.test(var, is_new, budget)?;
            let applies = encoding.set(write.when, None, budget)?;
            let changes = encoding.diagrams.sets.and(applies, differs, budget)?;
            is_still = encoding.diagrams.sets.minus(is_still, changes, budget)?;
        }
        if is_still != Set::EMPTY {
            rest = encoding.diagrams.sets.and(rest, is_still, budget)?;
        }
    }
    Ok(rest)
}
