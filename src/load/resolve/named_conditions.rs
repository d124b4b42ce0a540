//! Resolves named conditions. `Holds` and `{if …}` are lowered to a copy of the condition.

use super::conditions::Usage;
use super::resolver::{Named, Resolver};
use super::scope::NamedCondition;
use crate::base::lang::say;
use crate::base::problem::Code;
use crate::load::symbols::SymbolKind;
use crate::load::syntax::schema::{self, MAX_NESTING};
use crate::load::syntax::{Spanned, Str};
use crate::world::Condition;

impl Resolver<'_> {
    pub fn declare_condition(&mut self, name: &Str) {
        self.declare(name, Named::Condition(self.lowering.conditions.len()));
        self.lowering.conditions.push(None);
    }

    /// They may be written in any order, so each pass resolves those that use only resolved ones.
    pub fn named_conditions<'a>(&mut self, written: impl Iterator<Item = &'a (Str, schema::Conditions)>) {
        let mut waiting: Vec<_> = written.enumerate().collect();
        for _ in 0..MAX_NESTING {
            waiting.retain(|&(number, (_, parts))| {
                let Some(depth) = self.depth_of(parts) else { return true };
                let condition = Condition::All(self.conditions(parts, Usage::Rule));
                let mut size = 1;
                condition.each_part(&mut |_| size += 1);
                self.lowering.conditions[number] = Some(NamedCondition { condition, size, depth: depth + 1 });
                false
            });
        }
        for (_, (name, _)) in waiting {
            let message = say!(self.lang, CircularCondition, name = name.value, limit = MAX_NESTING);
            self.fault(Code::BadRule, name.span, message);
        }
    }

    /// How deeply the conditions nest. `None` if they use a named one that is not resolved yet.
    fn depth_of(&self, written: &[Spanned<schema::Condition>]) -> Option<usize> {
        use schema::Condition::*;
        written.iter().try_fold(0, |deepest, one| {
            let depth = match &one.value {
                Holds(name) => match self.lookup(name, SymbolKind::Condition) {
                    Some(Named::Condition(number)) => self.lowering.conditions[number].as_ref()?.depth,
                    _ => 0,
                },
                Not(inner) | Every(_, inner) | AtLeastOf(_, _, inner) => {
                    1 + self.depth_of(std::slice::from_ref(inner))?
                }
                All(parts) | Any(parts) => 1 + self.depth_of(parts)?,
                _ => 0,
            };
            Some(depth.max(deepest))
        })
    }

    /// The named condition, for use `depth` levels down.
    pub fn named_condition(&mut self, name: &Str, usage: Usage, depth: usize) -> Option<Condition> {
        let number = self.condition_number(name)?;
        let &NamedCondition { size, depth: own_depth, .. } = self.lowering.conditions[number].as_ref()?;
        self.deeper((depth + own_depth - 1).min(MAX_NESTING), name.span)?;
        let is_allowed = self.may_copy(size);
        let condition = self.lowering.conditions[number].as_ref().filter(|_| is_allowed)?.condition.clone();
        self.check_usage(&condition, usage, name.span).then(|| self.with_ordered_way(&condition))
    }
}
