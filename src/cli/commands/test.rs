//! `test`: runs transcripts.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::author::workbench::{Coverage, Difference, Transcript};
use crate::base::lang::words::printable;
use crate::{Lang, MoveLog, WorldRef};
use anstyle::AnsiColor;
use similar::{ChangeTag, TextDiff};

use crate::base::lang::say;
use crate::cli::args::Test;
use crate::cli::context::Context;
use crate::cli::failure::{Exit, Failure};
use crate::cli::storage::output::{Output, Replaces, is_named_as_transcript};
use crate::cli::storage::worlds::{MAIN_FILE, Opened, Origin};
use crate::cli::storage::{files, paths};
use crate::cli::terminal::problems;

/// After one wrong turn every later step differs too, so only the first few are shown.
const MOST_SHOWN: usize = 3;

pub fn run(args: &Test, context: &mut Context) -> Result<Exit, Failure> {
    let lang = context.lang;
    let mut worlds: Vec<(Opened, Coverage)> = Vec::new();
    let (mut passed, mut failed, mut exit) = (0, 0, Exit::Yes);
    for path in
        args.paths.iter().map(|path| transcripts_in(path, lang)).collect::<Result<Vec<_>, _>>()?.concat()
    {
        match run_one(&path, args, &mut worlds, context) {
            Ok(true) => passed += 1,
            Ok(false) => failed += 1,
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => {
                context.screen.flush()?;
                (failed, exit) = (failed + 1, failure.report(lang));
            }
        }
    }
    for (opened, coverage) in worlds.iter().filter(|_| args.coverage) {
        coverage.report(&opened.world, lang).iter().try_for_each(|line| context.screen.line(line))?;
    }
    context.screen.line(say!(lang, TestSummary, passed = passed, failed = failed))?;
    Ok(if exit == Exit::Yes && failed > 0 { Exit::No } else { exit })
}

fn transcripts_in(path: &Path, lang: Lang) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut found, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in
            fs::read_dir(&folder).map_err(|error| files::cannot_read(&folder, &error, lang))?.flatten()
        {
            // Links to folders are not followed, so there can be no loop.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            } else if is_named_as_transcript(&entry.path()) {
                found.push(entry.path());
            }
        }
    }
    found.sort();
    if found.is_empty() {
        Err(Failure::new(say!(lang, NoTranscripts, folder = paths::shown(path))))
    } else {
        Ok(found)
    }
}

fn origin_for(transcript: &Transcript, path: &Path, args: &Test, lang: Lang) -> Result<Origin, Failure> {
    let folder = path.parent().unwrap_or(Path::new(""));
    match (&args.world, &transcript.header.world) {
        (Some(world), _) => Origin::of_argument(Some(world), lang),
        // Written by hand, `# world:` may as well name a file.
        (None, Some(WorldRef::Bundled(name)))
            if folder.join(name).is_file() || folder.join(name).join(MAIN_FILE).is_file() =>
        {
            Origin::of_argument(Some(&folder.join(name)), lang)
        }
        (None, Some(reference)) => Origin::of_reference(reference, path, lang),
        (None, None) => {
            let nearest = folder
                .ancestors()
                .map(Path::to_owned)
                .chain([folder.join("..")])
                .map(|folder| folder.join(MAIN_FILE))
                .find(|world| world.is_file());
            nearest.map(Origin::File).ok_or_else(|| {
                Failure::with_help(
                    say!(lang, LogNamesNoWorld, file = paths::shown(path)),
                    say!(lang, PassWorld),
                )
            })
        }
    }
}

/// Whether it passed, or has been made to.
fn run_one(
    path: &Path,
    args: &Test,
    worlds: &mut Vec<(Opened, Coverage)>,
    context: &mut Context,
) -> Result<bool, Failure> {
    let (lang, name) = (context.lang, paths::shown(path));
    let mut transcript = Transcript::parse(&name, &files::read(path, MoveLog::MAX_BYTES, lang)?, lang)?;
    for note in &transcript.notes {
        problems::note(note, lang);
    }
    let (origin, grid) = (
        origin_for(&transcript, path, args, lang)?,
        context.options.grid_options().or(transcript.header.grid.clone()),
    );
    let known = worlds
        .iter()
        .position(|(opened, _)| opened.origin.is_same(&origin) && opened.grid == grid)
        .unwrap_or(worlds.len());
    if known == worlds.len() {
        worlds.push((origin.open(grid, lang)?, Coverage::default()));
    }
    let ((opened, coverage), expects_nothing) = (&mut worlds[known], transcript.expects_nothing());
    let differences = transcript.run(opened.world.clone(), lang, coverage);
    let has_passed = differences.is_empty() && !expects_nothing;
    let verdict = if has_passed {
        say!(lang, TestPassed, file = name)
    } else if args.update {
        Output::claim(path, Replaces::Transcript, lang)?.write(lang, &|out| write!(out, "{transcript}"))?;
        // A changed ending or a lost fragment is more than new wording, so it is not accepted in silence.
        for (difference, complaint) in
            differences.iter().flat_map(|one| one.complaints.iter().map(move |complaint| (one, complaint)))
        {
            context.screen.line(format_args!(
                "{name}:{}: {}",
                difference.line_number,
                printable(complaint)
            ))?;
        }
        say!(lang, TestUpdated, file = name)
    } else if expects_nothing {
        say!(lang, TestExpectsNothing, file = name)
    } else {
        differences.iter().take(MOST_SHOWN).try_for_each(|difference| show(difference, &name, context))?;
        say!(lang, TestFailed, file = name, n = differences.len())
    };
    context.screen.line(verdict)?;
    Ok(has_passed || args.update)
}

fn show(difference: &Difference, file: &str, context: &mut Context) -> io::Result<()> {
    let command = difference
        .command
        .as_ref()
        .map_or_else(|| say!(context.lang, TheOpening), |command| format!("> {}", printable(command)));
    context.screen.line(format_args!("{file}:{}: {command}", difference.line_number))?;
    let diff = TextDiff::from_lines(
        difference.expected.as_deref().unwrap_or(&difference.actual),
        difference.actual.as_str(),
    );
    for change in diff.iter_all_changes().filter(|change| !change.value().trim().is_empty()) {
        let style = match change.tag() {
            ChangeTag::Delete => AnsiColor::Red.on_default(),
            ChangeTag::Insert => AnsiColor::Green.on_default(),
            ChangeTag::Equal => anstyle::Style::new(),
        };
        context.screen.styled_line(&format!(
            "{style}{} {}{style:#}",
            change.tag(),
            printable(change.value().trim_end())
        ))?;
    }
    difference.complaints.iter().try_for_each(|complaint| context.screen.line(printable(complaint)))?;
    context.screen.line("")
}
