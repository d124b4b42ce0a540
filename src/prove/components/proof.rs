//! Reads the answers off the graph of components.
//!
//! A component is *alive* only if played edges lead from it to a win, and *dead* only if not even the edges that may
//! exist do. Anything else is in doubt, and a doubt is never rounded to "none".

use std::collections::VecDeque;

use super::graph::{ComponentGraph, Edge, Target};
use super::symbolic::Answer;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State};
use crate::prove::analysis::Analysis;
use crate::prove::search::is_allowed;
use crate::world::{Place, RoomId, Setting};

/// Each takes real moves to confirm, and later ones tend to share a cause with the first.
const MOST_CONFIRMED: usize = 100;

/// There are no dead ends if there is a win and no doubt.
#[derive(Default)]
pub struct Proof {
    pub win: Option<Vec<Action>>,
    pub is_unwinnable: bool,
    /// Moves from the start, the last of which is fatal.
    pub fatal_lines: Vec<Vec<Action>>,
    /// A move that could neither be cleared nor shown to be fatal.
    pub doubt: Option<(RoomId, Action)>,
}

/// For each living component, the moves from its home to the home of one that is nearer to a win.
type WaysOn = Vec<Option<(Vec<Action>, Target)>>;

struct Standing {
    ways_on: WaysOn,
    may_win: Vec<bool>,
}

impl Standing {
    fn is_alive(&self, target: Target) -> bool {
        target == Target::Win
            || matches!(target, Target::Component(component) if self.ways_on.get(component).is_some_and(Option::is_some))
    }

    fn is_dead(&self, target: Target) -> bool {
        target == Target::Hopeless
            || matches!(target, Target::Component(component) if self.may_win.get(component) == Some(&false))
    }
}

