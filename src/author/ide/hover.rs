//! What the word under the cursor means.

use super::syntax::Expected;
use super::{Cursor, reference};
use crate::base::lang::say;
use crate::base::lang::words::{fold, printable};
use crate::base::problem::{Location, Span};
use crate::load::syntax::Document;
use crate::load::{Symbol, SymbolKind};
use crate::world::{Place, World};

const MOST_RULES: usize = 12;

/// An author's words, as Markdown that shows just them.
fn literal(text: &str) -> String {
    let escaped = |c: char| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]);
    printable(text).replace('\n', " ").chars().flat_map(escaped).collect()
}

impl Cursor<'_> {
    /// The word, and Markdown about it.
    pub fn hover(self) -> Option<(Location, String)> {
        if let Some((symbol, location)) = self.symbol() {
            return Some((location, self.about(symbol)));
        }
        let position = self.position();
        let word = Some(&self.source().text[position.range.clone()]).filter(|word| !word.is_empty());
        let meaning = match (position.expected, word.filter(|_| !position.is_in_string)?) {
            (Expected::Field { holder, .. }, word) => reference::of_field(holder.shape.name, word, holder),
            (Expected::Value(slot), word) => reference::of_variant(slot, word),
            (Expected::Nothing, _) => None,
        };
        Some((self.locate(self.span(position.range)), meaning?))
    }

    fn about(self, symbol: Symbol) -> String {
        let mut paragraphs =
            vec![format!("{} **{}**", symbol.kind().noun().text(self.lang), literal(symbol.name()))];
        if let Some(world) = self.analysis.world() {
            paragraphs.extend(self.name_and_place(world, symbol));
            paragraphs.extend(self.rules_using(world, symbol));
        }
        paragraphs.join("\n\n")
    }

    fn name_and_place(self, world: &World, symbol: Symbol) -> Option<String> {
        let lang = self.lang;
        if symbol.kind() == SymbolKind::Room {
            let room = world.rooms().iter().find(|room| fold(&room.id) == fold(symbol.name()))?;
            return Some(literal(room.description.name.plain(lang)));
        }
        let item = world.items.iter().find(|item| item.span == symbol.span)?;
        let name = literal(item.description.name.plain(lang));
        let place = match Place::from_code(item.place.start) {
            Place::OffStage if item.is_door => return Some(name),
            Place::OffStage => return Some(say!(lang, StartsOffStage, name = name)),
            Place::Held | Place::Worn => "player",
            Place::Room(room) => &world.rooms()[room].id,
            Place::Item(holder) => &world.items[holder].id,
        };
        Some(say!(lang, StartsAt, name = name, place = literal(place)))
    }

    fn rules_using(self, world: &World, symbol: Symbol) -> Option<String> {
        let is_used_in = |file: usize| symbol.spans().any(|used| used.file as usize == file);
        let written = world.sources.iter().enumerate().filter(|&(file, _)| is_used_in(file));
        let mut rules: Vec<Span> = written
            .flat_map(|(file, source)| Document::parse(source, file, self.lang).entries("rules"))
            .collect();
        rules.retain(|rule| {
            symbol.spans().any(|used| used.file == rule.file && rule.range().contains(&used.range().start))
        });
        let lines = rules.iter().take(MOST_RULES).map(|&rule| {
            let (at, text) = (self.locate(rule), &world.sources[rule.file as usize].text[rule.range()]);
            let start: String = text.lines().next().unwrap_or("").chars().take(80).collect();
            let file = at.file().rsplit(['/', '\\']).next().unwrap_or("");
            format!("\n- {}:{} {}", literal(file), at.line(), literal(&start))
        });
        (!rules.is_empty())
            .then(|| say!(self.lang, UsedByRules, n = rules.len()) + &lines.collect::<String>())
    }
}
