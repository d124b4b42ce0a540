//! The one schedule: the cheap methods first, and then all in turn, with shares that double.

use super::analysis::Reach;
use super::components::Components;
use super::hunt::Hunt;
use super::prover::{Effort, Prover};
use super::run::{Question, Run};
use super::search::{Aim, Model, Restarts, Search};
use super::verdict::{PlanResult, Verdict};
use crate::budget::{Budget, Exhausted};
use crate::engine::{Game, State};
use crate::world::World;

/// Shares of the budget, in positions. A million take about a second.
const QUICK_SEARCH: u64 = 20_000;
const FIRST_SHARE: u64 = 100_000;
/// With a dead end in hand, a method that could list them all is given up past this share.
const LAST_SHARE: u64 = 100_000;
/// With no win to follow, the hunt waits for the planner to get somewhere.
const BLIND_HUNT: u64 = 400_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Planner,
    Components,
    Hunt,
    Search,
}

impl Prover {
    /// Can the game be won from here in at most `moves_left` moves?
    pub fn find_plan(
        &mut self,
        world: &World,
        state: &State,
        moves_left: Option<usize>,
        effort: Effort,
        budget: &mut Budget,
    ) -> PlanResult {
        self.answer(world, state, moves_left, Question::Win(effort), budget).into_plan()
    }

    /// Can the world be won, and can it always still be?
    pub fn examine(&mut self, world: &World, budget: &mut Budget) -> Verdict {
        self.answer_from_the_start(world, Question::DeadEnds, budget)
    }

    /// Whether the world can be won, and then all about `held`, which is the world with its clocks held.
    pub fn examine_untimed(mut self, world: &World, held: &World, budget: &mut Budget) -> (Verdict, Verdict) {
        let timed = self.answer_from_the_start(world, Question::Win(Effort::Any), budget);
        let mut prover = Prover::new(held, self.methods);
        self.wins.iter().for_each(|win| prover.remember(held, win));
        drop(self);
        (timed, prover.examine(held, budget))
    }

    fn answer_from_the_start(&mut self, world: &World, question: Question, budget: &mut Budget) -> Verdict {
        let game = Game::new(world);
        if game.ending.is_some() {
            return Verdict {
                winnable: Some(true),
                win: Some(Vec::new()),
                is_complete: true,
                ..Verdict::default()
            };
        }
        self.answer(world, &game.state, game.moves_left(world), question, budget)
    }

    /// What a player may ever meet.
    pub fn survey(&mut self, world: &World, budget: &mut Budget) -> Option<Reach> {
        let has_win = !self.wins.is_empty();
        let analysis = self.analysis(world, budget).ok()?;
        let allows_a_win = analysis.explore(world, &State::start(world), budget).ok()?;
        (allows_a_win || !has_win).then(|| analysis.reach(world))
    }

    fn answer(
        &mut self,
        world: &World,
        start: &State,
        moves_left: Option<usize>,
        question: Question,
        budget: &mut Budget,
    ) -> Verdict {
        let most = moves_left.unwrap_or(usize::MAX);
        let mut run = Run { prover: self, world, start, most, question, verdict: Verdict::default() };
        if let Err(exhausted) = run.run(budget) {
            run.verdict.stopped_by = Some(exhausted);
        }
        run.verdict
    }
}

/// The methods that are still at work. Each goes on from where it last stopped.
struct Workers<'m, 'w> {
    planner: Option<Restarts>,
    components: Option<Components<'w>>,
    hunt: Option<Hunt>,
    search: Option<Search<'m, 'w>>,
}

impl Workers<'_, '_> {
    /// What the others hold while this one runs.
    fn bytes_beside(&self, method: Method) -> usize {
        self.components.as_ref().filter(|_| method != Method::Components).map_or(0, Components::bytes)
            + self.search.as_ref().filter(|_| method != Method::Search).map_or(0, Search::bytes)
            + self.hunt.as_ref().map_or(0, Hunt::bytes)
    }
}

