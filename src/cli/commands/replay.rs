//! `replay`: shows a logged game again.

use std::io::{self, BufRead, IsTerminal, Write};

use serde::Serialize;

use crate::cli::args::Replay;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::saves;
use crate::cli::storage::worlds::Opened;
use crate::cli::terminal::json;
use crate::cli::terminal::screen::Screen;
use crate::{MoveLog, NamedEnding, Playback, Problem, Reply, ResumeError, Session};

#[derive(Serialize)]
struct Ending<'a> {
    outcome: String,
    moves: usize,
    room: &'a str,
    score: i64,
    /// In a world with named endings, the id of the one that the game came to, or `null`.
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Option<&'a str>>,
    /// Why this is not the game that was logged, if it is not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<&'a Problem>,
}

pub fn run(args: &Replay, context: &mut Context) -> Result<ExitStatus, Failure> {
    let log = saves::read_game(&args.log, context.lang)?;
    let opened = Opened::for_log(&log, args.world.as_deref(), context)?;
    let mut session = Session::new(opened.world, context.lang).plain(context.options.plain);
    let played = if args.json {
        let played = session.play_log(&log, Playback::Silent);
        let problems = played.as_ref().err().map(ResumeError::problem).into_iter().collect();
        let ending = Ending {
            outcome: session.outcome().to_string(),
            moves: session.moves(),
            room: &session.room(),
            score: session.score(),
            ending: (!session.world().endings().is_empty()).then(|| session.ending().map(NamedEnding::id)),
            problems,
        };
        json::print(&ending, &mut context.screen)?;
        played
    } else {
        show(&mut session, &log, args.step, &mut context.screen)?
    };
    played
        .map(|()| ExitStatus::Yes)
        .map_err(|error| Failure::Problems(ExitStatus::No, vec![error.problem().clone()]))
}

fn show(
    session: &mut Session,
    log: &MoveLog,
    waits: bool,
    screen: &mut Screen,
) -> io::Result<Result<(), ResumeError>> {
    screen.reply(&session.opening())?;
    let mut show_move = |prompt: &str, command: &str, reply: &Reply| {
        write!(screen.out(), "\n{prompt}{command}")?;
        // At a terminal, the Enter that is waited for ends the line.
        let was_typed = waits && screen.flush().and_then(|()| io::stdin().lock().skip_until(b'\n'))? > 0;
        if !(was_typed && screen.capabilities.is_terminal && io::stdin().is_terminal()) {
            screen.line("")?;
        }
        screen.reply(reply)
    };
    let mut shown = Ok(());
    let mut listener = |prompt: &str, command: &str, reply: &Reply| {
        shown = show_move(prompt, command, reply);
        shown.is_ok()
    };
    let played = session.play_log(log, Playback::Aloud(&mut listener));
    shown.map(|()| played)
}
