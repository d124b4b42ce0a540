//! What could be written at the cursor.

use super::grammar::{Slot, kinds_in_text};
use super::syntax::Expected;
use super::{Cursor, reference};
use crate::base::lang::words::is_in_id;
use crate::base::problem::Location;
use crate::load::SymbolKind;
use crate::world::{BUILT_IN_VERBS, OBEYABLE, Stock};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Field,
    Variant,
    Id(SymbolKind),
    /// Such as `player`.
    Keyword,
}

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    /// What to write, which may have quotes or a colon too.
    pub text: String,
    pub kind: CompletionKind,
    /// Markdown.
    pub meaning: Option<String>,
}

impl Cursor<'_> {
    /// What the completions replace, and they themselves. The editor narrows them by what has been typed.
    pub fn completions(self) -> (Location, Vec<Completion>) {
        let (position, text) = (self.position(), &self.source().text);
        let (mut range, mut completions) = (position.range, Vec::new());
        let mut offer = |label: &str, text, kind, meaning| {
            completions.push(Completion { label: label.to_owned(), text, kind, meaning });
        };
        match position.expected {
            Expected::Field { holder, written } if !position.is_in_string => {
                let colon = if text[range.end..].starts_with(':') { "" } else { ": " };
                for (name, _) in
                    (holder.shape.fields)().into_iter().filter(|field| !written.contains(&field.0))
                {
                    let meaning = reference::of_field(holder.shape.name, name, holder);
                    offer(name, format!("{name}{colon}"), CompletionKind::Field, meaning);
                }
            }
            Expected::Value(slot) if slot.shape.name == "Text" && position.is_in_string => {
                let before = text[..self.offset].trim_end_matches(is_in_id);
                range.start = before.len();
                let kinds = kinds_in_text(before);
                for symbol in self.analysis.symbols().filter(|symbol| kinds.contains(&symbol.kind())) {
                    offer(symbol.name(), symbol.name().to_owned(), CompletionKind::Id(symbol.kind()), None);
                }
            }
            Expected::Value(slot) if !slot.shape.needs_bracket => {
                for (name, _) in (slot.shape.variants)().into_iter().filter(|_| !position.is_in_string) {
                    offer(name, name.to_owned(), CompletionKind::Variant, reference::of_variant(slot, name));
                }
                for (id, kind) in self.ids(slot) {
                    let text = if position.is_in_string { id.clone() } else { format!("\"{id}\"") };
                    offer(&id, text, kind, None);
                }
            }
            _ => {}
        }
        (self.locate(self.span(range)), completions)
    }

    /// Each name that items' counters have, as that of the command's item and of each item that can change it.
    fn item_counters(self) -> Vec<String> {
        let names = self.analysis.symbols().filter(|symbol| symbol.kind() == SymbolKind::ItemCounter);
        let own = self.analysis.world().into_iter().flat_map(|world| world.counters.iter());
        let own = own.filter(|counter| counter.id.contains('.')).map(|counter| counter.id.to_string());
        names.map(|symbol| format!("$item.{}", symbol.name())).chain(own).collect()
    }

    fn ids(self, slot: Slot) -> Vec<(String, CompletionKind)> {
        let kinds = slot.kinds();
        let defined = self.analysis.symbols().filter(|symbol| kinds.contains(&symbol.kind())).map(|symbol| {
            let hash = if symbol.kind() == SymbolKind::Tag && slot.name != "tags" { "#" } else { "" };
            (format!("{hash}{}", symbol.name()), CompletionKind::Id(symbol.kind()))
        });
        let mut keywords: Vec<&str> = match slot.name {
            "obeys" => OBEYABLE.iter().map(|verb| BUILT_IN_VERBS[verb.index()].1).collect(),
            _ if kinds.is_empty() => Vec::new(),
            _ if slot.shape.name == "Number" => vec!["$number"],
            "at" | "actor" => vec!["player"],
            "holder" => vec!["player", "here", "$item", "$second", "$each"],
            "item" | "second" | "tag" if kinds.contains(&SymbolKind::Tag) => vec!["#portable"],
            "item" | "other" => vec!["$item", "$second", "$each"],
            "instead" | "after" => BUILT_IN_VERBS.iter().map(|verb| verb.1).chain(["any"]).collect(),
            _ => Vec::new(),
        };
        keywords.extend(Stock::ALL.iter().map(|stock| stock.id()).filter(|_| kinds == [SymbolKind::Verb]));
        let mut ids: Vec<_> = defined.collect();
        if kinds == [SymbolKind::Counter] {
            ids.extend(
                self.item_counters()
                    .into_iter()
                    .map(|name| (name, CompletionKind::Id(SymbolKind::ItemCounter))),
            );
        }
        keywords.retain(|keyword| ids.iter().all(|(id, _)| id != keyword));
        ids.extend(keywords.into_iter().map(|keyword| (keyword.to_owned(), CompletionKind::Keyword)));
        ids
    }
}
