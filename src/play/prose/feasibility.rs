//! Which rules can plainly never fire, such as the copy of an `after: "take"` rule for something fixed.

use rustc_hash::FxHashSet;

use crate::engine::{Action, Verbs, concerns};
use crate::world::{Condition, Effect, Holder, ItemId, Phase, Place, Rule, Trait, Verb, World, each_effect};

pub struct RuleFeasibility<'w> {
    world: &'w World,
    /// The items that an effect can put somewhere.
    moved: FxHashSet<ItemId>,
    /// Those that an effect can put on the player, or in something that the player might carry.
    given: FxHashSet<ItemId>,
}

impl<'w> RuleFeasibility<'w> {
    pub fn new(world: &'w World) -> Self {
        let (mut moved, mut given) = (FxHashSet::default(), FxHashSet::default());
        for rule in world.rules.iter() {
            each_effect(&rule.effects, &mut |effect| match *effect {
                // Dropping something on a seat brings nothing new into play.
                Effect::Move(..) if !rule.is_authored() && !rule.is_obeying => {}
                Effect::Move(item, Holder::Here | Holder::Room(_)) => moved.extend([item]),
                Effect::Move(item, _) | Effect::Wear(item) => given.extend([item]),
                Effect::Swap(a, b) => given.extend([a, b]),
                Effect::Say(_) | Effect::Tell(_) | Effect::Score(_) | Effect::Win(_) | Effect::Lose(_) => {}
                Effect::Set(_) | Effect::Clear(_) | Effect::Add(..) | Effect::SetTo(..) => {}
                Effect::Destroy(_) | Effect::Make(..) | Effect::Goto(_) | Effect::If(..) => {}
            });
        }
        moved.extend(&given);
        RuleFeasibility { world, moved, given }
    }

    pub fn may_fire(&self, rule: &Rule) -> bool {
        let is_object = |&item: &ItemId| {
            let may_follow = |&verb: &Verb| self.suits(verb, item) && !self.is_always_replaced(verb, item);
            self.may_appear(item)
                && (rule.phase == Phase::Instead
                    || rule.verbs.is_empty()
                    || rule.verbs.iter().any(may_follow))
        };
        let is_second = |&item: &ItemId| {
            let is_putting = rule.phase == Phase::After && *rule.verbs == [Verb::Put];
            self.may_appear(item) && (!is_putting || self.world.items[item].is_receptacle())
        };
        (rule.items.is_empty() || rule.items.iter().any(is_object))
            && (rule.seconds.is_empty() || rule.seconds.iter().any(is_second))
            && rule.when.iter().all(|condition| self.may_hold(condition))
    }

    fn start(&self, item: ItemId) -> Place {
        Place::from_code(self.world.items[item].place.start)
    }

    fn may_appear(&self, item: ItemId) -> bool {
        let starts_on_stage = match self.start(item) {
            Place::OffStage => false,
            Place::Item(holder) => !self.world.items[holder].is_person() || self.world.takes_orders(holder),
            Place::Held | Place::Worn | Place::Room(_) => true,
        };
        starts_on_stage || self.world.items[item].is_door || self.moved.contains(&item)
    }

    fn may_be_held(&self, item: ItemId) -> bool {
        self.world.items[item].is_portable()
            || self.given.contains(&item)
            || matches!(self.start(item), Place::Held | Place::Worn)
    }

    /// Whether the verb's built-in action can work on such an item.
    fn suits(&self, verb: Verb, id: ItemId) -> bool {
        let item = &self.world.items[id];
        match verb {
            Verb::Take => item.is_portable(),
            Verb::Drop | Verb::Put => self.may_be_held(id),
            Verb::Wear | Verb::Remove => item.traits.has(Trait::Wearable) && self.may_be_held(id),
            Verb::Open | Verb::Close => item.lid.is_some(),
            Verb::Lock | Verb::Unlock => item.key.is_some(),
            Verb::Light | Verb::Douse => item.switch.is_some(),
            Verb::Own(_) => self.world.boards(verb, id) || self.world.order(verb).is_some(),
            _ => true,
        }
    }

    fn is_always_replaced(&self, verb: Verb, item: ItemId) -> bool {
        let world = self.world;
        let mut rules = world.instead_rules.candidates(world.start(), verb, [Some(item), None]);
        rules.any(|id| {
            let rule = &world.rules[id];
            rule.when.is_empty()
                && !rule.is_obeying
                && rule.spent.is_none()
                && concerns(rule, Action::on(verb, item).phrase(), Verbs::One(verb))
        }) && verb != Verb::Read
    }

    fn may_hold(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Is(item, setting) => self.world.items[item].var_for(setting).is_some(),
            Condition::Worn(item) => self.world.items[item].traits.has(Trait::Wearable),
            Condition::In(item, Holder::Player) => self.may_be_held(item),
            Condition::Has(item) => self.may_be_held(item) || matches!(self.start(item), Place::Item(_)),
            Condition::All(ref parts) => parts.iter().all(|part| self.may_hold(part)),
            Condition::Any(ref parts) => parts.iter().any(|part| self.may_hold(part)),
            Condition::At(_) | Condition::Entered(_) | Condition::Dark | Condition::Going(_) => true,
            Condition::In(..) | Condition::Within(..) | Condition::OffStage(_) | Condition::LeftBehind(_) => {
                true
            }
            Condition::Flag(_) | Condition::AtLeast(..) | Condition::Exactly(..) | Condition::Spun => true,
            Condition::Reachable(_) | Condition::Not(_) | Condition::AtLeastOf(..) => true,
        }
    }
}
