//! Refusals, and the parser's complaints and questions.

use super::narrator::{Narrator, direction_name};
use super::reply::{Reply, Style};
use crate::engine::{Action, IndexedState, Refusal};
use crate::lang::Msg;
use crate::lang::words::quotable;
use crate::parser::{Complaint, Question};
use crate::say;
use crate::world::{ItemId, Place, Verb};

impl<'w> Narrator<'w, '_, IndexedState> {
    /// "Choose w, e or q." in a maze. An adventure has more choices than walking and quitting.
    fn valid_choices(&self) -> String {
        let lang = self.lang;
        let mut ways = self.scene.choices().map(|(typed, ..)| typed).peekable();
        if self.scene.world.is_maze() {
            let letters = ways.map(|way| way.letters()).chain(["q"]);
            say!(lang, ValidChoices, list = Msg::OrBetweenLetters.join(lang, letters))
        } else if ways.peek().is_none() {
            say!(lang, NoExits)
        } else {
            say!(lang, YouCanGo, list = Msg::Or.join(lang, ways.map(|way| direction_name(way, lang))))
        }
    }

    fn two_sentences(&self, first: &str, second: &str) -> String {
        say!(self.lang, TwoSentences, first = first, second = second)
    }

    pub fn refuse(&self, action: Action, refusal: Refusal<'w>, reply: &mut Reply) {
        match refusal {
            Refusal::Authored(text) => self.tell(Style::Refusal, text, reply),
            refusal => reply.add(Style::Refusal, self.refusal(action, refusal)),
        }
    }

    pub fn refusal(&self, action: Action, refusal: Refusal<'w>) -> String {
        let (lang, deed, items) = (self.lang, action.deed(), &self.scene.world.items);
        let (message, item) = match refusal {
            Refusal::GameOver => return say!(lang, GameIsOver),
            Refusal::Authored(text) => return self.text(text).into_owned(),
            Refusal::NoExit => {
                let Action::Go(typed) = action else { return say!(lang, Barred) };
                return self.two_sentences(
                    &say!(lang, NoExit, way = direction_name(typed, lang)),
                    &self.valid_choices(),
                );
            }
            Refusal::Barred => return say!(lang, Barred),
            Refusal::HandsFull => return say!(lang, HandsFull),
            Refusal::NoEffect => match (deed.verb, deed.second.or(deed.item)) {
                (Verb::Talk | Verb::Ask | Verb::Give | Verb::Show, Some(other))
                    if !items[other].is_person() =>
                {
                    (Msg::NotAPerson, other)
                }
                (Verb::Talk, Some(person)) => (Msg::NothingToTalkAbout, person),
                (Verb::Ask, Some(person)) => (Msg::NothingToSay, person),
                (Verb::Give | Verb::Show, Some(person)) => (Msg::NotInterested, person),
                (Verb::Eat, Some(item)) => (Msg::NotEdible, item),
                (Verb::Use, _) => return say!(lang, HowToUse),
                _ => return say!(lang, NothingHappens),
            },
            Refusal::OutOfReach(item) => (Msg::OutOfReach, item),
            Refusal::NotHeld(item) => (Msg::NotHeld, item),
            Refusal::NotWorn(item) => (Msg::NotWorn, item),
            Refusal::AlreadyHeld(item) => (Msg::AlreadyHeld, item),
            Refusal::AlreadyWorn(item) => (Msg::AlreadyWorn, item),
            Refusal::Immovable(item) if items[item].is_person() => (Msg::WouldObject, item),
            Refusal::Immovable(item) => (Msg::Immovable, item),
            Refusal::Closed(item) => (Msg::ItIsClosed, item),
            Refusal::Locked(item) => (Msg::ItIsLocked, item),
            Refusal::StandsOpen(item) => (Msg::ItIsOpen, item),
            Refusal::WrongKey(item) => (Msg::WrongKey, item),
            Refusal::InsideItself(item) => (Msg::InsideItself, item),
            Refusal::AlreadySo(item) => (already_so(deed.verb), item),
            Refusal::Unsuited(item) => (unsuited(deed.verb), item),
        };
        self.about(message, item)
    }

    pub fn complaint(&self, complaint: &Complaint) -> String {
        let lang = self.lang;
        let suggesting = |text: String, suggestion: &Option<String>| match suggestion {
            Some(word) => self.two_sentences(&text, &say!(lang, SuggestWord, word = word)),
            None => text,
        };
        let text = match complaint {
            Complaint::UnknownWord { word, suggestion } => {
                suggesting(say!(lang, UnknownCommand, word = quotable(word)), suggestion)
            }
            Complaint::Muddled => say!(lang, Muddled),
            Complaint::NotHere { words, suggestion } => {
                let message = if self.scene.is_dark() { Msg::NotHereInTheDark } else { Msg::NotHere };
                return suggesting(message.fill(lang, &[("words", &quotable(words))]), suggestion);
            }
            Complaint::Leftover { understood, rest } => {
                return say!(lang, Leftover, understood = quotable(understood), rest = quotable(rest));
            }
            Complaint::TakesNoObject(verb) => return say!(lang, TakesNoObject, verb = quotable(verb)),
            Complaint::LacksVerb(words) => return say!(lang, LacksVerb, words = quotable(words)),
            Complaint::NoReferent(word) => return say!(lang, NoReferent, word = word),
            Complaint::NothingSuits => return say!(lang, NothingSuits),
            Complaint::OneAtATime => return say!(lang, OneAtATime),
            Complaint::NotInside(item) => return self.about(Msg::NotInside, *item),
            Complaint::WithAPerson { item, person } => {
                return say!(lang, WithAPerson, item = self.the(*item), holder = self.the(*person));
            }
            Complaint::NotAWay(item) => return self.about(Msg::NotAWay, *item),
            Complaint::NothingToRepeat => return say!(lang, NothingToRepeat),
            Complaint::NothingToCorrect => return say!(lang, NothingToCorrect),
        };
        let advice = self.two_sentences(&self.valid_choices(), Msg::TryHelp.text(lang));
        self.two_sentences(&text, &advice)
    }

    pub fn question(&self, question: &Question) -> String {
        let message = match question {
            Question::Which(items) => return self.which(items),
            Question::What { verb: Verb::Talk | Verb::Ask, .. } => Msg::AskWhom,
            Question::What { verb, typed } => {
                // A single letter, such as `x`, is not a word to build a question on.
                let words = if typed.len() == 1 { self.scene.world.verb_id(*verb) } else { typed };
                return say!(self.lang, AskWhat, verb = quotable(words));
            }
            Question::Second(Verb::Put) => Msg::AskWhere,
            Question::Second(Verb::Give | Verb::Show) => Msg::AskToWhom,
            Question::Second(Verb::Own(_)) => Msg::AskWithOrToWhat,
            Question::Second(_) => Msg::AskWithWhat,
            Question::Topic(Verb::Ask) => Msg::AskAboutWhat,
            Question::Topic(_) => Msg::AskWhichWords,
        };
        message.text(self.lang).to_owned()
    }

    /// Items that share a name are numbered, and told apart by where they are.
    fn which(&self, items: &[ItemId]) -> String {
        let lang = self.lang;
        let mut names: Vec<String> = items.iter().map(|&item| self.the(item)).collect();
        if names.iter().collect::<std::collections::BTreeSet<_>>().len() == names.len() {
            return say!(lang, AskWhich, list = Msg::OrInQuestion.join(lang, names));
        }
        for ((name, &item), number) in names.iter_mut().zip(items).zip(1..) {
            let way =
                self.scene.choices().find(|(.., link)| link.is_some_and(|link| link.door == Some(item)));
            let place = match (self.scene.place(item), way) {
                (_, Some((typed, ..))) => direction_name(typed, lang).to_owned(),
                (Place::Held | Place::Worn, _) => say!(lang, WhereCarried),
                (Place::Item(holder), _) => self.about(Msg::WhereWith, holder),
                _ => say!(lang, WhereHere),
            };
            *name = format!("{number}) {}", say!(lang, Labelled, name = name, label = place));
        }
        say!(lang, AskWhichNumber, list = Msg::OrInQuestion.join(lang, names))
    }
}

fn already_so(verb: Verb) -> Msg {
    match verb {
        Verb::Open => Msg::AlreadyOpen,
        Verb::Close => Msg::AlreadyClosed,
        Verb::Lock => Msg::AlreadyLocked,
        Verb::Unlock => Msg::NotLocked,
        Verb::Light => Msg::AlreadyOn,
        _ => Msg::AlreadyOff,
    }
}

fn unsuited(verb: Verb) -> Msg {
    match verb {
        Verb::Open | Verb::Close => Msg::NotOpenable,
        Verb::Lock | Verb::Unlock => Msg::NoLock,
        Verb::Light | Verb::Douse => Msg::NoSwitch,
        Verb::Wear => Msg::NotWearable,
        _ => Msg::NotAReceptacle,
    }
}
