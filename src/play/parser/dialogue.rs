//! The parser's side of the conversation: questions and answers, `it`, `again` and `oops`.

use std::cell::{LazyCell, OnceCell};
use std::ops::Range;
use std::sync::Arc;

use super::View;
use super::draft::{Draft, Noun};
use super::implicit_actions::enter_or_exit;
use super::inference::infer;
use super::nouns::{Lexicon, Nouns, Role};
use super::numbers::read_number;
use super::parsed::{Command, Complaint, Parsed, Question, act};
use super::places::Destination;
use super::recollection::Recollection;
use super::settling::{allows_other_sense, as_order, choose_seat, settled};
use super::spelling::Characters;
use super::tokens::{COMMA, Phrase, tokenise};
use super::vocabulary::{Phrasing, Rank, Vocabulary};
use super::words_file::{Meta, Particle, Sense};
use crate::base::lang::words::fold;
use crate::engine::{Action, VerbPhrase};
use crate::world::{ItemId, Place, Stock, World};

pub struct Parser {
    /// Made when it is first needed, which is never for the first prompt or a log of canonical commands.
    pub(super) vocabulary: LazyCell<Vocabulary, Box<dyn FnOnce() -> Vocabulary + Send>>,
    pub(super) characters: OnceCell<Characters>,
    lexicon: Lexicon,
    recollection: Recollection,
    asked_about: Option<Draft>,
    /// What `again` repeats, even if it was not understood.
    last: Option<Parsed>,
    typo: Option<(Phrase, Range<usize>)>,
}

impl Parser {
    pub fn new(world: Arc<World>) -> Parser {
        let lexicon = Lexicon::filled(Default::default(), world.items.len());
        Parser {
            vocabulary: LazyCell::new(Box::new(move || Vocabulary::new(&world))),
            characters: OnceCell::new(),
            lexicon,
            recollection: Recollection::default(),
            asked_about: None,
            last: None,
            typo: None,
        }
    }

    /// Drops whatever referred to the game as it was, after `restart` or `load`.
    pub fn forget(&mut self) {
        self.recollection = Recollection::default();
        (self.asked_about, self.last, self.typo) = (None, None, None);
    }

    /// The game has just named the item, so `it` now means that.
    pub fn mention(&mut self, item: ItemId) {
        self.recollection.it = Some(item);
    }

    /// The last command has turned out to mean this, so that is what `again` repeats.
    pub fn resolve_last(&mut self, action: Action) {
        (self.last, self.typo) = (Some(act(action)), None);
    }

    /// What the line would come to if it were typed now. `None` unless it is one command, with the answers to any
    /// questions that it raises.
    pub fn preview(&mut self, scene: View, line: &str) -> Option<Parsed> {
        let memory = (self.recollection.clone(), self.asked_about.take(), self.last.take(), self.typo.take());
        let parsed = self.chain(scene.world, line).iter().try_fold(None, |earlier: Option<Parsed>, text| {
            let belongs = earlier.is_none() || self.is_answer(scene, text);
            (belongs && self.split_at_and(scene, text).is_none()).then(|| Some(self.parse(scene, text)))
        });
        (self.recollection, self.asked_about, self.last, self.typo) = memory;
        parsed.flatten()
    }

    pub(super) fn nouns<'a>(&'a self, scene: View<'a>) -> Nouns<'a> {
        self.nouns_for(scene, None)
    }

    /// `actor` is the person who is told to carry the command out.
    pub(super) fn nouns_for<'a>(&'a self, scene: View<'a>, actor: Option<ItemId>) -> Nouns<'a> {
        let mut within_reach = scene.within_reach();
        within_reach.extend(actor.iter().flat_map(|&actor| scene.state.contents(Place::Item(actor))));
        Nouns {
            scene,
            vocabulary: &self.vocabulary,
            lexicon: &self.lexicon,
            recollection: &self.recollection,
            within_reach,
            actor,
        }
    }

