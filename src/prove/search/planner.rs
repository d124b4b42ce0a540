//! The planner. Two strands of the archive search take turns: one follows the goal agenda, and the other goes for the
//! whole win. It can be stopped, and goes on from where it was.

use std::sync::Arc;

use super::agenda::Agenda;
use super::archive::Archive;
use super::clocks::clock_to_stop;
use super::guide::Guide;
use super::rollout::{Record, Rollout, Trail, blame_partings};
use super::simulator::Simulator;
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::{Action, State};
use crate::world::{OperatorId, Table, Var, World};

/// The rounds for which a search may get no nearer, if it is for the whole win and if for a milestone. They grow with
/// each failure.
const PATIENCE: [usize; 2] = [600, 20];
/// For every so many of its goals, the agenda gets as much work as the other strand does, up to so many times as much.
const GOALS_A_SHARE: usize = 6;
const MOST_SHARES: usize = 3;
/// The agenda's first try ends with this many retreats, and each later one with one more.
const MOST_RETREATS: usize = 3;

pub struct Plan {
    pub moves: Vec<Action>,
    /// It wins with this clock stopped.
    pub stopped: Option<Var>,
}

pub struct Planner {
    strands: [Strand; 2],
    dice: Dice,
}

struct Strand {
    takes_goals: bool,
    agenda: Agenda,
    /// The search from the agenda's last milestone.
    archive: Option<Archive>,
    records: Table<OperatorId, Record>,
    /// How often it has started afresh.
    tries: usize,
    /// In positions.
    work: u64,
}

impl Planner {
    pub fn new(start: &State) -> Planner {
        let strand = |takes_goals| {
            let (agenda, records) = (Agenda::new(start), Table::default());
            Strand { takes_goals, agenda, archive: None, records, tries: 0, work: 0 }
        };
        Planner { strands: [true, false].map(strand), dice: Dice::new(0) }
    }

    /// Another plan each time. `None` if the guide sees no win.
    pub fn next(
        &mut self,
        world: &World,
        guide: &mut Guide,
        budget: &mut Budget,
    ) -> Result<Option<Plan>, Exhausted> {
        let ([by_goals, whole], tables) = (&mut self.strands, Arc::clone(&guide.tables));
        if !guide.sees_a_win(world, whole.agenda.state(), budget)? {
            return Ok(None);
        }
        loop {
            let width = by_goals.agenda.width().clamp(GOALS_A_SHARE, MOST_SHARES * GOALS_A_SHARE);
            let is_due = by_goals.work * GOALS_A_SHARE as u64 <= whole.work * width as u64;
            let (strand, spent) = (if is_due { &mut *by_goals } else { &mut *whole }, budget.spent());
            let stopped = clock_to_stop(world, &tables.task, strand.tries);
            let simulator = Simulator::patient(world, &tables, &stopped);
            let found = strand.take_turn(&simulator, guide, &mut self.dice, budget);
            tables.task.operators.ids().for_each(|operator| guide.relaxation.surcharge(operator, Some(0)));
            strand.work += budget.spent() - spent;
            if let Some(moves) = found? {
                return Ok(Some(Plan { moves, stopped }));
            }
        }
    }

    /// The moves that seem to have come nearest to a win.
    pub fn furthest(&self) -> Vec<Action> {
        let moves = |Strand { agenda, archive, .. }: &Strand| {
            [agenda.moves(), archive.as_ref().map_or(Vec::new(), |own| own.moves_to(own.nearest.1))].concat()
        };
        self.strands.iter().map(moves).max_by_key(Vec::len).unwrap_or_default()
    }
}

impl Strand {
    /// Makes one rollout. Gives the moves from the start, if it wins.
    fn take_turn(
        &mut self,
        simulator: &Simulator,
        guide: &mut Guide,
        dice: &mut Dice,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let &mut Strand { takes_goals, ref mut agenda, ref mut records, tries, .. } = self;
        if records.is_empty() {
            *records = Table::filled(Record::default(), simulator.tables.task.operators.len());
        }
        if self.archive.is_none() && takes_goals {
            guide.explore(simulator.world, agenda.state(), budget)?;
        }
        let archive = self.archive.get_or_insert_with(|| {
            let goals =
                if takes_goals { agenda.next_goals(guide, dice) } else { vec![guide.relaxation.win()] };
            Archive::new(agenda.state().clone(), goals)
        });
        let reached =
            Rollout { simulator, guide, archive, records, dice, trail: Trail::default() }.run(budget)?;
        let patience = PATIENCE[usize::from(takes_goals)] << agenda.failures;
        match reached {
            Some((node, _)) => agenda.advance(archive.moves_to(node), archive.state(node).clone()),
            None if archive.idle_rounds <= patience + patience * tries / 3 => return Ok(None),
            None => {
                blame_partings(simulator.tables, &archive.moves_to(archive.nearest.1), records);
                agenda.fail(simulator.world, guide, &archive.goals, dice, budget)?;
            }
        }
        let win = reached.filter(|&(_, has_won)| has_won).map(|_| agenda.moves());
        if win.is_some() || !takes_goals || agenda.retreats >= MOST_RETREATS + tries {
            agenda.restart();
            self.tries += 1;
        }
        self.archive = None;
        Ok(win)
    }
}
