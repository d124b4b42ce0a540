//! The files that follow a game: its saves, its journal, `--log` and `--transcript`.

use std::io;

use crate::base::lang::words::printable;
use crate::base::lang::{Lang, say};
use crate::cli::storage::journal::Journal;
use crate::cli::storage::paths;
use crate::cli::storage::saves::{self, Saves};
use crate::cli::storage::text_file::TextFile;
use crate::cli::terminal::problems;
use crate::{Recording, Reply, Session};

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
    pub transcript: Option<TextFile>,
    pub script: Option<TextFile>,
    /// The name given to each `save` so far.
    pub names_saved: Vec<Option<String>>,
    /// Made at the first move, so that just looking leaves no file.
    journal: Option<Journal>,
    journalling: Journalling,
    /// How to get back each game that has been left since the player was last told.
    left: Vec<String>,
    /// How many of the first moves have stood since the last update.
    pub unchanged: usize,
}

impl Records {
    pub fn new(saves: Saves, journalling: Journalling) -> Records {
        Records {
            saves,
            log: None,
            transcript: None,
            names_saved: Vec::new(),
            script: None,
            journal: None,
            journalling,
            left: Vec::new(),
            unchanged: usize::MAX,
        }
    }

    /// Brings the log and the journal up to date. A full disk is no reason to end the game.
    pub fn update(&mut self, session: &Session) {
        let lang = self.saves.lang;
        let kept = std::mem::replace(&mut self.unchanged, session.moves()).min(session.moves());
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
            let has_warned = journal.is_behind;
            if let (Err(error), false) = (journal.update(kept, &self.saves.opened, session), has_warned) {
                warn(journal, &error, lang);
            }
        }
    }

    /// Adds a turn to the transcript and the script. `script_prompt` is `None` if the turn began with no script.
    pub fn transcribe(
        &mut self,
        script_prompt: Option<String>,
        line: &str,
        reply: &Reply,
        session: &Session,
    ) {
        let lang = self.saves.lang;
        let step = self.transcript.as_ref().map(|_| Recording::step(line, reply, session));
        let turn = script_prompt.map(|prompt| format!("{prompt}{}\n{reply}\n", printable(line)));
        for (file, text) in [(&mut self.transcript, step), (&mut self.script, turn)] {
            if let Some(Err(failure)) = file.as_mut().zip(text).map(|(file, text)| file.append(&text, lang)) {
                problems::warn(&failure.to_string(), lang);
                *file = None;
            }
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
            Ok(name) => self.left.push(say!(self.saves.lang, LeftGameKept, name = name)),
            Err(error) => {
                self.left.push(say!(self.saves.lang, LeftGameNotKept, reason = error));
                self.leave_in_log(session);
            }
        }
    }

    /// Stops writing to `--log`, which has the only copy of a game.
    fn leave_in_log(&mut self, session: &Session) {
        let Some(mut log) = self.log.take_if(|log| log.output.file().is_some()) else { return };
        if let Err(error) = log.update(self.unchanged.min(session.moves()), &self.saves.opened, session) {
            warn(&log, &error, self.saves.lang);
        }
        self.left.push(say!(self.saves.lang, LeftGameStaysInLog, file = paths::shown(&log.output.path)));
    }

    /// Lines for the player. They are no part of a reply, since a transcript could not expect them.
    pub fn take_news(&mut self) -> String {
        self.left.drain(..).map(|line| line + "\n").collect()
    }

    pub fn mark_quit(&mut self) {
        for journal in self.log.iter_mut().chain(&mut self.journal) {
            if let Err(error) = journal.mark_quit() {
                warn(journal, &error, self.saves.lang);
            }
        }
    }
}

fn warn(journal: &Journal, error: &io::Error, lang: Lang) {
    let file = paths::shown(&journal.output.path);
    problems::warn(&say!(lang, JournalFailed, file = file, reason = error), lang);
}
