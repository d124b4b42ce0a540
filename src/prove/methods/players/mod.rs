//! Simulated players: they join a win at some point, and play on at random. A dead end that they find is proved;
//! finding none proves nothing.

mod detector;
mod experience;
mod play;
mod player;

use std::rc::Rc;
use std::sync::Arc;

use self::detector::{DeadEndDetector, LossTest};
use self::experience::Experience;
use self::play::MoveChooser;
use self::player::{Player, Route};
use super::{Method, Status};
use crate::base::budget::{Budget, Exhausted};
use crate::base::dice::Dice;
use crate::engine::Action;
use crate::prove::inquiry::Inquiry;
use crate::prove::search::{Model, Runner, Simulator};

/// The players stop when they have found nothing new in as much work as it took to find the last thing, and at least
/// this much for each kind of move, up to so many kinds.
const PATIENCE: u64 = 15_000;
const MOST_KINDS: usize = 120;
/// They go on this many times as long while no dead end is known.
const PATIENCE_FACTOR: u64 = 4;
/// Long witnesses are shortened when nothing new has been found in this much work.
const WORK_BEFORE_SHORTENING: u64 = 500_000;
/// How often a player begins at an opening, and not at any stage of a route.
const OPENING: f64 = 0.7;
/// Where there is a time of day, how often a player ends by waiting until it stops, since a mistake may tell only hours
/// later. One with no opening starts at one of the last stages, where a small search can tell just when it is too late.
const WAITING_OUT_THE_DAY: f64 = 0.3;
const LAST_STAGES: usize = 4;
/// How many stages are scouted before each player.
const SCOUTING: usize = 8;

pub struct Players<'a> {
    model: &'a Model<'a>,
    dice: Dice,
    routes: Vec<Rc<Route>>,
    /// The routes and stages that are yet to be scouted.
    unscouted: Vec<(usize, usize)>,
    experience: Experience,
    detector: DeadEndDetector,
    /// In positions: all that has been done, and what had been when the last cause was found.
    work: u64,
    work_at_last_find: u64,
}

impl<'a> Players<'a> {
    pub fn new(model: &'a Model<'a>) -> Self {
        Players {
            model,
            dice: Dice::new(0),
            routes: Vec::new(),
            unscouted: Vec::new(),
            experience: Experience::default(),
            detector: DeadEndDetector::default(),
            work: 0,
            work_at_last_find: 0,
        }
    }

    /// The routes are the known wins, or else the planner's best attempt.
    fn update_routes(
        &mut self,
        inquiry: &Inquiry,
        simulator: &Simulator,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let attempt = [Arc::<[Action]>::from(&inquiry.best_attempt[..])];
        let wanted = if inquiry.prover.wins.is_empty() { &attempt[..] } else { &inquiry.prover.wins };
        if !wanted.iter().eq(self.routes.iter().map(|route| &route.moves)) {
            let routes =
                wanted.iter().map(|moves| Route::new(simulator, Arc::clone(moves), budget).map(Rc::new));
            // What was learnt on the way to witnesses that a win has since replaced would hide their causes.
            *self = Players { routes: routes.collect::<Result<_, _>>()?, ..Players::new(self.model) };
            for (number, route) in self.routes.iter().enumerate() {
                self.unscouted.extend((0..route.stages.len()).rev().map(|stage| (number, stage)));
            }
        }
        Ok(())
    }

    fn has_patience(&self, inquiry: &Inquiry) -> bool {
        let witnesses = &inquiry.verdict.witnesses;
        let least = PATIENCE * (1 + self.experience.kinds()).min(MOST_KINDS) as u64;
        let patience = if witnesses.list.is_empty() {
            PATIENCE_FACTOR * least
        } else {
            least.max(self.work_at_last_find)
        };
        !witnesses.is_full() && self.work - self.work_at_last_find < patience
    }

    /// Lets one more player play, and judges the game.
    fn try_one(
        &mut self,
        inquiry: &mut Inquiry,
        runner: &mut Runner,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let Players { model, dice, routes, unscouted, experience, detector, work, .. } = self;
        let simulator = runner.simulator;
        let mut play = MoveChooser { runner, successors: &model.successors, dice, experience };
        for (route, stage) in std::iter::from_fn(|| unscouted.pop()).take(SCOUTING) {
            play.scout(&routes[route], stage);
            simulator.pay(budget)?;
        }
        let opening = play.dice.chance(OPENING).then(|| play.experience.next_opening()).flatten();
        let mut due = opening.as_ref().map_or(LossTest::Relaxed, |opening| match opening.uses {
            1 if opening.kind.rule.is_some() => LossTest::WithBans,
            // The guide lets the hands hold anything.
            _ if opening.is_for_full_hands(simulator.world) => LossTest::Proof,
            _ => LossTest::Relaxed,
        });
        let day = simulator.world.time.filter(|_| play.dice.chance(WAITING_OUT_THE_DAY));
        let mut player = match opening {
            Some(opening) => play.open(opening, budget)?,
            None if day.is_some() => {
                let route = &routes[play.dice.below(routes.len())];
                let stages = route.stages.len();
                Player::joining(route, stages - 1 - play.dice.below(stages.min(LAST_STAGES)))
            }
            None => {
                let route = &routes[play.dice.below(routes.len())];
                let player = Player::joining(route, play.dice.below(route.stages.len()));
                play.play(player, budget)?
            }
        };
        if let Some(day) = day {
            play.wait(&mut player, simulator.world.counters[day.counter].max as usize);
            due = LossTest::Proof;
        }
        if let Some(kind) = detector.judge(inquiry, simulator, &player, due, *work, budget)? {
            experience.of(kind).is_known_to_be_fatal = true;
        }
        simulator.pay(budget)
    }
}

impl Method for Players<'_> {
    fn run(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<Status, Exhausted> {
        let world = inquiry.world;
        let tables = Arc::clone(&budget.beyond_share(|budget| inquiry.prover.guide(world, budget))?.tables);
        let simulator = Simulator::new(world, &tables, &[]);
        self.update_routes(inquiry, &simulator, budget)?;
        budget.hold(self.bytes())?;
        let mut runner = Runner::new(&simulator);
        while self.has_patience(inquiry) {
            let (began, known) = (budget.spent(), inquiry.verdict.witnesses.list.len());
            let tried = self.try_one(inquiry, &mut runner, budget);
            self.work += budget.spent() - began;
            if inquiry.verdict.witnesses.list.len() > known {
                self.work_at_last_find = self.work;
            }
            tried?;
            inquiry.verdict.players += 1;
            if self.work - self.work_at_last_find > WORK_BEFORE_SHORTENING {
                self.detector.shorten_a_witness(inquiry, budget)?;
            }
        }
        while self.detector.shorten_a_witness(inquiry, budget)? {}
        Ok(if inquiry.prover.wins.is_empty() { Status::AwaitsWin } else { Status::Finished })
    }

    fn bytes(&self) -> usize {
        let stages = self.routes.iter().flat_map(|route| &route.stages);
        stages.map(|stage| size_of_val(stage.state.words())).sum::<usize>() + self.experience.bytes()
    }
}
