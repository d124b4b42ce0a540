//! `play`: the read, answer and record loop.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mazewright::unstable::{Code, MoveLog, problem, say};
use mazewright::{Outcome, Session};

use crate::args::Play;
use crate::context::Context;
use crate::failure::{Exit, Failure};
use crate::input::{Input, Typed};
use crate::table::Table;
use crate::worlds::{Opened, Origin};
use crate::{problems, saves, signals};

/// Tab completion looks at the game while the loop is waiting for a line.
pub fn lock(table: &Mutex<Table>) -> MutexGuard<'_, Table> {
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
    let mut session = Session::new(Arc::clone(&opened.world), lang).plain(context.options.plain);
    let at_terminal = io::stdin().is_terminal();
    if let Some(log) = &log {
        resume(&mut session, log, args, context)?;
    }
    let mut table = Table::new(opened, session, lang, at_terminal);
    if let Some(path) = &args.log {
        table.log_to(path, args.force)?;
    }
    context.screen.reply(&table.session.opening())?;
    if at_terminal {
        signals::restore_terminal_on_signal();
        context.screen.line(say!(lang, TypeHelp))?;
        if let Some(name) = log.is_none().then(|| table.saves().interrupted_game()).flatten() {
            context.screen.line(say!(lang, InterruptedGame, name = name))?;
        }
    }

    let table = Arc::new(Mutex::new(table));
    let for_completion = Arc::clone(&table);
    let mut input = Input::new(context, Box::new(move |line| lock(&for_completion).session.complete(line)));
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
            Typed::Line(line) => context.screen.reply(&lock(table).enter(&line))?,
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
