//! Turns written names into ids, collecting every problem instead of stopping at the first.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::scope::{ListEntry, Lowering, Scope};
use crate::base::lang::words::{fold, is_in_id, nearest, quotable};
use crate::base::lang::{Lang, Msg, say};
use crate::base::problem::{Code, Location, Problem, Source, Span};
use crate::load::assets::AssetPaths;
use crate::load::diagnostics::Diagnostics;
use crate::load::symbols::{SymbolKind, Symbols};
use crate::load::syntax::Str;
use crate::world::{
    BUILT_IN_VERBS, CounterId, EndingId, FlagId, ItemCounterId, ItemId, RoomId, Stock, Verb, World,
};

/// A suggestion weighs every name, so the larger a world is, the fewer of its problems get one.
const MOST_COMPARISONS: usize = 50_000;

#[derive(Clone, Copy)]
pub enum Named {
    Room(RoomId),
    Item(ItemId),
    Flag(FlagId),
    Counter(CounterId),
    Verb(Verb),
    Mark(Span),
    /// A position in `Lowering::tags`.
    Tag(usize),
    /// A position in `Lowering::conditions`.
    Condition(usize),
    Ending(EndingId),
    ItemCounter(ItemCounterId),
}

impl Named {
    fn kind(self) -> SymbolKind {
        match self {
            Named::Room(_) => SymbolKind::Room,
            Named::Item(_) => SymbolKind::Item,
            Named::Flag(_) => SymbolKind::Flag,
            Named::Counter(_) => SymbolKind::Counter,
            Named::Verb(_) => SymbolKind::Verb,
            Named::Mark(_) => SymbolKind::Mark,
            Named::Tag(_) => SymbolKind::Tag,
            Named::Condition(_) => SymbolKind::Condition,
            Named::Ending(_) => SymbolKind::Ending,
            Named::ItemCounter(_) => SymbolKind::ItemCounter,
        }
    }
}

/// The names of one kind, folded. A name that nobody wrote has no span.
type Names = FxHashMap<SmolStr, (Named, Option<Span>)>;

/// Rooms and items share their names, and so do flags and named conditions. Every other kind has its own.
fn namespace(kind: SymbolKind) -> usize {
    match kind {
        SymbolKind::Item => SymbolKind::Room as usize,
        SymbolKind::Condition => SymbolKind::Flag as usize,
        _ => kind as usize,
    }
}

/// What loading finds besides the world, and keeps even if there is none.
#[derive(Default)]
pub struct Findings {
    pub diagnostics: Diagnostics,
    pub assets: AssetPaths,
    pub symbols: Symbols,
}

pub struct Resolver<'s> {
    pub world: World,
    pub lang: Lang,
    pub sources: &'s [Source],
    names: [Names; 10],
    pub scope: Scope,
    pub lowering: Lowering,
    pub found: &'s mut Findings,
}

/// A lookup that reports a missing name, for one kind of thing.
macro_rules! lookups {
    ($($method:ident: $kind:ident($id:ty);)+) => {$(
        pub fn $method(&mut self, name: &Str) -> Option<$id> {
            self.find(name, SymbolKind::$kind, SymbolKind::$kind.noun(), |named| match named {
                Named::$kind(id) => Some(id),
                _ => None,
            })
        }
    )+};
}

impl<'s> Resolver<'s> {
    pub fn new(world: World, sources: &'s [Source], lang: Lang, found: &'s mut Findings) -> Self {
        let names = Default::default();
        Resolver {
            world,
            lang,
            sources,
            names,
            scope: Scope::default(),
            lowering: Lowering::default(),
            found,
        }
    }

    /// The world, if it is sound.
    pub fn finish(self) -> Option<World> {
        self.found.diagnostics.is_empty().then_some(self.world)
    }

    pub fn locate(&self, span: Span) -> Location {
        span.locate_in(&self.sources[span.file as usize])
    }

    pub fn add(&mut self, span: Span, problem: Problem, fix: Option<&str>) {
        if !self.scope.is_repeating {
            self.found.diagnostics.add(&self.sources[span.file as usize], span, problem, fix);
        }
    }

    /// Reports parts that do not go together, unless one may have been dropped for a mistake of its own.
    pub fn mismatch(&mut self, span: Span, problem: Problem) {
        if !self.found.diagnostics.is_damaged(span) {
            self.add(span, problem, None);
        }
    }

    pub fn fault(&mut self, code: Code, span: Span, message: String) {
        self.add(span, Problem::new(code, message), None);
    }

    /// Reports a key that its map already has.
    pub fn repeated(&mut self, key: &Str) {
        self.fault(Code::Duplicate, key.span, say!(self.lang, RepeatedField, name = quotable(key)));
    }

    /// Reports a `bad-value`, with how to mend it.
    pub fn bad_value(&mut self, span: Span, message: String, help: String) {
        self.add(span, Problem::new(Code::BadValue, message).with_help(help), None);
    }

    /// Reports the problem. A spelling that was probably `meant` replaces its help, and is offered as a fix.
    pub fn suggest(&mut self, span: Span, problem: Problem, meant: Option<&str>) {
        let help = meant.map(|name| say!(self.lang, DidYouMean, name = name));
        let help = help.or(problem.help().map(String::from));
        self.add(span, problem.with_help(help), meant);
    }

