//! The definitions of "winnable" and "dead end", applied to every state and every command with nothing but the
//! game's own step. It shares no search code with the prover.

use std::collections::{BTreeMap, BTreeSet};

use super::inspect::{ending_named, every_action};
use crate::engine::{Action, Ending, Game, Scene, State, step};
use crate::prove::search::{FiredRules, is_allowed};
use crate::world::{ItemId, RoomId, RuleId, World};
use rustc_hash::FxHashMap;

pub struct Judge<'w> {
    world: &'w World,
    numbers: FxHashMap<State, usize>,
    is_dead: Vec<bool>,
    can_win: Vec<bool>,
    /// Whatever the move limit.
    pub shortest_win: Option<usize>,
    pub has_fatal_move: bool,
    pub met: Met,
}

/// What some player can meet.
#[derive(Default)]
pub struct Met {
    rooms: BTreeSet<RoomId>,
    items: BTreeSet<ItemId>,
    rules: BTreeSet<RuleId>,
    /// The fewest moves to each named ending, whatever the move limit.
    pub endings: BTreeMap<String, usize>,
}

#[derive(Default)]
struct Graph {
    numbers: FxHashMap<State, usize>,
    states: Vec<State>,
    /// `usize::MAX` for a state that is reached only by putting clocks back.
    depths: Vec<usize>,
    successors: Vec<Vec<usize>>,
    can_win: Vec<bool>,
    met: Met,
}

impl Graph {
    fn add(&mut self, state: &State, depth: usize) -> usize {
        self.numbers.get(state).copied().unwrap_or_else(|| {
            self.numbers.insert(state.clone(), self.states.len());
            self.states.push(state.clone());
            self.depths.push(depth);
            self.states.len() - 1
        })
    }

    fn explore(&mut self, world: &World, most: usize) -> Option<()> {
        let (actions, mut fired) = (every_action(world), FiredRules::default());
        while let Some(state) = self.states.get(self.successors.len()).cloned() {
            let (depth, mut successors, mut wins) = (self.depths[self.successors.len()], Vec::new(), false);
            let mut next = state.clone();
            if depth != usize::MAX {
                let scene = Scene::new(world, &state);
                self.met.rooms.insert(scene.here());
                self.met.items.extend(world.items.ids().filter(|&item| scene.reaches(item)));
            }
            for &action in &actions {
                fired.0.clear();
                let Ok(moved) = step(world, &mut next, action, &mut fired) else {
                    assert!(next.words() == state.words(), "a refusal changed the state");
                    continue;
                };
                if depth != usize::MAX {
                    self.met.rooms.extend(moved.ending.map(|_| Scene::new(world, &next).here()));
                    self.met.rules.extend(&fired.0);
                    if let Some(ending) = moved.ending.and_then(|_| ending_named(world, &state, action)) {
                        self.met.endings.entry(ending).or_insert(depth + 1);
                    }
                }
                wins |= moved.ending == Some(Ending::Won);
                if moved.ending.is_none() && next != state {
                    successors.push(self.add(&next, depth.saturating_add(1)));
                }
                next.clone_from(&state);
            }
            self.successors.push(successors);
            self.can_win.push(wins);
            (self.states.len() <= most).then_some(())?;
        }
        Some(())
    }
}

impl<'w> Judge<'w> {
    /// `None` if the world has more than `most` states.
    pub fn new(world: &'w World, most: usize) -> Option<Self> {
        let mut graph = Graph::default();
        graph.add(&State::start(world), 0);
        graph.explore(world, most)?;
        let reached = graph.states.len();
        let shortest_win =
            (0..reached).find(|&number| graph.can_win[number]).map(|number| graph.depths[number] + 1);
        let rewound: Vec<usize> = (0..reached)
            .map(|number| graph.add(&graph.states[number].clone().with_clocks_put_back(world), usize::MAX))
            .collect();
        graph.explore(world, most * 2)?;

        let mut can_win = graph.can_win.clone();
        let spread = |can_win: &mut Vec<bool>, number: usize| {
            let is_new = !can_win[number] && graph.successors[number].iter().any(|&next| can_win[next]);
            can_win[number] |= is_new;
            is_new
        };
        while (0..graph.states.len()).rev().filter(|&number| spread(&mut can_win, number)).count() > 0 {}

        let is_dead: Vec<bool> =
            (0..reached).map(|number| !can_win[number] && !can_win[rewound[number]]).collect();
        let is_in_time =
            |number: usize| world.move_limit.is_none_or(|limit| graph.depths[number] + 1 < limit as usize);
        let is_fatal = |next: &usize| is_dead[*next] && !is_allowed(world, &graph.states[*next]);
        let has_fatal_move = (0..reached).any(|number| {
            !is_dead[number] && is_in_time(number) && graph.successors[number].iter().any(is_fatal)
        });

        Some(Judge {
            world,
            numbers: graph.numbers,
            is_dead,
            can_win,
            shortest_win,
            has_fatal_move,
            met: graph.met,
        })
    }

    pub fn winning_moves(&self) -> Option<usize> {
        self.shortest_win.filter(|&moves| self.world.move_limit.is_none_or(|limit| moves <= limit as usize))
    }

    pub fn meets_room(&self, id: &str) -> bool {
        self.met.rooms.iter().any(|&room| self.world.room_id(room) == id)
    }

    pub fn meets_item(&self, id: &str) -> bool {
        self.met.items.iter().any(|&item| *self.world.items[item].id == *id)
    }

    /// Whether an author's rule that starts on this line can fire.
    pub fn fires_rule_on(&self, line: usize) -> bool {
        let mut fired = self.met.rules.iter().map(|&rule| &self.world.rules[rule]);
        fired.any(|rule| {
            rule.is_authored() && self.world.locate(rule.span).is_some_and(|at| at.line() == line)
        })
    }

    pub fn states(&self) -> impl Iterator<Item = &State> {
        self.numbers.keys()
    }

    /// Whether the game is won, or can be, once the commands have been typed, whatever the move limit.
    pub fn can_win_after(&self, commands: &[String]) -> bool {
        let mut state = State::start(self.world);
        for command in commands {
            let action = Action::from_canonical(self.world, command).unwrap();
            if let Some(ending) =
                step(self.world, &mut state, action, &mut ()).ok().and_then(|moved| moved.ending)
            {
                return ending == Ending::Won;
            }
        }
        self.can_win[self.numbers[&state]]
    }

    /// Whether the game could be won before the last command. `None` unless the commands play, and end in a dead end
    /// that is not allowed.
    pub fn was_alive_before(&self, commands: &[String]) -> Option<bool> {
        let (mut game, mut was_dead) = (Game::new(self.world), true);
        for command in commands {
            was_dead = self.is_dead[self.numbers[&game.state]];
            let action = Action::from_canonical(self.world, command).unwrap();
            if game.play(self.world, action, &mut ()).is_err() || game.ending.is_some() {
                return None;
            }
        }
        (self.is_dead[self.numbers[&game.state]] && !is_allowed(self.world, &game.state)).then_some(!was_dead)
    }
}
