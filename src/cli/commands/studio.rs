//! `studio`: makes one web page in which worlds are written.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::new;
use crate::GridOptions;
use crate::author::export::{Contents, Seed, StudioPage};
use crate::author::ide::kind_of_text;
use crate::base::lang::{Lang, say};
use crate::cli::args;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::output::Output;
use crate::cli::storage::worlds::{MAIN_FILE, WorldSource};
use crate::cli::storage::{bundled, files, paths};
use crate::load::{decode, is_asset, normalize_path};

pub fn run(args: &args::Studio, context: &mut Context) -> Result<ExitStatus, Failure> {
    let lang = context.lang;
    let source =
        args.world.as_deref().map(|world| WorldSource::of_argument(Some(world), lang)).transpose()?;
    let world = source.map(|source| seed(&source, lang)).transpose()?;
    let path = args.output.clone().unwrap_or_else(|| "studio.html".into());
    let output = Output::for_result(Some(&path), args.force, lang)?;

    let examples = bundled::NAMES.into_iter().map(|name| seed(&WorldSource::Bundled(name), lang));
    // The comment above it is about the command line.
    let template = &new::WORLD[new::WORLD.find("Rooms(").unwrap_or(0)..];
    let files = [(MAIN_FILE, template), (new::TEST_FILE, new::TEST)];
    let files = files.map(|(path, text)| (path.to_owned(), Contents::Text(text.into()))).into();
    let page = StudioPage {
        world,
        template: Seed { name: "untitled".into(), title: String::new(), files },
        examples: examples.collect::<Result<_, _>>()?,
        forced_lang: context.options.lang,
    };
    let html = page.to_html()?;
    output.write(lang, &|out| out.write_all(html.as_bytes()))?;
    if !paths::is_standard_stream(&path) {
        let kilobytes = html.len().div_ceil(1000);
        context.screen.line(say!(lang, WroteStudio, file = paths::shown(&path), size = kilobytes))?;
    }
    Ok(ExitStatus::Yes)
}

/// The files that a world names, and the transcripts in its folder. The world need not load: the studio is a place to
/// mend it.
fn seed(source: &WorldSource, lang: Lang) -> Result<Seed, Failure> {
    let needs_ron = || Failure::new(say!(lang, StudioNeedsRon));
    let main = match source {
        WorldSource::Bundled(name) => PathBuf::from(format!("{name}.ron")),
        WorldSource::File(path) => path.clone(),
        WorldSource::StandardInput => return Err(needs_ron()),
    };
    let folder = main.parent().unwrap_or(Path::new(""));
    let read = |path: &Path| match source {
        WorldSource::Bundled(_) => Ok(bundled::file(&paths::to_text(path)).unwrap_or_default().into()),
        _ => files::read_named_by_world(path, paths::folder_of(&main), lang),
    };
    let text = decode(MAIN_FILE, &read(&main)?, lang, &mut Vec::new())?.into_owned();
    if paths::extension(&main) != "ron" && kind_of_text(&text).is_none() {
        return Err(needs_ron());
    }

    let mut named = Vec::new();
    let world = source.load(&GridOptions::default(), lang, &mut |path| named.push(path.to_owned()));
    if main.ends_with(MAIN_FILE) {
        let beside = fs::read_dir(paths::folder_of(&main)).into_iter().flatten().flatten();
        let beside = beside.map(|entry| folder.join(entry.file_name()));
        named.extend(beside.filter(|path| paths::extension(path) == "transcript"));
    }
    let mut files = BTreeMap::from([(MAIN_FILE.to_owned(), Contents::Text(text))]);
    for path in named.iter().filter(|path| **path != main) {
        let name = path.strip_prefix(folder).map(normalize_path).ok();
        let name =
            name.filter(|name| name.is_relative() && !name.starts_with("..") && name != Path::new(MAIN_FILE));
        let name = name.ok_or_else(|| Failure::new(say!(lang, OutsideProject, file = paths::shown(path))))?;
        let name = name.to_string_lossy().replace('\\', "/");
        // The studio tells of a missing file where the world names it.
        if matches!(source, WorldSource::Bundled(_)) || path.exists() {
            files.insert(name.clone(), contents(&name, &read(path)?, lang));
        }
    }
    let title = world.map_or_else(|_| String::new(), |world| world.title(lang).to_owned());
    Ok(Seed { name: source.slug(), title, files })
}

/// Text is decoded here, since the studio's engine reads only UTF-8.
fn contents(name: &str, bytes: &[u8], lang: Lang) -> Contents {
    match (!is_asset(name)).then(|| decode(name, bytes, lang, &mut Vec::new())) {
        Some(Ok(text)) => Contents::Text(text.into_owned()),
        _ => Contents::bytes(bytes),
    }
}
