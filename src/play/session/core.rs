//! The session's state, and what can be read from it. The files beside this one add its commands.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::history::History;
use crate::base::lang::{Lang, say};
use crate::engine::{Action, Ending, Game, IndexedState, Narrator, Scene, State, typed_for};
use crate::grid::draw;
use crate::play::parser::Parser;
use crate::play::prose::{Detail, Reply, Style, best_score};
use crate::prove::Prover;
use crate::world::{Cell, Direction, ItemId, NamedEnding, RoomId, World};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    Playing,
    /// The player won.
    Won,
    /// The player lost, or ran out of moves.
    Lost,
    /// The player left before an ending.
    Quit,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["playing", "won", "lost", "quit"][*self as usize])
    }
}

/// What `yes` would do.
pub(super) enum Offer {
    Load(Box<History>),
    UndoTo(usize),
    Quit,
}

/// What the next line may be an answer to.
#[derive(Default)]
pub(super) struct Pending {
    /// The rest of a chain, which waits for the answer to a question.
    pub chain: Vec<String>,
    pub offer: Option<Offer>,
    /// The person whose choices were listed since the last move.
    pub listener: Option<ItemId>,
}

/// What `hint` remembers from one use to the next.
#[derive(Default)]
pub(super) struct Hints {
    /// The authored hint last given, and how many of its lines.
    pub authored: Option<(usize, usize)>,
    /// A way to win, and the game that it starts from. While the player follows it, it is not worked out again.
    pub plan: Option<(Game, Vec<Action>)>,
    /// The state for which a nudge has been given, so that the next hint is the move itself.
    pub nudged: Option<State>,
    /// Made at the first hint, and kept for the later ones.
    pub prover: Option<Box<Prover>>,
}

/// One player's game in a [`World`]: it takes typed lines and answers in prose.
pub struct Session {
    pub(crate) world: Arc<World>,
    pub(crate) lang: Lang,
    pub(crate) is_plain: bool,
    /// Whether replies also hold their layout in the first release, which transcripts may expect.
    pub(super) keeps_first_layout: bool,
    /// How a room that has been seen before is described.
    pub(super) on_return: Detail,
    pub(super) best_score: Option<i64>,
    pub(super) history: History,
    pub(super) has_left: bool,
    pub(super) parser: Parser,
    pub(super) pending: Pending,
    pub(super) hints: Hints,
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("room", &self.room())
            .field("moves", &self.moves())
            .finish_non_exhaustive()
    }
}

impl Session {
    /// Starts a game. Pass an `Arc<World>` to share one world between games.
    pub fn new(world: impl Into<Arc<World>>, lang: Lang) -> Session {
        let world = world.into();
        Session {
            history: History::new(&world),
            parser: Parser::new(Arc::clone(&world)),
            best_score: best_score(&world),
            on_return: if world.presentation.options.verbose { Detail::Full } else { Detail::Brief },
            world,
            lang,
            is_plain: false,
            keeps_first_layout: false,
            has_left: false,
            pending: Pending::default(),
            hints: Hints::default(),
        }
    }

    /// Leaves out drawings, for screen readers.
    #[must_use]
    pub fn plain(self, is_plain: bool) -> Session {
        Session { is_plain, ..self }
    }

    /// A session whose replies can be compared with a transcript.
    pub(crate) fn for_transcript(world: impl Into<Arc<World>>, lang: Lang) -> Session {
        Session { keeps_first_layout: true, ..Session::new(world, lang) }
    }

