//! The verdict on one position: a way to win from it, or the move that lost the game.

use super::explain::Explainer;
use crate::base::budget::{Budget, Exhausted};
use crate::base::lang::{Lang, Msg, say};
use crate::base::problem::{Code, Problem, Span};
use crate::engine::{Action, Ending, Game, Scene, State, Store, step};
use crate::prove::inquiry::{Effort, Question};
use crate::prove::loss_bounds::LossBounds;
use crate::prove::prover::{Methods, Prover};
use crate::prove::search::{FiredRules, is_allowed};
use crate::prove::solve::find_plan;
use crate::prove::verdict::PlanResult;
use crate::prove::witnesses::Witness;
use crate::world::{Effect, World};

/// Shares of the budget, in positions: the first try at a position, and asking why a lost one is lost.
const FIRST_TRY: u64 = 100_000;
const EXPLAINING: u64 = 1_000_000;

/// Which wins count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clocks {
    Running,
    /// A win with every clock held at its start counts too.
    MayBeHeld,
}

/// What [`check_after`](crate::check_after) proved about one position.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    win: Option<Vec<String>>,
    loss_bounds: Option<LossBounds>,
    problems: Vec<Problem>,
    /// The win is one with the clocks held.
    pub(crate) is_untimed: bool,
}

impl Outlook {
    /// Whether the game can still be won, in the time and the moves that are left. `None` is undecided.
    pub fn winnable(&self) -> Option<bool> {
        (self.win.is_some() || self.loss_bounds.is_some()).then_some(self.win.is_some())
    }

    /// Canonical commands that win from the position. There are none if the game is already won.
    pub fn win(&self) -> Option<&[String]> {
        self.win.as_deref()
    }

    /// The number of the move that lost the game, counting from 1: a win was found from just before it, and ruled out
    /// just after it.
    pub fn fatal_move(&self) -> Option<usize> {
        self.loss_bounds?.fatal_move()
    }

    /// In a lost game, the most moves after which a win was still found.
    pub fn last_winnable(&self) -> Option<usize> {
        self.loss_bounds?.last_winnable
    }

    /// In a lost game, the fewest moves after which a win was ruled out.
    pub fn first_lost(&self) -> Option<usize> {
        Some(self.loss_bounds?.first_lost)
    }

    /// Any walkthroughs that fail, and then why the game is lost or undecided.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

/// The moves must work from the start.
pub fn outlook(world: &World, moves: &[Action], clocks: Clocks, lang: Lang, budget: &mut Budget) -> Outlook {
    let held = (clocks == Clocks::MayBeHeld).then(|| world.without_ticking()).flatten();
    let mut review = GameReview {
        explainer: Explainer { world, lang },
        moves,
        prover: Prover::new(world, Methods::ALL),
        held: held.as_ref().map(|held| (held, Prover::new(held, Methods::ALL))),
        stopped_by: None,
    };
    let mut outlook =
        Outlook { problems: world.failing_walkthroughs().cloned().collect(), ..Outlook::default() };
    if !world.has_ending() {
        outlook.loss_bounds = Some(LossBounds::lost_after(0));
        outlook.problems.push(review.explainer.problem(
            Code::NoEnding,
            say!(lang, NoEnding),
            world.goal_span,
        ));
        return outlook;
    }
    match review.ask_fully(budget) {
        (PlanResult::Shortest(win) | PlanResult::Winnable(win), is_untimed) => {
            outlook.win = Some(win.iter().map(|action| action.spelled(world).to_string()).collect());
            outlook.is_untimed = is_untimed;
        }
        (PlanResult::Unwinnable, _) => {
            let loss_bounds = review.loss_bounds(budget);
            outlook.problems.push(review.explain(loss_bounds, budget));
            outlook.loss_bounds = Some(loss_bounds);
        }
        (PlanResult::Unknown, _) => {
            outlook.problems.push(review.unsettled(Code::Undecided, say!(lang, AfterOpen)))
        }
    }
    outlook
}

/// The questions about the positions of one game.
struct GameReview<'a> {
    explainer: Explainer<'a>,
    moves: &'a [Action],
    prover: Prover,
    /// The world with its clocks held, if a win in that counts.
    held: Option<(&'a World, Prover)>,
    /// What has left a question open since this was last cleared.
    stopped_by: Option<Exhausted>,
}

impl GameReview<'_> {
    fn game_after(&self, moves: usize) -> Game {
        let mut game = Game::new(self.explainer.world);
        let _ = game.play_all(self.explainer.world, &self.moves[..moves]);
        game
    }

