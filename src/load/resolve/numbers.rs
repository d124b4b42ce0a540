//! Lowers a counter that stands where a number may: a binary search over its values ends in the plain form for each.

use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::lang::words::quotable;
use crate::base::problem::{Code, Problem, Span};
use crate::load::syntax::{Number, Str};
use crate::world::{Amount, Condition, CounterId, Effect};

/// The highest `max` of a counter that is used as a number, and the widest range of a rule's `number`.
pub const MOST_VALUES: u32 = 10_000;

/// An argument that may be a number or a counter.
#[derive(Clone, Copy)]
pub enum Argument {
    Constant(i64),
    /// With the place where it is named.
    Counter(CounterId, Span),
}

#[derive(Clone, Copy)]
pub enum Comparison {
    AtLeast,
    AtMost,
    Exactly,
}

impl Comparison {
    fn reversed(self) -> Comparison {
        match self {
            Comparison::AtLeast => Comparison::AtMost,
            Comparison::AtMost => Comparison::AtLeast,
            Comparison::Exactly => Comparison::Exactly,
        }
    }

    fn of_constants(self, left: i64, right: i64) -> bool {
        match self {
            Comparison::AtLeast => left >= right,
            Comparison::AtMost => left <= right,
            Comparison::Exactly => left == right,
        }
    }

    fn of_counter(self, counter: CounterId, value: i64) -> Condition {
        let value = value as u32;
        match (self, value.checked_add(1)) {
            (Comparison::AtLeast, _) => Condition::AtLeast(counter, value),
            (Comparison::AtMost, Some(above)) => Condition::AtLeast(counter, above).negated(),
            (Comparison::AtMost, None) => Condition::All([].into()),
            (Comparison::Exactly, _) => Condition::Exactly(counter, value),
        }
    }
}

/// What `leaf` gives for each value in the range, joined by tests that the counter is in the upper half.
fn search<T>(
    counter: CounterId,
    (low, high): (u32, u32),
    leaf: &impl Fn(i64) -> T,
    join: fn(Condition, T, T) -> T,
) -> T {
    if low == high {
        return leaf(low.into());
    }
    let middle = low + (high - low).div_ceil(2);
    let [upper, lower] = [(middle, high), (low, middle - 1)].map(|half| search(counter, half, leaf, join));
    join(Condition::AtLeast(counter, middle), upper, lower)
}

impl Resolver<'_> {
    pub fn argument<T: Copy + Into<i64>>(&mut self, written: &Number<T>) -> Option<Argument> {
        match written {
            Number::Literal(value) => Some(Argument::Constant((*value).into())),
            // A number in quotes is a likelier slip than a counter of that name.
            Number::Named(name) if name.parse::<i64>().is_ok() && !self.is_counter(name) => {
                self.fault(Code::Syntax, name.span, say!(self.lang, NeedsNumber));
                None
            }
            Number::Named(name) => self.named_argument(name),
        }
    }

    fn named_argument(&mut self, name: &Str) -> Option<Argument> {
        Some(match self.amount(name)? {
            Amount::Constant(value) => Argument::Constant(value.into()),
            Amount::Counter(counter) => Argument::Counter(counter, name.span),
        })
    }

    /// `size` is how many conditions or effects `leaf` gives.
    fn by_value<T>(
        &mut self,
        argument: Argument,
        size: usize,
        leaf: impl Fn(i64) -> T,
        join: fn(Condition, T, T) -> T,
    ) -> Option<T> {
        let (counter, span) = match argument {
            Argument::Constant(value) => return Some(leaf(value)),
            Argument::Counter(counter, span) => (counter, span),
        };
        let (max, name) = (self.world.counters[counter].max, quotable(&self.world.counters[counter].id));
        if max > MOST_VALUES {
            let message = say!(self.lang, TooManyValues, name = name, limit = MOST_VALUES);
            self.report_even_in_a_copy(span, Problem::new(Code::TooLarge, message));
            return None;
        }
        self.may_copy((max as usize + 1) * (size + 2)).then(|| search(counter, (0, max), &leaf, join))
    }

    pub fn condition_by_value(
        &mut self,
        argument: Argument,
        size: usize,
        leaf: impl Fn(i64) -> Condition,
    ) -> Option<Condition> {
        self.by_value(argument, size, leaf, |is_upper, upper, lower| {
            let halves = [[is_upper.clone(), upper], [is_upper.negated(), lower]];
            Condition::Any(halves.map(|half| Condition::All(half.into())).into())
        })
    }

    pub fn effect_by_value(&mut self, argument: Argument, leaf: impl Fn(i64) -> Effect) -> Option<Effect> {
        self.by_value(argument, 1, leaf, |is_upper, upper, lower| {
            Effect::If([is_upper].into(), [upper].into(), [lower].into())
        })
    }

    /// It is false if an item lacks the counter that is named.
    pub fn comparison(
        &mut self,
        left: &Str,
        comparison: Comparison,
        right: &Number<u32>,
    ) -> Option<Condition> {
        let (Some(left), Some(right)) = (self.named_argument(left), self.argument(right)) else {
            return Some(self.constant(false));
        };
        match (left, right) {
            (Argument::Constant(left), Argument::Constant(right)) => {
                Some(self.constant(comparison.of_constants(left, right)))
            }
            (Argument::Constant(left), Argument::Counter(right, _)) => {
                Some(comparison.reversed().of_counter(right, left))
            }
            (Argument::Counter(left, _), _) => {
                self.condition_by_value(right, 1, |value| comparison.of_counter(left, value))
            }
        }
    }

    /// A condition that is settled while loading. "At least n of nothing" is never true, and each has its own n, so that
    /// `World::lowered` can tell where it was written.
    pub fn constant(&self, holds: bool) -> Condition {
        let never = Condition::AtLeastOf(self.world.lowered.len() as u32 + 1, [].into());
        if holds { never.negated() } else { never }
    }
}
