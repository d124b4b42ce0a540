//! Resolves conditions and effects.

use super::resolver::Resolver;
use crate::load::syntax::schema::{self, MAX_NESTING};
use crate::load::syntax::{Spanned, Str, Toggle};
use crate::problem::{Code, Span};
use crate::say;
use crate::world::{Condition, CounterId, Effect, ItemId, Setting};

/// Where conditions stand, which limits what they may ask.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Rule,
    /// `dark`, `shines` and `hidden`: light and reach are worked out from these.
    Sight,
    Elsewhere,
}

impl Resolver<'_> {
    pub fn conditions(&mut self, written: &[Spanned<schema::Condition>], usage: Usage) -> Box<[Condition]> {
        self.nested_conditions(written, usage, 0)
    }

    pub fn toggle(&mut self, written: &Toggle<Spanned<schema::Condition>>) -> Option<Box<[Condition]>> {
        written.0.as_ref().map(|conditions| self.conditions(conditions, Usage::Sight))
    }

    fn nested_conditions(
        &mut self,
        written: &[Spanned<schema::Condition>],
        usage: Usage,
        depth: usize,
    ) -> Box<[Condition]> {
        written.iter().filter_map(|condition| self.condition(condition, usage, depth)).collect()
    }

    /// The depth one level further in, unless that is too deep.
    fn deeper(&mut self, depth: usize, span: Span) -> Option<usize> {
        if depth == MAX_NESTING {
            self.fault(Code::TooLarge, span, say!(self.lang, TooDeep, limit = MAX_NESTING));
        }
        (depth < MAX_NESTING).then_some(depth + 1)
    }

    fn condition(
        &mut self,
        written: &Spanned<schema::Condition>,
        usage: Usage,
        depth: usize,
    ) -> Option<Condition> {
        use schema::Condition as Written;
        let condition = match &written.value {
            Written::At(room) => Condition::At(self.room(room)?),
            Written::Entered(room) => Condition::Entered(self.room(room)?),
            Written::Has(item) => Condition::Has(self.item(item)?),
            Written::In(item, holder) => {
                let (item, holder) = (self.item(item), self.holder(holder));
                Condition::In(item?, holder?)
            }
            Written::Reachable(item) => Condition::Reachable(self.item(item)?),
            Written::Worn(item) => Condition::Worn(self.item(item)?),
            Written::Is(item, setting) => Condition::Is(self.item_that_can_be(item, *setting)?, *setting),
            Written::Flag(flag) => Condition::Flag(self.flag(flag)?),
            Written::AtLeast(counter, value) => Condition::AtLeast(self.counter(counter)?, *value),
            Written::Exactly(counter, value) => Condition::Exactly(self.counter(counter)?, *value),
            Written::Spun => Condition::Spun,
            Written::Dark => Condition::Dark,
            Written::Going(direction) => Condition::Going(*direction),
            Written::Not(inner) => {
                let depth = self.deeper(depth, written.span)?;
                Condition::Not(Box::new(self.condition(inner, usage, depth)?))
            }
            Written::All(parts) | Written::Any(parts) => {
                let depth = self.deeper(depth, written.span)?;
                let parts = self.nested_conditions(parts, usage, depth);
                if matches!(written.value, Written::All(_)) {
                    Condition::All(parts)
                } else {
                    Condition::Any(parts)
                }
            }
        };
        let misplaced = match condition {
            Condition::Going(_) | Condition::Entered(_) | Condition::Spun if usage != Usage::Rule => {
                say!(self.lang, OnlyInRules)
            }
            Condition::Dark | Condition::Reachable(_) if usage == Usage::Sight => say!(self.lang, NotInSight),
            _ => return Some(condition),
        };
        self.fault(Code::BadRule, written.span, misplaced);
        None
    }

    fn item_that_can_be(&mut self, name: &Str, setting: Setting) -> Option<ItemId> {
        let item = self.item(name)?;
        if self.world.items[item].var_for(setting).is_none() {
            let field = if matches!(setting, Setting::On | Setting::Off) { "switch" } else { "state" };
            let message =
                say!(self.lang, CannotBe, name = name.value, setting = format!("{setting:?}"), field = field);
            self.misuse(item, Code::BadRule, name.span, message);
        }
        Some(item)
    }

    pub fn effects(&mut self, written: &[Spanned<schema::Effect>], depth: usize) -> Box<[Effect]> {
        written.iter().filter_map(|effect| self.effect(effect, depth)).collect()
    }

    fn effect(&mut self, written: &Spanned<schema::Effect>, depth: usize) -> Option<Effect> {
        use schema::Effect as Written;
        Some(match &written.value {
            Written::Say(text) => Effect::Say(self.text(text)),
            Written::Score(points) => Effect::Score(*points),
            Written::Set(flag) => Effect::Set(self.flag(flag)?),
            Written::Clear(flag) => Effect::Clear(self.flag(flag)?),
            Written::Add(counter, amount) => Effect::Add(self.counter(counter)?, *amount),
            Written::SetTo(counter, value) => {
                let counter: CounterId = self.counter(counter)?;
                Effect::SetTo(counter, self.world.counters[counter].max.min(*value))
            }
            Written::Move(item, holder) => {
                let (item, holder) = (self.item(item), self.holder(holder));
                Effect::Move(item?, holder?)
            }
            Written::Destroy(item) => Effect::Destroy(self.item(item)?),
            Written::Swap(a, b) => {
                let (a, b) = (self.item(a), self.item(b));
                Effect::Swap(a?, b?)
            }
            Written::Make(item, setting) => Effect::Make(self.item_that_can_be(item, *setting)?, *setting),
            Written::Goto(room) => Effect::Goto(self.room(room)?),
            Written::If(when, then, otherwise) => {
                let depth = self.deeper(depth, written.span)?;
                Effect::If(
                    self.conditions(when, Usage::Rule),
                    self.effects(then, depth),
                    self.effects(otherwise, depth),
                )
            }
            Written::Win(text) => Effect::Win(self.text(text)),
            Written::Lose(text) => Effect::Lose(self.text(text)),
        })
    }
}
