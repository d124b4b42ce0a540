//! Plan perturbation: follows a win, and at each stage makes the mistakes that are near at hand. A dead end that it
//! finds is proved; finding none proves nothing.

mod darkness;
mod suspects;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::suspects::{Suspect, suspects};
use super::prover::Prover;
use super::search::{Goal, Guide, Player, Stage, best_first};
use super::witnesses::{Witness, Witnesses};
use crate::budget::{Budget, Exhausted};
use crate::dice::Dice;
use crate::engine::{Action, Scene, State, Store};
use crate::world::{ItemId, Place, RoomId, Verb, World};

/// A suspect is near if the relaxation can get to it at this cost.
const NEAR: u32 = 30;
/// How often a suspect is staged in one pass before it is left alone, and the work that one staging may take.
const MOST_TRIES: u8 = 3;
const STAGING: u64 = 60_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// What is near, and plainly fatal.
    Near,
    /// What is far, too.
    Far,
    /// What is near, and fatal only because every way on would ruin the game.
    Subtle,
}

/// Real moves from the start, and where they lead.
#[derive(Clone)]
struct Line {
    moves: Vec<Action>,
    state: State,
}

impl Line {
    /// `None` if the move is refused, or ends the game.
    fn then(&self, player: &Player, action: Action) -> Option<Line> {
        player
            .after(&self.state, action)
            .map(|state| Line { moves: [&self.moves[..], &[action]].concat(), state })
    }
}

#[derive(Clone, Default)]
struct Record {
    tries: u8,
    /// The cost at which it was last staged. It is tried again only from much nearer.
    cost: Option<u32>,
    is_found: bool,
    /// The items with which it has been looked at in this pass.
    seen_with: Option<FxHashSet<ItemId>>,
}

/// It can be stopped, and goes on from where it was.
#[derive(Default)]
pub struct Hunt {
    follows_wins: bool,
    /// The passes to come, last first.
    passes: Vec<(Pass, Arc<[Action]>)>,
    /// The stages to come in this pass, last first.
    stages: Option<Vec<Stage>>,
    aims: Option<(Vec<Suspect>, Guide)>,
    records: Vec<Record>,
    /// For each item, the rooms in which losing it has been tried.
    lost_in: FxHashMap<ItemId, Vec<RoomId>>,
    has_begun: bool,
    /// A room in which things can be lost in the dark, whether or not that was found to be fatal.
    pub dark_room: Option<RoomId>,
}

impl Hunt {
    pub fn bytes(&self) -> usize {
        self.aims.as_ref().map_or(0, |(_, guide)| guide.relaxation.bytes())
    }

    /// Takes lines to follow, unless it has as good ones. Tells whether there is work to do.
    pub fn follow(&mut self, spines: Vec<Arc<[Action]>>, are_wins: bool) -> bool {
        if !self.has_begun || are_wins && !self.follows_wins {
            let passes = [Pass::Subtle, Pass::Far, Pass::Near].into_iter();
            let passes = passes
                .flat_map(|pass| spines.iter().rev().map(move |spine| (pass, Arc::clone(spine))))
                .collect();
            *self = Hunt {
                follows_wins: are_wins,
                passes,
                aims: self.aims.take(),
                has_begun: true,
                ..Hunt::default()
            };
        }
        !self.passes.is_empty()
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
        self.records.resize(suspects.len(), Record::default());
        let lore = Arc::clone(&guide.lore);
        let player = Player::new(world, &lore, &[]);
        while let Some((pass, spine)) = self.passes.last().filter(|_| !witnesses.is_full()) {
            let stages = match &mut self.stages {
                Some(stages) => stages,
                stages => stages.insert(stages_of(&player, spine, budget)?),
            };
            let mut hunter = Hunter {
                player: &player,
                prover,
                guide,
                witnesses,
                pass: *pass,
                verdicts: FxHashMap::default(),
            };
            while let Some(stage) = stages.last() {
                let line = Line { moves: spine[..stage.moves].to_vec(), state: stage.state.clone() };
                hunter.try_suspects(&line, suspects, &mut self.records, budget)?;
                if *pass == Pass::Near {
                    self.dark_room =
                        self.dark_room.or(hunter.try_losing_things(&line, &mut self.lost_in, budget)?);
                }
                stages.pop();
            }
            self.records
                .iter_mut()
                .for_each(|record| *record = Record { is_found: record.is_found, ..Record::default() });
            self.stages = None;
            self.passes.pop();
        }
        self.passes.clear();
        Ok(())
    }
}

