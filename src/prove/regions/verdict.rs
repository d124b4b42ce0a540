//! Reads the answers off the graph of regions.
//!
//! A region is *alive* only if played edges lead from it to a win, and *dead* only if not even the edges that may
//! exist do. Anything else is in doubt, and a doubt is never rounded to "none".

use std::collections::VecDeque;

use super::atlas::{Atlas, Edge, Target};
use super::symbolic::Answer;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State};
use crate::prove::model::is_allowed;
use crate::prove::traps::Traps;
use crate::world::{Place, RoomId, Setting};

/// There are no dead ends if there is a win and no doubt.
#[derive(Default)]
pub struct Proof {
    pub win: Option<Vec<Action>>,
    pub is_unwinnable: bool,
    pub traps: Traps,
    /// A move that could neither be cleared nor shown to be fatal.
    pub doubt: Option<(RoomId, Action)>,
}

/// For each living region, the moves from its home to the home of one that is nearer to a win.
type WaysOn = Vec<Option<(Vec<Action>, Target)>>;

struct Standing {
    ways_on: WaysOn,
    may_win: Vec<bool>,
}

impl Standing {
    fn is_alive(&self, target: Target) -> bool {
        target == Target::Win
            || matches!(target, Target::Region(region) if self.ways_on.get(region).is_some_and(Option::is_some))
    }

    fn is_dead(&self, target: Target) -> bool {
        target == Target::Hopeless
            || matches!(target, Target::Region(region) if self.may_win.get(region) == Some(&false))
    }
}