    /// Gives each game the share. Also tells whether the answer is a win with the clocks held.
    fn ask(&mut self, game: &Game, effort: Effort, share: u64, budget: &mut Budget) -> (PlanResult, bool) {
        match game.ending {
            Some(Ending::Won) => return (PlanResult::Shortest(Vec::new()), false),
            Some(Ending::Lost) => return (PlanResult::Unwinnable, false),
            None => {}
        }
        let mut plan = |world: &World, prover: &mut Prover, game: &Game| {
            let (plan, stopped_by) = budget.at_most(share, |budget| {
                if world.is_grid() {
                    return (find_plan(world, prover, game, effort, budget), budget.spend(0).err());
                }
                let verdict =
                    prover.answer(world, &game.state, game.moves_left(world), Question::Win(effort), budget);
                let stopped_by = budget.spend(0).err().or(verdict.stopped_by);
                (verdict.into_plan(), stopped_by)
            });
            if plan.can_win().is_none() && self.stopped_by != Some(Exhausted::Share) {
                self.stopped_by = stopped_by;
            }
            plan
        };
        let real = plan(self.explainer.world, &mut self.prover, game);
        let Some((held, prover)) = self.held.as_mut().filter(|_| real.can_win() != Some(true)) else {
            return (real, false);
        };
        match plan(held, prover, &game.with_state(game.state.clone().with_clocks_put_back(held))) {
            PlanResult::Unwinnable => (real, false),
            untimed => (untimed, true),
        }
    }

    /// Runs the attempt on shares that double, until it succeeds or a larger share would not help.
    fn persist(&mut self, budget: &mut Budget, mut attempt: impl FnMut(&mut Self, u64, &mut Budget) -> bool) {
        let mut share = FIRST_TRY;
        loop {
            self.stopped_by = None;
            if attempt(self, share, budget)
                || self.stopped_by != Some(Exhausted::Share)
                || budget.spend(0).is_err()
            {
                return;
            }
            share = share.saturating_mul(2);
        }
    }

    /// About the last position. Two games have to take turns, but one can have the whole budget.
    fn ask_fully(&mut self, budget: &mut Budget) -> (PlanResult, bool) {
        let (game, mut answer) = (self.game_after(self.moves.len()), (PlanResult::Unknown, false));
        self.persist(budget, |review, share, budget| {
            let share = if review.held.is_some() { share } else { u64::MAX };
            answer = review.ask(&game, Effort::Tidy, share, budget);
            answer.0.can_win().is_some()
        });
        answer
    }

    fn loss_bounds(&mut self, budget: &mut Budget) -> LossBounds {
        let mut loss_bounds = LossBounds::lost_after(self.moves.len());
        self.persist(budget, |review, share, budget| {
            loss_bounds.narrow(|moves| {
                review.ask(&review.game_after(moves), Effort::Any, share, budget).0.can_win()
            });
            loss_bounds.is_exact()
        });
        loss_bounds
    }

    fn unsettled(&self, code: Code, known: String) -> Problem {
        let Explainer { world, lang } = self.explainer;
        let (stop, remedy) = self.explainer.stop_and_remedy(self.stopped_by);
        let message = [known, stop].join(Msg::Semicolon.text(lang));
        self.explainer.problem(code, message, world.goal_span).with_help(remedy)
    }

