//! Lowers `obeys` to `instead` rules, which do for a person what the built-in actions do for the player.

use super::layout::Movable;
use super::resolver::Resolver;
use super::seats::Fullness;
use crate::base::lang::words::{fold, nearest, quotable};
use crate::base::lang::{Msg, say};
use crate::base::problem::{Code, Problem};
use crate::engine::travel;
use crate::load::syntax::Str;
use crate::world::{
    Condition, Direction, Effect, Hindrance, Holder, Item, ItemId, Notice, OBEYABLE, Ordered, Phase, RoomId,
    Rule, RuleRefusal, Setting, Trait, Verb,
};

/// What the rules need to know about the rest of the world.
pub struct Limits<'a> {
    pub can_move: &'a Movable,
    pub fullness: &'a Fullness,
}

/// One case of an order: the command, and when it applies.
#[derive(Clone)]
struct Case {
    command: Ordered,
    items: [Option<ItemId>; 2],
    when: Vec<Condition>,
}

impl Case {
    fn of(command: Ordered, item: ItemId, when: impl Into<Vec<Condition>>) -> Case {
        Case { command, items: [Some(item), None], when: when.into() }
    }

    fn and(&self, more: impl IntoIterator<Item = Condition>) -> Case {
        Case { when: self.when.iter().cloned().chain(more).collect(), ..*self }
    }
}

enum Outcome {
    Does(Option<Effect>),
    Refuses(RuleRefusal),
}

type Cases = Vec<(Case, Outcome)>;