impl Atlas<'_> {
    pub fn prove(&mut self, start: &State, budget: &mut Budget) -> Result<Proof, Exhausted> {
        let (first, tidying) = self.locate(start, budget)?;
        self.explore(budget)?;
        let mut standing =
            Standing { ways_on: vec![None; self.regions.len()], may_win: self.leading_to_a_win() };
        self.find_ways_on(&mut standing, budget)?;
        let mut proof = Proof { is_unwinnable: standing.is_dead(first), ..Proof::default() };
        let (Target::Region(first), true) = (first, standing.is_alive(first)) else {
            proof.doubt = self
                .regions
                .iter()
                .flat_map(|region| &region.edges)
                .find(|edge| edge.target == Target::Unknown)
                .map(|edge| (edge.room, edge.action));
            return Ok(proof);
        };
        let way_on = |target| {
            if let Target::Region(region) = target { standing.ways_on[region].as_ref() } else { None }
        };
        let ways = std::iter::successors(way_on(Target::Region(first)), |(_, next)| way_on(*next));
        proof.win = Some(tidying.iter().chain(ways.flat_map(|(moves, _)| moves)).copied().collect());

        // Each living region that may be reached, and the edge that was first seen to lead there.
        let mut came_by: Vec<Option<(usize, usize)>> = vec![None; self.regions.len()];
        let mut queue = VecDeque::from([first]);
        while let Some(region) = queue.pop_front() {
            for (position, edge) in self.regions[region].edges.clone().iter().enumerate() {
                match edge.target {
                    Target::Region(next)
                        if standing.is_alive(edge.target) && next != first && came_by[next].is_none() =>
                    {
                        came_by[next] = Some((region, position));
                        queue.push_back(next);
                    }
                    target if standing.is_alive(target) || edge.is_allowed && standing.is_dead(target) => {}
                    _ if proof.traps.is_full() || proof.traps.has(edge.room, edge.action) => {}
                    _ => {
                        proof.doubt.get_or_insert((edge.room, edge.action));
                        let found = self.confirm(region, edge, &standing, budget).and_then(|last| {
                            let Some(last) = last else { return Ok(None) };
                            Ok(self
                                .way_to(region, &came_by, budget)?
                                .map(|way| [&tidying[..], &way, &last].concat()))
                        });
                        match found {
                            Ok(Some(approach)) => proof.traps.add(edge.room, edge.action, || approach),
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
        let mut predecessors = vec![Vec::new(); self.regions.len()];
        for (region, edges) in self.regions.iter().map(|region| &region.edges).enumerate() {
            for (position, edge) in edges.iter().enumerate() {
                if let Target::Region(target) = edge.target {
                    predecessors[target].push((region, position));
                }
            }
        }
        predecessors
    }

    fn edges_to(&self, wanted: impl Fn(Target) -> bool) -> VecDeque<(usize, usize)> {
        let of_region = |region: usize| {
            self.regions[region]
                .edges
                .iter()
                .enumerate()
                .map(move |(position, edge)| (region, position, edge.target))
        };
        (0..self.regions.len())
            .flat_map(of_region)
            .filter(|&(.., target)| wanted(target))
            .map(|(region, position, _)| (region, position))
            .collect()
    }

    fn leading_to_a_win(&self) -> Vec<bool> {
        let (predecessors, mut may_win) = (self.predecessors(), vec![false; self.regions.len()]);
        let mut pending = self.edges_to(|target| matches!(target, Target::Win | Target::Unknown));
        while let Some((region, _)) = pending.pop_front() {
            if !std::mem::replace(&mut may_win[region], true) {
                pending.extend(&predecessors[region]);
            }
        }
        may_win
    }

    fn find_ways_on(&mut self, standing: &mut Standing, budget: &mut Budget) -> Result<(), Exhausted> {
        let predecessors = self.predecessors();
        let mut pending = self.edges_to(|target| target == Target::Win);
        while let Some((region, position)) = pending.pop_front() {
            if standing.is_alive(Target::Region(region)) {
                continue;
            }
            let edge = self.regions[region].edges[position].clone();
            if let Some(crossing) =
                self.cross(region, &edge, budget)?.filter(|crossing| standing.is_alive(crossing.target))
            {
                standing.ways_on[region] = Some((
                    [crossing.approach, vec![edge.action], crossing.tidying].concat(),
                    crossing.target,
                ));
                pending.extend(&predecessors[region]);
            }
        }
        Ok(())
    }

    /// Real moves from the first region's home to this one's.
    fn way_to(
        &mut self,
        region: usize,
        came_by: &[Option<(usize, usize)>],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let (mut legs, mut target) = (Vec::new(), region);
        while let Some((from, position)) = came_by[target] {
            let edge = self.regions[from].edges[position].clone();
            let Some(crossing) =
                self.cross(from, &edge, budget)?.filter(|crossing| crossing.target == Target::Region(target))
            else {
                return Ok(None);
            };
            legs.push([crossing.approach, vec![edge.action], crossing.tidying].concat());
            target = from;
        }
        Ok(Some(legs.into_iter().rev().flatten().collect()))
    }

    /// Real moves from the region's home after which the edge's move is fatal and not allowed.
    fn confirm(
        &mut self,
        region: usize,
        edge: &Edge,
        standing: &Standing,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let slips = if edge.target == Target::Unknown { self.slips(region, edge.room) } else { Vec::new() };
        for slip in [Vec::new()].into_iter().chain(slips) {
            let edge = Edge { answers: [&edge.answers[..], &slip].concat(), ..edge.clone() };
            let crossing = self.cross(region, &edge, budget)?;
            if let Some(crossing) = crossing.filter(|crossing| {
                standing.is_dead(crossing.target) && !is_allowed(self.world, &crossing.after)
            }) {
                return Ok(Some(crossing.approach));
            }
        }
        Ok(None)
    }

    /// The usual ways to go wrong before a lasting move: leave one thing behind, or all, or lock a door and leave its key.
    fn slips(&self, region: usize, room: RoomId) -> Vec<Vec<Answer>> {
        let (world, region) = (self.world, &self.regions[region]);
        let scene = Scene::new(world, &region.home);
        let is = |var, value| Answer { var, value, holds: true };
        let held = || {
            world
                .items
                .ids()
                .filter(|&item| region.model.relevance.matters(world, item) && scene.is_held_or_worn(item))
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
