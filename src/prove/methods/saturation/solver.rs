//! What saturation adds to a verdict.

use super::encoding::Encoding;
use super::exploration::Exploration;
use super::fatal_moves::Boundary;
use super::influence::Influences;
use super::order::order;
use super::projection::Projection;
use super::routes::Router;
use super::strategy::FiringOrder;
use super::system::System;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::Ending;
use crate::prove::analysis::Analysis;
use crate::prove::diagram::{EventId, Point, Set};
use crate::prove::inquiry::{Inquiry, Question};
use crate::prove::methods::{Method, Status};
use crate::prove::search::Model;
use crate::prove::task::Scope;
use crate::world::{VarId, World};

/// In positions: what the exact forward pass may take before the widened game is tried, and what that may take.
const EXACT_FIRST: u64 = 100_000;
const WIDENED: u64 = 8_000_000;
/// A variable on which fewer of the moves depend is not named as what makes a game hard.
const LEAST_INFLUENCE: f64 = 0.05;

/// Its parts are made in this order, as the budget allows.
pub struct Saturation<'w> {
    world: &'w World,
    widens_at_once: bool,
    game: Option<(Model<'w>, System<'w>)>,
    strategy: Option<FiringOrder>,
    passes: Option<Passes>,
}

struct Passes {
    exact: Exploration,
    widened: Exploration,
    /// What is left of [`EXACT_FIRST`] and [`WIDENED`].
    allowances: [u64; 2],
    /// Once it is known. It is right for every state that can be reached, and may hold others.
    alive: Option<Set>,
}

impl<'w> Saturation<'w> {
    /// Unless `widens_at_once`, the exact forward pass is tried first.
    pub fn new(world: &'w World, widens_at_once: bool) -> Self {
        Saturation { world, widens_at_once, game: None, strategy: None, passes: None }
    }
}

impl Method for Saturation<'_> {
    fn run(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<Status, Exhausted> {
        let (model, system) = match &mut self.game {
            Some(game) => game,
            game => game.insert(encode(self.world, inquiry, budget)?),
        };
        system.complete(budget)?;
        let strategy = match &mut self.strategy {
            Some(strategy) => strategy,
            strategy => strategy.insert(FiringOrder::new(&mut system.encoding, budget)?),
        };
        strategy.complete(system, budget)?;
        let start = system.encoding.point(inquiry.start).ok_or(Exhausted::Contradicted)?;
        let seed = system.encoding.diagrams.sets.singleton(&start);
        let passes = self.passes.get_or_insert_with(|| Passes {
            exact: Exploration::new(system, &strategy.moves, seed),
            widened: Exploration::new(system, &strategy.widened, seed),
            allowances: [if self.widens_at_once { 0 } else { EXACT_FIRST }, WIDENED],
            alive: None,
        });
        let wants_a_list = inquiry.question == Question::DeadEnds;
        if wants_a_list && inquiry.verdict.win.is_some() && !inquiry.verdict.is_complete && strategy.is_wider
        {
            passes.try_widened(model, system, strategy, inquiry, budget)?;
        }
        if inquiry.verdict.win.is_none() {
            passes.find_a_win(model, system, &start, inquiry, budget)?;
        }
        if wants_a_list && !inquiry.verdict.is_complete {
            let reached = passes.exact.reached(system, budget)?;
            let alive = match passes.alive {
                Some(alive) => alive,
                None => {
                    *passes.alive.insert(passes.exact.alive(system, strategy, &strategy.moves, budget)?)
                }
            };
            let router = Router { closure: &mut passes.exact.forward, model, loose_levels: &[] };
            inquiry.verdict.is_complete = budget.beyond_share(|budget| {
                Boundary::new(system, reached, alive, budget)?.list(system, router, inquiry, budget)
            })?;
        }
        Ok(Status::Finished)
    }

    fn bytes(&self) -> usize {
        self.game.as_ref().map_or(0, |(model, system)| model.bytes() + system.encoding.diagrams.sets.bytes())
    }
}

