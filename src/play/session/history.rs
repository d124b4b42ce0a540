//! The moves that stand, and the position that they lead to.
//!
//! A move takes four bytes. Undo replays from the last checkpoint, so it is quick at any length.

use rustc_hash::{FxHashMap, FxHashSet};

use super::footprints::Footprints;
use crate::engine::{Action, Event, Game, IndexedState, Observer, Refusal, Scene, SeriesPicker, State, step};
use crate::world::{Direction, EndingId, Exit, Notice, RoomId, World};

/// A room as it looked: the position of the variant that showed, if any did.
pub type Sight = (RoomId, Option<usize>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The first move of a typed command.
    First,
    /// A further move of the same command, which `undo` takes back with it.
    Further,
}

/// Which moves first showed each thing, so that undo can forget them.
struct Discoveries<T> {
    known: FxHashSet<T>,
    learnt: Vec<(usize, T)>,
}

impl<T: Copy + Eq + std::hash::Hash> Discoveries<T> {
    fn new() -> Self {
        Discoveries { known: FxHashSet::default(), learnt: Vec::new() }
    }

    fn learn(&mut self, moves: usize, fact: T) -> bool {
        let is_new = self.known.insert(fact);
        if is_new {
            self.learnt.push((moves, fact));
        }
        is_new
    }

    fn rewind(&mut self, moves: usize) {
        while let Some((_, fact)) = self.learnt.pop_if(|(when, _)| *when > moves) {
            self.known.remove(&fact);
        }
    }
}

/// An exit: the room that it leaves, the way that it really goes, and the room that it leads to.
pub type Way = (RoomId, Direction, RoomId);

/// What the moves so far have left behind that is no part of the state.
#[derive(Clone)]
pub struct Traces {
    /// The room that the player was in before this one.
    pub came_from: Option<RoomId>,
    /// The named ending that the game has come to.
    pub ending: Option<EndingId>,
    series_picker: SeriesPicker,
}

/// Keeps the traces of one move, and passes its events on.
struct Tracer<'a, 'w, O> {
    world: &'w World,
    traces: &'a mut Traces,
    /// How many moves came before this one.
    moves: usize,
    walked: Option<(Direction, RoomId)>,
    next: &'a mut O,
}

impl<'w, O: Observer<'w, IndexedState>> Observer<'w, IndexedState> for Tracer<'_, 'w, O> {
    #[inline]
    fn notice(&mut self, mut event: Event<'w>, state: &IndexedState) {
        match event {
            Event::Walked { direction, .. } => {
                self.walked = Some((direction, Scene::new(self.world, state).here()))
            }
            Event::Told(Notice::Ending(ending)) => self.traces.ending = Some(ending),
            Event::Told(notice) => {
                event = self
                    .traces
                    .series_picker
                    .pick_text(self.world, notice, self.moves)
                    .map_or(event, Event::Said);
            }
            _ => {}
        }
        self.next.notice(event, state);
    }
}

pub struct History {
    pub game: Game<IndexedState>,
    pub traces: Traces,
    /// Whether the last move showed the room as it has not been seen before.
    pub is_new_sight: bool,
    /// Each is twice the action's number, plus one for [`Part::Further`].
    moves: Vec<u32>,
    actions: Vec<Action>,
    numbers: FxHashMap<Action, u32>,
    checkpoints: Vec<(Game, Traces)>,
    interval: usize,
    visited: Discoveries<RoomId>,
    sights: Discoveries<Sight>,
    ways: Discoveries<Way>,
    pub footprints: Footprints,
}

