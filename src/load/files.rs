//! The way in: tells the kinds of file apart, and fetches the files that a world names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use path_clean::clean;
use rustc_hash::FxHashSet;

use super::assets::{self, MAX_ASSET_BYTES, MAX_TOTAL_ASSET_BYTES, is_asset};
use super::decode::decode;
use super::grid_options::GridOptions;
use super::resolve::{Findings, Resolver, rooms_world};
use super::symbols::Symbols;
use super::syntax::schema::{GridFile, Part, RoomsFile};
use super::syntax::{Document, FileKind, Str};
use crate::base::lang::words::{printable, quotable};
use crate::base::lang::{Lang, say};
use crate::base::problem::{AS_FIELDS, Code, Problem, Source, Span, Spelling};
use crate::world::{NamedFile, PictureFile, PictureId, Table, Text, World};

const MAX_RON_BYTES: u64 = 64 << 20;
const MAX_MAP_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug)]
pub struct Options {
    pub lang: Lang,
    pub grid: GridOptions,
    pub spelling: Spelling,
    /// Whether pictures and the style sheet are read.
    pub reads_assets: bool,
    pub read_map: ReadMap,
}

/// From a map's name and text to its world. What had to be assumed is added to the notes.
type ReadMap = fn(&str, &str, &Options, &mut Vec<String>) -> Result<World, Problem>;

/// All that loading finds out.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// There is one if there are no problems.
    pub world: Option<World>,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
    pub sources: Arc<[Source]>,
    pub symbols: Symbols,
    pub walkthroughs: Vec<Fetched>,
}

type Read<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

/// A file that a world names, with its path; or why it cannot be read.
pub type Fetched = Result<(String, Vec<u8>), Problem>;

/// The most bytes that a file may have, judging by its name and how it starts.
pub fn size_limit(name: &str, head: &[u8], lang: Lang) -> u64 {
    if is_asset(name) {
        return MAX_ASSET_BYTES;
    }
    // The head may end inside a character.
    let mut heads = (0..4).filter_map(|cut| head.get(..head.len().checked_sub(cut)?));
    let text = heads.find_map(|head| decode(name, head, lang, &mut Vec::new()).ok());
    let text = text.unwrap_or_else(|| String::from_utf8_lossy(head));
    if is_ron(name, &text, lang) { MAX_RON_BYTES } else { MAX_MAP_BYTES }
}

pub fn load(name: &str, contents: &[u8], options: &Options, read: Read) -> Loaded {
    let lang = options.lang;
    let found = Findings::default();
    let mut loading = Loading { lang, options, read, sources: Vec::new(), found, loaded: Loaded::default() };
    let mut world = loading.load(name, contents);
    let (pictures, style_sheet) = loading.read_assets();
    let Loading { sources, found: Findings { diagnostics, symbols, .. }, loaded, .. } = loading;
    let sources = Arc::from(sources);
    world = world.filter(|_| diagnostics.is_empty());
    if let Some(world) = &mut world {
        world.looks.pictures = pictures;
        world.looks.style_sheet = style_sheet;
        world.sources = Arc::clone(&sources);
        world.notes.clone_from(&loaded.notes);
        world.spelling = options.spelling;
    }
    Loaded { world, problems: diagnostics.into_problems(lang), sources, symbols, ..loaded }
}

fn is_ron(name: &str, text: &str, lang: Lang) -> bool {
    let head = || Source::new(name, text[..text.floor_char_boundary(1 << 14)].to_owned());
    assets::has_extension(name, "ron") || Document::parse(&head(), 0, lang).kind().is_some()
}

/// One load in progress.
struct Loading<'a> {
    lang: Lang,
    options: &'a Options,
    read: Read<'a>,
    /// The main file, and then its parts.
    sources: Vec<Source>,
    found: Findings,
    loaded: Loaded,
}

