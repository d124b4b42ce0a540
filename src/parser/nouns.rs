//! Finds the items that a noun phrase could mean.

use std::cell::OnceCell;
use std::ops::Range;

use super::draft::{Complaint, Noun};
use super::tokens::{COMMA, Phrase, spell, tokenise};
use super::vocabulary::{Particle, Sense, Vocabulary};
use crate::engine::{IndexedState, Scene};
use crate::lang::words::{fold, is_unspaced, nearest};
use crate::world::{Item, ItemId, Place, Setting, Table, Text, Trait, Verb};

/// The words for one item, in every language.
#[derive(Clone, Default)]
pub struct ItemWords {
    names: Vec<Phrase>,
    extras: Vec<Phrase>,
    pub tokens: Phrase,
}

impl ItemWords {
    fn of(item: &Item) -> ItemWords {
        let mut words = ItemWords {
            extras: item.words.all().flatten().map(|word| tokenise(word)).collect(),
            ..ItemWords::default()
        };
        words.tokens = words.extras.concat();
        words.add_name(&item.description.name);
        words
    }

    fn add_name(&mut self, name: &Text) {
        for tokens in name.wordings.all().map(|wording| tokenise(&wording.words)) {
            let halves = tokens
                .iter()
                .filter(|token| token.contains(['-', '_', '\'']))
                .flat_map(|token| token.split(['-', '_', '\'']));
            self.tokens.extend(tokens.iter().cloned().chain(halves.map(String::from)));
            self.names.push(tokens);
        }
    }

    fn fit(&self, phrase: &[String]) -> Option<Fit> {
        if self.names.iter().any(|name| name == phrase) {
            return Some(Fit::WholeName);
        }
        let last = phrase.last().filter(|_| phrase.iter().all(|token| self.tokens.contains(token)))?;
        // In "ring of keys" the noun comes before the "of".
        let is_head =
            |name: &Phrase| name.split(|token| token == "of").next().and_then(<[String]>::last) == Some(last);
        Some(if self.names.iter().chain(&self.extras).any(is_head) { Fit::Noun } else { Fit::OtherWords })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    OtherWords,
    Noun,
    WholeName,
}

/// Filled as items are met, so that starting a game does not read every name.
pub type Lexicon = Table<ItemId, OnceCell<Box<ItemWords>>>;

#[derive(Default)]
pub struct Pronouns {
    pub it: Option<ItemId>,
    pub them: Vec<ItemId>,
}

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
    pub pronouns: &'a Pronouns,
    pub within_reach: Vec<ItemId>,
}

fn settled(items: Vec<ItemId>) -> Vec<Noun> {
    items.into_iter().map(|item| Noun::OneOf(vec![item])).collect()
}

