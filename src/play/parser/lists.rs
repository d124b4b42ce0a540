//! Noun phrases that name several items: lists, plurals, counts, `them` and `all`.

use std::ops::Range;

use super::draft::Noun;
use super::nouns::{Fault, Nouns, Role};
use super::numbers::leading_number;
use super::parsed::Complaint;
use super::tokens::COMMA;
use super::words_file::{Particle, Sense};
use crate::engine::singulars;
use crate::world::{ItemId, Trait, Verb};

fn settled(items: Vec<ItemId>) -> Vec<Noun> {
    items.into_iter().map(|item| Noun::OneOf(vec![item])).collect()
}

impl Nouns<'_> {
    /// Reads `X`, `X and Y`, `them`, `all` or `all except X`.
    pub fn many(&self, tokens: &[String], range: Range<usize>, sense: Sense) -> Result<Vec<Noun>, Fault> {
        let role = Role::First(sense);
        let phrase = &tokens[range.clone()];
        if self.vocabulary.particle(Particle::Them).is(phrase) {
            let mut them = self.recollection.them.clone();
            them.retain(|item| self.within_reach.contains(item));
            if !them.is_empty() {
                return Ok(settled(them));
            }
        }
        if let Ok(noun) = self.one(tokens, range.clone(), role) {
            return Ok(vec![noun]);
        }
        let Some(all) = self.vocabulary.particle(Particle::All).prefix(phrase) else {
            // "A hundred and five coins" is not a list.
            if let Some(counted) = self.counted(tokens, range.clone(), role) {
                return counted;
            }
            let parts = self.listed(tokens, range).map(|part| self.one_or_plural(tokens, part, role));
            return Ok(parts.collect::<Result<Vec<_>, _>>()?.concat());
        };
        let rest = range.start + all..range.end;
        let mut items = self.everything(sense).ok_or((Complaint::OneAtATime, range.clone()))?;
        if let Some(except) =
            self.vocabulary.particle(Particle::Except).prefixes(&tokens[rest.clone()]).next()
        {
            for part in self.listed(tokens, rest.start + except..rest.end) {
                let nouns = self.one_or_plural(tokens, part, role)?;
                // "All but two coins" spares two, and "all but the coin" whichever is meant.
                let most = if nouns.len() > 1 { nouns.len() } else { usize::MAX };
                for noun in nouns {
                    let Noun::OneOf(spared) = noun else { continue };
                    items.retain(|item| !spared[..most.min(spared.len())].contains(item));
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
            let and = self.vocabulary.particle(Particle::And).prefix(&tokens[at..range.end]);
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

    /// What `all` means for the verb. `None` if the verb takes one item at a time.
    fn everything(&self, sense: Sense) -> Option<Vec<ItemId>> {
        let scene = self.scene;
        let Sense::Verb(verb) = sense else { return None };
        let wanted: &dyn Fn(ItemId) -> bool = match verb {
            Verb::Drop | Verb::Put | Verb::Give | Verb::Show => &|item| scene.is_at(item, self.hands()),
            Verb::Examine => &|item| !scene.world.items[item].traits.has(Trait::Scenery),
            Verb::Take => &|item| self.suits(item, Role::First(sense)) && scene.inside() != Some(item),
            Verb::Wear | Verb::Remove => &|item| self.suits(item, Role::First(sense)),
            _ => return None,
        };
        Some(self.within_reach.iter().copied().filter(|&item| wanted(item)).collect())
    }

    /// The candidates that a plural such as "the keys" or "loaves of bread" names.
    fn plural(&self, phrase: &[String], candidates: &[ItemId], role: Role) -> Vec<ItemId> {
        const LONGEST_NAME: usize = 16;
        let forms = (0..phrase.len().min(LONGEST_NAME)).rev().flat_map(|at| {
            singulars(&phrase[at])
                .map(move |singular| [&phrase[..at], &[singular], &phrase[at + 1..]].concat())
        });
        forms
            .map(|form| self.matching(&form, candidates, role))
            .find(|items| !items.is_empty())
            .unwrap_or_default()
    }

    /// Reads "two coins", "2 of the coins" or "兩枚硬幣". Unless that is all of them, which are meant is left open.
    fn counted(
        &self,
        tokens: &[String],
        range: Range<usize>,
        role: Role,
    ) -> Option<Result<Vec<Noun>, Fault>> {
        let whole = &tokens[range.clone()];
        let (count, items) =
            [whole, self.vocabulary.without_articles(whole)].into_iter().find_map(|phrase| {
                let (count, length) = leading_number(phrase)?;
                let rest = &phrase[length..];
                let names =
                    [Some(rest), self.vocabulary.after(Particle::Measure, rest)].into_iter().flatten();
                let mut named = names.flat_map(|name| {
                    [
                        self.plural(name, &self.within_reach, role),
                        self.matching(name, &self.within_reach, role),
                    ]
                });
                Some((count as usize, named.find(|items| !items.is_empty())?))
            })?;
        Some(match count {
            0 => Err((Complaint::NothingSuits, range)),
            _ if count > items.len() => Err((Complaint::TooFew(items.len()), range)),
            _ if count == items.len() => Ok(settled(items)),
            _ => Ok(vec![Noun::OneOf(items); count]),
        })
    }

    /// One part of a list: a noun, or each item of a count or a plural.
    fn one_or_plural(&self, tokens: &[String], range: Range<usize>, role: Role) -> Result<Vec<Noun>, Fault> {
        self.one(tokens, range.clone(), role).map(|noun| vec![noun]).or_else(|fault| {
            if let Some(counted) = self.counted(tokens, range.clone(), role) {
                return counted;
            }
            let items = self.plural(&tokens[range], &self.within_reach, role);
            if items.is_empty() { Err(fault) } else { Ok(settled(items)) }
        })
    }
}