    /// Reports that an item is not what its use under `name` needs. A variable such as `$item` is never blamed, since
    /// it stands for many.
    pub fn misuse(&mut self, item: ItemId, code: Code, name: &Str, message: String) {
        let defined = self.world.items[item].span;
        if !name.starts_with('$') && !self.found.diagnostics.is_damaged(defined) {
            let note = say!(self.lang, DeclaredHere);
            self.add(name.span, Problem::new(code, message).with_related(self.locate(defined), note), None);
        }
    }

    pub fn expect_names(&mut self, kind: SymbolKind, count: usize) {
        self.names[namespace(kind)].reserve(count);
    }

    pub fn predeclare(&mut self, name: &str, named: Named) {
        self.names[namespace(named.kind())].insert(fold(name).into(), (named, None));
    }

    pub fn declare(&mut self, name: &Str, named: Named) {
        let (span, lang) = (name.span, self.lang);
        let folded = fold(name);
        if folded.is_empty() || !folded.chars().all(is_in_id) {
            let problem = Problem::new(Code::BadId, say!(lang, BadId, name = quotable(name)));
            self.add(span, problem.with_help(say!(lang, BadIdHelp)), None);
        } else if matches!(named, Named::Room(_) | Named::Item(_)) && matches!(&*folded, "player" | "here") {
            self.fault(Code::BadId, span, say!(lang, ReservedId, name = name.value));
        }
        if let Some(&(first, at)) = self.names[namespace(named.kind())].get(&*folded) {
            let (kind, at) = (first.kind().noun().text(lang), self.locate(at.unwrap_or(span)));
            let message =
                say!(lang, RepeatedId, name = quotable(name), kind = kind, place = at.file_and_line());
            let problem =
                Problem::new(Code::Duplicate, message).about(name).with_help(say!(lang, RepeatedIdHelp));
            self.add(span, problem.with_related(at, say!(lang, DeclaredHere)), None);
        } else {
            self.names[namespace(named.kind())].insert(folded.into(), (named, Some(span)));
            self.found.symbols.definitions.push((named.kind(), span));
        }
    }

    pub fn lookup(&self, name: &str, kind: SymbolKind) -> Option<Named> {
        self.names[namespace(kind)].get(&*fold(name)).map(|&(named, _)| named)
    }

    /// Looks up a use of a name, and reports it unless `pick` accepts what it names. `noun` says what was wanted.
    pub fn find<T>(
        &mut self,
        name: &Str,
        kind: SymbolKind,
        noun: Msg,
        pick: fn(Named) -> Option<T>,
    ) -> Option<T> {
        let (span, lang) = (name.span, self.lang);
        let names = &self.names[namespace(kind)];
        let found = names.get(&*fold(name)).copied();
        let picked = found.and_then(|(named, _)| pick(named));
        if self.scope.is_repeating {
            return picked;
        }
        if let Some((named, defined)) = found
            && picked.is_some()
        {
            self.found.symbols.references.extend(defined.map(|defined| (defined, span)));
            if let Named::Item(item) = named {
                let entry = self.scope.entry.unwrap_or(ListEntry { list: span, span });
                self.lowering.mentions.push((item, span, entry));
            }
            return picked;
        } else if self.found.diagnostics.may_have_lost(name) {
            return None;
        }
        let mut message = say!(lang, NoSuchName, kind = noun.text(lang), name = quotable(name));
        let may_suggest = found.is_none()
            && !self.found.diagnostics.is_full()
            && self.found.diagnostics.len() <= MOST_COMPARISONS / names.len().max(1);
        let fitting = names.iter().filter(|(_, (named, _))| pick(*named).is_some()).map(|(id, _)| id);
        let near = may_suggest.then(|| nearest(name, fitting)).flatten().cloned();
        let help = if let Some((other, _)) = found {
            Some(say!(lang, OtherKind, name = quotable(name), kind = other.kind().noun().text(lang)))
        } else if let Some(near) = &near {
            message = say!(lang, WithSuggestion, message = message, name = near);
            None
        } else if kind == SymbolKind::Tag {
            Some(say!(lang, BearIt))
        } else if kind == SymbolKind::Verb {
            let verbs = BUILT_IN_VERBS.iter().map(|&(_, verb, _)| verb);
            let verbs = verbs.chain(Stock::ALL.iter().map(|stock| stock.id()));
            let verbs = Msg::Comma.join(lang, verbs.map(|verb| format!("`{verb}`")));
            Some(say!(lang, NotAVerbOfRules, names = verbs))
        } else {
            Some(say!(lang, DeclareIt, kind = noun.text(lang)))
        };
        self.add(span, Problem::new(Code::UnknownName, message).about(name).with_help(help), near.as_deref());
        None
    }

    lookups! {
        room: Room(RoomId);
        item: Item(ItemId);
        mark: Mark(Span);
        tag_number: Tag(usize);
        flag: Flag(FlagId);
        counter: Counter(CounterId);
        verb: Verb(Verb);
        condition_number: Condition(usize);
        ending: Ending(EndingId);
        item_counter: ItemCounter(ItemCounterId);
    }
}
