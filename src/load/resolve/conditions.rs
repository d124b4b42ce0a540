//! Resolves conditions.

use super::likeness::Entry;
use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::problem::{Code, Span};
use crate::load::syntax::schema::{self, MAX_NESTING};
use crate::load::syntax::{Spanned, Str, Toggle};
use crate::world::{Condition, ItemId, Origin, RoomId, Setting};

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
        let read = |one: &Spanned<schema::Condition>| {
            let entry = Entry { list: written[0].span, span: one.span };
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

    fn condition(
        &mut self,
        written: &Spanned<schema::Condition>,
        usage: Usage,
        depth: usize,
    ) -> Option<Condition> {
        use schema::Condition as Written;
        self.may_copy(self.scope.is_repeating.into());
        let condition = match &written.value {
            Written::At(room) => self.in_any(room, |_, room| Condition::At(room)),
            Written::Entered(room) => self.in_any(room, |_, room| Condition::Entered(room)),
            Written::Visited(room) => self.in_any(room, Resolver::visited),
            Written::Within(item, holder) => {
                let (item, holder) = (self.operand(item), self.holder(holder));
                Condition::Within(item?, holder?)
            }
            Written::OffStage(item) => Condition::OffStage(self.operand(item)?),
            Written::Inside(name) => {
                let item = self.operand(name)?;
                if !self.world.items[item].is_enterable() && !name.starts_with('$') {
                    self.misuse(
                        item,
                        Code::BadRule,
                        name.span,
                        say!(self.lang, NotEnterable, name = name.value),
                    );
                }
                self.inside(item)
            }
            Written::Marked(item, mark) => Condition::Flag(self.mark_of(item, mark)?),
            Written::AtMost(counter, most) => {
                let counter = self.counter(counter)?;
                most.checked_add(1)
                    .map_or(Condition::All([].into()), |above| Condition::AtLeast(counter, above).negated())
            }
            Written::Every(tag, inner) | Written::AtLeastOf(_, tag, inner) => {
                let (depth, items) = (self.deeper(depth, written.span)?, self.loop_over(tag, written.span)?);
                let parts = self.repeat(&items, |resolver| resolver.condition(inner, usage, depth));
                let parts = parts.into_iter().flatten();
                match written.value {
                    Written::AtLeastOf(least, ..) => Condition::AtLeastOf(least, parts.collect()),
                    _ => Condition::All(parts.collect()),
                }
            }
            Written::Has(item) => Condition::Has(self.operand(item)?),
            Written::In(item, holder) => {
                let (item, holder) = (self.operand(item), self.holder(holder));
                Condition::In(item?, holder?)
            }
            Written::Reachable(item) => Condition::Reachable(self.operand(item)?),
            Written::Worn(item) => Condition::Worn(self.operand(item)?),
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
        let misplaced = match &written.value {
            Written::Going(_) | Written::Entered(_) | Written::Spun if usage != Usage::Rule => {
                say!(self.lang, OnlyInRules)
            }
            Written::Dark | Written::Reachable(_) if usage == Usage::Sight => say!(self.lang, NotInSight),
            Written::At(room) | Written::Entered(room) if !room.starts_with('#') => return Some(condition),
            Written::At(_)
            | Written::Entered(_)
            | Written::Visited(_)
            | Written::Inside(_)
            | Written::Marked(..)
            | Written::AtMost(..)
            | Written::Every(..)
            | Written::AtLeastOf(..) => {
                self.world.lowered.entry(condition.clone()).or_insert(written.span);
                return Some(condition);
            }
            _ => return Some(condition),
        };
        self.fault(Code::BadRule, written.span, misplaced);
        None
    }

    fn in_any(&mut self, name: &Str, test: fn(&mut Self, RoomId) -> Condition) -> Condition {
        let mut choices: Vec<Condition> =
            self.rooms_named(name).into_iter().map(|room| test(self, room)).collect();
        choices.pop_if(|_| !name.starts_with('#')).unwrap_or_else(|| Condition::Any(choices.into()))
    }

    /// Its flag is set at the end of the move that comes there.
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
        if self.world.items[item].var_for(setting).is_none() && !name.starts_with('$') {
            let field = if matches!(setting, Setting::On | Setting::Off) { "switch" } else { "state" };
            let message =
                say!(self.lang, CannotBe, name = name.value, setting = format!("{setting:?}"), field = field);
            self.misuse(item, Code::BadRule, name.span, message);
        }
        Some(item)
    }
}