    pub fn is_step_or_quit(&self, word: &str) -> bool {
        let tokens = tokenise(word);
        self.vocabulary.directions.contains_key(&tokens)
            || matches!(self.vocabulary.commands.get(&tokens), Some(Meta::Quit | Meta::Exit))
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
                .filter(|action| scene.out_of_reach(action.phrase()).is_none())
                .map(|action| self.with_best_topic(scene, action))
        };
        let parsed = if let Some(draft) = answered {
            self.settle(scene, draft)
        } else if let Some(action) = canonical() {
            self.other_sense(scene, action, text).unwrap_or_else(|| act(action))
        } else if let Some(destination) = Destination::by_id(text) {
            Parsed::Command(Command::GoTo(destination))
        } else if let Some(command) = self.save_or_load(text) {
            Parsed::Command(command)
        } else if matches!(text, "?" | "？") {
            Parsed::Command(Command::Meta(Meta::Help))
        } else {
            match self.corrected(tokenise(text), typo) {
                Some(tokens) if tokens.is_empty() => {
                    Parsed::Complaint(Complaint::UnknownWord { word: text.into(), suggestion: None })
                }
                Some(tokens) => self.parse_leniently(scene, tokens),
                None => Parsed::Complaint(Complaint::NothingToCorrect),
            }
        };
        self.remember(scene, parsed)
    }

    fn with_best_topic(&self, scene: View, action: Action) -> Action {
        let Action::Do(verb_phrase @ VerbPhrase { topic: Some(_), .. }) = action else { return action };
        Action::Do(self.vocabulary.with_best_topic(scene, verb_phrase))
    }

    /// The other meaning of a canonical command that does nothing here, such as `climb` for "go up".
    fn other_sense(&mut self, scene: View, action: Action, text: &str) -> Option<Parsed> {
        let tokens =
            allows_other_sense(scene, action).then(|| tokenise(text)).filter(|tokens| !tokens.is_empty())?;
        let parsed = self.parse_tokens(scene, &tokens);
        let is_other = match &parsed {
            Parsed::Command(Command::Act { actions, .. }) => {
                actions.iter().all(|other| other.phrase().verb != action.phrase().verb)
            }
            Parsed::Command(_) | Parsed::Question(Question::Second(_)) => true,
            Parsed::Question(Question::Gap(gap)) => {
                gap.verb != action.phrase().verb && gap.items[0].is_some()
            }
            Parsed::Complaint(complaint) => matches!(complaint, Complaint::NotAWay(_)),
            Parsed::Question(_) => false,
        };
        if !is_other {
            (self.asked_about, self.typo) = (None, None);
        }
        is_other.then_some(parsed)
    }

    fn parse_leniently(&mut self, scene: View, tokens: Phrase) -> Parsed {
        let mut parsed = self.parse_tokens(scene, &tokens);
        if !matches!(parsed, Parsed::Complaint(_)) {
            return parsed;
        }
        let blunt = self.vocabulary.without_fillers(&tokens);
        // An order that is declined has been understood, even if it starts with a filler, as `請廚師唱歌` does.
        let is_declined = matches!(parsed, Parsed::Complaint(Complaint::Declines(_)));
        if !blunt.is_empty() && blunt != tokens {
            self.typo = None;
            match self.parse_tokens(scene, &blunt) {
                Parsed::Complaint(_) if is_declined => self.typo = None,
                other => parsed = other,
            }
        }
        if !matches!(parsed, Parsed::Complaint(_)) || is_declined || scene.world.is_maze() {
            return parsed;
        }
        let nouns = self.nouns(scene);
        let drafts =
            self.vocabulary.rewordings(&blunt).into_iter().filter_map(|line| nouns.read(&line)?.ok());
        match drafts.min_by_key(|draft| (draft.items.contains(&Noun::Missing), !nouns.is_promising(draft))) {
            Some(draft)
                if !draft.items.contains(&Noun::Missing)
                    && draft.topic.given() != Some(scene.world.other_topic()) =>
            {
                self.typo = None;
                self.settle(scene, draft)
            }
            _ => parsed,
        }
    }

    /// The tokens themselves, unless they are an `oops`.
    fn corrected(&self, mut tokens: Phrase, typo: Option<(Phrase, Range<usize>)>) -> Option<Phrase> {
        while tokens.last().is_some_and(|last| last == COMMA) {
            tokens.pop();
        }
        let Some(length) = self.vocabulary.particle(Particle::Oops).prefix(&tokens) else {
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
                return self.last.clone().unwrap_or(Parsed::Complaint(Complaint::NothingToRepeat));
            }
            Parsed::Command(Command::Act { actions, .. }) => self.recollection.note(scene, actions),
            _ => {}
        }
        self.last = Some(&parsed).filter(|parsed| !matches!(parsed, Parsed::Question(_))).cloned();
        parsed
    }

    fn parse_tokens(&mut self, scene: View, tokens: &[String]) -> Parsed {
        let is_worlds_own = |phrasing: &Phrasing| {
            phrasing.lang.is_none()
                && phrasing.rank == Rank::Whole
                && !phrasing.pattern.fillings(tokens).is_empty()
        };
        let meta = self.vocabulary.commands.get(tokens).copied();
        let direction = self.vocabulary.direction(tokens);
        // `x me` and `x room` are about an item, if there is one of that name.
        let may_name_item = matches!(meta, Some(Meta::Me | Meta::Look)) && tokens.len() > 1;
        let must_read = meta.is_none() && direction.is_none()
            || may_name_item
            || self.vocabulary.starting_with(&tokens[0]).any(is_worlds_own);
        let can_read = !scene.world.is_maze() || tokens == ["z"];
        let nouns = (must_read && can_read).then(|| self.nouns(scene));
        let reading = nouns.as_ref().and_then(|nouns| nouns.read(tokens));
        let is_promising =
            matches!((&nouns, &reading), (Some(nouns), Some(Ok(draft))) if nouns.is_promising(draft));
        match (direction, meta, reading) {
            (None, None, ref reading) if let Some(parsed) = self.leaving(scene, tokens, reading) => parsed,
            (.., Some(Ok(draft))) if is_promising => self.settle(scene, draft),
            _ if scene.inside().is_some() && self.vocabulary.particle(Particle::GetOut).is(tokens) => {
                free_command(scene, Meta::Stand)
            }
            (Some(direction), ..) => act(Action::Go(direction)),
            (_, Some(meta), _) => free_command(scene, meta),
            (.., reading) => match (self.about_places(scene, tokens, &reading), reading) {
                (Some(parsed), _) => parsed,
                (_, Some(Ok(draft))) => self.settle(scene, draft),
                (_, reading) => {
                    let nouns = self.nouns(scene);
                    let (complaint, wrong) =
                        reading.and_then(Result::err).unwrap_or_else(|| nouns.unknown(tokens));
                    let instead = scene.world.items.is_empty().then(|| nouns.without_items(tokens)).flatten();
                    self.typo = Some((tokens.to_vec(), wrong));
                    Parsed::Complaint(instead.unwrap_or(complaint))
                }
            },
        }
    }

    fn answered(&self, scene: View, mut draft: Draft, tokens: &[String]) -> Option<Draft> {
        let nouns = self.nouns_for(scene, draft.actor);
        let question = draft.question().filter(|_| !tokens.is_empty())?;
        let is_command =
            self.vocabulary.direction(tokens).is_some() || self.vocabulary.commands.contains_key(tokens);
        let bare = self.vocabulary.without_articles(tokens);
        // The answer may repeat a preposition: "with the key".
        let starts = || {
            let is_verb = self.vocabulary.starting_with(&tokens[0]).next().is_some();
            0..tokens.len().min(if !is_verb && self.vocabulary.is_joint(&tokens[0]) { 2 } else { 1 })
        };
        match question {
            Question::Which(candidates) if self.vocabulary.particle(Particle::All).is(tokens) => {
                let at = draft.items.iter().position(|noun| noun.settled().is_none())?;
                draft.items.splice(at..=at, candidates.into_iter().map(|item| Noun::OneOf(vec![item])));
            }
            Question::Which(candidates) => {
                let ordinal = (1..=bare.len())
                    .find_map(|length| self.vocabulary.ordinals.get(&bare[..length]).copied());
                let number = read_number(bare).map(|number| number as usize).or(ordinal);
                let mut chosen = nouns.matching(tokens, &candidates, Role::Second(Sense::Enter));
                let numbered = number.and_then(|number| candidates.get(number.checked_sub(1)?));
                if let Some(&item) = numbered.filter(|_| chosen.len() != 1) {
                    chosen = vec![item];
                }
                *draft.unsettled()? = Noun::OneOf(Some(chosen).filter(|chosen| !chosen.is_empty())?);
            }
            Question::Topic(_) if !self.vocabulary.whole_topics(tokens).is_empty() => {
                nouns.give_topic(&mut draft, tokens)
            }
            _ if is_command => return None,
            Question::What { .. } | Question::Gift(..) | Question::Gap(_) => {
                draft.items =
                    starts().find_map(|start| nouns.many(tokens, start..tokens.len(), draft.sense).ok())?
            }
            Question::Second(_) => {
                draft.second = Some(starts().find_map(|start| {
                    nouns.one(tokens, start..tokens.len(), Role::Second(draft.sense)).ok()
                })?);
            }
            Question::Topic(_) if nouns.read(tokens).is_some() => return None,
            Question::Topic(_) => nouns.give_topic(&mut draft, tokens),
        }
        Some(draft)
    }

    pub(super) fn settle(&mut self, scene: View, mut draft: Draft) -> Parsed {
        if draft.is_addressed
            && let Some(order) = self.order(scene, &draft)
        {
            return order;
        }
        choose_seat(scene, &mut draft);
        infer(scene, &mut draft);
        // Which topic the words hold depends on the listener, who may only now be known.
        if draft.topic.given().is_some() {
            let words = std::mem::take(&mut draft.topic_words);
            self.nouns_for(scene, draft.actor).give_topic(&mut draft, &words);
        }
        let Some(question) = draft.question() else {
            let parsed = settled(scene, &draft);
            return match draft.actor {
                Some(actor) => as_order(scene, actor, parsed),
                None => parsed,
            };
        };
        let question = draft.worded(question);
        self.asked_about = Some(draft);
        Parsed::Question(question)
    }
}

fn free_command(scene: View, meta: Meta) -> Parsed {
    match (meta, scene.inside().and_then(|seat| enter_or_exit(scene.world, Stock::Exit, seat))) {
        (Meta::Exit | Meta::Stand, Some(getting_out)) => act(getting_out),
        _ => Parsed::Command(Command::Meta(meta)),
    }
}
