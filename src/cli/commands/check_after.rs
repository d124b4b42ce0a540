//! `check --after`: answers for one position.

use std::io;
use std::path::Path;

use serde::Serialize;

use crate::author::workbench::{Transcript, end_of_transcript, is_transcript};
use crate::base::lang::{Lang, Msg, say};
use crate::cli::args::Check;
use crate::cli::context::Context;
use crate::cli::failure::{ExitStatus, Failure};
use crate::cli::storage::worlds::WorldSource;
use crate::cli::storage::{files, paths};
use crate::cli::terminal::{json, problems};
use crate::prove::Clocks;
use crate::{GridOptions, Misfit, MoveLog, Outlook, Playback, Problem, Session};

#[derive(Default, Serialize)]
struct Answer<'a> {
    winnable: Option<bool>,
    after: Option<usize>,
    outcome: Option<String>,
    commands: Option<&'a [String]>,
    untimed: bool,
    fatal_move: Option<usize>,
    fatal_command: Option<String>,
    last_winnable: Option<usize>,
    first_lost: Option<usize>,
    problems: &'a [Problem],
}

pub fn run(args: &Check, after: &Path, context: &mut Context) -> Result<ExitStatus, Failure> {
    let session = match play(args, after, context) {
        Err(Failure::Problems(exit, problems)) if args.json => {
            json::print(&Answer { problems: &problems, ..Answer::default() }, &mut context.screen)?;
            return Err(Failure::Problems(exit, problems));
        }
        session => session?,
    };
    let clocks = if args.untimed { Clocks::MayBeHeld } else { Clocks::Running };
    let outlook = session.outlook(clocks, &mut context.budget());
    let answer = Answer::of(&outlook, &session);
    if args.json {
        json::print(&answer, &mut context.screen)?;
    } else {
        print_text(&answer, context)?;
    }
    Ok(match outlook.winnable() {
        Some(true) => ExitStatus::Yes,
        Some(false) => ExitStatus::No,
        None => ExitStatus::Undecided,
    })
}

impl<'a> Answer<'a> {
    fn of(outlook: &'a Outlook, session: &Session) -> Answer<'a> {
        Answer {
            winnable: outlook.winnable(),
            after: Some(session.moves()),
            outcome: Some(session.outcome().to_string()),
            commands: outlook.win(),
            untimed: outlook.is_untimed,
            fatal_move: outlook.fatal_move(),
            fatal_command: outlook.fatal_move().and_then(|number| session.commands_from(number - 1).next()),
            last_winnable: outlook.last_winnable(),
            first_lost: outlook.first_lost(),
            problems: outlook.problems(),
        }
    }
}

/// The game after the moves.
fn play(args: &Check, after: &Path, context: &Context) -> Result<Session, Failure> {
    let lang = context.lang;
    let open = |logged: GridOptions| {
        let grid = context.options.grid_options().or(logged);
        WorldSource::of_argument(Some(&args.world), lang)?.open(grid, &args.walkthrough, lang)
    };
    let text = after.to_string_lossy();
    let Some(bytes) = read(after, lang)? else {
        let mut session = Session::new(open(GridOptions::default())?.world, lang);
        let played = session.play_chain(&text);
        let help = (session.moves() == 0 && !text.contains(' ')).then(|| say!(lang, AfterIsNoFile));
        return Ok(played.map(|()| session).map_err(|problem| problem.with_help(help))?);
    };
    let log = MoveLog::parse(&text, bytes.clone(), lang)?;
    problems::notes(log.notes(), lang);
    if is_transcript(&log) {
        let logged = Transcript::parse(&text, &bytes, lang)?.header.grid;
        return Ok(end_of_transcript(&open(logged)?.world, &log, &bytes, lang)?);
    }
    let mut session = Session::new(open(log.header().grid.clone())?.world, lang);
    match session.play_log(&log, Playback::Silent) {
        Err(misfit) if misfit.kind() == Misfit::Move => return Err(misfit.problem().clone().into()),
        // After a world is mended, the same moves are meant to lead somewhere else.
        Err(misfit) => problems::note(misfit.problem().message(), lang),
        Ok(()) => {}
    }
    Ok(session)
}

/// `None` if the argument is the commands themselves.
fn read(after: &Path, lang: Lang) -> Result<Option<Vec<u8>>, Failure> {
    if paths::is_standard_stream(after) {
        files::read_standard_input(|_| MoveLog::MAX_BYTES, lang).map(Some)
    } else if !after.is_file() && !looks_like_a_file(&after.to_string_lossy()) {
        Ok(None)
    } else if after.exists() {
        files::read(after, MoveLog::MAX_BYTES, lang).map(Some)
    } else {
        let message = say!(lang, NoSuchFile, file = paths::shown(after));
        Err(Failure::unreadable(message, Some(say!(lang, AfterWantsSpaces))))
    }
}

/// It names a folder, or ends in an extension. One or two letters after a full stop are a direction, as in `n.ne`.
fn looks_like_a_file(text: &str) -> bool {
    let is_extension = |end: &str| end.len() > 2 && end.chars().all(|c| c.is_ascii_alphanumeric());
    text.contains(['/', '\\']) || text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end))
}

fn print_text(answer: &Answer, context: &mut Context) -> io::Result<()> {
    let (lang, screen) = (context.lang, &mut context.screen);
    for problem in answer.problems {
        screen.styled_line(&(problems::render(problem, lang, Some(problem.code())) + "\n"))?;
    }
    match answer.commands {
        Some([]) => screen.line(say!(lang, AlreadyWon))?,
        Some(win) => screen.line(say!(lang, WayToWin, n = win.len(), commands = win.join(". ")))?,
        None => {}
    }
    if answer.untimed {
        screen.line(say!(lang, WayIsUntimed))?;
    }
    if let Some((number, command)) = answer.fatal_move.zip(answer.fatal_command.as_ref()) {
        screen.line(say!(lang, LostByMove, n = number, command = command))?;
    }
    let winnable = match answer.winnable {
        Some(true) => Msg::AnswerYes,
        Some(false) => Msg::AnswerNo,
        None => Msg::AnswerUndecided,
    };
    screen.line(say!(lang, VerdictAfter, n = answer.after.unwrap_or(0), winnable = winnable.text(lang)))
}
