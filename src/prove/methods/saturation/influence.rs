//! Measures, by random play, which variables the moves of a game depend on.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::projection::{Projection, Variable};
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::{Action, Refusal, Scene, State, Store, step};
use crate::prove::search::Model;
use crate::world::{Place, Var, Verb};

const SAMPLES: usize = 120;
const MOVES_PER_SAMPLE: usize = 20;
/// Walks make up most of any fixpoint, so what they depend on counts for more, and what they change for more still.
const WALK_WEIGHT: f64 = 4.0;
const CHANGE_WEIGHT: f64 = 8.0;

/// Sets of variables, by position, each with a weight.
#[derive(Default)]
pub struct WeightedGroups(pub BTreeMap<Vec<usize>, f64>);

impl WeightedGroups {
    pub fn add(&mut self, group: Vec<usize>, weight: f64) {
        if !group.is_empty() {
            *self.0.entry(group).or_default() += weight;
        }
    }

    pub fn scaled_to(&self, total: f64) -> impl Iterator<Item = (Vec<usize>, f64)> {
        let sum: f64 = self.0.values().sum();
        self.0.iter().map(move |(group, weight)| (group.clone(), weight * total / sum))
    }

    /// The weight of the groups that hold the variable.
    pub fn weight_of(&self, position: usize) -> f64 {
        self.0.iter().filter(|(group, _)| group.contains(&position)).map(|(_, weight)| weight).sum()
    }
}

#[derive(Default)]
pub struct Influences {
    /// For each move that was tried, the variables that it changes or depends on. The player's room is left out, and
    /// so is an item that the move only takes or puts down, since every item has such moves.
    pub groups: WeightedGroups,
    pub changed_by_walks: BTreeSet<usize>,
    /// Each variable alone, weighted by how early in the game it first changes.
    pub earliness: WeightedGroups,
}

impl Influences {
    /// The win may be empty.
    pub fn measure(
        projection: &Projection,
        model: &Model,
        win: &[Action],
        budget: &mut Budget,
    ) -> Result<Influences, Exhausted> {
        let (mut influences, mut dice) = (Influences::default(), Dice::new(0));
        let (milestones, samples) = sample(model, &projection.start, win, &mut dice, budget)?;
        for state in samples {
            influences.add(projection, model, &state, &mut dice, budget)?;
        }
        let first_change = |variable: &Variable| {
            let var = variable.var().filter(|&var| var != model.world.player)?;
            milestones.iter().position(|state| state.get(var) != projection.start.get(var))
        };
        let changes = projection
            .variables
            .iter()
            .zip(0..)
            .filter_map(|(variable, position)| Some((first_change(variable)?, position)));
        for ((_, position), earliness) in BTreeSet::from_iter(changes).into_iter().rev().zip(1..) {
            influences.earliness.add(vec![position], f64::from(earliness));
        }
        Ok(influences)
    }

    /// Makes each move from the state again, with one variable changed.
    fn add(
        &mut self,
        projection: &Projection,
        model: &Model,
        state: &State,
        dice: &mut Dice,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (world, mut moves) = (model.world, Vec::<(Action, State, Vec<usize>)>::new());
        model.expand(state, &mut state.clone(), |action, ending, next| {
            if ending.is_none() && moves.iter().all(|(_, known, _)| known != next) {
                moves.push((action, next.clone(), Vec::new()));
            }
        });
        let (mask, mut varied, mut after) = (model.relevance.mask(world), state.clone(), state.clone());
        for (position, variable) in projection.variables.iter().enumerate() {
            let Some(var) = variable.var().filter(|&var| var != world.player) else { continue };
            let others = other_values(model, state, var, &variable.values, dice);
            for (action, next, group) in &mut moves {
                let (phrase, is_changed) = (action.phrase(), next.get(var) != state.get(var));
                let is_handled = matches!(phrase.verb, Verb::Take | Verb::Drop | Verb::Put)
                    && phrase.item.is_some_and(|item| world.items[item].place == var);
                let makes_a_difference = |&other: &u32| {
                    projection.task.impose(world, &mut varied, var.id, other);
                    after.words_mut().copy_from_slice(varied.words());
                    let played = step(world, &mut after, *action, &mut ());
                    let is_left_alone = after.get(var) == varied.get(var);
                    after.set(var, next.get(var));
                    let mut words = after.words().iter().zip(next.words()).zip(mask.words());
                    match played {
                        // The tally answers for the carry limit.
                        Err(refusal) => !matches!(refusal, Refusal::HandsFull),
                        Ok(moved) => {
                            moved.ending.is_some()
                                || !is_left_alone
                                || words.any(|((a, b), mask)| (a ^ b) & mask != 0)
                        }
                    }
                };
                if !is_handled && (is_changed || others.iter().any(makes_a_difference)) {
                    group.push(position);
                }
                if is_changed && phrase.verb == Verb::Go {
                    self.groups.add(vec![position], CHANGE_WEIGHT);
                    self.changed_by_walks.insert(position);
                }
            }
            varied.set(var, state.get(var));
            budget.spend((moves.len() * others.len() * (4 + projection.task.step_cost)).div_ceil(64))?;
        }
        for (action, _, group) in moves {
            self.groups.add(group, if let Action::Go(_) = action { WALK_WEIGHT } else { 1.0 });
        }
        Ok(())
    }
}

