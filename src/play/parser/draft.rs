//! A command that may still need the player to say which item was meant.

use super::parsed::{Gap, Question};
use super::tokens::{Phrase, spell};
use super::words_file::Sense;
use crate::world::{Direction, ItemId, Piece, TopicId, Verb};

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
    /// The world's grammar line that the words fit, if it is one.
    pub line: Vec<Piece>,
    /// The topic is something that the listener is to do.
    pub is_order: bool,
    /// The line is `NAME, WORDS` or `tell NAME to WORDS`, so the words may be a command of their own.
    pub is_addressed: bool,
    /// The person who is told to carry the command out.
    pub actor: Option<ItemId>,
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
            line: Vec::new(),
            is_order: false,
            is_addressed: false,
            actor: None,
        }
    }

    pub fn unsettled(&mut self) -> Option<&mut Noun> {
        self.items.iter_mut().chain(&mut self.second).find(|noun| noun.settled().is_none())
    }

    pub fn question(&mut self) -> Option<Question> {
        let verb = match self.sense {
            Sense::Verb(verb) => verb,
            Sense::Enter | Sense::Sit | Sense::Ride => Verb::Go,
            Sense::Order => Verb::Ask,
            Sense::Hang => Verb::Put,
            Sense::LookIn => Verb::Examine,
        };
        let receiver =
            self.second.as_ref().and_then(Noun::settled).filter(|_| matches!(verb, Verb::Give | Verb::Show));
        let lacks_item = self.items.contains(&Noun::Missing);
        let is_topic_next = self.line.iter().find(|piece| self.lacks(piece)) == Some(&Piece::Topic);
        match self.unsettled().cloned() {
            Some(Noun::OneOf(candidates)) => Some(Question::Which(candidates)),
            Some(Noun::Missing) if is_topic_next => Some(Question::Topic(verb)),
            Some(Noun::Missing) if lacks_item && let Some(person) = receiver => {
                Some(Question::Gift(verb, person))
            }
            Some(Noun::Missing) if lacks_item => Some(Question::What { verb, typed: self.typed.clone() }),
            Some(Noun::Missing) => Some(Question::Second(verb)),
            None => (self.topic == Topic::Missing).then_some(Question::Topic(verb)),
        }
    }

    fn lacks(&self, piece: &Piece) -> bool {
        match piece {
            Piece::Words(_) => false,
            Piece::Item => self.items.contains(&Noun::Missing),
            Piece::Second => self.second.as_ref().is_none_or(|second| *second == Noun::Missing),
            Piece::Topic => self.topic.given().is_none(),
            Piece::Direction => self.direction.is_none(),
        }
    }

    /// The question as it is put to the player. A world's own verb is asked about in its own words.
    pub fn worded(&self, question: Question) -> Question {
        let (verb, wanted) = match question {
            Question::What { verb, .. } => (verb, Piece::Item),
            Question::Second(verb) => (verb, Piece::Second),
            Question::Topic(verb) => (verb, Piece::Topic),
            _ => return question,
        };
        let Some(at) = self.line.iter().position(|piece| *piece == wanted) else {
            return match (verb, wanted) {
                (Verb::Own(_), Piece::Topic) if self.items.is_empty() => {
                    Question::What { verb, typed: self.typed.clone() }
                }
                _ => question,
            };
        };
        let mut after = &self.line[at + 1..];
        // What is to be asked next is left out, with the words that lead up to it.
        if let Some(next) = after.iter().position(|piece| self.lacks(piece)) {
            after = &after[..next.saturating_sub(1)];
        }
        Question::Gap(Gap {
            verb,
            before: self.line[..at].to_vec(),
            after: after.to_vec(),
            items: [self.items.first(), self.second.as_ref()].map(|noun| noun?.settled()),
            topic: spell(&self.topic_words),
        })
    }
}
