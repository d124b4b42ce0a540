//! Plays a move log: silently to resume it, or aloud to replay it.

use std::sync::Arc;

use super::commands::{MAX_LINE, is_note};
use super::core::Session;
use super::exchange::{Exchange, Inspector};
use super::history::{History, Part};
use super::log::{Header, LogEntry, MayHaveGone, MoveLog, is_cut_short};
use crate::base::lang::words::{fold, quotable};
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem};
use crate::engine::{Action, Refusal, Scene};
use crate::play::parser::{Command, Meta, Parsed, allows_other_sense, implicit_actions};
use crate::play::prose::Reply;
use crate::world::World;

/// How a log fails to give back its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Misfit {
    /// It is not text, or its header is bad.
    Unreadable,
    /// One of its moves does not work.
    Move,
    /// It has fewer moves than it records.
    CutShort,
    /// Its moves work, but lead to another room, inventory, score or ending than it records.
    Elsewhere,
}

/// A log that does not give back, in this world, the game that it was written from.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}")]
pub struct ResumeError {
    problem: Problem,
    moves: usize,
    kind: Misfit,
    /// What is wrong, without its place in the log.
    pub(crate) reason: String,
}

impl ResumeError {
    /// What is wrong, and on which line.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Which kind of fault it is.
    pub fn kind(&self) -> Misfit {
        self.kind
    }

    /// How many of the log's moves work.
    pub fn moves(&self) -> usize {
        self.moves
    }
}

/// The problem with a typed command that does not work as move `n`.
pub fn command_misfit(command: &str, n: usize, reason: String, lang: Lang) -> Problem {
    Problem::new(Code::BadLog, say!(lang, CommandMisfit, n = n, command = quotable(command), reason = reason))
}

/// Whether [`Session::play_log`] tells the moves that it plays.
#[non_exhaustive]
pub enum Playback<'a> {
    /// It makes no prose, which is far quicker.
    Silent,
    /// The listener hears the prompt, the command and the reply of each move, and returns whether to go on.
    Aloud(&'a mut dyn FnMut(&str, &str, &Reply) -> bool),
}

/// Who is told of the moves as they are played.
struct Audience<'a, 'b> {
    playback: Playback<'a>,
    inspector: &'b mut dyn Inspector,
}

/// Why a playback ends early.
enum Stop {
    Misfit(String),
    Listener,
}

impl Session {
    /// Replaces the game with the one in a move log, ready to go on even if it was quit.
    ///
    /// # Errors
    /// For any [`Misfit`]. The game is then left as it was.
    pub fn resume(&mut self, log: impl Into<Vec<u8>>) -> Result<(), ResumeError> {
        let log = MoveLog::parse("log", log.into(), self.lang).map_err(|problem| ResumeError {
            problem,
            moves: 0,
            kind: Misfit::Unreadable,
            reason: String::new(),
        })?;
        let (history, misfit) = self.history_of(&log);
        misfit.map_or(Ok(()), Err).map(|()| self.resume_at(history))
    }

    /// Replaces the game with as much of a log as works, and says why if that is not the game that was written.
    pub fn resume_what_fits(&mut self, log: &MoveLog) -> Option<ResumeError> {
        let (history, misfit) = self.history_of(log);
        self.resume_at(history);
        misfit
    }

    /// The game as the text of a move log, with its [position](Session::position).
    pub fn write_log(&self, header: &Header) -> String {
        self.commands().fold(format!("{header}{}", self.position()), |text, command| text + &command + "\n")
    }

    pub(super) fn resume_at(&mut self, history: History) {
        self.replace_history(history, &mut Exchange::new(&mut (), &mut ()));
    }

    pub(super) fn history_of(&self, log: &MoveLog) -> (History, Option<ResumeError>) {
        let mut trial = Session::new(Arc::clone(&self.world), self.lang);
        let misfit = trial.play_log(log, Playback::Silent).err();
        (trial.history, misfit)
    }

    /// Plays the log's moves from where the game stands.
    ///
    /// # Errors
    /// At the first move that fails, or if the moves do not lead where the log says. Those that work stand.
    pub fn play_log(&mut self, log: &MoveLog, playback: Playback) -> Result<(), ResumeError> {
        self.play_inspected(log, playback, &mut ())
    }

