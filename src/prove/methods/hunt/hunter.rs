//! Makes mistakes for real, and keeps those that are proved fatal.

use rustc_hash::FxHashMap;

use super::darkness;
use super::line::Line;
use super::suspects::Suspect;
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::{Action, State};
use crate::prove::prover::Prover;
use crate::prove::search::{Goal, Guide, Measure, Simulator, best_first};
use crate::prove::witnesses::{Cause, Witness, Witnesses};
use crate::world::{ItemId, RoomId, Verb};

/// The work that one staging may take.
const STAGING: u64 = 60_000;
/// How often one mistake is tried before it is left alone.
pub const MOST_TRIES: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    /// The move as it is. It may be fatal only because every way on would ruin the game.
    Effect,
    /// The move with things left behind.
    Parting,
}

pub struct Hunter<'a> {
    pub simulator: &'a Simulator<'a>,
    pub prover: &'a mut Prover,
    pub guide: &'a mut Guide,
    pub witnesses: &'a mut Witnesses,
    pub suspects: &'a [Suspect],
    /// Whether each recent state looks dead. Many suspects have one effect.
    pub verdicts: FxHashMap<State, bool>,
}

impl Hunter<'_> {
    pub fn looks_dead(
        &mut self,
        mistake: Mistake,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        if let Some(&known) = self.verdicts.get(state) {
            return Ok(known);
        }
        let is_dead = match mistake {
            Mistake::Effect => self.guide.seems_lost(self.simulator.world, state, budget)?,
            Mistake::Parting => !self.guide.sees_a_win(self.simulator.world, state, budget)?,
        };
        self.verdicts.insert(state.clone(), is_dead);
        Ok(is_dead)
    }

    /// Makes the suspect move for real: as things stand, or with one thing or all left behind.
    pub fn stage(
        &mut self,
        mistake: Mistake,
        line: &Line,
        position: usize,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let (simulator, world, suspect) = (self.simulator, self.simulator.world, &self.suspects[position]);
        let is_met = |before: &State, action, after: &State| {
            suspect.is_made(world, &simulator.tables.task, before, action, after)
        };
        let nodes = &[self.guide.relaxation.goal(position)];
        let goal = Goal { nodes, is_met: &is_met, patience: 20, risks: &[], measure: Measure::Moves };
        let attempt = budget.attempt(STAGING, |budget| {
            best_first(world, self.guide, &[], &line.state, &goal, &mut Dice::new(0), budget)
        })?;
        let path = attempt.and_then(|attempt| attempt.path).filter(|path| !path.has_won);
        let Some(witness) = path.and_then(|path| Witness::of(world, [&line.moves[..], &path.moves].concat()))
        else {
            return Ok(false);
        };
        if !self.witnesses.wants(witness.cause) {
            return Ok(true);
        }
        let (ready, fatal) =
            (Line { moves: witness.approach.clone(), state: witness.before.clone() }, witness.fatal);
        if self.offer(mistake, witness.moves(), &witness.after, budget)? {
            return Ok(true);
        }
        let mut belongings: Vec<ItemId> =
            simulator.belongings(&ready.state).filter(|_| mistake == Mistake::Parting).collect();
        belongings.retain(|&item| !fatal.deed().items().any(|named| named == item));
        let without = |items: &[ItemId]| {
            let lighter = ready.then_try_each(simulator, Verb::Drop, items);
            lighter.then(simulator, fatal).filter(|_| lighter.moves.len() > ready.moves.len())
        };
        if let Some(Line { state, .. }) = without(&belongings).filter(|_| belongings.len() > 1)
            && !self.looks_dead(mistake, &state, budget)?
        {
            return Ok(false);
        }
        for items in belongings.chunks(1).chain((belongings.len() > 1).then_some(&belongings[..])) {
            if let Some(Line { moves, state }) = without(items)
                && self.offer(mistake, moves, &state, budget)?
            {
                return Ok(true);
            }
        }
        simulator.pay(budget).map(|()| false)
    }

    pub fn try_losing_things(
        &mut self,
        line: &Line,
        lost_in: &mut FxHashMap<ItemId, Vec<RoomId>>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (simulator, world) = (self.simulator, self.simulator.world);
        let is_due =
            |item: &ItemId| lost_in.get(item).is_none_or(|rooms| rooms.len() < usize::from(MOST_TRIES));
        let items: Vec<ItemId> = simulator.belongings(&line.state).filter(is_due).collect();
        let may_be_dark = !items.is_empty() && world.rooms().iter().any(|room| room.dark.is_some());
        let in_the_dark = if may_be_dark { line.clone().into_the_dark(simulator) } else { None };
        let line = in_the_dark.as_ref().unwrap_or(line);
        let room = simulator.room(&line.state);
        for item in items {
            if lost_in.get(&item).is_some_and(|rooms| rooms.contains(&room)) {
                continue;
            }
            let mut lines = darkness::ways_to_lose(simulator, line, item);
            let is_dark = world.rooms()[room].dark.is_some();
            if is_dark
                && self.witnesses.wants(Cause::Deed(Verb::Drop, None))
                && world.items[item].shines.is_none()
            {
                lines.extend(darkness::lose_key(simulator, self.guide, line, item, budget)?);
            }
            let was_possible = !lines.is_empty();
            for Line { moves, state } in lines {
                self.offer(Mistake::Parting, moves, &state, budget)?;
            }
            if is_dark || was_possible || !may_be_dark {
                lost_in.entry(item).or_default().push(room);
            }
        }
        simulator.pay(budget)
    }

    /// Whether the moves, which lead to this state, end in a fatal one. If so it is kept.
    fn offer(
        &mut self,
        mistake: Mistake,
        moves: Vec<Action>,
        after: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let world = self.simulator.world;
        if !self.looks_dead(mistake, after, budget)? {
            return Ok(false);
        }
        self.simulator.count(2 * moves.len());
        let Some(mut witness) = Witness::of(world, moves) else { return Ok(false) };
        // Where waiting is fatal, it is time that does the harm.
        if let Some(waited) = witness.waiting(world)
            && self.looks_dead(mistake, &waited.after, budget)?
        {
            witness = waited;
        }
        if !self.witnesses.wants(witness.cause) {
            return Ok(true);
        }
        budget.beyond_share(|budget| {
            let Some(witness) = self.prover.confirm(world, witness, Witness::BRIEF_SEARCH, budget)? else {
                return Ok(false);
            };
            let witness = self.prover.finish_witness(world, witness, budget);
            self.witnesses.add(world, witness);
            Ok(true)
        })
    }
}
