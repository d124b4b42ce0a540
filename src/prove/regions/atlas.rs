//! The graph of regions. Its edges are what *may* happen; an edge is trusted only once it has been played.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cases::{Case, CaseBook};
use super::departures::{Arrivals, Departures};
use super::harmless::Undoer;
use super::staging::Stagehand;
use super::survey::Survey;
use super::symbolic::Answer;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, State, Store, step};
use crate::prove::model::{Model, is_allowed};
use crate::prove::outlook::Outlook;
use crate::prove::relevance::Relevance;
use crate::world::{RoomId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Win,
    /// Somewhere from which even an optimist sees no win.
    Hopeless,
    Region(usize),
    /// Too many possibilities to list.
    Unknown,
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

pub struct Region<'w> {
    pub home: State,
    pub model: Rc<Model<'w>>,
    rooms: Vec<RoomId>,
    pub edges: Vec<Edge>,
}

/// An edge as it was really played.
pub struct Crossing {
    /// From the region's home, up to but not including the edge's own move.
    pub approach: Vec<Action>,
    pub after: State,
    pub target: Target,
    /// From there to the home of the target.
    pub tidying: Vec<Action>,
}

pub struct Atlas<'w> {
    pub(super) world: &'w World,
    undoer: Undoer<'w>,
    pub(super) regions: Vec<Region<'w>>,
    /// By signature: of homes, and of other states whose region is known.
    known: FxHashMap<Box<[u32]>, Target>,
    book: CaseBook,
    surveyed: usize,
    bytes: usize,
}

impl<'w> Atlas<'w> {
    pub fn new(world: &'w World) -> Self {
        Atlas {
            world,
            undoer: Undoer::new(world),
            regions: Vec::new(),
            known: FxHashMap::default(),
            book: CaseBook::default(),
            surveyed: 0,
            bytes: 0,
        }
    }

    pub fn surveyed(&self) -> usize {
        self.surveyed
    }

    /// The region that a state is in, and the moves that lead to its home.
    pub(super) fn locate(
        &mut self,
        state: &State,
        budget: &mut Budget,
    ) -> Result<(Target, Vec<Action>), Exhausted> {
        let outlook = Outlook::of_state(self.world, state, budget)?;
        if !outlook.can_win {
            return Ok((Target::Hopeless, Vec::new()));
        }
        let model = Model::reduced(self.world, &outlook, budget)?;
        let mut stagehand = Stagehand::new(&model, &self.undoer, state.clone());
        let rooms = stagehand.tidy(budget)?;
        let Stagehand { state: home, moves, .. } = stagehand;
        let signature = model.relevance.signature(self.world, &home);
        let target = *self.known.entry(signature).or_insert_with(|| {
            self.bytes += 64 * self.world.vars.all.len()
                + 48 * model.repertoire.groups().iter().map(|(_, actions)| actions.len()).sum::<usize>();
            self.regions.push(Region { home, model: Rc::new(model), rooms, edges: Vec::new() });
            Target::Region(self.regions.len() - 1)
        });
        if self.bytes > budget.memory / 2 { Err(Exhausted::Memory) } else { Ok((target, moves)) }
    }

    /// `relevance` must cover the state.
    fn target_of(
        &mut self,
        state: &State,
        relevance: &Relevance,
        budget: &mut Budget,
    ) -> Result<Target, Exhausted> {
        let signature = relevance.signature(self.world, state);
        if let Some(&target) = self.known.get(&signature) {
            return Ok(target);
        }
        let (target, _) = self.locate(state, budget)?;
        self.bytes += signature.len() * 4;
        self.known.insert(signature, target);
        Ok(target)
    }

    /// Surveys every region that has been met, and those that they may lead to.
    pub(super) fn explore(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        while self.surveyed < self.regions.len() {
            self.regions[self.surveyed].edges = self.edges_of(self.surveyed, budget)?;
            self.surveyed += 1;
        }
        Ok(())
    }

