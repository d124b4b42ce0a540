//! Things that are legal but probably not meant. They are found by reading the world, not by playing it.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::lang::words::{fold, quotable};
use crate::base::lang::{Lang, say};
use crate::base::problem::{Code, Problem, Span};
use crate::world::{
    Effect, Holder, Item, ItemId, Localized, MIN_CONTRAST, Notice, Origin, Phase, Place, RoomId, Rule,
    RuleId, Setting, Table, Text, Verb, World, each_effect, rooms_required,
};

pub fn lints(world: &World, lang: Lang) -> Vec<Problem> {
    [
        unwritten_facts(world, lang),
        unused_verbs(world, lang),
        hidden_rules(world, lang),
        once_with_refuse(world, lang),
        same_words(world, lang),
        routes_through_locks(world, lang),
        missing_translations(world, lang),
        low_contrast(world, lang),
    ]
    .concat()
}

fn problem_about(world: &World, code: Code, message: String, span: Span, id: &str) -> Problem {
    Problem::new(code, message).at(world.locate(span)).about(id)
}

fn unwritten_facts(world: &World, lang: Lang) -> Vec<Problem> {
    let (mut is_set, mut changes) =
        (Table::filled(false, world.flags.len()), Table::filled(false, world.counters.len()));
    world.each_effect(&mut |effect| match *effect {
        Effect::Set(flag) => is_set[flag] = true,
        Effect::Add(counter, _) | Effect::SetTo(counter, _) => changes[counter] = true,
        _ => {}
    });
    let mut problems = Vec::new();
    for (id, flag) in world.flags.entries() {
        if !is_set[id] && flag.origin == Origin::Authored && flag.var.start == 0 {
            let message = say!(lang, FlagNeverSet, name = flag.id);
            problems.push(problem_about(world, Code::FlagNeverSet, message, flag.span, &flag.id));
        }
    }
    for (id, counter) in world.counters.entries() {
        if !changes[id] && counter.origin == Origin::Authored {
            let message = say!(lang, CounterNeverChanges, name = counter.id);
            problems.push(problem_about(
                world,
                Code::CounterNeverChanges,
                message,
                counter.span,
                &counter.id,
            ));
        }
    }
    let mut marks = BTreeMap::<Span, bool>::new();
    for (id, flag) in world.flags.entries().filter(|(_, flag)| flag.origin == Origin::Mark) {
        *marks.entry(flag.span).or_default() |= is_set[id] || flag.var.start == 1;
    }
    let marks = marks.into_iter().filter(|&(_, is_set)| !is_set).filter_map(|(span, _)| {
        let at = world.locate(span)?;
        let name = at.excerpt()[1].to_owned();
        Some(Problem::new(Code::FlagNeverSet, say!(lang, MarkNeverSet, name = name)).at(at).about(&name))
    });
    problems.into_iter().chain(marks).collect()
}

fn unused_verbs(world: &World, lang: Lang) -> Vec<Problem> {
    let named = world.rules.iter().filter(|rule| rule.names_verbs()).flat_map(|rule| &rule.verbs);
    let used: BTreeSet<Verb> =
        named.map(|&verb| world.order(verb).map_or(verb, |order| order.command.verb())).collect();
    let verbs = world.own_verbs.entries();
    let unused = verbs
        .filter(|&(id, verb)| verb.stock.is_none() && verb.order.is_none() && !used.contains(&Verb::Own(id)));
    unused
        .map(|(_, verb)| {
            let message = say!(lang, UnusedVerb, name = verb.id);
            problem_about(world, Code::UnusedVerb, message, verb.span, &verb.id)
        })
        .collect()
}

/// Whether `earlier` matches whenever `later` would.
fn hides(earlier: &Rule, later: &Rule) -> bool {
    fn covers<T: PartialEq>(wide: &[T], narrow: &[T]) -> bool {
        wide.is_empty() || !narrow.is_empty() && narrow.iter().all(|one| wide.contains(one))
    }
    (earlier.spent.is_none() || earlier.refusal.is_some())
        && covers(&earlier.verbs, &later.verbs)
        && covers(&earlier.items, &later.items)
        && covers(&earlier.seconds, &later.seconds)
        && covers(&earlier.topics, &later.topics)
        && earlier.when.iter().all(|condition| later.when.contains(condition))
}

