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
use crate::sitting::Sitting;
use crate::watch::{POLL_INTERVAL, Watch};
use crate::worlds::{Opened, Origin};
use crate::{files, problems, saves, signals};

/// Tab completion and the watcher look at the game while the loop is waiting for a line.
fn lock(sitting: &Mutex<Sitting>) -> MutexGuard<'_, Sitting> {
    sitting.lock().unwrap_or_else(PoisonError::into_inner)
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
    let mut sitting = Sitting::new(opened, session, lang, at_terminal);
    sitting.budget = context.options.budget;
    // Whatever can be refused comes before the log is replaced.
    sitting.watch = args.watch.then(|| Watch::new(&sitting.opened, lang, context.screen.look)).transpose()?;
    let claimed = args.log.as_deref().map(|path| saves::claim_log(path, args.force, lang)).transpose()?;
    sitting.recorder = args
        .transcript
        .as_deref()
        .map(|path| Recorder::create(path, args.force, &sitting.opened, lang))
        .transpose()?;
    if let Some((path, existing)) = args.log.as_deref().zip(claimed) {
        sitting.start_journal(path, existing).map_err(|error| files::cannot_write(path, &error, lang))?;
    }
    context.screen.reply(&sitting.session.opening())?;
    if args.watch {
        context.screen.line(say!(lang, Watching))?;
    }
    if at_terminal {
        signals::restore_terminal_on_signal(context.on_interrupt.clone());
        context.screen.line(say!(lang, TypeHelp))?;
        if let Some(name) =
            (log.is_none() && !args.watch).then(|| sitting.saves().interrupted_game()).flatten()
        {
            context.screen.line(say!(lang, InterruptedGame, name = name))?;
        }
    }

    let sitting = Arc::new(Mutex::new(sitting));
    let for_completion = Arc::clone(&sitting);
    let mut input = Input::new(context, Box::new(move |line| lock(&for_completion).session.complete(line)));
    if args.watch {
        let (sitting, mut announce) = (Arc::clone(&sitting), input.announcer());
        thread::spawn(move || {
            loop {
                thread::sleep(POLL_INTERVAL);
                let news = lock(&sitting).look_for_changes(Watch::poll);
                if let Some(news) = news {
                    let prompt = lock(&sitting).session.prompt();
                    announce(&news, &prompt);
                }
            }
        });
    }
    converse(&sitting, &mut input, context)?;
    let mut sitting = lock(&sitting);
    if sitting.session.outcome() == Outcome::Quit {
        sitting.mark_quit();
    }
    Ok(Exit::Yes)
}

fn converse(sitting: &Mutex<Sitting>, input: &mut Input, context: &mut Context) -> io::Result<()> {
    while !lock(sitting).session.has_left() {
        let prompt = lock(sitting).session.prompt();
        match input.read(&prompt, &mut context.screen)? {
            Typed::Line(line) => {
                // The command must meet the world as it is on disk now, not as it was at the last poll.
                let news = lock(sitting).look_for_changes(Watch::catch_up);
                if let Some(news) = news {
                    context.screen.line(news)?;
                }
                let reply = lock(sitting).enter(&line, context.screen.look);
                context.screen.reply(&reply)?;
            }
            Typed::NotUtf8 => context.screen.line(say!(context.lang, LineNotUtf8))?,
            Typed::End => context.screen.reply(&lock(sitting).session.quit())?,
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
