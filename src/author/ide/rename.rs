//! Gives an id a new name, in every world that shares a file where it is written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::meaning::{meaning, takes_a_word};
use super::syntax::{BracketOffsets, tokens_in_group};
use super::{Cursor, Edit};
use crate::author::loader::{Analysis, Loader};
use crate::base::lang::words::{fold, is_in_id, quotable};
use crate::base::lang::{Lang, say};
use crate::base::problem::{Problem, Source, Span};
use crate::load::syntax::lexer::{Bracket, Kind};
use crate::load::{Symbol, SymbolKind, normalize_path};
use crate::world::World;

/// What to write in place of each range of bytes in one file.
type Replacements = BTreeMap<(usize, usize), String>;

struct Rename<'a> {
    name: &'a str,
    lang: Lang,
    files: BTreeMap<PathBuf, Replacements>,
}

impl Cursor<'_> {
    /// The edits that give the id here a new name, or why it cannot have it. `others` are the worlds that share parts
    /// with this one. There is a list of edits for this world, and then one for each of them.
    pub fn rename(self, name: &str, others: &[&Analysis]) -> Result<Vec<Vec<Edit>>, String> {
        let lang = self.lang;
        let (symbol, _) = self.symbol().ok_or_else(|| say!(lang, NothingToRename))?;
        if name.contains(['"', '\\']) {
            return Err(say!(lang, BadId, name = quotable(name)));
        }
        let worlds = [&[self.analysis], others].concat();
        let mut rename = Rename { name, lang, files: BTreeMap::new() };
        let mut renamed: Vec<Option<Symbol>> = vec![None; worlds.len()];
        // An edit to a shared part renames an id of another world, whose uses may lie in a part that a third shares.
        let mut next = Some((0, symbol));
        while let Some((number, symbol)) = next {
            rename.add(worlds[number], symbol);
            renamed[number] = Some(symbol);
            let mut waiting = (0..worlds.len()).filter(|&number| renamed[number].is_none());
            next = waiting.find_map(|number| Some((number, rename.symbol_in(worlds[number])?)));
        }
        let checked = worlds.iter().zip(renamed).enumerate().map(|(number, (analysis, symbol))| {
            rename.edits_of(analysis, symbol).map_err(|reason| match number {
                0 => reason,
                _ => say!(lang, InSharingWorld, file = quotable(file_name(analysis)), reason = reason),
            })
        });
        checked.collect()
    }
}

fn file_name(analysis: &Analysis) -> &str {
    analysis.0.sources[0].name.rsplit('/').next().unwrap_or_default()
}