impl Passes {
    /// Or notes that there is none.
    fn find_a_win(
        &mut self,
        model: &Model,
        system: &mut System,
        start: &Point,
        inquiry: &mut Inquiry,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let reached = self.exact.reached(system, budget)?;
        let (goal, encoding) = (system.goal_in(reached, budget)?, &mut system.encoding);
        let Some(point) = encoding.diagrams.example(goal, EventId::IDENTITY, Set::ALL, start, budget)? else {
            return inquiry.verdict.note_no_win();
        };
        let mut router = Router { closure: &mut self.exact.forward, model, loose_levels: &[] };
        budget.beyond_share(|budget| {
            let moves =
                router.route(encoding, point, |_, _, _, ending, _| ending == Some(Ending::Won), budget)?;
            if moves.is_some_and(|moves| inquiry.offer_rough_win(moves, budget)) {
                Ok(())
            } else {
                Err(Exhausted::Contradicted)
            }
        })
    }

    /// The states of the widened game include the real ones, and no real move leaves them, so it tells exactly which are
    /// alive. Its list of causes is complete if a player can really meet each of them.
    fn try_widened(
        &mut self,
        model: &Model,
        system: &mut System,
        strategy: &FiringOrder,
        inquiry: &mut Inquiry,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Passes { exact, widened, allowances: [for_exact, for_widened], alive } = self;
        if *for_widened == 0
            || *for_exact > 0
                && drawing_on(for_exact, budget, |budget| exact.reached(system, budget))?.is_some()
        {
            return Ok(());
        }
        *alive = drawing_on(for_widened, budget, |budget| {
            widened.alive(system, strategy, &strategy.widened, budget)
        })?;
        if let Some(alive) = *alive {
            *for_widened = 0;
            inquiry.verdict.is_complete = budget.beyond_share(|budget| {
                let reached = widened.reached(system, budget)?;
                let router =
                    Router { closure: &mut widened.forward, model, loose_levels: &strategy.loose_levels };
                Boundary::new(system, reached, alive, budget)?.list(system, router, inquiry, budget)
            })?;
        }
        Ok(())
    }
}

/// Runs a phase on what is left of an allowance that lasts over all turns. `None` if that is used up.
fn drawing_on<T>(
    allowance: &mut u64,
    budget: &mut Budget,
    phase: impl FnOnce(&mut Budget) -> Result<T, Exhausted>,
) -> Result<Option<T>, Exhausted> {
    let before = budget.spent();
    let result = budget.at_most(*allowance, phase);
    *allowance = allowance.saturating_sub(budget.spent() - before);
    if matches!(result, Err(Exhausted::Share)) && *allowance == 0 { Ok(None) } else { result.map(Some) }
}

pub(super) fn encode<'w>(
    world: &'w World,
    inquiry: &mut Inquiry,
    budget: &mut Budget,
) -> Result<(Model<'w>, System<'w>), Exhausted> {
    let mut exact = None;
    let mut analysis = inquiry.prover.analysis(world, budget)?;
    if analysis.task.formulas().has_unknowns() {
        analysis = exact.insert(Analysis::new(world, Scope::Exact, budget)?);
    }
    analysis.explore(world, inquiry.start, budget)?;
    let model = Model::new(world, &analysis.task, analysis.relevance(world, budget)?);
    let mut projection = Projection::new(world, analysis, &model.relevance, inquiry.start, budget)?;
    let influences =
        Influences::measure(&projection, &model, inquiry.verdict.win.as_deref().unwrap_or_default(), budget)?;
    inquiry.verdict.obstacles = obstacles(&projection, &influences);
    let order = order(world, &mut projection, &influences, budget)?;
    Ok((model, System::new(Encoding::new(world, projection, &order))))
}

/// The variables that make the game hard, worst first: many moves depend on them, and they have many values.
fn obstacles(projection: &Projection, influences: &Influences) -> Vec<VarId> {
    let (total, mut scored): (f64, Vec<(f64, VarId)>) = (influences.groups.0.values().sum(), Vec::new());
    for (position, variable) in projection.variables.iter().enumerate() {
        let share = influences.groups.weight_of(position) / total;
        if let Some(var) = variable.var().filter(|_| share >= LEAST_INFLUENCE) {
            scored.push((share * variable.values.len() as f64, var.id));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, var)| var).collect()
}
