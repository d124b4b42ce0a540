//! Immutable, validated content. Every id in a [`World`] refers to something that exists.

mod condition;
mod direction;
mod effect;
mod grid;
mod ids;
mod item;
mod kind;
mod looks;
mod presentation;
mod room;
mod rule;
mod rule_index;
mod setting;
mod source;
mod stock;
mod text;
mod theme;
mod untimed;
mod vars;
mod verb;
mod visits;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::condition::{Condition, Holder};
pub use self::direction::Direction;
pub use self::effect::{Effect, Recital, Telling, Written, each_effect};
pub use self::grid::{Cell, Grid, MAX_SIDE, Moves};
pub use self::ids::*;
pub use self::item::{Item, Place, Trait, Traits};
pub use self::kind::{Kind, Rooms};
pub use self::looks::{Image, Looks, PictureFile};
pub use self::presentation::{Options, Presentation, REPLACEABLE};
pub use self::room::{Behaviour, Description, Exit, Link, Room, Variant};
pub use self::rule::*;
pub use self::rule_index::{RuleIndex, rooms_required};
pub use self::setting::Setting;
pub use self::source::condition_source;
pub use self::stock::Stock;
pub use self::text::{Article, Emphasis, Insert, Localized, Subject, Text, TextId, Wording};
pub use self::theme::*;
pub use self::vars::{Var, Vars};
pub use self::verb::{BUILT_IN_VERBS, OwnVerb, Piece, Shape, Verb};
use crate::base::lang::Lang;
use crate::base::problem::{AS_FIELDS, Location, Problem, Source, Span, Spelling};

/// The canonical commands of an author's win, or why the file that should hold one does not.
pub type Walkthrough = Result<Vec<String>, Problem>;

/// A file that the main one names, other than a picture or a style sheet.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "export"), allow(dead_code))]
pub enum NamedFile {
    /// Its position among the sources.
    Part(usize),
    /// Its position among the walkthroughs.
    Walkthrough(usize),
    /// Its path.
    Map(String),
}

/// A loaded world: its rooms, items and rules. It never changes, and any number of games can share it.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) title: Option<Text>,
    pub(crate) intro: Option<Text>,
    pub(crate) presentation: Presentation,
    pub(crate) looks: Looks,
    /// The points that the `opening` effects gave.
    pub(crate) opening_score: i64,
    pub(crate) goal: Option<RoomId>,
    pub(crate) move_limit: Option<u32>,
    pub(crate) carry_limit: Option<u32>,
    /// Dead ends are to be judged with every clock held at its start.
    pub(crate) is_untimed: bool,
    pub(crate) kind: Kind,

    pub(crate) items: Table<ItemId, Item>,
    pub(crate) flags: Table<FlagId, Flag>,
    pub(crate) counters: Table<CounterId, Counter>,
    pub(crate) rules: Table<RuleId, Rule>,
    pub(crate) hints: Vec<Hint>,
    pub(crate) allowed_dead_ends: Vec<Box<[Condition]>>,
    pub(crate) walkthroughs: Vec<Walkthrough>,
    pub(crate) own_verbs: Table<OwnVerbId, OwnVerb>,
    /// The world's extra words and phrases for verbs, built in or its own.
    pub(crate) verb_words: Vec<(Verb, Localized<Vec<String>>)>,
    pub(crate) grammar: Vec<(Verb, Vec<Piece>)>,
    /// Folded words. The last stands for every topic that no rule names.
    pub(crate) topics: Table<TopicId, Box<str>>,
    /// The topics of `exact` rules, each with the topic that it is among other words, if a rule takes it so.
    pub(crate) exact_topics: FxHashMap<TopicId, Option<TopicId>>,

    pub(crate) vars: Vars,
    /// The room that the player is in.
    pub(crate) player: Var,
    /// Counts from 1 along `enterables` while the player is in or on one of them.
    pub(crate) seat: Option<CounterId>,
    pub(crate) enterables: Vec<ItemId>,
    pub(crate) instead_rules: RuleIndex,
    pub(crate) after_rules: RuleIndex,
    /// Every item that has `shines`.
    pub(crate) lamps: Vec<ItemId>,
    /// Those that are not among some room's `fixed_lamps`.
    pub(crate) other_lamps: Vec<ItemId>,
    /// Lookups by folded id.
    pub(crate) item_ids: FxHashMap<Box<str>, ItemId>,
    pub(crate) verb_ids: FxHashMap<Box<str>, Verb>,
    pub(crate) topic_ids: FxHashMap<Box<str>, TopicId>,

    /// Where each condition that stands for some other is written.
    pub(crate) lowered: FxHashMap<Condition, Span>,
    pub(crate) sources: Arc<[Source]>,
    /// Each with the place where its path is written.
    #[cfg_attr(not(feature = "export"), allow(dead_code))]
    pub(crate) named_files: Vec<(Span, NamedFile)>,
    /// In an exported page, the fingerprint that the sources had before their comments were left out.
    pub(crate) original_fingerprint: Option<u64>,
    pub(crate) spelling: Spelling,
    /// Where the goal is written, or else the start.
    pub(crate) goal_span: Span,
    pub(crate) notes: Vec<String>,
}

