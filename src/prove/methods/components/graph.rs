//! The graph of components. Its edges are what *may* happen; an edge is trusted only once it has been played.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::answers::{Answer, admits};
use super::cases::{Case, CaseCache};
use super::departures::{Arrivals, Departures, FEW_ARRANGEMENTS};
use super::safety::Safety;
use super::staging::Stager;
use super::state_set::{changed, phase};
use super::survey::Survey;
use super::symbolic::Symbolic;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, State, Store, step};
use crate::prove::analysis::{Analysis, Move, Relevance};
use crate::prove::search::{Model, is_allowed};
use crate::world::{RoomId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Win,
    /// Somewhere from which the relaxation rules out a win.
    Hopeless,
    Component(usize),
    /// Too many possibilities to list.
    Unknown,
}

impl Target {
    pub fn component(self) -> Option<usize> {
        if let Target::Component(component) = self { Some(component) } else { None }
    }
}

#[derive(Clone)]
pub struct Edge {
    pub target: Target,
    pub room: RoomId,
    pub action: Action,
    /// How things must stand for the move to lead there.
    pub answers: Vec<Answer>,
    pub is_allowed: bool,
}

/// A component, and the position of one of its edges.
pub type EdgeId = (usize, usize);

pub struct Component<'w> {
    pub home: State,
    pub model: Rc<Model<'w>>,
    rooms: Vec<RoomId>,
    /// A home that staging only passed through is never surveyed, and has no edges.
    pub is_surveyed: bool,
    pub edges: Vec<Edge>,
    /// The edges that lead to it, in order.
    pub predecessors: Vec<EdgeId>,
    /// `Some` once the component is known to be alive.
    pub way_to_win: Option<WayToWin>,
}

pub enum WayToWin {
    /// Moves from its home to the home of one that is nearer to a win.
    Crossing(Vec<Move>, Target),
    /// Another method has won from it.
    Planned,
}

/// An edge as it was really played.
pub struct Crossing {
    /// From the component's home. The last is the edge's own.
    pub moves: Vec<Move>,
    pub target: Target,
    /// From there to the home of the target.
    pub tidying: Vec<Move>,
}

pub struct ComponentGraph<'w> {
    pub(super) world: &'w World,
    pub(super) safety: Rc<Safety<'w>>,
    pub(super) components: Vec<Component<'w>>,
    /// By signature: of homes, and of other states whose component is known.
    known: FxHashMap<Box<[u32]>, Target>,
    /// A number for each way in which a relevance has been arrived at.
    decisions: FxHashMap<Vec<u32>, u32>,
    pub(super) cache: CaseCache,
    /// Components that an edge leads to, and that may be yet to survey.
    pending: VecDeque<usize>,
    /// Whether to give up at the first edge that may lead to a dead end, and whether one has been met.
    stops_at_a_doubt: bool,
    pub(super) has_failed: bool,
    bytes: usize,
}

