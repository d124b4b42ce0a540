//! Resolves rules, conversation choices and hints.

use super::conditions::Usage;
use super::resolver::Resolver;
use super::scope::{Scope, Subjects, Use};
use crate::lang::Msg;
use crate::lang::words::{fold, printable, quotable};
use crate::load::syntax::{OneOrMany, Spanned, Str, schema};
use crate::problem::{Code, Problem, Span};
use crate::say;
use crate::world::{
    Condition, Effect, Hint, ItemId, Localized, Origin, Phase, Refusing, Rule, Text, TopicId, Verb,
};

impl Resolver<'_> {
    /// One rule, or a copy for each item that `$item` and `$second` can stand for.
    pub fn rule(&mut self, written: &Spanned<schema::Rule>) -> Vec<Rule> {
        let (phase, names) = match (&written.instead, &written.after) {
            (Some(names), None) => (Phase::Instead, &names.0[..]),
            (None, Some(names)) => (Phase::After, &names.0[..]),
            (names, _) => (Phase::Instead, names.as_ref().map_or(&[][..], |names| &names.0)),
        };
        let named = names.iter().filter(|name| fold(name) != "any");
        let mut verbs: Vec<(Verb, Span)> = named.filter_map(|name| self.verb_of_rule(name)).collect();
        verbs.retain(|_| names.iter().all(|name| fold(name) != "any"));
        let span = names.first().map_or(written.span, |name| name.span);
        let bare = Rule {
            origin: Origin::Authored,
            verbs: verbs.iter().map(|&(verb, _)| verb).collect(),
            topics: self.topics(written),
            is_quiet: written.quiet,
            is_exact: written.exact,
            ..Rule::derived(span, phase, &[])
        };
        let mut lists = [&written.item, &written.second].map(|names| self.items(names));

        // A first reading, with any item at all, finds the mistakes and which of the items are spoken of.
        self.scope = Scope {
            command: [self.world.items.ids().next(); 2],
            subjects: Subjects::Command(2),
            ..Scope::default()
        };
        let mut rule = self.with_body(bare.clone(), written);
        let uses = self.scope.uses;
        for (list, _) in
            lists.iter_mut().zip(uses).filter(|(list, used)| list.is_empty() && *used != Use::None)
        {
            *list = if self.may_copy(self.world.items.len()) {
                self.world.items.ids().collect()
            } else {
                Vec::new()
            };
        }
        [rule.items, rule.seconds] = lists.clone().map(Vec::into);
        self.scope.is_repeating = true;
        let [firsts, seconds] = [0, 1].map(|slot| match uses[slot] {
            Use::AsOperand => lists[slot].chunks(1).collect(),
            Use::None | Use::InText => vec![&lists[slot][..]],
        });
        let mut rules = Vec::new();
        for (&items, &seconds) in
            firsts.iter().flat_map(|items| seconds.iter().map(move |seconds| (items, seconds)))
        {
            if !uses.contains(&Use::AsOperand) || !self.may_copy(items.len() + seconds.len()) {
                break;
            }
            self.scope.command = [items.first().copied(), seconds.first().copied()];
            rules.push(
                self.with_body(
                    Rule { items: items.into(), seconds: seconds.into(), ..bare.clone() },
                    written,
                ),
            );
        }
        self.scope = Scope::default();
        self.check_rule(written, &rule, verbs);
        rules.extend(rules.is_empty().then_some(rule));
        if written.once {
            self.spend_together(&mut rules);
        }
        rules
    }

    fn with_body(&mut self, rule: Rule, written: &schema::Rule) -> Rule {
        Rule {
            when: self.conditions(&written.when, Usage::Rule),
            refusal: self.optional_text(&written.refuse).map(Refusing::Text),
            effects: self.effects(written.then.as_deref().unwrap_or_default(), 0),
            ..rule
        }
    }

    /// `once` is of the rule as it was written, so its copies share a flag.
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

    fn check_rule(&mut self, written: &schema::Rule, rule: &Rule, verbs: Vec<(Verb, Span)>) {
        let faults = [
            (written.instead.is_some() == written.after.is_some(), Msg::InsteadOrAfter),
            (written.then.is_some() == written.refuse.is_some(), Msg::ThenOrRefuse),
            (rule.phase == Phase::After && written.refuse.is_some(), Msg::AfterCannotRefuse),
            (!rule.seconds.is_empty() && written.topic.is_some(), Msg::SecondAndTopic),
            (written.quiet && written.after.is_none(), Msg::QuietNeedsAfter),
            (written.exact && written.topic.is_none(), Msg::ExactNeedsTopic),
        ];
        for (_, message) in faults.into_iter().filter(|&(applies, _)| applies) {
            self.mismatch(rule.span, Problem::new(Code::BadRule, message.text(self.lang).to_owned()));
        }
        for (verb, span) in verbs {
            self.fit_verb(verb, span, rule);
        }
        self.check_copies(rule.span);
    }

    fn items(&mut self, written: &Option<OneOrMany>) -> Vec<ItemId> {
        let mut seen = rustc_hash::FxHashSet::default();
        let names = written.iter().flat_map(|names| &names.0);
        names.flat_map(|name| self.items_named(name)).filter(|&item| seen.insert(item)).collect()
    }

    /// Each is a rule for `ask PERSON about ID`, and comes with the words that the menu shows.
    pub fn choices(&mut self, person: ItemId, written: &[schema::Choice]) -> Vec<(Text, Rule)> {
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

    /// The topic words of every language count, so that a log replays in any.
    fn topics(&mut self, written: &schema::Rule) -> Box<[TopicId]> {
        let Some(topic) = &written.topic else { return [].into() };
        let lists = self.localized(topic, |resolver, words| {
            words.0.iter().map(|word| resolver.topic(word)).collect::<Vec<_>>()
        });
        lists.all().flatten().copied().collect()
    }

    fn topic(&mut self, written: &Str) -> TopicId {
        // In a move log, `#` would start a comment. The parser ignores it anyway.
        let words =
            fold(&printable(written)).replace('#', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        if !words.contains(char::is_alphanumeric) {
            self.fault(Code::BadRule, written.span, say!(self.lang, EmptyTopic));
        }
        let world = &mut self.world;
        *world.topic_ids.entry(words.into()).or_insert_with_key(|words| world.topics.push(words.clone()))
    }

    /// Adds the topic that stands for all the words that no rule knows.
    pub fn add_other_topic(&mut self) {
        let mut word = String::from("something");
        while self.world.topic_ids.contains_key(word.as_str()) {
            word += " else";
        }
        self.topic(&Spanned { value: word.into(), span: Span::default() });
    }

    pub fn hint(&mut self, written: &Spanned<schema::Hint>) {
        let when = self.conditions(&written.when, Usage::Elsewhere);
        let texts: Localized<Vec<Text>> = self.localized(&written.texts, |resolver, texts| {
            texts.iter().map(|text| resolver.text(text)).collect()
        });
        if texts.all().any(Vec::is_empty) {
            self.mismatch(written.span, Problem::new(Code::BadValue, say!(self.lang, EmptyHint)));
        }
        self.world.hints.push(Hint { when, texts });
    }
}