impl World {
    /// The world's title.
    pub fn title(&self, lang: Lang) -> &str {
        self.title.as_ref().map_or("", |title| title.plain(lang))
    }

    /// Who wrote it.
    pub fn author(&self, lang: Lang) -> Option<&str> {
        self.presentation.author.as_ref().map(|author| author.plain(lang))
    }

    /// The identifier by which catalogues of interactive fiction know it.
    pub fn ifid(&self) -> Option<&str> {
        self.presentation.ifid.as_deref()
    }

    /// The languages in which its first room is written. None if that does not say, and for a grid all.
    pub fn languages(&self) -> Vec<Lang> {
        let room = self.room(self.start()).map(|room| &room.description);
        let texts = room.into_iter().flat_map(|room| [&room.name].into_iter().chain(&room.text));
        let has = |lang: &Lang| self.is_grid() || texts.clone().any(|text| text.wordings.has(*lang));
        Lang::ALL.into_iter().filter(has).collect()
    }

    /// What loading had to assume, such as a header that it skipped or an encoding that it detected.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Why each walkthrough that does not win fails.
    pub fn failing_walkthroughs(&self) -> impl Iterator<Item = &Problem> {
        self.walkthroughs.iter().filter_map(|walkthrough| walkthrough.as_ref().err())
    }

    /// Where one of this world's texts is written.
    pub fn locate_text(&self, text: TextId) -> Option<Location> {
        self.locate(text.0)
    }

    /// Whether its rooms are the cells of a map.
    pub fn is_grid(&self) -> bool {
        self.grid().is_some()
    }

    /// Not `Default`, so that nobody outside can make a world that has not been validated.
    pub(crate) fn empty() -> World {
        World {
            title: None,
            intro: None,
            presentation: Presentation::default(),
            looks: Looks::default(),
            opening_score: 0,
            grammar: Vec::default(),
            seat: None,
            enterables: Vec::default(),
            lowered: FxHashMap::default(),
            goal: None,
            move_limit: None,
            carry_limit: None,
            is_untimed: false,
            kind: Kind::Rooms(Rooms::default()),
            items: Table::default(),
            flags: Table::default(),
            counters: Table::default(),
            rules: Table::default(),
            hints: Vec::default(),
            allowed_dead_ends: Vec::default(),
            walkthroughs: Vec::default(),
            own_verbs: Table::default(),
            verb_words: Vec::default(),
            topics: Table::default(),
            exact_topics: FxHashMap::default(),
            vars: Vars::default(),
            player: Var::default(),
            instead_rules: RuleIndex::default(),
            after_rules: RuleIndex::default(),
            lamps: Vec::default(),
            other_lamps: Vec::default(),
            item_ids: FxHashMap::default(),
            verb_ids: FxHashMap::default(),
            topic_ids: FxHashMap::default(),
            sources: Arc::default(),
            named_files: Vec::default(),
            original_fingerprint: None,
            spelling: AS_FIELDS,
            goal_span: Span::default(),
            notes: Vec::default(),
        }
    }

    pub(crate) fn of_grid(grid: Grid, start: Cell, goal: Cell) -> World {
        let mut world = World { kind: Kind::Grid(grid), goal: Some(goal.room()), ..World::empty() };
        world.player = world.vars.add(start.room().0, u32::MAX);
        world
    }

    #[inline]
    pub(crate) fn grid(&self) -> Option<&Grid> {
        match &self.kind {
            Kind::Grid(grid) => Some(grid),
            Kind::Rooms(_) => None,
        }
    }

    /// The rooms that are written out. A grid has none.
    #[inline]
    pub(crate) fn rooms(&self) -> &Table<RoomId, Room> {
        &self.kind.written().rooms
    }

    #[inline]
    pub(crate) fn links(&self) -> &Table<LinkId, Link> {
        &self.kind.written().links
    }

    /// For loading, and only of a world of rooms.
    pub(crate) fn rooms_mut(&mut self) -> &mut Rooms {
        match &mut self.kind {
            Kind::Rooms(rooms) => rooms,
            Kind::Grid(_) => unreachable!("a grid has no written rooms"),
        }
    }

    pub(crate) fn start(&self) -> RoomId {
        RoomId(self.player.start)
    }

    /// Only for a grid, which always has a goal.
    pub(crate) fn goal_cell(&self) -> Cell {
        Cell::of(self.goal.unwrap_or_default())
    }

    /// Whether the world declares any way to win.
    pub(crate) fn has_ending(&self) -> bool {
        self.goal.is_some() || self.rules.iter().any(Rule::can_win)
    }

    /// Whether walking is all that there is to do.
    pub(crate) fn is_maze(&self) -> bool {
        self.items.is_empty() && self.rules.is_empty()
    }

