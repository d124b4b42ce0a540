//! What a session needs from the outside world.

use super::core::Session;
use super::log::MoveLog;
use crate::lang::Lang;
use crate::say;

/// Errors are sentences for the player.
#[doc(hidden)]
pub trait Host {
    /// Stores the game, and tells where.
    fn save(&mut self, name: Option<&str>, session: &Session) -> Result<String, String>;

    fn load(&mut self, name: Option<&str>) -> Result<MoveLog, String>;

    /// The game is about to be replaced by one that lacks some of its moves, as after `restart`.
    fn keep(&mut self, _session: &Session) {}

    /// How wide a drawing may be.
    fn columns(&self) -> usize {
        usize::MAX
    }

    /// Whether the line that is being answered has taken as long as a player should wait.
    fn is_overdue(&self) -> bool {
        false
    }

    /// Whether the player has said how long to wait, so that only [`Host::is_overdue`] ends a search.
    fn has_own_budget(&self) -> bool {
        false
    }
}

/// A host with no files and no clock.
pub struct Bare(pub Lang);

impl Host for Bare {
    fn save(&mut self, _: Option<&str>, _: &Session) -> Result<String, String> {
        Err(say!(self.0, NoSaving))
    }

    fn load(&mut self, _: Option<&str>) -> Result<MoveLog, String> {
        Err(say!(self.0, NoSaving))
    }
}
