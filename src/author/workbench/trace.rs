//! `trace` and `state`.

use crate::base::lang::{Msg, say};
use crate::engine::{Mismatch, Store, Verbs, concerns};
use crate::play::prose::{Reply, Style};
use crate::play::session::{Attempt, Session};
use crate::world::{
    Item, Origin, Phase, Place, Rule, RuleId, Setting, Trait, Verb, condition_source, rooms_required,
};

pub fn rules(session: &Session, attempt: &Attempt) -> String {
    let (world, lang) = (&*session.world, session.lang);
    let action = attempt.action;
    let phrase = action.phrase();
    let verbs = Verbs::Either {
        done: if phrase.verb == Verb::Read { Verb::Examine } else { phrase.verb },
        typed: phrase.verb,
    };
    let candidates =
        world.rules.entries().filter(|(_, rule)| rule.is_authored() && concerns(rule, phrase, verbs));
    let mut candidates: Vec<(RuleId, &Rule)> = candidates.collect();
    candidates.sort_by_key(|(_, rule)| rule.phase == Phase::After);
    let lines = candidates.iter().map(|&(id, rule)| {
        let place = world.line_of(rule.span);
        let phase = if rule.phase == Phase::Instead { "instead" } else { "after" };
        format!("\n  {place} ({phase}): {}", fate_of(session, attempt, id, rule))
    });
    let heading = if candidates.is_empty() { Msg::TraceNoRules } else { Msg::TraceHeading };
    lines.fold(heading.fill(lang, &[("command", &action.spelled(world))]), |text, line| text + &line)
}

fn fate_of(session: &Session, attempt: &Attempt, id: RuleId, rule: &Rule) -> String {
    let (world, lang) = (&*session.world, session.lang);
    let fails = |condition| say!(lang, TraceConditionFails, condition = condition_source(world, condition));
    let was_replaced = attempt
        .tested
        .iter()
        .any(|&(other, why)| why.is_none() && world.rules[other].phase == Phase::Instead);
    let elsewhere = rule.when.iter().find(|&condition| {
        rooms_required(std::slice::from_ref(condition)).is_some() && !session.scene().holds(condition)
    });
    match attempt.tested.iter().rfind(|(tested, _)| *tested == id).map(|&(_, why)| why) {
        Some(None) if rule.refusal.is_some() => say!(lang, TraceRefused),
        Some(None) => say!(lang, TraceFired),
        Some(Some(Mismatch::Spent)) => say!(lang, TraceSpent),
        Some(Some(Mismatch::Condition(position))) => fails(&rule.when[position]),
        None if rule.phase == Phase::Instead && was_replaced && elsewhere.is_none() => {
            say!(lang, TraceTooLate)
        }
        // A rule for another room is never even tested.
        None => match elsewhere {
            Some(condition) => fails(condition),
            None if rule.phase == Phase::Instead => say!(lang, TraceNotHere),
            None => say!(lang, TraceNoAction),
        },
    }
}

pub fn state(session: &Session, reply: &mut Reply) {
    let (world, lang, scene) = (&*session.world, session.lang, session.scene());
    let flags = |value| {
        world
            .flags
            .iter()
            .filter(move |flag| scene.state.is(flag.var, value))
            .filter(|flag| flag.origin == Origin::Authored || flag.origin == Origin::Mark && value == 1)
            .map(|flag| flag.id.to_string())
            .collect()
    };
    let counters =
        world
            .counters
            .iter()
            .filter(|counter| counter.origin == Origin::Authored)
            .map(|counter| format!("{} = {}", counter.id, scene.state.get(counter.var)))
            .chain(world.time.map(|time| {
                format!("time = {}", time.after(scene.state.get(world.counters[time.counter].var)))
            }))
            .collect();
    let is_inert = |item: &Item| {
        item.traits.has(Trait::Scenery) && !item.place.can_change() && item.lid.or(item.switch).is_none()
    };
    let items = world.items.entries().filter(|(_, item)| !is_inert(item)).map(|(id, item)| {
        let place = match scene.place(id) {
            Place::OffStage if item.is_door => Msg::StateDoor.text(lang).into(),
            Place::OffStage => Msg::StateOffStage.text(lang).into(),
            Place::Held => Msg::StateHeld.text(lang).into(),
            Place::Worn => Msg::StateWorn.text(lang).into(),
            Place::Room(room) => world.room_id(room),
            Place::Item(holder) => (*world.items[holder].id).into(),
        };
        let settings = Setting::ALL.into_iter().filter(|&setting| scene.is_set(id, setting));
        settings.fold(format!("\n  {}: {place}", item.id), |line, setting| format!("{line}, {setting:?}"))
    });
    let seat = scene.inside().map(|item| format!(" ({})", world.items[item].id));
    let room = session.room().into_owned() + &seat.unwrap_or_default();
    reply
        .add(Style::Text, say!(lang, StatePlayer, room = room, n = session.moves(), score = session.score()));
    let lists: [(Msg, Vec<String>); 3] =
        [(Msg::StateFlagsSet, flags(1)), (Msg::StateFlagsClear, flags(0)), (Msg::StateCounters, counters)];
    for (message, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        reply.add(Style::Text, message.fill(lang, &[("list", &list.join(", "))]));
    }
    let items: String = items.collect();
    reply.add(Style::Text, if items.is_empty() { items } else { say!(lang, StateItems) + &items });
}
