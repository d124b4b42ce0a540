//! The files that follow a game: its saves, its journal, `--log` and `--transcript`.

use std::io;

use crate::{Lang, Reply, Session};

use crate::base::lang::say;
use crate::cli::storage::journal::Journal;
use crate::cli::storage::paths;
use crate::cli::storage::recorder::Recorder;
use crate::cli::storage::saves::{self, Saves};
use crate::cli::storage::script::Script;
use crate::cli::terminal::problems;

/// Whether a game is journalled unasked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Journalling {
    Off,
    On,
    /// On, but it could not be started, and the player has been told.
    Failing,
}

pub struct Records {
    pub saves: Saves,
    pub log: Option<Journal>,
    pub recorder: Option<Recorder>,
    pub script: Option<Script>,
    /// Made at the first move, so that just looking leaves no file.
    journal: Option<Journal>,
    journalling: Journalling,
    /// How to get back each game that has been left since the player was last told.
    left: Vec<String>,
    /// How many of the first moves have stood since the last update.
    pub unchanged: usize,
    lang: Lang,
}

impl Records {
    pub fn new(saves: Saves, journalling: Journalling, lang: Lang) -> Records {
        Records {
            saves,
            log: None,
            recorder: None,
            script: None,
            journal: None,
            journalling,
            left: Vec::new(),
            unchanged: usize::MAX,
            lang,
        }
    }

    /// Brings the log and the journal up to date. A full disk is no reason to end the game.
    pub fn update(&mut self, session: &Session) {
        let (kept, lang) =
            (std::mem::replace(&mut self.unchanged, session.moves()).min(session.moves()), self.lang);
        if self.journal.is_none() && self.journalling != Journalling::Off && session.moves() > 0 {
            match self.saves.new_journal() {
                Ok(output) => self.journal = Some(Journal::new(output)),
                Err(_) if self.journalling == Journalling::Failing => {}
                Err(error) => {
                    problems::warn(&say!(lang, NoJournal, reason = error), lang);
                    self.journalling = Journalling::Failing;
                }
            }
        }
        for journal in self.log.iter_mut().chain(&mut self.journal) {
            let has_warned = journal.is_behind();
            if let (Err(error), false) = (journal.update(kept, &self.saves.opened, session), has_warned) {
                warn(journal, &error, lang);
            }
        }
    }

    pub fn transcribe(&mut self, line: &str, reply: &Reply, session: &Session) {
        if let Some(Err(failure)) =
            self.recorder.as_mut().map(|recorder| recorder.record(line, reply, session))
        {
            problems::warn(&failure.to_string(), self.lang);
            self.recorder = None;
        }
    }

    pub fn write_script(&mut self, prompt: &str, line: &str, reply: &Reply) {
        if let Some(Err(failure)) =
            self.script.as_mut().map(|script| script.write(prompt, line, reply, self.lang))
        {
            problems::warn(&failure.to_string(), self.lang);
            self.script = None;
        }
    }

    /// Closes the journal on a game that is about to be replaced. The next game gets one of its own.
    pub fn keep(&mut self, session: &Session) {
        if self.journalling == Journalling::Off && self.log.is_none() {
            return;
        }
        let journal = self.journal.take().map_or_else(|| self.saves.new_journal().map(Journal::new), Ok);
        let kept = journal.and_then(|mut journal| {
            journal.update(0, &self.saves.opened, session)?;
            journal.mark_quit().map(|()| saves::stem(&journal.output.path))
        });
        match kept {
            Ok(name) => self.left.push(say!(self.lang, LeftGameKept, name = name)),
            Err(error) => {
                self.left.push(say!(self.lang, LeftGameNotKept, reason = error));
                self.leave_in_log(session);
            }
        }
    }

    /// Stops writing to `--log`, which has the only copy of a game.
    fn leave_in_log(&mut self, session: &Session) {
        let Some(mut log) = self.log.take_if(|log| log.output.file().is_some()) else { return };
        if let Err(error) = log.update(self.unchanged.min(session.moves()), &self.saves.opened, session) {
            warn(&log, &error, self.lang);
        }
        self.left.push(say!(self.lang, LeftGameStaysInLog, file = paths::shown(&log.output.path)));
    }

    /// Lines for the player. They are no part of a reply, since a transcript could not expect them.
    pub fn take_news(&mut self) -> String {
        self.left.drain(..).map(|line| line + "\n").collect()
    }

    pub fn mark_quit(&mut self) {
        for journal in self.log.iter_mut().chain(&mut self.journal) {
            if let Err(error) = journal.mark_quit() {
                warn(journal, &error, self.lang);
            }
        }
    }
}

fn warn(journal: &Journal, error: &io::Error, lang: Lang) {
    problems::warn(
        &say!(lang, JournalFailed, file = paths::shown(&journal.output.path), reason = error),
        lang,
    );
}
