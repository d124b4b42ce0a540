//! What `check` says of each named ending.

use serde::Serialize;

use super::explain::Explainer;
use crate::base::lang::say;
use crate::base::problem::{Code, Problem};
use crate::prove::verdict::PlanResult;
use crate::world::{Effect, EndingId, Notice, Table};

/// Whether one of a world's named endings can be reached, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EndingReport {
    /// The ending's id.
    pub id: String,
    /// Its title.
    pub title: String,
    /// Whether a game can end so within the move limit. `None` is undecided.
    pub reachable: Option<bool>,
    /// Canonical commands that lead to it from the start. Empty unless it is reachable.
    pub commands: Vec<String>,
}

impl Explainer<'_> {
    pub(super) fn endings(&self, plans: &Table<EndingId, PlanResult>) -> Vec<EndingReport> {
        let report = |(id, plan): (EndingId, &PlanResult)| {
            let ending = &self.world.endings[id];
            let moves = plan.moves().unwrap_or_default();
            EndingReport {
                id: ending.id().into(),
                title: ending.title(self.lang).into(),
                reachable: plan.can_win(),
                commands: moves.iter().map(|action| action.spelled(self.world).to_string()).collect(),
            }
        };
        plans.entries().map(report).collect()
    }

    pub(super) fn unreachable_endings(&self, plans: &Table<EndingId, PlanResult>) -> Vec<Problem> {
        let (world, lang) = (self.world, self.lang);
        let problem = |id: EndingId| {
            let name = world.endings[id].id();
            let names_it =
                |effect: &Effect| matches!(*effect, Effect::Tell(Notice::Ending(named)) if named == id);
            let is_named = world.rules.iter().any(|rule| rule.has_effect(names_it));
            let help = if is_named {
                say!(lang, UnreachableEndingHelp)
            } else {
                say!(lang, EndingNeverNamed, name = name)
            };
            let message = say!(lang, UnreachableEnding, name = name);
            self.problem(Code::UnreachableEnding, message, world.endings[id].span).about(name).with_help(help)
        };
        plans.ids().filter(|&id| plans[id].can_win() == Some(false)).map(problem).collect()
    }
}
