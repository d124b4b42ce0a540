//! The one schedule: a brief search and a few players, and then each method in turn, in rounds that double in length.

use super::inquiry::{Effort, Inquiry, Question};
use super::methods::{Components, Method, Players, Saturation, Status};
use super::search::{Aim, Model, Planner, Search};
use super::verdict::Verdict;
use crate::base::budget::{Budget, Exhausted};

/// Shares of the budget, in positions. A million take about a second.
const BRIEF_SEARCH: u64 = 20_000;
const BRIEF_PLAY: u64 = 40_000;
const FIRST_UNIT: u64 = 50_000;
/// With few things to carry, saturation is nearly always quick, so it need not wait for components.
const EARLY_SATURATION: u64 = 500_000;
const FEW_ITEMS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MethodId {
    Components,
    Planner,
    Players,
    Saturation,
    Search,
}

/// How many units a method gets in the first round, in the second, and in each later one.
type Shares = [u64; 3];

/// Each row is a method, and its shares while no win is known, once one is, and once a dead end is known too.
#[rustfmt::skip]
const FOR_DEAD_ENDS: &[(MethodId, [Shares; 3])] = &[
    // Components settle a large regular game in a turn or two, or never. Saturation settles most small ones at once.
    (MethodId::Components, [[ 1,  1,  1], [ 2,  1,  1], [  0,   0,   0]]),
    (MethodId::Saturation, [[ 1,  2,  6], [ 6, 10, 18], [ 20,   2,   2]]),
    (MethodId::Planner,    [[12, 12, 12], [12, 12, 12], [ 12,  12,  12]]),
    // With no win to follow, the players leave most of the work to the planner. They stop by themselves.
    (MethodId::Players,    [[ 1,  2,  4], [ 3,  2,  4], [ 16,  20,  20]]),
    (MethodId::Search,     [[ 2,  1,  1], [ 1,  0,  1], [  1,   0,   0]]),
];

/// The same for finding a win. The second column applies while the only known win is over the move limit.
#[rustfmt::skip]
const FOR_A_WIN: &[(MethodId, [Shares; 3])] = &[
    (MethodId::Planner,    [[12, 12, 12], [12, 12, 12], [0, 0, 0]]),
    (MethodId::Saturation, [[ 2,  2,  4], [ 0,  0,  0], [0, 0, 0]]),
    // The first turn of components can be long, so it waits until the planner has had a fair chance.
    (MethodId::Components, [[ 0,  0,  1], [ 8,  8,  8], [0, 0, 0]]),
    (MethodId::Search,     [[ 2,  2,  2], [ 2,  2,  2], [0, 0, 0]]),
];

/// Which of a row's shares apply.
fn column(verdict: &Verdict) -> usize {
    match (verdict.winnable, verdict.has_dead_ends()) {
        (Some(_), Some(_)) => 2,
        _ => usize::from(verdict.win.is_some()),
    }
}

pub fn settle(inquiry: &mut Inquiry, budget: &mut Budget) -> Result<(), Exhausted> {
    let (world, start, methods) = (inquiry.world, inquiry.start, inquiry.prover.methods);
    if let Some(moves) = inquiry.prover.follow_known_wins(world, start, budget)? {
        inquiry.offer_win(moves);
    }
    if inquiry.is_answered() && inquiry.question != Question::Win(Effort::Shortest) {
        return Ok(());
    }
    let model = inquiry.model(budget).map_err(|reason| inquiry.verdict.note_stop(reason)).ok();
    if inquiry.verdict.is_lost {
        return Ok(());
    }
    budget.spend(0)?;

    let (table, aim) = match inquiry.question {
        Question::DeadEnds => (FOR_DEAD_ENDS, Aim::DeadEnds),
        Question::Win(_) => (FOR_A_WIN, Aim::ShortestWin(inquiry.moves_left)),
    };
    let mut workers = Workers::default();
    if methods.planner {
        workers.add(MethodId::Planner, Planner::new(start));
    }
    let Some(model) = &model else { return workers.take_turns(table, inquiry, budget) };
    if methods.components
        && let Some(components) = Components::if_suited(inquiry, model, budget)?
    {
        workers.add(MethodId::Components, components);
    }
    if methods.players && inquiry.question == Question::DeadEnds {
        workers.add(MethodId::Players, Players::new(model));
    }
    if methods.saturation && !inquiry.only_searches() {
        workers.add(MethodId::Saturation, Saturation::new(world, !methods.exact_first));
    }
    if methods.search {
        workers.add(MethodId::Search, Search::new(model, start, aim));
    }
    budget.with_reserved_memory(Model::bytes(model), |budget| {
        let share =
            if inquiry.only_searches() { u64::MAX } else { BRIEF_SEARCH + 2 * world.rooms().len() as u64 };
        workers.take_turn(MethodId::Search, share, inquiry, budget)?;
        if !inquiry.is_answered() {
            workers.take_turn(MethodId::Players, BRIEF_PLAY, inquiry, budget)?;
        }
        if inquiry.question == Question::DeadEnds
            && !inquiry.is_answered()
            && model.portable_items() <= FEW_ITEMS
        {
            workers.take_turn(MethodId::Saturation, EARLY_SATURATION, inquiry, budget)?;
        }
        workers.take_turns(table, inquiry, budget)?;
        workers.seek_the_shortest_win(inquiry, budget)
    })
}

