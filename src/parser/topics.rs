//! Finds the topic in what a player says.

use super::vocabulary::Vocabulary;
use crate::engine::{Deed, Scene, Store, rules_about};
use crate::world::TopicId;

impl Vocabulary {
    /// The topics that runs of these words are, longest first.
    pub fn topics_in(&self, words: &[String]) -> impl Iterator<Item = TopicId> {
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

/// The first of the topics that has a rule in this conversation, or else the first of all.
pub fn best_topic(scene: Scene<impl Store>, deed: Deed, topics: impl Iterator<Item = TopicId>) -> TopicId {
    let mut topics = topics.peekable();
    let first = topics.peek().copied().unwrap_or(scene.world.other_topic());
    let has_rule = |&topic: &TopicId| {
        rules_about(scene.world, scene.here(), Deed { topic: Some(topic), ..deed })
            .any(|rule| !rule.topics.is_empty())
    };
    topics.find(has_rule).unwrap_or(first)
}
