//! Answers both questions about a world, by whichever method gets there.

use super::exhaustive::{Aim, Search};
use super::mishaps::Mishaps;
use super::model::{Model, is_allowed};
use super::outlook::Outlook;
use super::polish::Polisher;
use super::regions::Atlas;

use super::traps::{Trap, Traps};
use super::walkthrough::{Effort, Prospect, QUICK_SEARCH, is_dead_end, prospect};
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Game, Scene, State, wins};
use crate::world::{CounterId, RoomId, Table, World};

/// Shares of the budget, in positions.
const HUNT: u64 = 1_000_000;
const FIRST_TRY_AT_REGIONS: u64 = 2_000_000;
const POLISH: u64 = 40_000;

/// Which methods may be used. Tests hold each against brute force.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Methods {
    All,
    /// Plain search, with no reduction.
    Plain,
    /// Only those for worlds that are too large to search.
    ForLargeWorlds,
    /// Only the hunts for dead ends, which the other methods leave little to do in a small world.
    Hunting,
}

/// Why dead ends could not be ruled out.
#[derive(Clone, Copy, Debug)]
pub enum Doubt {
    /// The move may be made with things in too many arrangements.
    Move(RoomId, Action),
    Clock(CounterId),
    CarryLimit,
    /// Things can be put down in this room when it is dark.
    Darkness(RoomId),
    Size,
}

#[derive(Default)]
pub struct Findings {
    /// Within the move limit. `None` is undecided.
    pub winnable: Option<bool>,
    /// The length of a win, if one is known; it may be over the limit.
    pub win: Option<usize>,
    /// No win is possible from the start, whatever the limit.
    pub is_lost_from_the_start: bool,
    pub traps: Vec<Trap>,
    /// `None` if the search for dead ends reached a verdict.
    pub doubt: Option<(Doubt, Exhausted)>,
    /// The rooms that any move ends in, if every state was visited.
    pub entered: Option<Table<RoomId, bool>>,
    pub states: usize,
    pub regions: usize,
}

/// How many states plain search visits with every reduction off.
#[doc(hidden)]
pub fn count_states(world: &World, budget: &mut Budget) -> Option<usize> {
    let model = Model::unreduced(world).ok()?;
    let mut search = Search::new(&model, &State::start(world), Aim::Count);
    search.run(budget).ok().map(|()| search.states())
}

pub fn examine(world: &World, outlook: &Outlook, methods: Methods, budget: &mut Budget) -> Findings {
    let mut findings = Findings::default();
    if Game::new(world).ending.is_some() {
        findings.note_win(world, 0);
    } else if !outlook.can_win && methods != Methods::Plain {
        findings.note_no_win();
    } else if let Err(exhausted) = findings.search(world, outlook, methods, budget)
        && findings.traps.is_empty()
        && !findings.is_lost_from_the_start
    {
        findings.doubt = Some((findings.doubt.map_or(Doubt::Size, |(doubt, _)| doubt), exhausted));
    } else {
        findings.doubt = None;
    }
    findings
}

impl Findings {
    fn note_win(&mut self, world: &World, moves: usize) {
        self.win = Some(self.win.map_or(moves, |known| known.min(moves)));
        if world.allows_moves(moves) {
            self.winnable = Some(true);
        }
    }

    pub fn note_shortest_win(&mut self, world: &World, moves: usize) {
        self.winnable = Some(false);
        self.note_win(world, moves);
    }

    pub fn note_no_win(&mut self) {
        (self.winnable, self.is_lost_from_the_start) = (Some(false), true);
    }

    fn suspect(&mut self, doubt: Doubt) {
        self.doubt.get_or_insert((doubt, Exhausted::Time));
    }

