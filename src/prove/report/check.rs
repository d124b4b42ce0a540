//! The verdicts on a world.

use std::fmt;

use super::endings::EndingReport;
use super::explain::Explainer;
use super::lints::lints;
use super::unused;
use crate::base::budget::Budget;
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem};
use crate::engine::{Action, Scene};
use crate::grid::solve::fast;
use crate::prove::endings::EndingSearch;
use crate::prove::prover::{Methods, Prover};
use crate::prove::verdict::Verdict;
use crate::prove::witnesses::Witness;
use crate::world::{Cell, Grid, RoomId, World};

/// Whether a player can get into a position that can be neither won nor has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeadEnds {
    /// It is proved that there are none, but for those that the world allows.
    None,
    /// There is one. In a world that cannot be won at all, that is the start itself.
    Found,
    /// The budget ran out first.
    Undecided,
}

impl fmt::Display for DeadEnds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["none", "found", "undecided"][*self as usize])
    }
}

/// What [`check`] proved about a world, and what it found wrong.
#[derive(Clone, Debug)]
pub struct Report {
    winnable: Option<bool>,
    dead_ends: DeadEnds,
    is_complete: bool,
    is_untimed: bool,
    problems: Vec<Problem>,
    endings: Vec<EndingReport>,
    pub(crate) unreachable_rooms: Vec<RoomId>,
    pub(crate) fatal_moves: Vec<(RoomId, Action)>,
}

impl Report {
    /// Whether the world can be won within its move limit. `None` is undecided.
    pub fn winnable(&self) -> Option<bool> {
        self.winnable
    }

    /// Whether it has dead ends.
    pub fn dead_ends(&self) -> DeadEnds {
        self.dead_ends
    }

    /// Whether it is proved that every dead end has its cause among the problems.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether dead ends were judged with every clock held at its start, as `untimed: true` asks.
    pub fn is_untimed(&self) -> bool {
        self.is_untimed
    }

    /// The world's named endings, in file order.
    pub fn endings(&self) -> &[EndingReport] {
        &self.endings
    }

    /// Errors first, then warnings.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

/// Proves a world winnable and free of dead ends, or shows why it is not, and gives the lints.
pub fn check(world: &World, lang: Lang, budget: &mut Budget) -> Report {
    check_by(world, lang, Methods::ALL, budget)
}

pub fn check_by(world: &World, lang: Lang, methods: Methods, budget: &mut Budget) -> Report {
    let mut report = match world.grid() {
        Some(grid) => check_grid(Explainer { world, lang }, grid, budget),
        None => check_rooms(Explainer { world, lang }, methods, budget),
    };
    report.is_untimed = world.is_untimed;
    report.problems.splice(..0, world.failing_walkthroughs().cloned());
    report
}

impl Report {
    fn new(verdict: &Verdict, problems: Vec<Problem>) -> Report {
        let dead_ends = match verdict.has_dead_ends() {
            Some(true) => DeadEnds::Found,
            Some(false) => DeadEnds::None,
            None => DeadEnds::Undecided,
        };
        Report {
            winnable: verdict.winnable,
            dead_ends,
            is_complete: verdict.is_complete,
            is_untimed: false,
            problems,
            endings: Vec::new(),
            unreachable_rooms: Vec::new(),
            fatal_moves: Vec::new(),
        }
    }
}

fn check_rooms(explainer: Explainer, methods: Methods, budget: &mut Budget) -> Report {
    let Explainer { world, lang } = explainer;
    let (mut prover, mut problems, mut warnings) =
        (Prover::new(world, methods), Vec::new(), lints(world, lang));
    // In a maze that can be won, the search itself tells which rooms can be entered.
    let mut reach = if world.is_maze() && world.has_ending() && !world.is_untimed {
        None
    } else {
        prover.survey(world, budget)
    };
    let mut endings = EndingSearch::begin(world, methods, budget);
    let verdict = match world.with_clocks_held() {
        _ if !world.has_ending() => {
            let problem = explainer.problem(Code::NoEnding, say!(lang, NoEnding), world.goal_span);
            problems.push(problem.with_help(say!(lang, NoEndingHelp)));
            Verdict { winnable: Some(false), is_complete: true, ..Verdict::default() }
        }
        None => {
            let verdict = prover.examine(world, budget);
            if world.is_maze() && (verdict.is_lost || verdict.entered.is_none()) {
                reach = prover.survey(world, budget);
            }
            problems.extend(explainer.no_win(&verdict, reach.as_ref()));
            problems.extend(verdict.witnesses.list.iter().map(|witness| explainer.dead_end(witness)));
            problems.extend(explainer.undecided(&verdict));
            verdict
        }
        Some(held) => {
            let untimed = prover.examine_untimed(world, &held, budget);
            problems.extend(explainer.no_win(&untimed.timed, reach.as_ref()));
            warnings.extend(explainer.held_rules(reach.as_ref(), untimed.reach.as_ref()));
            explainer.untimed_verdict(untimed, &mut problems)
        }
    };
    endings.finish(world, budget);
    warnings.extend(explainer.unreachable_endings(&endings.plans));
    let unreachable_rooms = unused::unreachable_rooms(world, reach.as_ref(), &verdict);
    warnings.extend(unused::rooms(explainer, &unreachable_rooms));
    if let Some(reach) = &reach {
        warnings.extend(unused::items_and_rules(explainer, reach, &unreachable_rooms));
    }
    warnings.sort_by(|a, b| {
        a.location().map(|at| (at.file(), at.line())).cmp(&b.location().map(|at| (at.file(), at.line())))
    });
    problems.extend(warnings);
    let fatal_move = |witness: &Witness| (Scene::new(world, &witness.before).here(), witness.fatal);
    let fatal_moves = verdict.witnesses.list.iter().map(fatal_move).collect();
    Report {
        endings: explainer.endings(&endings.plans),
        unreachable_rooms,
        fatal_moves,
        ..Report::new(&verdict, problems)
    }
}

/// Every step on a grid can be retraced, so it has a dead end only if it cannot be won at all.
fn check_grid(explainer: Explainer, grid: &Grid, budget: &mut Budget) -> Report {
    let Explainer { world, lang } = explainer;
    let mut verdict = Verdict::default();
    let problem = match fast(grid, Cell::of(world.start()), world.goal_cell(), budget) {
        Ok(Some(route)) => {
            (verdict.winnable, verdict.is_complete) = (Some(world.allows_moves(route.len())), true);
            (verdict.winnable == Some(false)).then(|| explainer.unwinnable_in_time(Some(route.len())))
        }
        Ok(None) => {
            (verdict.winnable, verdict.is_lost, verdict.is_complete) = (Some(false), true, true);
            Some(explainer.problem(Code::Unwinnable, say!(lang, UnwinnableGrid), world.goal_span))
        }
        Err(exhausted) => {
            verdict.stopped_by = Some(exhausted);
            explainer.undecided(&verdict)
        }
    };
    Report::new(&verdict, problem.into_iter().chain(lints(world, lang)).collect())
}
