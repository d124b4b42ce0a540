//! The parser's side of the conversation: questions and answers, `it`, `again` and `oops`.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::Arc;

use super::draft::{Complaint, Draft, Noun, Question, Topic};
use super::inference::infer;
use super::nouns::{Lexicon, Nouns, Role};
use super::recollection::Recollection;
use super::tokens::{COMMA, Phrase, spell, tokenise};
use super::topics::best_topic;
use super::vocabulary::{Meta, Particle, Phrasing, Sense, Vocabulary};
use crate::engine::{Action, Deed, IndexedState, Scene, typed_for};
use crate::lang::words::{fold, is_unspaced, nearest};
use crate::world::{Direction, ItemId, Setting, Trait, Verb, World};

type View<'a> = Scene<'a, 'a, IndexedState>;

#[derive(Clone, Debug)]
pub enum Command {
    Meta(Meta),
    Save(Option<String>),
    Load(Option<String>),
    /// `inferred` is a key or a person that the player did not name.
    Act {
        actions: Vec<Action>,
        inferred: Option<ItemId>,
    },
}

pub enum Parsed {
    Command(Command),
    Question(Question),
    Complaint(Complaint),
}

pub struct Parser {
    /// Made when it is first needed, which is never for the first prompt or a log of canonical commands.
    pub(super) vocabulary: LazyCell<Vocabulary, Box<dyn FnOnce() -> Vocabulary + Send>>,
    lexicon: Lexicon,
    recollection: Recollection,
    asked_about: Option<Draft>,
    last_command: Option<Command>,
    typo: Option<(Phrase, Range<usize>)>,
}

fn act(action: Action) -> Parsed {
    Parsed::Command(Command::Act { actions: vec![action], inferred: None })
}

impl Parser {
    pub fn new(world: Arc<World>) -> Parser {
        let lexicon = Lexicon::filled(Default::default(), world.items.len());
        Parser {
            vocabulary: LazyCell::new(Box::new(move || Vocabulary::new(&world))),
            lexicon,
            recollection: Recollection::default(),
            asked_about: None,
            last_command: None,
            typo: None,
        }
    }

    /// Drops whatever referred to the game as it was, after `restart` or `load`.
    pub fn forget(&mut self) {
        (self.recollection, self.asked_about, self.last_command, self.typo) = Default::default();
    }

    pub(super) fn nouns<'a>(&'a self, scene: View<'a>) -> Nouns<'a> {
        Nouns {
            scene,
            vocabulary: &self.vocabulary,
            lexicon: &self.lexicon,
            recollection: &self.recollection,
            within_reach: scene.within_reach(),
        }
    }

    pub fn is_step_or_quit(&self, word: &str) -> bool {
        let tokens = tokenise(word);
        self.vocabulary.directions.contains_key(&tokens)
            || self.vocabulary.commands.get(&tokens) == Some(&Meta::Quit)
    }

    /// Whether the text would settle the question that was just asked.
    pub fn is_answer(&self, scene: View, text: &str) -> bool {
        self.asked_about.clone().and_then(|draft| self.answered(scene, draft, &tokenise(text))).is_some()
    }

    /// Parses one command of a chain.
    pub fn parse(&mut self, scene: View, text: &str) -> Parsed {
        let typo = self.typo.take();
        let answered = self.asked_about.take().and_then(|draft| self.answered(scene, draft, &tokenise(text)));
        let canonical = || {
            Action::from_canonical(scene.world, &fold(text))
                .filter(|action| action.deed().items().all(|item| scene.reaches(item)))
                .map(|action| self.with_best_topic(scene, action))
        };
        let parsed = if let Some(draft) = answered {
            self.settle(scene, draft)
        } else if let Some(action) = canonical() {
            act(action)
        } else if let Some(command) = self.filing(text) {
            Parsed::Command(command)
        } else if matches!(text, "?" | "？") {
            Parsed::Command(Command::Meta(Meta::Help))
        } else {
            match self.corrected(tokenise(text), typo) {
                Some(tokens) if tokens.is_empty() => {
                    Parsed::Complaint(Complaint::UnknownWord { word: text.into(), suggestion: None })
                }
                Some(tokens) => self.parse_politely(scene, tokens),
                None => Parsed::Complaint(Complaint::NothingToCorrect),
            }
        };
        self.remember(scene, parsed)
    }