    /// Succeeds when the question of dead ends is settled.
    fn search(
        &mut self,
        world: &World,
        outlook: &Outlook,
        methods: Methods,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let start = State::start(world);
        let model = if methods == Methods::Plain {
            Model::unreduced(world)?
        } else {
            Model::reduced(world, outlook, budget)?
        };
        let mut search = Search::new(&model, &start, Aim::DeadEnds);
        let share = match methods {
            Methods::All => QUICK_SEARCH + world.rooms.len() as u64,
            Methods::Plain => u64::MAX,
            Methods::ForLargeWorlds | Methods::Hunting => 2,
        };
        if let Err(exhausted) = budget.at_most(share, |budget| search.run(budget)) {
            self.states = search.states();
            if methods != Methods::Plain && self.by_large_world_methods(&model, &search, methods, budget) {
                return Ok(());
            }
            let finished = if methods == Methods::All { search.run(budget) } else { Err(exhausted) };
            self.states = search.states();
            finished?;
        }
        (self.states, self.entered) = (search.states(), Some(search.entered.clone()));
        let Some(win) = search.win() else {
            self.note_no_win();
            return Ok(());
        };
        self.note_shortest_win(world, win.len());
        self.traps = search.traps(budget)?.0;
        Ok(())
    }

    /// Whether the methods for large worlds settle the question of dead ends.
    fn by_large_world_methods(
        &mut self,
        model: &Model,
        begun: &Search,
        methods: Methods,
        budget: &mut Budget,
    ) -> bool {
        let (world, game) = (model.world, Game::new(model.world));
        let mut win = Vec::new();
        match prospect(world, &game.state, game.moves_left(world), Effort::Verdict, budget) {
            Prospect::Shortest(moves) | Prospect::Winnable(moves) if wins(world, moves.iter().copied()) => {
                self.note_win(world, moves.len());
                win = moves;
            }
            Prospect::Unwinnable if world.move_limit.is_none() => {
                self.note_no_win();
                return true;
            }
            Prospect::Unwinnable => self.winnable = Some(false),
            _ => {}
        }
        // Slips near the start are cheap to find, and an author would sooner hear of one than wait for all.
        budget.at_most(QUICK_SEARCH, |budget| self.hunt(model, begun, budget));
        let mut atlas = Atlas::new(world);
        let mut regions_settle_it = |findings: &mut Findings, share, budget: &mut Budget| {
            methods != Methods::Hunting
                && budget.at_most(share, |budget| findings.by_regions(model, &mut atlas, budget)).is_ok()
        };
        let share = if self.traps.is_empty() { FIRST_TRY_AT_REGIONS } else { HUNT };
        if regions_settle_it(self, share, budget) || !self.traps.is_empty() {
            return true;
        }
        let mishaps = budget.at_most(HUNT, |budget| Mishaps::along(model, &win, budget));
        self.keep_real_traps(model, mishaps.traps, budget);
        // With a carry limit regions seldom help, so plain search gets the rest of the time.
        if !self.traps.is_empty()
            || !model.relevance.hands_can_fill && regions_settle_it(self, u64::MAX, budget)
        {
            return true;
        }
        if let Some(room) = mishaps.dark_room {
            self.blame_darkness(world, room);
        }
        budget.at_most(HUNT, |budget| self.hunt(model, begun, budget));
        !self.traps.is_empty()
    }

    /// Darkness is the likelier cause unless the doubt is about something else that the author could change.
    fn blame_darkness(&mut self, world: &World, room: RoomId) {
        let is_about_the_dark = match self.doubt {
            Some((Doubt::Move(room, Action::Do(_)), _)) => world.rooms[room].dark.is_some(),
            doubt => doubt.is_none(),
        };
        if is_about_the_dark {
            self.doubt = Some((Doubt::Darkness(room), Exhausted::Time));
        }
    }

