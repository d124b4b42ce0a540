//! `play`: the read, answer and record loop.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use mazewright::unstable::{Code, MoveLog, problem, say};
use mazewright::{Outcome, Session};

use crate::args::Play;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input::{Input, Typed};
use crate::recorder::Recorder;
use crate::table::Table;
use crate::watch::{POLL_INTERVAL, Watch};
use crate::worlds::{Opened, Origin};
use crate::{files, problems, saves, signals};

/// Tab completion and the watcher look at the game while the loop is waiting for a line.
fn lock(table: &Mutex<Table>) -> MutexGuard<'_, Table> {
    table.lock().unwrap_or_else(PoisonError::into_inner)
}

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
    let mut session =
        Session::new(Arc::clone(&opened.world), lang).plain(context.options.plain).for_author(args.watch);
    let at_terminal = io::stdin().is_terminal();
    if let Some(log) = &log {
        resume(&mut session, log, args, context)?;
    }
    let mut table = Table::new(opened, session, lang, at_terminal);
    // Whatever can be refused comes before the log is replaced.
    table.watch = args.watch.then(|| Watch::new(&table.opened, lang, context.screen.look)).transpose()?;
    let claimed = args.log.as_deref().map(|path| saves::claim_log(path, args.force, lang)).transpose()?;
    table.recorder = args
        .transcript
        .as_deref()
        .map(|path| Recorder::create(path, args.force, &table.opened, lang))
        .transpose()?;
    if let Some((path, existing)) = args.log.as_deref().zip(claimed) {
        table.start_journal(path, existing).map_err(|error| files::cannot_write(path, &error, lang))?;
    }
    context.screen.reply(&table.session.opening())?;
    if args.watch {
        context.screen.line(say!(lang, Watching))?;
    }
    if at_terminal {
        signals::restore_terminal_on_signal();
        context.screen.line(say!(lang, TypeHelp))?;
        if let Some(name) = (log.is_none() && !args.watch).then(|| table.saves().interrupted_game()).flatten()
        {
            context.screen.line(say!(lang, InterruptedGame, name = name))?;
        }
    }

    let table = Arc::new(Mutex::new(table));
    let for_completion = Arc::clone(&table);
    let mut input = Input::new(context, Box::new(move |line| lock(&for_completion).session.complete(line)));
    if args.watch {
        let (table, mut announce) = (Arc::clone(&table), input.announcer());
        thread::spawn(move || {
            loop {
                thread::sleep(POLL_INTERVAL);
                let news = lock(&table).look_for_changes(Watch::poll);
                news.into_iter().for_each(&mut announce);
            }
        });
    }
    converse(&table, &mut input, context)?;
    let mut table = lock(&table);
    if table.session.outcome() == Outcome::Quit {
        table.mark_quit();
    }
    Ok(Exit::Yes)
}

fn converse(table: &Mutex<Table>, input: &mut Input, context: &mut Context) -> io::Result<()> {
    while !lock(table).session.has_left() {
        let prompt = lock(table).session.prompt();
        match input.read(&prompt, &mut context.screen)? {
            Typed::Line(line) => {
                // The command must meet the world as it is on disk now, not as it was at the last poll.
                let news = lock(table).look_for_changes(Watch::catch_up);
                news.iter().try_for_each(|news| context.screen.line(news))?;
                let reply = lock(table).enter(&line, context.screen.look);
                context.screen.reply(&reply)?;
            }
            Typed::NotUtf8 => context.screen.line(say!(context.lang, LineNotUtf8))?,
            Typed::End => context.screen.reply(&lock(table).session.quit())?,
        }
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
    let offer =
        problem(Code::BadLog, say!(lang, NotResumed), Some(say!(lang, UsePartial, n = misfit.moves())));
    Err(Failure::Problems(Exit::No, vec![offer]))
}

fn confirm(question: &str, context: &mut Context) -> io::Result<bool> {
    let answer = Input::new(context, Box::new(|_| (0, Vec::new()))).read(question, &mut context.screen)?;
    Ok(matches!(answer, Typed::Line(line) if line.trim().starts_with(['y', 'Y', '是', '好'])))
}
