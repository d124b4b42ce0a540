//! Builds the one web page that plays a world: the world's files in, HTML out.

mod assets;
mod bundle;
mod page;

use std::io;

use uuid::Uuid;

use self::bundle::Bundle;
use self::page::Page;
use crate::{GridOptions, Header, Lang, World, WorldRef};

/// A loaded world, and how to publish it.
pub struct Export<'a> {
    /// The world that `files` gave.
    pub world: &'a World,
    /// The path and contents of each file that the loader read, the main one first.
    pub files: &'a [(String, Vec<u8>)],
    /// How the page's saves name the world. It must hold no path of the author's machine.
    pub reference: WorldRef,
    /// The options that the world was loaded with.
    pub grid: &'a GridOptions,
    /// A short name that is safe in a file name.
    pub slug: &'a str,
    /// The language that the page opens in, whatever the browser's is.
    pub forced_lang: Option<Lang>,
    /// The author's language.
    pub lang: Lang,
}

impl Export<'_> {
    /// The page.
    pub fn to_html(&self) -> io::Result<String> {
        let mut languages = self.world.languages();
        if languages.len() < 2 {
            languages = vec![self.forced_lang.or(languages.pop()).unwrap_or(self.lang)];
        }
        languages.sort_by_key(|&offered| Some(offered) != self.forced_lang);
        let page = Page {
            world: self.world,
            ifid: &self.world.ifid().map_or_else(|| made_up_ifid(self.world, self.slug), String::from),
            slug: self.slug,
            languages: &languages,
            follows_browser: self.forced_lang.is_none(),
        };
        let header = Header::new(self.reference.clone(), self.world, self.grid.clone());
        page.render(&Bundle::new(self.files, &header, self.lang))
    }
}

/// The same for each export of a game, since its saves are kept under it. A map has no saves worth keeping once it
/// has changed, and often no name of its own.
fn made_up_ifid(world: &World, slug: &str) -> String {
    let lang = Lang::English;
    let mut name = [slug, world.title(lang), world.author(lang).unwrap_or("")].join("\n");
    if world.is_grid() {
        name += &Header::new(WorldRef::Bundled(String::new()), world, Default::default()).to_string();
    }
    format!("{:X}", Uuid::new_v5(&Uuid::NAMESPACE_OID, name.as_bytes()))
}
