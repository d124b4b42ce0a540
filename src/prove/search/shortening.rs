//! Plan shortening: leaves out needless errands, and moves others to where the player passes anyway.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::errands::{Errand, Leg, Runner};
use super::simulator::Simulator;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, State};
use crate::prove::task::WAIT;
use crate::world::{ItemId, RoomId, Verb};

/// The share of the budget for shortening a win, in positions.
pub const SHORTENING_A_WIN: u64 = 1_000_000;
/// The most errands that are moved together, and the most places that are tried for them.
const LONGEST_BLOCK: usize = 12;
const MOST_PLACES: usize = 3;
/// The most errands that may go with one that is left out, because they no longer work.
const MOST_DEPENDANTS: usize = 8;
/// The most moments at which an errand is tried, once a win that has waits in it is retimed.
const MOST_MOMENTS: usize = 12;
/// What a move adds to a plan's length. A wait adds a little less, so that an idle move gives way to one.
const MOVE: usize = 1024;
const A_WAIT: usize = MOVE - 1;

pub enum Purpose<'a> {
    Win,
    /// The last move stays last, and must pass the test.
    Reach(&'a mut MoveTest<'a>),
}

/// It is given the states before and after a move.
type MoveTest<'a> = dyn FnMut(&State, &State, &mut Budget) -> Result<bool, Exhausted> + 'a;

struct Shortener<'a, 'p> {
    runner: Runner<'a>,
    start: &'a State,
    purpose: Purpose<'p>,
    errands: Vec<Errand>,
    legs: Vec<Rc<Leg>>,
    /// At how many moments each errand is tried.
    moments: usize,
}

/// One way of timing the errands of an attempt.
struct Timing {
    legs: Vec<Rc<Leg>>,
    /// The waits since the last leg, the state after them, and the length from the start to there.
    waits: usize,
    state: State,
    so_far: usize,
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
    let impatient = Simulator::new(simulator.world, simulator.tables, simulator.stopped);
    let mut shortener = Shortener {
        runner: Runner::new(simulator),
        start,
        purpose,
        errands: Vec::new(),
        legs: Vec::new(),
        moments: 1,
    };
    let is_done = shortener.run(&moves, budget).is_ok();
    // With a tide or a patrol, saving a move upsets all that follows, unless the later errands are timed afresh.
    let has_waits = shortener.legs.iter().any(|leg| leg.moves.contains(&WAIT));
    if is_done && has_waits && matches!(shortener.purpose, Purpose::Win) {
        (shortener.runner.simulator, shortener.moments) = (&impatient, MOST_MOMENTS);
        let _ = shortener.improve(budget);
    }
    let shorter: Vec<Action> = shortener.legs.iter().flat_map(|leg| &leg.moves).copied().collect();
    if (1..moves.len()).contains(&shorter.len()) { shorter } else { moves }
}

/// Leaves out every stretch that ends in the state that it began in.
fn without_loops(simulator: &Simulator, start: &State, moves: Vec<Action>) -> Vec<Action> {
    const MOST_WORDS: usize = 1 << 20;
    if moves.len() * start.words().len() > MOST_WORDS {
        return moves;
    }
    let states = simulator.states_before(start, &moves);
    let latest: FxHashMap<&State, usize> = states.iter().zip(0..).collect();
    let latest_like = |position: usize| states.get(position).map(|state| latest[state]);
    std::iter::successors(latest_like(0), |&position| latest_like(position + 1))
        .map(|position| moves[position])
        .collect()
}

impl Shortener<'_, '_> {
    fn run(&mut self, moves: &[Action], budget: &mut Budget) -> Result<(), Exhausted> {
        let simulator = self.runner.simulator;
        let stages = simulator.stages(self.start, moves, budget)?;
        let ends = stages.iter().skip(1).map(|next| next.moves).chain([moves.len()]);
        for (stage, end) in stages.iter().zip(ends) {
            let (moves, mut after) = (moves[stage.moves..end].to_vec(), stage.state.clone());
            let ending =
                moves.iter().fold(None, |_, &action| simulator.play(&mut after, action).ok().flatten());
            self.legs.extend(stage.errand.room.map(|room| Rc::new(Leg { moves, room, after, ending })));
            self.errands.push(stage.errand);
        }
        self.improve(budget)
    }

