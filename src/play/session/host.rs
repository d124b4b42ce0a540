//! What a session needs from outside.

use super::core::Session;
use super::log::{MoveLog, Owner};
use crate::base::problem::Problem;

/// A front end's storage, window and clock, for [`Session::enter_with`]. Every method has a default, and `()` is the
/// host that has none of these.
pub trait Host {
    /// Stores the game, as from [`Session::write_log`], and tells the player where.
    ///
    /// # Errors
    /// If it is not stored.
    fn save(&mut self, _name: Option<&str>, _session: &Session) -> Result<String, HostError> {
        Err(HostError::Unsupported)
    }

    /// Fetches a save. With no name, the host chooses.
    ///
    /// # Errors
    /// If there is none, or it cannot be read.
    fn load(&mut self, _name: Option<&str>) -> Result<MoveLog, HostError> {
        Err(HostError::Unsupported)
    }

    /// The names that `load` can be given, for [`Session::complete_with`].
    fn save_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether the player can open a save in an editor, and so is told the line and the cause of a fault in it.
    fn has_editable_saves(&self) -> bool {
        true
    }

    /// Whose game a save that it has fetched holds; see [`Header::owner_of`](crate::Header::owner_of). Another
    /// world's is refused, and the player is asked about one whose owner is unknown.
    fn owner_of(&self, _log: &MoveLog) -> Owner {
        Owner::This
    }

    /// The game is about to be replaced by one that lacks some of its moves, as after `restart`.
    fn keep(&mut self, _session: &Session) {}

    /// Only the first `moves` of the moves that stood before still do. A host that stores each move as it is made
    /// must store the rest again.
    fn rewound(&mut self, _moves: usize) {}

    /// Starts to write down, for the player to read, what is typed and what is answered. Tells the player where.
    ///
    /// # Errors
    /// If it cannot.
    fn start_script(&mut self) -> Result<String, HostError> {
        Err(HostError::Unsupported)
    }

    /// Stops what [`Host::start_script`] began, if anything.
    fn stop_script(&mut self) {}

    /// Whether what is typed, and so a note to the author, is being written down.
    fn transcribing(&self) -> Transcribing {
        Transcribing::Off
    }

    /// Whether a person is typing, who can be asked before `exit` ends the game.
    fn is_attended(&self) -> bool {
        false
    }

    /// Whether to ask before loading a save of which only the first moves are there, or still work. One that
    /// ends elsewhere is always asked about.
    fn asks_before_partial_load(&self) -> bool {
        true
    }

    /// How many columns wide a drawing may be.
    fn columns(&self) -> Option<usize> {
        None
    }

    /// Whether the deadline for answering this line has passed.
    fn is_overdue(&self) -> bool {
        false
    }

    /// What ends the search for a hint.
    fn patience(&self) -> Patience {
        Patience::Usual
    }
}

impl Host for () {}

/// Whether a [`Host`] writes down what is typed and what is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transcribing {
    /// It does not, for now.
    Off,
    /// It does, for now.
    On,
    /// It has from the start, and does not stop. [`Host::start_script`] hands the player the whole transcript.
    Always,
}

/// How long a hint is searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patience {
    /// For a fixed amount of work, which takes about a second, or until the host [is overdue](Host::is_overdue).
    Usual,
    /// Until the host is overdue.
    UntilOverdue,
}

/// Why a [`Host`] did not save or load. The session tells the player.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HostError {
    /// This host has no saves.
    #[error("saving is not supported")]
    Unsupported,
    /// It has none of that name.
    #[error("no such save")]
    NotFound,
    /// Anything else, in words for the player.
    #[error(transparent)]
    Failed(#[from] Problem),
}
