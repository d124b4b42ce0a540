//! Builds the one web page that plays a world: a loaded world in, HTML out. Also builds the studio's page.

#[cfg(feature = "cli")]
mod assets;
mod html;
mod looks;
mod pack;
mod page;
mod parts;
#[cfg(feature = "cli")]
mod studio;

use uuid::Uuid;

pub use self::looks::hash_of_looks;
use self::pack::pack;
pub use self::parts::PageParts;
#[cfg(feature = "cli")]
pub use self::studio::{Contents, Seed, StudioPage};
use crate::base::lang::{Lang, say};
use crate::{Code, Header, Problem, World, WorldRef};

/// A phone must hold the world several times over.
const MAX_BYTES: usize = 64 << 20;

/// A loaded world, and how to publish it.
pub struct Export<'a> {
    pub world: &'a World,
    pub parts: &'a PageParts,
    /// The header of the page's saves. It must hold no path of the author's machine.
    pub header: Header,
    /// A short name that is safe in a file name.
    pub slug: &'a str,
    /// The language that the page opens in, whatever the browser's is.
    pub forced_lang: Option<Lang>,
    /// The author's language.
    pub lang: Lang,
}

impl Export<'_> {
    /// The page, or why there can be none.
    pub fn to_html(&self) -> Result<String, Problem> {
        if size(self.world) > MAX_BYTES {
            let message = say!(self.lang, TooLargeToExport, limit = MAX_BYTES >> 20);
            return Err(Problem::new(Code::TooLarge, message));
        }
        let mut languages = self.world.languages();
        if languages.len() < 2 {
            languages = vec![self.forced_lang.or(languages.pop()).unwrap_or(self.lang)];
        }
        languages.sort_by_key(|&offered| Some(offered) != self.forced_lang);
        let ifid = self.world.ifid().map_or_else(|| made_up_ifid(self.world, self.slug), String::from);
        let bundle = pack(self.world, &self.header);
        // Opened as the page will open it, so that a page that could not start is never written.
        let html = bundle.open(self.lang).and_then(|_| Ok(self.render(&bundle, &ifid, &languages)?));
        html.map_err(|error| Problem::new(Code::Unwritable, say!(self.lang, CannotExport, reason = error)))
    }
}

/// About how many bytes the world takes in a page, before compression.
fn size(world: &World) -> usize {
    let sources: usize = world.sources.iter().map(|source| source.text.len()).sum();
    let cells = world.grid().map_or(0, |grid| grid.width() as usize * grid.height() as usize);
    sources + cells + looks::picture_bytes(world) + world.looks.style_sheet.len()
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
