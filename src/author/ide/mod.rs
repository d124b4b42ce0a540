//! What an editor asks about a world's text, as pure functions over the [`Analysis`] that loading makes.

mod completion;
mod fixes;
mod grammar;
mod hover;
mod meaning;
mod reference;
mod rename;
mod syntax;

pub use self::completion::{Completion, CompletionKind};
pub use self::fixes::QuickFixes;
use crate::author::loader::Analysis;
use crate::base::lang::Lang;
use crate::base::problem::{Location, Source, Span};
use crate::load::syntax::{Document, FileKind};
use crate::load::{Symbol, SymbolKind};

/// Which kind of world file a text looks like, if any.
pub fn kind_of_text(text: &str) -> Option<FileKind> {
    let kind = kind_of(&Source::new("", text.trim_start_matches('\u{FEFF}').to_owned()))?;
    // Other programs have RON files that start with `Grid(` too.
    (!matches!(kind, FileKind::Grid) || text.contains("map")).then_some(kind)
}

fn kind_of(source: &Source) -> Option<FileKind> {
    Document::parse(source, 0, Lang::English).kind()
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub location: Location,
    pub text: String,
}

/// A place in one of a world's files.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    analysis: &'a Analysis,
    file: usize,
    offset: usize,
    lang: Lang,
}

impl<'a> Cursor<'a> {
    /// The line and column count from 1, as a [`Location`]'s do. Past the end of a line is its end.
    pub fn new(analysis: &'a Analysis, file: &str, line: usize, column: usize, lang: Lang) -> Option<Self> {
        let file = analysis.0.sources.iter().position(|source| source.name == file)?;
        let source = &analysis.0.sources[file];
        let start = source.offset(line, 1);
        let end = source.text[start..].find('\n').map_or(source.text.len(), |length| start + length);
        Some(Cursor { analysis, file, offset: source.offset(line, column).min(end), lang })
    }

    fn source(self) -> &'a Source {
        &self.analysis.0.sources[self.file]
    }

    fn locate(self, span: Span) -> Location {
        span.locate_in(&self.analysis.0.sources[span.file as usize])
    }

    fn span(self, range: std::ops::Range<usize>) -> Span {
        Span { file: self.file as u32, offset: range.start as u32, length: range.len() as u32 }
    }

    /// The id here, and just where it is written.
    pub fn symbol(self) -> Option<(Symbol<'a>, Location)> {
        let touches = |span: &Span| {
            span.file as usize == self.file && (span.range().start..=span.range().end).contains(&self.offset)
        };
        self.analysis.symbols().find_map(|symbol| Some((symbol, self.locate(symbol.spans().find(touches)?))))
    }

    /// The ids that this file defines, in order.
    pub fn outline(self) -> Vec<Symbol<'a>> {
        let is_here =
            |symbol: &Symbol| symbol.span.file as usize == self.file && symbol.kind() != SymbolKind::Tag;
        let mut symbols: Vec<Symbol> = self.analysis.symbols().filter(is_here).collect();
        symbols.sort_unstable_by_key(|symbol| symbol.span);
        symbols
    }
}
