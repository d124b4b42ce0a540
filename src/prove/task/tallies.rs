//! Counters that only rules which fire once can raise, such as a count of treasures. Each of those rules leaves a mark,
//! so the counter can be high only if enough marks are set.

use crate::world::{Condition, CounterId, Effect, FlagId, Rule, Table, Var, World, Written, each_effect};

/// A tally with more marks than this is treated as any other counter.
const MOST_MARKS: u64 = 256;

/// The counter never exceeds its start by more than `unit` for each mark that is set.
#[derive(Clone)]
pub struct Tally {
    pub unit: u32,
    /// One that is worth more is listed more than once.
    pub marks: Vec<Var>,
}

pub fn tallies(world: &World) -> Table<CounterId, Option<Tally>> {
    let mut is_cleared = Table::filled(false, world.flags.len());
    world.each_effect(&mut |effect| {
        for written in effect.writes() {
            if let Written::Flag(flag) = written {
                is_cleared[flag] |= !matches!(effect, Effect::Set(_));
            }
        }
    });
    let mut gains =
        Table::<CounterId, Option<Vec<(Var, u32)>>>::filled(Some(Vec::new()), world.counters.len());
    for rule in world.rules.iter() {
        let mark = mark(world, rule, &is_cleared);
        each_effect(&rule.effects, &mut |effect| {
            for written in effect.writes() {
                let Written::Counter(counter) = written else { continue };
                match (effect, mark, &mut gains[counter]) {
                    (Effect::Add(_, ..=0), ..) => {}
                    (&Effect::Add(_, amount), Some(mark), Some(gains)) => {
                        gains.push((mark, u32::try_from(amount).unwrap_or(u32::MAX)));
                    }
                    _ => gains[counter] = None,
                }
            }
        });
    }
    let tally = |gains: &Vec<(Var, u32)>| {
        let unit = gains.iter().map(|&(_, gain)| gain).reduce(greatest_common_divisor)?;
        let marks =
            || gains.iter().flat_map(|&(mark, gain)| std::iter::repeat_n(mark, (gain / unit) as usize));
        let count: u64 = gains.iter().map(|&(_, gain)| u64::from(gain / unit)).sum();
        (count <= MOST_MARKS).then(|| Tally { unit, marks: marks().collect() })
    };
    gains.iter().map(|gains| gains.as_ref().and_then(tally)).collect()
}

/// A bit that the rule needs clear, sets before it tests anything else, and that nothing clears.
fn mark(world: &World, rule: &Rule, is_cleared: &Table<FlagId, bool>) -> Option<Var> {
    let mut first_effects = rule.effects.iter().take_while(|effect| !matches!(effect, Effect::If(..)));
    rule.spent.or_else(|| {
        first_effects.find_map(|effect| match *effect {
            Effect::Set(flag)
                if !is_cleared[flag] && rule.when.contains(&Condition::Not(Condition::Flag(flag).into())) =>
            {
                Some(world.flags[flag].var)
            }
            _ => None,
        })
    })
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