impl Resolver<'_> {
    pub fn obeyed_verb(&mut self, name: &Str) -> Option<Verb> {
        let ids = OBEYABLE.map(|verb| self.world.verb_id(verb).to_owned());
        let position = ids.iter().position(|id| *id == fold(name));
        if position.is_none() {
            let list = Msg::Comma.join(self.lang, ids.iter().map(|id| format!("`{id}`")));
            let problem = Problem::new(Code::BadItem, say!(self.lang, NotObeyable, name = quotable(name)));
            let problem = problem.with_help(say!(self.lang, NotObeyableHelp, names = list));
            self.suggest(name.span, problem, nearest(name, &ids).map(String::as_str));
        }
        Some(OBEYABLE[position?])
    }

    pub fn obeying_rules(&mut self, person: ItemId, written: &[Str], limits: &Limits) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (verb, name) in self.world.items[person].obeys.clone().into_iter().zip(written) {
            for (case, outcome) in self.cases(person, verb, limits) {
                let Some(order) = self.world.verb_for_order(person, case.command) else { continue };
                let [items, seconds] = case.items.map(|item| item.into_iter().collect());
                let mut rule = Rule {
                    items,
                    seconds,
                    when: case.when.into(),
                    ..Rule::derived(name.span, Phase::Instead, &[order])
                };
                match outcome {
                    Outcome::Refuses(refusal) => rule.refusal = Some(refusal),
                    Outcome::Does(effect) => {
                        let mut effects = vec![Effect::Tell(Notice::Obeys)];
                        effect.into_iter().for_each(|effect| self.push_unseating(effect, &mut effects));
                        (rule.effects, rule.is_obeying) = (effects.into(), true);
                    }
                }
                rules.push(rule);
            }
            self.check_copies(name.span);
        }
        rules
    }

    fn cases(&mut self, person: ItemId, verb: Verb, limits: &Limits) -> Cases {
        if verb == Verb::Wait {
            return vec![(
                Case { command: Ordered::Do(verb), items: [None; 2], when: Vec::new() },
                Outcome::Does(None),
            )];
        }
        let hands_are_full = self.hands_are_full(limits.can_move).filter(|_| verb == Verb::Give);
        let mut cases = Cases::new();
        let count = if verb == Verb::Go { self.world.rooms().len() } else { self.world.items.len() };
        for number in 0..count as u32 {
            let more = match verb {
                Verb::Go => self.ways_out(person, RoomId(number)),
                Verb::Take | Verb::Drop | Verb::Give | Verb::Put => {
                    self.handling(person, verb, ItemId(number), &hands_are_full, limits.fullness)
                }
                _ => Vec::from_iter(self.operating(person, verb, ItemId(number))),
            };
            if !self.may_copy(more.iter().map(|(case, _)| case.when.len() + 3).sum::<usize>() + 1) {
                break;
            }
            cases.extend(more);
        }
        cases
    }

    fn hands_are_full(&self, can_move: &Movable) -> Option<Condition> {
        let is_held = |item| {
            Condition::All([Condition::In(item, Holder::Player), Condition::Worn(item).negated()].into())
        };
        let limit = self.world.carry_limit?;
        Some(Condition::AtLeastOf(
            limit,
            can_move.ids().filter(|&item| can_move[item]).map(is_held).collect(),
        ))
    }

    /// An order can be given only to someone within reach, so the player's room is the person's.
    fn ways_out(&self, person: ItemId, room: RoomId) -> Cases {
        let mut cases = Cases::new();
        for typed in Direction::CLOCKWISE {
            let way = travel(self.world.behaviour(room), typed);
            let mut rest =
                Case { command: Ordered::Go(typed), items: [None; 2], when: vec![Condition::At(room)] };
            for exit in self.world.exits(room).iter().filter(|exit| Some(exit.direction) == way) {
                let link = &self.world.links()[exit.link];
                let is_hidden = link.hidden.clone().map(Condition::All);
                let taken = rest.and(is_hidden.clone().map(Condition::negated));
                if let Some(door) = link.door {
                    let is_shut = taken.and([Condition::Is(door, Setting::Open).negated()]);
                    cases.push((is_shut, Outcome::Refuses(RuleRefusal::Because(Hindrance::Shut, door))));
                }
                let step = Effect::Move(person, Holder::Room(exit.to));
                cases.push((taken.and(link.when.clone()), Outcome::Does(Some(step))));
                cases.extend(
                    link.refusal.clone().map(|text| (taken, Outcome::Refuses(RuleRefusal::Text(*text)))),
                );
                let Some(is_hidden) = is_hidden else { break };
                rest.when.push(is_hidden);
            }
        }
        cases
    }

    fn handling(
        &self,
        person: ItemId,
        verb: Verb,
        item: ItemId,
        hands_are_full: &Option<Condition>,
        fullness: &Fullness,
    ) -> Cases {
        let (items, command) = (&self.world.items, Ordered::Do(verb));
        let is_hers = Condition::In(item, Holder::Item(person));
        let moves_to = |holder| Outcome::Does(Some(Effect::Move(item, holder)));
        let does_not_hold = |inner| {
            items[item]
                .traits
                .can_hold_things()
                .then(|| Condition::Within(inner, Holder::Item(item)).negated())
        };
        match verb {
            _ if !items[item].is_portable() => Vec::new(),
            Verb::Take => {
                let is_free = [is_hers, Condition::Has(item), self.inside(item)].map(Condition::negated);
                vec![(
                    Case::of(command, item, is_free).and(does_not_hold(person)),
                    moves_to(Holder::Item(person)),
                )]
            }
            Verb::Drop => vec![(Case::of(command, item, [is_hers]), moves_to(Holder::Here))],
            Verb::Give => {
                let case = Case::of(Ordered::ToPlayer(verb), item, [is_hers]);
                let refusal = Outcome::Refuses(RuleRefusal::Because(Hindrance::HandsFull, item));
                let refused = hands_are_full.clone().map(|are_full| (case.and([are_full]), refusal));
                refused.into_iter().chain([(case, moves_to(Holder::Player))]).collect()
            }
            _ => {
                let holders = items
                    .entries()
                    .filter(|&(id, holder)| id != item && id != person && holder.is_receptacle());
                let case = |(id, holder): (ItemId, &Item)| {
                    let can_be_shut = holder.lid.is_some() && !holder.traits.has(Trait::Surface);
                    let is_open = can_be_shut.then_some(Condition::Is(id, Setting::Open));
                    let has_room = fullness.get(&id).cloned().map(Condition::negated);
                    let case = Case { command, items: [Some(item), Some(id)], when: vec![is_hers.clone()] };
                    (
                        case.and([is_open, has_room, does_not_hold(id)].into_iter().flatten()),
                        moves_to(Holder::Item(id)),
                    )
                };
                holders.map(case).collect()
            }
        }
    }

    /// Opening, locking, switching and their opposites.
    fn operating(&self, person: ItemId, verb: Verb, id: ItemId) -> Option<(Case, Outcome)> {
        let (from, to) = match verb {
            Verb::Open => (Setting::Closed, Setting::Open),
            Verb::Close => (Setting::Open, Setting::Closed),
            Verb::Unlock => (Setting::Locked, Setting::Closed),
            Verb::Lock => (Setting::Closed, Setting::Locked),
            Verb::Light => (Setting::Off, Setting::On),
            _ => (Setting::On, Setting::Off),
        };
        let item = &self.world.items[id];
        item.var_for(to)?;
        let mut case = Case::of(Ordered::Do(verb), id, [Condition::Is(id, from)]);
        match verb {
            Verb::Unlock | Verb::Lock => {
                case.items[1] = item.key;
                case.when.push(Condition::In(item.key?, Holder::Item(person)));
            }
            Verb::Close if item.is_enterable() => case.when.push(self.inside(id).negated()),
            _ => {}
        }
        Some((case, Outcome::Does(Some(Effect::Make(id, to)))))
    }
}