    /// A phrase that is a topic for one listener may hold a word that is one for this listener.
    fn with_best_topic(&self, scene: View, action: Action) -> Action {
        let Action::Do(deed @ Deed { topic: Some(topic), .. }) = action else { return action };
        let words = tokenise(&scene.world.topics[topic]);
        let topics = [topic].into_iter().chain(self.vocabulary.topics_in(&words));
        Action::Do(Deed { topic: Some(best_topic(scene, deed, topics)), ..deed })
    }

    fn parse_politely(&mut self, scene: View, tokens: Phrase) -> Parsed {
        let parsed = self.parse_tokens(scene, &tokens);
        if !matches!(parsed, Parsed::Complaint(_)) {
            return parsed;
        }
        match self.vocabulary.without_fillers(&tokens) {
            blunt if blunt.is_empty() || blunt == tokens => parsed,
            blunt => {
                self.typo = None;
                self.parse_tokens(scene, &blunt)
            }
        }
    }

    /// The tokens themselves, unless they are an `oops`.
    fn corrected(&self, mut tokens: Phrase, typo: Option<(Phrase, Range<usize>)>) -> Option<Phrase> {
        while tokens.last().is_some_and(|last| last == COMMA) {
            tokens.pop();
        }
        let Some(length) = self.vocabulary.particle(Particle::Oops).prefixes(&tokens).next() else {
            return Some(tokens);
        };
        if self.vocabulary.starting_with(&tokens[0]).any(|phrasing| phrasing.lang.is_none()) {
            return Some(tokens);
        }
        let (mut line, wrong) = typo.filter(|_| length < tokens.len())?;
        line.splice(wrong, tokens.drain(length..));
        Some(line)
    }

    fn remember(&mut self, scene: View, parsed: Parsed) -> Parsed {
        match &parsed {
            Parsed::Command(Command::Meta(Meta::Again)) => {
                return self
                    .last_command
                    .clone()
                    .map_or(Parsed::Complaint(Complaint::NothingToRepeat), Parsed::Command);
            }
            Parsed::Command(command) => {
                if let Command::Act { actions, .. } = command {
                    self.recollection.note(scene, actions);
                }
                self.last_command = Some(command.clone());
            }
            Parsed::Question(_) | Parsed::Complaint(_) => {}
        }
        parsed
    }

    fn parse_tokens(&mut self, scene: View, tokens: &[String]) -> Parsed {
        let is_worlds_own = |phrasing: &Phrasing| {
            phrasing.lang.is_none()
                && !phrasing.is_unfinished
                && !phrasing.pattern.fillings(tokens).is_empty()
        };
        if !self.vocabulary.starting_with(&tokens[0]).any(is_worlds_own) {
            if let Some(direction) = self.vocabulary.direction(tokens) {
                return act(Action::Go(direction));
            }
            if let Some(&meta) = self.vocabulary.commands.get(tokens) {
                return Parsed::Command(Command::Meta(meta));
            }
        }
        let reading =
            (!scene.world.is_maze() || tokens == ["z"]).then(|| self.nouns(scene).read(tokens)).flatten();
        let (complaint, wrong) = match reading {
            Some(Ok(draft)) => return self.settle(scene, draft),
            Some(Err(fault)) => fault,
            None => self.unknown(scene, tokens),
        };
        self.typo = Some((tokens.to_vec(), wrong));
        Parsed::Complaint(complaint)
    }

    fn unknown(&self, scene: View, tokens: &[String]) -> (Complaint, Range<usize>) {
        if let Some(length) = self.vocabulary.bare_verb(tokens).filter(|_| !scene.world.is_maze()) {
            return (Complaint::TakesNoObject(spell(&tokens[..length])), 0..length);
        }
        let after_go =
            self.vocabulary.particle(Particle::Go).prefixes(tokens).find(|&length| length < tokens.len());
        let start = after_go.unwrap_or(0);
        let first = std::slice::from_ref(&tokens[start]);
        let is_verb = !scene.world.is_maze() && self.vocabulary.starting_with(&first[0]).next().is_some();
        if is_verb
            || self.vocabulary.direction(first).is_some()
            || self.vocabulary.commands.contains_key(first)
            || self.vocabulary.particle(Particle::Go).is(first)
        {
            return (Complaint::Muddled, start..start + 1);
        }
        let wrong = start..if first[0].starts_with(is_unspaced) { tokens.len() } else { start + 1 };
        let word = spell(&tokens[wrong.clone()]);
        if start == 0 && self.nouns(scene).names_something(tokens) {
            return (Complaint::LacksVerb(spell(tokens)), wrong);
        }
        let suggestion = nearest(&word, self.vocabulary.first_words(scene, None));
        (Complaint::UnknownWord { word, suggestion }, wrong)
    }

