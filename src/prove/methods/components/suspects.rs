//! A *suspect* is an edge out of a living component that may lead to a dead end. Each is played from the start, to see
//! whether it does.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::answers::Answer;
use super::graph::{Component, ComponentGraph, Edge, EdgeId, Target};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Scene, State};
use crate::prove::analysis::{Analysis, Move};
use crate::prove::prover::Prover;
use crate::prove::witnesses::Witness;
use crate::world::{ItemId, Place, RoomId, Setting};

/// Each takes real moves to confirm, and later ones tend to share a cause with the first.
const MOST_CONFIRMED: usize = 100;
/// The share for a complete search of a position from which no edge leads to a win.
const SEARCHING: u64 = 300_000;

pub struct Suspects<'a, 'w> {
    graph: &'a mut ComponentGraph<'w>,
    start: &'a State,
    /// From the start to the first home.
    tidying: Vec<Move>,
    may_win: Vec<bool>,
    /// For each living component but the first, the edge first seen to lead there, and its moves once it is played.
    came_by: FxHashMap<usize, (EdgeId, Option<Vec<Move>>)>,
}

impl<'a, 'w> Suspects<'a, 'w> {
    pub fn new(
        graph: &'a mut ComponentGraph<'w>,
        start: &'a State,
        tidying: Vec<Move>,
        may_win: Vec<bool>,
    ) -> Self {
        Suspects { graph, start, tidying, may_win, came_by: FxHashMap::default() }
    }

    /// Those that can be reached from the first component, each with its own component.
    pub fn list(
        &mut self,
        prover: &mut Prover,
        first: usize,
        budget: &mut Budget,
    ) -> Result<Vec<(usize, Edge)>, Exhausted> {
        let graph = &*self.graph;
        // All of a component follows its home, so it is dead if that is. But in a phase that never comes back, a state
        // may be near enough to a win when the home is not.
        let mut is_proved_dead = |component: usize| {
            let home = &graph.components[component].home;
            Ok(!graph.safety.periodic.has_lead_in()
                && budget.beyond_share(|budget| prover.proves_dead(graph.world, home, SEARCHING, budget))?)
        };
        let mut is_dead = vec![None; graph.components.len()];
        let (mut queue, mut suspects) = (VecDeque::from([first]), Vec::new());
        while let Some(component) = queue.pop_front() {
            for (position, edge) in graph.components[component].edges.iter().enumerate() {
                let is_cleared = match edge.target {
                    Target::Win => true,
                    Target::Unknown => false,
                    Target::Hopeless => edge.is_allowed,
                    Target::Component(next) if graph.is_alive(edge.target) => {
                        if next != first && !self.came_by.contains_key(&next) {
                            self.came_by.insert(next, ((component, position), None));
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
                    suspects.push((component, edge.clone()));
                }
            }
        }
        Ok(suspects)
    }

    /// Gives a witness for each cause that it confirms before the budget runs out.
    pub fn confirm_all(
        &mut self,
        prover: &mut Prover,
        suspects: &[(usize, Edge)],
        budget: &mut Budget,
    ) -> Result<Vec<Witness>, Exhausted> {
        let (mut witnesses, mut confirmed) = (Vec::new(), Vec::new());
        for (component, edge) in suspects {
            if confirmed.len() == MOST_CONFIRMED || confirmed.contains(&edge.departure) {
                continue;
            }
            match self.confirm(prover, *component, edge, &mut witnesses, budget) {
                Ok(true) => confirmed.push(edge.departure),
                Ok(false) => {}
                Err(Exhausted::Contradicted) => return Err(Exhausted::Contradicted),
                Err(_) => break,
            }
        }
        Ok(witnesses)
    }

    /// Plays a suspect from the start, and keeps it if it proves fatal just as it was played. Tells whether its cause
    /// has a witness.
    fn confirm(
        &mut self,
        prover: &mut Prover,
        component: usize,
        edge: &Edge,
        witnesses: &mut Vec<Witness>,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let (world, mut variations) = (self.graph.world, vec![Vec::new()]);
        if edge.target == Target::Unknown {
            variations.extend(perturbations(&self.graph.components[component], edge.departure.room));
        }
        for perturbation in variations {
            let edge = Edge { answers: [&edge.answers[..], &perturbation].concat(), ..edge.clone() };
            let analysis = prover.analysis(world, budget)?;
            let Some(crossing) = self.graph.cross(analysis, component, &edge, budget)? else { continue };
            let search_share = match crossing.target {
                Target::Hopeless => SEARCHING,
                Target::Component(next) if self.graph.components[next].is_surveyed && !self.may_win[next] => {
                    SEARCHING
                }
                // A survey allows for any load, so it cannot see that full hands are a dead end.
                target if perturbation.is_empty() && !self.graph.is_alive(target) => Witness::BRIEF_SEARCH,
                _ => continue,
            };
            let Some(way) = self.way_to(analysis, component, budget)? else { continue };
            let moves =
                self.graph.safety.periodic.with_waits(world, self.start, &[way, crossing.moves].concat());
            let Some(witness) = moves.and_then(|moves| Witness::of(world, moves)) else { continue };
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

    /// Real moves from the start to the component's home.
    fn way_to(
        &mut self,
        analysis: &mut Analysis,
        mut component: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        let mut legs = Vec::new();
        while let Some((id, leg)) = self.came_by.get_mut(&component) {
            if leg.is_none() {
                let crossing = self.graph.cross(analysis, id.0, &self.graph.edge(*id).clone(), budget)?;
                let crossing = crossing.filter(|crossing| crossing.target == Target::Component(component));
                *leg = crossing.map(|crossing| [crossing.moves, crossing.tidying].concat());
            }
            let Some(leg) = leg else { return Ok(None) };
            legs.push(leg.clone());
            component = id.0;
        }
        Ok(Some(self.tidying.iter().chain(legs.iter().rev().flatten()).copied().collect()))
    }
}

/// The usual ways to go wrong before a move that is not safe: leave one thing behind, or all, or lock a door and leave
/// its key.
fn perturbations(Component { home, model, .. }: &Component, room: RoomId) -> Vec<Vec<Answer>> {
    let (world, scene) = (model.world, Scene::new(model.world, home));
    let is = |var, value| Answer { var, value, holds: true };
    let lies_in = |item: ItemId, room| is(world.items[item].place, Place::Room(room).code());
    let is_held = |&item: &ItemId| scene.is_held_or_worn(item);
    let held = || world.items.ids().filter(is_held).filter(|&item| model.relevance.matters(world, item));
    let left_in = |room| held().map(move |item| lies_in(item, room));
    let mut perturbations: Vec<_> =
        [room, scene.here()].into_iter().flat_map(left_in).map(|left| vec![left]).collect();
    perturbations.push(left_in(room).collect());
    for (lid, key) in world.items.iter().filter_map(|item| item.lid.zip(item.key.filter(is_held))) {
        let locked = is(lid, Setting::Locked.code());
        perturbations.extend([vec![locked], vec![locked, lies_in(key, room)]]);
        // The lamp on one side of the door, and the key lost in the dark on the other.
        let lamps = world.lamps.iter().copied().filter(is_held);
        perturbations.push(lamps.map(|lamp| lies_in(lamp, scene.here())).chain([locked]).collect());
    }
    perturbations
}
