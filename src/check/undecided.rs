//! Says what was settled, what was not, and what might settle it.

use super::explain::Explainer;
use crate::budget::Exhausted;
use crate::lang::Msg;
use crate::problem::{Code, Problem, Span};
use crate::prove::{Doubt, Verdict};
use crate::say;

impl Explainer<'_> {
    pub fn undecided(&self, verdict: &Verdict) -> Option<Problem> {
        let (world, lang) = (self.world, self.lang);
        let lacks_a_win = verdict.winnable.is_none() && verdict.win.is_none();
        let open = match (verdict.winnable, &verdict.win, verdict.has_dead_ends()) {
            (Some(_), _, Some(_)) => return None,
            (None, None, None) => say!(lang, OpenBoth),
            (None, None, Some(_)) => say!(lang, OpenWin),
            (None, Some(win), _) => say!(lang, OpenWinInTime, n = win.len()),
            (Some(true), Some(win), None) => say!(lang, OpenDeadEndsAfterWin, n = win.len()),
            (Some(_), _, None) => say!(lang, OpenDeadEnds),
        };
        let (stop, remedy) = match verdict.stopped_by {
            Some(Exhausted::Time | Exhausted::Share) => (Msg::OutOfTime, Msg::MoreTime),
            Some(Exhausted::Memory) => (Msg::OutOfMemory, Msg::MoreMemory),
            Some(Exhausted::Size) | None => (Msg::OutOfRange, Msg::NoBudgetHelps),
        };
        let mut parts = vec![open, stop.text(lang).into()];
        parts.extend((verdict.states > 1).then(|| say!(lang, StatesVisited, n = verdict.states)));
        // What blocks a proof that there are no dead ends is no reason for not finding a win.
        let doubt = verdict.doubt.filter(|_| verdict.win.is_some() && verdict.has_dead_ends().is_none());
        let (obstacle, span) = doubt.map(|doubt| self.obstacle(doubt)).unzip();
        parts.extend(obstacle);
        let help = match doubt {
            Some(Doubt::Darkness(_)) => say!(lang, DoubtDarknessHelp, remedy = remedy.text(lang)),
            _ if lacks_a_win && world.grid.is_none() => {
                say!(lang, GiveWalkthrough, remedy = remedy.text(lang))
            }
            _ => remedy.text(lang).into(),
        };
        let problem = Problem::new(Code::Undecided, parts.join(Msg::Semicolon.text(lang)));
        Some(problem.at(world.locate(span.unwrap_or(world.goal_span))).with_help(help))
    }

    fn obstacle(&self, doubt: Doubt) -> (String, Span) {
        let (world, lang) = (self.world, self.lang);
        match doubt {
            Doubt::Move(room, action) => (
                say!(lang, DoubtMove, command = action.spelled(world), room = world.room_id(room)),
                world.rooms[room].span,
            ),
            Doubt::Clock(clock) => {
                (say!(lang, DoubtClock, name = world.counters[clock].id), world.counters[clock].span)
            }
            Doubt::CarryLimit => (say!(lang, DoubtCarryLimit), world.goal_span),
            Doubt::Darkness(room) => {
                (say!(lang, DoubtDarkness, room = world.room_id(room)), world.rooms[room].span)
            }
        }
    }
}