    /// The inspector sees only what is played aloud.
    pub(crate) fn play_inspected(
        &mut self,
        log: &MoveLog,
        playback: Playback,
        inspector: &mut dyn Inspector,
    ) -> Result<(), ResumeError> {
        let mut audience = Audience { playback, inspector };
        let help = (!log.header().matches(&self.world)).then(|| say!(self.lang, WorldHasChanged));
        let world = Arc::clone(&self.world);
        let gone = log.may_have_gone(&world);
        let mut awaited = log.position.as_ref().filter(|_| self.moves() == 0);
        let (mut entries, mut differences) = (log.entries(), None);
        loop {
            // Moves may have been added by hand after the position was recorded.
            if let Some(recorded) = awaited.take_if(|recorded| self.moves() >= recorded.position.moves) {
                differences = self.differences_from(&recorded.position);
            }
            let Some(entry) = entries.next() else { break };
            match self.play_entry(&world, entry, gone, &mut audience) {
                Ok(()) => {}
                Err(Stop::Listener) => return Ok(()),
                Err(Stop::Misfit(_)) if entry.may_be_torn && is_cut_short(&world, entry.command) => break,
                Err(Stop::Misfit(reason)) => {
                    let (n, command) = (self.moves() + 1, quotable(entry.command));
                    let message = say!(
                        self.lang,
                        LogMisfit,
                        n = n,
                        line = entry.number,
                        command = command,
                        reason = reason
                    );
                    let problem = Problem::new(Code::BadLog, message).at(log.locate(entry));
                    let problem = problem.with_help(help);
                    return Err(ResumeError { problem, moves: self.moves(), kind: Misfit::Move, reason });
                }
            }
        }
        if let Playback::Aloud(listener) = audience.playback
            && self.has_left
            && !self.is_over()
        {
            listener(&self.prompt(), "q", &self.quit());
        }
        let (kind, reason) = match (awaited, differences) {
            (Some(recorded), _) => {
                let all = recorded.position.moves;
                (Misfit::CutShort, say!(self.lang, LogCutShort, found = self.moves(), n = all))
            }
            (None, None) => return Ok(()),
            (None, Some(differences)) => {
                (Misfit::Elsewhere, say!(self.lang, LogEndsElsewhere, differences = differences))
            }
        };
        let location = log.position.as_ref().map(|recorded| recorded.location.clone());
        let problem = Problem::new(Code::BadLog, reason.clone()).at(location).with_help(help);
        Err(ResumeError { problem, moves: self.moves(), kind, reason })
    }

    /// Plays a chain of commands in silence, as the lines of a log would be.
    pub(crate) fn play_chain(&mut self, text: &str) -> Result<(), Problem> {
        let chain: Vec<_> = text.lines().flat_map(|line| self.parser.chain(&self.world, line)).collect();
        chain.iter().try_for_each(|command| {
            let entry = LogEntry { number: 1, command, may_be_torn: false, line: command };
            self.play_line(entry, MayHaveGone::Nothing)
                .map_err(|reason| command_misfit(command, self.moves() + 1, reason, self.lang))
        })
    }

    /// Plays one line of a log in silence, or gives the reason why it does not work.
    pub(crate) fn play_line(&mut self, entry: LogEntry, gone: MayHaveGone) -> Result<(), String> {
        let mut audience = Audience { playback: Playback::Silent, inspector: &mut () };
        let entry = LogEntry { may_be_torn: false, ..entry };
        match self.play_entry(&Arc::clone(&self.world), entry, gone, &mut audience) {
            Err(Stop::Misfit(reason)) => Err(reason),
            Ok(()) | Err(Stop::Listener) => Ok(()),
        }
    }