/// Last first. Even a line with no moves has its start.
fn stages_of(player: &Player, spine: &[Action], budget: &mut Budget) -> Result<Vec<Stage>, Exhausted> {
    let wait = Action::Do(crate::engine::Deed::bare(Verb::Wait));
    let moves = if spine.is_empty() { &[wait] } else { spine };
    let mut stages = player.stages(&State::start(player.world), moves, false, budget)?;
    stages.reverse();
    Ok(stages)
}

struct Hunter<'a> {
    player: &'a Player<'a>,
    prover: &'a mut Prover,
    guide: &'a mut Guide,
    witnesses: &'a mut Witnesses,
    pass: Pass,
    /// Whether each imagined state looks dead. Many suspects have one effect.
    verdicts: FxHashMap<State, bool>,
}

impl Hunter<'_> {
    fn looks_dead(&mut self, state: &State, budget: &mut Budget) -> Result<bool, Exhausted> {
        if let Some(&known) = self.verdicts.get(state) {
            return Ok(known);
        }
        let is_dead = match self.pass {
            Pass::Near | Pass::Far => !self.guide.sees_a_win(self.player.world, state, budget)?,
            Pass::Subtle => self.guide.doubts(self.player.world, state, budget)?,
        };
        self.verdicts.insert(state.clone(), is_dead);
        Ok(is_dead)
    }

    fn try_suspects(
        &mut self,
        line: &Line,
        suspects: &[Suspect],
        records: &mut [Record],
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let (player, world) = (self.player, self.player.world);
        self.verdicts.clear();
        if suspects.is_empty() || !self.guide.explore(world, &line.state, budget)? {
            return Ok(());
        }
        let relaxation = &self.guide.relaxation;
        let costs: Vec<u32> =
            (0..suspects.len()).map(|position| relaxation.cost(relaxation.goal(position))).collect();
        let belongings: Vec<ItemId> = player.belongings(&line.state).collect();
        let reach = if self.pass == Pass::Far { u32::MAX } else { NEAR };
        for (position, (suspect, record)) in suspects.iter().zip(records).enumerate() {
            let is_new = |seen: &FxHashSet<ItemId>| {
                self.pass == Pass::Near
                    && suspect.var == world.player.id
                    && belongings.iter().any(|item| !seen.contains(item))
            };
            let is_due = match record.cost {
                Some(cost) if costs[position] < cost / 2 && record.tries < MOST_TRIES => true,
                _ => record.seen_with.as_ref().is_none_or(is_new) && record.tries < MOST_TRIES,
            };
            if record.is_found || costs[position] >= reach || !is_due {
                continue;
            }
            let mut imagined = suspect.imagined(world, &player.lore.task, &line.state);
            let mut is_promising = self.looks_dead(&imagined, budget)?;
            if let Some(from) = player.lore.task.operators[suspect.uses[0].0]
                .room
                .filter(|_| !is_promising && suspect.may_separate && self.pass == Pass::Near)
            {
                belongings.iter().for_each(|&item| {
                    if imagined.get(world.items[item].place) == line.state.get(world.items[item].place) {
                        imagined.put(world, item, Place::Room(from))
                    }
                });
                is_promising = self.looks_dead(&imagined, budget)?;
            }
            record.cost = None;
            if is_promising {
                record.is_found = self.stage(line, suspect, position, budget)?;
                (record.tries, record.cost) = (record.tries + 1, Some(costs[position]));
            }
            record.seen_with.get_or_insert_default().extend(&belongings);
        }
        Ok(())
    }

    /// Makes the suspect move for real: as things stand, or with one thing or all left behind.
    fn stage(
        &mut self,
        line: &Line,
        suspect: &Suspect,
        position: usize,
        budget: &mut Budget,
    ) -> Result<bool, Exhausted> {
        let (player, world) = (self.player, self.player.world);
        let is_met = |before: &State, action, after: &State| {
            suspect.is_made(world, &player.lore.task, before, action, after)
        };
        let goal = Goal {
            nodes: &[self.guide.relaxation.goal(position)],
            is_met: &is_met,
            patience: 20,
            risks: &[],
        };
        let attempt = budget.attempt(STAGING, |budget| {
            best_first(world, self.guide, &[], &line.state, &goal, &mut Dice::new(0), budget)
        })?;
        let path = attempt.and_then(|attempt| attempt.path).filter(|path| !path.has_won);
        let Some(witness) = path.and_then(|path| Witness::of(world, [&line.moves[..], &path.moves].concat()))
        else {
            return Ok(false);
        };
        if !self.witnesses.wants(witness.cause) {
            return Ok(true);
        }
        let (ready, fatal) =
            (Line { moves: witness.approach.clone(), state: witness.before.clone() }, witness.fatal);
        if self.offer(witness.moves(), &witness.after, budget)? {
            return Ok(true);
        }
        let mut belongings: Vec<ItemId> =
            player.belongings(&ready.state).filter(|_| suspect.may_separate).collect();
        belongings.retain(|&item| !fatal.deed().items().any(|named| named == item));
        let without = |items: &[ItemId]| {
            let lighter = items.iter().fold(ready.clone(), |line, &item| {
                line.then(player, Action::on(Verb::Drop, item)).unwrap_or(line)
            });
            lighter.then(player, fatal).filter(|_| lighter.moves.len() > ready.moves.len())
        };
        for items in belongings.chunks(1).chain((belongings.len() > 1).then_some(&belongings[..])) {
            if let Some(Line { moves, state }) = without(items)
                && self.offer(moves, &state, budget)?
            {
                return Ok(true);
            }
        }
        player.pay(budget).map(|()| false)
    }

    /// Gives a room in which something could be lost in the dark.
    fn try_losing_things(
        &mut self,
        line: &Line,
        lost_in: &mut FxHashMap<ItemId, Vec<RoomId>>,
        budget: &mut Budget,
    ) -> Result<Option<RoomId>, Exhausted> {
        let (player, world, mut dark_room) = (self.player, self.player.world, None);
        let is_due =
            |item: &ItemId| lost_in.get(item).is_none_or(|rooms| rooms.len() < usize::from(MOST_TRIES));
        let items: Vec<ItemId> = player.belongings(&line.state).filter(is_due).collect();
        let may_be_dark = !items.is_empty() && world.rooms.iter().any(|room| room.dark.is_some());
        let line =
            may_be_dark.then(|| line.clone().into_the_dark(player)).flatten().unwrap_or_else(|| line.clone());
        let room = player.room(&line.state);
        for item in items {
            if lost_in.get(&item).is_some_and(|rooms| rooms.contains(&room)) {
                continue;
            }
            let mut lines = darkness::ways_to_lose(player, &line, item);
            let is_dark = world.rooms[room].dark.is_some();
            if is_dark
                && self.witnesses.wants(super::Cause::Deed(Verb::Drop, None))
                && world.items[item].shines.is_none()
            {
                lines.extend(darkness::lose_key(player, self.guide, &line, item, budget)?);
            }
            let was_possible = !lines.is_empty();
            for Line { moves, state } in lines {
                dark_room = dark_room.or(Scene::new(world, &state).is_dark().then_some(room));
                self.offer(moves, &state, budget)?;
            }
            lost_in.entry(item).or_default().extend((is_dark || was_possible).then_some(room));
        }
        player.pay(budget).map(|()| dark_room)
    }

    /// Whether the moves, which lead to this state, end in a fatal one. If so it is kept.
    fn offer(&mut self, moves: Vec<Action>, after: &State, budget: &mut Budget) -> Result<bool, Exhausted> {
        let world = self.player.world;
        if !self.looks_dead(after, budget)? {
            return Ok(false);
        }
        self.player.count(2 * moves.len());
        let Some(mut witness) = Witness::of(world, moves) else { return Ok(false) };
        // Where waiting is fatal, it is time that does the harm.
        if let Some(waited) = witness.waiting(world)
            && self.looks_dead(&waited.after, budget)?
        {
            witness = waited;
        }
        if !self.witnesses.wants(witness.cause) {
            return Ok(true);
        }
        budget.beyond_share(|budget| {
            let Some(witness) = self.prover.confirm(world, witness, budget)? else { return Ok(false) };
            let witness = self.prover.finish_witness(world, witness, budget);
            self.witnesses.add(world, witness);
            Ok(true)
        })
    }
}