    fn explain(&mut self, loss_bounds: LossBounds, budget: &mut Budget) -> Problem {
        let (Explainer { world, lang }, lost) = (self.explainer, loss_bounds.first_lost);
        match loss_bounds.last_winnable {
            Some(_) if loss_bounds.is_exact() => self.fatal_move(lost, budget),
            Some(last) => {
                self.unsettled(Code::Unwinnable, say!(lang, AfterLostBetween, last = last, lost = lost))
            }
            None if lost > 0 => self.unsettled(Code::Unwinnable, say!(lang, AfterLostBy, lost = lost)),
            None => self.explainer.problem(Code::Unwinnable, say!(lang, AfterNeverWinnable), world.goal_span),
        }
    }

    /// Only a dead end as `check` defines it is called one: not an ending, a lack of moves or time, or one that is
    /// allowed.
    fn fatal_move(&mut self, number: usize, budget: &mut Budget) -> Problem {
        let (explainer @ Explainer { world, lang }, moves) = (self.explainer, &self.moves[..number]);
        let (before, action) = (self.game_after(number - 1).state, moves[number - 1]);
        let lost = |message: Msg, span: Span| {
            let (command, room) = (action.spelled(world), explainer.room(Scene::new(world, &before).here()));
            let limit = world.move_limit.unwrap_or_default();
            let message = message.fill(lang, &[("command", &command), ("room", &room), ("n", &limit)]);
            let commands = moves.iter().map(|action| action.spelled(world).to_string()).collect();
            explainer.problem(Code::Unwinnable, message, span).with_commands(commands)
        };
        // Every step on a grid can be retraced.
        if world.is_grid() {
            return lost(Msg::AfterTooFewMoves, world.goal_span);
        }
        let Some(mut witness) = Witness::of(world, moves.to_vec()) else {
            return lost(Msg::AfterLoses, losing_rule(world, &before, action));
        };
        let mut can_win = |state: &State| {
            let plan = |budget: &mut Budget| self.prover.find_plan(world, state, None, Effort::Any, budget);
            budget.at_most(EXPLAINING, plan).can_win()
        };
        let unlimited = if world.move_limit.is_some() { can_win(&witness.after) } else { Some(false) };
        if unlimited == Some(true) {
            return lost(Msg::AfterTooFewMoves, world.goal_span);
        }
        let rewound = witness.after.clone().with_clocks_put_back(world);
        let in_more_time = if rewound == witness.after { unlimited } else { can_win(&rewound) };
        if (unlimited, in_more_time) == (Some(false), Some(true)) {
            let has_run = |var| witness.after.get(var) != rewound.get(var);
            let clock = world.counters.iter().find(|counter| has_run(counter.var));
            return lost(Msg::AfterTooLate, clock.map_or(world.goal_span, |clock| clock.span));
        } else if (unlimited, in_more_time) != (Some(false), Some(false)) {
            return lost(Msg::AfterNoWin, world.goal_span);
        }
        self.prover.explain_witness(world, &mut witness, budget);
        let problem = explainer.dead_end(&witness);
        if !is_allowed(world, &witness.after) {
            return problem;
        }
        let message = problem.message().to_owned();
        problem.reworded(Code::Unwinnable, message).with_help(say!(lang, AfterAllowed))
    }
}

/// Where the `Lose` is written that a move meets.
fn losing_rule(world: &World, before: &State, action: Action) -> Span {
    let mut fired = FiredRules::default();
    let _ = step(world, &mut before.clone(), action, &mut fired);
    let mut rules = fired.0.into_iter().rev().map(|rule| &world.rules[rule]);
    let rule = rules.find(|rule| rule.has_effect(|effect| matches!(effect, Effect::Lose(_))));
    rule.map_or(world.goal_span, |rule| rule.span)
}