impl ComponentGraph<'_> {
    pub fn prove(
        &mut self,
        analysis: &mut Analysis,
        start: &State,
        budget: &mut Budget,
    ) -> Result<Proof, Exhausted> {
        let (first, tidying) = self.locate(analysis, start, budget)?;
        self.explore(analysis, budget)?;
        let mut standing =
            Standing { ways_on: vec![None; self.components.len()], may_win: self.leading_to_a_win() };
        self.find_ways_on(analysis, &mut standing, budget)?;
        let mut proof = Proof { is_unwinnable: standing.is_dead(first), ..Proof::default() };
        let (Target::Component(first), true) = (first, standing.is_alive(first)) else {
            proof.doubt = self
                .components
                .iter()
                .flat_map(|component| &component.edges)
                .find(|edge| edge.target == Target::Unknown)
                .map(|edge| (edge.room, edge.action));
            return Ok(proof);
        };
        let way_on = |target| {
            if let Target::Component(component) = target {
                standing.ways_on[component].as_ref()
            } else {
                None
            }
        };
        let ways = std::iter::successors(way_on(Target::Component(first)), |(_, next)| way_on(*next));
        proof.win = Some(tidying.iter().chain(ways.flat_map(|(moves, _)| moves)).copied().collect());

        // Each living component that may be reached, and the edge that was first seen to lead there.
        let mut came_by: Vec<Option<(usize, usize)>> = vec![None; self.components.len()];
        let (mut queue, mut confirmed) = (VecDeque::from([first]), Vec::new());
        while let Some(component) = queue.pop_front() {
            for (position, edge) in self.components[component].edges.clone().iter().enumerate() {
                match edge.target {
                    Target::Component(next)
                        if standing.is_alive(edge.target) && next != first && came_by[next].is_none() =>
                    {
                        came_by[next] = Some((component, position));
                        queue.push_back(next);
                    }
                    target if standing.is_alive(target) || edge.is_allowed && standing.is_dead(target) => {}
                    _ if confirmed.len() == MOST_CONFIRMED
                        || confirmed.contains(&(edge.room, edge.action)) => {}
                    _ => {
                        proof.doubt.get_or_insert((edge.room, edge.action));
                        let found =
                            self.confirm(analysis, component, edge, &standing, budget).and_then(|last| {
                                let Some(last) = last else { return Ok(None) };
                                Ok(self
                                    .way_to(analysis, component, &came_by, budget)?
                                    .map(|way| [&tidying[..], &way, &last].concat()))
                            });
                        match found {
                            Ok(Some(approach)) => {
                                confirmed.push((edge.room, edge.action));
                                proof.fatal_lines.push([approach, vec![edge.action]].concat());
                            }
                            Ok(None) => {}
                            Err(_) => return Ok(proof),
                        }
                    }
                }
            }
        }
        Ok(proof)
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

    fn leading_to_a_win(&self) -> Vec<bool> {
        let (predecessors, mut may_win) = (self.predecessors(), vec![false; self.components.len()]);
        let mut pending = self.edges_to(|target| matches!(target, Target::Win | Target::Unknown));
        while let Some((component, _)) = pending.pop_front() {
            if !std::mem::replace(&mut may_win[component], true) {
                pending.extend(&predecessors[component]);
            }
        }
        may_win
    }

    fn find_ways_on(
        &mut self,
        analysis: &mut Analysis,
        standing: &mut Standing,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let predecessors = self.predecessors();
        let mut pending = self.edges_to(|target| target == Target::Win);
        while let Some((component, position)) = pending.pop_front() {
            if standing.is_alive(Target::Component(component)) {
                continue;
            }
            let edge = self.components[component].edges[position].clone();
            if let Some(crossing) = self
                .cross(analysis, component, &edge, budget)?
                .filter(|crossing| standing.is_alive(crossing.target))
            {
                standing.ways_on[component] = Some((
                    [crossing.approach, vec![edge.action], crossing.tidying].concat(),
                    crossing.target,
                ));
                pending.extend(&predecessors[component]);
            }
        }
        Ok(())
    }

    /// Real moves from the first component's home to this one's.
    fn way_to(
        &mut self,
        analysis: &mut Analysis,
        component: usize,
        came_by: &[Option<(usize, usize)>],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let (mut legs, mut target) = (Vec::new(), component);
        while let Some((from, position)) = came_by[target] {
            let edge = self.components[from].edges[position].clone();
            let Some(crossing) = self
                .cross(analysis, from, &edge, budget)?
                .filter(|crossing| crossing.target == Target::Component(target))
            else {
                return Ok(None);
            };
            legs.push([crossing.approach, vec![edge.action], crossing.tidying].concat());
            target = from;
        }
        Ok(Some(legs.into_iter().rev().flatten().collect()))
    }

    /// Real moves from the component's home after which the edge's move is fatal and not allowed.
    fn confirm(
        &mut self,
        analysis: &mut Analysis,
        component: usize,
        edge: &Edge,
        standing: &Standing,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let slips =
            if edge.target == Target::Unknown { self.slips(component, edge.room) } else { Vec::new() };
        for slip in [Vec::new()].into_iter().chain(slips) {
            let edge = Edge { answers: [&edge.answers[..], &slip].concat(), ..edge.clone() };
            let crossing = self.cross(analysis, component, &edge, budget)?;
            if let Some(crossing) = crossing.filter(|crossing| {
                standing.is_dead(crossing.target) && !is_allowed(self.world, &crossing.after)
            }) {
                return Ok(Some(crossing.approach));
            }
        }
        Ok(None)
    }

    /// The usual ways to go wrong before an irreversible move: leave one thing behind, or all, or lock a door and leave its key.
    fn slips(&self, component: usize, room: RoomId) -> Vec<Vec<Answer>> {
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
        let mut slips: Vec<Vec<Answer>> =
            [room, scene.here()].into_iter().flat_map(left_in).map(|left| vec![left]).collect();
        slips.push(left_in(room).collect());
        for (lid, key) in world
            .items
            .iter()
            .filter_map(|item| item.lid.zip(item.key))
            .filter(|&(_, key)| scene.is_held_or_worn(key))
        {
            let locked = is(lid, Setting::Locked.code());
            slips.push(vec![locked]);
            slips.push(vec![locked, is(world.items[key].place, Place::Room(room).code())]);
            // The lamp on one side of the door, and the key lost in the dark on the other.
            let lamps = world.lamps.iter().filter(|&&lamp| scene.is_held_or_worn(lamp));
            slips.push(
                lamps
                    .map(|&lamp| is(world.items[lamp].place, Place::Room(scene.here()).code()))
                    .chain([locked])
                    .collect(),
            );
        }
        slips
    }
}
