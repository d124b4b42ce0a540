//! What the command line gives a [`Session`]: files, a window and a clock.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crate::base::lang::say;
use crate::cli::failure::Failure;
use crate::cli::storage::paths;
use crate::cli::storage::records::Records;
use crate::cli::terminal::screen::Capabilities;
use crate::{Host, HostError, MoveLog, Owner, Patience, Session, Transcribing};

/// A hint must come within a second, so its search stops a little before.
const PATIENCE: Duration = Duration::from_millis(850);

pub struct TerminalHost {
    pub records: Records,
    /// When the line that is being answered was entered.
    pub asked_at: Instant,
    /// How long a hint may take, if the player has said.
    pub budget: Option<Duration>,
    pub capabilities: Capabilities,
}

impl Host for TerminalHost {
    fn save(&mut self, name: Option<&str>, session: &Session) -> Result<String, HostError> {
        self.records.names_saved.push(name.map(String::from));
        Ok(paths::shown(&self.records.saves.save(name, session)?))
    }

    fn load(&mut self, name: Option<&str>) -> Result<MoveLog, HostError> {
        // When the transcript is run as a test, it will have no saves but its own.
        if self.records.transcript.is_some() && !self.records.names_saved.contains(&name.map(String::from)) {
            return Err(Failure::new(say!(self.records.saves.lang, OnlyRecordedSaves)).into());
        }
        Ok(self.records.saves.load(name)?)
    }

    fn save_names(&self) -> Vec<String> {
        self.records.saves.names()
    }

    fn owner_of(&self, log: &MoveLog) -> Owner {
        self.records.saves.owner(&paths::from_text(log.name()))
    }

    fn keep(&mut self, session: &Session) {
        self.records.keep(session);
    }

    fn rewound(&mut self, moves: usize) {
        self.records.unchanged = self.records.unchanged.min(moves);
    }

    fn start_script(&mut self) -> Result<String, HostError> {
        let script = self.records.script.take().map_or_else(|| self.records.saves.new_script(), Ok)?;
        Ok(paths::shown(&self.records.script.insert(script).path))
    }

    fn stop_script(&mut self) {
        self.records.script = None;
    }

    /// A piped game's output is itself a transcript.
    fn transcribing(&self) -> Transcribing {
        if self.records.script.is_none() && self.is_attended() { Transcribing::Off } else { Transcribing::On }
    }

    /// A recording must read the same when it is run as a test.
    fn is_attended(&self) -> bool {
        io::stdin().is_terminal() && self.records.transcript.is_none()
    }

    fn columns(&self) -> Option<usize> {
        self.capabilities.window().map(|(columns, _)| columns)
    }

    fn is_overdue(&self) -> bool {
        self.asked_at.elapsed() > self.budget.unwrap_or(PATIENCE)
    }

    fn patience(&self) -> Patience {
        if self.budget.is_some() { Patience::UntilOverdue } else { Patience::Usual }
    }
}
