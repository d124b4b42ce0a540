//! Finds the topic in what a player says.

use super::numbers::with_digits;
use super::tokens::tokenise;
use super::vocabulary::Vocabulary;
use crate::engine::{Scene, Store, VerbPhrase, intercepting_rule, names_topic, singulars};
use crate::world::{TopicId, Verb, World};

fn is_named(world: &World, verb_phrase: VerbPhrase) -> bool {
    world.rules.iter().any(|rule| names_topic(rule, verb_phrase))
}

impl Vocabulary {
    /// The first topic in the words that a rule would answer now. Failing that, the open choice that they single out,
    /// the first topic that has a rule in this conversation, or the first of all.
    pub fn topic(&self, scene: Scene<impl Store>, verb_phrase: VerbPhrase, words: &[String]) -> TopicId {
        let world = scene.world;
        let mentioned = self
            .topics_in(words)
            .filter_map(|topic| world.exact_topics.get(&topic).copied().unwrap_or(Some(topic)));
        let topics: Vec<TopicId> = self.whole_topics(words).into_iter().chain(mentioned).collect();
        let first = |test: &dyn Fn(VerbPhrase) -> bool| {
            topics.iter().copied().find(|&topic| test(VerbPhrase { topic: Some(topic), ..verb_phrase }))
        };
        let listener = verb_phrase.item.filter(|_| verb_phrase.verb == Verb::Ask);
        first(&|verb_phrase| {
            intercepting_rule(scene, verb_phrase).is_some_and(|rule| !rule.topics.is_empty())
        })
        .or_else(|| self.choice_named(scene, listener?, words)?.topic)
        .or_else(|| self.choice_about_item(scene, listener?, words)?.topic)
        .or_else(|| first(&|verb_phrase| is_named(world, verb_phrase)))
        .or(topics.first().copied())
        .unwrap_or(world.other_topic())
    }

    /// What a canonical command means at the prompt. Every move that the prover can find stands as it is. In any
    /// other, a phrase that is a topic for one listener may hold a word that is one for this listener.
    pub fn with_best_topic(&self, scene: Scene<impl Store>, verb_phrase: VerbPhrase) -> VerbPhrase {
        let world = scene.world;
        let Some(topic) = verb_phrase.topic.filter(|&topic| topic != world.other_topic()) else {
            return verb_phrase;
        };
        let stands = intercepting_rule(scene, verb_phrase).is_some_and(|rule| {
            !rule.topics.is_empty() || rule.refusal.is_none() && is_named(world, verb_phrase)
        });
        if stands {
            return verb_phrase;
        }
        VerbPhrase {
            topic: Some(self.topic(scene, verb_phrase, &tokenise(&world.topics[topic]))),
            ..verb_phrase
        }
    }

    /// The topics that all of the words are. A direction or a number is the same one however it is spelt.
    pub fn whole_topics(&self, words: &[String]) -> Vec<TopicId> {
        let direction = self.directions.get(words);
        let spellings = direction
            .into_iter()
            .flat_map(|way| self.directions.iter().filter(move |&(_, other)| other == way));
        let mut alike: Vec<TopicId> =
            spellings.filter_map(|(phrase, _)| self.topics.get(phrase)).copied().collect();
        alike.sort_unstable();
        for digits in [words, self.without_articles(words)].into_iter().filter_map(with_digits) {
            alike
                .extend(self.numbered_topics.iter().filter(|(topic, _)| *topic == digits).map(|&(_, id)| id));
        }
        [words, self.without_articles(words)]
            .into_iter()
            .filter_map(|words| self.topics.get(words))
            .copied()
            .chain(alike)
            .collect()
    }

    /// The topics that runs of these words are, longest first.
    fn topics_in(&self, words: &[String]) -> impl Iterator<Item = TopicId> {
        const LONGEST_TOPIC: usize = 16;
        let runs = || (1..=words.len().min(LONGEST_TOPIC)).rev().flat_map(|length| words.windows(length));
        let inflected = runs().flat_map(|run| {
            let (before, last) = run.split_at(run.len() - 1);
            other_forms(&last[0]).map(move |form| [before, &[form]].concat())
        });
        let exact = runs().filter_map(|run| self.topics.get(run));
        let digits = with_digits(words).unwrap_or_default();
        let numbered = self.numbered_topics.iter();
        let numbered = numbered.filter(move |(topic, _)| digits.windows(topic.len()).any(|run| run == topic));
        exact
            .chain(inflected.filter_map(|run| self.topics.get(&run)))
            .chain(numbered.map(|(_, id)| id))
            .copied()
    }
}

/// What an English word might be without, or with, the ending of a plural or a possessive.
pub(super) fn other_forms(word: &str) -> impl Iterator<Item = String> {
    // Or else "is" would mention "I", and "a" would mention "as".
    const SHORTEST_STEM: usize = 3;
    const ENDINGS: [(&str, &str); 3] = [("'s", ""), ("", "s"), ("y", "ies")];
    let others = ENDINGS.into_iter().filter_map(|(ending, other)| {
        word.strip_suffix(ending)
            .filter(|stem| stem.len() >= SHORTEST_STEM)
            .map(|stem| format!("{stem}{other}"))
    });
    singulars(word).filter(|singular| singular.len() >= SHORTEST_STEM).chain(others)
}
