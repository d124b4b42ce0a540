//! The verdicts on a world.

use std::fmt;

use super::explain::Explainer;
use super::{slips, unused};
use crate::budget::Budget;
use crate::engine::{Action, State};
use crate::lang::Lang;
use crate::problem::{Code, Problem};
use crate::prove::{Doubt, Findings, Methods, Outlook, examine};
use crate::say;
use crate::search::fast;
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
    problems: Vec<Problem>,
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

    /// Errors first, then warnings.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

/// Proves a world winnable and free of dead ends, or shows why it is not, and warns of likely slips.
pub fn check(world: &World, lang: Lang, budget: &mut Budget) -> Report {
    check_by(world, lang, Methods::All, budget)
}

#[doc(hidden)]
pub fn check_by(world: &World, lang: Lang, methods: Methods, budget: &mut Budget) -> Report {
    let explainer = Explainer { world, lang };
    let mut problems = Vec::new();
    let outlook = world.grid.is_none().then(|| Outlook::of_state(world, &State::start(world), budget));
    let findings = match (&world.grid, &outlook) {
        (Some(grid), _) => examine_grid(world, grid, budget),
        _ if !world.has_ending() => {
            problems.push(
                Problem::new(Code::NoEnding, say!(lang, NoEnding))
                    .at(world.locate(world.goal_span))
                    .with_help(say!(lang, NoEndingHelp)),
            );
            Findings { winnable: Some(false), ..Findings::default() }
        }
        (_, Some(Ok(outlook))) => examine(world, outlook, methods, budget),
        (_, Some(Err(exhausted))) => {
            Findings { doubt: Some((Doubt::Size, *exhausted)), ..Findings::default() }
        }
        (None, None) => Findings::default(),
    };
    let outlook = outlook.and_then(Result::ok);

    if findings.winnable == Some(false) && world.has_ending() {
        problems.push(explainer.unwinnable(&findings, outlook.as_ref()));
    }
    problems.extend(findings.traps.iter().map(|trap| explainer.dead_end(trap)));
    problems.extend(explainer.undecided(&findings));
    let (mut warnings, mut unreachable_rooms) = (slips::all(world, lang), Vec::new());
    if let Some(outlook) = &outlook {
        unreachable_rooms = unused::unreachable_rooms(world, outlook, &findings);
        warnings.extend(unused::all(world, outlook, &unreachable_rooms, lang));
    }
    warnings.sort_by(|a, b| {
        a.location().map(|at| (at.file(), at.line())).cmp(&b.location().map(|at| (at.file(), at.line())))
    });
    problems.extend(warnings);
    let dead_ends = match findings.doubt {
        _ if findings.is_lost_from_the_start || !findings.traps.is_empty() => DeadEnds::Found,
        Some(_) => DeadEnds::Undecided,
        None => DeadEnds::None,
    };
    let fatal_moves = findings.traps.iter().map(|trap| (trap.room, trap.fatal)).collect();
    Report { winnable: findings.winnable, dead_ends, problems, unreachable_rooms, fatal_moves }
}

/// Every step on a grid can be retraced, so it has a dead end only if it cannot be won at all.
fn examine_grid(world: &World, grid: &Grid, budget: &mut Budget) -> Findings {
    let mut findings = Findings::default();
    match fast(grid, Cell::of(world.start()), world.goal_cell(), budget) {
        Ok(Some(route)) => findings.note_shortest_win(world, route.len()),
        Ok(None) => findings.note_no_win(),
        Err(exhausted) => findings.doubt = Some((Doubt::Size, exhausted)),
    }
    findings
}
