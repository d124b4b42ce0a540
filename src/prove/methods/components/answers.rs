//! How part of a set of states is picked out.

use crate::prove::analysis::Values;
use crate::world::Var;

/// The answer to "did this variable have this value?". A list of them picks out part of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub var: Var,
    pub value: u32,
    pub holds: bool,
}

/// Whether the answers leave this value of the variable possible.
pub fn admits(answers: &[Answer], var: Var, value: u32) -> bool {
    answers.iter().all(|answer| answer.var.id != var.id || (answer.value == value) == answer.holds)
}

/// The values of a variable that some answers leave possible.
pub fn admitted<'a>(values: &'a Values, var: Var, answers: &'a [Answer]) -> impl Iterator<Item = u32> {
    let known =
        answers.iter().find(|answer| answer.holds && answer.var.id == var.id).map(|answer| answer.value);
    let is_admitted =
        move |&value: &u32| known.map_or_else(|| admits(answers, var, value), |known| known == value);
    values.get(var.id).iter().copied().filter(is_admitted)
}
