//! Asks the prover about the game as it stands.

use super::core::Session;
use crate::base::budget::Budget;
use crate::prove::{Clocks, Outlook, outlook};

/// Finds a way to win a game from where it stands, or else the move that lost it.
pub fn check_after(session: &Session, budget: &mut Budget) -> Outlook {
    session.outlook(Clocks::Running, budget)
}

impl Session {
    pub(crate) fn outlook(&self, clocks: Clocks, budget: &mut Budget) -> Outlook {
        let moves: Vec<_> = self.history.actions_from(0).collect();
        outlook(&self.world, &moves, clocks, self.lang, budget)
    }
}
