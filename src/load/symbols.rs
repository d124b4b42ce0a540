//! The names that a world defines, and every place where each is used.

use crate::base::lang::Msg;
use crate::base::problem::{Location, Source, Span};

/// What kind of thing a [`Symbol`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A room.
    Room,
    /// An item.
    Item,
    /// A flag.
    Flag,
    /// A counter.
    Counter,
    /// A verb that the world adds.
    Verb,
    /// A mark.
    Mark,
    /// A tag, which is defined where it is first used.
    Tag,
    /// A named condition.
    Condition,
    /// A named ending.
    Ending,
    /// The name of a counter that items have, which is defined by the first of them.
    ItemCounter,
}

impl SymbolKind {
    pub(crate) fn noun(self) -> Msg {
        match self {
            SymbolKind::Room => Msg::KindRoom,
            SymbolKind::Item => Msg::KindItem,
            SymbolKind::Flag => Msg::KindFlag,
            SymbolKind::Counter => Msg::KindCounter,
            SymbolKind::Verb => Msg::KindVerb,
            SymbolKind::Mark => Msg::KindMark,
            SymbolKind::Tag => Msg::KindTag,
            SymbolKind::Condition => Msg::KindCondition,
            SymbolKind::Ending => Msg::KindEnding,
            SymbolKind::ItemCounter => Msg::KindItemCounter,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    pub definitions: Vec<(SymbolKind, Span)>,
    /// The span of a definition, and that of a use of it.
    pub references: Vec<(Span, Span)>,
}

impl Symbols {
    /// The references must have been sorted.
    pub fn iter<'a>(&'a self, sources: &'a [Source]) -> impl Iterator<Item = Symbol<'a>> {
        self.definitions.iter().map(move |&(kind, span)| {
            let from = &self.references[self.references.partition_point(|&(defined, _)| defined < span)..];
            let references = &from[..from.partition_point(|&(defined, _)| defined == span)];
            Symbol { kind, span, references, sources }
        })
    }
}

/// An id that a world defines.
#[derive(Clone, Copy, Debug)]
pub struct Symbol<'a> {
    kind: SymbolKind,
    pub(crate) span: Span,
    references: &'a [(Span, Span)],
    sources: &'a [Source],
}

impl<'a> Symbol<'a> {
    /// What it names.
    pub fn kind(&self) -> SymbolKind {
        self.kind
    }

    /// The id, as it is written where it is defined.
    pub fn name(&self) -> &'a str {
        &self.sources[self.span.file as usize].text[self.span.range()]
    }

    /// Where it is defined.
    pub fn definition(&self) -> Location {
        self.span.locate_in(&self.sources[self.span.file as usize])
    }

    /// Its definition, and then each use.
    #[cfg(feature = "ide")]
    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> + use<'a> {
        [self.span].into_iter().chain(self.references.iter().map(|&(_, used)| used))
    }

    /// Where it is used, in file order. A counter's uses include those inside text.
    pub fn references(&self) -> impl Iterator<Item = Location> {
        self.references.iter().map(|(_, span)| span.locate_in(&self.sources[span.file as usize]))
    }
}
