//! Edits that mend problems.

use rustc_hash::FxHashMap;

use super::grammar::kinds_in_text;
use super::syntax::{BracketOffsets, Expected, Scanner};
use super::{Cursor, Edit};
use crate::base::lang::say;
use crate::base::lang::words::{is_in_id, quotable};
use crate::base::problem::{Code, Problem};
use crate::load::SymbolKind;

/// Finds the fixes for one file's problems. Asked in file order, it reads the file once for all of them.
pub struct QuickFixes<'a> {
    file: Cursor<'a>,
    scanner: Option<Scanner<'a>>,
    /// By the field that declarations go in.
    offsets: FxHashMap<&'static str, Option<BracketOffsets>>,
}

impl<'a> QuickFixes<'a> {
    pub fn new(file: Cursor<'a>) -> QuickFixes<'a> {
        QuickFixes { file, scanner: None, offsets: FxHashMap::default() }
    }

    /// Each way to mend the problem, with its title.
    pub fn of(&mut self, problem: &Problem) -> Vec<(String, Edit)> {
        let lang = self.file.lang;
        let respellings = problem.fixes().iter().map(|fix| {
            let title = match &*fix.replacement {
                "" => say!(lang, FixRemove),
                text => say!(lang, FixWrite, text = quotable(text)),
            };
            (title, Edit { location: fix.location.clone(), text: fix.replacement.clone() })
        });
        let is_id = |name: &&str| name.chars().all(is_in_id);
        let missing = problem.subject().filter(|_| problem.code() == Code::UnknownName.name()).filter(is_id);
        let Some((name, at)) = missing.zip(problem.location()) else { return respellings.collect() };
        let source = self.file.source();
        let offset = source.offset(at.line(), at.column());
        let kinds = match self.scanner.get_or_insert_with(|| Scanner::new(source)).position(offset).expected {
            Expected::Value(slot) if slot.shape.name == "Text" => kinds_in_text(&source.text[..offset]),
            _ if source.text[..offset].ends_with('.') => &[],
            Expected::Value(slot) if !source.text[..offset].ends_with('#') => slot.kinds(),
            _ => &[],
        };
        respellings.chain(kinds.iter().filter_map(|&kind| self.declaration(kind, name))).collect()
    }

    fn declaration(&mut self, kind: SymbolKind, name: &str) -> Option<(String, Edit)> {
        let (field, [open, close], value) = match kind {
            SymbolKind::Room => ("rooms", ['{', '}'], ": ()"),
            SymbolKind::Item => ("items", ['{', '}'], ": ()"),
            SymbolKind::Counter => ("counters", ['{', '}'], ": (max: 9)"),
            SymbolKind::Verb => ("verbs", ['{', '}'], ": []"),
            SymbolKind::Flag => ("flags", ['[', ']'], ""),
            SymbolKind::Mark => ("marks", ['[', ']'], ""),
            SymbolKind::Condition => ("conditions", ['{', '}'], ": []"),
            SymbolKind::Ending => ("endings", ['{', '}'], ": (wins: false)"),
            SymbolKind::Tag | SymbolKind::ItemCounter => return None,
        };
        let file = self.file;
        let source = &file.source().text;
        let offsets = (*self.offsets.entry(field).or_insert_with(|| BracketOffsets::find(source, 0, field)))?;
        let (offset, entry) = match offsets.field {
            Some(offset) => (offset, format!("\"{name}\"{value},")),
            None => (offsets.group, format!("{field}: {open}\"{name}\"{value}{close},")),
        };
        // The new entry gets a line of its own if the next entry has one.
        let text = match source[offset..].strip_prefix('\n') {
            Some(next) => {
                format!("\n{}{entry}", &next[..next.len() - next.trim_start_matches([' ', '\t']).len()])
            }
            None => entry + " ",
        };
        let title = say!(file.lang, FixDeclare, kind = kind.noun().text(file.lang), name = name);
        Some((title, Edit { location: file.locate(file.span(offset..offset)), text }))
    }
}
