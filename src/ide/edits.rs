//! Renaming, and mending problems.

use super::Cursor;
use super::syntax::Expected;
use crate::lang::words::{is_in_id, quotable};
use crate::load::SymbolKind;
use crate::loader::Loader;
use crate::problem::{Code, Location, Problem};
use crate::say;

#[derive(Clone, Debug)]
pub struct Edit {
    pub location: Location,
    pub text: String,
}

impl Cursor<'_> {
    /// The edits that give the id here a new name, or why it cannot have it. The edited world is loaded first, so
    /// whatever loading refuses is refused here.
    pub fn rename(self, name: &str) -> Result<Vec<Edit>, String> {
        let (lang, sources) = (self.lang, &self.analysis.0.sources);
        let (symbol, _) = self.symbol().ok_or_else(|| say!(lang, NothingToRename))?;
        if self.analysis.world().is_none() {
            return Err(say!(lang, MendBeforeRenaming));
        } else if name.contains(['"', '\\']) {
            return Err(say!(lang, BadId, name = quotable(name)));
        }
        let mut spans: Vec<_> = symbol.spans().collect();
        spans.sort_unstable();
        spans.dedup();
        let mut texts: Vec<String> = sources.iter().map(|source| source.text.clone()).collect();
        spans.iter().rev().for_each(|span| texts[span.file as usize].replace_range(span.range(), name));
        let read = |path: &str| {
            let file = sources.iter().position(|source| source.name == path);
            file.map(|file| texts[file].clone().into_bytes()).ok_or("")
        };
        match Loader::new(lang).load_with(&sources[0].name, &texts[0], read) {
            Ok(_) => Ok(spans
                .iter()
                .map(|&span| Edit { location: self.locate(span), text: name.into() })
                .collect()),
            Err(error) => Err(error.problems().iter().take(1).map(Problem::message).collect()),
        }
    }

    /// Each way to mend a problem that starts here, with its title.
    pub fn fixes(self, problem: &Problem) -> Vec<(String, Edit)> {
        let lang = self.lang;
        let respellings = problem.fixes().iter().map(|fix| {
            let title = match &*fix.replacement {
                "" => say!(lang, FixRemove),
                text => say!(lang, FixWrite, text = quotable(text)),
            };
            (title, Edit { location: fix.location.clone(), text: fix.replacement.clone() })
        });
        let is_id = |name: &&str| name.chars().all(is_in_id);
        let missing = problem.subject().filter(|_| problem.code() == Code::UnknownName.name()).filter(is_id);
        let kinds = match self.position().expected {
            Expected::Value(slot) if slot.core == "Text" => &[SymbolKind::Counter],
            Expected::Value(slot) if !self.source().text[..self.offset].ends_with('#') => slot.kinds(),
            _ => &[],
        };
        respellings.chain(kinds.iter().filter_map(|&kind| self.declaration(kind, missing?))).collect()
    }

    fn declaration(self, kind: SymbolKind, name: &str) -> Option<(String, Edit)> {
        let (field, [open, close], value) = match kind {
            SymbolKind::Room => ("rooms", ['{', '}'], ": ()"),
            SymbolKind::Item => ("items", ['{', '}'], ": ()"),
            SymbolKind::Counter => ("counters", ['{', '}'], ": (max: 9)"),
            SymbolKind::Verb => ("verbs", ['{', '}'], ": []"),
            SymbolKind::Flag => ("flags", ['[', ']'], ""),
            SymbolKind::Mark => ("marks", ['[', ']'], ""),
            SymbolKind::Tag => return None,
        };
        let (offset, entry) = match self.inside_field(field) {
            [Some(offset), _] => (offset, format!("\"{name}\"{value},")),
            [None, root] => (root?, format!("{field}: {open}\"{name}\"{value}{close},")),
        };
        // It goes on a line of its own if the next entry does.
        let rest = &self.source().text[offset..];
        let text = match rest.strip_prefix('\n') {
            Some(next) => {
                format!("\n{}{entry}", &next[..next.len() - next.trim_start_matches([' ', '\t']).len()])
            }
            None => entry + " ",
        };
        let title = say!(self.lang, FixDeclare, kind = kind.noun().text(self.lang), name = name);
        Some((title, Edit { location: self.locate(self.span(offset..offset)), text }))
    }
}
