//! Brings a session back from a record of its turns.

use std::sync::Arc;

use serde::Deserialize;

use super::core::{Pending, Session};
use super::exchange::Exchange;
use super::history::Part;
use super::host::{Host, HostError, Transcribing};
use super::log::MoveLog;
use super::playback::ResumeError;
use crate::base::lang::words::fold;
use crate::engine::Action;

/// One turn of a game, as a front end records it for [`Session::restore`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct RecordedTurn {
    /// What was entered, if a line was.
    pub line: Option<String>,
    /// How many of the earlier moves still stood afterwards; see [`Host::rewound`].
    pub kept: usize,
    /// The moves that followed those, as from [`Session::commands_from`].
    pub moves: Vec<String>,
}

/// Lets a chain run on past `save` and `script`, without doing either again.
struct Replayer {
    /// How many of the session's first moves are known to be those of the record.
    agreed: usize,
}

impl Host for Replayer {
    fn save(&mut self, _: Option<&str>, _: &Session) -> Result<String, HostError> {
        Ok(String::new())
    }

    fn rewound(&mut self, moves: usize) {
        self.agreed = self.agreed.min(moves);
    }

    fn start_script(&mut self) -> Result<String, HostError> {
        Ok(String::new())
    }

    fn transcribing(&self) -> Transcribing {
        Transcribing::Always
    }

    fn is_attended(&self) -> bool {
        true
    }
}

impl Session {
    /// As [`Session::resume_what_fits`], in a new session, but also brings back what a log does not hold: `verbose`,
    /// an open conversation or question, `it`, and which moves `undo` takes back together. For that, the lines of
    /// `turns` are entered again. Where they no longer lead to the log's moves, the log wins.
    pub fn restore(&mut self, turns: &[RecordedTurn], log: &MoveLog) -> Option<ResumeError> {
        let mut host = Replayer { agreed: 0 };
        let mut recorded: Vec<&str> = Vec::new();
        for turn in turns {
            if let Some(line) = &turn.line {
                self.enter_in(line, Exchange { skips_reports: true, ..Exchange::new(&mut host, &mut ()) });
            }
            recorded.truncate(turn.kept);
            let agreed = host.agreed.min(recorded.len());
            recorded.extend(turn.moves.iter().map(String::as_str));
            host.agreed = self.follow(&recorded, agreed);
        }
        let (history, misfit) = self.history_of(log);
        if !history.actions_from(0).eq(self.history.actions_from(0)) {
            self.resume_at(history);
        }
        misfit
    }

    /// Makes the session's moves the `recorded` ones, as far as they work, and gives how many that is. The first
    /// `agreed` are known to be the same already.
    fn follow(&mut self, recorded: &[&str], agreed: usize) -> usize {
        let pairs = self.commands_from(agreed).zip(&recorded[agreed..]);
        let same = agreed + pairs.take_while(|(made, wanted)| made == *wanted).count();
        if same == self.moves() && same == recorded.len() {
            return same;
        }
        let world = Arc::clone(&self.world);
        self.history.rewind(&world, same);
        self.pending = Pending::default();
        self.parser.forget();
        for command in &recorded[same..] {
            let Some(action) = Action::from_canonical(&world, &fold(command)) else { break };
            if self.history.play(&world, action, Part::First, &mut ()).is_err() {
                break;
            }
        }
        self.moves()
    }
}
