//! Resolves conditions.

use super::resolver::Resolver;
use super::scope::ListEntry;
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
        self.nested(written, usage, 0)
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
            AtMost(counter, most) => {
                let counter = self.counter(counter)?;
                most.checked_add(1)
                    .map_or(Condition::All([].into()), |above| Condition::AtLeast(counter, above).negated())
            }
            Every(tag, inner) | AtLeastOf(_, tag, inner) => {
                let (depth, items) = (self.deeper(depth, written.span)?, self.loop_over(tag, written.span)?);
                let parts = self.repeat(&items, |resolver| resolver.condition(inner, usage, depth));
                let parts = parts.into_iter().flatten();
                match written.value {
                    AtLeastOf(least, ..) => Condition::AtLeastOf(least, parts.collect()),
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
            AtLeast(counter, value) => Condition::AtLeast(self.counter(counter)?, *value),
            Exactly(counter, value) => Condition::Exactly(self.counter(counter)?, *value),
            Spun => Condition::Spun,
            Dark => Condition::Dark,
            Going(direction) => Condition::Going(*direction),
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
        let misplaced = match &written.value {
            Going(_) | Entered(_) | Spun if usage != Usage::Rule => say!(self.lang, OnlyInRules),
            Dark | Reachable(_) if usage == Usage::Sight => say!(self.lang, NotInSight),
            At(room) | Entered(room) if !room.starts_with('#') => return Some(condition),
            // These have become something else, and messages must quote them as they are written.
            At(_) | Entered(_) | Visited(_) | Inside(_) | Marked(..) | AtMost(..) | Every(..)
            | AtLeastOf(..) => {
                self.world.lowered.entry(condition.clone()).or_insert(written.span);
                return Some(condition);
            }
            Has(_) | In(..) | Within(..) | OffStage(_) | Reachable(_) | Worn(_) | Is(..) | Flag(_)
            | AtLeast(..) | Exactly(..) | Dark | Going(_) | Spun | Not(_) | All(_) | Any(_) => {
                return Some(condition);
            }
        };
        self.fault(Code::BadRule, written.span, misplaced);
        None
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