impl Nouns<'_> {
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
            let is_id = |item: ItemId| fold(&self.scene.world.items[item].id) == spell(phrase);
            let fit = |item| {
                self.with_words(item, |words| words.fit(phrase))
                    .or_else(|| is_id(item).then_some(Fit::OtherWords))
            };
            candidates
                .iter()
                .filter_map(|&item| Some((item, (self.suits(item, role), fit(item)?))))
                .collect::<Vec<_>>()
        };
        let mut fits = fitting(phrase);
        if fits.is_empty() {
            let articles = self.vocabulary.particle(Particle::Article);
            let bare = self
                .vocabulary
                .without_articles(phrase)
                .iter()
                .filter(|&token| !articles.is(std::slice::from_ref(token)));
            fits = fitting(&bare.cloned().collect::<Phrase>());
        }
        let best = fits.iter().map(|&(_, rank)| rank).max();
        fits.into_iter().filter(|&(_, rank)| Some(rank) == best).map(|(item, _)| item).collect()
    }

    /// Whether the player can see that the command makes sense for this item.
    fn suits(&self, id: ItemId, role: Role) -> bool {
        let (scene, item) = (self.scene, &self.scene.world.items[id]);
        match role {
            Role::First(Sense::Enter) => scene
                .exits()
                .map(|exit| &scene.world.links[exit.link])
                .any(|link| [link.via, link.door].contains(&Some(id))),
            Role::First(Sense::Verb(verb)) => match verb {
                Verb::Take => item.is_portable() && !scene.is_held_or_worn(id),
                Verb::Drop | Verb::Put | Verb::Give | Verb::Show => scene.is_held_or_worn(id),
                Verb::Wear => item.traits.has(Trait::Wearable) && !scene.is_at(id, Place::Worn),
                Verb::Remove => scene.is_at(id, Place::Worn),
                Verb::Open | Verb::Unlock => scene.is_shut(id),
                Verb::Close => scene.is_set(id, Setting::Open),
                Verb::Lock => item.lid.is_some(),
                Verb::Light => scene.is_set(id, Setting::Off),
                Verb::Douse => scene.is_set(id, Setting::On),
                Verb::Talk | Verb::Ask => item.traits.has(Trait::Person),
                _ => true,
            },
            Role::Second(Sense::Verb(Verb::Put | Verb::Take)) => item.is_receptacle(),
            Role::Second(Sense::Verb(Verb::Unlock | Verb::Lock | Verb::Open)) => scene.is_held_or_worn(id),
            Role::Second(Sense::Verb(Verb::Give | Verb::Show)) => item.traits.has(Trait::Person),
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
        Err(self.not_here(tokens, range))
    }

    /// The item last named, but `him` and `her` pass over a thing when there are people here.
    fn referent(&self, pronoun: Particle) -> Option<Noun> {
        let it = self.pronouns.it.filter(|it| self.within_reach.contains(it));
        let is_person = |&item: &ItemId| self.scene.world.items[item].traits.has(Trait::Person);
        let people: Vec<ItemId> = self.within_reach.iter().copied().filter(is_person).collect();
        if pronoun == Particle::Him && !people.is_empty() && !it.as_ref().is_some_and(is_person) {
            return Some(Noun::OneOf(people));
        }
        it.map(|it| Noun::OneOf(vec![it]))
    }

    /// The candidates that a plural such as "the keys" names.
    fn plural(&self, phrase: &[String], candidates: &[ItemId], role: Role) -> Vec<ItemId> {
        let Some((last, before)) = phrase.split_last() else { return Vec::new() };
        let singulars = ["s", "es"].into_iter().filter_map(|ending| last.strip_suffix(ending));
        singulars
            .map(|singular| self.matching(&[before, &[singular.to_owned()]].concat(), candidates, role))
            .find(|items| !items.is_empty())
            .unwrap_or_default()
    }

    /// One part of a list: a noun, or each item of a plural.
    fn one_or_plural(&self, tokens: &[String], range: Range<usize>, role: Role) -> Result<Vec<Noun>, Fault> {
        self.one(tokens, range.clone(), role).map(|noun| vec![noun]).or_else(|fault| {
            let items = self.plural(&tokens[range], &self.within_reach, role);
            if items.is_empty() { Err(fault) } else { Ok(settled(items)) }
        })
    }

    fn not_here(&self, tokens: &[String], range: Range<usize>) -> Fault {
        let known: Phrase = self
            .within_reach
            .iter()
            .flat_map(|&item| self.with_words(item, |words| words.tokens.clone()))
            .collect();
        let bare = range.end - self.vocabulary.without_articles(&tokens[range.clone()]).len()..range.end;
        let stranger =
            bare.clone().find(|&at| !known.contains(&tokens[at]) && !tokens[at].starts_with(is_unspaced));
        let suggestion = stranger.and_then(|at| nearest(&tokens[at], &known)).cloned();
        let blamed = stranger.map_or(bare.clone(), |at| at..at + 1);
        let quoted = if suggestion.is_some() { blamed.clone() } else { bare };
        (Complaint::NotHere { words: spell(&tokens[quoted]), suggestion }, blamed)
    }

    /// Reads `X`, `X and Y`, `them`, `all` or `all except X`.
    pub fn many(&self, tokens: &[String], range: Range<usize>, sense: Sense) -> Result<Vec<Noun>, Fault> {
        let role = Role::First(sense);
        let phrase = &tokens[range.clone()];
        if self.vocabulary.particle(Particle::Them).is(phrase) {
            let them: Vec<ItemId> =
                self.pronouns.them.iter().copied().filter(|item| self.within_reach.contains(item)).collect();
            if !them.is_empty() {
                return Ok(settled(them));
            }
        }
        if let Ok(noun) = self.one(tokens, range.clone(), role) {
            return Ok(vec![noun]);
        }
        let Some(all) = self.vocabulary.particle(Particle::All).prefixes(phrase).next() else {
            let parts = self.listed(tokens, range).map(|part| self.one_or_plural(tokens, part, role));
            return Ok(parts.collect::<Result<Vec<_>, _>>()?.concat());
        };
        let rest = range.start + all..range.end;
        let mut items = self.everything(sense).ok_or((Complaint::OneAtATime, range.clone()))?;
        if let Some(except) =
            self.vocabulary.particle(Particle::Except).prefixes(&tokens[rest.clone()]).next()
        {
            for part in self.listed(tokens, rest.start + except..rest.end) {
                for noun in self.one_or_plural(tokens, part, role)? {
                    items.retain(|item| !matches!(&noun, Noun::OneOf(excluded) if excluded.contains(item)));
                }
            }
        } else if !rest.is_empty() {
            // "all the keys"
            let kind = &tokens[rest.clone()];
            let named = [self.matching(kind, &items, role), self.plural(kind, &items, role)];
            items = named
                .into_iter()
                .find(|named| !named.is_empty())
                .ok_or_else(|| self.not_here(tokens, rest))?;
        }
        if items.is_empty() { Err((Complaint::NothingSuits, range)) } else { Ok(settled(items)) }
    }

    /// The parts of a list, between its commas and `and`s.
    fn listed(&self, tokens: &[String], range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (mut parts, mut start, mut at) = (Vec::new(), range.start, range.start);
        while at < range.end {
            let and = self.vocabulary.particle(Particle::And).prefixes(&tokens[at..range.end]).next();
            let joint = if tokens[at] == COMMA { Some(1) } else { and };
            if let Some(length) = joint {
                parts.push(start..at);
                start = at + length;
            }
            at += joint.unwrap_or(1);
        }
        parts.push(start..range.end);
        parts.retain(|part| !part.is_empty());
        if parts.is_empty() { vec![range] } else { parts }.into_iter()
    }

    fn everything(&self, sense: Sense) -> Option<Vec<ItemId>> {
        let scene = self.scene;
        let Sense::Verb(verb) = sense else { return None };
        let wanted = |&item: &ItemId| match verb {
            Verb::Drop | Verb::Put | Verb::Give | Verb::Show => scene.is_at(item, Place::Held),
            Verb::Examine => !scene.world.items[item].traits.has(Trait::Scenery),
            _ => self.suits(item, Role::First(sense)),
        };
        let takes_all = matches!(
            verb,
            Verb::Take
                | Verb::Drop
                | Verb::Put
                | Verb::Give
                | Verb::Show
                | Verb::Examine
                | Verb::Wear
                | Verb::Remove
        );
        takes_all.then(|| self.within_reach.iter().copied().filter(wanted).collect())
    }
}
