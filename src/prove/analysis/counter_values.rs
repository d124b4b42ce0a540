//! The relaxation meets each test of a counter at a different moment, so it takes "at least 1, not 1 and not 2" to hold
//! once the counter has been both 0 and 1. This spells out the values that pass all the tests at once.

use crate::base::budget::{Budget, Exhausted};
use crate::prove::task::{Atom, Formula, Kind, Node, Task};
use crate::world::VarId;

/// Tests that leave more values than this are left as they are.
const MOST_VALUES: usize = 8;
/// So are those of a counter that goes higher than this.
const HIGHEST_COUNTER: u32 = 40;

/// No write changes its meaning.
pub fn spell_out_counter_values(task: &mut Task, budget: &mut Budget) -> Result<(), Exhausted> {
    for id in task.operators.ids() {
        budget.spend(task.operators[id].writes.len() / 8)?;
        for position in 0..task.operators[id].writes.len() {
            let (guard, mut when) = (task.operators[id].guard, task.operators[id].writes[position].when);
            for (var, values) in passing_values(task, [guard, when]) {
                let formulas = &mut task.logic.formulas;
                let atoms: Vec<_> = values.iter().map(|&value| formulas.atom(Atom::Is(var, value))).collect();
                let is_one = formulas.any(atoms);
                when = formulas.and(when, is_one);
            }
            task.operators[id].writes[position].when = when;
        }
    }
    Ok(())
}

/// For each counter that the conditions test more than once, the values that pass.
fn passing_values(task: &Task, conditions: [Formula; 2]) -> Vec<(VarId, Vec<u32>)> {
    let test = |part: Formula| match *task.formulas().get(part) {
        Node::Atom(Atom::Is(var, value)) => Some((var, value, value, part.is_negated())),
        Node::Atom(Atom::AtLeast(var, least)) => Some((var, least, u32::MAX, part.is_negated())),
        _ => None,
    };
    let mut tests: Vec<_> =
        conditions.iter().flat_map(|&whole| task.formulas().conjuncts(whole)).filter_map(test).collect();
    tests.sort_unstable();
    let passing = |tests: &[(VarId, u32, u32, bool)]| {
        let Kind::Counter { max: max @ ..=HIGHEST_COUNTER } = task.kind(tests[0].0) else { return None };
        let passes =
            |value: &u32| tests.iter().all(|&(_, low, high, fails)| (low..=high).contains(value) != fails);
        let values: Vec<u32> = (0..=max).filter(passes).collect();
        (tests.len() > 1 && values.len() <= MOST_VALUES).then_some((tests[0].0, values))
    };
    tests.chunk_by(|a, b| a.0 == b.0).filter_map(passing).collect()
}
