//! Reads the answers off the graph of components.
//!
//! A component is *alive* only if real moves have won from its home. The graph is trusted with one conclusion alone:
//! that a game that can be won has no dead ends. Where no edge leads to a win, that only says where to look.

use std::collections::VecDeque;

use super::graph::{ComponentGraph, EdgeId, Target, WayToWin};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State};
use crate::prove::analysis::Move;
use crate::prove::prover::Prover;

/// The share of the planner for one home, and how often it may fail.
const PLANNING: u64 = 150_000;
const MOST_FAILED_PLANS: usize = 2;
/// The share for a complete search from a home that an allowed move leads to.
const SEARCHING: u64 = 300_000;

#[derive(Default)]
pub struct Proof {
    pub win: Option<Vec<Action>>,
    /// The start is known to be winnable.
    pub is_alive: bool,
    pub rules_out_dead_ends: bool,
}

impl ComponentGraph<'_> {
    /// `has_win` says that some win from the start is known.
    pub fn prove(
        &mut self,
        prover: &mut Prover,
        start: &State,
        has_win: bool,
        budget: &mut Budget,
    ) -> Result<Proof, Exhausted> {
        let (world, analysis) = (self.world, prover.analysis(self.world, budget)?);
        let sees_no_win = if has_win { Err(Exhausted::Contradicted) } else { Ok(Proof::default()) };
        let (Target::Component(first), tidying) = self.locate(analysis, start, budget)? else {
            return sees_no_win;
        };
        self.explore(analysis, first, budget)?;
        if self.has_failed {
            return Ok(Proof::default());
        }
        let may_win = self.leading_to_a_win();
        if !may_win[first] {
            return sees_no_win;
        }
        if has_win && self.safety.periodic.on_the_cycle(start) == *start {
            self.components[first].way_to_win.get_or_insert(WayToWin::Planned);
        }
        self.work_back(prover, self.edges_to(|target| self.is_alive(target)), budget)?;
        if has_win || self.is_alive(Target::Component(first)) {
            self.plan_wins(prover, &may_win, budget)?;
        }
        if !self.is_alive(Target::Component(first)) {
            return Ok(Proof::default());
        }
        let win = self
            .win_from(Target::Component(first))
            .and_then(|win| self.safety.periodic.with_waits(world, start, &[&tidying[..], &win].concat()));
        Ok(Proof { win, is_alive: true, rules_out_dead_ends: self.clears_every_move(prover, first, budget)? })
    }

    /// Whether no move out of a living component that can be reached from the first may lead to a dead end.
    fn clears_every_move(
        &self,
        prover: &mut Prover,
        first: usize,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        // All of a component follows its home, so it is dead if that is. But in a phase that never comes back, a state
        // may be near enough to a win when the home is not.
        let mut is_proved_dead = |component: usize| {
            let home = &self.components[component].home;
            Ok(!self.safety.periodic.has_lead_in()
                && budget.beyond_share(|budget| prover.proves_dead(self.world, home, SEARCHING, budget))?)
        };
        let (mut is_dead, mut is_met) =
            (vec![None; self.components.len()], vec![false; self.components.len()]);
        let mut queue = VecDeque::from([first]);
        is_met[first] = true;
        while let Some(component) = queue.pop_front() {
            for edge in &self.components[component].edges {
                let is_cleared = match edge.target {
                    Target::Win => true,
                    Target::Unknown => false,
                    Target::Hopeless => edge.is_allowed,
                    Target::Component(next) if self.is_alive(edge.target) => {
                        if !std::mem::replace(&mut is_met[next], true) {
                            queue.push_back(next);
                        }
                        true
                    }
                    // If the allowed position could still be won, a later move might be fatal and not allowed.
                    Target::Component(next) if edge.is_allowed => match is_dead[next] {
                        Some(known) => known,
                        None => *is_dead[next].insert(is_proved_dead(next)?),
                    },
                    Target::Component(_) => false,
                };
                if !is_cleared {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// `None` unless crossings lead all the way.
    fn win_from(&self, mut target: Target) -> Option<Vec<Move>> {
        let mut win = Vec::new();
        while let Target::Component(component) = target {
            let WayToWin::Crossing(moves, next) = self.components[component].way_to_win.as_ref()? else {
                return None;
            };
            win.extend(moves);
            target = *next;
        }
        Some(win)
    }

    fn edges_to(&self, is_wanted: impl Fn(Target) -> bool) -> VecDeque<EdgeId> {
        let of_component =
            |component: usize| (0..self.components[component].edges.len()).map(move |edge| (component, edge));
        (0..self.components.len())
            .flat_map(of_component)
            .filter(|&edge| is_wanted(self.edge(edge).target))
            .collect()
    }

    /// For each component, whether its edges may lead to a win.
    fn leading_to_a_win(&self) -> Vec<bool> {
        let mut may_win = vec![false; self.components.len()];
        let mut pending = self.edges_to(|target| matches!(target, Target::Win | Target::Unknown));
        while let Some((component, _)) = pending.pop_front() {
            if !std::mem::replace(&mut may_win[component], true) {
                pending.extend(&self.components[component].predecessors);
            }
        }
        may_win
    }

    /// Shows components to be alive by playing edges, working back from these, which lead to living components.
    fn work_back(
        &mut self,
        prover: &mut Prover,
        mut pending: VecDeque<EdgeId>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let analysis = prover.analysis(self.world, budget)?;
        while let Some(id @ (component, _)) = pending.pop_front() {
            if !self.is_alive(Target::Component(component))
                && let Some(crossing) = self.cross(analysis, component, &self.edge(id).clone(), budget)?
                && self.is_alive(crossing.target)
            {
                let moves = [crossing.moves, crossing.tidying].concat();
                self.components[component].way_to_win = Some(WayToWin::Crossing(moves, crossing.target));
                pending.extend(&self.components[component].predecessors);
            }
        }
        Ok(())
    }

    /// Asks the planner about the homes from which no edge could be staged.
    fn plan_wins(
        &mut self,
        prover: &mut Prover,
        may_win: &[bool],
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let mut failures = 0;
        for component in (0..may_win.len()).rev().filter(|&component| may_win[component]) {
            if self.is_alive(Target::Component(component)) || failures == MOST_FAILED_PLANS {
                continue;
            }
            let home = self.safety.periodic.on_the_cycle(&self.components[component].home);
            if prover.methods.planner
                && budget.beyond_share(|budget| prover.finds_a_win(self.world, &home, PLANNING, budget))
            {
                self.components[component].way_to_win = Some(WayToWin::Planned);
                self.work_back(prover, self.components[component].predecessors.clone().into(), budget)?;
            } else {
                failures += 1;
            }
        }
        budget.spend(0)
    }
}
