//! What is worked out about a world once, and kept for every question about it.

use std::sync::Arc;

use super::analysis::Analysis;
use super::search::{
    Aim, Guide, Model, Plan, Planner, Search, Simulator, clock_to_stop, in_real_time, rejoin, rest_of,
};
use super::task::Scope;
use crate::base::budget::{Budget, Exhausted};
use crate::base::lang::words::fold;
use crate::engine::{Action, State, wins_from};
use crate::world::{Walkthrough, World};

/// Shares of the budget, in positions.
const REJOINING: u64 = 300_000;
const BRIEF_SEARCH: u64 = 20_000;

/// Which methods may be used. Tests hold each alone against brute force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Methods {
    /// Ruling out a win by relaxation, and leaving out of a search what does not matter.
    pub reductions: bool,
    pub search: bool,
    pub planner: bool,
    pub components: bool,
    pub players: bool,
    pub saturation: bool,
    /// Saturating the real game first, if that is quick. Tests turn it off, or their small worlds would never be widened.
    pub exact_first: bool,
}

impl Methods {
    pub const ALL: Methods = Methods {
        reductions: true,
        search: true,
        planner: true,
        components: true,
        players: true,
        saturation: true,
        exact_first: true,
    };
}

/// Its methods must always be given the world that it was made for.
pub struct Prover {
    pub(super) methods: Methods,
    analysis: Lazy<Analysis>,
    guide: Lazy<Guide>,
    /// Moves that are known to win from the start, shortest first.
    pub(super) wins: Vec<Arc<[Action]>>,
}

/// Made when it is first needed. A failure is kept too, unless more time could mend it.
struct Lazy<T>(Option<Result<T, Exhausted>>);

impl<T> Lazy<T> {
    fn make(&mut self, make: impl FnOnce() -> Result<T, Exhausted>) {
        if matches!(self.0, None | Some(Err(Exhausted::Time | Exhausted::Share))) {
            self.0 = Some(make());
        }
    }

    fn get(&mut self) -> Result<&mut T, Exhausted> {
        self.0.as_mut().ok_or(Exhausted::Time)?.as_mut().map_err(|error| *error)
    }
}

impl Prover {
    pub fn new(world: &World, methods: Methods) -> Prover {
        let read = |walkthrough: &Walkthrough| -> Option<Arc<[Action]>> {
            let commands = walkthrough.as_ref().ok()?;
            commands.iter().map(|command| Action::from_canonical(world, &fold(command))).collect()
        };
        let mut wins: Vec<_> = world.walkthroughs.iter().filter_map(read).collect();
        wins.retain(|moves| crate::engine::wins(world, moves.iter().copied()));
        wins.sort_by_key(|moves| moves.len());
        Prover { methods, analysis: Lazy(None), guide: Lazy(None), wins }
    }

    fn count_bytes(&mut self, budget: &mut Budget) {
        budget.cached = self.analysis.get().map_or(0, |analysis| analysis.bytes())
            + self.guide.get().map_or(0, |guide| guide.bytes());
    }

    pub(super) fn analysis(
        &mut self,
        world: &World,
        budget: &mut Budget,
    ) -> Result<&mut Analysis, Exhausted> {
        self.count_bytes(budget);
        self.analysis.make(|| Analysis::new(world, Scope::Whole, budget));
        self.count_bytes(budget);
        self.analysis.get()
    }

    pub(super) fn guide(&mut self, world: &World, budget: &mut Budget) -> Result<&mut Guide, Exhausted> {
        self.count_bytes(budget);
        self.guide.make(|| Guide::new(world, budget));
        self.count_bytes(budget);
        self.guide.get()
    }

    /// Keeps moves that win from the start, for later questions to rejoin.
    pub(super) fn remember(&mut self, world: &World, win: &[Action]) {
        if self.wins.is_empty() && wins_from(world, &State::start(world), win) {
            self.wins.push(win.into());
        }
    }

    /// What is left of a known win, if one passes through the state.
    pub(super) fn rest_of_a_win(&self, world: &World, state: &State) -> Option<Vec<Action>> {
        let rests = self.wins.iter().filter_map(|win| rest_of(world, win, state));
        rests.min_by_key(|rest| rest.len()).map(<[Action]>::to_vec)
    }

    /// The rest of a known win, or else moves that get back on to one.
    pub(super) fn follow_known_wins(
        &mut self,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let rest = self.rest_of_a_win(world, state);
        if rest.is_some() || self.wins.is_empty() {
            return Ok(rest);
        }
        // The guide is kept, so making it does not come out of the share.
        let _ = self.guide(world, budget);
        Ok(budget.attempt(REJOINING, |budget| self.rejoin_a_win(world, state, budget))?.flatten())
    }

    /// Whether a win is played from the state within the share, whatever the move limit. The methods check their
    /// findings with this, so it calls on none of them.
    pub(super) fn finds_a_win(
        &mut self,
        world: &World,
        state: &State,
        share: u64,
        budget: &mut Budget,
    ) -> bool {
        let found = budget.at_most(share, |budget| self.some_win(world, state, budget));
        matches!(found, Ok(Some(moves)) if wins_from(world, state, &moves))
    }

    fn some_win(
        &mut self,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        if let Some(moves) = self.follow_known_wins(world, state, budget)? {
            return Ok(Some(moves));
        }
        if let Some(searched) =
            budget.attempt(BRIEF_SEARCH, |budget| self.shortest_win(world, state, budget))?
        {
            return Ok(searched);
        }
        let (guide, mut planner) = (self.guide(world, budget)?, Planner::new(state));
        while let Some(Plan { moves, stopped }) = planner.next(world, guide, budget)? {
            let simulator = Simulator::patient(world, &guide.tables, &stopped);
            if let Some(moves) = in_real_time(&simulator, state, moves, budget)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    fn rejoin_a_win(
        &mut self,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        for win in self.wins.clone() {
            let guide = self.guide(world, budget)?;
            if !guide.sees_a_win(world, state, budget)? {
                break;
            }
            let stopped = clock_to_stop(world, &guide.tables.task, 0);
            let simulator = Simulator::patient(world, &guide.tables, &stopped);
            if let Some(moves) = rejoin(&simulator, &win, state, budget)?
                && let Some(moves) = in_real_time(&simulator, state, moves, budget)?
            {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// By plain search, with the clocks as they stand. `None` is a proof that there is no win.
    fn shortest_win(
        &mut self,
        world: &World,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let analysis = self.analysis(world, budget)?;
        analysis.explore(world, state, budget)?;
        let model = Model::new(world, &analysis.task, analysis.relevance(world, budget)?);
        let mut search = Search::new(&model, state, Aim::ShortestWin(usize::MAX));
        search.explore(budget).map(|()| search.win())
    }

    /// True only if no win follows the state, even with the clocks put back. Only the relaxation is trusted to say so,
    /// or a complete search that takes at most `search_share`.
    pub(super) fn proves_dead(
        &mut self,
        world: &World,
        state: &State,
        search_share: u64,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let rewound = state.clone().with_clocks_put_back(world);
        let mut has_no_win = |state: &State| {
            Ok(self.analysis(world, budget)?.rules_out_a_win(world, state, budget)?
                || budget.attempt(search_share, |budget| self.shortest_win(world, state, budget))?
                    == Some(None))
        };
        let is_dead = has_no_win(&rewound)? && (rewound == *state || has_no_win(state)?);
        if is_dead && self.rest_of_a_win(world, state).is_some() {
            return Err(Exhausted::Contradicted);
        }
        Ok(is_dead)
    }
}
