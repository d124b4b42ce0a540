//! Refusals, and the parser's complaints and questions.

use crate::base::lang::words::{is_unspaced, quotable};
use crate::base::lang::{Msg, say};
use crate::engine::{Action, IndexedState, Narrator, Passage, Refusal, direction_name, number_range};
use crate::play::parser::{Complaint, Gap, Question, spell_out};
use crate::world::{Hindrance, ItemId, Place, Verb};

impl<'w> Narrator<'w, '_, IndexedState> {
    /// "Choose w, e or q." in a maze. An adventure has more choices than walking and quitting.
    fn valid_choices(&self) -> String {
        let lang = self.lang;
        let mut ways = self.scene.choices().map(|(typed, ..)| typed).peekable();
        if !self.scene.world.presentation.options.list_exits {
            String::new()
        } else if self.scene.world.is_maze() {
            let letters = ways.map(|way| way.letters()).chain(["q"]);
            say!(lang, ValidChoices, list = Msg::OrBetweenLetters.join(lang, letters))
        } else if ways.peek().is_none() {
            say!(lang, NoExits)
        } else {
            say!(lang, YouCanGo, list = Msg::Or.join(lang, ways.map(|way| direction_name(way, lang))))
        }
    }

    pub fn two_sentences(&self, first: impl Into<Passage>, second: &str) -> Passage {
        let first = first.into();
        if first.text.is_empty() {
            return second.into();
        } else if second.is_empty() {
            return first;
        }
        Passage { text: say!(self.lang, TwoSentences, first = first.text, second = second), ..first }
    }

    /// `stock` is the engine's wording of a message that a world may replace, and that is about no item.
    fn replaced(&self, message: Msg, stock: String) -> Passage {
        self.replacement(message).unwrap_or(stock.into())
    }

    pub fn refusal(&self, action: Action, refusal: Refusal<'w>) -> Passage {
        let (lang, phrase, items) = (self.lang, action.phrase(), &self.scene.world.items);
        let narrator = self.answering(phrase);
        let is_outside = |&(low, high): &(u32, u32)| {
            phrase.topic.is_some()
                && self.scene.world.number_in(phrase.topic).is_none_or(|number| number < low || number > high)
        };
        let (message, item) = match refusal {
            Refusal::GameOver => return self.stock(Msg::GameIsOver),
            Refusal::Authored(text) => return narrator.passage(text),
            Refusal::NoExit => {
                let Action::Go(typed) = action else { return self.stock(Msg::Barred) };
                let text = self.replaced(Msg::NoExit, say!(lang, NoExit, way = direction_name(typed, lang)));
                return self.two_sentences(text, &self.valid_choices());
            }
            Refusal::Barred => return self.stock(Msg::Barred),
            Refusal::HandsFull => return self.stock(Msg::HandsFull),
            Refusal::NoEffect
                if let Some((low, high)) = number_range(self.scene.world, phrase).filter(is_outside) =>
            {
                return say!(lang, NumberOutsideRange, low = low, high = high).into();
            }
            Refusal::NoEffect if let Some(order) = self.scene.world.order(phrase.verb) => {
                return self.disobedience(order, phrase);
            }
            Refusal::NoEffect => match (phrase.verb, phrase.second.or(phrase.item)) {
                (Verb::Talk | Verb::Ask | Verb::Give | Verb::Show, Some(other))
                    if !items[other].is_person() =>
                {
                    (Msg::NotAPerson, other)
                }
                (Verb::Talk, Some(person)) => (Msg::NothingToTalkAbout, person),
                (Verb::Ask, Some(person)) => (Msg::NothingToSay, person),
                (Verb::Give | Verb::Show, Some(person)) => (Msg::NotInterested, person),
                (Verb::Eat, Some(item)) => (Msg::NotEdible, item),
                (Verb::Use, _) => return self.stock(Msg::HowToUse),
                (verb, _) => {
                    let stock = self.scene.world.stock_of(verb).map(|stock| stock.refusals());
                    return narrator.stock(
                        stock.map_or(Msg::NothingHappens, |both| both[usize::from(phrase.item.is_some())]),
                    );
                }
            },
            Refusal::Hindered(hindrance, item) => (self.in_or_on(item, hindered(hindrance)), item),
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
            Refusal::AlreadySo(item) => (already_so(phrase.verb), item),
            Refusal::Unsuited(item) => (unsuited(phrase.verb), item),
        };
        self.about(message, item)
    }

    pub fn complaint(&self, complaint: &Complaint) -> Passage {
        let lang = self.lang;
        let suggesting = |text: Passage, suggestion: &Option<String>| match suggestion {
            Some(word) => self.two_sentences(text, &say!(lang, SuggestWord, word = word)),
            None => text,
        };
        let with_advice = |text: Passage| {
            let advice = self.two_sentences(self.valid_choices(), Msg::TryHelp.text(lang));
            self.two_sentences(text, &advice.text)
        };
        match complaint {
            Complaint::UnknownWord { word, suggestion } => {
                let stock = say!(lang, UnknownCommand, word = quotable(word));
                with_advice(suggesting(self.replaced(Msg::UnknownCommand, stock), suggestion))
            }
            Complaint::Muddled => with_advice(self.stock(Msg::Muddled)),
            Complaint::NothingMore => with_advice(self.stock(Msg::NothingMore)),
            Complaint::OnlyWalking => with_advice(self.stock(Msg::OnlyWalking)),
            Complaint::NotCompass => self.two_sentences(self.stock(Msg::NotCompass), &self.valid_choices()),
            Complaint::UnknownPlace(words) => {
                self.two_sentences(say!(lang, UnknownPlace, words = quotable(words)), &self.valid_choices())
            }
            Complaint::NotHere { words, suggestion } => {
                let message = if self.scene.is_dark() { Msg::NotHereInTheDark } else { Msg::NotHere };
                let stock = message.fill(lang, &[("words", &quotable(words))]);
                suggesting(self.replaced(message, stock), suggestion)
            }
            Complaint::Leftover { understood, rest } => {
                say!(lang, Leftover, understood = quotable(understood), rest = quotable(rest)).into()
            }
            Complaint::NeedlessVerb(verb) => say!(lang, NeedlessVerb, verb = quotable(verb)).into(),
            Complaint::TakesNoObject(verb) => say!(lang, TakesNoObject, verb = quotable(verb)).into(),
            Complaint::LacksVerb(words) => say!(lang, LacksVerb, words = quotable(words)).into(),
            Complaint::NoReferent(word) => say!(lang, NoReferent, word = word).into(),
            Complaint::WithAPerson { item, person } => {
                let n = 1 + u8::from(self.is_plural(*person));
                say!(lang, WithAPerson, item = self.the(*item), holder = self.the(*person), n = n).into()
            }
            Complaint::NotInside(item) => self.about(Msg::NotInside, *item),
            Complaint::NotAWay(item) => self.about(Msg::NotAWay, *item),
            Complaint::NotASeat(item) => self.about(Msg::NotASeat, *item),
            Complaint::NoSeat => self.stock(Msg::NoSeat),
            Complaint::NotAVehicle(item) => self.about(Msg::NotAVehicle, *item),
            Complaint::Declines(person) => self.about(Msg::Declines, *person),
            Complaint::TooFew(count) => say!(lang, TooFew, n = count).into(),
            Complaint::NoOneWay => self.two_sentences(self.stock(Msg::NoOneWay), &self.valid_choices()),
            Complaint::AlreadyThere => self.stock(Msg::AlreadyThere),
            Complaint::Yourself => self.stock(Msg::Yourself),
            Complaint::NothingSuits => self.stock(Msg::NothingSuits),
            Complaint::OneAtATime => self.stock(Msg::OneAtATime),
            Complaint::NothingToRepeat => self.stock(Msg::NothingToRepeat),
            Complaint::NothingToCorrect => self.stock(Msg::NothingToCorrect),
        }
    }

    pub fn question(&self, question: &Question) -> String {
        let message = match question {
            Question::Which(items) => return self.which(items),
            Question::Gap(gap) => return self.gap(gap),
            Question::Gift(verb, person) => {
                let message = if *verb == Verb::Show { Msg::AskShowWhat } else { Msg::AskGiveWhat };
                return self.about(message, *person).text;
            }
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

    /// "What do you want to look up tides in?"
    fn gap(&self, gap: &Gap) -> String {
        let [item, second] = gap.items.map(|item| item.map(|item| self.the(item)).unwrap_or_default());
        let [before, after] = [&gap.before, &gap.after]
            .map(|pieces| spell_out(pieces, [&item, &second, &quotable(&gap.topic)]));
        let space = if after.starts_with(|c| !is_unspaced(c)) { " " } else { "" };
        say!(self.lang, AskToFillGap, before = before, after = format!("{space}{after}"))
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
                (Place::Item(holder), _) => self.about(Msg::WhereWith, holder).text,
                _ => say!(lang, WhereHere),
            };
            *name = format!("{number}) {}", say!(lang, Labelled, name = name, label = place));
        }
        say!(lang, AskWhichNumber, list = Msg::OrInQuestion.join(lang, names))
    }
}

/// For a container, and for a surface.
fn hindered(hindrance: Hindrance) -> [Msg; 2] {
    match hindrance {
        Hindrance::Inside => [Msg::GetOutFirst, Msg::GetOffFirst],
        Hindrance::AlreadyInside => [Msg::AlreadyIn, Msg::AlreadyOnIt],
        Hindrance::NotInside => [Msg::StockExitItem; 2],
        Hindrance::NotOnTheFloor => [Msg::NotOnTheFloor; 2],
        Hindrance::Shut => [Msg::ItIsClosed; 2],
        Hindrance::HandsFull => [Msg::HandsFull; 2],
        Hindrance::Full => [Msg::ItIsFull; 2],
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
