//! `new`: starts a world.

use std::fs;
use std::path::Path;

use crate::base::lang::words::printable;
use crate::base::lang::{Lang, say};
use crate::cli::args::{New, as_argument};
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::output::{Output, Replaces, cannot_write, clear_drafts};
use crate::cli::storage::paths;
use crate::cli::storage::worlds::MAIN_FILE;

pub const TEST_FILE: &str = "win.transcript";
const BLANK_IFID: &str = "00000000-0000-4000-8000-000000000000";
pub const WORLD: &str = include_str!("../../../templates/world.ron");
pub const TEST: &str = include_str!("../../../templates/win.transcript");

pub fn run(args: &New, context: &mut Context) -> Result<ExitStatus, Failure> {
    let (lang, folder) = (context.lang, &args.name);
    clear_drafts(folder);
    let is_empty_folder = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty_folder {
        let message = say!(lang, FileExists, file = paths::shown(folder));
        return Err(Failure::with_help(message, say!(lang, ChooseAnotherName)));
    }
    let new_folders: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    fill(folder, lang).inspect_err(|_| {
        // Half a world would stand in the way of the next try.
        let _ = fs::remove_file(folder.join(TEST_FILE));
        for folder in new_folders {
            let _ = fs::remove_dir(folder);
        }
    })?;
    let file = paths::shown(&folder.join(MAIN_FILE));
    context.screen.line(say!(lang, Created, folder = as_argument(&paths::shown(folder)), file = file))?;
    Ok(ExitStatus::Yes)
}

fn fill(folder: &Path, lang: Lang) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error, lang))?;
    let whole_path = fs::canonicalize(folder).unwrap_or_default();
    let name = whole_path.file_name().unwrap_or_default().to_string_lossy();
    let title =
        printable(&name).replace('\\', "\\\\").replace('"', "\\\"").replace('{', "{{").replace('}', "}}");
    let world =
        WORLD.replacen(BLANK_IFID, &format!("{:X}", uuid::Uuid::new_v4()), 1).replacen("Untitled", &title, 1);
    [(TEST_FILE, TEST), (MAIN_FILE, &world)].into_iter().try_for_each(|(file, text)| {
        Output::claim(&folder.join(file), Replaces::Nothing, lang)?
            .write(lang, &|out| out.write_all(text.as_bytes()))
    })
}
