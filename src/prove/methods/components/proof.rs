//! Reads the answers off the graph of components.
//!
//! A component is *alive* only if real moves have won from its home. The graph is trusted with one conclusion alone:
//! that a game that can be won has no dead ends. Where no edge leads to a win, that only says where to look.

use std::collections::VecDeque;

use super::answers::Answer;
use super::graph::{ComponentGraph, Edge, Target, WayOn};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State};
use crate::prove::analysis::{Analysis, Move};
use crate::prove::prover::Prover;
use crate::prove::verdict::UnprovedMove;
use crate::prove::witnesses::Witness;
use crate::world::{Place, RoomId, Setting};

/// Each takes real moves to confirm, and later ones tend to share a cause with the first.
const MOST_CONFIRMED: usize = 100;
/// The share of the planner for one home, and how often it may fail.
const PLANNING: u64 = 150_000;
const MOST_FAILED_PLANS: usize = 2;
/// The share for a complete search of a position from which no edge leads to a win.
const SEARCHING: u64 = 300_000;

#[derive(Clone, Copy)]
pub struct Aim {
    /// Some win from the start is known.
    pub has_win: bool,
    pub wants_witnesses: bool,
}

#[derive(Default)]
pub struct Proof {
    pub win: Option<Vec<Action>>,
    /// The start is known to be winnable.
    pub is_alive: bool,
    pub witnesses: Vec<Witness>,
    /// The moves that were not cleared. A world that can be won and has none has no dead ends.
    pub unproved: Vec<UnprovedMove>,
}

impl Proof {
    pub fn rules_out_dead_ends(&self) -> bool {
        self.is_alive && self.unproved.is_empty()
    }
}

/// A component, and the position of one of its edges.
type EdgeId = (usize, usize);

struct Suspects {
    /// The edges out of living components that may lead to a dead end, each with its component.
    edges: Vec<(usize, Edge)>,
    /// For each living component that may be reached, the edge that was first seen to lead there.
    came_by: Vec<Option<EdgeId>>,
}

/// How a player gets to each living component.
struct Approaches<'a> {
    came_by: Vec<Option<EdgeId>>,
    /// The moves of each of those edges, once it has been played.
    legs: Vec<Option<Vec<Move>>>,
    /// Turns moves from the first home into commands from the start.
    from_the_start: &'a dyn Fn(Vec<Move>) -> Option<Vec<Action>>,
}

/// What the edges alone say.
struct Reachability {
    may_win: Vec<bool>,
    /// For each component, the edges that lead to it.
    predecessors: Vec<Vec<EdgeId>>,
}

