//! The commands that are worth trying: all that could change a fact that matters.

use super::relevance::{Relevance, Weight, first_will_do_as_second};
use crate::engine::{Action, Deed, Scene, Store, typed_for};
use crate::world::{
    BUILT_IN_VERBS, Direction, ItemId, Phase, RoomId, Rule, RuleId, Shape, TopicId, Trait, Verb, World,
};

#[derive(Clone)]
pub struct Repertoire {
    /// In order of their first item, so that all of an item's deeds can be skipped when it is out of reach.
    groups: Vec<(Option<ItemId>, Vec<Action>)>,
    /// Whether a direction with no exit can do anything.
    tries_every_direction: bool,
}

fn all_verbs(world: &World) -> Vec<Verb> {
    BUILT_IN_VERBS
        .iter()
        .map(|(verb, ..)| *verb)
        .chain(world.own_verbs.ids().map(Verb::Own))
        .filter(|&verb| verb != Verb::Go)
        .collect()
}

/// Every command with one of these verbs that is made of these items and topics.
fn combinations(
    world: &World,
    verbs: &[Verb],
    [items, seconds]: [&[ItemId]; 2],
    topics: &[TopicId],
    fits: impl Fn(Shape) -> bool,
) -> Vec<Deed> {
    fn slot<T: Copy>(is_used: bool, values: &[T]) -> Vec<Option<T>> {
        if is_used { values.iter().copied().map(Some).collect() } else { vec![None] }
    }
    let mut deeds = Vec::new();
    for &verb in verbs.iter().filter(|&&verb| verb != Verb::Go) {
        for &shape in world.shapes(verb).iter().filter(|&&shape| fits(shape)) {
            for item in slot(shape.items() > 0, items) {
                for second in slot(shape.items() > 1, seconds) {
                    deeds.extend(slot(shape.has_topic(), topics).into_iter().map(|topic| Deed {
                        verb,
                        item,
                        second,
                        topic,
                    }));
                }
            }
        }
    }
    deeds
}

/// Every command that can be typed, with no thought at all, for tests to judge cleverer methods by.
#[doc(hidden)]
pub fn every_action(world: &World) -> Vec<Action> {
    let (items, topics): (Vec<_>, Vec<_>) = (world.items.ids().collect(), world.topics.ids().collect());
    let deeds = combinations(world, &all_verbs(world), [&items; 2], &topics, |_| true);
    deeds.into_iter().map(Action::Do).chain(Direction::CLOCKWISE.map(Action::Go)).collect()
}

/// More commands than this are too many to list, let alone to search.
const MOST_DEEDS: usize = 4_000_000;

impl Repertoire {
    /// `None` if there are too many to list.
    pub fn new(world: &World, relevance: &Relevance) -> Option<Repertoire> {
        let items: Vec<ItemId> = world.items.ids().filter(|&item| relevance.matters(world, item)).collect();

        let receptacles: Vec<ItemId> =
            items.iter().copied().filter(|&item| world.items[item].is_receptacle()).collect();
        let mut deeds: Vec<Deed> =
            relevance.time_matters.then_some(Deed::bare(Verb::Wait)).into_iter().collect();
        for &item in &items {
            deeds
                .extend(built_in_actions(world, relevance, item, &receptacles).into_iter().map(Action::deed));
            let looks = [Verb::Examine, Verb::Read].map(|verb| Action::on(verb, item).deed());
            deeds.extend(looks.into_iter().filter(|_| relevance.every_action_matters));
            (deeds.len() <= MOST_DEEDS).then_some(())?;
        }
        // A spin, or a walk that a rule turns back, passes time in a way that rules can tell from waiting.
        let mut tries_every_direction = relevance.time_matters;
        let least = if relevance.every_action_matters { Weight::Obstacle } else { Weight::Effective };
        let can_act = |&(id, rule): &(RuleId, &Rule)| {
            relevance.rules[id] >= least && rule.refusal.is_none() && !rule.is_after_every_move()
        };
        for (_, rule) in world.rules.entries().filter(can_act) {
            tries_every_direction |= rule.phase == Phase::Instead && rule.is_about_walking();
            deeds.extend(triggers(world, rule, &items)?);
            (deeds.len() <= MOST_DEEDS).then_some(())?;
        }
        Some(Repertoire::of_deeds(deeds, tries_every_direction))
    }

