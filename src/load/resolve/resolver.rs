//! Turns written names into ids, collecting every problem instead of stopping at the first.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::scope::{Lowering, Scope};
use crate::base::lang::say;
use crate::base::lang::words::{fold, is_in_id, nearest, quotable};
use crate::base::lang::{Lang, Msg};
use crate::base::problem::{Code, Location, Problem, Source, Span};
use crate::load::assets::AssetPaths;
use crate::load::diagnostics::Diagnostics;
use crate::load::symbols::{SymbolKind, Symbols};
use crate::load::syntax::Str;
use crate::world::{BUILT_IN_VERBS, CounterId, FlagId, Holder, ItemId, RoomId, Stock, Verb, World};

/// A suggestion weighs every name, so the larger a world is, the fewer of its problems get one.
const MOST_COMPARISONS: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    RoomsAndItems,
    Flags,
    Counters,
    Verbs,
    Marks,
    Tags,
}

#[derive(Clone, Copy)]
pub enum Named {
    Room(RoomId),
    Item(ItemId),
    Flag(FlagId),
    Counter(CounterId),
    Verb(Verb),
    Mark(Span),
    /// Its position among the tags.
    Tag(usize),
}

impl Named {
    fn namespace(self) -> Namespace {
        match self {
            Named::Room(_) | Named::Item(_) => Namespace::RoomsAndItems,
            Named::Flag(_) => Namespace::Flags,
            Named::Counter(_) => Namespace::Counters,
            Named::Verb(_) => Namespace::Verbs,
            Named::Mark(_) => Namespace::Marks,
            Named::Tag(_) => Namespace::Tags,
        }
    }

    fn kind(self) -> SymbolKind {
        match self {
            Named::Room(_) => SymbolKind::Room,
            Named::Item(_) => SymbolKind::Item,
            Named::Flag(_) => SymbolKind::Flag,
            Named::Counter(_) => SymbolKind::Counter,
            Named::Verb(_) => SymbolKind::Verb,
            Named::Mark(_) => SymbolKind::Mark,
            Named::Tag(_) => SymbolKind::Tag,
        }
    }
}

/// By folded name. A name that nobody wrote has no span.
type Names = FxHashMap<SmolStr, (Named, Option<Span>)>;

