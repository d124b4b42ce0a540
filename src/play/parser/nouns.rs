//! Finds the items that a noun phrase could mean.

use std::cell::OnceCell;
use std::ops::Range;

use super::draft::Noun;
use super::item_words::{Fit, ItemWords};
use super::parsed::Complaint;
use super::recollection::Recollection;
use super::spelling::correction;
use super::tokens::{Phrase, spell};
use super::vocabulary::Vocabulary;
use super::words_file::{Particle, Sense};
use crate::base::lang::words::is_unspaced;
use crate::engine::{Action, IndexedState, Scene, VerbPhrase, has_rule_for};
use crate::world::{ItemId, Place, Setting, Stock, Table, Trait, Verb};

/// Filled as items are met, so that starting a game does not read every name.
pub type Lexicon = Table<ItemId, OnceCell<Box<ItemWords>>>;

/// What part an item plays in a command.
#[derive(Clone, Copy)]
pub enum Role {
    First(Sense),
    Second(Sense),
}

/// A complaint, and the tokens that `oops` would replace.
pub type Fault = (Complaint, Range<usize>);

pub struct Nouns<'a> {
    pub scene: Scene<'a, 'a, IndexedState>,
    pub vocabulary: &'a Vocabulary,
    pub lexicon: &'a Lexicon,
    pub recollection: &'a Recollection,
    /// For an order, this has what the person holds too.
    pub within_reach: Vec<ItemId>,
    /// The person whom the command is an order to.
    pub actor: Option<ItemId>,
}

