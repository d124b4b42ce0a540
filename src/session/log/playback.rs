//! Plays a move log: silently to resume it, or aloud to replay it.

use std::sync::Arc;

use super::{Entry, Header, MoveLog};
use crate::engine::{Action, PREPOSITIONS, Refusal, Scene};
use crate::lang::words::{fold, quotable};
use crate::parser::{Command, Meta, Parsed, gives_way, implicit_actions};
use crate::problem::{Code, Problem};
use crate::prose::Reply;
use crate::say;
use crate::session::commands::MAX_LINE;
use crate::session::core::Session;
use crate::session::history::{History, Part};
use crate::session::host::{Exchange, Inspector};
use crate::world::{Direction, World};

/// A log that cannot be read, or one of whose moves does not work in this world.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}")]
pub struct ResumeError {
    problem: Problem,
    moves: usize,
    /// Why the move fails, without its place in the log.
    pub(crate) reason: String,
}

impl ResumeError {
    /// The first move that fails, its line and the reason.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// How many moves work before it.
    pub fn moves(&self) -> usize {
        self.moves
    }
}

/// Whether [`Session::play_log`] tells the moves that it plays.
#[non_exhaustive]
pub enum Playback<'a> {
    /// It makes no prose, which is far quicker.
    Silent,
    /// The listener hears the prompt, the command and the reply of each move, and returns whether to go on.
    Aloud(&'a mut dyn FnMut(&str, &str, &Reply) -> bool),
}

struct Audience<'a, 'b> {
    playback: Playback<'a>,
    inspector: &'b mut dyn Inspector,
}

/// Why a playback ends early.
enum Stop {
    Misfit(String),
    Listener,
}

fn is_start_of(whole: &str, part: &str) -> bool {
    whole.len() > part.len() && whole.starts_with(part)
}

impl Session {
    /// Replaces the game with the one in a move log, ready to go on even if it was quit.
    ///
    /// # Errors
    /// If the log cannot be read or one of its moves fails. The game is then left as it was.
    pub fn resume(&mut self, log: impl Into<Vec<u8>>) -> Result<(), ResumeError> {
        let log = MoveLog::parse("log", log.into(), self.lang).map_err(|problem| ResumeError {
            problem,
            moves: 0,
            reason: String::new(),
        })?;
        let (history, misfit) = self.history_of(&log);
        misfit.map_or(Ok(()), Err).map(|()| self.resume_at(history))
    }

    /// Replaces the game with as much of a log as works, and gives the reason if that is not all of it.
    pub fn resume_what_fits(&mut self, log: &MoveLog) -> Option<ResumeError> {
        let (history, misfit) = self.history_of(log);
        self.resume_at(history);
        misfit
    }

    /// The game as the text of a move log.
    pub fn write_log(&self, header: &Header) -> String {
        self.commands().fold(header.to_string(), |text, command| text + &command + "\n")
    }

    fn resume_at(&mut self, history: History) {
        self.replace_history(
            history,
            &mut Exchange { host: &mut (), inspector: &mut (), reply: Reply::default() },
        );
    }

    pub(in crate::session) fn history_of(&self, log: &MoveLog) -> (History, Option<ResumeError>) {
        let mut trial = Session::new(Arc::clone(&self.world), self.lang);
        let misfit = trial.play_log(log, Playback::Silent).err();
        (trial.history, misfit)
    }

