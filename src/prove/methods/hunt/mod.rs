//! Plan perturbation: follows a win, and at each stage makes the mistakes that are near at hand. A dead end that it
//! finds is proved; finding none proves nothing.

mod darkness;
mod hunter;
mod line;
mod passes;
mod suspects;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::hunter::{Hunter, Mistake};
use self::line::Line;
use self::passes::Record;
use self::suspects::{Suspect, suspects};
use super::{Method, Status};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State};
use crate::prove::inquiry::Inquiry;
use crate::prove::search::{Grain, Guide, Simulator, Stage};
use crate::prove::task::WAIT;
use crate::world::{ItemId, RoomId};

#[derive(Default)]
pub struct Hunt {
    follows_wins: bool,
    /// The lines to follow, last first.
    lines: Vec<Arc<[Action]>>,
    progress: Option<Progress>,
    /// The suspects, and a guide that can aim at each.
    aims: Option<(Vec<Suspect>, Guide)>,
}

/// How far the hunt has got along one line.
struct Progress {
    stages: Vec<Stage>,
    /// Last first.
    jobs: Vec<(Mistake, HuntJob)>,
    records: Vec<Record>,
    /// For each item, the rooms in which losing it has been tried.
    lost_in: FxHashMap<ItemId, Vec<RoomId>>,
}

#[derive(Clone, Copy)]
enum HuntJob {
    /// Try the suspects that are near this stage.
    Near(usize),
    /// Try this suspect, however far it is from the line.
    Far(usize),
}

impl Progress {
    fn new(
        simulator: &Simulator,
        followed: &[Action],
        suspects: usize,
        budget: &mut Budget,
    ) -> Result<Progress, Exhausted> {
        // Even a line with no moves has its start.
        let moves = if followed.is_empty() { &[WAIT] } else { followed };
        let stages = simulator.stages(&State::start(simulator.world), moves, Grain::Deeds, budget)?;
        let each = (0..stages.len()).map(HuntJob::Near).chain((0..suspects).map(HuntJob::Far));
        let of_kind = |mistake| each.clone().map(move |job| (mistake, job));
        let jobs = of_kind(Mistake::Effect).chain(of_kind(Mistake::Parting)).rev().collect();
        let records = vec![Record::default(); suspects];
        Ok(Progress { stages, jobs, records, lost_in: FxHashMap::default() })
    }
}

impl Method for Hunt {
    fn run(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<Status, Exhausted> {
        let wins = &inquiry.prover.wins;
        if !wins.is_empty() && !self.follows_wins {
            let lines = wins.iter().rev().cloned().collect();
            *self = Hunt { follows_wins: true, lines, aims: self.aims.take(), progress: None };
        } else if !self.follows_wins && self.lines.is_empty() {
            self.lines.push(inquiry.best_attempt[..].into());
        }
        self.follow_lines(inquiry, budget)?;
        Ok(if self.follows_wins { Status::Finished } else { Status::AwaitsWin })
    }

    fn bytes(&self) -> usize {
        self.aims.as_ref().map_or(0, |(_, guide)| guide.relaxation.bytes())
    }
}

impl Hunt {
    fn follow_lines(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<(), Exhausted> {
        let (world, prover, witnesses) =
            (inquiry.world, &mut *inquiry.prover, &mut inquiry.verdict.witnesses);
        let (suspects, guide) = match &mut self.aims {
            Some(aims) => aims,
            aims => aims.insert(budget.beyond_share(|budget| {
                let guide = prover.guide(world, budget)?;
                let suspects = suspects(world, &guide.tables.task);
                let goals: Vec<_> = suspects.iter().map(|suspect| suspect.uses.clone()).collect();
                guide.aimed_at(world, &goals, budget).map(|guide| (suspects, guide))
            })?),
        };
        let tables = Arc::clone(&guide.tables);
        let simulator = Simulator::new(world, &tables, &[]);
        let verdicts = FxHashMap::default();
        let mut hunter = Hunter { simulator: &simulator, prover, guide, witnesses, suspects, verdicts };
        while let Some(followed) = self.lines.last() {
            let Progress { stages, jobs, records, lost_in } = match &mut self.progress {
                Some(progress) => progress,
                progress => progress.insert(Progress::new(&simulator, followed, suspects.len(), budget)?),
            };
            let line = |stage: usize| Line {
                moves: followed[..stages[stage].moves].to_vec(),
                state: stages[stage].state.clone(),
            };
            while let Some(&(mistake, job)) = jobs.last().filter(|_| !hunter.witnesses.is_full()) {
                match job {
                    HuntJob::Near(stage) => hunter.try_near(mistake, stage, &line(stage), records, budget)?,
                    HuntJob::Far(suspect) => {
                        hunter.try_far(mistake, suspect, &mut records[suspect], line, budget)?
                    }
                }
                if let (Mistake::Parting, HuntJob::Near(stage)) = (mistake, job) {
                    hunter.try_losing_things(&line(stage), lost_in, budget)?;
                }
                jobs.pop();
            }
            self.progress = None;
            self.lines.pop();
        }
        Ok(())
    }
}
