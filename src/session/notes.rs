//! What a session remembers for the sake of `hint` and `trace`.

use crate::engine::{Action, Game, Mismatch, State};
use crate::world::RuleId;

#[derive(Default)]
pub struct Hints {
    /// The authored hint last given, and how many of its lines.
    pub authored: Option<(usize, usize)>,
    /// A way to win, and the game that it starts from. While the player follows it, it is not worked out again.
    pub plan: Option<(Game, Vec<Action>)>,
    /// The state for which a nudge has been given, so that the next hint is the move itself.
    pub nudged: Option<State>,
}

/// The last command that reached the rules, and what each rule that was tested made of it.
#[derive(Default)]
pub struct Trace {
    pub action: Option<Action>,
    pub tested: Vec<(RuleId, Option<Mismatch>)>,
}
