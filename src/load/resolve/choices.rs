//! Resolves conversation choices, and places them among the author's rules.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::conditions::Usage;
use super::resolver::Resolver;
use super::scope::{Scope, Subjects};
use crate::base::lang::{Lang, Msg, say};
use crate::base::problem::{Code, Span};
use crate::load::syntax::schema::{self, Part};
use crate::world::{
    Condition, CounterId, Effect, Id, ItemId, Localized, Origin, Phase, Rule, RuleId, Text, TopicId, Verb,
    Wording,
};

impl Resolver<'_> {
    /// The author's rules and choices, in the order in which they are tried.
    ///
    /// A person's choices go just before the first rule that answers every question to that person, which would hide
    /// them, or else last.
    pub fn authored_rules(&mut self, parts: &[Part], items: &[(ItemId, &schema::Item)]) -> Vec<Rule> {
        let written = || parts.iter().flat_map(|part| &part.rules);
        let resolved: Vec<Vec<Rule>> = written().map(|rule| self.rule(rule)).collect();
        let people = items.iter().filter(|(_, item)| !item.choices.is_empty());
        let mut unplaced: BTreeMap<_, _> =
            people.map(|&(person, item)| (person, self.choices(person, &item.choices))).collect();
        let mut rules = Vec::new();
        for (written, copies) in written().zip(resolved) {
            let is_unconditional =
                written.topic.is_none() && written.number.is_none() && written.when.is_empty();
            for rule in copies
                .iter()
                .filter(|rule| is_unconditional && rule.names_verbs() && rule.verbs.contains(&Verb::Ask))
            {
                if rule.items.is_empty() {
                    self.place_choices(std::mem::take(&mut unplaced), &mut rules);
                }
                self.place_choices(
                    rule.items.iter().filter_map(|id| unplaced.remove_entry(id)).collect(),
                    &mut rules,
                );
            }
            rules.extend(copies);
        }
        self.place_choices(unplaced, &mut rules);
        rules
    }

    /// Adds the choices to `rules`, and tells each person where in that list theirs are.
    fn place_choices(&mut self, choices: BTreeMap<ItemId, Vec<(Text, Rule)>>, rules: &mut Vec<Rule>) {
        for (person, choices) in choices {
            let (texts, own): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
            self.world.items[person].choices =
                texts.into_iter().zip((rules.len()..).map(RuleId::new)).collect();
            rules.extend(own);
        }
    }

    /// Each is a rule for `ask PERSON about ID`, and comes with the words that the menu shows.
    fn choices(&mut self, person: ItemId, written: &[schema::Choice]) -> Vec<(Text, Rule)> {
        self.scope =
            Scope { command: [Some(person), None], subjects: Subjects::This(person), ..Scope::default() };
        let submenus = count_submenus(written);
        let open_menu = (submenus > 0).then(|| self.derived_counter(written[0].id.span, submenus));
        self.lowering.menus.extend(open_menu.map(|counter| (person, counter)));
        let mut talk = Conversation {
            person,
            open_menu,
            choices: Vec::new(),
            topics: FxHashSet::default(),
            submenus: Vec::new(),
        };
        self.menu(&mut talk, written, 0, 0);
        self.ways_back(&mut talk);
        self.scope = Scope::default();
        talk.choices
    }

    /// Adds the choices of the menu with this number, and of its submenus. `above` is the menu that leads to it.
    fn menu(&mut self, talk: &mut Conversation, written: &[schema::Choice], number: u32, above: u32) {
        for choice in written {
            let topic = self.topic(&choice.id);
            if !talk.topics.insert(topic) {
                self.repeated(&choice.id);
            }
            let has_submenu = !choice.choices.is_empty();
            if choice.back && (number == 0 || has_submenu) {
                self.fault(Code::BadItem, choice.id.span, say!(self.lang, BackOutsideSubmenu));
            }
            if has_submenu {
                talk.submenus.push((number, choice.id.span));
            }
            let submenu = talk.submenus.len() as u32;
            let next = if has_submenu { Some(submenu) } else { choice.back.then_some(above) };
            let mut rule = talk.rule(choice.id.span, topic, number, next);
            rule.origin = Origin::Authored;
            rule.when = [rule.when, self.conditions(&choice.when, Usage::Elsewhere)].concat().into();
            rule.spent = choice.once.then(|| self.world.vars.add(0, 1));
            rule.effects = [rule.effects, self.effects(&choice.then, 0)].concat().into();
            talk.choices.push((self.text(&choice.text), rule));
            self.menu(talk, &choice.choices, submenu, number);
        }
    }

    /// Ends each submenu with a choice that returns to the menu above.
    fn ways_back(&mut self, talk: &mut Conversation) {
        let mut id = String::from("back");
        for (&(above, span), number) in talk.submenus.iter().zip(1..) {
            while talk.topics.contains(&self.topic_named(&id)) {
                id += " out";
            }
            let words = Lang::ALL.map(|lang| {
                (lang.tag().into(), Wording { words: Msg::MenuBack.text(lang).into(), ..Wording::default() })
            });
            let text = Text { wordings: Localized::ByLanguage(words.into()), span };
            talk.choices.push((text, talk.rule(span, self.topic_named(&id), number, Some(above))));
        }
    }

    /// A submenu closes when the person is no longer within reach.
    pub fn menu_rules(&self) -> impl Iterator<Item = Rule> {
        self.lowering.menus.iter().map(|&(person, open_menu)| Rule {
            when: [Condition::AtLeast(open_menu, 1), Condition::Reachable(person).negated()].into(),
            effects: [Effect::SetTo(open_menu, 0)].into(),
            ..Rule::derived(self.world.items[person].span, Phase::After, &[])
        })
    }
}

fn count_submenus(written: &[schema::Choice]) -> u32 {
    written
        .iter()
        .filter(|choice| !choice.choices.is_empty())
        .map(|choice| 1 + count_submenus(&choice.choices))
        .sum()
}

/// One person's choices, as they are being read.
struct Conversation {
    person: ItemId,
    /// Holds the number of the menu that is open; the first menu is 0. `None` if there is only that one.
    open_menu: Option<CounterId>,
    choices: Vec<(Text, Rule)>,
    topics: FxHashSet<TopicId>,
    /// For each submenu from 1 on: the menu above it, and where it is written.
    submenus: Vec<(u32, Span)>,
}

impl Conversation {
    /// The rule for a choice in one menu, which may open another.
    fn rule(&self, span: Span, topic: TopicId, menu: u32, next: Option<u32>) -> Rule {
        Rule {
            items: [self.person].into(),
            topics: [topic].into(),
            when: self.open_menu.map(|open| Condition::Exactly(open, menu)).into_iter().collect(),
            effects: self
                .open_menu
                .zip(next)
                .map(|(open, next)| Effect::SetTo(open, next))
                .into_iter()
                .collect(),
            ..Rule::derived(span, Phase::Instead, &[Verb::Ask])
        }
    }
}
