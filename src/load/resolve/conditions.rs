//! Resolves conditions.

use std::sync::Arc;

use super::numbers::Comparison;
use super::resolver::Resolver;
use super::scope::{ListEntry, Subjects};
use crate::base::lang::say;
use crate::base::problem::{Code, Span};
use crate::load::syntax::schema::{self, MAX_NESTING};
use crate::load::syntax::{Spanned, Str, Toggle};
use crate::world::{Condition, ItemId, Origin, RoomId, Setting};

type WrittenCondition = Spanned<schema::Condition>;

/// Where conditions stand, which limits what they may ask.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Rule,
    /// `dark`, `shines` and `hidden`: light and reach are worked out from these.
    Sight,
    Elsewhere,
}

impl Resolver<'_> {
    pub fn conditions(&mut self, written: &[WrittenCondition], usage: Usage) -> Box<[Condition]> {
        let conditions = self.nested(written, usage, 0);
        // A rule is blamed as a whole, since its copies multiply.
        if let Some(first) = written.first().filter(|_| self.scope.subjects != Subjects::Command(2)) {
            self.check_copies(first.span);
        }
        conditions
    }

    pub fn toggle(&mut self, written: &Toggle<WrittenCondition>) -> Option<Box<[Condition]>> {
        written.conditions().map(|conditions| self.conditions(conditions, Usage::Sight))
    }

    fn nested(&mut self, written: &[WrittenCondition], usage: Usage, depth: usize) -> Box<[Condition]> {
        let read = |one: &WrittenCondition| {
            let entry = ListEntry { list: written[0].span, span: one.span };
            self.in_entry(entry, |resolver| resolver.condition(one, usage, depth))
        };
        written.iter().filter_map(read).collect()
    }

    /// Reports a condition that asks what cannot be known where it stands, and tells whether all is well.
    pub fn check_usage(&mut self, condition: &Condition, usage: Usage, span: Span) -> bool {
        let mut asks_about_sight = false;
        condition.each_part(&mut |part| {
            asks_about_sight |= matches!(part, Condition::Dark | Condition::Reachable(_))
        });
        let misplaced = match usage {
            Usage::Sight | Usage::Elsewhere if condition.is_about_the_move() => say!(self.lang, OnlyInRules),
            Usage::Sight if asks_about_sight => say!(self.lang, NotInSight),
            _ => return true,
        };
        self.fault(Code::BadRule, span, misplaced);
        false
    }

    /// The depth one level further in, unless that is too deep.
    pub fn deeper(&mut self, depth: usize, span: Span) -> Option<usize> {
        if depth == MAX_NESTING {
            self.fault(Code::TooLarge, span, say!(self.lang, TooDeep, limit = MAX_NESTING));
        }
        (depth < MAX_NESTING).then_some(depth + 1)
    }

    fn condition(&mut self, written: &WrittenCondition, usage: Usage, depth: usize) -> Option<Condition> {
        use schema::Condition::*;
        self.may_copy(self.scope.is_repeating.into());
        let condition = match &written.value {
            At(room) => self.in_any(room, |_, room| Condition::At(room)),
            Entered(room) => self.in_any(room, |_, room| Condition::Entered(room)),
            Visited(room) => self.in_any(room, Resolver::visited),
            Within(item, holder) => {
                let (item, holder) = (self.operand(item), self.holder(holder));
                Condition::Within(item?, holder?)
            }
            OffStage(item) => Condition::OffStage(self.operand(item)?),
            Inside(name) => {
                let item = self.operand(name)?;
                if !self.world.items[item].is_enterable() {
                    self.misuse(item, Code::BadRule, name, say!(self.lang, NotEnterable, name = name.value));
                }
                self.inside(item)
            }
            Marked(item, mark) => Condition::Flag(self.mark_of(item, mark)?),
            Holds(name) => self.named_condition(name, usage, depth)?,
            Since(time) => self.since(time)?,
            Before(time) => self.since(time)?.negated(),
            Every(tag, inner) | AtLeastOf(_, tag, inner) => {
                let (depth, items) = (self.deeper(depth, written.span)?, self.loop_over(tag, written.span)?);
                let parts = self.repeat(&items, |resolver| resolver.condition(inner, usage, depth));
                let parts = parts.into_iter().flatten();
                match &written.value {
                    AtLeastOf(least, ..) => {
                        let parts: Arc<[Condition]> = parts.collect();
                        let enough = |least| Condition::AtLeastOf(least as u32, Arc::clone(&parts));
                        match self.argument(least) {
                            Some(least) => self.condition_by_value(least, parts.len(), enough)?,
                            None => self.constant(false),
                        }
                    }
                    _ => Condition::All(parts.collect()),
                }
            }
            Has(item) => Condition::Has(self.operand(item)?),
            In(item, holder) => {
                let (item, holder) = (self.operand(item), self.holder(holder));
                Condition::In(item?, holder?)
            }
            Reachable(item) => Condition::Reachable(self.operand(item)?),
            Worn(item) => Condition::Worn(self.operand(item)?),
            Is(item, setting) => Condition::Is(self.item_that_can_be(item, *setting)?, *setting),
            Flag(flag) => Condition::Flag(self.flag(flag)?),
            AtLeast(counter, value) => self.comparison(counter, Comparison::AtLeast, value)?,
            AtMost(counter, value) => self.comparison(counter, Comparison::AtMost, value)?,
            Exactly(counter, value) => self.comparison(counter, Comparison::Exactly, value)?,
            Spun => Condition::Spun,
            Dark => Condition::Dark,
            Going(way) => self.with_ordered_way(&Condition::Going(*way)),
            Not(inner) => {
                let depth = self.deeper(depth, written.span)?;
                self.condition(inner, usage, depth)?.negated()
            }
            All(parts) | Any(parts) => {
                let depth = self.deeper(depth, written.span)?;
                let join = if matches!(written.value, All(_)) { Condition::All } else { Condition::Any };
                join(self.nested(parts, usage, depth))
            }
        };
        let has_parts =
            matches!(written.value, Not(_) | All(_) | Any(_) | Every(..) | AtLeastOf(..) | Holds(_));
        if !has_parts && !self.check_usage(&condition, usage, written.span) {
            return None;
        }
        let is_as_written = match (&written.value, &condition) {
            (At(_), Condition::At(_))
            | (Entered(_), Condition::Entered(_))
            | (Going(_), Condition::Going(_))
            | (AtLeast(..), Condition::AtLeast(..))
            | (Exactly(..), Condition::Exactly(..)) => true,
            (written, _) => matches!(
                written,
                Has(_)
                    | In(..)
                    | Within(..)
                    | OffStage(_)
                    | Reachable(_)
                    | Worn(_)
                    | Is(..)
                    | Flag(_)
                    | Dark
                    | Spun
                    | Not(_)
                    | All(_)
                    | Any(_)
            ),
        };
        // Messages must quote the others from the source.
        if !is_as_written {
            self.world.lowered.entry(condition.clone()).or_insert(written.span);
        }
        Some(condition)
    }

    fn in_any(&mut self, name: &Str, test: fn(&mut Self, RoomId) -> Condition) -> Condition {
        let mut choices: Vec<Condition> =
            self.rooms_named(name).into_iter().map(|room| test(self, room)).collect();
        choices.pop_if(|_| !name.starts_with('#')).unwrap_or_else(|| Condition::Any(choices.into()))
    }

    /// The room's flag is set only at the end of the move that enters it, so being there counts too.
    fn visited(&mut self, room: RoomId) -> Condition {
        let known = self.lowering.visited.get(&room).copied();
        let flag = known.unwrap_or_else(|| self.new_flag("", self.world.rooms()[room].span, Origin::Derived));
        self.lowering.visited.insert(room, flag);
        Condition::Any([Condition::At(room), Condition::Flag(flag)].into())
    }

    /// The items for `Every`, `AtLeastOf` or `ForEach`.
    pub fn loop_over(&mut self, tag: &Str, span: Span) -> Option<Vec<ItemId>> {
        if self.scope.each.is_some() {
            self.fault(Code::BadRule, span, say!(self.lang, NestedLoop));
            return None;
        }
        Some(self.tagged_items(tag))
    }

    pub fn item_that_can_be(&mut self, name: &Str, setting: Setting) -> Option<ItemId> {
        let item = self.operand(name)?;
        if self.world.items[item].var_for(setting).is_none() {
            let field = if matches!(setting, Setting::On | Setting::Off) { "switch" } else { "state" };
            let message =
                say!(self.lang, CannotBe, name = name.value, setting = format!("{setting:?}"), field = field);
            self.misuse(item, Code::BadRule, name, message);
        }
        Some(item)
    }
}
