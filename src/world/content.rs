//! The [`World`] itself: its fields, and what the public API tells of it.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::*;
use crate::base::lang::Lang;
use crate::base::problem::{AS_FIELDS, Location, Problem, Source, Span, Spelling};

/// The canonical commands of an author's win, or why the file that should hold one does not.
pub type Walkthrough = Result<Vec<String>, Problem>;

/// A file that the main one names, other than a picture or a style sheet.
#[derive(Clone, Debug)]
pub enum NamedFile {
    /// A part, by its position among the sources.
    Part(usize),
    /// A walkthrough, by its position among them.
    Walkthrough(usize),
    /// A map, by its path.
    Map(String),
}

/// Declares a struct with a crate-private `empty()`. `Default` would let anyone make a world that was never validated.
macro_rules! with_empty {
    (@initial) => { Default::default() };
    (@initial $value:expr) => { $value };
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* $vis:vis $field:ident: $type:ty $(= $value:expr)?,)+ }) => {
        $(#[$meta])*
        pub struct $name { $($(#[$doc])* $vis $field: $type,)+ }

        impl $name {
            pub(crate) fn empty() -> $name {
                $name { $($field: with_empty!(@initial $($value)?),)+ }
            }
        }
    };
}

with_empty! {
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
        pub(crate) kind: Kind = Kind::Rooms(Rooms::default()),

        pub(crate) items: Table<ItemId, Item>,
        pub(crate) flags: Table<FlagId, Flag>,
        pub(crate) counters: Table<CounterId, Counter>,
        pub(crate) rules: Table<RuleId, Rule>,
        pub(crate) endings: Table<EndingId, NamedEnding>,
        pub(crate) time: Option<StoryTime>,
        pub(crate) hints: Vec<Hint>,
        pub(crate) allowed_dead_ends: Vec<Box<[Condition]>>,
        pub(crate) walkthroughs: Vec<Walkthrough>,
        pub(crate) own_verbs: Table<OwnVerbId, OwnVerb>,
        /// The world's extra words and phrases for verbs, built in or its own.
        pub(crate) verb_words: Vec<(Verb, Localized<Vec<String>>)>,
        pub(crate) grammar: Vec<(Verb, Vec<Piece>)>,
        /// Folded words. The last stands for every topic that no rule names.
        pub(crate) topics: Table<TopicId, Box<str>>,
        /// The topics of `exact` rules. If a rule that is not `exact` has one too, it maps to a second topic, which
        /// stands for the same words typed among others.
        pub(crate) exact_topics: FxHashMap<TopicId, Option<TopicId>>,

        pub(crate) vars: Vars,
        /// The room that the player is in.
        pub(crate) player: Var,
        /// Counts from 1 along `enterables` while the player is in or on one of them.
        pub(crate) seat: Option<CounterId>,
        pub(crate) enterables: Vec<ItemId>,
        pub(crate) instead_rules: RuleIndex,
        pub(crate) after_rules: RuleIndex,
        /// The items that have `shines`.
        pub(crate) lamps: Vec<ItemId>,
        /// The lamps that are not among any room's `fixed_lamps`.
        pub(crate) other_lamps: Vec<ItemId>,
        /// Lookups by folded id.
        pub(crate) item_ids: FxHashMap<Box<str>, ItemId>,
        pub(crate) verb_ids: FxHashMap<Box<str>, Verb>,
        pub(crate) topic_ids: FxHashMap<Box<str>, TopicId>,
        pub(crate) order_verbs: FxHashMap<Order, Verb>,

        /// For each condition that loading rewrote, where the original is written.
        pub(crate) lowered: FxHashMap<Condition, Span>,
        pub(crate) sources: Arc<[Source]>,
        /// The files that the main one names, each with the place where its path is written.
        pub(crate) named_files: Vec<(Span, NamedFile)>,
        /// In an exported page, the fingerprint that the sources had before their comments were left out.
        pub(crate) original_fingerprint: Option<u64>,
        pub(crate) spelling: Spelling = AS_FIELDS,
        /// Where the goal is written, or else the start.
        pub(crate) goal_span: Span,
        pub(crate) notes: Vec<String>,
    }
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

    pub(crate) fn of_grid(grid: Grid, start: Cell, goal: Cell) -> World {
        let mut world = World { kind: Kind::Grid(grid), goal: Some(goal.room()), ..World::empty() };
        world.player = world.vars.add(start.room().0, u32::MAX);
        world
    }

    pub(crate) fn index_rules(&mut self) {
        self.instead_rules = RuleIndex::new(&self.rules, Phase::Instead);
        self.after_rules = RuleIndex::new(&self.rules, Phase::After);
    }

    pub(crate) fn locate(&self, span: Span) -> Option<Location> {
        let source = self.sources.get(span.file as usize)?;
        source.text.get(span.range()).map(|_| span.locate_in(source))
    }

    /// `file:line`, for messages.
    pub(crate) fn line_of(&self, span: Span) -> String {
        self.locate(span).map_or_else(String::new, |at| at.file_and_line())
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
