//! The words that name an item or a room, and how well a phrase fits them.

use super::tokens::{Phrase, tokenise};
use crate::world::{Description, Item, Text};

/// The words for one item, in every language.
#[derive(Clone, Default)]
pub struct ItemWords {
    names: Vec<Phrase>,
    extras: Vec<Phrase>,
    pub tokens: Phrase,
}

impl ItemWords {
    pub fn of(item: &Item) -> ItemWords {
        let mut words = ItemWords {
            extras: item.words.all().flatten().map(|word| tokenise(word)).collect(),
            ..ItemWords::default()
        };
        words.tokens = words.extras.concat();
        words.add_name(&item.description.name);
        words
    }

    pub fn add_name(&mut self, name: &Text) {
        for tokens in name.wordings.all().map(|wording| tokenise(&wording.all_words())) {
            let halves = tokens
                .iter()
                .filter(|token| token.contains(['-', '_', '\'']))
                .flat_map(|token| token.split(['-', '_', '\'']));
            self.tokens.extend(tokens.iter().cloned().chain(halves.map(String::from)));
            self.names.push(tokens);
        }
    }

    /// Whether the phrase could be all that the player calls the item: "jar" or "cream" for a jar of cream.
    pub fn is_named_by(&self, phrase: &[String]) -> bool {
        self.fit(phrase)
            .is_some_and(|fit| fit >= Fit::Noun || self.names.iter().any(|name| name.last() == phrase.last()))
    }

    /// Whether one of the item's names or words stands whole in the phrase.
    pub fn is_mentioned_in(&self, phrase: &[String]) -> bool {
        let mut names = self.names.iter().chain(&self.extras).filter(|name| !name.is_empty());
        names.any(|name| phrase.windows(name.len()).any(|run| run == name))
    }

    pub fn fit(&self, phrase: &[String]) -> Option<Fit> {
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
pub enum Fit {
    OtherWords,
    Noun,
    WholeName,
}

/// The usual name, and that of each variant.
pub fn all_names(description: &Description) -> impl Iterator<Item = &Text> {
    description.variants.iter().filter_map(|variant| variant.name.as_ref()).chain([&description.name])
}
