//! The way in: loads a world, lints it, and plays the walkthroughs that it lists.

use std::fmt::Display;

use crate::author::workbench::with_walkthroughs;
use crate::base::lang::{Lang, say};
use crate::base::problem::{AS_FIELDS, Problem, Spelling};
use crate::load::{GridOptions, Loaded, Options, Symbol, load, size_limit};
use crate::prove::lints;
use crate::world::World;

/// Loads worlds from the contents of files. It reads nothing itself.
#[derive(Clone, Debug)]
pub struct Loader(Options);

impl Default for Loader {
    fn default() -> Loader {
        Loader::new(Lang::default())
    }
}

impl Loader {
    /// A loader whose messages are in this language.
    pub fn new(lang: Lang) -> Loader {
        Loader(Options {
            lang,
            grid: GridOptions::default(),
            spelling: AS_FIELDS,
            read_map: crate::grid::read_map,
            reads_assets: true,
        })
    }

    /// Has messages about the world write their [`Advice`](crate::Advice) this way. A `Grid(…)` file is still told
    /// of its own fields.
    #[must_use]
    pub fn with_spelling(self, spelling: Spelling) -> Loader {
        Loader(Options { spelling, ..self.0 })
    }

    /// Reads maps with these options, which override those of a `Grid(…)` file.
    #[must_use]
    pub fn with_grid_options(self, grid: GridOptions) -> Loader {
        Loader(Options { grid, ..self.0 })
    }

    /// Leaves pictures and the style sheet unread.
    pub(crate) fn without_assets(self) -> Loader {
        Loader(Options { reads_assets: false, ..self.0 })
    }

    /// The most bytes that a file may have, judging by its name and how it starts.
    pub fn size_limit(&self, name: &str, head: &[u8]) -> u64 {
        size_limit(name, head, self.0.lang)
    }

    /// Loads a RON world or a map that needs no other file. `name` is the file's name, for messages.
    ///
    /// # Errors
    /// If the file is not a valid world, or names another file.
    pub fn load(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<World, LoadError> {
        self.load_with(name, contents, |_| Err(say!(self.0.lang, NoOtherFiles)))
    }

    /// Loads a world, and calls `read` with the path of each part, map, walkthrough, picture or style sheet that it names.
    /// That path starts with the folder in `name`.
    ///
    /// # Errors
    /// If the files are not a valid world, or `read` fails for any but a walkthrough.
    pub fn load_with<E: Display>(
        &self,
        name: &str,
        contents: impl AsRef<[u8]>,
        read: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<World, LoadError> {
        Analysis(self.run(name, contents.as_ref(), read)).into_world()
    }

    /// As [`Loader::load_with`], but tells all that was found, whether or not the world is sound. The prover is not
    /// run, so this is quick enough for every edit.
    pub fn analyse<E: Display>(
        &self,
        name: &str,
        contents: impl AsRef<[u8]>,
        read: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Analysis {
        let mut loaded = self.run(name, contents.as_ref(), read);
        loaded.symbols.references.sort_unstable();
        loaded.symbols.references.dedup();
        if let Some(world) = &loaded.world {
            loaded.problems.extend(world.failing_walkthroughs().cloned().chain(lints(world, self.0.lang)));
        }
        Analysis(loaded)
    }

    fn run<E: Display>(
        &self,
        name: &str,
        contents: &[u8],
        mut read: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Loaded {
        let mut loaded =
            load(name, contents, &self.0, &mut |path| read(path).map_err(|error| error.to_string()));
        let walkthroughs = std::mem::take(&mut loaded.walkthroughs);
        loaded.world = loaded.world.map(|world| with_walkthroughs(world, walkthroughs, self.0.lang));
        loaded
    }

    /// Gives the world one more walkthrough: a move log or a transcript that should win it. [`check`](crate::check)
    /// reports one that does not.
    #[must_use]
    pub fn add_walkthrough(&self, world: World, name: &str, contents: impl Into<Vec<u8>>) -> World {
        with_walkthroughs(world, vec![Ok((name.to_owned(), contents.into()))], self.0.lang)
    }
}

/// What [`Loader::analyse`] found.
#[derive(Clone, Debug)]
pub struct Analysis(pub(crate) Loaded);

impl Analysis {
    /// The world, if it is sound.
    pub fn world(&self) -> Option<&World> {
        self.0.world.as_ref()
    }

    /// The world, or what stops it from loading.
    ///
    /// # Errors
    /// If it is not sound.
    pub fn into_world(self) -> Result<World, LoadError> {
        let Loaded { world, problems, notes, .. } = self.0;
        world.ok_or(LoadError { problems, notes })
    }

    /// Every mistake, in file order. For a sound world: the walkthroughs that fail, and then the lints.
    pub fn problems(&self) -> &[Problem] {
        &self.0.problems
    }

    /// Each id that is defined, as far as the files could be read.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        self.0.symbols.iter(&self.0.sources)
    }
}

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
}
