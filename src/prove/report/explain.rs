//! Says, in the author's terms, why a world cannot be won.

use crate::base::lang::{Lang, Msg, say};
use crate::base::problem::{Code, Problem, Span};
use crate::prove::analysis::{Obstacle, Reach};
use crate::prove::verdict::Verdict;
use crate::world::condition_source;
use crate::world::{Condition, Exit, ItemId, Place, RoomId, Rule, RuleId, World};

/// Lists in messages stop after this many.
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy)]
pub struct Explainer<'w> {
    pub world: &'w World,
    pub lang: Lang,
}

impl Explainer<'_> {
    pub(super) fn problem(&self, code: Code, message: String, span: Span) -> Problem {
        Problem::new(code, message).at(self.world.locate(span))
    }

    /// By id, since many rooms may share a name.
    pub(super) fn room(&self, room: RoomId) -> String {
        format!("`{}`", self.world.room_id(room))
    }

    pub(super) fn listed(&self, joint: Msg, names: impl ExactSizeIterator<Item = String>) -> String {
        let left_out = names.len().saturating_sub(MOST_NAMED);
        let more = (left_out > 0).then(|| say!(self.lang, AndMore, n = left_out));
        joint.join(self.lang, names.take(MOST_NAMED).chain(more))
    }

    pub fn no_win(&self, verdict: &Verdict, reach: Option<&Reach>) -> Option<Problem> {
        let in_time = || self.unwinnable_in_time(verdict.win.as_ref().map(Vec::len));
        (verdict.winnable == Some(false))
            .then(|| if verdict.is_lost { self.unwinnable(reach) } else { in_time() })
    }

    /// `win` is the length of the shortest that is known.
    pub fn unwinnable_in_time(&self, win: Option<usize>) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let help = win.map_or_else(|| say!(lang, RaiseLimit), |moves| say!(lang, RaiseLimitTo, n = moves));
        let message = say!(lang, UnwinnableInTime, n = world.move_limit.unwrap_or_default());
        self.problem(Code::Unwinnable, message, world.goal_span).with_help(help)
    }

    fn unwinnable(&self, reach: Option<&Reach>) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let problem = |message| self.problem(Code::Unwinnable, message, world.goal_span);
        let reasons =
            reach.filter(|reach| !reach.can_win).map(|reach| self.reasons(reach)).unwrap_or_default();
        let Some(first) = reasons.first() else {
            let help = world
                .carry_limit
                .map_or_else(|| say!(lang, OrderHelp), |limit| say!(lang, CarryLimitHelp, n = limit));
            return problem(say!(lang, UnwinnableInAnyOrder)).with_help(help);
        };
        let texts: Vec<&str> = reasons.iter().map(|cause| cause.text.as_str()).collect();
        let problem = problem(say!(lang, UnwinnableBecause, causes = texts.join(Msg::Semicolon.text(lang))))
            .at(world.locate(first.span));
        let problem =
            first.item.into_iter().fold(problem, |problem, item| problem.about(&world.items[item].id));
        problem.with_help(say!(lang, UnwinnableHelp))
    }

    fn reasons(&self, reach: &Reach) -> Vec<Explanation> {
        let (world, mut blocked) = (self.world, reach.blocked.clone());
        blocked.sort_by_key(|(_, exit, _)| exit.link);
        blocked.truncate(MOST_NAMED);
        let ways = blocked.into_iter().map(|(room, exit, obstacle)| self.why_blocked(room, exit, obstacle));
        let mut reasons: Vec<Explanation> = ways.chain(self.unfired_wins(reach).take(MOST_NAMED)).collect();
        if let Some(goal) = world.goal.filter(|&goal| reasons.is_empty() && !reach.rooms[goal]) {
            let text = say!(self.lang, NoLinkToGoal, room = world.room_id(goal));
            reasons.push(Explanation { text, span: world.rooms()[goal].span, item: None });
        }
        reasons
    }

    fn why_blocked(&self, room: RoomId, exit: Exit, obstacle: Obstacle) -> Explanation {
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
        let (from, to) = (world.room_id(room), world.room_id(exit.to));
        Explanation {
            text: say!(lang, WayBlocked, from = from, to = to, reason = reason),
            span: link.span,
            item,
        }
    }

    fn unfired_wins(&self, reach: &Reach) -> impl Iterator<Item = Explanation> {
        unfired_rules(self.world, reach).filter(|(_, rule)| rule.can_win()).filter_map(|(id, rule)| {
            let (reason, item) =
                match rule.items.iter().chain(&rule.seconds).find(|&&item| !reach.items[item]) {
                    Some(&item) => (self.never_obtained(item), Some(item)),
                    None => self.never_holds(&rule.when[reach.failing[id]?]),
                };
            Some(Explanation { text: say!(self.lang, WinNeverFires, reason = reason), span: rule.span, item })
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

/// The first copy of each written rule of which no copy can fire.
pub fn unfired_rules<'w>(world: &'w World, reach: &Reach) -> impl Iterator<Item = (RuleId, &'w Rule)> {
    let never_fires = |copies: &Vec<(RuleId, &Rule)>| copies.iter().all(|&(id, _)| !reach.rules[id]);
    world.written_rules().into_iter().filter(never_fires).map(|copies| copies[0])
}

/// Why a world cannot be won.
struct Explanation {
    text: String,
    span: Span,
    item: Option<ItemId>,
}