impl Nouns<'_> {
    /// Where things are that are in the hands of whoever carries the command out.
    pub fn hands(&self) -> Place {
        self.actor.map_or(Place::Held, Place::Item)
    }

    pub fn is_in_hand(&self, item: ItemId) -> bool {
        self.scene.is_at(item, self.hands()) || self.actor.is_none() && self.scene.is_at(item, Place::Worn)
    }

    /// The verb phrase as the rules will see it.
    pub fn as_done(&self, verb_phrase: VerbPhrase) -> VerbPhrase {
        let order = self.actor.and_then(|actor| Action::Do(verb_phrase).ordered(self.scene.world, actor));
        order.map_or(verb_phrase, Action::phrase)
    }

    pub fn with_words<T>(&self, id: ItemId, read: impl FnOnce(&ItemWords) -> T) -> T {
        let item = &self.scene.world.items[id];
        let words = self.lexicon[id].get_or_init(|| Box::new(ItemWords::of(item)));
        let Some(name) = self.scene.variant(&item.description).and_then(|(_, variant)| variant.name.as_ref())
        else {
            return read(words);
        };
        let mut words = words.clone();
        words.add_name(name);
        read(&words)
    }

    /// The best matches among the candidates.
    pub fn matching(&self, phrase: &[String], candidates: &[ItemId], role: Role) -> Vec<ItemId> {
        let fitting = |phrase: &[String]| {
            let by_id = self.scene.world.item_ids.get(spell(phrase).as_str()).copied();
            let fit = |item| {
                self.with_words(item, |words| words.fit(phrase))
                    .or((by_id == Some(item)).then_some(Fit::OtherWords))
            };
            candidates
                .iter()
                .filter_map(|&item| Some((item, (self.suits(item, role), fit(item)?))))
                .collect::<Vec<_>>()
        };
        let mut fits = fitting(phrase);
        // The first character of `那頭盔` is an article, and the second only looks like a measure word.
        if fits.is_empty()
            && let Some(rest) = self.vocabulary.after(Particle::Article, phrase)
        {
            fits = fitting(rest);
        }
        if fits.is_empty() {
            fits = fitting(&self.vocabulary.without_any_article(phrase).collect::<Phrase>());
        }
        // `拿把刀` has a measure word, but `拿面具` does not ask for the 玩具.
        if fits.is_empty()
            && let Some(rest) = self.vocabulary.after(Particle::Measure, phrase)
        {
            fits = fitting(rest);
            fits.retain(|&(_, (_, fit))| rest.len() > 1 || fit == Fit::WholeName);
        }
        let best = fits.iter().map(|&(_, rank)| rank).max();
        fits.into_iter().filter(|&(_, rank)| Some(rank) == best).map(|(item, _)| item).collect()
    }

    /// Whether the player can see that the command makes sense for this item.
    pub fn suits(&self, id: ItemId, role: Role) -> bool {
        let (scene, item) = (self.scene, &self.scene.world.items[id]);
        match role {
            Role::First(Sense::Enter) => item.is_enterable() || scene.exit_by(id).is_some(),
            Role::First(Sense::Sit) => item.is_enterable(),
            Role::First(Sense::Ride) => item.traits.has(Trait::Vehicle),
            Role::First(Sense::Order) => item.is_person(),
            Role::First(Sense::Hang) => self.is_in_hand(id),
            Role::First(Sense::LookIn) => item.is_receptacle(),
            Role::First(Sense::Verb(verb)) => match verb {
                Verb::Take => item.is_portable() && !scene.is_held_or_worn(id) && !self.is_in_hand(id),
                Verb::Drop | Verb::Put | Verb::Give | Verb::Show => self.is_in_hand(id),
                Verb::Wear => item.traits.has(Trait::Wearable) && !scene.is_at(id, Place::Worn),
                Verb::Remove => scene.is_at(id, Place::Worn),
                Verb::Open | Verb::Unlock => scene.is_shut(id),
                Verb::Close => scene.is_set(id, Setting::Open),
                Verb::Lock => item.lid.is_some(),
                Verb::Light => scene.is_set(id, Setting::Off),
                Verb::Douse => scene.is_set(id, Setting::On),
                Verb::Talk | Verb::Ask => item.is_person(),
                _ if scene.world.stock_verb(Stock::Exit) == Some(verb) && item.is_enterable() => {
                    scene.inside() == Some(id)
                }
                _ => true,
            },
            Role::Second(Sense::Verb(Verb::Put | Verb::Take)) => item.is_receptacle(),
            Role::Second(Sense::Verb(Verb::Unlock | Verb::Lock | Verb::Open)) => self.is_in_hand(id),
            Role::Second(Sense::Verb(Verb::Give | Verb::Show)) => item.is_person(),
            Role::Second(_) => true,
        }
    }

    pub fn one(&self, tokens: &[String], range: Range<usize>, role: Role) -> Result<Noun, Fault> {
        let phrase = &tokens[range.clone()];
        let matches = self.matching(phrase, &self.within_reach, role);
        if !matches.is_empty() {
            return Ok(Noun::OneOf(matches));
        }
        let pronouns = [Particle::It, Particle::Him, Particle::Them];
        if let Some(&pronoun) = pronouns.iter().find(|&&pronoun| self.vocabulary.particle(pronoun).is(phrase))
        {
            return self.referent(pronoun).ok_or((Complaint::NoReferent(spell(phrase)), range));
        }
        if self.vocabulary.particle(Particle::All).is(phrase) {
            return Err((Complaint::OneAtATime, range));
        }
        if self.vocabulary.particle(Particle::Me).is(phrase) {
            // The player is no item. Nobody gives things to themselves, so the actor can stand in.
            let is_receiver = matches!(role, Role::Second(Sense::Verb(Verb::Give | Verb::Show)));
            let stand_in = self.actor.filter(|_| is_receiver).map(|actor| Noun::OneOf(vec![actor]));
            return stand_in.ok_or((self.actor.map_or(Complaint::Yourself, Complaint::Declines), range));
        }
        match self.with_a_person(phrase, role) {
            Some((item, _)) if self.only_looks_at(item, role) => Ok(Noun::OneOf(vec![item])),
            Some((item, person)) => Err((Complaint::WithAPerson { item, person }, range)),
            None => Err(self.not_here(tokens, range)),
        }
    }

    /// Something that the player has seen a person with, and that person.
    fn with_a_person(&self, phrase: &[String], role: Role) -> Option<(ItemId, ItemId)> {
        let people = self.within_reach.iter().filter(|&&item| self.scene.world.items[item].is_person());
        people.copied().find_map(|person| {
            let mut seen = self.scene.state.contents(Place::Item(person)).to_vec();
            seen.retain(|item| self.recollection.belongings.contains(item));
            let mut names = [phrase].into_iter().chain(self.after_owner(phrase, person));
            Some((names.find_map(|name| self.matching(name, &seen, role).first().copied())?, person))
        })
    }

    /// What is left of "the goat's key" or "山羊的鑰匙" without the person's name.
    fn after_owner<'t>(&self, phrase: &'t [String], person: ItemId) -> Option<&'t [String]> {
        let phrase = self.vocabulary.without_articles(phrase);
        let is_of_name = |token: &&String| {
            let word = token.strip_suffix("'s").unwrap_or(token);
            self.with_words(person, |words| words.tokens.iter().any(|known| known == word))
        };
        Some(&phrase[phrase.iter().take_while(is_of_name).count()..]).filter(|rest| rest.len() < phrase.len())
    }

    /// Whether the command would do no more than describe the item. No rule can run on what is out of reach.
    fn only_looks_at(&self, item: ItemId, role: Role) -> bool {
        let Role::First(Sense::Verb(typed @ (Verb::Examine | Verb::Read))) = role else { return false };
        let has_rule =
            |verb| has_rule_for(self.scene, VerbPhrase { item: Some(item), ..VerbPhrase::bare(verb) });
        !has_rule(typed) && !has_rule(Verb::Examine)
    }

    /// The item last named, but `him` and `her` pass over a thing when there are people here.
    fn referent(&self, pronoun: Particle) -> Option<Noun> {
        let it = self.recollection.it.filter(|it| self.within_reach.contains(it));
        let is_person = |&item: &ItemId| self.scene.world.items[item].is_person();
        let people: Vec<ItemId> = self.within_reach.iter().copied().filter(is_person).collect();
        if pronoun == Particle::Him && !people.is_empty() && !it.as_ref().is_some_and(is_person) {
            return Some(Noun::OneOf(people));
        }
        it.map(|it| Noun::OneOf(vec![it]))
    }

    pub fn not_here(&self, tokens: &[String], range: Range<usize>) -> Fault {
        let known: Phrase = self
            .within_reach
            .iter()
            .flat_map(|&item| self.with_words(item, |words| words.tokens.clone()))
            .collect();
        let bare = range.end - self.vocabulary.without_articles(&tokens[range.clone()]).len()..range.end;
        let unknown_word =
            bare.clone().find(|&at| !known.contains(&tokens[at]) && !tokens[at].starts_with(is_unspaced));
        let suggestion = unknown_word.and_then(|at| correction(&tokens[at], &known)).cloned();
        let blamed = unknown_word.map_or(bare.clone(), |at| at..at + 1);
        let is_mended = unknown_word.zip(suggestion.as_ref()).is_some_and(|(at, word)| {
            let mended = [&tokens[bare.start..at], std::slice::from_ref(word), &tokens[at + 1..bare.end]];
            self.names_something(&mended.concat())
        });
        if let Some(end) = self.end_of_noun(tokens, bare.clone()).filter(|_| !is_mended) {
            let (understood, rest) = (spell(&tokens[..end]), spell(&tokens[end..bare.end]));
            return (Complaint::Leftover { understood, rest }, end..end + 1);
        }
        let quoted = if suggestion.is_some() { blamed.clone() } else { bare };
        (Complaint::NotHere { words: spell(&tokens[quoted]), suggestion }, blamed)
    }

    pub fn names_something(&self, phrase: &[String]) -> bool {
        self.any_here(|words| words.fit(phrase).is_some())
    }

    fn any_here(&self, test: impl Fn(&ItemWords) -> bool) -> bool {
        self.within_reach.iter().any(|&item| self.with_words(item, &test))
    }

    /// Where the name of something here ends, if more words follow it. An adjective is not a name, and a
    /// Chinese character that follows is most likely part of a longer one.
    fn end_of_noun(&self, tokens: &[String], range: Range<usize>) -> Option<usize> {
        const LONGEST_NAME: usize = 16;
        (range.start + 1..range.end).take(LONGEST_NAME).rev().find(|&end| {
            !tokens[end].starts_with(is_unspaced)
                && self.any_here(|words| words.is_named_by(&tokens[range.start..end]))
        })
    }
}
