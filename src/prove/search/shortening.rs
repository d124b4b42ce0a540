//! Plan shortening: leaves out needless errands, and moves others to where the player passes anyway.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::errands::Grain;
use super::errands::{Errand, Leg, Runner};
use super::walking::Simulator;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, State};
use crate::world::{ItemId, RoomId, Verb};

/// The share of the budget for shortening a win, in positions.
pub const SHORTENING_A_WIN: u64 = 1_000_000;
/// The most errands that are moved together, and the most places that are tried for them.
const LONGEST_BLOCK: usize = 12;
const MOST_PLACES: usize = 3;

pub enum Purpose<'a> {
    Win,
    /// The last move stays last, and must pass the test.
    Reach(&'a mut Test<'a>),
}

/// It is given the states before and after a move.
type Test<'a> = dyn FnMut(&State, &State, &mut Budget) -> Result<bool, Exhausted> + 'a;

struct Shortener<'a, 'p> {
    runner: Runner<'a>,
    start: &'a State,
    purpose: Purpose<'p>,
    errands: Vec<Errand>,
    legs: Vec<Leg>,
}

/// Never longer than `moves`, which must serve the purpose. It stops early when the budget does.
pub fn shorten(
    simulator: &Simulator,
    start: &State,
    moves: Vec<Action>,
    purpose: Purpose,
    budget: &mut Budget,
) -> Vec<Action> {
    let moves = without_loops(simulator, start, moves);
    let mut shortener =
        Shortener { runner: Runner::new(simulator), start, purpose, errands: Vec::new(), legs: Vec::new() };
    let _ = shortener.run(&moves, budget);
    let shorter: Vec<Action> = shortener.legs.iter().flat_map(|leg| &leg.moves).copied().collect();
    if (1..moves.len()).contains(&shorter.len()) { shorter } else { moves }
}

/// Leaves out every stretch that ends in the state that it began in.
fn without_loops(simulator: &Simulator, start: &State, moves: Vec<Action>) -> Vec<Action> {
    const MOST_WORDS: usize = 1 << 20;
    if moves.len() * start.words().len() > MOST_WORDS {
        return moves;
    }
    let mut state = start.clone();
    let states: Vec<State> = moves
        .iter()
        .map(|&action| {
            let before = state.clone();
            let _ = simulator.play(&mut state, action);
            before
        })
        .collect();
    let latest: FxHashMap<&State, usize> = states.iter().zip(0..).collect();
    let latest_like = |position: usize| states.get(position).map(|state| latest[state]);
    std::iter::successors(latest_like(0), |&position| latest_like(position + 1))
        .map(|position| moves[position])
        .collect()
}

impl Shortener<'_, '_> {
    fn run(&mut self, moves: &[Action], budget: &mut Budget) -> Result<(), Exhausted> {
        for grain in [Grain::Deeds, Grain::Moves] {
            if self.legs.is_empty() {
                let stages = self.runner.simulator.stages(self.start, moves, grain, budget)?;
                self.attempt(stages.iter().map(|stage| stage.errand).collect(), 0, budget)?;
            }
        }
        if self.legs.is_empty() {
            return Ok(());
        }
        loop {
            let before = self.size();
            self.leave_out(budget)?;
            for length in 1..=LONGEST_BLOCK {
                self.relocate(length, budget)?;
            }
            if self.size() == before {
                return Ok(());
            }
        }
    }

    /// Moves, then errands that are tied to a room: fewer ties leave more freedom.
    fn size(&self) -> (usize, usize) {
        (self.legs.iter().map(|leg| leg.moves.len()).sum(), ties(&self.errands))
    }

    /// How many of the first errands may be changed.
    fn loose(&self) -> usize {
        self.errands.len() - usize::from(matches!(self.purpose, Purpose::Reach(_)))
    }

