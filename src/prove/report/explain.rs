//! Says, in the author's terms, why a world cannot be won.

use crate::base::lang::say;
use crate::base::lang::{Lang, Msg};
use crate::base::problem::{Code, Problem, Span};
use crate::prove::analysis::{Obstacle, Reach};
use crate::prove::verdict::Verdict;
use crate::world::condition_source;
use crate::world::{Condition, Exit, ItemId, Place, RoomId, World};

/// Lists in messages stop after this many.
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy)]
pub struct Explainer<'w> {
    pub world: &'w World,
    pub lang: Lang,
}

impl Explainer<'_> {
    /// By id, since many rooms may share a name.
    pub(super) fn room(&self, room: RoomId) -> String {
        format!("`{}`", self.world.room_id(room))
    }

    pub(super) fn listed(&self, joint: Msg, names: impl ExactSizeIterator<Item = String>) -> String {
        let more = names
            .len()
            .checked_sub(MOST_NAMED)
            .filter(|&more| more > 0)
            .map(|more| say!(self.lang, AndMore, n = more));
        joint.join(self.lang, names.take(MOST_NAMED).chain(more))
    }

    pub fn no_win(&self, verdict: &Verdict, reach: Option<&Reach>) -> Option<Problem> {
        let in_time = || self.unwinnable_in_time(verdict.win.as_ref().map(Vec::len));
        (verdict.winnable == Some(false))
            .then(|| if verdict.is_lost { self.unwinnable(reach) } else { in_time() })
    }

    /// With the clocks held, the start is a dead end.
    pub fn needs_a_clock(&self) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let span = world
            .counters
            .iter()
            .find(|counter| counter.is_clock)
            .map_or(world.goal_span, |clock| clock.span);
        let problem = Problem::new(Code::DeadEnd, say!(lang, NeedsAClock)).at(world.locate(span));
        problem.with_commands(Vec::new()).with_help(say!(lang, NeedsAClockHelp))
    }

    /// `win` is the length of the shortest that is known.
    pub fn unwinnable_in_time(&self, win: Option<usize>) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let help = win.map_or_else(|| say!(lang, RaiseLimit), |moves| say!(lang, RaiseLimitTo, n = moves));
        let message = say!(lang, UnwinnableInTime, n = world.move_limit.unwrap_or_default());
        Problem::new(Code::Unwinnable, message).at(world.locate(world.goal_span)).with_help(help)
    }

    fn unwinnable(&self, reach: Option<&Reach>) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let problem = |message| Problem::new(Code::Unwinnable, message).at(world.locate(world.goal_span));
        let causes = reach.filter(|reach| !reach.can_win).map(|reach| self.causes(reach)).unwrap_or_default();
        let Some(first) = causes.first() else {
            let help = world
                .carry_limit
                .map_or_else(|| say!(lang, OrderHelp), |limit| say!(lang, CarryLimitHelp, n = limit));
            return problem(say!(lang, UnwinnableInAnyOrder)).with_help(help);
        };
        let texts: Vec<&str> = causes.iter().map(|cause| cause.text.as_str()).collect();
        let problem = problem(say!(lang, UnwinnableBecause, causes = texts.join(Msg::Semicolon.text(lang))))
            .at(world.locate(first.span));
        first
            .item
            .into_iter()
            .fold(problem, |problem, item| problem.about(&world.items[item].id))
            .with_help(say!(lang, UnwinnableHelp))
    }

    fn causes(&self, reach: &Reach) -> Vec<Cause> {
        let (world, mut blocked) = (self.world, reach.blocked.clone());
        blocked.sort_by_key(|(_, exit, _)| exit.link);
        let ways = blocked
            .into_iter()
            .take(MOST_NAMED)
            .map(|(room, exit, obstacle)| self.why_blocked(room, exit, obstacle));
        let mut causes: Vec<Cause> = ways.chain(self.unfired_wins(reach).take(MOST_NAMED)).collect();
        if let Some(goal) = world.goal.filter(|&goal| causes.is_empty() && !reach.rooms[goal]) {
            let text = say!(self.lang, NoLinkToGoal, room = world.room_id(goal));
            causes.push(Cause { text, span: world.rooms()[goal].span, item: None });
        }
        causes
    }

    fn why_blocked(&self, room: RoomId, exit: Exit, obstacle: Obstacle) -> Cause {
        let (world, lang, link) = (self.world, self.lang, &self.world.links()[exit.link]);
        let (reason, item) = match obstacle {
            Obstacle::Dizziness => (say!(lang, BecauseDizzy), None),
            Obstacle::Hidden => (say!(lang, BecauseHidden), None),
            Obstacle::Door(door) => match (&world.items[door].id, world.items[door].key) {
                (name, Some(key)) => {
                    (say!(lang, BecauseLocked, door = name, key = self.never_obtained(key)), Some(key))
                }
                (name, None) => (say!(lang, BecauseNoKey, door = name), None),
            },
            Obstacle::Condition(position) => self.never_holds(&link.when[position]),
            Obstacle::Rule => (say!(lang, BecauseRefused), None),
        };
        Cause {
            text: say!(
                lang,
                WayBlocked,
                from = world.room_id(room),
                to = world.room_id(exit.to),
                reason = reason
            ),
            span: link.span,
            item,
        }
    }

    fn unfired_wins(&self, reach: &Reach) -> impl Iterator<Item = Cause> {
        self.world
            .written_rules()
            .into_iter()
            .filter(|copies| copies.iter().all(|&(id, _)| !reach.rules[id]))
            .map(|copies| copies[0])
            .filter_map(|(id, rule)| {
                let out_of_reach = || {
                    rule.items
                        .iter()
                        .chain(&rule.seconds)
                        .find(|&&item| !reach.items[item])
                        .map(|&item| (self.never_obtained(item), Some(item)))
                };
                let (reason, item) = rule.can_win().then(|| {
                    out_of_reach()
                        .or_else(|| reach.failing[id].map(|position| self.never_holds(&rule.when[position])))
                })??;
                Some(Cause { text: say!(self.lang, WinNeverFires, reason = reason), span: rule.span, item })
            })
    }

    /// Also gives the item that is wanting, if one is.
    pub fn never_holds(&self, condition: &Condition) -> (String, Option<ItemId>) {
        let text = say!(self.lang, NeverHolds, condition = condition_source(self.world, condition));
        match *condition {
            Condition::Has(item) | Condition::Worn(item) => {
                (text + Msg::Comma.text(self.lang) + &self.never_obtained(item), Some(item))
            }
            _ => (text, None),
        }
    }

    fn never_obtained(&self, item: ItemId) -> String {
        let (world, name) = (self.world, &self.world.items[item].id);
        match Place::from_code(world.items[item].place.start) {
            Place::Room(room) => say!(self.lang, NeverObtainedFrom, item = name, place = world.room_id(room)),
            Place::Item(holder) => {
                say!(self.lang, NeverObtainedFrom, item = name, place = world.items[holder].id)
            }
            _ => say!(self.lang, NeverObtained, item = name),
        }
    }
}

struct Cause {
    text: String,
    span: Span,
    item: Option<ItemId>,
}
