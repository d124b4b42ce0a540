//! Finds the topic in what a player says.

use super::tokens::tokenise;
use super::vocabulary::Vocabulary;
use crate::engine::{Deed, Scene, Store, rules_about};
use crate::world::{Rule, TopicId};

impl Vocabulary {
    /// The first topic in the words that has a rule in this conversation, or else the first of all.
    pub fn topic(&self, scene: Scene<impl Store>, deed: Deed, words: &[String]) -> TopicId {
        self.best_topic(scene, deed, self.whole_topics(words), words)
    }

    /// A phrase that is a topic for one listener may hold a word that is one for this listener.
    pub fn topic_within(&self, scene: Scene<impl Store>, deed: Deed, topic: TopicId) -> TopicId {
        self.best_topic(scene, deed, vec![topic], &tokenise(&scene.world.topics[topic]))
    }

    fn best_topic(
        &self,
        scene: Scene<impl Store>,
        deed: Deed,
        whole: Vec<TopicId>,
        words: &[String],
    ) -> TopicId {
        let rules = |topic| rules_about(scene.world, scene.here(), Deed { topic: Some(topic), ..deed });
        // With no item yet, any rule could turn out to be the one.
        let may_apply = |rule: &Rule| {
            (rule.verbs.is_empty() || rule.verbs.contains(&deed.verb))
                && deed.item.is_none_or(|item| rule.items.is_empty() || rule.items.contains(&item))
        };
        let must_be_whole = |topic: TopicId| {
            self.exact_rules
                .iter()
                .map(|&rule| &scene.world.rules[rule])
                .any(|rule| rule.topics.contains(&topic) && may_apply(rule))
        };
        let mut topics =
            whole.into_iter().chain(self.topics_in(words).filter(|&topic| !must_be_whole(topic))).peekable();
        let first = topics.peek().copied().unwrap_or(scene.world.other_topic());
        topics.find(|&topic| rules(topic).any(|rule| !rule.topics.is_empty())).unwrap_or(first)
    }

    /// The topics that all of the words are. A direction is the same one however it is spelt.
    pub fn whole_topics(&self, words: &[String]) -> Vec<TopicId> {
        let direction = self.directions.get(words);
        let spellings = direction
            .into_iter()
            .flat_map(|way| self.directions.iter().filter(move |&(_, other)| other == way));
        let mut alike: Vec<TopicId> =
            spellings.filter_map(|(phrase, _)| self.topics.get(phrase)).copied().collect();
        alike.sort_unstable();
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
        exact.chain(inflected.filter_map(|run| self.topics.get(&run))).copied()
    }
}

/// What an English word might be without, or with, the ending of a plural or a possessive.
fn other_forms(word: &str) -> impl Iterator<Item = String> {
    // Or else "is" would mention "I", and "a" would mention "as".
    const SHORTEST_STEM: usize = 3;
    const ENDINGS: [(&str, &str); 6] =
        [("'s", ""), ("s", ""), ("es", ""), ("ies", "y"), ("", "s"), ("y", "ies")];
    ENDINGS.into_iter().filter_map(|(ending, other)| {
        word.strip_suffix(ending)
            .filter(|stem| stem.len() >= SHORTEST_STEM)
            .map(|stem| format!("{stem}{other}"))
    })
}
