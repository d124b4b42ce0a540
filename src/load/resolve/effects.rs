//! Resolves effects.

use super::conditions::Usage;
use super::resolver::Resolver;
use super::scope::ListEntry;
use crate::base::lang::say;
use crate::base::problem::{Code, Problem, Span};
use crate::load::syntax::schema::Effect::*;
use crate::load::syntax::{Spanned, schema};
use crate::world::{Effect, Holder, Recital, Telling, Trait};

impl Resolver<'_> {
    pub fn effects(&mut self, written: &[Spanned<schema::Effect>], depth: usize) -> Box<[Effect]> {
        let mut effects = Vec::new();
        let mut run = None;
        for one in written {
            // These read the state, so it matters which effects come before them and which after.
            if matches!(one.value, If(..) | Swap(..) | ForEach(..)) {
                run = None;
            }
            let entry = ListEntry { list: *run.get_or_insert(one.span), span: one.span };
            self.may_copy(self.scope.is_repeating.into());
            if let ForEach(tag, body) = &one.value {
                if let (Some(depth), Some(items)) =
                    (self.deeper(depth, one.span), self.loop_over(tag, one.span))
                {
                    let copies = self.repeat(&items, |resolver| resolver.effects(body, depth));
                    effects.extend(copies.into_iter().flatten());
                }
            } else if let Some(effect) = self.in_entry(entry, |resolver| resolver.effect(one, depth)) {
                self.push_unseating(effect, &mut effects);
            }
        }
        effects.into()
    }

    /// `None` for a mistake, and for an effect that does not suit the item that a variable stands for.
    fn effect(&mut self, written: &Spanned<schema::Effect>, depth: usize) -> Option<Effect> {
        Some(match &written.value {
            Say(text) => Effect::Say(self.text(text)),
            Show(picture) => Effect::Say(self.picture(picture)?),
            Cycle(texts) | Sequence(texts) => {
                let goes_round = matches!(written.value, Cycle(_));
                let texts = self.texts(texts);
                self.recite(Recital { texts, goes_round }, written.span)?
            }
            Score(points) => Effect::Score(*points),
            Set(flag) => Effect::Set(self.flag(flag)?),
            Clear(flag) => Effect::Clear(self.flag(flag)?),
            Mark(item, mark) => Effect::Set(self.mark_of(item, mark)?),
            Unmark(item, mark) => Effect::Clear(self.mark_of(item, mark)?),
            Add(counter, amount) => Effect::Add(self.counter(counter)?, *amount),
            SetTo(counter, value) => {
                let counter = self.counter(counter)?;
                Effect::SetTo(counter, self.world.counters[counter].max.min(*value))
            }
            Move(item, holder) => match (self.operand(item), self.holder(holder)?) {
                (_, Holder::Item(holder)) if !self.world.items[holder].traits.can_hold_things() => {
                    return None;
                }
                (item, holder) => Effect::Move(item?, holder),
            },
            Wear(name) => {
                let item = self.operand(name)?;
                if !self.world.items[item].traits.has(Trait::Wearable) {
                    self.misuse(item, Code::BadRule, name, say!(self.lang, CannotBeWorn, name = name.value));
                    return None;
                }
                Effect::Wear(item)
            }
            Destroy(item) => Effect::Destroy(self.operand(item)?),
            Swap(a, b) => {
                let (a, b) = (self.operand(a), self.operand(b));
                Effect::Swap(a?, b?)
            }
            Make(item, setting) => Effect::Make(self.item_that_can_be(item, *setting)?, *setting),
            Goto(room) => Effect::Goto(self.room(room)?),
            If(when, then, otherwise) => {
                let depth = self.deeper(depth, written.span)?;
                let when = self.conditions(when, Usage::Rule);
                Effect::If(when, self.effects(then, depth), self.effects(otherwise, depth))
            }
            ForEach(..) => return None,
            Win(text) => Effect::Win(self.text(text)),
            Lose(text) => Effect::Lose(self.text(text)),
        })
    }

    fn recite(&mut self, recital: Recital, span: Span) -> Option<Effect> {
        if recital.texts.is_empty() {
            self.mismatch(span, Problem::new(Code::BadValue, say!(self.lang, EmptyRecital)));
            return None;
        }
        // Inside a loop each item has its own, since the texts may name it.
        let recitals = &mut self.world.presentation.recitals;
        let id = match self.scope.each {
            Some(_) => recitals.push(recital),
            None => *self.lowering.recitals.entry(span).or_insert_with(|| recitals.push(recital)),
        };
        Some(Effect::Tell(Telling::Recital(id)))
    }
}
