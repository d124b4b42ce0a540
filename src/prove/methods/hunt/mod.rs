//! Plan perturbation: follows a win, and at each stage makes the mistakes that are near at hand. A dead end that it
//! finds is proved; finding none proves nothing.

mod darkness;
mod hunter;
mod passes;
mod suspects;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::hunter::{Hunter, Line};
use self::passes::{Pass, Record};
use self::suspects::{Suspect, suspects};
use super::{Method, Status};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Deed, State};
use crate::prove::inquiry::Inquiry;
use crate::prove::prover::Prover;
use crate::prove::search::{Grain, Guide, Simulator, Stage};
use crate::prove::witnesses::Witnesses;
use crate::world::{ItemId, RoomId, Verb, World};

#[derive(Default)]
pub struct Hunt {
    follows_wins: bool,
    /// The lines to follow, last first.
    lines: Vec<Arc<[Action]>>,
    progress: Option<Progress>,
    aims: Option<(Vec<Suspect>, Guide)>,
}

/// How far the hunt has got along one line.
struct Progress {
    stages: Vec<Stage>,
    /// Last first, each with a stage or a suspect.
    jobs: Vec<(Pass, usize)>,
    records: Vec<Record>,
    /// For each item, the rooms in which losing it has been tried.
    lost_in: FxHashMap<ItemId, Vec<RoomId>>,
}

impl Progress {
    fn new(
        simulator: &Simulator,
        followed: &[Action],
        suspects: usize,
        budget: &mut Budget,
    ) -> Result<Progress, Exhausted> {
        // Even a line with no moves has its start.
        let moves = if followed.is_empty() { &[Action::Do(Deed::bare(Verb::Wait))] } else { followed };
        let stages = simulator.stages(&State::start(simulator.world), moves, Grain::Deeds, budget)?;
        let passes = [
            (Pass::Effects, stages.len()),
            (Pass::FarEffects, suspects),
            (Pass::Partings, stages.len()),
            (Pass::FarPartings, suspects),
        ];
        let jobs =
            passes.into_iter().flat_map(|(pass, count)| (0..count).map(move |at| (pass, at))).rev().collect();
        Ok(Progress {
            stages,
            jobs,
            records: vec![Record::default(); suspects],
            lost_in: FxHashMap::default(),
        })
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
        self.follow_lines(inquiry.world, inquiry.prover, &mut inquiry.verdict.witnesses, budget)?;
        Ok(if self.follows_wins { Status::Finished } else { Status::AwaitsWin })
    }

    fn bytes(&self) -> usize {
        self.aims.as_ref().map_or(0, |(_, guide)| guide.relaxation.bytes())
    }
}

impl Hunt {
    fn follow_lines(
        &mut self,
        world: &World,
        prover: &mut Prover,
        witnesses: &mut Witnesses,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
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
        let mut hunter = Hunter {
            simulator: &simulator,
            prover,
            guide,
            witnesses,
            suspects,
            verdicts: FxHashMap::default(),
        };
        while let Some(followed) = self.lines.last() {
            let Progress { stages, jobs, records, lost_in } = match &mut self.progress {
                Some(progress) => progress,
                progress => progress.insert(Progress::new(&simulator, followed, suspects.len(), budget)?),
            };
            let line = |stage: usize| Line {
                moves: followed[..stages[stage].moves].to_vec(),
                state: stages[stage].state.clone(),
            };
            while let Some(&(pass, at)) = jobs.last().filter(|_| !hunter.witnesses.is_full()) {
                match pass {
                    Pass::Effects | Pass::Partings => {
                        hunter.try_near(pass, at, &line(at), records, budget)?
                    }
                    Pass::FarEffects | Pass::FarPartings => {
                        hunter.try_far(pass, at, &mut records[at], line, budget)?
                    }
                }
                if pass == Pass::Partings {
                    hunter.try_losing_things(&line(at), lost_in, budget)?;
                }
                jobs.pop();
            }
            self.progress = None;
            self.lines.pop();
        }
        Ok(())
    }
}
