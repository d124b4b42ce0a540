//! Reads the answers off the graph of components.
//!
//! A component is *alive* only if real moves have won from its home, and *dead* only if not even the edges that may
//! exist lead to a win. Anything else is in doubt, and a doubt is never rounded to "none".

use std::collections::VecDeque;

use super::answers::Answer;
use super::cases::UnprovedMove;
use super::graph::{ComponentGraph, Edge, Target, WayOn};
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State};
use crate::prove::analysis::{Analysis, Move};
use crate::prove::prover::Prover;
use crate::prove::search::is_allowed;
use crate::world::{Place, RoomId, Setting};

/// Each takes real moves to confirm, and later ones tend to share a cause with the first.
const MOST_CONFIRMED: usize = 100;
/// The share of the planner for one home, and how often it may fail.
const PLANNING: u64 = 150_000;
const MOST_FAILED_PLANS: usize = 2;
/// The share for showing by search that a suspect has led into a dead end.
const SEARCHING: u64 = 5_000;

#[derive(Default)]
pub struct Proof {
    pub win: Option<Vec<Action>>,
    pub is_winnable: Option<bool>,
    /// Moves from the start, the last of which is fatal unless it is allowed.
    pub fatal_lines: Vec<Vec<Action>>,
    /// The moves that were not cleared. A world that can be won and has none has no dead ends.
    pub unproved: Vec<UnprovedMove>,
}

impl Proof {
    pub fn rules_out_dead_ends(&self) -> bool {
        self.is_winnable == Some(true) && self.unproved.is_empty()
    }
}

