//! Which named endings can be reached. Each is asked as "can it be won?" of a copy of the world in which only it wins.

use super::inquiry::Effort;
use super::prover::{Methods, Prover};
use super::verdict::PlanResult;
use crate::base::budget::Budget;
use crate::engine::{Action, Event, Game, Observer, State};
use crate::world::{EndingId, Notice, Table, World};

/// The positions that the first try at every ending may take in all, and the least for one.
const FIRST_TRIES: u64 = 1_500_000;
const LEAST_SHARE: u64 = 20_000;

/// A way to the ending from the start, within the move limit.
pub fn plan_for(
    world: &World,
    ending: EndingId,
    methods: Methods,
    effort: Effort,
    budget: &mut Budget,
) -> PlanResult {
    let game = Game::new(world);
    if game.ending.is_some() {
        return PlanResult::Unwinnable;
    }
    let aimed = world.aimed_at(ending);
    let mut prover = Prover::new(&aimed, methods);
    let plan = prover.find_plan(&aimed, &game.state, game.moves_left(world), effort, budget);
    let ends_elsewhere = plan.moves().is_some_and(|moves| ending_of(world, moves) != Some(ending));
    if ends_elsewhere { PlanResult::Unknown } else { plan }
}

/// Notes the named ending that a game comes to.
pub struct ReachedEnding(pub Option<EndingId>);

impl Observer<'_, State> for ReachedEnding {
    fn notice(&mut self, event: Event, _: &State) {
        if let Event::Told(Notice::Ending(ending)) = event {
            self.0 = Some(ending);
        }
    }
}

/// The named ending that these moves lead to in the real game.
fn ending_of(world: &World, moves: &[Action]) -> Option<EndingId> {
    let (mut game, mut reached) = (Game::new(world), ReachedEnding(None));
    moves.iter().try_for_each(|&action| game.play(world, action, &mut reached)).ok().and(reached.0)
}

/// What is known of each ending.
pub struct EndingSearch {
    pub plans: Table<EndingId, PlanResult>,
    methods: Methods,
    /// The positions for the next try at one ending.
    share: u64,
}

impl EndingSearch {
    /// Gives each ending a short try, so that one hard question leaves no other unasked.
    pub fn begin(world: &World, methods: Methods, budget: &mut Budget) -> EndingSearch {
        let count = world.endings.len();
        let share = (FIRST_TRIES / count.max(3) as u64).max(LEAST_SHARE);
        let mut search = EndingSearch { plans: Table::filled(PlanResult::Unknown, count), methods, share };
        search.try_each(world, budget);
        search
    }

    /// Goes on with ever larger shares, until more work could settle nothing.
    pub fn finish(&mut self, world: &World, budget: &mut Budget) {
        while self.try_each(world, budget) {}
    }

    /// Tells whether any try was cut short by its share.
    fn try_each(&mut self, world: &World, budget: &mut Budget) -> bool {
        let mut was_cut_short = false;
        for ending in self.plans.ids() {
            if budget.spend(0).is_err() {
                return false;
            } else if self.plans[ending].can_win().is_none() {
                let before = budget.spent();
                let plan = |budget: &mut Budget| plan_for(world, ending, self.methods, Effort::Tidy, budget);
                self.plans[ending] = budget.at_most(self.share, plan);
                was_cut_short |=
                    self.plans[ending].can_win().is_none() && budget.spent() - before >= self.share;
            }
        }
        self.share = self.share.saturating_mul(4);
        was_cut_short
    }
}
