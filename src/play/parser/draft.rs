//! A command that may still need the player to say which item was meant.

use super::parsed::Question;
use super::tokens::{Phrase, spell};
use super::vocabulary::Sense;
use crate::world::{Direction, ItemId, TopicId, Verb};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Noun {
    Missing,
    /// With one candidate, the noun is settled.
    OneOf(Vec<ItemId>),
}

impl Noun {
    pub fn settled(&self) -> Option<ItemId> {
        match self {
            Noun::OneOf(items) if items.len() == 1 => Some(items[0]),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    NotTaken,
    Missing,
    Given(TopicId),
}

impl Topic {
    pub fn given(self) -> Option<TopicId> {
        if let Topic::Given(topic) = self { Some(topic) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Draft {
    pub sense: Sense,
    /// Several, after `all` or `and`; none if the verb takes no item.
    pub items: Vec<Noun>,
    pub second: Option<Noun>,
    pub topic: Topic,
    /// The words in which the topic was found.
    pub topic_words: Phrase,
    /// Where to walk afterwards, as in `roll ball south`.
    pub direction: Option<Direction>,
    /// A key or a person that the parser chose itself.
    pub inferred: Option<ItemId>,
    /// The player's words, for asking what they lack.
    pub typed: String,
}

impl Draft {
    pub fn new(sense: Sense, items: Vec<Noun>, tokens: &[String]) -> Draft {
        Draft {
            sense,
            items,
            second: None,
            topic: Topic::NotTaken,
            topic_words: Phrase::new(),
            direction: None,
            inferred: None,
            typed: spell(tokens),
        }
    }

    pub fn unsettled(&mut self) -> Option<&mut Noun> {
        self.items.iter_mut().chain(&mut self.second).find(|noun| noun.settled().is_none())
    }

    pub fn question(&mut self) -> Option<Question> {
        let verb = match self.sense {
            Sense::Verb(verb) => verb,
            Sense::Enter | Sense::Sit => Verb::Go,
            Sense::Hang => Verb::Put,
            Sense::LookIn => Verb::Examine,
        };
        let receiver =
            self.second.as_ref().and_then(Noun::settled).filter(|_| matches!(verb, Verb::Give | Verb::Show));
        let lacks_item = self.items.contains(&Noun::Missing);
        match self.unsettled().cloned() {
            Some(Noun::OneOf(candidates)) => Some(Question::Which(candidates)),
            Some(Noun::Missing) if lacks_item && let Some(person) = receiver => {
                Some(Question::Gift(verb, person))
            }
            Some(Noun::Missing) if lacks_item => Some(Question::What { verb, typed: self.typed.clone() }),
            Some(Noun::Missing) => Some(Question::Second(verb)),
            None => (self.topic == Topic::Missing).then_some(Question::Topic(verb)),
        }
    }
}