    fn edges_of(&mut self, region: usize, budget: &mut Budget) -> Result<Vec<Edge>, Exhausted> {
        let (world, model, home) =
            (self.world, Rc::clone(&self.regions[region].model), self.regions[region].home.clone());
        let undoer = self.undoer.clone();
        let survey =
            Survey::new(&model, &undoer, &mut self.book, &home, &self.regions[region].rooms, budget)?;
        let mut departures = Departures::new(&survey, &home);
        let mut edges = EdgeList::new(&home);
        for case in survey.moves.iter().flat_map(|cases| &cases.winning) {
            edges.add(Target::Win, case, case.answers.to_vec(), false);
        }
        for case in survey.moves.iter().flat_map(|cases| &cases.lasting) {
            for (answers, is_allowed) in split_by_allowance(world, &survey, case) {
                match departures.arrivals(case, &answers, budget)? {
                    Arrivals::One(state) => edges.add(
                        self.target_of(&state, &model.relevance, budget)?,
                        case,
                        answers,
                        is_allowed,
                    ),
                    Arrivals::Impossible => {}
                    Arrivals::TooMany => edges.add(Target::Unknown, case, answers, is_allowed),
                    Arrivals::Several(relevance, arrangements) => {
                        for (state, further) in arrangements {
                            edges.add(
                                self.target_of(&state, &relevance, budget)?,
                                case,
                                [&answers[..], &further].concat(),
                                is_allowed,
                            );
                        }
                    }
                }
            }
        }
        Ok(edges.finish())
    }

    /// Plays an edge for real. `None` if its scene cannot be set, or the move loses.
    pub(super) fn cross(
        &mut self,
        region: usize,
        edge: &Edge,
        budget: &mut Budget,
    ) -> Result<Option<Crossing>, Exhausted> {
        let Region { home, model, .. } = &self.regions[region];
        let mut stagehand = Stagehand::new(model, &self.undoer, home.clone());
        if !stagehand.set_scene(&edge.answers, edge.room, budget)? {
            return Ok(None);
        }
        let mut after = home.clone();
        let approach = stagehand.moves;
        let (target, tidying) = match model.play(&stagehand.state, edge.action, &mut after) {
            Some(Some(Ending::Won)) => (Target::Win, Vec::new()),
            Some(None) => self.locate(&after, budget)?,
            _ => return Ok(None),
        };
        Ok(Some(Crossing { approach, after, target, tidying }))
    }
}

/// The parts of a case in which `allow_dead_ends` does and does not hold after the move.
fn split_by_allowance(world: &World, survey: &Survey, case: &Case) -> Vec<(Vec<Answer>, bool)> {
    if world.allowed_dead_ends.is_empty() {
        return vec![(case.answers.to_vec(), false)];
    }
    let (mut store, mut parts) = (survey.store(&[]), Vec::new());
    store.stand_in(case.room);
    let Ok(()) = store.each_case::<std::convert::Infallible>(&case.answers, |store| {
        let is_allowed = step(world, store, case.action, &mut ()).is_ok() && is_allowed(world, store);
        parts.extend((!store.is_impossible.get()).then(|| (store.answers.borrow().clone(), is_allowed)));
        Ok(())
    });
    parts
}

/// Keeps, for each move and target, the few edges whose scenes are nearest to home.
struct EdgeList<'a> {
    home: &'a State,
    groups: Vec<Vec<(usize, Edge)>>,
    positions: FxHashMap<(Target, RoomId, Action, bool), usize>,
}

impl<'a> EdgeList<'a> {
    fn new(home: &'a State) -> Self {
        EdgeList { home, groups: Vec::new(), positions: FxHashMap::default() }
    }

    fn add(&mut self, target: Target, case: &Case, answers: Vec<Answer>, is_allowed: bool) {
        const KEPT: usize = 4;
        let position =
            *self.positions.entry((target, case.room, case.action, is_allowed)).or_insert(self.groups.len());
        self.groups.resize_with(self.groups.len().max(position + 1), Vec::new);
        let effort =
            answers.iter().filter(|answer| self.home.is(answer.var, answer.value) != answer.holds).count();
        let group = &mut self.groups[position];
        group.insert(
            group.partition_point(|&(other, _)| other <= effort),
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
