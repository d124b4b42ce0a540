//! Conditions as an author writes them, for messages to authors.

use super::{Condition, Holder, Origin, World};
use crate::base::lang::words::printable;

pub fn condition_source(world: &World, condition: &Condition) -> String {
    let item = |item| &*world.items[item].id;
    let all = |parts: &[Condition]| {
        parts.iter().map(|part| condition_source(world, part)).collect::<Vec<_>>().join(", ")
    };
    if let Some(span) = world.lowered.get(condition) {
        let written = &world.sources[span.file as usize].text[span.range()];
        return printable(&written.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned();
    }
    match *condition {
        // The flag that the copies of a `once` rule share.
        Condition::Not(ref inner) if matches!(**inner, Condition::Flag(flag) if world.flags[flag].origin == Origin::Derived) => {
            "once".into()
        }
        Condition::OffStage(id) => format!("OffStage(\"{}\")", item(id)),
        Condition::LeftBehind(_) => "follows".into(),
        Condition::AtLeastOf(least, ref parts) => format!("AtLeastOf({least}, {})", all(parts)),
        Condition::At(room) => format!("At(\"{}\")", world.room_id(room)),
        Condition::Entered(room) => format!("Entered(\"{}\")", world.room_id(room)),
        Condition::Has(id) => format!("Has(\"{}\")", item(id)),
        Condition::In(id, holder) | Condition::Within(id, holder) => {
            let name = if matches!(condition, Condition::In(..)) { "In" } else { "Within" };
            let holder = match holder {
                Holder::Player => "player".into(),
                Holder::Here => "here".into(),
                Holder::Room(room) => world.room_id(room),
                Holder::Item(holder) => item(holder).into(),
            };
            format!("{name}(\"{}\", \"{holder}\")", item(id))
        }
        Condition::Reachable(id) => format!("Reachable(\"{}\")", item(id)),
        Condition::Worn(id) => format!("Worn(\"{}\")", item(id)),
        Condition::Is(id, setting) => format!("Is(\"{}\", {setting:?})", item(id)),
        Condition::Flag(flag) => format!("Flag(\"{}\")", world.flags[flag].id),
        Condition::AtLeast(counter, value) => format!("AtLeast(\"{}\", {value})", world.counters[counter].id),
        Condition::Exactly(counter, value) => format!("Exactly(\"{}\", {value})", world.counters[counter].id),
        Condition::Dark | Condition::Spun | Condition::Going(_) => format!("{condition:?}"),
        Condition::Not(ref inner) => format!("Not({})", condition_source(world, inner)),
        Condition::All(ref parts) => format!("All([{}])", all(parts)),
        Condition::Any(ref choices) => format!("Any([{}])", all(choices)),
    }
}