struct Worker<'a> {
    id: MethodId,
    method: Box<dyn Method + 'a>,
    awaits_win: bool,
}

/// The methods that are still at work.
#[derive(Default)]
struct Workers<'a>(Vec<Worker<'a>>);

impl<'a> Workers<'a> {
    fn add(&mut self, id: MethodId, method: impl Method + 'a) {
        self.0.push(Worker { id, method: Box::new(method), awaits_win: false });
    }

    fn ready(&self, id: MethodId, verdict: &Verdict) -> Option<usize> {
        self.0.iter().position(|worker| worker.id == id && (verdict.win.is_some() || !worker.awaits_win))
    }

    fn take_turns(
        &mut self,
        table: &[(MethodId, [Shares; 3])],
        inquiry: &mut Inquiry,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        for round in 0.. {
            let unit = FIRST_UNIT << round.min(40);
            let mut has_work = false;
            for &(id, columns) in table {
                if inquiry.is_answered() {
                    return Ok(());
                }
                let shares = &columns[column(&inquiry.verdict)][round.min(2)..];
                has_work |=
                    self.ready(id, &inquiry.verdict).is_some() && shares.iter().any(|&units| units > 0);
                if shares[0] > 0 {
                    self.take_turn(id, unit.saturating_mul(shares[0]), inquiry, budget)?;
                }
            }
            if !has_work {
                break;
            }
        }
        Ok(())
    }

    /// A method that has finished, or cannot go on, is dismissed.
    fn take_turn(
        &mut self,
        id: MethodId,
        share: u64,
        inquiry: &mut Inquiry,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Some(position) = self.ready(id, &inquiry.verdict) else { return Ok(()) };
        let others = self.0.iter().filter(|other| other.id != id).map(|other| other.method.bytes()).sum();
        let worker = &mut self.0[position];
        match budget.with_reserved_memory(others, |budget| {
            budget.at_most(share, |budget| worker.method.run(inquiry, budget))
        }) {
            Err(Exhausted::Share | Exhausted::Time) => {}
            Ok(Status::AwaitsWin) => worker.awaits_win = true,
            Ok(Status::Finished) => drop(self.0.remove(position)),
            Err(reason) => {
                inquiry.verdict.note_stop(reason);
                self.0.remove(position);
            }
        }
        if inquiry.is_answered() { Ok(()) } else { budget.spend(0) }
    }

    /// Doubles the work of plain search for as long as its depth grows fast enough to reach the known win's length.
    fn seek_the_shortest_win(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<(), Exhausted> {
        let is_wanted =
            inquiry.question == Question::Win(Effort::Shortest) && inquiry.verdict.winnable == Some(true);
        let Some(length) = inquiry.verdict.win.as_ref().filter(|_| is_wanted).map(Vec::len) else {
            return Ok(());
        };
        let doublings = (budget.optimality / BRIEF_SEARCH + 1).next_power_of_two().ilog2() as i32;
        let first_depth = inquiry.verdict.fewest_moves as f64;
        for done in 0..doublings {
            // The depth is taken to grow as a power of the work, and the layer in hand to be finished.
            let depth = (inquiry.verdict.fewest_moves + 1) as f64;
            let keeps_up = (depth / first_depth).powi(doublings - done) >= (length as f64 / depth).powi(done);
            if inquiry.verdict.is_shortest || !keeps_up {
                break;
            }
            self.take_turn(MethodId::Search, BRIEF_SEARCH << done, inquiry, budget)?;
            budget.spend(0)?;
        }
        Ok(())
    }
}
