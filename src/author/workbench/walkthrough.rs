//! Plays an author's walkthrough, which is a move log or a transcript, and keeps the moves that stand.

use std::sync::Arc;

use super::bench::Workbench;
use super::runner::SavesInMemory;
use super::transcript::Transcript;
use crate::base::lang::words::quotable;
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem};
use crate::load::Fetched;
use crate::play::prose::Style;
use crate::play::session::{MoveLog, Outcome, Session, command_misfit};
use crate::world::{Walkthrough, World};

/// Each file is a name and its contents.
pub fn with_walkthroughs(world: World, files: Vec<Fetched>, lang: Lang) -> World {
    let (world, mut notes) = (Arc::new(world), Vec::new());
    let played: Vec<Walkthrough> = files
        .into_iter()
        .map(|file| file.and_then(|(name, bytes)| play(&world, &name, bytes, lang, &mut notes)))
        .collect();
    let mut world = Arc::into_inner(world).expect("every session has ended");
    world.walkthroughs.extend(played);
    world.notes.extend(notes);
    world
}

/// What a file is played for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PlayedFor {
    Win,
    /// Wherever it ends, even in a loss.
    Position,
}

impl PlayedFor {
    /// The problem with a command that did not do what it should as move `n`.
    fn failure(self, command: &str, n: usize, reason: String, lang: Lang) -> Problem {
        if self == PlayedFor::Position {
            return command_misfit(command, n, reason, lang);
        }
        let message = say!(lang, WalkthroughFails, n = n, command = quotable(command), reason = reason);
        Problem::new(Code::BadWalkthrough, message)
    }
}

pub fn is_transcript(log: &MoveLog) -> bool {
    log.entries().any(|entry| entry.command.starts_with(['>', '＞']))
}

/// The game as it stands at the end of a transcript, whose lines are also given as a log.
pub fn end_of_transcript(
    world: &Arc<World>,
    lines: &MoveLog,
    bytes: &[u8],
    lang: Lang,
) -> Result<Session, Problem> {
    let transcript = Transcript::parse(lines.name(), bytes, lang)?;
    let (mut session, failure) = play_transcript(world, lines, &transcript, PlayedFor::Position, lang);
    session.lang = lang;
    failure.map_or(Ok(session), Err)
}

fn play(world: &Arc<World>, name: &str, bytes: Vec<u8>, lang: Lang, notes: &mut Vec<String>) -> Walkthrough {
    let log = MoveLog::parse(name, bytes.clone(), lang)?;
    notes.extend_from_slice(log.notes());
    let (session, failure) = if is_transcript(&log) {
        play_transcript(world, &log, &Transcript::parse(name, &bytes, lang)?, PlayedFor::Win, lang)
    } else {
        play_log(world, &log, lang)
    };
    if session.outcome() == Outcome::Won {
        return Ok(session.commands().collect());
    }
    let problem = failure.unwrap_or_else(|| {
        let message = say!(lang, WalkthroughEndsEarly, file = quotable(name), n = session.moves());
        Problem::new(Code::BadWalkthrough, message).at(log.entries().last().map(|entry| log.locate(entry)))
    });
    Err(problem.with_commands(session.commands().collect()).with_help(say!(lang, WalkthroughHelp)))
}

fn play_log(world: &Arc<World>, log: &MoveLog, lang: Lang) -> (Session, Option<Problem>) {
    let mut session = Session::new(Arc::clone(world), lang);
    let gone = log.may_have_gone(world);
    for entry in log.entries() {
        let moves_before = session.moves();
        let reason = match session.play_line(entry, gone) {
            Err(reason) => reason,
            Ok(()) if session.outcome() == Outcome::Lost => say!(lang, WalkthroughLoses),
            Ok(()) if session.outcome() == Outcome::Won => break,
            Ok(()) => continue,
        };
        let failure = PlayedFor::Win.failure(entry.command, moves_before + 1, reason, lang);
        return (session, Some(failure.at(log.locate(entry))));
    }
    (session, None)
}

/// A transcript may try what does not work, and undo a loss. So the line to blame is the first that fails and is not
/// followed by the very words that the game now says.
fn play_transcript(
    world: &Arc<World>,
    lines: &MoveLog,
    transcript: &Transcript,
    aim: PlayedFor,
    lang: Lang,
) -> (Session, Option<Problem>) {
    let mut session = Session::for_transcript(Arc::clone(world), transcript.lang);
    let (mut bench, mut saves, mut failure) = (Workbench::default(), SavesInMemory::default(), None);
    for step in &transcript.steps {
        if session.has_left() || aim == PlayedFor::Win && session.outcome() == Outcome::Won {
            break;
        }
        let Some(command) = &step.command else { continue };
        let (moves_before, reply) = (session.moves(), bench.enter(&mut session, command, &mut saves));
        let refusal = reply.blocks().iter().find(|block| block.style() == Style::Refusal);
        let refusal = refusal.map(|block| block.text().to_owned());
        let is_unwanted_loss = aim == PlayedFor::Win && session.outcome() == Outcome::Lost;
        let reason = refusal.or_else(|| is_unwanted_loss.then(|| say!(lang, WalkthroughLoses)));
        if let Some(reason) = reason.filter(|_| failure.is_none() && !step.expects(&reply, session.outcome()))
            && let Some(entry) = lines.entries().find(|entry| entry.number == step.line_number)
        {
            failure = Some(aim.failure(command, moves_before + 1, reason, lang).at(lines.locate(entry)));
        }
    }
    (session, failure)
}
