//! Orders to people. Each pair of a person and a command is a verb of its own, so rules match orders like any verb.

use super::{ItemId, Order, Ordered, Verb, World};

/// The verbs that `obeys` can list.
pub const OBEYABLE: [Verb; 12] = [
    Verb::Go,
    Verb::Take,
    Verb::Drop,
    Verb::Give,
    Verb::Put,
    Verb::Open,
    Verb::Close,
    Verb::Unlock,
    Verb::Lock,
    Verb::Light,
    Verb::Douse,
    Verb::Wait,
];

impl World {
    /// The order that this verb stands for.
    #[inline]
    pub(crate) fn order(&self, verb: Verb) -> Option<Order> {
        if let Verb::Own(own) = verb { self.own_verbs[own].order } else { None }
    }

    /// The person whom this verb gives an order.
    #[inline]
    pub(crate) fn actor(&self, verb: Verb) -> Option<ItemId> {
        self.order(verb).map(|order| order.actor)
    }

    /// `None` if the world has no orders, or the actor is no person.
    pub(crate) fn verb_for_order(&self, actor: ItemId, command: Ordered) -> Option<Verb> {
        self.order_verbs.get(&Order { actor, command }).copied()
    }

    /// Every person does, once any rule has an `actor` or anyone `obeys`.
    pub(crate) fn takes_orders(&self, item: ItemId) -> bool {
        !self.order_verbs.is_empty() && self.items[item].is_person()
    }
}