    /// The world that is being played.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        match self.history.game.ending {
            Some(Ending::Won) => Outcome::Won,
            Some(Ending::Lost) => Outcome::Lost,
            None if self.has_left => Outcome::Quit,
            None => Outcome::Playing,
        }
    }

    /// The named ending that the game has come to, if it has.
    pub fn ending(&self) -> Option<&NamedEnding> {
        self.history.traces.ending.map(|ending| &self.world.endings[ending])
    }

    /// Whether the player has asked to leave. After a win or a loss they may still want to undo.
    pub fn has_left(&self) -> bool {
        self.has_left
    }

    /// The number of moves that stand.
    pub fn moves(&self) -> usize {
        self.history.len()
    }

    /// The points won so far.
    pub fn score(&self) -> i64 {
        self.history.game.score
    }

    /// The id of the player's room. A grid cell's is `x,y`.
    pub fn room(&self) -> Cow<'_, str> {
        self.world.room_id(self.scene().here())
    }

    /// The moves that stand, as canonical commands. One to a line, they are a log that [`Session::resume`] reads.
    pub fn commands(&self) -> impl Iterator<Item = String> {
        self.commands_from(0)
    }

    /// As [`Session::commands`], without the cost of the first `start`.
    pub fn commands_from(&self, start: usize) -> impl Iterator<Item = String> {
        self.history
            .actions_from(start.min(self.moves()))
            .map(|action| action.spelled(&self.world).to_string())
    }

    /// The title, the introduction and the room: what to show before the first prompt.
    pub fn opening(&self) -> Reply {
        let (mut reply, narrator) = (Reply::default(), self.narrator());
        self.show_title(&mut reply);
        for text in
            self.world.looks.cover.iter().chain(&self.world.intro).chain(&self.world.presentation.opening)
        {
            narrator.tell(Style::Text, text, &mut reply);
        }
        if self.moves() > 0 {
            reply.add(Style::Note, say!(self.lang, Resumed, n = self.moves()));
        }
        self.show_position(&mut reply);
        self.show_menu(&mut reply);
        reply
    }

    /// The prompt: the room, what to type to leave it, the world's `status`, and the moves left.
    pub fn prompt(&self) -> String {
        if self.is_over() {
            return say!(self.lang, PromptAfterEnding);
        }
        let mut prompt = self.narrator().room_label(self.scene().here());
        if self.world.presentation.options.list_exits {
            prompt += " (";
            for (position, (typed, ..)) in self.scene().choices().enumerate() {
                prompt.push_str(if position == 0 || typed.is_cardinal() { "" } else { " " });
                prompt.push_str(typed.letters());
            }
            prompt += ")";
        }
        if let Some(status) = self.narrator().status() {
            prompt += &format!(" [{status}]");
        }
        match self.history.game.moves_left(&self.world) {
            Some(left) => prompt + " " + &say!(self.lang, MovesLeft, n = left) + " > ",
            None => prompt + " > ",
        }
    }

    /// Completes the last word of a line: the byte offset at which it starts, and what it could be.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        self.complete_destination(line)
            .unwrap_or_else(|| self.parser.completions(self.scene(), self.lang, line))
    }

    /// Whether the game has been won or lost.
    pub(super) fn is_over(&self) -> bool {
        self.history.game.ending.is_some()
    }

    pub(crate) fn scene(&self) -> Scene<'_, '_, IndexedState> {
        Scene::new(&self.world, &self.history.game.state)
    }

    pub(super) fn narrator(&self) -> Narrator<'_, '_, IndexedState> {
        Narrator::new(&self.world, &self.history.game.state, self.lang)
    }

    /// Whether the exit that typing this tries is labelled with the room that it leads to.
    pub(super) fn names_exit(&self, typed: Direction, to: RoomId) -> bool {
        let here = self.scene().here();
        self.world.presentation.options.exit_names
            && self.is_mapped_way(here, typed_for(self.world.behaviour(here), typed), to)
    }

    pub(super) fn describe(&self, detail: Detail, reply: &mut Reply) {
        self.describe_without(&[], detail, reply);
    }

    /// Leaves out of the room's list the items that have just been told of.
    pub(super) fn describe_without(&self, told: &[ItemId], detail: Detail, reply: &mut Reply) {
        self.narrator().room(detail, told, &|typed, to| self.names_exit(typed, to), reply);
        if let Some(grid) = self.world.grid() {
            let (here, goal) = (Cell::of(self.scene().here()), self.world.goal_cell());
            if !self.is_plain {
                reply.add(Style::Art, draw::surroundings(grid, here, goal));
            }
            if here != goal {
                reply.add(Style::Note, say!(self.lang, GoalIsAt, cell = goal));
            }
        }
    }

    /// The room in full, and the ending if there is one.
    pub(crate) fn show_position(&self, reply: &mut Reply) {
        self.describe(Detail::Full, reply);
        self.show_ending(reply);
    }
}
