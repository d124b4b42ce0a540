//! Says what was found with the clocks held, and what holding them has hidden.

use super::explain::Explainer;
use crate::base::lang::{Msg, say};
use crate::base::problem::{Code, Problem};
use crate::engine::Scene;
use crate::prove::analysis::Reach;
use crate::prove::untimed::Untimed;
use crate::prove::verdict::Verdict;
use crate::prove::witnesses::Witness;
use crate::world::{Condition, CounterId, Effect, ItemId, Rule, RuleId, Setting, World, Written};

impl Explainer<'_> {
    /// The one verdict that the report gives. Its dead ends and doubts are added to the problems.
    pub fn untimed_verdict(&self, untimed: Untimed, problems: &mut Vec<Problem>) -> Verdict {
        let Untimed { timed, held, proved_only_if_held, doubts, .. } = untimed;
        if held.is_lost && !timed.is_lost {
            problems.push(self.needs_a_clock());
            let verdict = Verdict { is_complete: false, entered: None, ..timed };
            problems.extend(self.undecided(&verdict).filter(|_| verdict.winnable.is_none()));
            return verdict;
        }
        let stopped_by = if timed.winnable.is_none() { timed.stopped_by } else { held.stopped_by };
        let verdict = Verdict { winnable: timed.winnable, win: timed.win, stopped_by, entered: None, ..held };
        for witness in &verdict.witnesses.list {
            let problem = self.dead_end(witness);
            problems.push(if proved_only_if_held.contains(&witness.cause) {
                let message = say!(self.lang, ProvedOnlyIfHeld, message = problem.message());
                problem.reworded(Code::DeadEnd, message)
            } else {
                problem
            });
        }
        problems.extend(doubts.iter().map(|witness| self.doubt(witness)));
        if doubts.is_empty() {
            problems.extend(self.undecided(&verdict));
        } else if verdict.winnable.is_none() {
            problems.extend(self.undecided(&Verdict {
                stopped_by,
                win: verdict.win.clone(),
                ..Verdict::default()
            }));
        }
        verdict
    }

    fn needs_a_clock(&self) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let clock = world.counters.iter().find(|counter| counter.is_clock);
        let span = clock.map_or(world.goal_span, |clock| clock.span);
        self.problem(Code::Undecided, say!(lang, NeedsAClock), span).with_help(say!(lang, NeedsAClockHelp))
    }

    fn doubt(&self, witness: &Witness) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let room = self.room(Scene::new(world, &witness.before).here());
        let message = say!(lang, FatalOnlyIfHeld, command = witness.fatal.spelled(world), room = room);
        self.dead_end(witness).reworded(Code::Undecided, message).with_help(say!(lang, FatalOnlyIfHeldHelp))
    }

    /// A warning for each rule that has something to do only with the clocks running.
    pub fn held_rules(&self, running: Option<&Reach>, held: Option<&Reach>) -> Vec<Problem> {
        let world = self.world;
        let fires = |reach: Option<&Reach>, id: RuleId| reach.is_none_or(|reach| reach.rules[id]);
        let is_held = |&(id, rule): &(RuleId, &Rule)| {
            !fires(held, id) || all_when_held(world, &rule.when) == Some(false)
        };
        let warning = |mut copies: Vec<(RuleId, &Rule)>| {
            copies.retain(|&(id, _)| fires(running, id));
            let message = if copies.iter().all(is_held) {
                copies.iter().any(|(_, rule)| bears_on_play(world, rule)).then_some(Msg::RuleHeldByClock)
            } else {
                copies
                    .iter()
                    .any(|(_, rule)| has_held_branch(world, &rule.effects))
                    .then_some(Msg::BranchHeldByClock)
            };
            let message = message?.text(self.lang).to_owned();
            let problem = self.problem(Code::RuleHeldByClock, message, copies[0].1.span);
            Some(problem.with_help(say!(self.lang, RuleHeldByClockHelp)))
        };
        world.written_rules().into_iter().filter_map(warning).collect()
    }
}

fn bears_on_play(world: &World, rule: &Rule) -> bool {
    let is_about_a_lamp = !rule.items.is_empty() && rule.items.iter().all(|&item| is_lamp(world, item));
    rule.refusal.is_some() && !is_about_a_lamp || do_more_than_run_out(world, &rule.effects)
}

fn has_held_branch(world: &World, effects: &[Effect]) -> bool {
    effects.iter().any(|effect| {
        let Effect::If(when, then, otherwise) = effect else { return false };
        match all_when_held(world, when) {
            Some(true) => do_more_than_run_out(world, otherwise) || has_held_branch(world, then),
            Some(false) => do_more_than_run_out(world, then) || has_held_branch(world, otherwise),
            None => has_held_branch(world, then) || has_held_branch(world, otherwise),
        }
    })
}

fn all_when_held(world: &World, conditions: &[Condition]) -> Option<bool> {
    at_least_when_held(world, conditions.len(), conditions)
}

fn at_least_when_held(world: &World, least: usize, conditions: &[Condition]) -> Option<bool> {
    let answers: Vec<_> = conditions.iter().map(|condition| when_held(world, condition)).collect();
    let count = |wanted| answers.iter().filter(|&&answer| answer == wanted).count();
    let surely = count(Some(true));
    (surely >= least || surely + count(None) < least).then_some(surely >= least)
}

/// Whether the condition holds, if the clocks' starting values alone settle that.
fn when_held(world: &World, condition: &Condition) -> Option<bool> {
    let start = |id: CounterId| world.counters[id].is_clock.then(|| world.counters[id].var.start);
    match condition {
        &Condition::AtLeast(id, least) => Some(start(id)? >= least),
        &Condition::Exactly(id, value) => Some(start(id)? == value),
        Condition::Not(inner) => when_held(world, inner).map(|holds| !holds),
        Condition::All(parts) => all_when_held(world, parts),
        Condition::Any(parts) => at_least_when_held(world, 1, parts),
        Condition::AtLeastOf(least, parts) => at_least_when_held(world, *least as usize, parts),
        _ => None,
    }
}

fn is_lamp(world: &World, item: ItemId) -> bool {
    world.items[item].shines.is_some()
}

/// Giving a warning, losing the game and putting out a light are what an author means by a clock's running out.
fn do_more_than_run_out(world: &World, effects: &[Effect]) -> bool {
    let is_read_by_a_lamp = |written: Written| {
        let Written::Flag(flag) = written else { return false };
        let mut conditions = world.lamps.iter().flat_map(|&lamp| world.items[lamp].shines.iter().flatten());
        conditions.any(|condition| condition.has_part(|part| *part == Condition::Flag(flag)))
    };
    let does_more = |effect: &Effect| match *effect {
        Effect::If(_, ref then, ref otherwise) => {
            do_more_than_run_out(world, then) || do_more_than_run_out(world, otherwise)
        }
        Effect::Win(_) => true,
        Effect::Destroy(item) | Effect::Make(item, Setting::Off) => !is_lamp(world, item),
        Effect::Swap(a, b) => !is_lamp(world, a) && !is_lamp(world, b),
        _ => !world.changes_a_clock(effect) && !effect.writes().all(is_read_by_a_lamp),
    };
    !effects.iter().any(|effect| matches!(effect, Effect::Lose(_))) && effects.iter().any(does_more)
}
