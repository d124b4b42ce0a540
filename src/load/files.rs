//! The way in: tells the kinds of file apart, and fetches the files that a world names.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::assets::{self, AssetPath, AssetPaths, MAX_ASSET_BYTES, MAX_TOTAL_ASSET_BYTES, is_asset};
use super::decode::decode;
use super::diagnostics::Diagnostics;
use super::grid_options::GridOptions;
use super::resolve::{Resolver, grid_world, rooms_world};
use super::symbols::Symbols;
use super::syntax::schema::{GridFile, Part, RoomsFile};
use super::syntax::{Document, FileKind, Str};
use crate::base::lang::Lang;
use crate::base::lang::say;
use crate::base::lang::words::{printable, quotable};
use crate::base::problem::{AS_FIELDS, Code, Problem, Source, Span, Spelling};
use crate::world::{Looks, NamedFile, PictureFile, Text, World};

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
type ReadMap = fn(&str, &str, &GridOptions, Spelling, Lang, &mut Vec<String>) -> Result<World, Problem>;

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
    let mut job = Job {
        lang: options.lang,
        options,
        read,
        sources: Vec::new(),
        assets: AssetPaths::default(),
        diagnostics: Diagnostics::default(),
        loaded: Loaded::default(),
    };
    let world = job.load(name, contents);
    let world = job.add_assets(world);
    let (sources, notes) = (Arc::from(job.sources), job.loaded.notes.clone());
    Loaded {
        world: world.map(|world| World {
            sources: Arc::clone(&sources),
            notes,
            spelling: options.spelling,
            ..world
        }),
        problems: job.diagnostics.into_problems(options.lang),
        sources,
        ..job.loaded
    }
}

fn is_ron(name: &str, text: &str, lang: Lang) -> bool {
    let head = || Source::new(name, text[..text.floor_char_boundary(1 << 14)].to_owned());
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        || Document::parse(&head(), 0, lang).kind().is_some()
}

/// One spelling for a path, so that a part cannot be included again under another.
pub fn normalize_path(path: &str) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in Path::new(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}

struct Job<'a> {
    lang: Lang,
    options: &'a Options,
    read: Read<'a>,
    /// The main file, and then its parts.
    sources: Vec<Source>,
    assets: AssetPaths,
    diagnostics: Diagnostics,
    loaded: Loaded,
}

