//! The way in: tells the kinds of file apart, and fetches the files that a world names.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use super::decode::decode;
use super::grid_options::GridOptions;
use super::map;
use super::resolver::Resolver;
use super::schema::{GridFile, Part, RoomsFile};
use super::syntax::{check_version, parse};
use super::tokens::{file_kind, tokens};
use super::{grid_world, rooms_world};
use crate::lang::Lang;
use crate::lang::words::{printable, quotable};
use crate::problem::{AS_FIELDS, Code, Problem, Source, Spelling};
use crate::say;
use crate::world::World;

const MAX_RON_BYTES: u64 = 64 << 20;
const MAX_MAP_BYTES: u64 = 1 << 30;

/// Everything that stops a world from loading.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct LoadError {
    problems: Vec<Problem>,
    notes: Vec<String>,
}

impl LoadError {
    /// The problems, in file order. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// What had been assumed by then, such as a file's encoding, and may be the real cause.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn of(problems: Vec<Problem>) -> LoadError {
        LoadError { problems, notes: Vec::new() }
    }
}

#[doc(hidden)]
impl From<Problem> for LoadError {
    fn from(problem: Problem) -> LoadError {
        LoadError::of(vec![problem])
    }
}

type Read<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

/// A file that a world names, with its path; or why it cannot be read.
pub type Fetched = Result<(String, Vec<u8>), Problem>;

/// The most bytes that a file may have, judging by its name and how it starts.
pub fn size_limit(name: &str, head: &[u8], lang: Lang) -> u64 {
    // The head may end inside a character.
    let mut heads = (0..4).filter_map(|cut| head.get(..head.len().checked_sub(cut)?));
    let text = heads.find_map(|head| decode(name, head, lang, &mut Vec::new()).ok());
    let text = text.unwrap_or_else(|| String::from_utf8_lossy(head));
    if is_ron(name, &text) { MAX_RON_BYTES } else { MAX_MAP_BYTES }
}

/// Gives the world, and the walkthroughs that it lists.
pub fn load(
    name: &str,
    contents: &[u8],
    lang: Lang,
    grid_options: &GridOptions,
    spelling: Spelling,
    read: Read,
) -> Result<(World, Vec<Fetched>), LoadError> {
    let mut job = Job { lang, grid_options, spelling, read, notes: Vec::new(), walkthroughs: Vec::new() };
    match job.load(name, contents) {
        Ok(world) => Ok((World { notes: job.notes, ..world }, job.walkthroughs)),
        Err(error) => Err(LoadError { notes: job.notes, ..error }),
    }
}

fn is_ron(name: &str, text: &str) -> bool {
    let head = &text[..(0..=text.len().min(1 << 16)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)];
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        || file_kind(head).is_some_and(|kind| ["Rooms", "Grid", "Part"].contains(&kind.text))
}

/// One spelling for a path, so that a part cannot be included again under another.
fn plainest(path: &str) -> PathBuf {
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
    grid_options: &'a GridOptions,
    spelling: Spelling,
    read: Read<'a>,
    notes: Vec<String>,
    walkthroughs: Vec<Fetched>,
}

