//! Turns written names into ids, collecting every problem instead of stopping at the first.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::values::Str;
use crate::lang::words::{fold, nearest, quotable};
use crate::lang::{Lang, Msg};
use crate::problem::{Code, Location, Problem, Source, Span};
use crate::say;
use crate::world::{BUILT_IN_VERBS, CounterId, FlagId, Holder, ItemId, RoomId, Verb, World};

/// Beyond this many, more problems would only bury the first ones.
const MOST_PROBLEMS: usize = 200;
/// A suggestion weighs every name, so the larger a world is, the fewer of its problems get one.
const MOST_COMPARISONS: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    RoomsAndItems,
    Flags,
    Counters,
    Verbs,
}

#[derive(Clone, Copy)]
pub enum Named {
    Room(RoomId),
    Item(ItemId),
    Flag(FlagId),
    Counter(CounterId),
    Verb(Verb),
}

impl Named {
    fn namespace(self) -> Namespace {
        match self {
            Named::Room(_) | Named::Item(_) => Namespace::RoomsAndItems,
            Named::Flag(_) => Namespace::Flags,
            Named::Counter(_) => Namespace::Counters,
            Named::Verb(_) => Namespace::Verbs,
        }
    }

    fn noun(self) -> Msg {
        match self {
            Named::Room(_) => Msg::KindRoom,
            Named::Item(_) => Msg::KindItem,
            Named::Flag(_) => Msg::KindFlag,
            Named::Counter(_) => Msg::KindCounter,
            Named::Verb(_) => Msg::KindVerb,
        }
    }
}

pub struct Resolver<'s> {
    pub world: World,
    pub lang: Lang,
    sources: &'s [&'s Source],
    /// By namespace and folded name.
    names: [FxHashMap<Cow<'s, str>, (Named, Span)>; 4],
    problems: Vec<(Span, Problem)>,
    unreported: usize,
    /// The last position seen, which stands in for a string whose own is not known.
    pub near: Span,
}

/// A lookup that reports a missing name, for one kind of thing.
macro_rules! lookups {
    ($($method:ident: $kind:ident($id:ty) in $namespace:ident, $noun:ident;)+) => {$(
        pub fn $method(&mut self, name: &Str) -> Option<$id> {
            self.find(name, Namespace::$namespace, Msg::$noun, |named| match named {
                Named::$kind(id) => Some(id),
                _ => None,
            })
        }
    )+};
}