    fn play_entry(
        &mut self,
        world: &World,
        entry: LogEntry,
        gone: MayHaveGone,
        audience: &mut Audience,
    ) -> Result<(), Stop> {
        let canonical = (entry.command.len() <= MAX_LINE * 4)
            .then(|| Action::from_canonical(world, &fold(entry.command)))
            .flatten();
        if let Some(action) = canonical
            && !allows_other_sense(self.scene(), action)
            && !self.only_opens_menu(action)
        {
            return self
                .play_logged(world, action, audience)?
                .map_err(|refusal| self.misfit(action, refusal));
        }
        if is_note(entry.command) {
            return Ok(());
        }
        // Typed by hand: several directions on a line, or anything that the prompt would take.
        let is_separator = |c: char| c.is_whitespace() || ",;.，、；。".contains(c);
        let words = || entry.command.split(is_separator).filter(|word| !word.is_empty());
        if words().all(|word| self.parser.is_step_or_quit(word)) {
            return words().try_for_each(|word| self.play_typed(world, word, audience));
        }
        if entry.may_be_torn
            && is_cut_short(world, entry.command)
            && !self.parser.is_step_or_quit(entry.command)
        {
            return Err(Stop::Misfit(String::new()));
        }
        if entry.command.chars().count() > MAX_LINE {
            return Err(Stop::Misfit(say!(self.lang, LineTooLong, limit = MAX_LINE)));
        }
        if canonical.is_none()
            && let Some(id) = gone.missing_id(world, &fold(entry.command))
        {
            return match self.parser.parse(Scene::new(world, &self.history.game.state), entry.command) {
                Parsed::Command(Command::LookTowards(_)) => Ok(()),
                Parsed::Command(Command::Meta(meta)) if meta.only_tells() => Ok(()),
                _ => Err(Stop::Misfit(say!(self.lang, IdHasGone, id = quotable(id)))),
            };
        }
        for mut text in self.parser.chain(world, entry.command) {
            while let Some([first, rest]) = self.parser.split_at_and(self.scene(), &text) {
                self.play_typed(world, &first, audience)?;
                text = rest;
            }
            self.play_typed(world, &text, audience)?;
        }
        Ok(())
    }

    fn play_typed(&mut self, world: &World, text: &str, audience: &mut Audience) -> Result<(), Stop> {
        let actions = match self.parser.parse(Scene::new(world, &self.history.game.state), text) {
            Parsed::Command(Command::Act { actions, .. }) => actions,
            Parsed::Command(Command::Choose(number)) => vec![self.choice(number).map_err(Stop::Misfit)?],
            Parsed::Command(Command::GoTo(destination)) => {
                let legs = self.journey(&destination).map_err(|reason| Stop::Misfit(reason.text))?;
                legs.into_iter().map(|(typed, _)| Action::Go(typed)).collect()
            }
            Parsed::Command(Command::Meta(Meta::Quit | Meta::Exit)) => {
                self.has_left = true;
                return Ok(());
            }
            Parsed::Command(Command::LookTowards(_)) => return Ok(()),
            Parsed::Command(Command::Meta(meta)) if meta.only_tells() => return Ok(()),
            Parsed::Command(_) => return Err(Stop::Misfit(say!(self.lang, NotAMove))),
            Parsed::Question(question) => return Err(Stop::Misfit(self.narrator().question(&question))),
            Parsed::Complaint(complaint) => {
                return Err(Stop::Misfit(self.narrator().complaint(&complaint).text));
            }
        };
        for action in actions {
            if self.glanced_at(action).is_some() {
                continue;
            } else if self.only_opens_menu(action) {
                self.open_menu(action);
                continue;
            }
            let Err(refusal) = self.play_logged(world, action, audience)? else { continue };
            // A bare direction is canonical however it is spelt, and so gets no implicit actions.
            let helped = if matches!(action, Action::Go(_)) {
                Err(refusal)
            } else {
                implicit_actions(world, self.history.game.state.packed(), action, refusal)
            };
            for action in helped.map_err(|refusal| self.misfit(action, refusal))?.into_iter().chain([action])
            {
                self.play_logged(world, action, audience)?.map_err(|refusal| self.misfit(action, refusal))?;
            }
        }
        Ok(())
    }

    fn misfit(&self, action: Action, refusal: Refusal) -> Stop {
        Stop::Misfit(match refusal {
            Refusal::GameOver => say!(self.lang, AlreadyEnded),
            refusal => self.narrator().refusal(action, refusal).text,
        })
    }

    fn play_logged<'w>(
        &mut self,
        world: &'w World,
        action: Action,
        audience: &mut Audience,
    ) -> Result<Result<(), Refusal<'w>>, Stop> {
        self.has_left = false;
        let Playback::Aloud(listener) = &mut audience.playback else {
            let played = self.history.play(world, action, Part::First, &mut ());
            return Ok(played.inspect(|()| self.open_menu(action)));
        };
        let (prompt, mut reply) = (self.prompt(), Reply::default());
        let played = self.tell_move(world, action, Part::First, audience.inspector, &mut reply);
        if played.is_ok() && !listener(&prompt, &action.spelled(world).to_string(), &reply) {
            return Err(Stop::Listener);
        }
        Ok(played.map(|()| self.open_menu(action)))
    }
}