impl Job<'_> {
    fn load(&mut self, name: &str, bytes: &[u8]) -> Result<World, LoadError> {
        let lang = self.lang;
        let text = decode(name, bytes, lang, &mut self.notes)?;
        if !is_ron(name, &text) {
            return Ok(self.bare_grid(name, &text, self.grid_options)?);
        }
        let source = self.ron_source(name, text)?;
        let (mut world, sources) = match file_kind(&source.text).map(|kind| kind.text) {
            Some("Rooms") => self.rooms(source)?,
            Some("Grid") => self.wrapped_grid(source)?,
            kind => {
                let message =
                    if kind == Some("Part") { say!(lang, PartAlone) } else { say!(lang, NotAWorld) };
                let (offset, length) =
                    tokens(&source.text).next().map_or((0, 0), |token| (token.offset, token.text.len()));
                return Err(Problem::new(Code::Syntax, message).at(source.locate(offset, length)).into());
            }
        };
        world.sources = sources;
        Ok(world)
    }

    fn ron_source(&self, name: &str, text: Cow<str>) -> Result<Source, Problem> {
        if text.len() as u64 > MAX_RON_BYTES {
            return Err(Problem::new(
                Code::TooLarge,
                say!(self.lang, FileTooLarge, file = name, limit = MAX_RON_BYTES >> 20),
            ));
        }
        Ok(Source::new(name, text.into_owned()))
    }

    fn bare_grid(&mut self, name: &str, text: &str, options: &GridOptions) -> Result<World, Problem> {
        let map = map::read(name, text, options, self.spelling, self.lang, &mut self.notes)?;
        let title = Path::new(name).file_name().map_or(name.into(), |title| title.to_string_lossy());
        Ok(grid_world::from_map(&printable(&title), map))
    }

    /// A problem with a path that is written in `source`.
    fn path_problem(&self, source: &Source, written: &str, code: Code, message: String) -> Problem {
        Problem::new(code, message).at(Resolver::new(&[source], self.lang).span(written).locate_in(source))
    }

    /// Reads a file that `source` names, and gives its path too.
    fn fetch(&mut self, source: &Source, written: &str) -> Fetched {
        let folder = Path::new(&source.name).parent().unwrap_or(Path::new(""));
        let path =
            folder.join(written.replace('\\', "/").trim_start_matches("./")).to_string_lossy().into_owned();
        match (self.read)(&path) {
            Ok(bytes) => Ok((path, bytes)),
            Err(reason) => Err(self.path_problem(source, written, Code::Unreadable, reason)),
        }
    }

    fn wrapped_grid(&mut self, source: Source) -> Result<(World, Vec<Source>), LoadError> {
        let (lang, sources) = (self.lang, vec![source]);
        let file: GridFile = parse(&sources[0], lang)?;
        check_version(&sources[0], Some(file.version), lang)?;
        let (path, bytes) = self.fetch(&sources[0], &file.map)?;
        let text = decode(&path, &bytes, lang, &mut self.notes)?;
        self.spelling = AS_FIELDS;
        let bare = self.bare_grid(&path, &text, &grid_world::options(&file, self.grid_options))?;
        let world = grid_world::wrap(bare, &file, &[&sources[0]], lang).map_err(LoadError::of)?;
        Ok((world, sources))
    }

    fn rooms(&mut self, source: Source) -> Result<(World, Vec<Source>), LoadError> {
        let lang = self.lang;
        let mut main: RoomsFile = parse(&source, lang)?;
        check_version(&source, Some(main.version), lang)?;
        let included = self.included(&source, &main)?;
        let mut parts = vec![main.take_contents()];
        let mut problems = Vec::new();
        for source in &included {
            match self.part(source) {
                Ok(part) => parts.push(part),
                Err(problem) => problems.push(problem),
            }
        }
        if !problems.is_empty() {
            return Err(LoadError::of(problems));
        }
        let sources: Vec<&Source> = [&source].into_iter().chain(&included).collect();
        let world = rooms_world::assemble(&main, &parts, &sources, lang).map_err(LoadError::of)?;
        self.walkthroughs = main.walkthroughs.iter().map(|written| self.fetch(&source, written)).collect();
        drop((main, parts));
        Ok((world, [source].into_iter().chain(included).collect()))
    }

    fn included(&mut self, source: &Source, main: &RoomsFile) -> Result<Vec<Source>, Problem> {
        let lang = self.lang;
        let mut paths = rustc_hash::FxHashSet::from_iter([plainest(&source.name)]);
        let mut sources = Vec::new();
        for written in &main.include {
            let (path, bytes) = self.fetch(source, written)?;
            if !paths.insert(plainest(&path)) {
                return Err(self.path_problem(
                    source,
                    written,
                    Code::Duplicate,
                    say!(lang, IncludedTwice, file = quotable(written)),
                ));
            }
            let text = decode(&path, &bytes, lang, &mut self.notes)?;
            if file_kind(&text).is_none_or(|kind| kind.text != "Part") {
                return Err(self.path_problem(
                    source,
                    written,
                    Code::Syntax,
                    say!(lang, NotAPart, file = quotable(written)),
                ));
            }
            sources.push(self.ron_source(&path, text)?);
        }
        Ok(sources)
    }

    fn part<'s>(&self, source: &'s Source) -> Result<Part<'s>, Problem> {
        let part: Part = parse(source, self.lang)?;
        check_version(source, part.version, self.lang)?;
        match part.include.first() {
            Some(written) => {
                Err(self.path_problem(source, written, Code::Syntax, say!(self.lang, PartIncludes)))
            }
            None => Ok(part),
        }
    }
}