fn hidden_rules(world: &World, lang: Lang) -> Vec<Problem> {
    const MOST_COMPARED: usize = 256;
    let hider = |&(id, rule): &(RuleId, &Rule)| {
        // Whatever hides this rule is among the candidates for any one command that it matches.
        let room =
            rooms_required(&rule.when).and_then(|rooms| rooms.first().copied()).unwrap_or(world.start());
        let verb = rule.verbs.first().copied().unwrap_or(Verb::Wait);
        let items = [&rule.items, &rule.seconds].map(|items| items.first().copied());
        let earlier = world.instead_rules.candidates(room, verb, items).take_while(|&other| other < id);
        earlier
            .take(MOST_COMPARED)
            .find(|&other| rule.phase == Phase::Instead && hides(&world.rules[other], rule))
    };
    let hidden = world.written_rules().into_iter().filter_map(|copies| {
        let first =
            world.locate(world.rules[copies.iter().map(hider).collect::<Option<Vec<_>>>()?[0]].span)?;
        let problem = Problem::new(Code::HiddenRule, say!(lang, HiddenRule, place = first.file_and_line()));
        let problem =
            problem.with_related(first, say!(lang, MatchesFirst)).with_help(say!(lang, HiddenRuleHelp));
        Some(problem.at(world.locate(copies[0].1.span)))
    });
    hidden.collect()
}

/// A refusal is no move, so it cannot use its rule up.
fn once_with_refuse(world: &World, lang: Lang) -> Vec<Problem> {
    let rules = world.written_rules().into_iter().map(|copies| copies[0].1);
    let idle = rules.filter(|rule| rule.spent.is_some() && rule.refusal.is_some());
    let problem = || {
        Problem::new(Code::OnceWithRefuse, say!(lang, OnceWithRefuse))
            .with_help(say!(lang, OnceWithRefuseHelp))
    };
    idle.map(|rule| problem().at(world.locate(rule.span))).collect()
}

/// Items that answer to the same words and can be in one place.
fn same_words(world: &World, lang: Lang) -> Vec<Problem> {
    let mut rooms = Table::<ItemId, Vec<Option<RoomId>>>::filled(Vec::new(), world.items.len());
    for (id, room) in world.rooms().entries() {
        room.exits
            .iter()
            .filter_map(|exit| world.links()[exit.link].door)
            .for_each(|door| rooms[door].push(Some(id)));
    }
    let words_of = |item: &Item, lang| {
        let words =
            item.words.get(lang).iter().map(String::as_str).chain([item.description.name.plain(lang)]);
        words.flat_map(str::split_whitespace).map(|word| fold(word).into_owned()).collect::<BTreeSet<_>>()
    };
    // For each set of words, the first item that has them in each room; `None` is one that can move.
    let mut seen = BTreeMap::<_, BTreeMap<Option<RoomId>, ItemId>>::new();
    let mut problems = Vec::new();
    for (id, item) in world.items.entries() {
        match Place::from_code(item.place.start) {
            Place::Room(room) if !item.place.can_change() => rooms[id].push(Some(room)),
            _ if item.is_portable() => rooms[id].push(None),
            _ => {}
        }
        let mut namesake = None;
        for language in Lang::ALL {
            let group = seen.entry((language.tag(), words_of(item, language))).or_default();
            for &room in &rooms[id] {
                let met = if room.is_none() {
                    group.values().next()
                } else {
                    group.get(&room).or(group.get(&None))
                };
                namesake = namesake
                    .or(met.copied().filter(|&other| other != id && !are_alike(item, &world.items[other])));
                group.entry(room).or_insert(id);
            }
        }
        problems.extend(namesake.map(|namesake| {
            let message = say!(lang, SameWords, name = item.id, other = world.items[namesake].id);
            problem_about(world, Code::SameWords, message, item.span, &item.id)
                .with_help(say!(lang, SameWordsHelp))
        }));
    }
    problems
}

/// The parser picks either of two such things, as of two arrows in a quiver.
fn are_alike(one: &Item, other: &Item) -> bool {
    let looks = |item: &'_ Item| {
        let texts =
            Lang::ALL.map(|lang| item.description.text.as_ref().map(|text| text.plain(lang).to_owned()));
        (texts, item.kind, item.vars().map(|var| var.start).collect::<Vec<_>>())
    };
    one.kind.is_some() && looks(one) == looks(other)
}