    fn of_deeds(mut deeds: Vec<Deed>, tries_every_direction: bool) -> Repertoire {
        // `wait` sorts first, so it is what a route uses to pass time.
        deeds.sort_unstable_by_key(|deed| (deed.item, *deed));
        deeds.dedup();
        let groups = deeds
            .chunk_by(|a, b| a.item == b.item)
            .map(|group| (group[0].item, group.iter().copied().map(Action::Do).collect()));
        Repertoire { groups: groups.collect(), tries_every_direction }
    }

    pub fn retain(&mut self, keep: impl Fn(Deed) -> bool) {
        for (_, actions) in &mut self.groups {
            actions.retain(|action| keep(action.deed()));
        }
    }

    pub fn groups(&self) -> &[(Option<ItemId>, Vec<Action>)] {
        &self.groups
    }

    pub fn directions(&self, world: &World, room: RoomId) -> impl Iterator<Item = Direction> + use<> {
        let behaviour = world.behaviour(room);
        let typed = world
            .exits(room)
            .iter()
            .fold(0u16, |typed, exit| typed | 1 << typed_for(behaviour, exit.direction) as u16);

        let mut left = if self.tries_every_direction { 0xFFF } else { typed };
        std::iter::from_fn(move || {
            let next = Direction::CLOCKWISE.get(left.trailing_zeros() as usize).copied();
            left &= left.wrapping_sub(1);
            next
        })
    }

    /// Calls `visit` with each command that might work here.
    #[inline]
    pub fn each(&self, scene: Scene<impl Store>, mut visit: impl FnMut(Action)) {
        for (item, actions) in &self.groups {
            if item.is_none_or(|item| scene.reaches(item)) {
                actions.iter().copied().for_each(&mut visit);
            }
        }
        self.directions(scene.world, scene.here()).map(Action::Go).for_each(visit);
    }
}

fn built_in_actions(world: &World, relevance: &Relevance, id: ItemId, receptacles: &[ItemId]) -> Vec<Action> {
    let item = &world.items[id];
    let can_move = item.place.can_change();
    let has_lid = item.lid.is_some_and(|lid| relevance.keeps(lid));
    let pairs = [
        (can_move, [Verb::Take, Verb::Drop]),
        (can_move && item.traits.has(Trait::Wearable), [Verb::Wear, Verb::Remove]),
        (has_lid, [Verb::Open, Verb::Close]),
        (item.switch.is_some_and(|switch| relevance.keeps(switch)), [Verb::Light, Verb::Douse]),
    ];
    let simple = pairs
        .into_iter()
        .filter(|&(applies, _)| applies)
        .flat_map(|(_, verbs)| verbs)
        .map(|verb| Action::on(verb, id));
    let keyed = item
        .key
        .filter(|_| has_lid)
        .into_iter()
        .flat_map(|key| [Verb::Unlock, Verb::Lock].map(|verb| Action::with(verb, id, key)));
    let stowed = receptacles
        .iter()
        .take_while(|_| can_move)
        .filter(|&&holder| holder != id)
        .map(|&holder| Action::with(Verb::Put, id, holder));
    simple.chain(keyed).chain(stowed).collect()
}

/// The commands that could fire a rule.
fn triggers(world: &World, rule: &Rule, items: &[ItemId]) -> Option<Vec<Deed>> {
    // `read` can reach an `examine` rule too, but only where `examine` itself would.
    let verbs = if rule.verbs.is_empty() { all_verbs(world) } else { rule.verbs.to_vec() };
    // No rule singles out the topic that none names, so it can stand for any.
    let topics = match &*rule.topics {
        [] if rule.phase == Phase::Instead => vec![world.other_topic()],
        [] => world.topics.ids().collect(),
        listed => listed.to_vec(),
    };
    let [firsts, seconds] =
        [&rule.items, &rule.seconds].map(|listed| if listed.is_empty() { items } else { listed });
    let named = if rule.seconds.is_empty() { usize::from(!rule.items.is_empty()) } else { 2 };
    let fits = |shape: Shape| shape.items() >= named && (shape.has_topic() || rule.topics.is_empty());
    if rule.seconds.is_empty() && !rule.items.is_empty() && first_will_do_as_second(world, rule) {
        return Some(
            firsts
                .iter()
                .flat_map(|&item| combinations(world, &verbs, [&[item]; 2], &topics, fits))
                .collect(),
        );
    }
    let takes_two = verbs.iter().flat_map(|&verb| world.shapes(verb)).any(|shape| shape.items() == 2);
    let is_listable =
        firsts.len() * (topics.len() + if takes_two { seconds.len() } else { 0 }) * 8 <= MOST_DEEDS;
    is_listable.then(|| combinations(world, &verbs, [firsts, seconds], &topics, fits))
}
