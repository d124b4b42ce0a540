//! `export`: makes one web page that plays a world.

mod page;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use mazewright::unstable::tools::decode;
use mazewright::{Header, Lang, World, WorldRef};
use serde::Serialize;
use uuid::Uuid;

use self::page::Page;
use crate::args::Export;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::lang::say;
use crate::storage::output::{Output, cannot_write};
use crate::storage::paths;
use crate::storage::worlds::{MAIN_FILE, Opened, Origin};
use crate::terminal::problems;

/// A phone must hold the world's text several times over.
const MAX_BYTES: usize = 64 << 20;

/// What `web/binding` opens. It holds no path of the author's machine.
#[derive(Serialize)]
struct Bundle {
    main: String,
    files: BTreeMap<String, String>,
    /// How each save starts.
    header: String,
}

pub fn run(args: &Export, context: &mut Context) -> Result<Exit, Failure> {
    let (lang, mut files) = (context.lang, Vec::new());
    let origin = Origin::of_argument(args.world.as_deref(), lang)?;
    let mut copy = |name: &str, bytes: &[u8]| files.push((PathBuf::from(name), bytes.to_vec()));
    let opened = origin.open_with(context.options.grid_options(), &[], lang, &mut copy)?;
    if files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_BYTES {
        return Err(Failure::new(say!(lang, TooLargeToExport, limit = MAX_BYTES >> 20)));
    }
    let (world, slug) = (&*opened.world, opened.origin.slug());
    let path = args.output.clone().unwrap_or_else(|| format!("{slug}.html").into());
    let output = Output::for_result(Some(&path), args.force, lang)?;

    let mut languages = world.languages();
    if languages.len() < 2 {
        languages = vec![context.options.lang.or(languages.pop()).unwrap_or(lang)];
    }
    languages.sort_by_key(|&offered| Some(offered) != context.options.lang);
    let page = Page {
        world,
        ifid: &world.ifid().map_or_else(|| made_up_ifid(world, &slug), String::from),
        slug: &slug,
        languages: &languages,
        follows_browser: context.options.lang.is_none(),
    };
    let html =
        page.render(&bundle(&opened, &files, lang)).map_err(|error| cannot_write(&path, &error, lang))?;
    output.write(lang, &|out| out.write_all(html.as_bytes()))?;
    if let Some(problem) = world.failing_walkthroughs().next() {
        problems::note(&problem.to_string(), lang);
    }
    if !paths::is_standard_stream(&path) {
        context.screen.line(say!(
            lang,
            Exported,
            file = paths::shown(&path),
            size = html.len().div_ceil(1000)
        ))?;
    }
    Ok(Exit::Yes)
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

fn bundle(opened: &Opened, files: &[(PathBuf, Vec<u8>)], lang: Lang) -> Bundle {
    let folder = files.first().and_then(|(main, _)| main.parent()).unwrap_or(Path::new(""));
    let name = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned();
    let main = files.first().map(|(main, _)| name(main)).unwrap_or_default();
    let texts = files.iter().filter_map(|(path, bytes)| {
        // Only a walkthrough can fail here, and the game plays without it.
        let text = decode(&name(path), bytes, lang, &mut Vec::new()).ok()?;
        let is_private = |line: &&str| Header::starts(text.as_bytes()) && line.starts_with("# world-");
        Some((name(path), text.split_inclusive('\n').filter(|line| !is_private(line)).collect()))
    });
    let reference = match &opened.origin {
        Origin::Bundled(name) => WorldRef::Bundled((*name).into()),
        origin => {
            let path = if main == MAIN_FILE { format!("{}/{main}", origin.slug()) } else { main.clone() };
            WorldRef::File { relative: path.clone(), absolute: path }
        }
    };
    let header = Header::new(reference, &opened.world, opened.grid.clone()).to_string();
    Bundle { files: texts.collect(), main, header }
}