impl<'w> ComponentGraph<'w> {
    pub fn new(world: &'w World, safety: Safety<'w>, stops_at_a_doubt: bool) -> Self {
        ComponentGraph {
            world,
            safety: Rc::new(safety),
            components: Vec::new(),
            known: FxHashMap::default(),
            decisions: FxHashMap::default(),
            cache: CaseCache::default(),
            pending: VecDeque::new(),
            stops_at_a_doubt,
            has_failed: false,
            bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.cache.bytes
    }

    /// States with one signature play alike. `relevance` must cover the state.
    fn signature(&mut self, relevance: &Relevance, state: &State) -> Box<[u32]> {
        let number = self.decisions.get(&relevance.decisions).copied().unwrap_or_else(|| {
            self.bytes += size_of_val(&relevance.decisions[..]);
            self.decisions.insert(relevance.decisions.clone(), self.decisions.len() as u32);
            self.decisions.len() as u32 - 1
        });
        [number].into_iter().chain(relevance.values(self.world, state)).collect()
    }

    /// The component that a state is in, and the moves that lead to its home.
    pub(super) fn locate(
        &mut self,
        analysis: &mut Analysis,
        state: &State,
        budget: &mut Budget,
    ) -> Result<(Target, Vec<Move>), Exhausted> {
        if !analysis.explore(self.world, state, budget)? {
            return Ok((Target::Hopeless, Vec::new()));
        }
        let relevance = analysis.relevance_for_components(self.world, &self.safety.periodic, budget)?;
        let model = Model::new(self.world, &analysis.task, relevance);
        let mut stager = Stager::new(&model, &self.safety, state.clone());
        let rooms = stager.tidy(budget)?;
        let Stager { state: home, moves, .. } = stager;
        let signature = self.signature(&model.relevance, &home);
        let target = *self.known.entry(signature).or_insert_with(|| {
            self.bytes += 64 * self.world.vars.all.len() + model.bytes();
            self.components.push(Component {
                home,
                model: Rc::new(model),
                rooms,
                is_surveyed: false,
                edges: Vec::new(),
                predecessors: Vec::new(),
                way_to_win: None,
            });
            Target::Component(self.components.len() - 1)
        });
        budget.hold(self.bytes()).map(|()| (target, moves))
    }

    /// `relevance` must cover the state.
    fn target_of(
        &mut self,
        analysis: &mut Analysis,
        state: &State,
        relevance: &Relevance,
        budget: &mut Budget,
    ) -> Result<Target, Exhausted> {
        let signature = self.signature(relevance, state);
        budget.spend(1 + (signature.len() + relevance.decisions.len() / 8) / 256)?;
        if let Some(&target) = self.known.get(&signature) {
            return Ok(target);
        }
        let (target, _) = self.locate(analysis, state, budget)?;
        self.bytes += signature.len() * 4;
        self.known.insert(signature, target);
        Ok(target)
    }

    pub(super) fn edge(&self, (component, position): EdgeId) -> &Edge {
        &self.components[component].edges[position]
    }

    pub(super) fn is_alive(&self, target: Target) -> bool {
        target
            .component()
            .map_or(target == Target::Win, |component| self.components[component].way_to_win.is_some())
    }

    /// Surveys all that the start may lead to, unless it turns out to be too much. Each independent move that is not
    /// safe doubles the number of components, so one with many ways out is a bad sign.
    pub(super) fn is_small(
        &mut self,
        analysis: &mut Analysis,
        start: &State,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        const MOST_COMPONENTS: usize = 512;
        const MOST_WAYS_OUT: usize = 8;
        const MOST_WORK_FOR_ONE: u64 = 300_000;
        let (first, _) = budget.at_most(MOST_WORK_FOR_ONE, |budget| self.locate(analysis, start, budget))?;
        self.pending.extend(first.component());
        while let Some(surveyed) =
            budget.at_most(MOST_WORK_FOR_ONE, |budget| self.survey_next(analysis, budget))?
        {
            let edges = self.components[surveyed].edges.iter();
            let by_move: FxHashMap<_, _> =
                edges.map(|edge| ((edge.room, edge.action), edge.target)).collect();
            if by_move.values().collect::<FxHashSet<_>>().len() > MOST_WAYS_OUT
                || self.components.len() > MOST_COMPONENTS
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Surveys the component, and all that it may lead to.
    pub(super) fn explore(
        &mut self,
        analysis: &mut Analysis,
        first: usize,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        self.pending.push_back(first);
        while self.survey_next(analysis, budget)?.is_some() {}
        Ok(())
    }

    fn survey_next(
        &mut self,
        analysis: &mut Analysis,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Exhausted> {
        while self.pending.pop_front_if(|&mut next| self.components[next].is_surveyed).is_some() {}
        let Some(&next) = self.pending.front().filter(|_| !self.has_failed) else { return Ok(None) };
        let edges = self.edges_of(analysis, next, budget)?;
        for (position, edge) in edges.iter().enumerate() {
            let Target::Component(target) = edge.target else { continue };
            self.pending.push_back(target);
            let known = &mut self.components[target].predecessors;
            known.insert(known.partition_point(|&other| other < (next, position)), (next, position));
        }
        self.bytes +=
            edges.iter().map(|edge| size_of::<Edge>() + size_of_val(&edge.answers[..])).sum::<usize>();
        (self.components[next].edges, self.components[next].is_surveyed) = (edges, true);
        Ok(Some(next))
    }

    fn edges_of(
        &mut self,
        analysis: &mut Analysis,
        component: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Edge>, Exhausted> {
        let Component { model, home, rooms, .. } = &self.components[component];
        let (world, model, home) = (self.world, Rc::clone(model), home.clone());
        let safety = Rc::clone(&self.safety);
        let survey = Survey::new(&model, &safety, &mut self.cache, &home, rooms, budget)?;
        let mut departures = Departures::new(&survey, &home);
        let mut edges =
            EdgeList { home: &home, groups: Vec::new(), positions: FxHashMap::default(), has_doubt: false };
        for case in survey.moves.iter().flat_map(|cases| &cases.winning) {
            edges.add(Target::Win, case, case.answers.to_vec(), false);
        }
        // The widest cases come first. Once one is too much to list, long lists for the same move cannot clear it.
        let mut cases: Vec<&Case> = survey.moves.iter().flat_map(|cases| &cases.not_safe).collect();
        cases.sort_by_key(|case| case.answers.len());
        let mut in_doubt = FxHashSet::default();
        for case in cases {
            if self.stops_at_a_doubt && edges.has_doubt {
                break;
            }
            for (answers, is_allowed) in split_by_allowance(world, &survey, case, budget)? {
                let mut add = |target, further: &[Answer]| {
                    edges.add(target, case, [&answers, further].concat(), is_allowed)
                };
                let is_in_doubt = in_doubt.contains(&(case.room, case.action));
                match departures.arrivals(analysis, case, &answers, budget)? {
                    Arrivals::One(state) => {
                        add(self.target_of(analysis, &state, &model.relevance, budget)?, &[])
                    }
                    Arrivals::Impossible => {}
                    Arrivals::Several(relevance, all) if all.len() <= FEW_ARRANGEMENTS || !is_in_doubt => {
                        for (state, further) in all {
                            add(self.target_of(analysis, &state, &relevance, budget)?, &further);
                        }
                    }
                    Arrivals::Several(..) | Arrivals::TooMany => {
                        in_doubt.insert((case.room, case.action));
                        add(Target::Unknown, &[]);
                    }
                }
            }
        }
        self.has_failed |= self.stops_at_a_doubt && edges.has_doubt;
        Ok(edges.finish())
    }

    /// Plays an edge for real. `None` if it cannot be staged, or the move loses.
    pub(super) fn cross(
        &mut self,
        analysis: &mut Analysis,
        component: usize,
        edge: &Edge,
        budget: &mut Budget,
    ) -> Result<Option<Crossing>, Exhausted> {
        let Component { home, model, .. } = &self.components[component];
        let mut stager = Stager::new(model, &self.safety, home.clone());
        let is_admitted = |&&one: &&u32| admits(&edge.answers, phase(self.world), one);
        let Some(&phase) = self.safety.periodic.cycle().iter().find(is_admitted) else { return Ok(None) };
        if !stager.stage(&edge.answers, edge.room, budget)? {
            return Ok(None);
        }
        let mut store = Symbolic::of_state(self.safety.view(model), &stager.state, phase);
        let (action, played) = (edge.action, store.play(edge.action));
        let after = changed(&stager.state, &Vec::from_iter(store.changes()));
        let last = Move { action, phase: store.has_read_phase.get().then_some(phase) };
        let moves = [stager.moves, vec![last]].concat();
        let (target, tidying) = match played.map(|moved| moved.ending) {
            Ok(Some(Ending::Won)) => (Target::Win, Vec::new()),
            Ok(None) => self.locate(analysis, &after, budget)?,
            Ok(Some(Ending::Lost)) | Err(_) => return Ok(None),
        };
        Ok(Some(Crossing { moves, target, tidying }))
    }
}

/// The parts of a case in which `allow_dead_ends` does and does not hold after the move.
fn split_by_allowance(
    world: &World,
    survey: &Survey,
    case: &Case,
    budget: &mut Budget,
) -> Result<Vec<(Vec<Answer>, bool)>, Exhausted> {
    if world.allowed_dead_ends.is_empty() {
        return Ok(vec![(case.answers.to_vec(), false)]);
    }
    let (mut store, mut parts) = (survey.store(&[]), Vec::new());
    store.stand_in(case.room);
    store.each_case(&case.answers, budget, |store, budget| {
        let is_allowed = step(world, store, case.action, &mut ()).is_ok() && is_allowed(world, store);
        if !store.is_impossible.get() {
            parts.push((store.answers.borrow().clone(), is_allowed));
        }
        budget.hold(parts.len() * (64 + size_of_val(&store.answers.borrow()[..]))).map(|()| true)
    })?;
    Ok(parts)
}

/// Keeps, for each move and target, the few edges that need the least staging.
struct EdgeList<'a> {
    home: &'a State,
    groups: Vec<Vec<(usize, Edge)>>,
    positions: FxHashMap<(Target, RoomId, Action, bool), usize>,
    /// Some edge may lead to a dead end.
    has_doubt: bool,
}

impl EdgeList<'_> {
    fn add(&mut self, target: Target, case: &Case, answers: Vec<Answer>, is_allowed: bool) {
        const KEPT: usize = 4;
        self.has_doubt |= matches!(target, Target::Unknown | Target::Hopeless);
        let position =
            *self.positions.entry((target, case.room, case.action, is_allowed)).or_insert(self.groups.len());
        self.groups.resize_with(self.groups.len().max(position + 1), Vec::new);
        let effort =
            answers.iter().filter(|answer| self.home.is(answer.var, answer.value) != answer.holds).count();
        let group = &mut self.groups[position];
        let rank = group.partition_point(|&(other, _)| other <= effort);
        group.insert(
            rank,
            (effort, Edge { target, room: case.room, action: case.action, answers, is_allowed }),
        );
        group.truncate(KEPT);
    }

    fn finish(self) -> Vec<Edge> {
        let mut edges = self.groups.concat();
        edges.sort_by_key(|&(effort, _)| effort);
        edges.into_iter().map(|(_, edge)| edge).collect()
    }
}
