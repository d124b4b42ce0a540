//! Resolves rules and hints.

use std::collections::BTreeMap;

use super::conditions::Usage;
use super::orders::Actor;
use super::resolver::Resolver;
use super::scope::{ListEntry, Scope, Subjects};
use crate::base::lang::words::fold;
use crate::base::lang::{Msg, say};
use crate::base::problem::{Code, Problem, Span};
use crate::load::syntax::{OneOrMany, Spanned, Str, schema};
use crate::world::{Condition, Direction, Effect, Hint, ItemId, Origin, Phase, Rule, RuleRefusal, Verb};

/// The list whole, or each of its entries alone.
fn split_if<T>(is_split: bool, list: &[T]) -> Vec<&[T]> {
    if is_split { list.chunks(1).collect() } else { vec![list] }
}

impl Resolver<'_> {
    /// One rule, or a copy for each value that its variables can have.
    pub fn rule(&mut self, written: &Spanned<schema::Rule>) -> Vec<Rule> {
        let is_after = written.instead.is_none() && written.after.is_some();
        let phase = if is_after { Phase::After } else { Phase::Instead };
        let names = written.instead.as_ref().or(written.after.as_ref()).map_or(&[][..], |names| &names.0);
        let named = names.iter().filter(|name| fold(name) != "any");
        let mut verbs: Vec<(Verb, Span)> = named.filter_map(|name| self.verb_of_rule(name)).collect();
        verbs.retain(|_| names.iter().all(|name| fold(name) != "any"));
        let span = names.first().map_or(written.span, |name| name.span);
        let named: Vec<Verb> = verbs.iter().map(|&(verb, _)| verb).collect();
        let actors = written.actor.as_ref().map(|actors| self.actors(actors));
        let mut bare = Rule {
            origin: Origin::Authored,
            is_for_any_verb: actors.is_some() && named.is_empty(),
            verbs: actors
                .as_ref()
                .map_or(named.clone(), |actors| self.verbs_of_actors(actors, &named))
                .into(),
            topics: match &written.number {
                Some(range) => self.number_topics(range),
                None => self.topics(written),
            },
            is_quiet: written.quiet,
            is_exact: written.exact || written.number.is_some(),
            ..Rule::derived(span, phase, &[])
        };
        let mut lists = [&written.item, &written.second].map(|names| self.items(names));

        // A first reading, with any values at all, finds the mistakes and which variables are used.
        let command = [self.world.items.ids().next(); 2];
        let number = written.number.as_ref().map(|_| 0);
        self.scope = Scope { command, number, subjects: Subjects::Command(2), ..Scope::default() };
        let mut rule = self.with_body(bare.clone(), written);
        let Scope { is_operand, named_in_text, .. } = self.scope;
        for (list, is_operand) in lists.iter_mut().zip(is_operand) {
            if is_operand && list.is_empty() && self.may_copy(self.world.items.len()) {
                list.extend(self.world.items.ids());
            }
        }
        [bare.items, bare.seconds] = lists.map(Vec::into);
        (rule.items, rule.seconds) = (bare.items.clone(), bare.seconds.clone());
        let mut rules = self.copies(&bare, written);
        self.scope = Scope::default();
        self.check_rule(written, &rule, named_in_text);
        for (verb, span) in verbs {
            self.fit_verb(verb, span, &rule, named_in_text, actors.as_deref().unwrap_or(&[Actor::Player]));
        }
        self.check_copies(rule.span);
        if rules.is_empty() {
            rules.push(rule);
        }
        if written.once {
            self.spend_together(&mut rules);
        }
        rules
    }

    /// A copy for each combination of the variables that the first reading met. None if it met no variable.
    fn copies(&mut self, bare: &Rule, written: &schema::Rule) -> Vec<Rule> {
        let Scope { is_operand, uses_number, uses_direction, .. } = self.scope;
        let mut verbs_by_way = BTreeMap::<Option<Direction>, Vec<Verb>>::new();
        for &verb in &bare.verbs {
            verbs_by_way.entry(self.ordered_way(verb).filter(|_| uses_direction)).or_default().push(verb);
        }
        if !is_operand.contains(&true) && !uses_number && verbs_by_way.keys().all(Option::is_none) {
            return Vec::new();
        } else if verbs_by_way.is_empty() {
            verbs_by_way.insert(None, Vec::new());
        }
        self.scope.is_repeating = true;
        let mut rules = Vec::new();
        for (&way, verbs) in &verbs_by_way {
            for items in split_if(is_operand[0], &bare.items) {
                for seconds in split_if(is_operand[1], &bare.seconds) {
                    for topics in split_if(uses_number, &bare.topics) {
                        if !self.may_copy(verbs.len() + items.len() + seconds.len() + topics.len()) {
                            return rules;
                        }
                        self.scope.ordered_way = way;
                        self.scope.command = [items.first().copied(), seconds.first().copied()];
                        self.scope.number = self.world.number_in(topics.first().copied());
                        let (items, seconds, topics) = (items.into(), seconds.into(), topics.into());
                        let copy = Rule {
                            origin: bare.origin,
                            items,
                            seconds,
                            topics,
                            is_quiet: bare.is_quiet,
                            is_exact: bare.is_exact,
                            is_for_any_verb: bare.is_for_any_verb,
                            ..Rule::derived(bare.span, bare.phase, verbs)
                        };
                        rules.push(self.with_body(copy, written));
                    }
                }
            }
        }
        rules
    }

    fn with_body(&mut self, rule: Rule, written: &schema::Rule) -> Rule {
        Rule {
            when: self.conditions(&written.when, Usage::Rule),
            refusal: self.optional_text(&written.refuse).map(RuleRefusal::Text),
            effects: self.effects(written.then.as_deref().unwrap_or_default(), 0),
            ..rule
        }
    }

    /// `once` applies to the rule as it was written, so its copies share a flag.
    fn spend_together(&mut self, rules: &mut [Rule]) {
        if rules.len() == 1 || rules[0].refusal.is_some() {
            return rules.iter_mut().for_each(|rule| rule.spent = Some(self.world.vars.add(0, 1)));
        }
        let flag = self.new_flag("", rules[0].span, Origin::Derived);
        for rule in rules {
            rule.when = [&[Condition::Flag(flag).negated()], &rule.when[..]].concat().into();
            rule.effects = [&[Effect::Set(flag)], &rule.effects[..]].concat().into();
        }
    }

    fn check_rule(&mut self, written: &schema::Rule, rule: &Rule, named_in_text: usize) {
        let has_second = !rule.seconds.is_empty() || named_in_text == 2;
        let faults = [
            (written.instead.is_some() == written.after.is_some(), Msg::InsteadOrAfter),
            (written.then.is_some() == written.refuse.is_some(), Msg::ThenOrRefuse),
            (rule.phase == Phase::After && written.refuse.is_some(), Msg::AfterCannotRefuse),
            (has_second && written.topic.is_some(), Msg::SecondAndTopic),
            (written.number.is_some() && (has_second || written.topic.is_some()), Msg::NumberAlone),
            (written.quiet && written.after.is_none(), Msg::QuietNeedsAfter),
            (written.exact && written.topic.is_none(), Msg::ExactNeedsTopic),
        ];
        for (_, message) in faults.into_iter().filter(|&(applies, _)| applies) {
            self.mismatch(rule.span, Problem::new(Code::BadRule, message.text(self.lang).to_owned()));
        }
    }

    fn items(&mut self, written: &Option<OneOrMany>) -> Vec<ItemId> {
        let mut seen = rustc_hash::FxHashSet::default();
        let names = written.as_ref().map_or(&[][..], |names| &names.0);
        let read = |name: &Str| {
            let entry = ListEntry { list: names[0].span, span: name.span };
            self.in_entry(entry, |resolver| resolver.items_named(name))
        };
        names.iter().flat_map(read).filter(|&item| seen.insert(item)).collect()
    }

    pub fn hint(&mut self, written: &Spanned<schema::Hint>) {
        let when = self.conditions(&written.when, Usage::Elsewhere);
        let texts = self.localized(&written.texts, |resolver, texts| resolver.texts(texts));
        if texts.all().any(Vec::is_empty) {
            self.mismatch(written.span, Problem::new(Code::BadValue, say!(self.lang, EmptyHint)));
        }
        self.world.hints.push(Hint { when, texts });
    }
}
