//! `play`: sets a game up, with the files that follow it.

mod play_loop;
mod records;
mod watch;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use mazewright::{Code, Lang, MoveLog, Problem, Session};

use self::play_loop::PlayLoop;
use self::records::{Journalling, Records};
use self::watch::Watch;
use crate::args::Play;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::lang::say;
use crate::storage::journal::Journal;
use crate::storage::output::{Output, Replaces, cannot_write};
use crate::storage::paths;
use crate::storage::recorder::Recorder;
use crate::storage::saves::{self, Saves};
use crate::storage::worlds::{Opened, Origin};
use crate::terminal::input::{Input, Typed};
use crate::terminal::{problems, signals};

pub fn run(args: &Play, context: &mut Context) -> Result<Exit, Failure> {
    let lang = context.lang;
    let log = args.resume.as_deref().map(|path| saves::read_log(path, lang)).transpose()?;
    if Origin::of_argument(args.world.as_deref(), lang)? == Origin::StandardInput {
        return Err(Failure::new(say!(lang, CannotPlayStandardInput)));
    }
    let opened = match &log {
        Some(log) => Opened::for_log(log, args.world.as_deref(), context)?,
        None => Opened::from_argument(args.world.as_deref(), context)?,
    };
    let mut session = Session::new(Arc::clone(&opened.world), lang).plain(context.options.plain);
    let at_terminal = io::stdin().is_terminal();
    if at_terminal {
        signals::restore_terminal_on_signal(context.on_interrupt.clone(), context.screen.look);
    }
    if let Some(log) = &log {
        resume(&mut session, log, args, context)?;
    }
    let watch = args.watch.then(|| Watch::new(&opened, lang)).transpose()?;
    let journalling = if at_terminal { Journalling::On } else { Journalling::Off };
    let mut records = Records::new(Saves::new(opened, lang), journalling, lang);
    start_files(args, &mut records, &session, lang)?;

    context.screen.reply(&session.opening())?;
    if args.watch {
        context.screen.line(say!(lang, Watching))?;
    }
    if at_terminal {
        context.screen.line(say!(lang, TypeHelp))?;
        if let Some(name) = (log.is_none() && !args.watch).then(|| records.saves.interrupted_game()).flatten()
        {
            context.screen.line(say!(lang, InterruptedGame, name = name))?;
        }
    }
    PlayLoop::new(session, records, watch, context).run(context)?;
    Ok(Exit::Yes)
}

/// Whatever can be refused comes before either file is replaced.
fn start_files(args: &Play, records: &mut Records, session: &Session, lang: Lang) -> Result<(), Failure> {
    let claim = |path: Option<&Path>, replaces: Replaces| match path {
        Some(path) if paths::is_standard_stream(path) => Err(Failure::new(say!(lang, GameOwnsOutput))),
        path => path.map(|path| Output::claim(path, replaces.or_anything_if(args.force), lang)).transpose(),
    };
    let log = claim(args.log.as_deref(), Replaces::Log)?;
    // A transcript may have been edited by hand, so none is replaced unasked.
    let transcript = claim(args.transcript.as_deref(), Replaces::EmptyFile)?;
    if let [Some(one), Some(other)] = [&log, &transcript].map(|output| output.as_ref()?.file())
        && one == other
    {
        return Err(Failure::new(say!(lang, OneFileForTwo, file = paths::shown(one))));
    }
    let opened = &records.saves.opened;
    records.recorder =
        transcript.map(|output| Recorder::create(output, opened, session, lang)).transpose()?;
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
    if args.partial
        || io::stdin().is_terminal() && confirm(&say!(lang, AskPartialResume, n = misfit.moves()), context)?
    {
        return Ok(());
    }
    let offer = Problem::new(Code::BadLog, say!(lang, NotResumed)).with_help(Some(say!(
        lang,
        UsePartial,
        n = misfit.moves()
    )));
    Err(Failure::Problems(Exit::No, vec![offer]))
}

fn confirm(question: &str, context: &mut Context) -> io::Result<bool> {
    let answer = Input::new(context, Box::new(|_| (0, Vec::new()))).read(question, &mut context.screen)?;
    Ok(matches!(answer, Typed::Line(line) if line.trim().starts_with(['y', 'Y', '是', '好'])))
}