impl Loading<'_> {
    fn or_report<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.found.diagnostics.push(problem)).ok()
    }

    /// Reports a problem with a file, at the place where its path is written.
    fn reject<T>(&mut self, written: &Str, code: Code, message: String) -> Option<T> {
        self.or_report(Err(self.path_problem(written, code, message)))
    }

    fn load(&mut self, name: &str, bytes: &[u8]) -> Option<World> {
        let (lang, decoded) = (self.lang, decode(name, bytes, self.lang, &mut self.loaded.notes));
        let text = self.or_report(decoded)?;
        if !is_ron(name, &text, lang) {
            return self.map(name, &text, self.options);
        }
        self.add_source(name, text.into_owned())?;
        let document = Document::parse(&self.sources[0], 0, lang);
        let message = match document.kind() {
            Some(FileKind::Rooms) => {
                return document.read(&mut self.found.diagnostics).and_then(|main| self.rooms(main));
            }
            Some(FileKind::Grid) => {
                return document.read(&mut self.found.diagnostics).and_then(|file| self.wrapped_grid(&file));
            }
            Some(FileKind::Part) => say!(lang, PartAlone),
            None => say!(lang, NotAWorld),
        };
        let start = document.start();
        self.found.diagnostics = document.mistakes_before_start();
        if self.found.diagnostics.is_empty() {
            self.found.diagnostics.add(&self.sources[0], start, Problem::new(Code::Syntax, message), None);
        }
        None
    }

    fn add_source(&mut self, name: &str, text: String) -> Option<()> {
        if text.len() as u64 > MAX_RON_BYTES {
            let message = say!(self.lang, FileTooLarge, file = name, limit = MAX_RON_BYTES >> 20);
            return self.or_report(Err(Problem::new(Code::TooLarge, message)));
        }
        self.sources.push(Source::new(name, text));
        Some(())
    }

    fn map(&mut self, name: &str, text: &str, options: &Options) -> Option<World> {
        let map = (options.read_map)(name, text, options, &mut self.loaded.notes);
        let title = Path::new(name).file_name().map_or(name.into(), |title| title.to_string_lossy());
        let title = Some(Text::literal(&printable(&title), Span::default()));
        Some(World { title, ..self.or_report(map)? })
    }

    fn path_problem(&self, written: &Str, code: Code, message: String) -> Problem {
        Problem::new(code, message).at(written.span.locate_in(&self.sources[written.span.file as usize]))
    }

    fn path_from_main(&self, written: &str) -> String {
        let folder = Path::new(&self.sources[0].name).parent().unwrap_or(Path::new(""));
        folder.join(written.replace('\\', "/").trim_start_matches("./")).to_string_lossy().into_owned()
    }

    /// Reads a file that the main one names, and gives its path too.
    fn fetch(&mut self, written: &Str) -> Fetched {
        let path = self.path_from_main(written);
        let bytes =
            (self.read)(&path).map_err(|reason| self.path_problem(written, Code::Unreadable, reason))?;
        Ok((path, bytes))
    }

    /// Reads the pictures and the style sheet even if there is no world, so that their faults are reported with the rest.
    fn read_assets(&mut self) -> (Table<PictureId, PictureFile>, String) {
        let paths = std::mem::take(&mut self.found.assets);
        let picture = |file: &Str| PictureFile {
            path: file.to_string(),
            image: self.read_asset(file, assets::read_picture),
        };
        let pictures = paths.pictures.iter().map(picture).collect();
        let sheet = paths.style_sheet.and_then(|file| self.read_asset(&file, assets::read_style_sheet));
        (pictures, sheet.unwrap_or_default())
    }

    /// Once the assets together are past their limit, no more are read.
    fn read_asset<T>(&mut self, file: &Str, parse: assets::Parse<T>) -> Option<T> {
        if !self.options.reads_assets || self.found.assets.bytes_read > MAX_TOTAL_ASSET_BYTES {
            return None;
        }
        let (lang, path) = (self.lang, self.path_from_main(file));
        let total = &mut self.found.assets.bytes_read;
        let too_large = |message| Err(Problem::new(Code::TooLarge, message));
        let asset = match (self.read)(&path).inspect(|bytes| *total += bytes.len()) {
            Err(reason) => Err(Problem::new(Code::Unreadable, reason)),
            Ok(bytes) if bytes.len() as u64 > MAX_ASSET_BYTES => {
                let limit = MAX_ASSET_BYTES >> 20;
                too_large(say!(lang, FileTooLarge, file = quotable(file), limit = limit))
            }
            Ok(_) if *total > MAX_TOTAL_ASSET_BYTES => {
                too_large(say!(lang, AssetsTooLarge, limit = MAX_TOTAL_ASSET_BYTES >> 20))
            }
            Ok(bytes) => parse(file, bytes, lang),
        };
        let source = &self.sources[file.span.file as usize];
        asset.map_err(|problem| self.found.diagnostics.add(source, file.span, problem, None)).ok()
    }

    fn fetch_text(&mut self, written: &Str) -> Option<(String, String)> {
        let fetched = self.fetch(written);
        let (path, bytes) = self.or_report(fetched)?;
        let text = decode(&path, &bytes, self.lang, &mut self.loaded.notes);
        Some((path, self.or_report(text)?.into_owned()))
    }

    fn wrapped_grid(&mut self, file: &GridFile) -> Option<World> {
        let (path, text) = self.fetch_text(&file.map)?;
        let own =
            GridOptions { moves: file.moves, start: file.start, goal: file.goal, walls: file.walls.clone() };
        let options =
            Options { grid: self.options.grid.clone().or(own), spelling: AS_FIELDS, ..*self.options };
        let mut world = self.map(&path, &text, &options)?;
        world.named_files.push((file.map.span, NamedFile::Map(path)));
        Resolver::new(world, &self.sources, self.lang, &mut self.found).grid_metadata(file)
    }

    fn rooms(&mut self, mut main: RoomsFile) -> Option<World> {
        let mut paths = FxHashSet::from_iter([clean(&self.sources[0].name)]);
        let mut parts = vec![Some(main.take_contents())];
        for written in &main.include {
            parts.push(if self.found.diagnostics.is_full() { None } else { self.part(written, &mut paths) });
        }
        // With a part missing, every name that it declares would seem to be a mistake.
        let parts: Vec<Part> = parts.into_iter().collect::<Option<_>>()?;
        let resolver = Resolver::new(World::empty(), &self.sources, self.lang, &mut self.found);
        let world = rooms_world::assemble(&main, &parts, resolver)?;
        self.loaded.walkthroughs = main.walkthroughs.iter().map(|written| self.fetch(written)).collect();
        let parts = main.include.iter().zip((1..).map(NamedFile::Part));
        let walkthroughs = main.walkthroughs.iter().zip((0..).map(NamedFile::Walkthrough));
        let named_files = parts.chain(walkthroughs).map(|(written, file)| (written.span, file)).collect();
        Some(World { named_files, ..world })
    }

    fn part(&mut self, written: &Str, paths: &mut FxHashSet<PathBuf>) -> Option<Part> {
        let (lang, file, (path, text)) = (self.lang, quotable(written), self.fetch_text(written)?);
        if !paths.insert(clean(&path)) {
            self.reject::<()>(written, Code::Duplicate, say!(lang, IncludedTwice, file = file));
            return Some(Part::default());
        }
        self.add_source(&path, text)?;
        let document = Document::parse(self.sources.last()?, self.sources.len() - 1, lang);
        if document.kind() != Some(FileKind::Part) {
            return self.reject(written, Code::Syntax, say!(lang, NotAPart, file = file));
        }
        let part: Part = document.read(&mut self.found.diagnostics)?;
        match part.include.first() {
            Some(nested) => self.reject(nested, Code::Syntax, say!(lang, PartIncludes)),
            None => Some(part),
        }
    }
}
