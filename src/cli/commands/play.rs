//! `play`: sets a game up, with the files that follow it.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Instant;

use crate::base::lang::{Lang, Msg, say};
use crate::cli::args::Play;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::game::LiveGame;
use crate::cli::host::TerminalHost;
use crate::cli::repl;
use crate::cli::storage::journal::Journal;
use crate::cli::storage::output::{Output, Replaces, cannot_write};
use crate::cli::storage::paths;
use crate::cli::storage::records::{Journalling, Records};
use crate::cli::storage::saves::{self, Saves};
use crate::cli::storage::text_file::TextFile;
use crate::cli::storage::watch::Watch;
use crate::cli::storage::worlds::{Opened, WorldSource};
use crate::cli::terminal::input::{Input, Typed};
use crate::cli::terminal::{problems, signals};
use crate::{Code, Misfit, MoveLog, Problem, Recording, Session, Workbench};

pub fn run(args: &Play, context: &mut Context) -> Result<ExitStatus, Failure> {
    let lang = context.lang;
    let log = args.resume.as_deref().map(|path| saves::read_game(path, lang)).transpose()?;
    if WorldSource::of_argument(args.world.as_deref(), lang)? == WorldSource::StandardInput {
        return Err(Failure::new(say!(lang, CannotPlayStandardInput)));
    }
    let opened = match &log {
        Some(log) => Opened::for_log(log, args.world.as_deref(), context)?,
        None => Opened::from_argument(args.world.as_deref(), &[], context)?,
    };
    let mut session = Session::new(Arc::clone(&opened.world), lang).plain(context.options.plain);
    let at_terminal = io::stdin().is_terminal();
    if at_terminal {
        signals::restore_terminal_on_signal(context.on_interrupt.clone(), context.screen.capabilities);
    }
    if let Some(log) = &log {
        resume(&mut session, log, args, context)?;
    }
    let watch = args.watch.then(|| Watch::new(&opened, lang)).transpose()?;
    let journalling = if at_terminal { Journalling::On } else { Journalling::Off };
    let mut records = Records::new(Saves::new(opened, lang), journalling);
    if let Some(log) = &log {
        records.saves.adopt(log);
    }
    // Look for an interrupted game first, since `--log` may add a newer journal.
    let interrupted = (at_terminal && log.is_none() && !args.watch).then(|| records.saves.interrupted_game());
    start_files(args, &mut records, &session, lang)?;

    context.screen.reply(&session.opening())?;
    if args.watch {
        context.screen.line(say!(lang, Watching))?;
    }
    if at_terminal {
        context.screen.line(say!(lang, TypeHelp))?;
        if let Some(name) = interrupted.flatten() {
            context.screen.line(say!(lang, InterruptedGame, name = name))?;
        }
    }
    let (budget, capabilities) = (context.options.budget, context.screen.capabilities);
    let host = TerminalHost { records, asked_at: Instant::now(), budget, capabilities };
    repl::run(LiveGame { session, host, watch, bench: Workbench::default() }, context)?;
    Ok(ExitStatus::Yes)
}

/// Starts `--log` and `--transcript`. Every check is made before either file is replaced.
fn start_files(args: &Play, records: &mut Records, session: &Session, lang: Lang) -> Result<(), Failure> {
    if args.log.iter().chain(&args.transcript).any(|path| paths::is_standard_stream(path)) {
        return Err(Failure::new(say!(lang, GameOwnsOutput)));
    }
    let log = args.log.as_deref().map(|path| records.saves.claim_log(path, args.force)).transpose()?;
    // A transcript may have been edited by hand, so none is replaced unasked.
    let replaces = Replaces::EmptyFile.or_anything_if(args.force);
    let transcript =
        args.transcript.as_deref().map(|path| Output::claim(path, replaces, lang)).transpose()?;
    if let [Some(one), Some(other)] = [&log, &transcript].map(|output| output.as_ref()?.file())
        && one == other
    {
        return Err(Failure::new(say!(lang, OneFileForTwo, file = paths::shown(one))));
    }
    if let Some(log) = &log {
        records.saves.keep_replaced(log, session.commands(), args.force)?;
    }
    let opened = &records.saves.opened;
    if let Some(output) = transcript {
        let opening = Recording::opening(&opened.header_for(&output), session);
        records.transcript = Some(TextFile::create(output, &opening, lang)?);
    }
    records.log = log.map(Journal::new);
    if let Some(log) = &mut records.log {
        log.update(0, opened, session).map_err(|error| cannot_write(&log.output.path, &error, lang))?;
    }
    Ok(())
}

fn resume(session: &mut Session, log: &MoveLog, args: &Play, context: &mut Context) -> Result<(), Failure> {
    let lang = context.lang;
    let Some(misfit) = session.resume_what_fits(log) else { return Ok(()) };
    problems::print(misfit.problem(), lang);
    let (question, help) = match misfit.kind() {
        Misfit::Move => (Msg::AskPartialResume, Msg::UsePartial),
        _ => (Msg::AskResumeAnyway, Msg::UsePartialAnyway),
    };
    let [question, help] = [question, help].map(|message| message.fill(lang, &[("n", &misfit.moves())]));
    if args.partial || io::stdin().is_terminal() && confirm(&question, context)? {
        return Ok(());
    }
    let offer = Problem::new(Code::BadLog, say!(lang, NotResumed)).with_help(Some(help));
    Err(Failure::Problems(ExitStatus::No, vec![offer]))
}

fn confirm(question: &str, context: &mut Context) -> io::Result<bool> {
    let mut input =
        Input::new(context.screen.capabilities, &context.on_interrupt, Box::new(|_| (0, Vec::new())));
    let answer = input.read(question, &mut context.screen)?;
    Ok(matches!(answer, Typed::Line(line) if line.trim().starts_with(['y', 'Y', '是', '好'])))
}