/// The few of a variable's values that are likeliest to make a difference.
fn other_values(model: &Model, state: &State, var: Var, values: &[u32], dice: &mut Dice) -> BTreeSet<u32> {
    let here = Place::Room(Scene::new(model.world, state).here());
    let usual = match model.relevance.keeps_place(var) {
        true => vec![Place::OffStage.code(), Place::Held.code(), here.code(), var.start],
        false => vec![values[0], values[values.len() - 1]],
    };
    let others = usual.into_iter().chain([values[dice.below(values.len())]]);
    others.filter(|other| *other != state.get(var) && values.contains(other)).collect()
}

/// Milestones, which are the states along the win and then those that showed something new; and states from random play,
/// which starts from a milestone again and again.
fn sample(
    model: &Model,
    start: &State,
    win: &[Action],
    dice: &mut Dice,
    budget: &mut Budget,
) -> Result<(Vec<State>, Vec<State>), Exhausted> {
    let (world, mut milestones, mut state) = (model.world, vec![start.clone()], start.clone());
    for &action in &win[..win.len().saturating_sub(1)] {
        let _ = step(world, &mut state, action, &mut ());
        milestones.push(state.clone());
    }
    let (mut seen, mut samples) = (FxHashSet::default(), Vec::new());
    while samples.len() < SAMPLES {
        if samples.len() % 2 == 0 {
            state = milestones[dice.below(milestones.len()).max(dice.below(milestones.len()))].clone();
        }
        for _ in 0..MOVES_PER_SAMPLE {
            let Some(next) = random_move(model, &state, dice, budget)? else { break };
            let here = Place::Room(Scene::new(world, &next).here()).code();
            let is_dropped = |var: Var| model.relevance.keeps_place(var) && next.get(var) == here;
            let changed =
                world.vars.all.iter().filter(|&&var| next.get(var) != state.get(var) && !is_dropped(var));
            if changed.filter(|&&var| seen.insert((var.id, next.get(var)))).count() > 0 {
                milestones.push(next.clone());
            }
            state = next;
        }
        samples.push(state.clone());
    }
    Ok((milestones, samples))
}

/// Half the moves are walks, and few put anything down.
fn random_move(
    model: &Model,
    state: &State,
    dice: &mut Dice,
    budget: &mut Budget,
) -> Result<Option<State>, Exhausted> {
    let [mut walks, mut drops, mut others] = [const { Vec::new() }; 3];
    let work = model.expand(state, &mut state.clone(), |action, ending, next| match action.phrase().verb {
        _ if ending.is_some() => {}
        Verb::Drop | Verb::Put => drops.push(next.clone()),
        Verb::Go => walks.push(next.clone()),
        _ => others.push(next.clone()),
    });
    budget.spend(1 + work / 32)?;
    let kinds = match dice.below(20) {
        0 => [drops, others, walks],
        1..10 => [others, walks, drops],
        _ => [walks, others, drops],
    };
    let choices = kinds.into_iter().find(|choices| !choices.is_empty());
    Ok(choices.map(|mut choices| choices.swap_remove(dice.below(choices.len()))))
}
