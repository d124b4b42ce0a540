//! Resolves effects.

use super::conditions::Usage;
use super::resolver::Resolver;
use super::scope::ListEntry;
use crate::base::lang::say;
use crate::base::problem::{Code, Problem, Span};
use crate::load::syntax::schema::Effect::*;
use crate::load::syntax::{Number, Spanned, schema};
use crate::world::{Effect, Holder, Notice, SeriesId, SeriesOrder, TextSeries, Trait};

impl Resolver<'_> {
    pub fn effects(&mut self, written: &[Spanned<schema::Effect>], depth: usize) -> Box<[Effect]> {
        let mut effects = Vec::new();
        let mut run = None;
        for one in written {
            // These read the state, so it matters which effects come before them and which after.
            if matches!(one.value, If(..) | Swap(..) | ForEach(..))
                || matches!(
                    one.value,
                    Add(_, Number::Named(_)) | Subtract(_, Number::Named(_)) | SetTo(_, Number::Named(_))
                )
            {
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
            } else if let End(name, text) = &one.value {
                let text = self.optional_text(text).unwrap_or_default();
                if let Some(ending) = self.ending(name) {
                    let end = if self.world.endings[ending].wins { Effect::Win } else { Effect::Lose };
                    effects.extend([Effect::Tell(Notice::Ending(ending)), end(text)]);
                }
            } else if let Some(effect) = self.in_entry(entry, |resolver| resolver.effect(one, depth)) {
                self.push_unseating(effect, &mut effects);
            }
        }
        effects.into()
    }

    /// `None` for a mistake, and for an effect that does not suit the item that a variable stands for.
    fn effect(&mut self, written: &Spanned<schema::Effect>, depth: usize) -> Option<Effect> {
        let tells_next = |id| Effect::Tell(Notice::TextSeries(id));
        Some(match &written.value {
            Say(text) => Effect::Say(self.text(text)),
            Show(picture) => Effect::Say(self.picture(picture)?),
            Cycle(texts) => tells_next(self.series(texts, SeriesOrder::Cycle, written.span)?),
            Sequence(texts) => tells_next(self.series(texts, SeriesOrder::Sequence, written.span)?),
            Random(texts) => tells_next(self.series(texts, SeriesOrder::Shuffled, written.span)?),
            Sometimes(times, texts) => {
                if matches!(times, Number::Literal(0)) {
                    self.fault(Code::BadValue, written.span, say!(self.lang, ZeroSometimes));
                }
                let (times, id) =
                    (self.argument(times), self.series(texts, SeriesOrder::Shuffled, written.span)?);
                self.effect_by_value(times?, |times| Effect::Tell(Notice::Sometimes(id, times as u32)))?
            }
            Score(points) => {
                let points = self.argument(points)?;
                self.effect_by_value(points, |points| Effect::Score(points.try_into().unwrap_or(i32::MAX)))?
            }
            Set(flag) => Effect::Set(self.flag(flag)?),
            Clear(flag) => Effect::Clear(self.flag(flag)?),
            Mark(item, mark) => Effect::Set(self.mark_of(item, mark)?),
            Unmark(item, mark) => Effect::Clear(self.mark_of(item, mark)?),
            Add(counter, amount) | Subtract(counter, amount) => {
                let (amount, counter) = (self.argument(amount), self.changed_counter(counter)?);
                let sign = if matches!(written.value, Add(..)) { 1 } else { -1 };
                self.effect_by_value(amount?, |amount| Effect::Add(counter, amount.saturating_mul(sign)))?
            }
            SetTo(counter, value) => {
                let (value, counter) = (self.argument(value), self.changed_counter(counter)?);
                let max = self.world.counters[counter].max;
                self.effect_by_value(value?, |value| Effect::SetTo(counter, max.min(value as u32)))?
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
            ForEach(..) | End(..) => return None,
            Win(text) => Effect::Win(self.text(text)),
            Lose(text) => Effect::Lose(self.text(text)),
        })
    }

    fn series(&mut self, texts: &[schema::Text], order: SeriesOrder, span: Span) -> Option<SeriesId> {
        let series = TextSeries { texts: self.texts(texts), order };
        if series.texts.is_empty() {
            self.mismatch(span, Problem::new(Code::BadValue, say!(self.lang, EmptySeries)));
            return None;
        }
        // Inside a loop each item has its own, since the texts may name it.
        let text_series = &mut self.world.presentation.text_series;
        Some(match self.scope.each {
            Some(_) => text_series.push(series),
            None => *self.lowering.text_series.entry(span).or_insert_with(|| text_series.push(series)),
        })
    }
}