    /// Plays the log's moves from where the game stands.
    ///
    /// # Errors
    /// At the first move that fails. Those before it stand.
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
        let world = Arc::clone(&self.world);
        for entry in log.entries() {
            match self.play_entry(&world, entry, &mut audience) {
                Ok(()) => {}
                Err(Stop::Listener) => return Ok(()),
                Err(Stop::Misfit(_)) if entry.may_be_torn && self.is_cut_short(entry.command) => break,
                Err(Stop::Misfit(reason)) => {
                    let message = say!(
                        self.lang,
                        LogMisfit,
                        n = self.moves() + 1,
                        line = entry.number,
                        command = quotable(entry.command),
                        reason = reason
                    );
                    let help = (!log.header.matches(&world)).then(|| say!(self.lang, WorldHasChanged));
                    return Err(ResumeError {
                        problem: Problem::new(Code::BadLog, message).at(log.locate(entry)).with_help(help),
                        moves: self.moves(),
                        reason,
                    });
                }
            }
        }
        if let Playback::Aloud(listener) = audience.playback
            && self.has_left
            && self.history.game.ending.is_none()
        {
            listener(&self.prompt(), "q", &self.quit());
        }
        Ok(())
    }

    /// Whether this could be the start of a longer canonical command. Anything else was typed by hand.
    fn is_cut_short(&self, command: &str) -> bool {
        let (world, command) = (&self.world, fold(command));
        let Some((verb, rest)) = command.split_once(' ') else {
            let directions = Direction::CLOCKWISE.map(|direction| direction.letters());
            let is_unfinished = |word: &str| is_start_of(word, &command);
            return directions.into_iter().any(is_unfinished)
                || world.verb_ids.keys().any(|verb| is_unfinished(verb))
                || world.verb_ids.contains_key(&*command)
                    && Action::from_canonical(world, &command).is_none();
        };
        let starts_name = |part: &str| {
            world.item_ids.keys().chain(world.topic_ids.keys()).any(|name| is_start_of(name, part))
        };
        let (first, tail) = rest.split_once(' ').unwrap_or((rest, ""));
        let (joint, object) = tail.split_once(' ').unwrap_or((tail, ""));
        let is_joint = PREPOSITIONS.iter().any(|whole| whole.starts_with(joint));
        let lacks_end = || match object {
            "" => Action::from_canonical(world, &command).is_none(),
            object => starts_name(object),
        };
        world.verb_ids.contains_key(verb)
            && (starts_name(rest)
                || is_start_of("about", rest)
                || rest.strip_prefix("about").is_some_and(|topic| starts_name(topic.trim_start()))
                || world.item_ids.contains_key(first) && is_joint && lacks_end())
    }

    fn play_entry(&mut self, world: &World, entry: Entry, audience: &mut Audience) -> Result<(), Stop> {
        if entry.command.len() <= MAX_LINE * 4
            && let Some(action) = Action::from_canonical(world, &fold(entry.command))
            && !gives_way(self.scene(), action)
            && !self.only_opens_menu(action)
        {
            return self
                .play_logged(world, action, audience)?
                .map_err(|refusal| self.misfit(action, refusal));
        }
        // Typed by hand: several directions on a line, or anything that the prompt would take.
        let words = || {
            entry
                .command
                .split(|c: char| c.is_whitespace() || ",;.，、；。".contains(c))
                .filter(|word| !word.is_empty())
        };
        if words().all(|word| self.parser.is_step_or_quit(word)) {
            return words().try_for_each(|word| self.play_typed(world, word, audience));
        }
        if entry.may_be_torn
            && self.is_cut_short(entry.command)
            && !self.parser.is_step_or_quit(entry.command)
        {
            return Err(Stop::Misfit(String::new()));
        }
        if entry.command.chars().count() > MAX_LINE {
            return Err(Stop::Misfit(say!(self.lang, LineTooLong, limit = MAX_LINE)));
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
            if self.only_opens_menu(action) {
                self.open_menu(action);
                continue;
            }
            let Err(refusal) = self.play_logged(world, action, audience)? else { continue };
            // A bare direction is canonical however it is spelt, and so gets no help.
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
            return Ok(self
                .history
                .play(world, action, Part::First, &mut ())
                .inspect(|()| self.open_menu(action)));
        };
        let (prompt, mut reply) = (self.prompt(), Reply::default());
        let played = self.tell_move(world, action, Part::First, audience.inspector, &mut reply);
        if played.is_ok() && !listener(&prompt, &action.spelled(world).to_string(), &reply) {
            return Err(Stop::Listener);
        }
        Ok(played.map(|_| self.open_menu(action)))
    }
}
