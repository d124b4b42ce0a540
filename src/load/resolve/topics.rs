//! Resolves the topics of rules.

use super::numbers::MOST_VALUES;
use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::lang::words::{fold, printable};
use crate::base::problem::Code;
use crate::load::syntax::{NumberRange, Spanned, Str, schema};
use crate::world::TopicId;

impl Resolver<'_> {
    /// The topic words of every language count, so that a log replays in any.
    pub fn topics(&mut self, written: &schema::Rule) -> Box<[TopicId]> {
        let Some(topic) = &written.topic else { return [].into() };
        let lists = self.localized(topic, |resolver, words| {
            words.0.iter().map(|word| resolver.topic(word)).collect::<Vec<_>>()
        });
        lists.all().flatten().copied().collect()
    }

    pub fn topic(&mut self, written: &Str) -> TopicId {
        // In a move log, `#` would start a comment. The parser ignores it anyway.
        let words =
            fold(&printable(written)).replace('#', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        if !words.contains(char::is_alphanumeric) {
            self.fault(Code::BadRule, written.span, say!(self.lang, EmptyTopic));
        }
        self.topic_named(&words)
    }

    pub fn topic_named(&mut self, words: &str) -> TopicId {
        let world = &mut self.world;
        *world.topic_ids.entry(words.into()).or_insert_with_key(|words| world.topics.push(words.clone()))
    }

    /// Each number in a rule's range is a topic, written in digits.
    pub fn number_topics(&mut self, written: &Spanned<NumberRange>) -> Box<[TopicId]> {
        let (first, last) = match written.value {
            NumberRange::One(number) => (number, number),
            NumberRange::Between(ends) => ends,
        };
        let count =
            last.checked_sub(first).filter(|&width| width <= MOST_VALUES).map(|width| width as usize + 1);
        if count.is_none() {
            let code = if last < first { Code::BadRule } else { Code::TooLarge };
            self.fault(code, written.span, say!(self.lang, BadNumberRange, limit = MOST_VALUES));
        }
        let last = if count.is_some_and(|count| self.may_copy(count)) { last } else { first };
        (first..=last).map(|number| self.topic_named(&number.to_string())).collect()
    }

    /// An `exact` rule must tell a topic alone from the topic among other words. Where a loose rule has the topic
    /// too, the latter becomes a topic of its own, so that logs and the prover can tell them apart as well.
    pub fn add_loose_topics(&mut self) {
        let exact = self.world.rules.iter().filter(|rule| rule.is_exact).flat_map(|rule| &rule.topics);
        self.world.exact_topics = exact.map(|&topic| (topic, None)).collect();
        for id in self.world.rules.ids() {
            if self.world.rules[id].is_exact {
                continue;
            }
            let topics = self.world.rules[id].topics.clone();
            let loose = topics.iter().filter_map(|&topic| self.loose_topic(topic));
            self.world.rules[id].topics = topics.iter().copied().chain(loose).collect();
        }
    }

    fn loose_topic(&mut self, topic: TopicId) -> Option<TopicId> {
        let known = *self.world.exact_topics.get(&topic)?;
        let loose = known.unwrap_or_else(|| self.new_topic(self.world.topics[topic].to_string(), " etc"));
        self.world.exact_topics.insert(topic, Some(loose));
        Some(loose)
    }

    /// Adds a topic, padding its words until they differ from those of every other.
    pub fn new_topic(&mut self, mut words: String, padding: &str) -> TopicId {
        while self.world.topic_ids.contains_key(words.as_str()) {
            words += padding;
        }
        let topic = self.world.topics.push(words.as_str().into());
        self.world.topic_ids.insert(words.into(), topic);
        topic
    }
}
