//! The most points that a world offers, where its rules make that plain.

use rustc_hash::{FxHashMap, FxHashSet};

use super::feasibility::RuleFeasibility;
use crate::world::{Condition, Effect, FlagId, Rule, World};

/// The most that a list of effects scores if the game goes on, and if it ends in a win.
#[derive(Clone, Copy)]
struct Best {
    going_on: Option<i64>,
    winning: Option<i64>,
}

fn best_of(effects: &[Effect], mut so_far: i64) -> Best {
    let mut winning = None;
    for effect in effects {
        match effect {
            Effect::Score(points) => so_far += i64::from(*points),
            Effect::Win(_) => return Best { going_on: None, winning: winning.max(Some(so_far)) },
            Effect::Lose(_) => return Best { going_on: None, winning },
            Effect::If(_, then, otherwise) => {
                let [a, b] = [then, otherwise].map(|branch| best_of(branch, so_far));
                winning = winning.max(a.winning).max(b.winning);
                let Some(points) = a.going_on.max(b.going_on) else {
                    return Best { going_on: None, winning };
                };
                so_far = points;
            }
            Effect::Say(_)
            | Effect::Tell(_)
            | Effect::Set(_)
            | Effect::Clear(_)
            | Effect::Add(..)
            | Effect::SetTo(..) => {}
            Effect::Move(..)
            | Effect::Wear(_)
            | Effect::Destroy(_)
            | Effect::Swap(..)
            | Effect::Make(..)
            | Effect::Goto(_) => {}
        }
    }
    Best { going_on: Some(so_far), winning }
}

/// A flag that the rule needs to be clear and then sets, and that nothing clears.
fn guard(rule: &Rule, cleared: &FxHashSet<FlagId>) -> Option<FlagId> {
    let is_guard = |flag: FlagId| {
        !cleared.contains(&flag) && rule.when.contains(&Condition::Not(Box::new(Condition::Flag(flag))))
    };
    rule.effects.iter().find_map(|effect| {
        if let Effect::Set(flag) = *effect { Some(flag).filter(|&flag| is_guard(flag)) } else { None }
    })
}

/// Every award that can be had once, and the best ending. `None` if some award can be repeated.
pub fn best_score(world: &World) -> Option<i64> {
    let mut cleared = FxHashSet::default();
    world.each_effect(&mut |effect| {
        if let Effect::Clear(flag) = *effect {
            cleared.insert(flag);
        }
    });
    let feasibility = RuleFeasibility::new(world);
    let (mut total, mut finale, mut guarded) = (world.opening_score, 0, FxHashMap::<FlagId, i64>::default());
    for rule in world.rules.iter() {
        let best = best_of(&rule.effects, 0);
        if best.going_on.max(best.winning) <= Some(0) || !feasibility.may_fire(rule) {
            continue;
        }
        let award = best.going_on.unwrap_or(0).max(0);
        match guard(rule, &cleared) {
            // Only one of the rules that share a guard can ever fire.
            Some(flag) => {
                let most = guarded.entry(flag).or_default();
                *most = award.max(*most);
            }
            None if award > 0 && rule.spent.is_none() => return None,
            None => total += award,
        }
        finale = finale.max(best.winning.unwrap_or(0) - award);
    }
    Some(total + guarded.values().sum::<i64>() + finale)
}