    fn improve(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        // Waits are put back where they are needed.
        let waits: Vec<bool> = self.errands.iter().map(|errand| errand.action == WAIT).collect();
        if !self.without(|position| waits[position], usize::MAX, budget)? {
            self.attempt(self.errands.clone(), 0, usize::MAX, budget)?;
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

    /// What is minimised: first the moves, and then the constraints.
    fn size(&self) -> (usize, usize) {
        (length(&self.legs), constraints(&self.errands))
    }

    /// How many of the first errands may be changed.
    fn changeable(&self) -> usize {
        self.errands.len() - usize::from(matches!(self.purpose, Purpose::Reach(_)))
    }

    /// Takes these errands, which differ from the present ones from `first` on, if they serve and are an improvement.
    /// Up to `spare` of them may fail, and are left out.
    fn attempt(
        &mut self,
        mut errands: Vec<Errand>,
        first: usize,
        mut spare: usize,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let (best, so_far) = (self.size(), length(&self.legs[..first]));
        let state = self.legs[..first].last().map_or(self.start, |leg| &leg.after).clone();
        let (mut timings, mut position) = (vec![Timing { legs: Vec::new(), waits: 0, state, so_far }], first);
        self.runner.simulator.count(errands.len() / 8);
        while position < errands.len() && !timings.is_empty() {
            let ready = self.with_delays(std::mem::take(&mut timings));
            let legs: Vec<_> =
                ready.iter().map(|one| self.runner.run(&one.state, &errands[position..])).collect();
            self.runner.simulator.pay(budget)?;
            let is_last = position + 1 == errands.len();
            if legs.iter().all(Option::is_none) && spare > 0 && !is_last {
                errands.remove(position);
                (timings, spare) = (ready, spare - 1);
                continue;
            }
            for (Timing { mut legs, waits, so_far, .. }, leg) in ready.into_iter().zip(legs) {
                let Some(mut leg) = leg.filter(|leg| so_far + leg.length() <= best.0) else { continue };
                let (so_far, state) = (so_far + leg.length(), leg.after.clone());
                // Where the new errands get back to a state of the old ones, with the same still to do, the rest is known.
                let rejoined = (position + self.errands.len()).checked_sub(errands.len()).filter(|&old| {
                    old + 1 < self.legs.len()
                        && self.legs[old].after == state
                        && self.errands[old + 1..] == errands[position + 1..]
                });
                let goes_on = rejoined.is_none() && leg.ending.is_none() && !is_last;
                leg.moves.splice(..0, vec![WAIT; waits]);
                legs.push(Rc::new(leg));
                if goes_on {
                    timings.push(Timing { legs, waits: 0, state, so_far });
                    continue;
                }
                let kept = rejoined.map_or(self.legs.len(), |old| old + 1);
                let used = &errands[..position + 1 + self.legs.len() - kept];
                if (so_far + length(&self.legs[kept..]), constraints(used)) < best
                    && (rejoined.is_some() || self.serves(first, &legs, budget)?)
                {
                    self.legs.splice(first..kept, legs);
                    self.errands = used.to_vec();
                    return Ok(true);
                }
            }
            position += 1;
        }
        Ok(false)
    }

    /// Lets the timings wait, and keeps the shortest for each of the earliest moments.
    fn with_delays(&self, mut open: Vec<Timing>) -> Vec<Timing> {
        let (simulator, mut kept) = (self.runner.simulator, Vec::<Timing>::new());
        while let Some(shortest) = (0..open.len()).min_by_key(|&timing| open[timing].so_far) {
            let timing = open.swap_remove(shortest);
            if kept.iter().any(|other| simulator.tables.are_alike(&other.state, &timing.state)) {
                continue;
            }
            kept.push(timing);
            let Some(Timing { legs, waits, state, so_far }) =
                kept.last().filter(|_| kept.len() < self.moments)
            else {
                break;
            };
            let later =
                |state| Timing { legs: legs.clone(), waits: waits + 1, state, so_far: so_far + A_WAIT };
            open.extend(simulator.after(state, WAIT).map(later));
        }
        kept
    }

    /// Whether the plan would serve its purpose with these legs after its `first` ones.
    fn serves(&mut self, first: usize, legs: &[Rc<Leg>], budget: &mut Budget) -> Result<bool, Exhausted> {
        let Some((last, earlier)) = legs.split_last() else { return Ok(false) };
        let Purpose::Reach(accepts) = &mut self.purpose else { return Ok(last.ending == Some(Ending::Won)) };
        let from = earlier.last().or(self.legs[..first].last()).map_or(self.start, |leg| &leg.after);
        let before = self.runner.simulator.states_before(from, &last.moves);
        Ok(last.ending.is_none() && accepts(&before[before.len() - 1], &last.after, budget)?)
    }

    fn without(
        &mut self,
        is_left_out: impl Fn(usize) -> bool,
        spare: usize,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let is_left_out = |position: usize| position < self.changeable() && is_left_out(position);
        let Some(first) = (0..self.errands.len()).find(|&position| is_left_out(position)) else {
            return Ok(false);
        };
        let kept = (0..self.errands.len()).filter(|&position| !is_left_out(position));
        self.attempt(kept.map(|position| self.errands[position]).collect(), first, spare, budget)
    }

    fn leave_out(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let mut position = self.changeable();
        while let Some(next) = position.min(self.changeable()).checked_sub(1) {
            position = next;
            self.without(|other| other == position, MOST_DEPENDANTS, budget)?;
        }
        // Only now are errands untied from their rooms, or each would keep the one before it, which gets it there.
        for position in (0..self.changeable()).rev() {
            let Some(&Errand { action, room }) = self.errands.get(position) else { continue };
            if room.is_some() && action.phrase().verb != Verb::Take && !matches!(action, Action::Go(_)) {
                let mut errands = self.errands.clone();
                errands[position].room = None;
                self.attempt(errands, position, 0, budget)?;
            }
        }
        Ok(())
    }

    /// Where the player is once this many errands have been run.
    fn room_after(&self, errands: usize) -> RoomId {
        self.runner.simulator.room(errands.checked_sub(1).map_or(self.start, |last| &self.legs[last].after))
    }

    /// The first errand from `position` on that is tied to a room.
    fn next_tied(&self, position: usize) -> Option<usize> {
        (position..self.errands.len()).find(|&later| self.errands[later].room.is_some())
    }

    /// How far it is by the map from a room to the first tied errand from `position` on.
    fn distance(&mut self, from: RoomId, position: usize) -> i64 {
        self.next_tied(position).map_or(0, |tied| self.runner.distances_to(self.legs[tied].room)[from].into())
    }

    /// The walking that is done on the way to the first tied errand from `position` on.
    fn walked(&self, position: usize) -> i64 {
        self.next_tied(position).map_or(0, |tied| self.legs[tied].moves.len() as i64 - 1)
    }

    fn relocate(&mut self, length: usize, budget: &mut Budget) -> Result<(), Exhausted> {
        let mut first = 0;
        while first + length <= self.changeable() {
            let block = first..first + length;
            for place in self.places_for(block.clone()) {
                let mut errands = self.errands.clone();
                if place < first {
                    errands[place..block.end].rotate_right(length);
                } else {
                    errands[first..place].rotate_left(length);
                }
                if self.attempt(errands, first.min(place), 0, budget)? {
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
        let moving = &self.errands[block.clone()];
        let items: Vec<ItemId> =
            moving.iter().flat_map(|errand| tables.tools(errand.action)).copied().collect();
        // Nothing is moved past the taking or the dropping of something that it needs, nor such a move past its uses.
        let handled = |errand: &Errand| {
            let phrase = errand.action.phrase();
            phrase.item.filter(|_| matches!(phrase.verb, Verb::Take | Verb::Drop | Verb::Put))
        };
        let moved: Vec<ItemId> = moving.iter().filter_map(handled).collect();
        let is_free = |position: &usize| {
            let errand = &self.errands[*position];
            !handled(errand).is_some_and(|item| items.contains(&item))
                && !tables.tools(errand.action).iter().any(|item| moved.contains(item))
        };
        let earlier = (0..block.start).rev().take_while(is_free);
        let places: Vec<usize> = earlier
            .chain((block.end..self.changeable()).take_while(is_free).map(|position| position + 1))
            .collect();
        self.runner.simulator.count(places.len() / 4);
        let exit = self.room_after(block.end);
        let mut scored: Vec<(i64, usize, usize)> = Vec::new();
        for place in places {
            let cost = self.distance(self.room_after(place), block.start) + self.distance(exit, place)
                - self.walked(place);
            if cost < saving {
                scored.push((cost, place.abs_diff(block.start), place));
            }
        }
        scored.sort_unstable();
        scored.into_iter().take(MOST_PLACES).map(|(.., place)| place).collect()
    }
}

impl Leg {
    fn length(&self) -> usize {
        self.moves.iter().map(|&action| if action == WAIT { A_WAIT } else { MOVE }).sum()
    }
}

fn length(legs: &[Rc<Leg>]) -> usize {
    legs.iter().map(|leg| leg.length()).sum()
}

/// One for each errand, and one more if it is tied to a room. Fewer leave more freedom to shorten the plan.
fn constraints(errands: &[Errand]) -> usize {
    errands.iter().map(|errand| 1 + usize::from(errand.room.is_some())).sum()
}
