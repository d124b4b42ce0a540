//! The way in: loads a world, and plays the walkthroughs that it lists.

use std::fmt::Display;

use crate::lang::Lang;
use crate::load::{GridOptions, LoadError, load, size_limit};
use crate::problem::{AS_FIELDS, Spelling};
use crate::say;
use crate::session::with_walkthroughs;
use crate::world::World;

/// Loads worlds from the contents of files. It reads nothing itself.
#[derive(Clone, Debug)]
pub struct Loader {
    lang: Lang,
    grid_options: GridOptions,
    spelling: Spelling,
}

impl Default for Loader {
    fn default() -> Loader {
        Loader::new(Lang::default())
    }
}

impl Loader {
    /// A loader whose messages are in this language.
    pub fn new(lang: Lang) -> Loader {
        Loader { lang, grid_options: GridOptions::default(), spelling: AS_FIELDS }
    }

    /// Has messages write their [`Advice`](crate::Advice) this way, where no world file could hold it.
    #[must_use]
    pub fn with_spelling(self, spelling: Spelling) -> Loader {
        Loader { spelling, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_grid_options(self, grid_options: GridOptions) -> Loader {
        Loader { grid_options, ..self }
    }

    /// The most bytes that a file may have, judging by its name and how it starts.
    #[doc(hidden)]
    pub fn size_limit(&self, name: &str, head: &[u8]) -> u64 {
        size_limit(name, head, self.lang)
    }

    /// Loads a RON world or a map that needs no other file. `name` is the file's name, for messages.
    ///
    /// # Errors
    /// If the file is not a valid world, or names another file.
    pub fn load(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<World, LoadError> {
        self.load_with(name, contents, |_| Err(say!(self.lang, NoOtherFiles)))
    }

    /// Loads a world, and calls `read` with the path of each part, map or walkthrough that it names. That path starts with
    /// the folder in `name`.
    ///
    /// # Errors
    /// If the files are not a valid world, or `read` fails for a part or a map.
    pub fn load_with<E: Display>(
        &self,
        name: &str,
        contents: impl AsRef<[u8]>,
        mut read: impl FnMut(&str) -> Result<Vec<u8>, E>,
    ) -> Result<World, LoadError> {
        let read = &mut |path: &str| read(path).map_err(|error| error.to_string());
        let (world, walkthroughs) =
            load(name, contents.as_ref(), self.lang, &self.grid_options, self.spelling, read)?;
        Ok(with_walkthroughs(world, walkthroughs, self.lang))
    }

    /// Gives the world one more walkthrough: a move log or a transcript that should win it. [`check`](crate::check)
    /// reports one that does not.
    #[must_use]
    pub fn add_walkthrough(&self, world: World, name: &str, contents: impl Into<Vec<u8>>) -> World {
        with_walkthroughs(world, vec![Ok((name.to_owned(), contents.into()))], self.lang)
    }
}