/// What the edges alone say.
struct Reachability {
    may_win: Vec<bool>,
    /// For each component, those with an edge to it, and the position of the edge.
    predecessors: Vec<Vec<(usize, usize)>>,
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
        let lost = Proof { is_winnable: Some(false), ..Proof::default() };
        let (Target::Component(first), tidying) = self.locate(analysis, start, budget)? else {
            return Ok(lost);
        };
        self.explore(analysis, first, budget)?;
        let predecessors = self.predecessors();
        let reachability = Reachability { may_win: self.leading_to_a_win(&predecessors), predecessors };
        if !reachability.may_win[first] {
            return Ok(lost);
        }
        if has_win && self.safety.rounds.on_the_cycle(start) == *start {
            self.components[first].way_on.get_or_insert(WayOn::Planned);
        }
        let pending = self.edges_to(|target| self.is_alive(target));
        self.find_ways_on(analysis, &reachability, pending, budget)?;
        if has_win || self.is_alive(Target::Component(first)) {
            self.plan_ways_on(prover, &reachability, budget)?;
        }
        if !self.is_alive(Target::Component(first)) {
            let edges = self.components.iter().flat_map(|component| &component.edges);
            let unproved =
                edges.filter(|edge| edge.target != Target::Win).map(|edge| edge.departure).collect();
            return Ok(Proof { unproved, ..Proof::default() });
        }
        let safety = std::rc::Rc::clone(&self.safety);
        let from_the_start =
            |moves: Vec<Move>| safety.rounds.with_waits(world, start, &[&tidying[..], &moves].concat());
        let win = self.win_from(Target::Component(first)).and_then(from_the_start);
        let (unproved, lines) = self.clear_edges(prover, first, &reachability, budget);
        Ok(Proof {
            win,
            is_winnable: Some(true),
            fatal_lines: lines.into_iter().filter_map(from_the_start).collect(),
            unproved,
        })
    }

    fn is_alive(&self, target: Target) -> bool {
        target
            .component()
            .map_or(target == Target::Win, |component| self.components[component].way_on.is_some())
    }

    fn is_dead(&self, target: Target, reachability: &Reachability) -> bool {
        target.component().map_or(target == Target::Hopeless, |component| {
            self.components[component].is_surveyed && !reachability.may_win[component]
        })
    }

    /// If crossings lead all the way.
    fn win_from(&self, mut target: Target) -> Option<Vec<Move>> {
        let mut win = Vec::new();
        while let Target::Component(component) = target {
            let WayOn::Crossing(moves, next) = self.components[component].way_on.as_ref()? else {
                return None;
            };
            win.extend(moves);
            target = *next;
        }
        Some(win)
    }

    /// The moves out of living components that may lead to a dead end, and lines from the first home for some that do.
    fn clear_edges(
        &mut self,
        prover: &mut Prover,
        first: usize,
        reachability: &Reachability,
        budget: &mut Budget,
    ) -> (Vec<UnprovedMove>, Vec<Vec<Move>>) {
        // Each living component that may be reached, and the edge that was first seen to lead there.
        let mut came_by: Vec<Option<(usize, usize)>> = vec![None; self.components.len()];
        let (mut queue, mut suspects) = (VecDeque::from([first]), Vec::new());
        while let Some(component) = queue.pop_front() {
            for (position, edge) in self.components[component].edges.iter().enumerate() {
                match edge.target {
                    Target::Component(next)
                        if self.is_alive(edge.target) && next != first && came_by[next].is_none() =>
                    {
                        came_by[next] = Some((component, position));
                        queue.push_back(next);
                    }
                    target
                        if self.is_alive(target) || edge.is_allowed && self.is_dead(target, reachability) => {
                    }
                    _ => suspects.push((component, edge.clone())),
                }
            }
        }
        let (mut confirmed, mut lines, mut ways) = (Vec::new(), Vec::new(), vec![None; came_by.len()]);
        for (component, edge) in &suspects {
            if confirmed.len() == MOST_CONFIRMED || confirmed.contains(&edge.departure) {
                continue;
            }
            let Ok(last) = self.confirm(prover, *component, edge, reachability, budget) else { break };
            let Some(last) = last else { continue };
            let way = prover
                .analysis(self.world, budget)
                .and_then(|analysis| self.way_to(analysis, *component, &came_by, &mut ways, budget));
            let Ok(way) = way else { break };
            confirmed.extend(way.as_ref().map(|_| edge.departure));
            lines.extend(way.map(|way| [way, last].concat()));
        }
        (suspects.into_iter().map(|(_, edge)| edge.departure).collect(), lines)
    }

    fn predecessors(&self) -> Vec<Vec<(usize, usize)>> {
        let mut predecessors = vec![Vec::new(); self.components.len()];
        for (component, edges) in self.components.iter().map(|component| &component.edges).enumerate() {
            for (position, edge) in edges.iter().enumerate() {
                if let Target::Component(target) = edge.target {
                    predecessors[target].push((component, position));
                }
            }
        }
        predecessors
    }

    fn edges_to(&self, wanted: impl Fn(Target) -> bool) -> VecDeque<(usize, usize)> {
        let of_component = |component: usize| {
            self.components[component]
                .edges
                .iter()
                .enumerate()
                .map(move |(position, edge)| (component, position, edge.target))
        };
        (0..self.components.len())
            .flat_map(of_component)
            .filter(|&(.., target)| wanted(target))
            .map(|(component, position, _)| (component, position))
            .collect()
    }

    fn leading_to_a_win(&self, predecessors: &[Vec<(usize, usize)>]) -> Vec<bool> {
        let mut may_win = vec![false; self.components.len()];
        let mut pending = self.edges_to(|target| matches!(target, Target::Win | Target::Unknown));
        while let Some((component, _)) = pending.pop_front() {
            if !std::mem::replace(&mut may_win[component], true) {
                pending.extend(&predecessors[component]);
            }
        }
        may_win
    }

    /// Works back from these edges, which lead to living components.
    fn find_ways_on(
        &mut self,
        analysis: &mut Analysis,
        reachability: &Reachability,
        mut pending: VecDeque<(usize, usize)>,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        while let Some((component, position)) = pending.pop_front() {
            if self.is_alive(Target::Component(component)) {
                continue;
            }
            let edge = self.components[component].edges[position].clone();
            if let Some(crossing) = self
                .cross(analysis, component, &edge, budget)?
                .filter(|crossing| self.is_alive(crossing.target))
            {
                self.components[component].way_on =
                    Some(WayOn::Crossing([crossing.moves, crossing.tidying].concat(), crossing.target));
                pending.extend(&reachability.predecessors[component]);
            }
        }
        Ok(())
    }

    /// Asks the planner about the homes from which no edge could be staged.
    fn plan_ways_on(
        &mut self,
        prover: &mut Prover,
        reachability: &Reachability,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let mut failures = 0;
        for component in (0..reachability.may_win.len()).rev() {
            if self.components[component].way_on.is_some()
                || !reachability.may_win[component]
                || failures == MOST_FAILED_PLANS
            {
                continue;
            }
            let home = self.safety.rounds.on_the_cycle(&self.components[component].home);
            if budget.beyond_share(|budget| prover.plans_a_win(self.world, &home, PLANNING, budget)) {
                self.components[component].way_on = Some(WayOn::Planned);
                let pending = reachability.predecessors[component].clone().into();
                self.find_ways_on(prover.analysis(self.world, budget)?, reachability, pending, budget)?;
            } else {
                failures += 1;
            }
        }
        budget.spend(0)
    }

    /// Real moves from the first component's home to this one's. `legs` keeps the last leg into each.
    fn way_to(
        &mut self,
        analysis: &mut Analysis,
        component: usize,
        came_by: &[Option<(usize, usize)>],
        legs: &mut [Option<Vec<Move>>],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        let (mut passed, mut target) = (Vec::new(), component);
        while let Some((from, position)) = came_by[target] {
            if legs[target].is_none() {
                let edge = self.components[from].edges[position].clone();
                let crossing = self.cross(analysis, from, &edge, budget)?;
                let Some(crossing) = crossing.filter(|crossing| crossing.target == Target::Component(target))
                else {
                    return Ok(None);
                };
                legs[target] = Some([crossing.moves, crossing.tidying].concat());
            }
            passed.push(target);
            target = from;
        }
        Ok(Some(
            passed
                .into_iter()
                .rev()
                .flat_map(|component| legs[component].iter().flatten())
                .copied()
                .collect(),
        ))
    }

    /// Real moves from the component's home, the last of which is the edge's and is fatal.
    fn confirm(
        &mut self,
        prover: &mut Prover,
        component: usize,
        edge: &Edge,
        reachability: &Reachability,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        let perturbations = if edge.target == Target::Unknown {
            self.perturbations(component, edge.departure.room)
        } else {
            Vec::new()
        };
        for perturbation in [Vec::new()].into_iter().chain(perturbations) {
            let edge = Edge { answers: [&edge.answers[..], &perturbation].concat(), ..edge.clone() };
            let crossing = self.cross(prover.analysis(self.world, budget)?, component, &edge, budget)?;
            let Some(crossing) = crossing.filter(|crossing| !is_allowed(self.world, &crossing.after)) else {
                continue;
            };
            // A survey allows for any load, so it cannot see that full hands are a dead end.
            let is_dead = self.is_dead(crossing.target, reachability)
                || perturbation.is_empty() && !self.is_alive(crossing.target) && {
                    let after = self.safety.rounds.on_the_cycle(&crossing.after);
                    budget
                        .attempt(SEARCHING, |budget| prover.search_finds_no_win(self.world, &after, budget))?
                        == Some(true)
                };
            if is_dead {
                return Ok(Some(crossing.moves));
            }
        }
        Ok(None)
    }

    /// The usual ways to go wrong before a move that is not safe: leave one thing behind, or all, or lock a door and leave its key.
    fn perturbations(&self, component: usize, room: RoomId) -> Vec<Vec<Answer>> {
        let (world, component) = (self.world, &self.components[component]);
        let scene = Scene::new(world, &component.home);
        let is = |var, value| Answer { var, value, holds: true };
        let held = || {
            world
                .items
                .ids()
                .filter(|&item| component.model.relevance.matters(world, item) && scene.is_held_or_worn(item))
        };
        let left_in = |room| held().map(move |item| is(world.items[item].place, Place::Room(room).code()));
        let mut perturbations: Vec<Vec<Answer>> =
            [room, scene.here()].into_iter().flat_map(left_in).map(|left| vec![left]).collect();
        perturbations.push(left_in(room).collect());
        for (lid, key) in world
            .items
            .iter()
            .filter_map(|item| item.lid.zip(item.key))
            .filter(|&(_, key)| scene.is_held_or_worn(key))
        {
            let locked = is(lid, Setting::Locked.code());
            perturbations.push(vec![locked]);
            perturbations.push(vec![locked, is(world.items[key].place, Place::Room(room).code())]);
            // The lamp on one side of the door, and the key lost in the dark on the other.
            let lamps = world.lamps.iter().filter(|&&lamp| scene.is_held_or_worn(lamp));
            perturbations.push(
                lamps
                    .map(|&lamp| is(world.items[lamp].place, Place::Room(scene.here()).code()))
                    .chain([locked])
                    .collect(),
            );
        }
        perturbations
    }
}
