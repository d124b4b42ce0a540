//! Finds the world that an argument or a log means, and loads it.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output::Output;
use super::{bundled, files, paths};
use crate::base::lang::words::{nearest, quotable};
use crate::base::lang::{Lang, say};
use crate::cli::args;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::terminal::problems;
use crate::{GridOptions, Header, Loader, MoveLog, World, WorldRef};

/// The main file of a world that is a folder.
pub const MAIN_FILE: &str = crate::author::studio::MAIN_FILE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorldSource {
    Bundled(&'static str),
    File(PathBuf),
    StandardInput,
}

/// A loaded world, with what a log needs in order to load it again.
#[derive(Clone)]
pub struct Opened {
    pub world: Arc<World>,
    pub origin: WorldSource,
    pub grid: GridOptions,
}

impl WorldSource {
    fn bundled(name: &Path) -> Option<WorldSource> {
        bundled::NAMES.into_iter().find(|known| name == Path::new(known)).map(WorldSource::Bundled)
    }

    /// An existing file wins over a bundled name.
    pub fn of_argument(argument: Option<&Path>, lang: Lang) -> Result<WorldSource, Failure> {
        let path = argument.unwrap_or(Path::new(bundled::DEFAULT));
        let mut with_extension = path.as_os_str().to_owned();
        with_extension.push(".ron");
        if paths::is_standard_stream(path) {
            Ok(WorldSource::StandardInput)
        } else if argument.is_some() && path.join(MAIN_FILE).is_file() {
            Ok(WorldSource::File(path.join(MAIN_FILE)))
        } else if let Some(bundled) =
            WorldSource::bundled(path).filter(|_| argument.is_none() || !path.is_file())
        {
            Ok(bundled)
        } else if !path.is_file() && Path::new(&with_extension).is_file() {
            Ok(WorldSource::File(with_extension.into()))
        } else if path.symlink_metadata().is_ok() {
            Ok(WorldSource::File(path.to_owned()))
        } else {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let help = match nearest(&stem, bundled::NAMES) {
                Some(name) => say!(lang, DidYouMean, name = name),
                None => say!(lang, BundledAre, names = bundled::NAMES.join(", ")),
            };
            Err(Failure::unreadable(say!(lang, NoSuchWorld, name = paths::shown(path)), Some(help)))
        }
    }

    /// The world that is named in the header of the log or transcript at `path`.
    pub fn of_reference(reference: &WorldRef, path: &Path, lang: Lang) -> Result<WorldSource, Failure> {
        let lost = |name| {
            let message = say!(lang, WorldOfLogMissing, file = paths::shown(path), name = name);
            Failure::unreadable(message, Some(say!(lang, PassWorld)))
        };
        match reference {
            WorldRef::Bundled(name) => {
                WorldSource::bundled(name.as_ref()).ok_or_else(|| lost(quotable(name)))
            }
            WorldRef::File { relative, .. } if relative == "-" => {
                if io::stdin().is_terminal() {
                    let message = say!(lang, WorldOfLogWasPiped, file = paths::shown(path));
                    return Err(Failure::unreadable(message, Some(say!(lang, PassWorld))));
                }
                Ok(WorldSource::StandardInput)
            }
            WorldRef::File { relative, absolute } => {
                let (folder, relative) = (path.parent().unwrap_or(Path::new("")), paths::from_text(relative));
                let beside = relative.file_name().map(|name| folder.join(name));
                let found = [folder.join(&relative), paths::from_text(absolute)]
                    .into_iter()
                    .chain(beside)
                    .find(|path| path.is_file());
                found.map(WorldSource::File).ok_or_else(|| lost(paths::shown(&relative)))
            }
        }
    }

    /// How a log or transcript that goes to `output` should name this world.
    fn reference_from(&self, output: &Output) -> WorldRef {
        let canonical = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = output.file().map_or(Path::new("."), |_| paths::folder_of(&output.path));
        let (relative, absolute) = match self {
            WorldSource::Bundled(name) => return WorldRef::Bundled((*name).into()),
            WorldSource::StandardInput => ("-".into(), "-".into()),
            WorldSource::File(file) => {
                let file = canonical(file);
                (pathdiff::diff_paths(&file, canonical(folder)).unwrap_or_else(|| file.clone()), file)
            }
        };
        let relative = paths::to_text(&relative).replace(std::path::MAIN_SEPARATOR, "/");
        WorldRef::File { relative, absolute: paths::to_text(&absolute) }
    }

    pub fn is_same(&self, other: &WorldSource) -> bool {
        match (self, other) {
            (WorldSource::File(a), WorldSource::File(b)) => {
                fs::canonicalize(a).ok() == fs::canonicalize(b).ok()
            }
            _ => self == other,
        }
    }

    /// A short name that is safe in a file name.
    pub fn slug(&self) -> String {
        let name = match self {
            WorldSource::Bundled(name) => return (*name).into(),
            WorldSource::StandardInput => return "map".into(),
            WorldSource::File(path) if path.ends_with(MAIN_FILE) => {
                let folder = paths::folder_of(path);
                fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned())
            }
            WorldSource::File(path) => path.clone(),
        };
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        stem.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
    }

    /// Loads the world. `touched` hears of every file that it needs, even if loading fails.
    pub fn load(
        &self,
        grid: &GridOptions,
        lang: Lang,
        touched: &mut dyn FnMut(&Path),
    ) -> Result<World, Failure> {
        let loader = Loader::new(lang).with_grid_options(grid.clone()).with_spelling(args::as_option);
        let mut fetch = |name: &str| {
            let path = paths::from_text(name);
            touched(&path);
            match self {
                WorldSource::Bundled(_) => bundled::file(name)
                    .map(Vec::from)
                    .ok_or_else(|| Failure::new(say!(lang, NoSuchFile, file = name))),
                WorldSource::File(main) if path == *main => files::read_of_world(&path, lang),
                WorldSource::File(main) => files::read_named_by_world(&path, paths::folder_of(main), lang),
                WorldSource::StandardInput => files::read_named_by_world(&path, Path::new("."), lang),
            }
        };
        let main = match self {
            WorldSource::Bundled(name) => format!("{name}.ron"),
            WorldSource::File(path) => paths::to_text(path),
            WorldSource::StandardInput => "-".into(),
        };
        let contents = match self {
            WorldSource::StandardInput => {
                files::read_standard_input(|head| loader.size_limit("-", head), lang)?
            }
            _ => fetch(&main)?,
        };
        let loaded = loader.load_with(&main, contents, fetch);
        Ok(loaded.inspect_err(|error| problems::notes(error.notes(), lang))?)
    }

    pub fn open(self, grid: GridOptions, walkthroughs: &[PathBuf], lang: Lang) -> Result<Opened, Failure> {
        let mut world = self.load(&grid, lang, &mut |_| {})?;
        for path in walkthroughs {
            let contents = files::read(path, MoveLog::MAX_BYTES, lang)?;
            world = Loader::new(lang).add_walkthrough(world, &path.to_string_lossy(), contents);
        }
        if grid != GridOptions::default() && !world.is_grid() {
            return Err(Failure::new(say!(lang, GridOptionsOnRooms)));
        }
        problems::notes(world.notes(), lang);
        Ok(Opened { world: Arc::new(world), origin: self, grid })
    }
}

