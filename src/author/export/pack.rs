//! Makes a [`Bundle`] from what was loaded, never from the files themselves, so that nothing else in them is published.

use std::collections::BTreeMap;
use std::path::Path;

use crate::author::bundle::{Bundle, GridRules};
use crate::load::syntax::lexer::{Kind, Lexer};
use crate::world::{Cell, NamedFile};
use crate::{Header, Lang, World};

pub fn pack(world: &World, header: &Header) -> Bundle {
    let map = world.grid().map(ToString::to_string);
    let mut files = BTreeMap::new();
    // The main file names the others by paths that may be absolute, so each gets a new one.
    let mut new_paths = BTreeMap::new();
    for (number, (span, file)) in world.named_files.iter().enumerate() {
        let (path, text) = match *file {
            NamedFile::Part(source) => (
                format!("parts/{number}.ron"),
                Some(without_comments(&world.sources[source].text, &BTreeMap::new())),
            ),
            NamedFile::Walkthrough(index) => (
                format!("walkthroughs/{number}.log"),
                world.walkthroughs[index].as_ref().ok().map(|moves| moves.join("\n") + "\n"),
            ),
            NamedFile::Map(ref name) => (format!("maps/{}", file_name(name)), map.clone()),
        };
        if let Some(text) = text {
            files.insert(path.clone(), text);
        }
        new_paths.insert(span.offset as usize, path);
    }
    let (main, text) = match world.sources.first() {
        Some(source) => (file_name(&source.name), without_comments(&source.text, &new_paths)),
        // A bare map takes its title from its file's name.
        None => (world.title(Lang::English).to_owned(), map.unwrap_or_default()),
    };
    files.insert(main.clone(), text);
    let grid = world.grid().map(|grid| GridRules {
        moves: grid.moves.to_string(),
        start: Cell::of(world.start()).to_string(),
        goal: world.goal_cell().to_string(),
    });
    Bundle { main, files, grid, fingerprint: world.fingerprint(), header: header.to_string() }
}

fn file_name(path: &str) -> String {
    Path::new(path).file_name().map_or(path.into(), |name| name.to_string_lossy().into_owned())
}

/// RON text with a line break for each run of comments. A string that holds one of the offsets in `replacements`
/// is replaced too.
fn without_comments(source: &str, replacements: &BTreeMap<usize, String>) -> String {
    let (mut lexer, mut text, mut copied) = (Lexer::new(source), String::new(), 0);
    loop {
        let token = lexer.token();
        let (gap, written) = (&source[copied..token.range.start], &source[token.range.clone()]);
        text += if gap.contains('/') { "\n" } else { gap };
        copied = token.range.end;
        match (token.kind, replacements.range(token.range).next()) {
            (Kind::End, _) => return text,
            (Kind::Attribute, _) => {
                text += &format!("#{}", without_comments(&written[1..], &BTreeMap::new()))
            }
            (_, Some((_, replacement))) => text += &format!("{replacement:?}"),
            (_, None) => text += written,
        }
    }
}
