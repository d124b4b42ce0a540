//! Orders to people, in a world that has them: `pip, take coin` and `tell pip to go north`.

use super::View;
use super::dialogue::Parser;
use super::draft::{Draft, Noun};
use super::parsed::{Complaint, Parsed, act};
use super::tokens::Phrase;
use super::words_file::{Meta, Particle, Sense};
use crate::engine::Action;
use crate::world::{Stock, Verb};

impl Parser {
    /// Reads what is said to a person as a command. `None` if it is none, and so is only talk.
    pub(super) fn order(&mut self, scene: View, address: &Draft) -> Option<Parsed> {
        let actor =
            address.items.first().and_then(Noun::settled).filter(|&item| scene.world.takes_orders(item))?;
        let (words, nouns) =
            (self.vocabulary.without_fillers(&address.topic_words), self.nouns_for(scene, Some(actor)));
        let lines = [address.topic_words.clone(), words.clone(), self.without_speaker(&words)];
        let lines = lines.iter().filter(|line| !line.is_empty());
        let readings: Vec<_> = lines.clone().filter_map(|line| nouns.read(line)).collect();
        let meta = self.vocabulary.commands.get(&words);
        // `pip, look` is no `look at` that lacks its object, nor `pip, take me` a bare `take`.
        let is_cut_short = |draft: &Draft| {
            draft.items == [Noun::Missing] && (meta.is_some() || readings.first().is_some_and(Result::is_err))
        };
        let drafts = readings.iter().flatten().filter(|draft| !is_talk(scene, draft) && !is_cut_short(draft));
        let walk = lines.clone().find_map(|line| self.vocabulary.direction(line));
        let promising = drafts.clone().find(|draft| nouns.is_promising(draft));
        if let Some(draft) = promising.or(drafts.clone().next().filter(|_| walk.is_none() && meta.is_none()))
        {
            return Some(self.settle(scene, Draft { actor: Some(actor), ..draft.clone() }));
        }
        let has_topic = address.topic.given().is_some_and(|topic| topic != scene.world.other_topic());
        let starts_with = |particle| self.vocabulary.particle(particle).prefix(&words).is_some();
        let is_order = address.is_order || starts_with(Particle::OtherVerb) || starts_with(Particle::Go);
        let declined = Parsed::Complaint(Complaint::Declines(actor));
        match (walk, meta, readings.into_iter().find_map(Result::err)) {
            (Some(way), ..) => Action::Go(way).ordered(scene.world, actor).map(act),
            (_, Some(Meta::Yes | Meta::No | Meta::Help), _) => None,
            (_, Some(_), _) => Some(declined),
            (.., Some((complaint, _))) => Some(Parsed::Complaint(complaint)),
            _ => (is_order && !has_topic).then_some(declined),
        }
    }

    /// `follow me` and `wait here` are `follow` and `wait`.
    fn without_speaker(&self, words: &[String]) -> Phrase {
        let mut words = words.to_vec();
        for particle in [Particle::Me, Particle::Here] {
            if let Some(mut range) = self.vocabulary.particle(particle).find(&words) {
                range.start -=
                    usize::from(range.start > 1 && self.vocabulary.is_joint(&words[range.start - 1]));
                words.drain(range);
            }
        }
        words
    }
}

/// `pip, hello` and `pip, sorry` tell nobody to do anything.
fn is_talk(scene: View, draft: &Draft) -> bool {
    let Sense::Verb(verb) = draft.sense else { return false };
    draft.is_addressed
        || verb == Verb::Talk && draft.items == [Noun::Missing]
        || scene.world.stock_of(verb) == Some(Stock::Sorry)
}