/// A route pays no heed to links, so it passes a locked door unless `roams` asks about the door.
fn routes_through_locks(world: &World, lang: Lang) -> Vec<Problem> {
    let lock_between = |from: RoomId, to: RoomId| {
        let is_locked =
            |&door: &ItemId| world.items[door].lid.is_some_and(|lid| lid.start == Setting::Locked.code());
        let ways = world.exits(from).iter().filter(|exit| exit.to == to);
        let locks = ways.map(|exit| world.links()[exit.link].door.filter(is_locked));
        locks.collect::<Option<Vec<_>>>()?.first().copied()
    };
    // For each item and room, the steps out of it, each with the lock that it ignores.
    let mut steps = BTreeMap::<(ItemId, RoomId), Vec<(RoomId, Option<ItemId>)>>::new();
    let mut pending = Vec::new();
    for rule in world.rules.iter() {
        let (mut heeded, mut bound_for) = (BTreeSet::new(), None);
        rule.when.iter().for_each(|condition| condition.each_part(&mut |part| heeded.extend(part.items())));
        each_effect(&rule.effects, &mut |effect| match (effect, bound_for) {
            (&Effect::Move(item, Holder::Room(room)), _) if rule.is_authored() => pending.push((item, room)),
            (&Effect::Tell(Notice::Leaves(_, to)), _) => bound_for = Some(to),
            (&Effect::Tell(Notice::Arrives(item, from)), Some(to)) => {
                let lock = lock_between(from, to).filter(|door| !heeded.contains(door));
                steps.entry((item, from)).or_default().push((to, lock));
                pending.extend((rule.origin != Origin::Timetable).then_some((item, from)));
            }
            _ => {}
        });
    }
    // A schedule has a step out of every room, and only those count that its owner is put in or walks to.
    for (id, item) in world.items.entries() {
        if let Place::Room(room) = Place::from_code(item.place.start) {
            pending.push((id, room));
        }
    }
    let mut passed = BTreeSet::new();
    while let Some((item, room)) = pending.pop() {
        for (to, lock) in steps.remove(&(item, room)).unwrap_or_default() {
            pending.push((item, to));
            passed.extend(lock.map(|door| (item, door)));
        }
    }
    let problem = |(item, door): (ItemId, ItemId)| {
        let (item, door) = (&world.items[item], &world.items[door]);
        let message = say!(lang, RouteThroughLock, name = item.id, door = door.id);
        problem_about(world, Code::RouteThroughLock, message, item.span, &item.id).with_help(say!(
            lang,
            RouteThroughLockHelp,
            door = door.id
        ))
    };
    passed.into_iter().map(problem).collect()
}

/// A plain string serves every language, so only a map that lacks one is reported.
fn missing_translations(world: &World, lang: Lang) -> Vec<Problem> {
    let tags = |text: &Text| match &text.wordings {
        Localized::Everywhere(_) => None,
        Localized::ByLanguage(wordings) => {
            let tags = wordings.iter().map(|(tag, _)| (tag.to_ascii_lowercase(), quotable(tag)));
            Some(tags.collect::<BTreeMap<_, _>>())
        }
    };
    let mut translated = BTreeMap::new();
    world.each_text(&mut |text| translated.extend(tags(text).map(|tags| (text.span, tags))));
    let used: BTreeMap<&String, &String> = translated.values().flatten().collect();
    let lacking = translated
        .iter()
        .filter_map(|(span, tags)| Some((span, used.iter().find(|(tag, _)| !tags.contains_key(**tag))?.1)));
    lacking
        .map(|(span, tag)| {
            Problem::new(Code::MissingTranslation, say!(lang, MissingTranslation, tag = tag))
                .at(world.locate(*span))
        })
        .collect()
}

/// A colour that the author left out is chosen to be legible, so only those written are judged.
fn low_contrast(world: &World, lang: Lang) -> Vec<Problem> {
    let theme = &world.looks.theme;
    let Some(background) = theme.palette().map(|palette| palette.background) else { return Vec::new() };
    let written = theme.text.into_iter().chain(theme.accent);
    written
        .filter(|(color, _)| color.legible_on(background).is_none())
        .map(|(color, span)| {
            // Rounded down, so that a near miss does not read as a pass.
            let ratio = (color.contrast(background) * 10.0).floor() / 10.0;
            let message = say!(
                lang,
                LowContrast,
                color = color,
                background = background,
                ratio = ratio,
                least = MIN_CONTRAST
            );
            let legible = color.made_legible_on(background).to_string();
            Problem::new(Code::LowContrast, message)
                .at(world.locate(span))
                .with_help(say!(lang, LowContrastHelp, color = legible))
                .with_replacement(Some(&legible))
        })
        .collect()
}