    fn answered(&self, scene: View, mut draft: Draft, tokens: &[String]) -> Option<Draft> {
        let nouns = self.nouns(scene);
        let question = draft.question().filter(|_| !tokens.is_empty())?;
        let is_command =
            self.vocabulary.direction(tokens).is_some() || self.vocabulary.commands.contains_key(tokens);
        let bare = self.vocabulary.without_articles(tokens);
        match question {
            Question::Which(candidates) => {
                let ordinal = (1..=bare.len())
                    .find_map(|length| self.vocabulary.ordinals.get(&bare[..length]).copied());
                let number = spell(bare).parse::<usize>().ok().or(ordinal);
                let mut chosen = nouns.matching(tokens, &candidates, Role::Second(Sense::Enter));
                if let Some(&item) = number
                    .and_then(|number| candidates.get(number.checked_sub(1)?))
                    .filter(|_| chosen.len() != 1)
                {
                    chosen = vec![item];
                }
                *draft.unsettled()? = Noun::OneOf(Some(chosen).filter(|chosen| !chosen.is_empty())?);
            }
            _ if is_command => return None,
            Question::What { .. } => draft.items = nouns.many(tokens, 0..tokens.len(), draft.sense).ok()?,
            // The answer may repeat a preposition: "with the key".
            Question::Second(_) => {
                let is_verb = self.vocabulary.starting_with(&tokens[0]).next().is_some();
                let mut starts =
                    0..tokens.len().min(if !is_verb && self.vocabulary.is_joint(&tokens[0]) { 2 } else { 1 });
                draft.second = Some(starts.find_map(|start| {
                    nouns.one(tokens, start..tokens.len(), Role::Second(draft.sense)).ok()
                })?);
            }
            Question::Topic(_) if nouns.read(tokens).is_some_and(|reading| reading.is_ok()) => return None,
            Question::Topic(_) => draft.topic = Topic::Given(nouns.topic(tokens, &draft)),
        }
        Some(draft)
    }

    fn settle(&mut self, scene: View, mut draft: Draft) -> Parsed {
        infer(scene, &mut draft);
        if let Some(question) = draft.question() {
            self.asked_about = Some(draft);
            return Parsed::Question(question);
        }
        let second = draft.second.as_ref().and_then(Noun::settled);
        let mut items: Vec<Option<ItemId>> = draft.items.iter().map(Noun::settled).collect();
        items.dedup();
        let actions = match (draft.sense, items.first().copied().flatten(), second) {
            (Sense::Enter, Some(item), _) => {
                return way_through(scene, item)
                    .map_or(Parsed::Complaint(Complaint::NotAWay(item)), |way| act(Action::Go(way)));
            }
            (Sense::Enter, None, _) => return Parsed::Complaint(Complaint::Muddled),
            (Sense::LookIn, ..) => items.into_iter().flatten().map(|item| look_in(scene, item)).collect(),
            (Sense::Verb(Verb::Open), Some(item), Some(key)) => {
                vec![Action::with(Verb::Unlock, item, key), Action::on(Verb::Open, item)]
            }
            (Sense::Verb(verb), ..) => {
                items.resize(items.len().max(1), None);
                items
                    .into_iter()
                    .map(|item| Action::Do(Deed { verb, item, second, topic: draft.topic.given() }))
                    .collect()
            }
        };
        Parsed::Command(Command::Act { actions, inferred: draft.inferred })
    }
}

/// Opening a container shows what is in it.
fn look_in(scene: View, item: ItemId) -> Action {
    let is_closed =
        scene.world.items[item].traits.has(Trait::Container) && scene.is_set(item, Setting::Closed);
    Action::on(if is_closed { Verb::Open } else { Verb::Examine }, item)
}

/// What to type to go by way of this item.
fn way_through(scene: View, item: ItemId) -> Option<Direction> {
    scene.exit_by(item).map(|exit| typed_for(scene.world.behaviour(scene.here()), exit.direction))
}
