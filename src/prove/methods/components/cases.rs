//! What one move does to a whole set of states. Most moves read only a few facts, so the answer is kept, and
//! serves again in every component where those facts may have the same values.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::answers::Answer;
use super::safety::{Judgement, Safety};
use super::symbolic::{Change, Fact, Symbolic};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Event, Observer, Store};
use crate::prove::verdict::UnprovedMove;
use crate::world::{RoomId, RuleId, World};

/// One move, made from any of the states that some answers pick out.
pub struct Case {
    pub room: RoomId,
    pub action: Action,
    pub answers: Box<[Answer]>,
    pub changes: Box<[Change]>,
    /// As for an [`UnprovedMove`], in a case that is not safe.
    pub rule: Option<RuleId>,
}

struct Blame<'w>(&'w World, Option<RuleId>);

impl<S> Observer<'_, S> for Blame<'_> {
    fn notice(&mut self, event: Event, _: &S) {
        let rules = &self.0.rules;
        if let Event::RuleFired(rule) = event
            && rules[rule].changes_state()
            && self
                .1
                .is_none_or(|first| rules[first].is_after_every_move() && !rules[rule].is_after_every_move())
        {
            self.1 = Some(rule);
        }
    }
}

/// Every case of one move in one room, but for those in which nothing comes of it.
#[derive(Default)]
pub struct Cases {
    pub safe: Vec<Case>,
    pub not_safe: Vec<Case>,
    pub winning: Vec<Case>,
    /// All that the safe cases change.
    pub growth: Vec<Change>,
    /// The part of that which is safe although it is not taken back.
    pub progress: Vec<Change>,
    /// A safe case can leave more in the hands than the carry limit.
    pub overloads: bool,
    /// Each fact that was read, with the stamp that it had.
    pub reads: Vec<(Fact, u64)>,
}

#[derive(Default)]
pub struct CaseBook {
    known: FxHashMap<(RoomId, Action, bool), Vec<Rc<Cases>>>,
    stamps: FxHashMap<Vec<u32>, u64>,
    /// Every move that has had a case that is not safe, in the order that they were met.
    pub suspects: Vec<UnprovedMove>,
    is_suspect: FxHashSet<UnprovedMove>,
    pub bytes: usize,
}

impl CaseBook {
    /// A number that is the same only for the same description.
    pub fn stamp(&mut self, description: &[u32]) -> u64 {
        self.stamps.get(description).copied().unwrap_or_else(|| {
            self.bytes += size_of_val(description) + 48;
            self.stamps.insert(description.to_vec(), self.stamps.len() as u64);
            self.stamps.len() as u64 - 1
        })
    }

    /// `store` must be set in the room; `is_settled` says whether the component's home is. `stamps` describes the present values of every fact.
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
        let is_current = |cases: &Rc<Cases>| cases.reads.iter().all(|&(fact, stamp)| stamps[fact.0] == stamp);
        if let Some(position) = known.iter().rposition(is_current) {
            // The last to be used is the likeliest to serve next.
            known[position..].rotate_left(1);
            return Ok(Rc::clone(&known[known.len() - 1]));
        }
        let (mut cases, mut changes) = (Cases::default(), Vec::new());
        store.take_reads();
        store.each_case(&[], budget, |store, budget| {
            let (world, mut rule) = (store.world, None);
            if is_settled && safety.has_overdue_rule(store) {
                return Ok(true);
            }
            let list = match safety.judge(store, action, &mut changes) {
                _ if store.is_impossible.get() => return Ok(true),
                Judgement::Nothing | Judgement::Ends(Ending::Lost) => return Ok(true),
                Judgement::Ends(Ending::Won) => &mut cases.winning,
                Judgement::Unsafe => {
                    let mut blame = Blame(world, None);
                    store.writes.clear();
                    store.play_observed(action, &mut blame);
                    rule = blame.1;
                    let suspect = UnprovedMove { room, action, rule };
                    self.suspects.extend(self.is_suspect.insert(suspect).then_some(suspect));
                    &mut cases.not_safe
                }
                safe @ (Judgement::Reversible(_) | Judgement::Progress) => {
                    cases.progress.extend(changes.iter().filter(|_| matches!(safe, Judgement::Progress)));
                    cases.growth.extend(&changes);
                    cases.overloads |= world
                        .carry_limit
                        .is_some_and(|limit| store.holds_at_least(world, limit as usize + 1));
                    &mut cases.safe
                }
            };
            let answers: Box<[Answer]> = store.answers.get_mut()[..].into();
            self.bytes += size_of::<Case>() + size_of_val(&*answers) + size_of_val(&changes[..]) + 32;
            list.push(Case { room, action, answers, changes: changes[..].into(), rule });
            budget.hold(self.bytes * 2).map(|()| true)
        })?;
        for changes in [&mut cases.growth, &mut cases.progress] {
            changes.sort_unstable_by_key(|&(var, value)| (var.id, value));
            changes.dedup();
            changes.shrink_to_fit();
        }
        cases.reads = store.take_reads().into_iter().map(|fact| (fact, stamps[fact.0])).collect();
        self.bytes += size_of::<Cases>() + size_of_val(&cases.reads[..]) + 64;
        if known.len() == MOST_KEPT {
            known.remove(0);
        }
        let cases = Rc::new(cases);
        known.push(Rc::clone(&cases));
        Ok(cases)
    }
}
