//! Finds the choice of a conversation menu that a player's words single out.

use super::dialogue::Parser;
use super::item_words::ItemWords;
use super::parsed::{Command, Parsed, act};
use super::tokens::{COMMA, Phrase, tokenise};
use super::topics::other_forms;
use super::vocabulary::Vocabulary;
use super::words_file::Particle;
use crate::engine::{Action, Scene, Store, VerbPhrase, is_intercepted};
use crate::world::{ItemId, Text, Verb};

/// What can be said to the person now: each choice's words, and the move that plays it.
pub fn open_choices<'w>(
    scene: Scene<'w, '_, impl Store>,
    person: ItemId,
) -> impl Iterator<Item = (&'w Text, VerbPhrase)> {
    scene.world.items[person].choices.iter().filter_map(move |(text, rule)| {
        let rule = &scene.world.rules[*rule];
        let asking = VerbPhrase {
            item: Some(person),
            topic: rule.topics.first().copied(),
            ..VerbPhrase::bare(Verb::Ask)
        };
        (scene.reaches(person) && scene.is_ready(rule)).then_some((text, asking))
    })
}

impl Vocabulary {
    /// The only open choice whose text is these words, or else the only one whose text has them all.
    pub fn choice_named(
        &self,
        scene: Scene<impl Store>,
        person: ItemId,
        words: &[String],
    ) -> Option<VerbPhrase> {
        let words = self.plain_words(words);
        let only = |fits: &dyn Fn(Phrase) -> bool| {
            let mut fitting = open_choices(scene, person).filter(|(text, _)| {
                text.wordings.all().any(|wording| fits(self.plain_words(&tokenise(&wording.all_words()))))
            });
            fitting.next().filter(|_| fitting.next().is_none()).map(|(_, verb_phrase)| verb_phrase)
        };
        let has_all = |text: Phrase| {
            words.iter().all(|word| text.contains(word) || other_forms(word).any(|form| text.contains(&form)))
        };
        // "him" or "to" alone is too little to go by.
        let is_telling = |word: &String| {
            let mut pronouns = [Particle::It, Particle::Him, Particle::Them, Particle::Me].into_iter();
            !self.is_joint(word)
                && !pronouns.any(|pronoun| self.particle(pronoun).is(std::slice::from_ref(word)))
        };
        only(&|text| !text.is_empty() && text == words)
            .or_else(|| only(&has_all).filter(|_| words.iter().any(is_telling)))
    }

    /// The only open choice whose id is that of an item which the words mention. An id is in one language, and the
    /// item's names are in all.
    pub fn choice_about_item(
        &self,
        scene: Scene<impl Store>,
        person: ItemId,
        words: &[String],
    ) -> Option<VerbPhrase> {
        let world = scene.world;
        let mut fitting =
            open_choices(scene, person).map(|(_, verb_phrase)| verb_phrase).filter(|verb_phrase| {
                let item = verb_phrase.topic.and_then(|topic| world.item_ids.get(&world.topics[topic]));
                item.is_some_and(|&item| ItemWords::of(&world.items[item]).is_mentioned_in(words))
            });
        fitting.next().filter(|_| fitting.next().is_none())
    }

    fn plain_words(&self, words: &[String]) -> Phrase {
        self.without_any_article(words).filter(|word| word != COMMA).collect()
    }
}

impl Parser {
    /// While a person's choices are listed, a line that means nothing else may be the words of one.
    pub fn as_choice(
        &mut self,
        scene: Scene<impl Store>,
        person: ItemId,
        text: &str,
        parsed: &Parsed,
    ) -> Option<Parsed> {
        let is_idle_speech =
            |verb_phrase: VerbPhrase| verb_phrase.verb == Verb::Say && !is_intercepted(scene, verb_phrase);
        let verb_length = match parsed {
            Parsed::Complaint(_) => 0,
            Parsed::Command(Command::Act { actions, .. }) if is_idle_speech(actions.first()?.phrase()) => 1,
            Parsed::Command(_) | Parsed::Question(_) => return None,
        };
        let verb_phrase = self.vocabulary.choice_named(scene, person, tokenise(text).get(verb_length..)?)?;
        self.resolve_last(Action::Do(verb_phrase));
        Some(act(Action::Do(verb_phrase)))
    }
}
