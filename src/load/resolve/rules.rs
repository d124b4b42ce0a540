//! Resolves verbs, rules and hints.

use super::conditions::Usage;
use super::resolver::{Named, Namespace, Resolver};
use crate::lang::Msg;
use crate::lang::words::{fold, printable, quotable};
use crate::load::syntax::schema;
use crate::load::syntax::{OneOrMany, Spanned, Str};
use crate::problem::{Code, Problem, Span};
use crate::say;
use crate::world::{
    Direction, Hint, Id, ItemId, Localized, OwnVerb, OwnVerbId, Phase, Rule, Shape, Text, TopicId, Verb,
};

/// Words that already mean something at the prompt or in a rule, whatever the world.
const RESERVED_VERBS: [&str; 14] = [
    "any",
    "q",
    "quit",
    "look",
    "inventory",
    "score",
    "map",
    "path",
    "hint",
    "help",
    "save",
    "load",
    "undo",
    "restart",
];

impl Resolver<'_> {
    pub fn declare_verb(&mut self, name: &Str, words: &schema::Words) {
        let verb = match self.lookup(name, Namespace::Verbs) {
            Some(Named::Verb(built_in)) if !matches!(built_in, Verb::Own(_)) => built_in,
            _ => {
                let verb = Verb::Own(OwnVerbId::new(self.world.own_verbs.len()));
                let span = self.declare(name, Named::Verb(verb));
                let folded = fold(name);
                if RESERVED_VERBS.contains(&&*folded) || Direction::from_letters(&folded).is_some() {
                    self.fault(Code::BadId, span, say!(self.lang, ReservedId, name = quotable(name)));
                }
                self.world.verb_ids.insert(folded.into(), verb);
                self.world.own_verbs.push(OwnVerb { id: name.as_str().into(), span, shapes: Vec::new() });
                verb
            }
        };
        let words = self.words(Some(words));
        self.world.verb_words.push((verb, words));
    }

    pub fn rule(&mut self, written: &Spanned<schema::Rule>) {
        let (phase, names) = match (&written.instead, &written.after) {
            (Some(names), None) => (Phase::Instead, &names.0[..]),
            (None, Some(names)) => (Phase::After, &names.0[..]),
            (names, _) => (Phase::Instead, names.as_ref().map_or(&[][..], |names| &names.0)),
        };
        let is_any = names.iter().any(|name| fold(name) == "any");
        let named = names.iter().filter(|name| fold(name) != "any");
        let mut verbs: Vec<(Verb, Span)> = named.filter_map(|name| self.verb_of_rule(name)).collect();
        if is_any {
            verbs.clear();
        }
        let rule = Rule {
            phase,
            verbs: verbs.iter().map(|&(verb, _)| verb).collect(),
            items: self.items(&written.item),
            seconds: self.items(&written.second),
            topics: self.topics(written),
            when: self.conditions(&written.when, Usage::Rule),
            spent: written.once.then(|| self.world.vars.add(0, 1)),
            refusal: self.optional_text(&written.refuse),
            effects: self.effects(written.then.as_deref().unwrap_or_default(), 0),
            span: names.first().map_or(written.span, |name| name.span),
        };
        let faults = [
            (written.instead.is_some() == written.after.is_some(), Msg::InsteadOrAfter),
            (written.then.is_some() == written.refuse.is_some(), Msg::ThenOrRefuse),
            (phase == Phase::After && written.refuse.is_some(), Msg::AfterCannotRefuse),
            (written.second.is_some() && written.topic.is_some(), Msg::SecondAndTopic),
        ];
        for (_, message) in faults.into_iter().filter(|&(applies, _)| applies) {
            self.mismatch(rule.span, Problem::new(Code::BadRule, message.text(self.lang).to_owned()));
        }
        for (verb, span) in verbs {
            self.fit_verb(verb, span, &rule);
        }
        self.world.rules.push(rule);
    }

    fn verb_of_rule(&mut self, name: &Str) -> Option<(Verb, Span)> {
        let span = name.span;
        if RESERVED_VERBS.contains(&&*fold(name)) {
            self.fault(Code::BadRule, span, say!(self.lang, FreeCommandInRule, name = quotable(name)));
            return None;
        }
        Some((self.verb(name)?, span))
    }

    /// Teaches an own verb the rule's shape, and checks that a built-in one can take it.
    fn fit_verb(&mut self, verb: Verb, span: Span, rule: &Rule) {
        let shape = match (!rule.items.is_empty(), !rule.seconds.is_empty(), !rule.topics.is_empty()) {
            (_, true, _) => Shape::TwoItems,
            (true, _, true) => Shape::ItemAndTopic,
            (false, _, true) => Shape::Topic,
            (true, _, false) => Shape::Item,
            (false, _, false) => Shape::Nothing,
        };
        let covers =
            |taken: &Shape| taken.items() >= shape.items() && (taken.has_topic() || !shape.has_topic());
        let fault = match verb {
            _ if rule.phase == Phase::After && !verb.has_built_in_action() => Msg::AfterWithoutAction,
            Verb::Own(own) => {
                let shapes = &mut self.world.own_verbs[own].shapes;
                if let Err(at) = shapes.binary_search(&shape) {
                    shapes.insert(at, shape);
                }
                return;
            }
            _ if self.world.shapes(verb).iter().any(covers) => return,
            _ => Msg::WrongShape,
        };
        let message = fault.fill(self.lang, &[("verb", &self.world.verb_id(verb))]);
        self.mismatch(span, Problem::new(Code::BadRule, message));
    }

    fn items(&mut self, written: &Option<OneOrMany>) -> Box<[ItemId]> {
        written.iter().flat_map(|names| &names.0).filter_map(|name| self.item(name)).collect()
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