impl ComponentGraph<'_> {
    pub fn prove(
        &mut self,
        prover: &mut Prover,
        start: &State,
        Aim { has_win, wants_witnesses }: Aim,
        budget: &mut Budget,
    ) -> Result<Proof, Exhausted> {
        let (world, analysis) = (self.world, prover.analysis(self.world, budget)?);
        let sees_no_win = if has_win { Err(Exhausted::Contradicted) } else { Ok(Proof::default()) };
        let (Target::Component(first), tidying) = self.locate(analysis, start, budget)? else {
            return sees_no_win;
        };
        self.explore(analysis, first, budget)?;
        let predecessors = self.predecessors();
        let reachability = Reachability { may_win: self.leading_to_a_win(&predecessors), predecessors };
        if !reachability.may_win[first] {
            return sees_no_win;
        }
        if has_win && self.safety.periodic.on_the_cycle(start) == *start {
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
            |moves: Vec<Move>| safety.periodic.with_waits(world, start, &[&tidying[..], &moves].concat());
        let win = self.win_from(Target::Component(first)).and_then(from_the_start);
        let Suspects { edges: suspects, came_by } = self.suspects(prover, first, budget)?;
        let mut proof = Proof { win, is_alive: true, ..Proof::default() };
        proof.unproved = suspects.iter().map(|(_, edge)| edge.departure).collect();
        if let Some(win) = proof.win.as_ref().filter(|_| wants_witnesses && !suspects.is_empty()) {
            prover.remember(world, win);
        }
        let mut approaches =
            Approaches { legs: vec![None; came_by.len()], came_by, from_the_start: &from_the_start };
        let mut confirmed = Vec::new();
        for (component, edge) in suspects.iter().filter(|_| wants_witnesses) {
            if confirmed.len() == MOST_CONFIRMED || confirmed.contains(&edge.departure) {
                continue;
            }
            let suspect = (*component, edge);
            match self.confirm(prover, suspect, &reachability, &mut approaches, &mut proof.witnesses, budget)
            {
                Ok(true) => confirmed.push(edge.departure),
                Ok(false) => {}
                Err(Exhausted::Contradicted) => return Err(Exhausted::Contradicted),
                Err(_) => break,
            }
        }
        Ok(proof)
    }

    fn is_alive(&self, target: Target) -> bool {
        target
            .component()
            .map_or(target == Target::Win, |component| self.components[component].way_on.is_some())
    }

    fn looks_dead(&self, target: Target, reachability: &Reachability) -> bool {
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

    fn suspects(
        &self,
        prover: &mut Prover,
        first: usize,
        budget: &mut Budget,
    ) -> Result<Suspects, Exhausted> {
        let mut came_by = vec![None; self.components.len()];
        let mut is_dead = vec![None; self.components.len()];
        let (mut queue, mut suspects) = (VecDeque::from([first]), Vec::new());
        while let Some(component) = queue.pop_front() {
            for (position, edge) in self.components[component].edges.iter().enumerate() {
                let is_cleared = match edge.target {
                    Target::Win => true,
                    Target::Unknown => false,
                    Target::Hopeless => edge.is_allowed,
                    Target::Component(next) if self.is_alive(edge.target) => {
                        if next != first && came_by[next].is_none() {
                            came_by[next] = Some((component, position));
                            queue.push_back(next);
                        }
                        true
                    }
                    // If the allowed position could still be won, a later move might be fatal and not allowed.
                    Target::Component(next) if edge.is_allowed => match is_dead[next] {
                        Some(known) => known,
                        None => *is_dead[next].insert(self.is_proved_dead(prover, next, budget)?),
                    },
                    Target::Component(_) => false,
                };
                if !is_cleared {
                    suspects.push((component, edge.clone()));
                }
            }
        }
        Ok(Suspects { edges: suspects, came_by })
    }

    /// All of a component follows its home, so it is dead if that is. But in a phase that never comes back, a state
    /// may be near enough to a win when the home is not.
    fn is_proved_dead(
        &self,
        prover: &mut Prover,
        component: usize,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let home = &self.components[component].home;
        Ok(!self.safety.periodic.has_lead_in()
            && budget.beyond_share(|budget| prover.proves_dead(self.world, home, SEARCHING, budget))?)
    }

    fn predecessors(&self) -> Vec<Vec<EdgeId>> {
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

    fn edges_to(&self, wanted: impl Fn(Target) -> bool) -> VecDeque<EdgeId> {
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

    fn leading_to_a_win(&self, predecessors: &[Vec<EdgeId>]) -> Vec<bool> {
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
        mut pending: VecDeque<EdgeId>,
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
            let home = self.safety.periodic.on_the_cycle(&self.components[component].home);
            if prover.methods.planner
                && budget.beyond_share(|budget| prover.finds_a_win(self.world, &home, PLANNING, budget))
            {
                self.components[component].way_on = Some(WayOn::Planned);
                let pending = reachability.predecessors[component].clone().into();
                self.find_ways_on(prover.analysis(self.world, budget)?, reachability, pending, budget)?;
            } else {
                failures += 1;
            }
        }
        budget.spend(0)
    }

    /// Real moves from the first component's home to this one's.
    fn way_to(
        &mut self,
        analysis: &mut Analysis,
        component: usize,
        Approaches { came_by, legs, .. }: &mut Approaches,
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

    /// Plays a suspect from the start, and keeps it if it proves fatal just as it was played. Tells whether its cause
    /// has a witness.
    fn confirm(
        &mut self,
        prover: &mut Prover,
        (component, edge): (usize, &Edge),
        reachability: &Reachability,
        approaches: &mut Approaches,
        witnesses: &mut Vec<Witness>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let world = self.world;
        let perturbations = if edge.target == Target::Unknown {
            self.perturbations(component, edge.departure.room)
        } else {
            Vec::new()
        };
        for perturbation in [Vec::new()].into_iter().chain(perturbations) {
            let edge = Edge { answers: [&edge.answers[..], &perturbation].concat(), ..edge.clone() };
            let Some(crossing) = self.cross(prover.analysis(world, budget)?, component, &edge, budget)?
            else {
                continue;
            };
            let search_share = match crossing.target {
                target if self.looks_dead(target, reachability) => SEARCHING,
                // A survey allows for any load, so it cannot see that full hands are a dead end.
                target if perturbation.is_empty() && !self.is_alive(target) => Witness::BRIEF_SEARCH,
                _ => continue,
            };
            let way = self.way_to(prover.analysis(world, budget)?, component, approaches, budget)?;
            let line = way.and_then(|way| (approaches.from_the_start)([way, crossing.moves].concat()));
            let Some(witness) = line.and_then(|line| Witness::of(world, line)) else { continue };
            if witnesses.iter().any(|known| known.cause == witness.cause) {
                return Ok(true);
            }
            if let Some(witness) =
                budget.beyond_share(|budget| prover.confirm(world, witness, search_share, budget))?
            {
                witnesses.push(witness);
                return Ok(true);
            }
        }
        Ok(false)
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