impl Job<'_> {
    fn or_report<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.diagnostics.push(problem)).ok()
    }

    fn resolver(&mut self) -> Resolver<'_> {
        Resolver::new(
            &self.sources,
            self.lang,
            &mut self.diagnostics,
            &mut self.assets,
            &mut self.loaded.symbols,
        )
    }

    fn load(&mut self, name: &str, bytes: &[u8]) -> Option<World> {
        let (lang, decoded) = (self.lang, decode(name, bytes, self.lang, &mut self.loaded.notes));
        let text = self.or_report(decoded)?;
        if !is_ron(name, &text, lang) {
            return self.bare_grid(name, &text, &self.options.grid, self.options.spelling);
        }
        self.add_source(name, text.into_owned())?;
        let document = Document::parse(&self.sources[0], 0, lang);
        let message = match document.kind() {
            Some(FileKind::Rooms) => {
                return document.read(&mut self.diagnostics).and_then(|main| self.rooms(main));
            }
            Some(FileKind::Grid) => {
                return document.read(&mut self.diagnostics).and_then(|file| self.wrapped_grid(&file));
            }
            Some(FileKind::Part) => say!(lang, PartAlone),
            None => say!(lang, NotAWorld),
        };
        let start = document.start();
        self.diagnostics = document.mistakes_before_start();
        if self.diagnostics.is_empty() {
            self.diagnostics.add(&self.sources[0], start, Problem::new(Code::Syntax, message), None);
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

    fn bare_grid(
        &mut self,
        name: &str,
        text: &str,
        options: &GridOptions,
        spelling: Spelling,
    ) -> Option<World> {
        let map = (self.options.read_map)(name, text, options, spelling, self.lang, &mut self.loaded.notes);
        let title = Path::new(name).file_name().map_or(name.into(), |title| title.to_string_lossy());
        Some(World {
            title: Some(Text::literal(&printable(&title), Span::default())),
            ..self.or_report(map)?
        })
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
        match (self.read)(&path) {
            Ok(bytes) => Ok((path, bytes)),
            Err(reason) => Err(self.path_problem(written, Code::Unreadable, reason)),
        }
    }

    /// Reads the pictures and the style sheet even if there is no world, so that their faults are reported with the rest.
    fn add_assets(&mut self, world: Option<World>) -> Option<World> {
        let (lang, paths, mut total) = (self.lang, std::mem::take(&mut self.assets), 0);
        let pictures = paths.pictures.iter().map(|file| {
            let image =
                self.read_asset(file, &mut total, |bytes| assets::read_picture(&file.path, bytes, lang));
            PictureFile { path: file.path.clone(), image }
        });
        let pictures = pictures.collect();
        let style_sheet = paths.style_sheet.and_then(|file| {
            self.read_asset(&file, &mut total, |bytes| {
                assets::read_style_sheet(
                    &file.path,
                    &decode(&file.path, &bytes, lang, &mut Vec::new())?,
                    lang,
                )
            })
        });
        let world = world.filter(|_| self.diagnostics.is_empty())?;
        Some(World {
            looks: Looks { pictures, style_sheet: style_sheet.unwrap_or_default(), ..world.looks },
            ..world
        })
    }

    /// `total` counts the bytes of all assets. Once it is past its limit, no more are read.
    fn read_asset<T>(
        &mut self,
        file: &AssetPath,
        total: &mut usize,
        parse: impl FnOnce(Vec<u8>) -> Result<T, Problem>,
    ) -> Option<T> {
        if !self.options.reads_assets || *total > MAX_TOTAL_ASSET_BYTES {
            return None;
        }
        let (lang, path) = (self.lang, self.path_from_main(&file.path));
        let too_large = |message| Err(Problem::new(Code::TooLarge, message));
        let asset = match (self.read)(&path).inspect(|bytes| *total += bytes.len()) {
            Err(reason) => Err(Problem::new(Code::Unreadable, reason)),
            Ok(bytes) if bytes.len() as u64 > MAX_ASSET_BYTES => too_large(say!(
                lang,
                FileTooLarge,
                file = quotable(&file.path),
                limit = MAX_ASSET_BYTES >> 20
            )),
            Ok(_) if *total > MAX_TOTAL_ASSET_BYTES => {
                too_large(say!(lang, AssetsTooLarge, limit = MAX_TOTAL_ASSET_BYTES >> 20))
            }
            Ok(bytes) => parse(bytes),
        };
        let source = &self.sources[file.span.file as usize];
        asset.map_err(|problem| self.diagnostics.add(source, file.span, problem, None)).ok()
    }

    fn fetch_text(&mut self, written: &Str) -> Option<(String, String)> {
        let text = self.fetch(written).and_then(|(path, bytes)| {
            decode(&path, &bytes, self.lang, &mut self.loaded.notes)
                .map(|text| (path.clone(), text.into_owned()))
        });
        self.or_report(text)
    }

    fn wrapped_grid(&mut self, file: &GridFile) -> Option<World> {
        let (path, text) = self.fetch_text(&file.map)?;
        let bare = self.bare_grid(&path, &text, &grid_world::options(file, &self.options.grid), AS_FIELDS)?;
        let named_files = vec![(file.map.span, NamedFile::Map(path))];
        grid_world::wrap(World { named_files, ..bare }, file, self.resolver())
    }

    fn rooms(&mut self, mut main: RoomsFile) -> Option<World> {
        let mut paths = rustc_hash::FxHashSet::from_iter([normalize_path(&self.sources[0].name)]);
        let mut parts = vec![Some(main.take_contents())];
        for written in &main.include {
            parts.push(if self.diagnostics.is_full() { None } else { self.part(written, &mut paths) });
        }
        // With a part missing, every name that it declares would seem to be a mistake.
        let parts: Vec<Part> = parts.into_iter().collect::<Option<_>>()?;
        let world = rooms_world::assemble(&main, &parts, self.resolver())?;
        self.loaded.walkthroughs = main.walkthroughs.iter().map(|written| self.fetch(written)).collect();
        let parts = main.include.iter().zip((1..).map(NamedFile::Part));
        let walkthroughs = main.walkthroughs.iter().zip((0..).map(NamedFile::Walkthrough));
        let named_files = parts.chain(walkthroughs).map(|(written, file)| (written.span, file)).collect();
        Some(World { named_files, ..world })
    }

    fn part(&mut self, written: &Str, paths: &mut rustc_hash::FxHashSet<PathBuf>) -> Option<Part> {
        let (lang, file, (path, text)) = (self.lang, quotable(written), self.fetch_text(written)?);
        if !paths.insert(normalize_path(&path)) {
            self.diagnostics.push(self.path_problem(
                written,
                Code::Duplicate,
                say!(lang, IncludedTwice, file = file),
            ));
            return Some(Part::default());
        }
        self.add_source(&path, text)?;
        let document = Document::parse(self.sources.last()?, self.sources.len() - 1, lang);
        if document.kind() != Some(FileKind::Part) {
            return self.or_report(Err(self.path_problem(
                written,
                Code::Syntax,
                say!(lang, NotAPart, file = file),
            )));
        }
        let part: Part = document.read(&mut self.diagnostics)?;
        match part.include.first() {
            Some(nested) => {
                self.or_report(Err(self.path_problem(nested, Code::Syntax, say!(lang, PartIncludes))))
            }
            None => Some(part),
        }
    }
}