pub struct Resolver<'s> {
    pub world: World,
    pub lang: Lang,
    pub sources: &'s [Source],
    /// For each namespace.
    names: [Names; 6],
    pub scope: Scope,
    pub lowering: Lowering,
    pub diagnostics: &'s mut Diagnostics,
    pub assets: &'s mut AssetPaths,
    symbols: &'s mut Symbols,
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
    pub fn new(
        sources: &'s [Source],
        lang: Lang,
        diagnostics: &'s mut Diagnostics,
        assets: &'s mut AssetPaths,
        symbols: &'s mut Symbols,
    ) -> Self {
        Resolver {
            world: World::empty(),
            lang,
            sources,
            names: Default::default(),
            scope: Scope::default(),
            lowering: Lowering::default(),
            diagnostics,
            assets,
            symbols,
        }
    }

    /// The world, if it is sound.
    pub fn finish(self) -> Option<World> {
        self.diagnostics.is_empty().then_some(self.world)
    }

    pub fn locate(&self, span: Span) -> Location {
        span.locate_in(&self.sources[span.file as usize])
    }

    pub fn add(&mut self, span: Span, problem: Problem, fix: Option<&str>) {
        if !self.scope.is_repeating {
            self.diagnostics.add(&self.sources[span.file as usize], span, problem, fix);
        }
    }

    /// Reports parts that do not go together, unless one may have been dropped for a mistake of its own.
    pub fn mismatch(&mut self, span: Span, problem: Problem) {
        if !self.diagnostics.is_damaged(span) {
            self.add(span, problem, None);
        }
    }

    pub fn fault(&mut self, code: Code, span: Span, message: String) {
        self.add(span, Problem::new(code, message), None);
    }

    /// Reports that an item is not what its use at `span` needs.
    pub fn misuse(&mut self, item: ItemId, code: Code, span: Span, message: String) {
        let defined = self.world.items[item].span;
        if !self.diagnostics.is_damaged(defined) {
            let problem =
                Problem::new(code, message).with_related(self.locate(defined), say!(self.lang, DeclaredHere));
            self.add(span, problem, None);
        }
    }

    pub fn expect_names(&mut self, namespace: Namespace, count: usize) {
        self.names[namespace as usize].reserve(count);
    }

    pub fn predeclare(&mut self, name: &str, named: Named) {
        self.names[named.namespace() as usize].insert(fold(name).into(), (named, None));
    }

    pub fn declare(&mut self, name: &Str, named: Named) -> Span {
        let (span, lang) = (name.span, self.lang);
        let folded = fold(name);
        if folded.is_empty() || !folded.chars().all(is_in_id) {
            let problem = Problem::new(Code::BadId, say!(lang, BadId, name = quotable(name)));
            self.add(span, problem.with_help(say!(lang, BadIdHelp)), None);
        } else if named.namespace() == Namespace::RoomsAndItems && matches!(&*folded, "player" | "here") {
            self.fault(Code::BadId, span, say!(lang, ReservedId, name = name.value));
        }
        if let Some(&(first, at)) = self.names[named.namespace() as usize].get(&*folded) {
            let (kind, at) = (first.kind().noun().text(lang), self.locate(at.unwrap_or(span)));
            let message =
                say!(lang, RepeatedId, name = quotable(name), kind = kind, place = at.file_and_line());
            let problem =
                Problem::new(Code::Duplicate, message).about(name).with_help(say!(lang, RepeatedIdHelp));
            self.add(span, problem.with_related(at, say!(lang, DeclaredHere)), None);
        } else {
            self.names[named.namespace() as usize].insert(folded.into(), (named, Some(span)));
            self.symbols.definitions.push((named.kind(), span));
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
        let (span, lang) = (name.span, self.lang);
        let names = &self.names[namespace as usize];
        let found = names.get(&*fold(name)).copied();
        if let Some((id, defined)) = found.and_then(|(named, defined)| Some((pick(named)?, defined))) {
            self.symbols
                .references
                .extend(defined.filter(|_| !self.scope.is_repeating).map(|defined| (defined, span)));
            if let Some((Named::Item(item), _)) = found {
                self.note_mention(item, span);
            }
            return Some(id);
        } else if self.scope.is_repeating || self.diagnostics.may_have_lost(name) {
            return None;
        }
        let mut message = say!(lang, NoSuchName, kind = noun.text(lang), name = quotable(name));
        let may_suggest = found.is_none()
            && !self.diagnostics.is_full()
            && self.diagnostics.len() <= MOST_COMPARISONS / names.len().max(1);
        let fitting = names.iter().filter(|(_, (named, _))| pick(*named).is_some()).map(|(id, _)| id);
        let near = may_suggest.then(|| nearest(name, fitting)).flatten().cloned();
        let help = if let Some((other, _)) = found {
            Some(say!(lang, OtherKind, name = quotable(name), kind = other.kind().noun().text(lang)))
        } else if let Some(near) = &near {
            message = say!(lang, WithSuggestion, message = message, name = near);
            None
        } else if namespace == Namespace::Tags {
            Some(say!(lang, BearIt))
        } else if namespace == Namespace::Verbs {
            let verbs = BUILT_IN_VERBS
                .iter()
                .map(|&(_, verb, _)| verb)
                .chain(Stock::ALL.iter().map(|stock| stock.id()));
            let verbs = Msg::Comma.join(lang, verbs.map(|verb| format!("`{verb}`")));
            Some(say!(lang, NotAVerbOfRules, names = verbs))
        } else {
            Some(say!(lang, DeclareIt, kind = noun.text(lang)))
        };
        self.add(span, Problem::new(Code::UnknownName, message).about(name).with_help(help), near.as_deref());
        None
    }

    lookups! {
        room: Room(RoomId) in RoomsAndItems, KindRoom;
        item: Item(ItemId) in RoomsAndItems, KindItem;
        mark: Mark(Span) in Marks, KindMark;
        tag_number: Tag(usize) in Tags, KindTag;
        flag: Flag(FlagId) in Flags, KindFlag;
        counter: Counter(CounterId) in Counters, KindCounter;
        verb: Verb(Verb) in Verbs, KindVerb;
    }

    /// Somewhere that an item can be. Items must have been given their traits.
    pub fn holder(&mut self, name: &Str) -> Option<Holder> {
        let holder = match &*fold(name) {
            "player" => Holder::Player,
            "here" => Holder::Here,
            _ if name.starts_with('$') => return self.operand(name).map(Holder::Item),
            _ => self.find(name, Namespace::RoomsAndItems, Msg::KindHolder, |named| match named {
                Named::Room(room) => Some(Holder::Room(room)),
                Named::Item(item) => Some(Holder::Item(item)),
                _ => None,
            })?,
        };
        if let Holder::Item(item) = holder
            && !self.world.items[item].traits.can_hold_things()
        {
            self.misuse(item, Code::BadItem, name.span, say!(self.lang, HoldsNothing, name = quotable(name)));
        }
        Some(holder)
    }
}