    /// Takes these errands, which differ from the present ones from `first` on, if they serve and are an improvement.
    fn attempt(
        &mut self,
        mut errands: Vec<Errand>,
        first: usize,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let best = if self.legs.is_empty() { (usize::MAX, 0) } else { self.size() };
        let (mut legs, mut moves) =
            (Vec::<Leg>::new(), self.legs[..first].iter().map(|leg| leg.moves.len()).sum::<usize>());
        self.runner.simulator.count(errands.len() / 8);
        while first + legs.len() < errands.len() && legs.last().is_none_or(|leg| leg.ending.is_none()) {
            let state = legs.last().or(self.legs[..first].last()).map_or(self.start, |leg| &leg.after);
            let (position, leg) =
                (first + legs.len(), self.runner.run(state, &errands[first + legs.len()..]));
            self.runner.simulator.pay(budget)?;
            let Some(leg) = leg else { return Ok(false) };
            moves += leg.moves.len();
            // Once it is back on the old track, the rest is known.
            let twin = (position + self.errands.len())
                .checked_sub(errands.len())
                .filter(|&twin| twin < self.legs.len());
            let twin = twin.filter(|&twin| {
                self.legs[twin].after == leg.after && self.errands[twin + 1..] == errands[position + 1..]
            });
            legs.push(leg);
            if let Some(twin) = twin.filter(|&twin| twin + 1 < self.legs.len()) {
                if (
                    moves + self.legs[twin + 1..].iter().map(|leg| leg.moves.len()).sum::<usize>(),
                    ties(&errands),
                ) >= best
                {
                    return Ok(false);
                }
                let rest = self.legs.split_off(twin + 1);
                self.legs.truncate(first);
                self.legs.extend(legs.into_iter().chain(rest));
                self.errands = errands;
                return Ok(true);
            }
            if moves > best.0 {
                return Ok(false);
            }
        }
        let Some(last) = legs.last() else { return Ok(false) };
        errands.truncate(first + legs.len());
        let serves = (moves, ties(&errands)) < best
            && match &mut self.purpose {
                Purpose::Win => last.ending == Some(Ending::Won),
                Purpose::Reach(accepts) => {
                    last.ending.is_none() && {
                        let mut before = legs
                            .iter()
                            .rev()
                            .nth(1)
                            .or(self.legs[..first].last())
                            .map_or(self.start, |leg| &leg.after)
                            .clone();
                        last.moves[..last.moves.len() - 1]
                            .iter()
                            .for_each(|&action| _ = self.runner.simulator.play(&mut before, action));
                        accepts(&before, &last.after, budget)?
                    }
                }
            };
        if serves {
            self.legs.truncate(first);
            self.legs.extend(legs);
            self.errands = errands;
        }
        Ok(serves)
    }

    fn without(
        &mut self,
        is_left_out: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let is_left_out = |position: usize| position < self.loose() && is_left_out(position);
        let Some(first) = (0..self.errands.len()).find(|&position| is_left_out(position)) else {
            return Ok(false);
        };
        let kept = (0..self.errands.len()).filter(|&position| !is_left_out(position));
        self.attempt(kept.map(|position| self.errands[position]).collect(), first, budget)
    }

    /// Leaves out one errand, and then each later one that no longer works without it.
    fn without_what_follows(&mut self, position: usize, budget: &mut Budget) -> Result<bool, Exhausted> {
        const MOST_FAILURES: usize = 8;
        let mut state = position.checked_sub(1).map_or(self.start, |before| &self.legs[before].after).clone();
        let mut left_out = vec![position];
        for later in position + 1..self.errands.len() {
            match self.runner.run(&state, &self.errands[later..]) {
                Some(leg) if leg.ending.is_some() || leg.after == self.legs[later].after => break,
                Some(leg) => state = leg.after,
                None if later >= self.loose().min(self.errands.len() - 1)
                    || left_out.len() > MOST_FAILURES =>
                {
                    return Ok(false);
                }
                None => left_out.push(later),
            }
            self.runner.simulator.pay(budget)?;
        }
        self.without(|position| left_out.contains(&position), budget)
    }

