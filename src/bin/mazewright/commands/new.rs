//! `new`: starts a world.

use std::fs;

use mazewright::unstable::{printable, say};

use crate::args::New;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::files::{self, Existing};
use crate::worlds::MAIN_FILE;

const WORLD: &str = include_str!("../../../../templates/world.ron");
const TEST: &str = include_str!("../../../../templates/win.transcript");

pub fn run(args: &New, context: &mut Context) -> Result<Exit, Failure> {
    let (lang, folder) = (context.lang, &args.name);
    let is_empty_folder = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty_folder {
        return Err(Failure::with_help(
            say!(lang, FileExists, file = files::shown(folder)),
            say!(lang, ChooseAnotherName),
        ));
    }
    fs::create_dir_all(folder).map_err(|error| files::cannot_write(folder, &error, lang))?;
    let name = fs::canonicalize(folder)
        .unwrap_or_default()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let title =
        printable(&name).replace('\\', "\\\\").replace('"', "\\\"").replace('{', "{{").replace('}', "}}");
    for (file, text) in
        [(MAIN_FILE, WORLD.replacen("Untitled", &title, 1)), ("win.transcript", TEST.to_owned())]
    {
        files::save(&folder.join(file), Existing::Keep, lang, |out| out.write_all(text.as_bytes()))?;
    }
    context.screen.line(say!(
        lang,
        Created,
        folder = as_argument(&files::shown(folder)),
        file = files::shown(&folder.join(MAIN_FILE))
    ))?;
    Ok(Exit::Yes)
}

/// Quoted if need be, so that the commands suggested can be pasted into a shell.
fn as_argument(path: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "_-./:".contains(c) || c == std::path::MAIN_SEPARATOR;
    if path.chars().all(is_safe) {
        path.to_owned()
    } else if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}
