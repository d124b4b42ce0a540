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
use super::prover::Prover;
use super::search::{Guide, Player, Stage};
use super::witnesses::Witnesses;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Deed, State};
use crate::prove::search::Grain;
use crate::world::{ItemId, RoomId, Verb, World};

/// It can be stopped, and goes on from where it was.
#[derive(Default)]
pub struct Hunt {
    follows_wins: bool,
    /// The lines to follow, last first.
    spines: Vec<Arc<[Action]>>,
    progress: Option<Progress>,
    aims: Option<(Vec<Suspect>, Guide)>,
    has_begun: bool,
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
        player: &Player,
        spine: &[Action],
        suspects: usize,
        budget: &mut Budget,
    ) -> Result<Progress, Exhausted> {
        // Even a line with no moves has its start.
        let moves = if spine.is_empty() { &[Action::Do(Deed::bare(Verb::Wait))] } else { spine };
        let stages = player.stages(&State::start(player.world), moves, Grain::Deeds, budget)?;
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

impl Hunt {
    pub fn bytes(&self) -> usize {
        self.aims.as_ref().map_or(0, |(_, guide)| guide.relaxation.bytes())
    }

    /// Takes lines to follow, unless it has as good ones. Tells whether there is work to do.
    pub fn follow(&mut self, mut spines: Vec<Arc<[Action]>>, are_wins: bool) -> bool {
        if !self.has_begun || are_wins && !self.follows_wins {
            spines.reverse();
            *self = Hunt {
                follows_wins: are_wins,
                spines,
                aims: self.aims.take(),
                has_begun: true,
                ..Hunt::default()
            };
        }
        !self.spines.is_empty()
    }

    pub fn run(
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
                let suspects = suspects(world, &guide.lore.task);
                let goals: Vec<_> = suspects.iter().map(|suspect| suspect.uses.clone()).collect();
                guide.aimed_at(world, &goals, budget).map(|guide| (suspects, guide))
            })?),
        };
        let lore = Arc::clone(&guide.lore);
        let player = Player::new(world, &lore, &[]);
        let mut hunter =
            Hunter { player: &player, prover, guide, witnesses, suspects, verdicts: FxHashMap::default() };
        while let Some(spine) = self.spines.last() {
            let Progress { stages, jobs, records, lost_in } = match &mut self.progress {
                Some(progress) => progress,
                progress => progress.insert(Progress::new(&player, spine, suspects.len(), budget)?),
            };
            let line = |stage: usize| Line {
                moves: spine[..stages[stage].moves].to_vec(),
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
            self.spines.pop();
        }
        Ok(())
    }
}