impl Rename<'_> {
    fn replacements(&self, source: &Source) -> Option<&Replacements> {
        self.files.get(&normalize_path(&source.name))
    }

    /// The id of this world that the edits so far would rename in some place.
    fn symbol_in<'w>(&self, analysis: &'w Analysis) -> Option<Symbol<'w>> {
        let files: Vec<_> = analysis.0.sources.iter().map(|source| self.replacements(source)).collect();
        let is_replaced = |span: Span| {
            files[span.file as usize]
                .is_some_and(|file| file.contains_key(&(span.range().start, span.range().end)))
        };
        analysis.symbols().find(|symbol| symbol.spans().any(is_replaced))
    }

    fn add(&mut self, analysis: &Analysis, symbol: Symbol) {
        let name = self.name;
        let mut replace = |file: u32, range, text| {
            let path = normalize_path(&analysis.0.sources[file as usize].name);
            self.files.entry(path).or_default().insert(range, text);
        };
        for span in symbol.spans() {
            replace(span.file, (span.range().start, span.range().end), name.to_owned());
        }
        if let Some(world) = analysis.world().filter(|_| symbol.name() != name) {
            for (range, text) in keep_old_word(world, symbol, name).unwrap_or_default() {
                replace(symbol.span.file, range, text);
            }
        }
    }

    /// The edits to one world's files, if the edited world loads and is the same game.
    fn edits_of(&self, analysis: &Analysis, symbol: Option<Symbol>) -> Result<Vec<Edit>, String> {
        let (lang, sources) = (self.lang, &analysis.0.sources);
        let mut edits = Vec::new();
        let mut texts = BTreeMap::new();
        for source in sources.iter() {
            let mut text = String::new();
            let mut copied = 0;
            for (&(start, end), new) in self.replacements(source).into_iter().flatten() {
                let overlap = || say!(lang, RenameChangesGame, name = quotable(self.name));
                text.extend([source.text.get(copied..start).ok_or_else(overlap)?, new]);
                copied = end;
                edits.push(Edit { location: source.locate(start, end - start), text: new.clone() });
            }
            texts.insert(&*source.name, text + &source.text[copied..]);
        }
        if edits.is_empty() {
            return Ok(edits);
        }
        let before = analysis.world().ok_or_else(|| say!(lang, MendBeforeRenaming))?;
        let read = |name: &str| texts.get(name).map(|text| text.clone().into_bytes()).ok_or("");
        let after =
            Loader::new(lang).without_assets().load_with(&sources[0].name, &texts[&*sources[0].name], read);
        let after = after
            .map_err(|error| error.problems().iter().take(1).map(Problem::message).collect::<String>())?;
        if symbol.is_some_and(|symbol| takes_a_word(before, symbol, self.name)) {
            Err(say!(lang, RenameTakesWord, name = quotable(self.name)))
        } else if meaning(before, self.name) != meaning(&after, self.name) {
            Err(say!(lang, RenameChangesGame, name = quotable(self.name)))
        } else {
            Ok(edits)
        }
    }
}

/// Where players read or type the old id, the edits to its definition that let them go on doing so.
fn keep_old_word(world: &World, symbol: Symbol, new: &str) -> Option<Replacements> {
    let old = symbol.name();
    let text = &world.sources[symbol.span.file as usize].text;
    // Ids are map keys, so the definition is the group that follows the key's quote.
    let after_key = symbol.span.range().end + 1;
    let insertion = |offset: usize, entry: String| {
        let separator = match text[offset..].chars().next() {
            Some(')' | ']') => "",
            Some('\n' | ' ') => ",",
            _ => ", ",
        };
        ((offset, offset), entry + separator)
    };
    match symbol.kind() {
        SymbolKind::Room | SymbolKind::Item => {
            world.descriptions().find(|description| description.name.span == symbol.span)?;
            let group = BracketOffsets::find(text, after_key, "name")?.group;
            Some([insertion(group, format!("name: \"{old}\""))].into())
        }
        SymbolKind::Ending => {
            world.endings.iter().find(|ending| ending.title.span == symbol.span)?;
            let group = BracketOffsets::find(text, after_key, "title")?.group;
            Some([insertion(group, format!("title: \"{old}\""))].into())
        }
        SymbolKind::Verb if fold(old) != fold(new) => {
            let words = BracketOffsets::find(text, after_key, "words")?;
            let grammar = BracketOffsets::find(text, after_key, "grammar")?.field;
            let mut edits = Replacements::new();
            let list = match (words.field, grammar) {
                (None, Some(_)) => None,
                // The words may be in a map by language. The parser accepts those of every language.
                (field, _) => tokens_in_group(text, field.unwrap_or(words.group) - 1)
                    .find(|(_, token)| token.kind == Kind::Open(Bracket::Square)),
            };
            edits.extend([match list {
                Some((_, list)) => insertion(list.range.end, format!("\"{old}\"")),
                None => insertion(words.group, format!("words: [\"{old}\"]")),
            }]);
            let tokens = grammar.into_iter().flat_map(|inside| tokens_in_group(text, inside - 1));
            for (_, line) in tokens.filter(|(_, token)| token.kind == Kind::String) {
                let start = line.range.start + 1;
                let length = text[start..line.range.end].find(|c| !is_in_id(c)).unwrap_or(0);
                if fold(&text[start..start + length]) == fold(old) {
                    edits.insert((start, start + length), new.to_owned());
                }
            }
            Some(edits)
        }
        _ => None,
    }
}
