//! Text to the values that were written, each with its span. The lexer and parser make a tree that survives mistakes,
//! serde reads the schema's types from that tree, and recovery goes on past each value that does not fit.

pub mod lexer;
mod parser;
mod reader;
mod recovery;
pub mod schema;
#[cfg(feature = "ide")]
pub mod shape;
mod tree;
mod values;

use serde::de::DeserializeOwned;

use self::lexer::Bracket;
use self::schema::FORMAT_VERSION;
use self::tree::{Form, Tree};
pub use self::values::{
    ConstantOr, Entries, Number, NumberRange, OneOrMany, Spanned, Str, Toggle, Translated, VerbEntry,
};
use super::diagnostics::Diagnostics;
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem, Source, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Rooms,
    Grid,
    Part,
}

pub struct Document<'a> {
    source: &'a Source,
    lang: Lang,
    tree: Tree<'a>,
    mistakes: Diagnostics,
}

impl<'a> Document<'a> {
    /// `file` is the source's number among those of its world.
    pub fn parse(source: &'a Source, file: usize, lang: Lang) -> Document<'a> {
        let (tree, mistakes) = parser::parse(source, file as u32, lang);
        Document { source, lang, tree, mistakes }
    }

    /// By its name or, since ron's own serializer leaves that out, by its fields.
    pub fn kind(&self) -> Option<FileKind> {
        let root =
            Some(self.tree.node(0)).filter(|root| root.element().form == Form::Group(Bracket::Round))?;
        let has = |names: &[&str]| names.iter().any(|name| root.field(name).is_some());
        match root.head() {
            "Rooms" => Some(FileKind::Rooms),
            "Grid" => Some(FileKind::Grid),
            "Part" => Some(FileKind::Part),
            "" if has(&["version"]) && has(&["map"]) => Some(FileKind::Grid),
            "" if has(&["version"]) && has(&["title", "start"]) => Some(FileKind::Rooms),
            "" => has(&["rooms", "links", "items", "flags", "marks", "counters", "verbs", "rules", "hints"])
                .then_some(FileKind::Part),
            _ => None,
        }
    }

    /// Where each entry of one of the file's lists is written.
    #[cfg(feature = "ide")]
    pub fn entries(&self, field: &str) -> Vec<Span> {
        let list = self.tree.node(0).field(field);
        list.into_iter().flat_map(|list| list.children()).map(|entry| entry.whole_span()).collect()
    }

    /// Where the file says what it is.
    pub fn start(&self) -> Span {
        self.tree.span(self.tree.elements[0].head.clone())
    }

    /// Whatever stands before the first value and may have hidden it.
    pub fn mistakes_before_start(mut self) -> Diagnostics {
        self.mistakes.keep_before(self.start());
        self.mistakes
    }

    /// As much as can be made of the file. `None` if what it must have is missing.
    pub fn read<T: DeserializeOwned>(mut self, diagnostics: &mut Diagnostics) -> Option<T> {
        // Another format would explain any other fault.
        if let Some((span, problem)) = self.other_version() {
            diagnostics.add(self.source, span, problem, None);
            return None;
        }
        if self.mistakes.is_empty()
            && let Ok(value) = reader::read(&self.tree, &[])
        {
            return Some(value);
        }
        self.recover(|tree, path| reader::read::<T>(tree, path).err());
        diagnostics.absorb(self.mistakes);
        reader::read(&self.tree, &[]).ok()
    }

    fn other_version(&self) -> Option<(Span, Problem)> {
        let node = self.tree.node(0).field("version")?;
        let node = node.children().next().filter(|_| node.head() == "Some").unwrap_or(node);
        let (lang, known) = (self.lang, FORMAT_VERSION);
        let found = ron::from_str::<u32>(node.head()).ok().filter(|&found| found != known)?;
        let problem = if found > known {
            Problem::new(Code::Version, say!(lang, NewerVersion, found = found, known = known))
                .with_help(say!(lang, Upgrade))
        } else {
            Problem::new(Code::Version, say!(lang, NoSuchVersion, found = found, known = known))
        };
        Some((node.span(), problem))
    }
}
