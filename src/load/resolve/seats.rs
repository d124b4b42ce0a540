//! Lowers things to enter and ride, and `capacity`. One counter says what the player is inside.

use std::collections::BTreeMap;

use super::resolver::Resolver;
use crate::load::syntax::schema;
use crate::world::{
    Condition, Effect, Hindrance, Holder, ItemId, Phase, Place, Refusing, Rule, Setting, Stock, Table, Trait,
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

    /// Adds the effect, and takes the player out of whatever it parts them from.
    pub fn push_unseating(&self, effect: Effect, effects: &mut Vec<Effect>) {
        let Some(seat) = self.world.seat else { return effects.push(effect) };
        if effect.writes().any(|written| written == Written::PlayersRoom) {
            effects.push(Effect::SetTo(seat, 0));
        }
        let moved = effect.moved_items();
        effects.push(effect);
        for item in moved.filter(|&item| self.world.items[item].is_enterable()) {
            let has_gone = [self.inside(item), Condition::In(item, Holder::Here).negated()];
            effects.push(Effect::If(has_gone.into(), [Effect::SetTo(seat, 0)].into(), [].into()));
        }
    }

    fn refusing(&self, verbs: &[Verb], hindrance: Hindrance, item: ItemId, when: &[Condition]) -> Rule {
        let rule = Rule::derived(self.world.items[item].span, Phase::Instead, verbs);
        Rule { when: when.into(), refusal: Some(Refusing::Because(hindrance, item)), ..rule }
    }

    /// `movable` are the items that could ever be dropped.
    pub fn seat_rules(&mut self, movable: &[ItemId], fullness: &Fullness) -> Vec<Rule> {
        let [enter, exit] = [Stock::Enter, Stock::Exit].map(|stock| self.world.stock_verb(stock));
        let (Some(seat), Some(enter), Some(exit)) = (self.world.seat, enter, exit) else { return Vec::new() };
        let (mut rules, mut crowded, mut seated) = (Vec::new(), Vec::new(), Vec::new());
        for (&item, number) in self.world.enterables.iter().zip(1..) {
            let (inside, is_here, found) =
                (self.inside(item), Condition::In(item, Holder::Here), &self.world.items[item]);
            let of_it = |rule: Rule| Rule { items: [item].into(), ..rule };
            let after = |verb, effect| Rule {
                effects: [effect].into(),
                ..Rule::derived(found.span, Phase::After, &[verb])
            };
            // Asking first whether it is here spares the prover the question everywhere else.
            let is_in_it = [is_here.clone(), inside.clone()];
            rules.extend(
                [
                    self.refusing(&[enter], Hindrance::NotOnTheFloor, item, &[is_here.negated()]),
                    self.refusing(&[enter], Hindrance::AlreadyInside, item, &is_in_it),
                    self.refusing(&[exit], Hindrance::NotInside, item, &[inside.clone().negated()]),
                    after(enter, Effect::SetTo(seat, number)),
                    after(exit, Effect::SetTo(seat, 0)),
                ]
                .map(of_it),
            );
            rules.extend(
                found
                    .is_portable()
                    .then(|| of_it(self.refusing(&[Verb::Take], Hindrance::Inside, item, &is_in_it))),
            );
            if found.lid.is_some() {
                let is_shut = [Condition::Is(item, Setting::Open).negated()];
                rules.push(of_it(self.refusing(&[enter, exit], Hindrance::Shut, item, &is_shut)));
                rules.push(of_it(self.refusing(&[Verb::Close], Hindrance::Inside, item, &is_in_it)));
            }
            if found.traits.has(Trait::Vehicle) {
                let when = [Condition::LeftBehind(item), inside].into();
                rules.push(Rule { when, ..after(Verb::Go, Effect::Move(item, Holder::Here)) });
            } else {
                rules.push(self.refusing(&[Verb::Go], Hindrance::Inside, item, &is_in_it));
            }
            crowded.push(self.refusing(&[enter], Hindrance::Inside, item, &is_in_it));
            let has_room = fullness.get(&item).cloned().map(Condition::negated);
            seated.push((item, is_in_it.into_iter().chain(has_room).collect::<Vec<_>>()));
        }
        for &dropped in movable {
            if !self.may_copy(seated.len()) {
                break;
            }
            let others = seated.iter().filter(|(item, _)| *item != dropped);
            let effects = others.map(|(item, when)| {
                Effect::If(
                    when.clone().into(),
                    [Effect::Move(dropped, Holder::Item(*item))].into(),
                    [].into(),
                )
            });
            let rule = Rule::derived(self.world.items[dropped].span, Phase::After, &[Verb::Drop]);
            rules.push(Rule { items: [dropped].into(), effects: effects.collect(), ..rule });
        }
        // These name no item, and so come after the more telling refusals.
        [rules, crowded].concat()
    }

    pub fn fullness(
        &mut self,
        items: &[(ItemId, &schema::Item)],
        can_move: &Table<ItemId, bool>,
    ) -> Fullness {
        let mut fullness = Fullness::new();
        for (holder, capacity) in items.iter().filter_map(|&(id, item)| Some((id, item.capacity?))) {
            if !self.may_copy(can_move.len()) {
                break;
            }
            let all = &self.world.items;
            let possible = all
                .ids()
                .filter(|&item| can_move[item] || all[item].place.start == Place::Item(holder).code());
            let contents = possible.map(|item| Condition::In(item, Holder::Item(holder))).collect();
            fullness.insert(holder, Condition::AtLeastOf(capacity, contents));
        }
        fullness
    }

    pub fn capacity_rule(&self, holder: ItemId, is_full: Condition) -> Rule {
        let found = &self.world.items[holder];
        let is_open = found
            .lid
            .filter(|_| !found.traits.has(Trait::Surface))
            .map(|_| Condition::Is(holder, Setting::Open));
        let when: Vec<Condition> = is_open.into_iter().chain([is_full]).collect();
        Rule { seconds: [holder].into(), ..self.refusing(&[Verb::Put], Hindrance::Full, holder, &when) }
    }
}
