//! Resolves conversation choices, and places them among the author's rules.

use std::collections::BTreeMap;

use super::conditions::Usage;
use super::resolver::Resolver;
use super::scope::{Scope, Subjects};
use crate::base::lang::say;
use crate::base::lang::words::quotable;
use crate::base::problem::Code;
use crate::load::syntax::schema::{self, Part};
use crate::world::{ItemId, Origin, Phase, Rule, Text, Verb};

/// The author's rules and choices, in the order in which they are tried.
#[derive(Default)]
pub struct Authored {
    pub rules: Vec<Rule>,
    /// Each person, the words of their choices, and the position in `rules` of the first.
    pub menus: Vec<(ItemId, Vec<Text>, usize)>,
}

impl Authored {
    fn add_menus(&mut self, menus: impl IntoIterator<Item = (ItemId, Vec<(Text, Rule)>)>) {
        for (person, choices) in menus {
            let (texts, rules): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
            self.menus.push((person, texts, self.rules.len()));
            self.rules.extend(rules);
        }
    }
}

impl Resolver<'_> {
    /// A person's choices go just before the first rule that answers every question to that person, which would hide
    /// them, or else last.
    pub fn authored_rules(&mut self, parts: &[Part], items: &[(ItemId, &schema::Item)]) -> Authored {
        let written = || parts.iter().flat_map(|part| &part.rules);
        let resolved: Vec<Vec<Rule>> = written().map(|rule| self.rule(rule)).collect();
        let people = items.iter().filter(|(_, item)| !item.choices.is_empty());
        let mut unplaced: BTreeMap<_, _> =
            people.map(|&(person, item)| (person, self.choices(person, &item.choices))).collect();
        let mut authored = Authored::default();
        for (written, copies) in written().zip(resolved) {
            let is_unconditional = written.topic.is_none() && written.when.is_empty();
            for rule in copies.iter().filter(|rule| is_unconditional && rule.verbs.contains(&Verb::Ask)) {
                if rule.items.is_empty() {
                    authored.add_menus(std::mem::take(&mut unplaced));
                }
                authored.add_menus(rule.items.iter().filter_map(|person| unplaced.remove_entry(person)));
            }
            authored.rules.extend(copies);
        }
        authored.add_menus(unplaced);
        authored
    }

    /// Each is a rule for `ask PERSON about ID`, and comes with the words that the menu shows.
    fn choices(&mut self, person: ItemId, written: &[schema::Choice]) -> Vec<(Text, Rule)> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.scope =
            Scope { command: [Some(person), None], subjects: Subjects::This(person), ..Scope::default() };
        let choices = written.iter().map(|choice| {
            let topic = self.topic(&choice.id);
            if !seen.insert(topic) {
                self.fault(
                    Code::Duplicate,
                    choice.id.span,
                    say!(self.lang, RepeatedField, name = quotable(&choice.id)),
                );
            }
            let rule = Rule {
                origin: Origin::Authored,
                items: [person].into(),
                topics: [topic].into(),
                when: self.conditions(&choice.when, Usage::Elsewhere),
                spent: choice.once.then(|| self.world.vars.add(0, 1)),
                effects: self.effects(&choice.then, 0),
                ..Rule::derived(choice.id.span, Phase::Instead, &[Verb::Ask])
            };
            (self.text(&choice.text), rule)
        });
        let choices = choices.collect();
        self.scope = Scope::default();
        choices
    }
}
