//! `test`: runs transcripts.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anstyle::AnsiColor;
use similar::{ChangeTag, TextDiff};

use crate::author::workbench::{Coverage, Difference, Transcript};
use crate::base::lang::words::printable;
use crate::base::lang::{Lang, say};
use crate::cli::args::Test;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::output::{Output, Replaces, is_named_as_transcript};
use crate::cli::storage::worlds::{MAIN_FILE, Opened, WorldSource, names_no_world};
use crate::cli::storage::{files, paths};
use crate::cli::terminal::problems;
use crate::{MoveLog, WorldRef};

/// After one wrong turn every later step differs too, so only the first few are shown.
const MOST_SHOWN: usize = 3;

pub fn run(args: &Test, context: &mut Context) -> Result<ExitStatus, Failure> {
    let lang = context.lang;
    let mut worlds: Vec<(Opened, Coverage)> = Vec::new();
    let (mut passed, mut failed, mut exit) = (0, 0, ExitStatus::Yes);
    let found: Result<Vec<_>, _> = args.paths.iter().map(|path| transcripts_in(path, lang)).collect();
    for path in found?.concat() {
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
    Ok(if exit == ExitStatus::Yes && failed > 0 { ExitStatus::No } else { exit })
}

fn transcripts_in(path: &Path, lang: Lang) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut found, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).map_err(|error| files::cannot_read(&folder, &error, lang))?;
        for entry in entries.flatten() {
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

fn origin_for(transcript: &Transcript, path: &Path, args: &Test, lang: Lang) -> Result<WorldSource, Failure> {
    let folder = path.parent().unwrap_or(Path::new(""));
    match (&args.world, &transcript.header.world) {
        (Some(world), _) => WorldSource::of_argument(Some(world), lang),
        // Written by hand, `# world:` may as well name a file.
        (None, Some(WorldRef::Bundled(name)))
            if folder.join(name).is_file() || folder.join(name).join(MAIN_FILE).is_file() =>
        {
            WorldSource::of_argument(Some(&folder.join(name)), lang)
        }
        (None, Some(reference)) => WorldSource::of_reference(reference, path, lang),
        (None, None) => {
            let folders = folder.ancestors().map(Path::to_owned).chain([folder.join("..")]);
            let nearest = folders.map(|folder| folder.join(MAIN_FILE)).find(|world| world.is_file());
            nearest.map(WorldSource::File).ok_or_else(|| names_no_world(path, lang))
        }
    }
}

/// Runs one transcript. True if it passed, or was rewritten by `--update`.
fn run_one(
    path: &Path,
    args: &Test,
    worlds: &mut Vec<(Opened, Coverage)>,
    context: &mut Context,
) -> Result<bool, Failure> {
    let (lang, name) = (context.lang, paths::shown(path));
    let mut transcript = Transcript::parse(&name, &files::read(path, MoveLog::MAX_BYTES, lang)?, lang)?;
    problems::notes(&transcript.notes, lang);
    let origin = origin_for(&transcript, path, args, lang)?;
    let grid = context.options.grid_options().or(transcript.header.grid.clone());
    let is_same = |opened: &Opened| opened.origin.is_same(&origin) && opened.grid == grid;
    let known = worlds.iter().position(|(opened, _)| is_same(opened)).unwrap_or(worlds.len());
    if known == worlds.len() {
        worlds.push((origin.open(grid, &[], lang)?, Coverage::default()));
    }
    let ((opened, coverage), expects_nothing) = (&mut worlds[known], transcript.expects_nothing());
    let differences = transcript.run(opened.world.clone(), lang, coverage);
    let has_passed = differences.is_empty() && !expects_nothing;
    let verdict = if has_passed {
        say!(lang, TestPassed, file = name)
    } else if args.update {
        Output::claim(path, Replaces::Transcript, lang)?.write(lang, &|out| write!(out, "{transcript}"))?;
        // A changed ending or a lost fragment is more than new wording, so it is not accepted in silence.
        for Difference { line_number, complaints, .. } in &differences {
            for complaint in complaints {
                context.screen.line(format_args!("{name}:{line_number}: {}", printable(complaint)))?;
            }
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
    let actual = difference.actual.as_str();
    let diff = TextDiff::from_lines(difference.expected.as_deref().unwrap_or(actual), actual);
    for change in diff.iter_all_changes().filter(|change| !change.value().trim().is_empty()) {
        let style = match change.tag() {
            ChangeTag::Delete => AnsiColor::Red.on_default(),
            ChangeTag::Insert => AnsiColor::Green.on_default(),
            ChangeTag::Equal => anstyle::Style::new(),
        };
        let text = printable(change.value().trim_end());
        context.screen.styled_line(&format!("{style}{} {text}{style:#}", change.tag()))?;
    }
    difference.complaints.iter().try_for_each(|complaint| context.screen.line(printable(complaint)))?;
    context.screen.line("")
}
