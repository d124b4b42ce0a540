//! What one move does to a whole set of states. Most moves read only a few variables, so the answer is kept, and
//! serves again in every component where those may have the same values.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::answers::Answer;
use super::safety::{Judgement, Safety};
use super::state_set::Change;
use super::symbolic::{Input, Symbolic};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Store};
use crate::world::RoomId;

/// One move, made from any of the states that some answers pick out.
pub struct Case {
    pub room: RoomId,
    pub action: Action,
    pub answers: Box<[Answer]>,
    pub changes: Box<[Change]>,
}

/// Every case of one move in one room, but for those in which nothing comes of it.
#[derive(Default)]
pub struct Cases {
    pub safe: Vec<Case>,
    pub not_safe: Vec<Case>,
    pub winning: Vec<Case>,
    /// All that the safe cases change.
    pub growth: Vec<Change>,
    /// A safe case can leave more in the hands than the carry limit.
    pub overloads: bool,
    /// Each input that was read, with the stamp that it had.
    pub reads: Vec<(Input, u64)>,
}

#[derive(Default)]
pub struct CaseCache {
    known: FxHashMap<(RoomId, Action, bool), Vec<Rc<Cases>>>,
    stamps: FxHashMap<Vec<u32>, u64>,
    pub bytes: usize,
}

impl CaseCache {
    /// A number that is the same only for the same description.
    pub fn stamp(&mut self, description: &[u32]) -> u64 {
        self.stamps.get(description).copied().unwrap_or_else(|| {
            self.bytes += size_of_val(description) + 48;
            self.stamps.insert(description.to_vec(), self.stamps.len() as u64);
            self.stamps.len() as u64 - 1
        })
    }

    /// `store` must stand in the room. `is_settled` says that no `once` rule is overdue at the component's home.
    /// `stamps` describes the present values of every input.
    pub fn cases(
        &mut self,
        store: &mut Symbolic,
        safety: &Safety,
        (room, action, is_settled): (RoomId, Action, bool),
        stamps: &[u64],
        budget: &mut Budget,
    ) -> Result<Rc<Cases>, Exhausted> {
        const MOST_KEPT: usize = 64;
        let known = self.known.entry((room, action, is_settled)).or_default();
        let is_current =
            |cases: &Rc<Cases>| cases.reads.iter().all(|&(input, stamp)| stamps[input.0] == stamp);
        if let Some(position) = known.iter().rposition(is_current) {
            // The last to be used is the likeliest to serve next.
            known[position..].rotate_left(1);
            return Ok(Rc::clone(&known[known.len() - 1]));
        }
        let (mut cases, mut changes) = (Cases::default(), Vec::new());
        store.take_reads();
        store.each_case(&[], budget, |store, budget| {
            let world = store.world;
            if is_settled && safety.has_overdue_rule(store) {
                return Ok(true);
            }
            let list = match safety.judge(store, action, &mut changes) {
                _ if store.is_impossible.get() => return Ok(true),
                Judgement::Nothing | Judgement::Ends(Ending::Lost) => return Ok(true),
                Judgement::Ends(Ending::Won) => &mut cases.winning,
                Judgement::Unsafe => &mut cases.not_safe,
                Judgement::Reversible(_) | Judgement::LeadsToAWin => {
                    cases.growth.extend(&changes);
                    let is_over = |limit| store.holds_at_least(world, limit as usize + 1);
                    cases.overloads |= world.carry_limit.is_some_and(is_over);
                    &mut cases.safe
                }
            };
            let answers: Box<[Answer]> = store.answers.get_mut()[..].into();
            self.bytes += size_of::<Case>() + size_of_val(&*answers) + size_of_val(&changes[..]) + 32;
            list.push(Case { room, action, answers, changes: changes[..].into() });
            budget.hold(self.bytes * 2).map(|()| true)
        })?;
        cases.growth.sort_unstable_by_key(|&(var, value)| (var.id, value));
        cases.growth.dedup();
        cases.growth.shrink_to_fit();
        cases.reads = store.take_reads().into_iter().map(|input| (input, stamps[input.0])).collect();
        self.bytes += size_of::<Cases>() + size_of_val(&cases.reads[..]) + 64;
        if known.len() == MOST_KEPT {
            known.remove(0);
        }
        let cases = Rc::new(cases);
        known.push(Rc::clone(&cases));
        Ok(cases)
    }
}
