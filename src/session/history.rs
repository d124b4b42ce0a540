//! The moves that stand, and the position that they lead to.
//!
//! A move takes four bytes. Undo replays from the last checkpoint, so it is quick at any length.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{Action, Game, IndexedState, Observer, Refusal, Scene};
use crate::world::{Direction, RoomId, World};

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
        self.learnt.extend(is_new.then_some((moves, fact)));
        is_new
    }

    fn rewind(&mut self, moves: usize) {
        while let Some((_, fact)) = self.learnt.pop_if(|(when, _)| *when > moves) {
            self.known.remove(&fact);
        }
    }
}

pub struct History {
    pub game: Game<IndexedState>,
    /// The room that the player was in before this one.
    pub came_from: Option<RoomId>,
    /// Whether the last move showed the room as it has not been seen before.
    pub is_new_sight: bool,
    /// Each is twice the action's number, plus one for [`Part::Further`].
    moves: Vec<u32>,
    actions: Vec<Action>,
    numbers: FxHashMap<Action, u32>,
    checkpoints: Vec<(Game, Option<RoomId>)>,
    interval: usize,
    visited: Discoveries<RoomId>,
    sights: Discoveries<Sight>,
}

impl History {
    pub fn new(world: &World) -> History {
        let start = Game::new(world);
        let mut history = History {
            game: start.with_state(IndexedState::new(world, start.state.clone())),
            came_from: None,
            is_new_sight: true,
            moves: Vec::new(),
            actions: Direction::CLOCKWISE.map(Action::Go).into(),
            numbers: FxHashMap::default(),
            checkpoints: vec![(start, None)],
            // Far enough apart that checkpoints cost about a byte a move.
            interval: (world.vars.words() * 8).max(256),
            visited: Discoveries::new(),
            sights: Discoveries::new(),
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
    pub fn visited_rooms(&self) -> Vec<RoomId> {
        self.visited.learnt.iter().map(|&(_, room)| room).collect()
    }

    pub fn has_visited(&self, room: RoomId) -> bool {
        self.visited.known.contains(&room)
    }

    pub fn play<'w>(
        &mut self,
        world: &'w World,
        action: Action,
        part: Part,
        observer: &mut impl Observer<'w, IndexedState>,
    ) -> Result<(), Refusal<'w>> {
        self.advance(world, action, observer)?;
        let number = match action {
            Action::Go(direction) => direction as u32,
            Action::Do(_) => *self.numbers.entry(action).or_insert_with(|| {
                self.actions.push(action);
                self.actions.len() as u32 - 1
            }),
        };
        self.moves.push(number * 2 + u32::from(part == Part::Further));
        if self.len().is_multiple_of(self.interval) {
            self.checkpoints.push((self.game.with_state(self.game.state.packed().clone()), self.came_from));
        }
        self.look_around(world);
        Ok(())
    }

    fn advance<'w>(
        &mut self,
        world: &'w World,
        action: Action,
        observer: &mut impl Observer<'w, IndexedState>,
    ) -> Result<(), Refusal<'w>> {
        let before = Scene::new(world, &self.game.state).here();
        self.game.play(world, action, observer)?;
        if Scene::new(world, &self.game.state).here() != before {
            self.came_from = Some(before);
        }
        Ok(())
    }

    fn look_around(&mut self, world: &World) {
        let scene = Scene::new(world, &self.game.state);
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
        let (game, came_from) = &self.checkpoints[moves / self.interval];
        (self.game, self.came_from) =
            (game.with_state(IndexedState::new(world, game.state.clone())), *came_from);
        for action in self.actions_from(self.game.moves).collect::<Vec<_>>() {
            let _ = self.advance(world, action, &mut ());
        }
        self.visited.rewind(moves);
        self.sights.rewind(moves);
    }
}