    fn leave_out(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let mut position = self.loose();
        while let Some(next) = position.min(self.loose()).checked_sub(1) {
            position = next;
            let Errand { action, room } = self.errands[position];
            let item = action.deed().item;
            let same_item = |other: &usize| item.is_some() && self.errands[*other].action.deed().item == item;
            let partner = (position + 1..self.errands.len()).find(same_item);
            if self.without_what_follows(position, budget)?
                || partner.is_some()
                    && self.without(|other| other == position || Some(other) == partner, budget)?
            {
                continue;
            }
            if room.is_some() && action.deed().verb != Verb::Take && !matches!(action, Action::Go(_)) {
                let mut errands = self.errands.clone();
                errands[position].room = None;
                self.attempt(errands, position, budget)?;
            }
        }
        Ok(())
    }

    /// Where the player is once this many errands have been run.
    fn room_after(&self, errands: usize) -> RoomId {
        self.runner.simulator.room(errands.checked_sub(1).map_or(self.start, |last| &self.legs[last].after))
    }

    /// How far it is by the map from a room to the first tied errand from `position` on.
    fn distance(&mut self, from: RoomId, position: usize) -> i64 {
        let tied = (position..self.errands.len()).find(|&later| self.errands[later].room.is_some());
        tied.map_or(0, |tied| self.runner.distances_to(self.legs[tied].room)[from].into())
    }

    /// The walking that is done on the way to the first tied errand from `position` on.
    fn walked(&self, position: usize) -> i64 {
        let tied = (position..self.errands.len()).find(|&later| self.errands[later].room.is_some());
        tied.map_or(0, |tied| self.legs[tied].moves.len() as i64 - 1)
    }

    fn relocate(&mut self, length: usize, budget: &mut Budget) -> Result<(), Exhausted> {
        let mut first = 0;
        while first + length <= self.loose() {
            let block = first..first + length;
            for place in self.places_for(block.clone()) {
                let mut errands = self.errands.clone();
                if place < first {
                    errands[place..block.end].rotate_right(length);
                } else {
                    errands[first..place].rotate_left(length);
                }
                if self.attempt(errands, first.min(place), budget)? {
                    break;
                }
            }
            self.runner.simulator.pay(budget)?;
            first += 1;
        }
        Ok(())
    }

    /// The positions before which the block seems to save the most walking.
    fn places_for(&mut self, block: Range<usize>) -> Vec<usize> {
        let tables = self.runner.simulator.tables;
        let saving = self.walked(block.start) + self.walked(block.end)
            - self.distance(self.room_after(block.start), block.end);
        if saving <= 0 || self.errands[block.start].room.is_none() {
            return Vec::new();
        }
        let items: Vec<ItemId> = self.errands[block.clone()]
            .iter()
            .flat_map(|errand| tables.tools(errand.action))
            .copied()
            .collect();
        // Nothing is moved past the taking or the dropping of something that it needs, nor such a move past its uses.
        let handled = |errand: &Errand| {
            errand
                .action
                .deed()
                .item
                .filter(|_| matches!(errand.action.deed().verb, Verb::Take | Verb::Drop | Verb::Put))
        };
        let moved: Vec<ItemId> = self.errands[block.clone()].iter().filter_map(handled).collect();
        let is_free = |position: &usize| {
            let errand = &self.errands[*position];
            !handled(errand).is_some_and(|item| items.contains(&item))
                && !tables.tools(errand.action).iter().any(|item| moved.contains(item))
        };
        let earlier = (0..block.start).rev().take_while(is_free);
        let places: Vec<usize> = earlier
            .chain((block.end..self.loose()).take_while(is_free).map(|position| position + 1))
            .collect();
        self.runner.simulator.count(places.len() / 4);
        let exit = self.room_after(block.end);
        let mut scored: Vec<(i64, usize, usize)> = Vec::new();
        for place in places {
            let cost = self.distance(self.room_after(place), block.start) + self.distance(exit, place)
                - self.walked(place);
            scored.extend((cost < saving).then_some((cost, place.abs_diff(block.start), place)));
        }
        scored.sort_unstable();
        scored.into_iter().take(MOST_PLACES).map(|(.., place)| place).collect()
    }
}

fn ties(errands: &[Errand]) -> usize {
    errands.iter().map(|errand| 1 + usize::from(errand.room.is_some())).sum()
}