    pub(crate) fn room(&self, room: RoomId) -> Option<&Room> {
        self.rooms().get(room.index())
    }

    pub(crate) fn room_id(&self, room: RoomId) -> Cow<'_, str> {
        self.room(room).map_or_else(|| Cell::of(room).to_string().into(), |room| (*room.id).into())
    }

    #[inline]
    pub(crate) fn behaviour(&self, room: RoomId) -> Behaviour {
        self.room(room).map_or(Behaviour::Normal, |room| room.behaviour)
    }

    /// Whether maps, exit labels and `go to` may tell of the room.
    pub(crate) fn is_mapped(&self, room: RoomId) -> bool {
        self.room(room).is_none_or(|room| !room.is_unmapped)
    }

    /// The written exits of a room. A grid cell has none: its ways out are computed.
    #[inline]
    pub(crate) fn exits(&self, room: RoomId) -> &[Exit] {
        self.room(room).map_or(&[], |room| &room.exits)
    }

    /// Every lamp that could ever be in the room, or on a player who is there.
    pub(crate) fn lamps_for(&self, room: RoomId) -> impl Iterator<Item = ItemId> {
        self.room(room).into_iter().flat_map(|room| &room.fixed_lamps).chain(&self.other_lamps).copied()
    }

    pub(crate) fn verb_id(&self, verb: Verb) -> &str {
        match verb {
            Verb::Own(own) => &self.own_verbs[own].id,
            built_in => BUILT_IN_VERBS[built_in.index()].1,
        }
    }

    pub(crate) fn shapes(&self, verb: Verb) -> &[Shape] {
        match verb {
            Verb::Own(own) => &self.own_verbs[own].shapes,
            built_in => BUILT_IN_VERBS[built_in.index()].2,
        }
    }

    /// The stock verb, or the world's own of that name. A maze has neither.
    pub(crate) fn stock_verb(&self, stock: Stock) -> Option<Verb> {
        self.verb_ids.get(stock.id()).copied()
    }

    /// Which stock verb it is, if the world has not made it its own.
    pub(crate) fn stock_of(&self, verb: Verb) -> Option<Stock> {
        if let Verb::Own(own) = verb { self.own_verbs[own].stock } else { None }
    }

    /// The counter and its value that say that the player is in or on this item, if it can be entered.
    pub(crate) fn seat_in(&self, item: ItemId) -> Option<(CounterId, u32)> {
        Some((self.seat?, self.enterables.binary_search(&item).ok()? as u32 + 1))
    }

    /// Whether the verb gets the player into or out of this item.
    pub(crate) fn boards(&self, verb: Verb, item: ItemId) -> bool {
        matches!(verb, Verb::Own(own) if self.own_verbs[own].boards) && self.items[item].is_enterable()
    }

    /// Whether it is a world's verb that is typed only as its `grammar` says.
    pub(crate) fn has_grammar(&self, verb: Verb) -> bool {
        matches!(verb, Verb::Own(own) if self.own_verbs[own].has_grammar)
    }

    /// `None` for a setting that the item cannot have.
    pub(crate) fn var_of(&self, written: Written) -> Option<Var> {
        match written {
            Written::Flag(flag) => Some(self.flags[flag].var),
            Written::Counter(counter) => Some(self.counters[counter].var),
            Written::Place(item) => Some(self.items[item].place),
            Written::Setting(item, setting) => self.items[item].var_for(setting),
            Written::PlayersRoom => Some(self.player),
        }
    }

    pub(crate) fn is_flag_or_counter(&self, var: Var) -> bool {
        self.flags.binary_search_by_key(&var.id, |flag| flag.var.id).is_ok()
            || self.counters.binary_search_by_key(&var.id, |counter| counter.var.id).is_ok()
    }

    pub(crate) fn other_topic(&self) -> TopicId {
        TopicId::new(self.topics.len().saturating_sub(1))
    }

    pub(crate) fn locate(&self, span: Span) -> Option<Location> {
        self.sources
            .get(span.file as usize)
            .filter(|source| source.text.get(span.range()).is_some())
            .map(|source| span.locate_in(source))
    }

    /// `file:line`, for messages.
    pub(crate) fn line_of(&self, span: Span) -> String {
        self.locate(span).map_or_else(String::new, |at| at.file_and_line())
    }

    /// Whether a win in this many moves comes in time.
    pub(crate) fn allows_moves(&self, moves: usize) -> bool {
        self.move_limit.is_none_or(|limit| moves <= limit as usize)
    }

    /// Changes when the world's files do. FNV-1a, because it must be the same in every release.
    pub(crate) fn fingerprint(&self) -> u64 {
        if let Some(original) = self.original_fingerprint {
            return original;
        }
        let text = self.sources.iter().flat_map(|source| source.text.trim().bytes());
        let cells =
            self.grid().into_iter().flat_map(Grid::rows).flatten().flat_map(|word| word.to_le_bytes());
        text.chain(cells)
            .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.title(Lang::English))
    }
}