impl<'s> Resolver<'s> {
    pub fn new(sources: &'s [&'s Source], lang: Lang) -> Self {
        let (world, (names, near)) = (World::empty(), Default::default());
        Resolver { world, lang, sources, names, problems: Vec::new(), unreported: 0, near }
    }

    /// The world, or every problem in file order.
    pub fn finish(mut self) -> Result<World, Vec<Problem>> {
        if self.problems.is_empty() {
            return Ok(self.world);
        }
        self.problems.sort_by_key(|(span, _)| *span);
        let more = (self.unreported > 0)
            .then(|| Problem::new(Code::TooLarge, say!(self.lang, MoreProblems, count = self.unreported)));
        Err(self.problems.into_iter().map(|(_, problem)| problem).chain(more).collect())
    }

    pub fn span(&mut self, text: &str) -> Span {
        let address = text.as_ptr().addr();
        let current = self.near.file as usize;
        let mut files = (current..self.sources.len()).chain(0..current);
        let within = |file: usize| {
            let source = &self.sources[file].text;
            let offset =
                address.checked_sub(source.as_ptr().addr()).filter(|&offset| offset < source.len())?;
            Some(Span { file: file as u32, offset: offset as u32, length: text.len() as u32 })
        };
        self.near = files.find_map(within).unwrap_or(self.near);
        self.near
    }

    pub fn locate(&self, span: Span) -> Option<Location> {
        self.sources.get(span.file as usize).map(|source| span.locate_in(source))
    }

    /// `file:line` of a span, for messages that mention a second place.
    pub fn line_of(&self, span: Span) -> String {
        self.locate(span).map_or_else(String::new, |at| at.file_and_line())
    }

    pub fn report(&mut self, span: Span, problem: Problem) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push((span, problem.at(self.locate(span))));
        } else {
            self.unreported += 1;
        }
    }

    pub fn fault(&mut self, code: Code, span: Span, message: String) {
        self.report(span, Problem::new(code, message));
    }

    pub fn expect_names(&mut self, namespace: Namespace, count: usize) {
        self.names[namespace as usize].reserve(count);
    }

    /// Most names are already folded as they are written, and need no copy.
    fn kept(&self, folded: Cow<str>, span: Span) -> Cow<'s, str> {
        let written = self.sources.get(span.file as usize).and_then(|source| source.text.get(span.range()));
        written.filter(|&written| written == folded).map_or_else(|| folded.into_owned().into(), Cow::Borrowed)
    }

    pub fn predeclare(&mut self, name: &'s str, named: Named) {
        self.names[named.namespace() as usize].insert(name.into(), (named, Span::default()));
    }

    pub fn declare(&mut self, name: &Str, named: Named) -> Span {
        let (span, lang) = (self.span(name), self.lang);
        let folded = fold(name);
        let is_mark = unicode_normalization::char::is_combining_mark;
        if folded.is_empty()
            || !folded.chars().all(|c| c.is_alphanumeric() || is_mark(c) || matches!(c, '_' | '-'))
        {
            let problem = Problem::new(Code::BadId, say!(lang, BadId, name = quotable(name)));
            self.report(span, problem.with_help(say!(lang, BadIdHelp)));
        } else if named.namespace() == Namespace::RoomsAndItems && matches!(&*folded, "player" | "here") {
            self.fault(Code::BadId, span, say!(lang, ReservedId, name = &**name));
        }
        match self.names[named.namespace() as usize].get(&*folded) {
            Some(&(first, at)) => {
                let message = say!(
                    lang,
                    RepeatedId,
                    name = quotable(name),
                    kind = first.noun().text(lang),
                    place = self.line_of(at)
                );
                self.report(
                    span,
                    Problem::new(Code::Duplicate, message).about(name).with_help(say!(lang, RepeatedIdHelp)),
                );
            }
            None => {
                let key = self.kept(folded, span);
                self.names[named.namespace() as usize].insert(key, (named, span));
            }
        }
        span
    }

    pub fn lookup(&self, name: &str, namespace: Namespace) -> Option<Named> {
        self.names[namespace as usize].get(&*fold(name)).map(|&(named, _)| named)
    }

    fn find<T>(
        &mut self,
        name: &Str,
        namespace: Namespace,
        noun: Msg,
        pick: impl Fn(Named) -> Option<T>,
    ) -> Option<T> {
        let (span, lang) = (self.span(name), self.lang);
        let found = self.lookup(name, namespace);
        if let Some(id) = found.and_then(&pick) {
            return Some(id);
        }
        let mut message = say!(lang, NoSuchName, kind = noun.text(lang), name = quotable(name));
        let names = &self.names[namespace as usize];
        let may_suggest = self.problems.len() < MOST_PROBLEMS.min(1 + MOST_COMPARISONS / names.len().max(1));
        let fitting = names.iter().filter(|(_, (named, _))| pick(*named).is_some());
        let help = if let Some(other) = found {
            Some(say!(lang, OtherKind, name = quotable(name), kind = other.noun().text(lang)))
        } else if let Some(near) = may_suggest.then(|| nearest(name, fitting.map(|(id, _)| id))).flatten() {
            message = say!(lang, WithSuggestion, message = message, name = near);
            None
        } else if namespace == Namespace::Verbs {
            let verbs = Msg::Comma.join(lang, BUILT_IN_VERBS.map(|(_, verb, _)| format!("`{verb}`")));
            Some(say!(lang, NotAVerbOfRules, names = verbs))
        } else {
            Some(say!(lang, DeclareIt, kind = noun.text(lang)))
        };
        self.report(span, Problem::new(Code::UnknownName, message).about(name).with_help(help));
        None
    }

    lookups! {
        room: Room(RoomId) in RoomsAndItems, KindRoom;
        item: Item(ItemId) in RoomsAndItems, KindItem;
        flag: Flag(FlagId) in Flags, KindFlag;
        counter: Counter(CounterId) in Counters, KindCounter;
        verb: Verb(Verb) in Verbs, KindVerb;
    }

    /// Somewhere that an item can be. Items must have been given their traits.
    pub fn holder(&mut self, name: &Str) -> Option<Holder> {
        let holder = match &*fold(name) {
            "player" => Holder::Player,
            "here" => Holder::Here,
            _ => self.find(name, Namespace::RoomsAndItems, Msg::KindHolder, |named| match named {
                Named::Room(room) => Some(Holder::Room(room)),
                Named::Item(item) => Some(Holder::Item(item)),
                _ => None,
            })?,
        };
        if matches!(holder, Holder::Item(item) if !self.world.items[item].traits.can_hold_things()) {
            self.fault(Code::BadItem, self.near, say!(self.lang, HoldsNothing, name = quotable(name)));
        }
        Some(holder)
    }
}
