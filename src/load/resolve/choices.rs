//! Resolves conversation choices, and places them among the author's rules.

use std::collections::BTreeMap;

use super::conditions::Usage;
use super::resolver::Resolver;
use super::scope::{Scope, Subjects};
use crate::load::syntax::schema::{self, Part};
use crate::world::{Id, ItemId, Origin, Phase, Rule, RuleId, Text, Verb};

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
            let is_unconditional = written.topic.is_none() && written.when.is_empty();
            for rule in copies.iter().filter(|rule| is_unconditional && rule.verbs.contains(&Verb::Ask)) {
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
        let mut seen = rustc_hash::FxHashSet::default();
        self.scope =
            Scope { command: [Some(person), None], subjects: Subjects::This(person), ..Scope::default() };
        let choices = written.iter().map(|choice| {
            let topic = self.topic(&choice.id);
            if !seen.insert(topic) {
                self.repeated(&choice.id);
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
