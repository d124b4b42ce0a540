//! Lowers things to enter and ride, and `capacity`. One counter says what the player is inside.

use std::collections::BTreeMap;

use super::layout::Movable;
use super::resolver::Resolver;
use crate::load::syntax::schema;
use crate::world::{
    Condition, Effect, Hindrance, Holder, ItemId, Phase, Place, Rule, RuleRefusal, Setting, Stock, Trait,
    Verb, Written,
};

/// For each item with a `capacity`, the condition that it is full.
pub type Fullness = BTreeMap<ItemId, Condition>;

impl Resolver<'_> {
    pub fn declare_seats(&mut self) {
        self.world.enterables =
            self.world.items.ids().filter(|&item| self.world.items[item].is_enterable()).collect();
        if let Some(&first) = self.world.enterables.first() {
            let (span, count) = (self.world.items[first].span, self.world.enterables.len());
            self.world.seat = Some(self.derived_counter(span, count as u32));
        }
    }

    pub fn inside(&self, item: ItemId) -> Condition {
        match self.world.seat_in(item) {
            Some((seat, number)) => Condition::Exactly(seat, number),
            None => Condition::Any([].into()),
        }
    }

    /// Adds the effect. If it moves the player or their seat away from the other, the player also gets out.
    pub fn push_unseating(&self, effect: Effect, effects: &mut Vec<Effect>) {
        let Some(seat) = self.world.seat else { return effects.push(effect) };
        if effect.writes().any(|written| written == Written::PlayersRoom) {
            effects.push(Effect::SetTo(seat, 0));
        }
        let moved = effect.moved_items();
        effects.push(effect);
        for item in moved.filter(|&item| self.world.items[item].is_enterable()) {
            let has_gone = [self.inside(item), Condition::In(item, Holder::Here).negated()];
            effects.push(Effect::when(has_gone, [Effect::SetTo(seat, 0)]));
        }
    }

    fn refusing(&self, verbs: &[Verb], hindrance: Hindrance, item: ItemId, when: &[Condition]) -> Rule {
        let rule = Rule::derived(self.world.items[item].span, Phase::Instead, verbs);
        Rule { when: when.into(), refusal: Some(RuleRefusal::Because(hindrance, item)), ..rule }
    }

    pub fn seat_rules(&mut self, can_move: &Movable, fullness: &Fullness) -> Vec<Rule> {
        let [enter, exit] = [Stock::Enter, Stock::Exit].map(|stock| self.world.stock_verb(stock));
        let (Some(seat), Some(enter), Some(exit)) = (self.world.seat, enter, exit) else { return Vec::new() };
        let mut rules = Vec::new();
        // Refusals to enter one thing from inside another. They name no item, and so come after the more exact ones.
        let mut already_seated = Vec::new();
        // Each seat, with the conditions under which a dropped item lands in it.
        let mut catching = Vec::new();
        for (&item, number) in self.world.enterables.iter().zip(1..) {
            let found = &self.world.items[item];
            let inside = self.inside(item);
            let is_here = Condition::In(item, Holder::Here);
            let after = |verb, effect| Rule {
                effects: [effect].into(),
                ..Rule::derived(found.span, Phase::After, &[verb])
            };
            // Asking first whether the item is here spares the prover the question everywhere else.
            let is_seated = [is_here.clone(), inside.clone()];
            let mut about_item = vec![
                self.refusing(&[enter], Hindrance::NotOnTheFloor, item, &[is_here.negated()]),
                self.refusing(&[enter], Hindrance::AlreadyInside, item, &is_seated),
                self.refusing(&[exit], Hindrance::NotInside, item, &[inside.clone().negated()]),
                after(enter, Effect::SetTo(seat, number)),
                after(exit, Effect::SetTo(seat, 0)),
            ];
            if found.is_portable() {
                about_item.push(self.refusing(&[Verb::Take], Hindrance::Inside, item, &is_seated));
            }
            if found.lid.is_some() {
                let is_shut = [Condition::Is(item, Setting::Open).negated()];
                about_item.push(self.refusing(&[enter, exit], Hindrance::Shut, item, &is_shut));
                about_item.push(self.refusing(&[Verb::Close], Hindrance::Inside, item, &is_seated));
            }
            rules.extend(about_item.into_iter().map(|rule| Rule { items: [item].into(), ..rule }));
            if found.traits.has(Trait::Vehicle) {
                let when = [Condition::LeftBehind(item), inside].into();
                rules.push(Rule { when, ..after(Verb::Go, Effect::Move(item, Holder::Here)) });
            } else {
                rules.push(self.refusing(&[Verb::Go], Hindrance::Inside, item, &is_seated));
            }
            already_seated.push(self.refusing(&[enter], Hindrance::Inside, item, &is_seated));
            let has_room = fullness.get(&item).cloned().map(Condition::negated);
            catching.push((item, is_seated.into_iter().chain(has_room).collect::<Vec<_>>()));
        }
        for dropped in can_move.ids().filter(|&item| can_move[item]) {
            if !self.may_copy(catching.len()) {
                break;
            }
            let others = catching.iter().filter(|(item, _)| *item != dropped);
            let effects = others
                .map(|(item, when)| Effect::when(&when[..], [Effect::Move(dropped, Holder::Item(*item))]));
            let rule = Rule::derived(self.world.items[dropped].span, Phase::After, &[Verb::Drop]);
            rules.push(Rule { items: [dropped].into(), effects: effects.collect(), ..rule });
        }
        [rules, already_seated].concat()
    }

    pub fn fullness(&mut self, items: &[(ItemId, &schema::Item)], can_move: &Movable) -> Fullness {
        let mut fullness = Fullness::new();
        for (holder, capacity) in items.iter().filter_map(|&(id, item)| Some((id, item.capacity?))) {
            if !self.may_copy(can_move.len()) {
                break;
            }
            let starts_inside = |item| self.world.items[item].place.start == Place::Item(holder).code();
            let possible = can_move.ids().filter(|&item| can_move[item] || starts_inside(item));
            let contents = possible.map(|item| Condition::In(item, Holder::Item(holder))).collect();
            fullness.insert(holder, Condition::AtLeastOf(capacity, contents));
        }
        fullness
    }

    pub fn capacity_rule(&self, holder: ItemId, is_full: Condition) -> Rule {
        let found = &self.world.items[holder];
        let can_be_shut = found.lid.is_some() && !found.traits.has(Trait::Surface);
        let when =
            if can_be_shut { vec![Condition::Is(holder, Setting::Open), is_full] } else { vec![is_full] };
        Rule { seconds: [holder].into(), ..self.refusing(&[Verb::Put], Hindrance::Full, holder, &when) }
    }
}