impl Run<'_> {
    fn run(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        self.follow_known_wins(budget)?;
        if self.is_answered() && self.question != Question::Win(Effort::Shortest) {
            return Ok(());
        }
        let model = match self.model(budget) {
            Ok(_) if self.verdict.is_lost => return Ok(()),
            Ok(model) => Some(model),
            Err(exhausted) => {
                self.verdict.note_stop(exhausted);
                budget.spend(0).map(|()| None)?
            }
        };
        let (methods, is_about_dead_ends) = (self.prover.methods, self.question == Question::DeadEnds);
        let aim = if is_about_dead_ends { Aim::DeadEnds } else { Aim::ShortestWin(self.most) };
        let mut workers = Workers {
            planner: methods.planner.then(Restarts::default),
            components: match &model {
                Some(model)
                    if methods.components && !self.only_searches() && self.suits_components(model) =>
                {
                    Some(Components::new(
                        self.world,
                        &self.prover.analysis(self.world, budget)?.task,
                        self.start,
                    ))
                }
                _ => None,
            },
            hunt: (methods.hunt && is_about_dead_ends && model.is_some()).then(Hunt::default),
            search: model
                .as_ref()
                .filter(|_| methods.search)
                .map(|model| Search::new(model, self.start, aim)),
        };
        budget.beside(model.as_ref().map_or(0, Model::bytes), |budget| {
            let share = if self.only_searches() {
                u64::MAX
            } else {
                QUICK_SEARCH + 2 * self.world.rooms.len() as u64
            };
            self.take_turn(&mut workers, Method::Search, share, budget)?;
            self.take_turns(&mut workers, budget)?;
            self.improve_win(&mut workers, budget)
        })
    }

    fn take_turns(&mut self, workers: &mut Workers, budget: &mut Budget) -> Result<(), Exhausted> {
        let (mut share, mut order) =
            (FIRST_SHARE, [Method::Planner, Method::Components, Method::Hunt, Method::Search]);
        // Components often find a win by the way.
        if self.question == Question::DeadEnds {
            order.swap(0, 1);
        }
        loop {
            let mut has_work = false;
            for method in order {
                if self.is_answered() {
                    return Ok(());
                }
                let is_settled = self.verdict.winnable.is_some() && self.verdict.has_dead_ends().is_some();
                let own_share = match method {
                    Method::Planner if self.verdict.winnable.is_some() => continue,
                    Method::Planner => 6 * share,
                    Method::Hunt
                        if self.verdict.win.is_none() && share < BLIND_HUNT && workers.planner.is_some() =>
                    {
                        continue;
                    }
                    Method::Hunt if is_settled => u64::MAX,
                    Method::Components | Method::Search if is_settled && share > LAST_SHARE => continue,
                    Method::Components if is_settled => continue,
                    Method::Components
                        if self.verdict.win.is_none()
                            && workers.components.as_ref().is_some_and(|proof| proof.awaits_a_win) =>
                    {
                        continue;
                    }
                    Method::Components if self.verdict.win.is_some() => 4 * share,
                    Method::Components if self.question == Question::DeadEnds && share == FIRST_SHARE => {
                        4 * share
                    }
                    Method::Components => share / 2,
                    Method::Hunt | Method::Search => share,
                };
                has_work |= self.take_turn(workers, method, own_share, budget)?;
            }
            if !has_work {
                return Ok(());
            }
            share = share.saturating_mul(2).min(u64::MAX / 8);
        }
    }

    /// Whether the method did anything. One that has finished, or cannot go on, is dismissed.
    fn take_turn(
        &mut self,
        workers: &mut Workers,
        method: Method,
        share: u64,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let outcome = budget.beside(workers.bytes_beside(method), |budget| {
            budget.at_most(share, |budget| match method {
                Method::Planner => workers.planner.as_mut().map(|planner| self.plan(planner, budget)),
                Method::Components => {
                    workers.components.as_mut().map(|graph| self.list_components(graph, budget))
                }
                Method::Hunt => {
                    workers.hunt.as_mut().and_then(|hunt| self.hunt(hunt, workers.planner.as_ref(), budget))
                }
                Method::Search => workers.search.as_mut().map(|search| self.search(search, budget)),
            })
        });
        let Some(outcome) = outcome else { return Ok(false) };
        if let Err(reason @ (Exhausted::Memory | Exhausted::Size | Exhausted::Contradicted)) = outcome {
            self.verdict.note_stop(reason);
        }
        if self.is_answered() {
            return Ok(true);
        }
        budget.spend(0)?;
        if outcome != Err(Exhausted::Share) {
            match method {
                Method::Planner => workers.planner = None,
                Method::Components => {
                    _ = workers.components.take_if(|proof| outcome.is_err() || !proof.awaits_a_win)
                }
                // It starts again if a win turns up.
                Method::Hunt if outcome.is_ok() => {}
                Method::Hunt => workers.hunt = None,
                Method::Search => workers.search = None,
            }
        }
        Ok(true)
    }

    /// Searches for a shorter win for as long as that has a chance.
    fn improve_win(&mut self, workers: &mut Workers, budget: &mut Budget) -> Result<(), Exhausted> {
        const SLICES: usize = 8;
        let is_wanted =
            self.question == Question::Win(Effort::Shortest) && self.verdict.winnable == Some(true);
        let Some((search, win)) =
            workers.search.as_mut().zip(self.verdict.win.as_ref()).filter(|_| is_wanted)
        else {
            return Ok(());
        };
        let (length, share) = (win.len(), budget.optimality / SLICES as u64);
        // Each layer costs more than the last, so a search that falls behind will not catch up.
        for slice in 0..SLICES {
            if self.verdict.is_shortest || search.horizon() * SLICES < length * slice {
                break;
            }
            match budget.at_most(share, |budget| self.search(search, budget)) {
                Ok(()) | Err(Exhausted::Share) => budget.spend(0)?,
                Err(reason) => {
                    self.verdict.note_stop(reason);
                    break;
                }
            }
        }
        Ok(())
    }
}
