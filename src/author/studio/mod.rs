//! What the studio asks about a project whose files are in memory. `web/binding` carries the requests.

mod drawing;
mod files;
mod listing;
mod proof;
mod replay;

use std::error::Error;

use serde_json::{Value, json};

use self::files::FilesInMemory;
pub use self::listing::add_to_list;
pub use self::replay::{Replay, replay};
pub use crate::author::export::PageParts;
use crate::author::export::{Export, hash_of_looks};
use crate::author::lsp::{Files, Input, Output, Server};
use crate::base::problem::Spelling;
use crate::{Advice, Budget, Header, Lang, LoadError, Loader, World, WorldRef};

/// A project is a folder, as the command line takes it.
pub const MAIN_FILE: &str = "world.ron";

const SPELLING: Spelling = |advice| match advice {
    Advice::Memory => "mazewright check --memory".into(),
    _ => advice.to_string(),
};

/// One project, with its language server.
pub struct Studio {
    /// The name of its folder.
    slug: String,
    lang: Lang,
    files: FilesInMemory,
    server: Server,
}

impl Studio {
    /// A project with no files yet.
    pub fn new(slug: String, lang: Lang) -> Studio {
        let files = FilesInMemory::new(lang);
        Studio { slug, lang, server: Server::new(files.clone(), lang, SPELLING), files }
    }

    /// Adds or replaces a file, or with `None` removes it.
    pub fn write(&mut self, path: String, contents: Option<Vec<u8>>) {
        self.files.write(path, contents);
    }

    /// Gives the language server some messages, and gives all that it says in return.
    pub fn serve(&mut self, messages: Vec<String>) -> Vec<String> {
        let inputs = messages.into_iter().map(|message| Input::Message(message.into())).chain([Input::Idle]);
        let said = |output| if let Output::Message(message) = output { Some(message) } else { None };
        inputs.flat_map(|input| self.server.handle(input)).filter_map(said).collect()
    }

    fn loader(&self) -> Loader {
        Loader::new(self.lang).with_spelling(SPELLING)
    }

    fn load(&self, loader: &Loader) -> Result<World, LoadError> {
        let main = self.files.read(MAIN_FILE).unwrap_or_default();
        loader.load_with(MAIN_FILE, main, |path| self.files.read(path))
    }

    fn header(&self, world: &World) -> Header {
        let path = format!("{}/{MAIN_FILE}", self.slug);
        Header::new(WorldRef::File { relative: path.clone(), absolute: path }, world, Default::default())
    }

    /// The world as a page plays it, which needs no pictures, and the header for its saves.
    pub fn open(&self) -> Result<(World, Header), LoadError> {
        let world = self.load(&self.loader().without_assets())?;
        let header = self.header(&world);
        Ok((world, header))
    }

    /// Why the world does not load. Or else its map, and a key that changes whenever its page must be made anew.
    pub fn survey(&self) -> Value {
        match self.load(&self.loader()) {
            Ok(world) => {
                let key = hash_of_looks(&world).to_string();
                json!({"problems": [], "looks": key, "map": drawing::draw(&world, None, self.lang)})
            }
            Err(error) => json!({"problems": error.problems(), "looks": null, "map": null}),
        }
    }

    /// The page that `export` makes of the project. A preview of a world in both languages opens in the author's.
    pub fn export(&self, parts: &PageParts, is_preview: bool) -> Result<String, Box<dyn Error>> {
        let (world, lang) = (&self.load(&self.loader())?, self.lang);
        let forced_lang = Some(lang).filter(|_| is_preview && world.languages().len() > 1);
        let export = Export { world, parts, header: self.header(world), slug: &self.slug, forced_lang, lang };
        Ok(export.to_html()?)
    }

    /// The report of `check`, with the map that marks its findings.
    pub fn check(&self, budget: &mut Budget) -> Result<Value, LoadError> {
        Ok(proof::report(&self.open()?.0, self.lang, budget))
    }

    /// The commands of a win, if one is found.
    pub fn solve(&self, budget: Budget) -> Result<Option<Vec<String>>, LoadError> {
        Ok(proof::win(&self.open()?.0, budget))
    }
}
