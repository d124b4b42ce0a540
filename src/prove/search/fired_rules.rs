//! Tells which rules a move fires.

use crate::engine::{Event, Observer};
use crate::world::RuleId;

/// In the order that they fired.
#[derive(Default)]
pub struct FiredRules(pub Vec<RuleId>);

impl<S> Observer<'_, S> for FiredRules {
    fn notice(&mut self, event: Event, _: &S) {
        if let Event::RuleFired(rule) = event {
            self.0.push(rule);
        }
    }
}
