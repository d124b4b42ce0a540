//! Resolves effects.

use super::conditions::Usage;
use super::likeness::Entry;
use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::problem::{Code, Problem, Span};
use crate::load::syntax::{Spanned, schema};
use crate::world::{Effect, Holder, Recital, Telling, Trait};

impl Resolver<'_> {
    pub fn effects(&mut self, written: &[Spanned<schema::Effect>], depth: usize) -> Box<[Effect]> {
        let mut effects = Vec::new();
        let mut run = None;
        for one in written {
            // These read the state, so it matters which effects come before them and which after.
            if matches!(
                one.value,
                schema::Effect::If(..) | schema::Effect::Swap(..) | schema::Effect::ForEach(..)
            ) {
                run = None;
            }
            let entry = Entry { list: *run.get_or_insert(one.span), span: one.span };
            self.may_copy(self.scope.is_repeating.into());
            if let schema::Effect::ForEach(tag, body) = &one.value {
                let Some((depth, items)) = self.deeper(depth, one.span).zip(self.loop_over(tag, one.span))
                else {
                    continue;
                };
                effects.extend(
                    self.repeat(&items, |resolver| resolver.effects(body, depth)).into_iter().flatten(),
                );
            } else if let Some(effect) = self.in_entry(entry, |resolver| resolver.effect(one, depth)) {
                self.push_unseating(effect, &mut effects);
            }
        }
        effects.into()
    }

    /// `None` for a mistake, and for an effect that does not suit the item that a variable stands for.
    fn effect(&mut self, written: &Spanned<schema::Effect>, depth: usize) -> Option<Effect> {
        use schema::Effect as Written;
        Some(match &written.value {
            Written::Say(text) => Effect::Say(self.text(text)),
            Written::Show(picture) => Effect::Say(self.picture(picture)?),
            Written::Cycle(texts) | Written::Sequence(texts) => {
                let goes_round = matches!(written.value, Written::Cycle(_));
                let texts = texts.iter().map(|text| self.text(text)).collect();
                self.recite(Recital { texts, goes_round }, written.span)?
            }
            Written::Score(points) => Effect::Score(*points),
            Written::Set(flag) => Effect::Set(self.flag(flag)?),
            Written::Clear(flag) => Effect::Clear(self.flag(flag)?),
            Written::Mark(item, mark) => Effect::Set(self.mark_of(item, mark)?),
            Written::Unmark(item, mark) => Effect::Clear(self.mark_of(item, mark)?),
            Written::Add(counter, amount) => Effect::Add(self.counter(counter)?, *amount),
            Written::SetTo(counter, value) => {
                let counter = self.counter(counter)?;
                Effect::SetTo(counter, self.world.counters[counter].max.min(*value))
            }
            Written::Move(item, holder) => match (self.operand(item), self.holder(holder)?) {
                (_, Holder::Item(holder)) if !self.world.items[holder].traits.can_hold_things() => {
                    return None;
                }
                (item, holder) => Effect::Move(item?, holder),
            },
            Written::Wear(name) => {
                let item = self.operand(name)?;
                let is_wearable = self.world.items[item].traits.has(Trait::Wearable);
                if !is_wearable && !name.starts_with('$') {
                    self.misuse(
                        item,
                        Code::BadRule,
                        name.span,
                        say!(self.lang, CannotBeWorn, name = name.value),
                    );
                }
                is_wearable.then_some(Effect::Wear(item))?
            }
            Written::Destroy(item) => Effect::Destroy(self.operand(item)?),
            Written::Swap(a, b) => {
                let (a, b) = (self.operand(a), self.operand(b));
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
            Written::ForEach(..) => return None,
            Written::Win(text) => Effect::Win(self.text(text)),
            Written::Lose(text) => Effect::Lose(self.text(text)),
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
