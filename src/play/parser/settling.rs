//! Turns a complete [`Draft`] into actions.

use super::View;
use super::draft::{Draft, Noun};
use super::implicit_actions::{enter_or_exit, seats};
use super::parsed::{Command, Complaint, Parsed};
use super::words_file::Sense;
use crate::engine::{Action, VerbPhrase, has_rule_for, is_intercepted, typed_for};
use crate::world::{ItemId, Setting, Stock, Trait, Verb};

pub fn settled(scene: View, draft: &Draft) -> Parsed {
    let second = draft.second.as_ref().and_then(Noun::settled);
    let mut items: Vec<Option<ItemId>> = draft.items.iter().map(Noun::settled).collect();
    items.dedup();
    let topic = draft.topic.given();
    let each = |verb, items: Vec<Option<ItemId>>| {
        items.into_iter().map(|item| Action::Do(VerbPhrase { verb, item, second, topic })).collect()
    };
    let is_declined = |person| {
        let asking = VerbPhrase { item: Some(person), topic, ..VerbPhrase::bare(Verb::Ask) };
        draft.is_order && scene.world.items[person].is_person() && !is_intercepted(scene, asking)
    };
    let mut actions = match (draft.sense, items.first().copied().flatten(), second) {
        (Sense::Enter | Sense::Sit | Sense::Ride, Some(item), _) if let Some(actor) = draft.actor => {
            Vec::from_iter(sending_in(scene, actor, item))
        }
        (_, Some(person), _) if is_declined(person) => return Parsed::Complaint(Complaint::Declines(person)),
        (Sense::Ride, Some(item), _) if !scene.world.items[item].traits.has(Trait::Vehicle) => {
            return Parsed::Complaint(Complaint::NotAVehicle(item));
        }
        (Sense::Ride, item, _) if item == scene.inside() && draft.direction.is_some() => Vec::new(),
        (Sense::Enter | Sense::Sit | Sense::Ride, Some(item), _) => match entering(scene, item) {
            Some(action) => vec![action],
            None if draft.sense == Sense::Sit => return Parsed::Complaint(Complaint::NotASeat(item)),
            None => return Parsed::Complaint(Complaint::NotAWay(item)),
        },
        (Sense::Enter | Sense::Sit | Sense::Ride, None, _) => return Parsed::Complaint(Complaint::NoSeat),
        (Sense::LookIn, ..) => items.into_iter().flatten().map(|item| look_in(scene, item)).collect(),
        (Sense::Order, ..) => each(Verb::Ask, items),
        (Sense::Hang, ..) => each(Verb::Put, items),
        (Sense::Verb(Verb::Open), Some(item), Some(key)) => {
            vec![Action::with(Verb::Unlock, item, key), Action::on(Verb::Open, item)]
        }
        (Sense::Verb(verb), ..) => {
            items.resize(items.len().max(1), None);
            each(verb, items)
        }
    };
    actions.extend(draft.direction.map(Action::Go));
    Parsed::Command(Command::Act { actions, inferred: draft.inferred })
}

/// What a bare `sit` could be about: what can be entered, or else what a rule for `enter` speaks of.
pub fn choose_seat(scene: View, draft: &mut Draft) {
    if draft.sense != Sense::Sit || !draft.items.is_empty() {
        return;
    }
    let mut candidates = scene.inside().map_or_else(|| seats(scene), |seat| vec![seat]);
    if candidates.is_empty() {
        candidates = scene.within_reach();
        candidates.retain(|&item| {
            scene.world.items[item].traits.has(Trait::Surface) && ruled_entry(scene, item).is_some()
        });
    }
    if !candidates.is_empty() {
        draft.items.push(Noun::OneOf(candidates));
    }
}

fn ruled_entry(scene: View, item: ItemId) -> Option<Action> {
    enter_or_exit(scene.world, Stock::Enter, item).filter(|action| has_rule_for(scene, action.phrase()))
}

fn entering(scene: View, item: ItemId) -> Option<Action> {
    let world = scene.world;
    let boarding = || enter_or_exit(world, Stock::Enter, item).filter(|_| world.items[item].is_enterable());
    ruled_entry(scene, item).or_else(boarding).or_else(|| walk_by(scene, item))
}

fn walk_by(scene: View, item: ItemId) -> Option<Action> {
    scene.exit_by(item).map(|exit| Action::Go(typed_for(scene.world.behaviour(scene.here()), exit.direction)))
}

/// What it means to tell a person to enter the item.
fn sending_in(scene: View, actor: ItemId, item: ItemId) -> Option<Action> {
    let entering = enter_or_exit(scene.world, Stock::Enter, item);
    let order = entering.and_then(|action| action.ordered(scene.world, actor));
    if order.is_some_and(|order| has_rule_for(scene, order.phrase())) {
        entering
    } else {
        walk_by(scene, item).or(entering)
    }
}

/// Opening a container shows what is in it.
fn look_in(scene: View, item: ItemId) -> Action {
    let is_closed =
        scene.world.items[item].traits.has(Trait::Container) && scene.is_set(item, Setting::Closed);
    Action::on(if is_closed { Verb::Open } else { Verb::Examine }, item)
}

/// Whether a canonical command means nothing to the world just now, so that its words may be read in another sense.
pub fn allows_other_sense(scene: View, action: Action) -> bool {
    let Action::Do(verb_phrase @ VerbPhrase { verb: verb @ Verb::Own(_), .. }) = action else { return false };
    // A rule for any verb does not make `enter door` anything but a walk.
    let is_taken_up =
        if scene.world.stock_of(verb) == Some(Stock::Enter) { has_rule_for } else { is_intercepted };
    !verb_phrase.item.is_some_and(|item| scene.world.boards(verb, item)) && !is_taken_up(scene, verb_phrase)
}

/// The same command, as an order to the person.
pub fn as_order(scene: View, actor: ItemId, parsed: Parsed) -> Parsed {
    let declined = Parsed::Complaint(Complaint::Declines(actor));
    let Parsed::Command(Command::Act { actions, inferred }) = parsed else { return declined };
    let orders: Option<Vec<Action>> =
        actions.into_iter().map(|action| action.ordered(scene.world, actor)).collect();
    orders.map_or(declined, |actions| Parsed::Command(Command::Act { actions, inferred }))
}