impl History {
    pub fn new(world: &World) -> History {
        let start = Game::new(world);
        let in_series: usize = world.presentation.text_series.iter().map(|series| series.texts.len()).sum();
        let traces = Traces { came_from: None, ending: None, series_picker: SeriesPicker::new(world) };
        let mut history = History {
            game: start.with_state(IndexedState::new(world, start.state.clone())),
            traces: traces.clone(),
            is_new_sight: true,
            moves: Vec::new(),
            actions: Direction::CLOCKWISE.map(Action::Go).into(),
            numbers: FxHashMap::default(),
            checkpoints: vec![(start, traces)],
            // Far enough apart that checkpoints cost about a byte a move.
            interval: ((world.vars.words() + in_series) * 8).max(256),
            visited: Discoveries::new(),
            sights: Discoveries::new(),
            ways: Discoveries::new(),
            footprints: Footprints::default(),
        };
        history.look_around(world);
        history
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn actions_from(&self, start: usize) -> impl Iterator<Item = Action> {
        self.moves[start..].iter().map(|&packed| self.actions[packed as usize / 2])
    }

    /// In the order of first visits.
    pub fn visited_rooms(&self) -> impl Iterator<Item = RoomId> {
        self.visited.learnt.iter().map(|&(_, room)| room)
    }

    pub fn has_visited(&self, room: RoomId) -> bool {
        self.visited.known.contains(&room)
    }

    /// Whether the player has been through this exit, in either direction, and has seen the room beyond.
    pub fn knows(&self, way: Way) -> bool {
        self.ways.known.contains(&way) && self.has_visited(way.2)
    }

    pub fn play<'w>(
        &mut self,
        world: &'w World,
        action: Action,
        part: Part,
        observer: &mut impl Observer<'w, IndexedState>,
    ) -> Result<(), Refusal<'w>> {
        let walked = self.advance(world, action, observer)?;
        let number = match action {
            Action::Go(direction) => direction as u32,
            Action::Do(_) => *self.numbers.entry(action).or_insert_with(|| {
                self.actions.push(action);
                self.actions.len() as u32 - 1
            }),
        };
        self.moves.push(number * 2 + u32::from(part == Part::Further));
        if self.len().is_multiple_of(self.interval) {
            self.checkpoints.push((self.snapshot(), self.traces.clone()));
        }
        if let Some(way) = walked.filter(|_| !world.is_grid()) {
            self.learn_way(world, way);
        }
        self.look_around(world);
        Ok(())
    }

    fn advance<'w>(
        &mut self,
        world: &'w World,
        action: Action,
        observer: &mut impl Observer<'w, IndexedState>,
    ) -> Result<Option<Way>, Refusal<'w>> {
        let before = Scene::new(world, &self.game.state).here();
        let mut tracer =
            Tracer { world, traces: &mut self.traces, moves: self.game.moves, walked: None, next: observer };
        self.game.play(world, action, &mut tracer)?;
        let walked = tracer.walked.map(|(direction, to)| (before, direction, to));
        if Scene::new(world, &self.game.state).here() != before {
            self.traces.came_from = Some(before);
        }
        Ok(walked)
    }

    fn learn_way(&mut self, world: &World, way @ (from, direction, to): Way) {
        if !self.ways.learn(self.moves.len(), way) {
            return;
        }
        let taken = world.exits(from).iter().find(|exit| (exit.direction, exit.to) == (direction, to));
        // A passage may be written as two one-way links.
        let leads_back = |exit: &&Exit| {
            exit.to == from
                && (taken.is_some_and(|taken| taken.link == exit.link)
                    || exit.direction == direction.opposite())
        };
        for back in world.exits(to).iter().filter(leads_back) {
            self.ways.learn(self.moves.len(), (to, back.direction, from));
        }
    }

    fn look_around(&mut self, world: &World) {
        let scene = Scene::new(world, &self.game.state);
        self.footprints.note(world, self.moves.len(), scene.here());
        // A grid cell has no description, and its exits are not labelled.
        let Some(room) = world.room(scene.here()) else { return };

        let sight = (scene.here(), scene.variant(&room.description).map(|(position, _)| position));
        // Nearly every move is to somewhere familiar, and one look-up settles that.
        let is_familiar = self.sights.known.contains(&sight);
        self.is_new_sight = !is_familiar && !scene.is_dark() && self.sights.learn(self.moves.len(), sight);
        if !is_familiar {
            self.visited.learn(self.moves.len(), scene.here());
        }
    }

    /// How many moves stood before the last typed command.
    pub fn before_last_command(&self) -> Option<usize> {
        self.moves.iter().rposition(|packed| packed % 2 == 0)
    }

    /// A copy of the game as it stands, without the indexes.
    pub fn snapshot(&self) -> Game {
        self.game.with_state(self.game.state.packed().clone())
    }

    /// The game after the first `moves` moves.
    pub fn game_after(&self, world: &World, moves: usize) -> Game {
        let mut game = self.checkpoints[moves / self.interval].0.clone();
        for action in self.actions_from(game.moves).take(moves - game.moves) {
            // These moves have been played before, so none is refused.
            let _ = game.play(world, action, &mut ());
        }
        game
    }

    /// Takes back all but the first `moves` moves.
    pub fn rewind(&mut self, world: &World, moves: usize) {
        self.moves.truncate(moves);
        self.checkpoints.truncate(moves / self.interval + 1);
        let (game, traces) = &self.checkpoints[moves / self.interval];
        (self.game, self.traces) =
            (game.with_state(IndexedState::new(world, game.state.clone())), traces.clone());
        for action in self.actions_from(self.game.moves).collect::<Vec<_>>() {
            let _ = self.advance(world, action, &mut ());
        }
        self.visited.rewind(moves);
        self.sights.rewind(moves);
        self.ways.rewind(moves);
        self.footprints.rewind(moves);
    }
}

/// Plays again a move that is known to work, and tells whether any of its events passes the test.
pub fn step_raises(world: &World, state: &mut State, action: Action, test: fn(Event) -> bool) -> bool {
    struct Finder(fn(Event) -> bool, bool);
    impl Observer<'_, State> for Finder {
        fn notice(&mut self, event: Event, _: &State) {
            self.1 |= self.0(event);
        }
    }
    let mut finder = Finder(test, false);
    let _ = step(world, state, action, &mut finder);
    finder.1
}
