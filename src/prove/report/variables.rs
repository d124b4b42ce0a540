//! Names a variable of the state in the author's terms, and points at where it is written.

use super::explain::Explainer;
use crate::base::lang::say;
use crate::base::problem::{Problem, Span};
use crate::world::{Condition, Effect, FlagId, Origin, RoomId, Rule, VarId, World};

/// How many of the rules that change one variable are pointed at.
const MOST_RULES: usize = 2;

pub struct Variable {
    id: VarId,
    pub name: String,
    /// `None` if nothing declares it.
    span: Option<Span>,
}

impl Explainer<'_> {
    /// `None` for one that the state does not store.
    pub(super) fn variable(&self, id: VarId) -> Option<Variable> {
        let (world, lang) = (self.world, self.lang);
        if id == world.player.id {
            return Some(Variable { id, name: say!(lang, VarPlayer), span: None });
        }
        if world.seat.is_some_and(|seat| world.counters[seat].var.id == id) {
            return Some(Variable { id, name: say!(lang, VarSeat), span: None });
        }
        let found = self.of_an_item(id).or_else(|| self.flag(id)).or_else(|| self.counter(id));
        let (name, span) = found.or_else(|| self.once_rule(id))?;
        Some(Variable { id, name, span: Some(span) })
    }

    fn of_an_item(&self, id: VarId) -> Option<(String, Span)> {
        let item = self.world.items.iter().find(|item| item.vars().any(|var| var.id == id))?;
        let name = if item.place.id == id {
            say!(self.lang, VarPlace, name = item.id)
        } else if item.lid.is_some_and(|lid| lid.id == id) {
            say!(self.lang, VarLid, name = item.id)
        } else {
            say!(self.lang, VarSwitch, name = item.id)
        };
        Some((name, item.span))
    }

    fn flag(&self, id: VarId) -> Option<(String, Span)> {
        let (world, lang) = (self.world, self.lang);
        let (flag_id, flag) = world.flags.entries().find(|(_, flag)| flag.var.id == id)?;
        Some(match flag.origin {
            Origin::Authored => (say!(lang, VarFlag, name = flag.id), flag.span),
            Origin::Mark => (say!(lang, VarMark, name = flag.id), flag.span),
            Origin::Derived | Origin::Timetable => {
                let room = room_recorded_by(world, flag_id)?;
                (say!(lang, VarVisited, name = world.room_id(room)), world.rooms()[room].span)
            }
        })
    }

    fn counter(&self, id: VarId) -> Option<(String, Span)> {
        let (world, lang) = (self.world, self.lang);
        let (counter_id, counter) = world.counters.entries().find(|(_, counter)| counter.var.id == id)?;
        let name = match counter.origin {
            Origin::Derived if world.time.is_some_and(|time| time.counter == counter_id) => {
                say!(lang, VarTime)
            }
            Origin::Derived | Origin::Timetable => {
                match world.items.iter().find(|item| item.span == counter.span) {
                    Some(walker) => say!(lang, VarRoute, name = walker.id),
                    None => say!(lang, VarMenu),
                }
            }
            _ if counter.is_clock => say!(lang, VarClock, name = counter.id),
            _ => say!(lang, VarCounter, name = counter.id),
        };
        Some((name, counter.span))
    }

    fn once_rule(&self, id: VarId) -> Option<(String, Span)> {
        let rule = self.world.rules.iter().find(|rule| rule.spent.is_some_and(|spent| spent.id == id))?;
        Some((say!(self.lang, VarOnce, line = self.world.line_of(rule.span)), rule.span))
    }

    /// Relates the problem to the declaration, and to the rules that can change the variable on any move.
    pub(super) fn point_at(&self, variable: &Variable, problem: Problem) -> Problem {
        let world = self.world;
        let changes_it = |rule: &Rule| {
            let is_it = |written| world.var_of(written).is_some_and(|var| var.id == variable.id);
            rule.is_after_every_move() && rule.has_effect(|effect| effect.writes().any(is_it))
        };
        let rules = world.written_rules().into_iter();
        let rules = rules.filter(|copies| copies.iter().any(|(_, rule)| changes_it(rule))).take(MOST_RULES);
        let rules =
            rules.map(|copies| (copies[0].1.span, say!(self.lang, ChangedEveryMove, what = variable.name)));
        let places = variable.span.map(|span| (span, variable.name.clone())).into_iter().chain(rules);
        let places = places.filter_map(|(span, message)| Some((world.locate(span)?, message)));
        places.fold(problem, |problem, (location, message)| problem.with_related(location, message))
    }
}

/// The room, if the flag is the one that loading made for its `Visited`.
fn room_recorded_by(world: &World, flag: FlagId) -> Option<RoomId> {
    world.rules.iter().find_map(|rule| match (&*rule.when, &*rule.effects) {
        (&[Condition::Entered(room)], &[Effect::Set(set)]) if set == flag => Some(room),
        _ => None,
    })
}