    /// It goes on from where the atlas last stopped.
    fn by_regions(&mut self, model: &Model, atlas: &mut Atlas, budget: &mut Budget) -> Result<(), Exhausted> {
        let world = model.world;
        // A clock makes every move lasting, and "with the clocks put back" is no state of any region.
        if let Some((clock, _)) = world
            .counters
            .entries()
            .find(|(_, counter)| counter.is_clock && model.relevance.keeps(counter.var))
        {
            self.suspect(Doubt::Clock(clock));
            return Err(Exhausted::Time);
        }
        if model.relevance.hands_can_fill {
            self.suspect(Doubt::CarryLimit);
        }
        let proof = atlas.prove(&State::start(world), budget);
        self.regions = atlas.surveyed();
        let proof = proof?;
        if proof.is_unwinnable {
            self.note_no_win();
            return Ok(());
        }
        let win = proof.win.filter(|moves| wins(world, moves.iter().copied()));
        if let Some(moves) = &win {
            self.note_win(world, moves.len());
        }
        self.keep_real_traps(model, proof.traps, budget);
        if let Some((room, action)) = proof.doubt {
            self.suspect(Doubt::Move(room, action));
        }
        if !self.traps.is_empty() || win.is_some() && proof.doubt.is_none() {
            Ok(())
        } else {
            Err(Exhausted::Time)
        }
    }

    /// Looks among the states met so far for one that is plainly hopeless, though the one before it was not.
    fn hunt(&mut self, model: &Model, search: &Search, budget: &mut Budget) {
        let world = model.world;
        let (mut is_hopeless, mut traps) = (vec![false; search.states()], Traps::default());
        let mut look = |number: usize, traps: &mut Traps| {
            let Some(parent) = search.parent(number) else { return Ok(()) };
            is_hopeless[number] =
                is_hopeless[parent] || !Outlook::of_state(world, &search.state(number), budget)?.can_win;
            if is_hopeless[number] && !is_hopeless[parent] && !is_allowed(world, &search.state(number)) {
                let (mut approach, before) = (search.path_to(number), search.state(parent));
                let room = Scene::new(world, &before).here();
                if let Some(fatal) = approach.pop().filter(|&fatal| {
                    !traps.has(room, fatal) && is_dead_end(world, &before, budget) == Some(false)
                }) {
                    traps.add(room, fatal, || approach);
                }
            }
            Ok(())
        };
        // Running out of budget only ends the hunt.
        let _: Result<(), Exhausted> = (1..search.states()).try_for_each(|number| look(number, &mut traps));
        self.traps.extend(traps.0.into_iter().filter(|trap| is_in_time(world, trap)));
    }

    /// Shortens each approach, and keeps it only if it really plays, within the move limit.
    fn keep_real_traps(&mut self, model: &Model, traps: Traps, budget: &mut Budget) {
        let (world, start) = (model.world, State::start(model.world));
        for trap in traps.0 {
            if self.traps.iter().any(|known| (known.room, known.fatal) == (trap.room, trap.fatal)) {
                continue;
            }
            let can_win = |state: &State| {
                Outlook::of_state(world, state, &mut Budget::new(|_| true))
                    .is_ok_and(|outlook| outlook.can_win)
            };
            let serves = |before: &State, ending: Option<_>, after: &State| {
                ending.is_none() && !is_allowed(world, after) && !can_win(after) && can_win(before)
            };
            let long = [&trap.approach[..], &[trap.fatal]].concat();
            let short = budget.at_most(POLISH, |budget| {
                Polisher { model, start: &start, serves: &serves }.polish(long.clone(), budget)
            });
            // The shorter way must not have been a dead end already.
            let is_sound = |budget: &mut Budget| {
                played(world, &short[..short.len() - 1])
                    .is_some_and(|game| is_dead_end(world, &game.state, budget) == Some(false))
            };
            let mut moves =
                if short.len() < long.len() && budget.at_most(HUNT, is_sound) { short } else { long };
            moves.pop();
            self.traps.extend(Some(Trap { approach: moves, ..trap }).filter(|trap| is_in_time(world, trap)));
        }
    }
}

/// Whether the trap's moves all work and leave the game going on.
fn is_in_time(world: &World, trap: &Trap) -> bool {
    played(world, &[&trap.approach[..], &[trap.fatal]].concat()).is_some_and(|game| game.ending.is_none())
}

fn played(world: &World, moves: &[Action]) -> Option<Game> {
    let mut game = Game::new(world);
    game.play_all(world, moves).ok().map(|()| game)
}