impl Opened {
    pub fn from_argument(
        argument: Option<&Path>,
        walkthroughs: &[PathBuf],
        context: &Context,
    ) -> Result<Opened, Failure> {
        let origin = WorldSource::of_argument(argument, context.lang)?;
        origin.open(context.options.grid_options(), walkthroughs, context.lang)
    }

    /// The world for a log: the one given, or else the one that it names.
    pub fn for_log(log: &MoveLog, argument: Option<&Path>, context: &Context) -> Result<Opened, Failure> {
        let (lang, path) = (context.lang, &paths::from_text(log.name()));
        let origin = match (argument, &log.header().world) {
            (Some(_), _) => WorldSource::of_argument(argument, lang)?,
            (None, Some(reference)) => WorldSource::of_reference(reference, path, lang)?,
            (None, None) => return Err(names_no_world(path, lang)),
        };
        origin.open(context.options.grid_options().or(log.header().grid.clone()), &[], lang)
    }

    pub fn header_for(&self, log: &Output) -> Header {
        Header::new(self.origin.reference_from(log), &self.world, self.grid.clone())
    }
}

/// For a log or transcript whose world must be given on the command line.
pub fn names_no_world(path: &Path, lang: Lang) -> Failure {
    Failure::with_help(say!(lang, LogNamesNoWorld, file = paths::shown(path)), say!(lang, PassWorld))
}
