//! Says what was settled, what was not, and what might settle it.

use rustc_hash::FxHashMap;

use super::explain::Explainer;
use crate::base::budget::Exhausted;
use crate::base::lang::{Msg, say};
use crate::base::problem::{Advice, Code, Problem};
use crate::engine::exit_for;
use crate::prove::verdict::{UnprovedMove, Verdict};
use crate::world::{LinkId, RuleId, Verb};

const MOST_LISTED: usize = 100;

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
        let spell = world.spelling;
        let (stop, remedy) = match verdict.stopped_by {
            Some(Exhausted::Time | Exhausted::Share) => {
                (Msg::OutOfTime, say!(lang, MoreTime, budget = spell(Advice::Budget)))
            }
            Some(Exhausted::Memory) => {
                (Msg::OutOfMemory, say!(lang, MoreMemory, memory = spell(Advice::Memory)))
            }
            Some(Exhausted::Contradicted) => (Msg::Contradicted, say!(lang, ReportTheFault)),
            Some(Exhausted::Size) | None => (Msg::OutOfRange, say!(lang, NoBudgetHelps)),
        };
        let mut parts = vec![open, stop.text(lang).into()];
        if verdict.states > 1 {
            parts.push(say!(lang, StatesVisited, n = verdict.states));
        }
        // What blocks a proof that there are no dead ends is no reason for not finding a win.
        let clock = verdict.clock.filter(|_| verdict.win.is_some() && verdict.has_dead_ends().is_none());
        let clock = clock.map(|clock| &world.counters[clock]);
        parts.extend(clock.map(|clock| say!(lang, DoubtClock, name = clock.id)));
        let help = match clock {
            Some(_) => say!(lang, TryUntimed, untimed = spell(Advice::Untimed)),
            None if lacks_a_win && !world.is_grid() => {
                say!(lang, GiveWalkthrough, walkthrough = spell(Advice::Walkthrough), remedy = remedy)
            }
            None if !unproved(verdict).is_empty() => say!(lang, SeeUnproved, remedy = remedy),
            None => remedy,
        };
        let problem = Problem::new(Code::Undecided, parts.join(Msg::Semicolon.text(lang)));
        Some(problem.at(world.locate(clock.map_or(world.goal_span, |clock| clock.span))).with_help(help))
    }

    /// One for each rule, link or built-in action.
    pub fn unproved_moves(&self, verdict: &Verdict) -> Vec<Problem> {
        // The first move of each, and whether there are others.
        let (mut groups, mut positions) = (Vec::new(), FxHashMap::default());
        for &unproved in self::unproved(verdict) {
            let source = self.source(unproved);
            let position = *positions.entry(source).or_insert_with(|| {
                groups.push((source, unproved, false));
                groups.len() - 1
            });
            groups[position].2 |= groups[position].1 != unproved;
        }
        groups.truncate(MOST_LISTED);
        groups.into_iter().map(|(source, first, others)| self.unproved_move(source, first, others)).collect()
    }

    fn source(&self, UnprovedMove { room, action, rule }: UnprovedMove) -> Source {
        let (world, verb) = (self.world, action.deed().verb);
        match (rule.filter(|&rule| world.rules[rule].is_authored()), exit_for(world, room, action)) {
            (Some(rule), _) => Source::Rule(rule),
            (None, Some(exit)) => Source::Link(exit.link),
            (None, None) if verb == Verb::Drop && world.rooms()[room].dark.is_some() => Source::Darkness,
            (None, None) => Source::Verb(verb),
        }
    }

    fn unproved_move(&self, source: Source, first: UnprovedMove, has_others: bool) -> Problem {
        let (world, lang, UnprovedMove { room, action, .. }) = (self.world, self.lang, first);
        let (span, help) = match (source, action.deed().item) {
            (Source::Rule(rule), _) if world.rules[rule].is_after_every_move() => {
                (world.rules[rule].span, Msg::GuardTimer)
            }
            (Source::Rule(rule), _) => (world.rules[rule].span, Msg::GuardRule),
            (Source::Link(link), _) => (world.links()[link].span, Msg::MendLink),
            (Source::Darkness, _) => (world.rooms()[room].span, Msg::GuardDarkness),
            (Source::Verb(_), item) => {
                (item.map_or(world.rooms()[room].span, |item| world.items[item].span), Msg::GuardDeed)
            }
        };
        let message = if has_others { Msg::UnprovedMoves } else { Msg::UnprovedMove };
        let message = message.fill(lang, &[("command", &action.spelled(world)), ("room", &self.room(room))]);
        self.problem(Code::UnprovedMove, message, span)
            .about(&world.room_id(room))
            .with_help(help.text(lang).to_owned())
    }
}

/// What an unproved move is blamed on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Rule(RuleId),
    Link(LinkId),
    Darkness,
    Verb(Verb),
}

/// They are of use only where a proof is all that is missing.
fn unproved(verdict: &Verdict) -> &[UnprovedMove] {
    if verdict.win.is_some() && verdict.has_dead_ends().is_none() { &verdict.unproved } else { &[] }
}
