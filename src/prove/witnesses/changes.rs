//! What each of the author's rules changes, in one move or while the player waits.

use crate::engine::{Action, Event, Observer, State, Store, step};
use crate::prove::task::WAIT;
use crate::world::{Origin, Place, RuleId, Var, World};

/// How likely a change is to be what loses a game, most likely first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suspicion {
    Destroys,
    Alters,
    Counts,
    /// A `once` rule is used up.
    Spends,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RuleChange {
    pub rule: RuleId,
    pub var: Var,
    value: u32,
}

impl RuleChange {
    pub fn suspicion(&self, world: &World) -> Suspicion {
        if self.value == Place::OffStage.code() && world.items.iter().any(|item| item.place == self.var) {
            Suspicion::Destroys
        } else if world.counters.iter().any(|counter| counter.var == self.var) {
            Suspicion::Counts
        } else if world.rules[self.rule].spent == Some(self.var) {
            Suspicion::Spends
        } else {
            Suspicion::Alters
        }
    }
}

/// Each rule that fires, and the state just before it does.
struct Firings(Vec<(RuleId, State)>);

impl Observer<'_, State> for Firings {
    fn notice(&mut self, event: Event, state: &State) {
        if let Event::RuleFired(rule) = event {
            self.0.push((rule, state.clone()));
        }
    }
}

/// The changes that rules make in the move, in order, and the state after it.
pub fn changes(world: &World, before: &State, action: Action) -> (Vec<RuleChange>, State) {
    let (mut after, mut firings, mut changes) = (before.clone(), Firings(Vec::new()), Vec::new());
    let _ = step(world, &mut after, action, &mut firings);
    let results = firings.0.iter().skip(1).map(|(_, state)| state).chain([&after]);
    for (&(rule, ref old), new) in firings.0.iter().zip(results) {
        if old != new && world.rules[rule].origin != Origin::Derived {
            let changed = world.vars.all.iter().filter(|&&var| old.get(var) != new.get(var));
            changes.extend(changed.map(|&var| RuleChange { rule, var, value: new.get(var) }));
        }
    }
    (changes, after)
}

/// The rules that change something for good if the player waits this long, likeliest culprit first. What goes round,
/// such as a tide or a patrol, is left out.
pub fn lasting_rules(world: &World, start: &State, waits: usize) -> Vec<RuleId> {
    let (mut states, mut has_deadline) = (vec![start.clone()], false);
    while let Some(last) = states.last().filter(|_| states.len() <= waits) {
        let mut next = last.clone();
        let Ok(moved) = step(world, &mut next, WAIT, &mut ()) else { break };
        has_deadline = moved.ending.is_some();
        if has_deadline || next == *last {
            break;
        }
        states.push(next);
    }
    let mut ranked = Vec::new();
    for &var in world.vars.all.iter().filter(|&&var| start.get(var) != states[states.len() - 1].get(var)) {
        let mut values: Vec<u32> = states.iter().map(|state| state.get(var)).collect();
        let delay = values.iter().take_while(|&&value| value == values[0]).count() - 1;
        values.dedup();
        values.sort_unstable();
        if values.windows(2).all(|pair| pair[0] != pair[1])
            && let Some(change) = changes(world, &states[delay], WAIT).0.iter().rfind(|one| one.var == var)
        {
            let suspicion = change.suspicion(world);
            // Time that runs out is a likelier culprit than someone who happens to be walking.
            if has_deadline
                && suspicion < Suspicion::Counts
                && world.rules[change.rule].origin == Origin::Timetable
            {
                continue;
            }
            ranked.push((suspicion >= Suspicion::Counts, delay > 0, suspicion, delay, change.rule));
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., rule)| rule).collect()
}
