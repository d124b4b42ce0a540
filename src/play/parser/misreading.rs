//! What to try, and what to say, when a line fits no phrasing as it stands.

use super::nouns::{Fault, Nouns};
use super::parsed::Complaint;
use super::spelling::correction;
use super::tokens::{COMMA, Phrase, spell};
use super::vocabulary::Vocabulary;
use super::words_file::{Particle, Sense};
use crate::base::lang::words::is_unspaced;
use crate::world::{Item, Verb};

impl Vocabulary {
    /// The same Chinese command with its object after the verb, or without the verb's complement.
    pub fn rewordings(&self, tokens: &[String]) -> Vec<Phrase> {
        const LONGEST_VERB: usize = 4;
        if !tokens.last().is_some_and(|token| token.starts_with(is_unspaced)) {
            return Vec::new();
        }
        let complements = self.particle(Particle::Complement);
        let mut lines = vec![tokens.to_vec()];
        lines.extend(
            complements.0.iter().filter_map(|ending| tokens.strip_suffix(&ending[..])).map(Vec::from),
        );
        for at in 1..=LONGEST_VERB.min(tokens.len()) {
            for length in complements.prefixes(&tokens[at..]) {
                lines.push([&tokens[..at], &tokens[at + length..]].concat());
            }
        }
        let turned: Vec<Phrase> = lines
            .iter()
            .flat_map(|line| {
                let rest = &line[self.particle(Particle::Fronting).prefix(line).unwrap_or(0)..];
                (rest.len().saturating_sub(LONGEST_VERB).max(1)..rest.len())
                    .map(|verb| [&rest[verb..], &rest[..verb]].concat())
            })
            .collect();
        lines.into_iter().skip(1).chain(turned).filter(|line| !line.is_empty()).collect()
    }
}

impl Nouns<'_> {
    /// In a world with no items, what a verb that needs one is told.
    pub fn without_items(&self, tokens: &[String]) -> Option<Complaint> {
        let mut opened = self
            .vocabulary
            .starting_with(&tokens[0])
            .filter(|phrasing| phrasing.pattern.openings().iter().any(|opening| tokens.starts_with(opening)));
        let looks = |sense| matches!(sense, Sense::Verb(Verb::Examine | Verb::Read) | Sense::LookIn);
        let first = opened.next()?;
        if looks(first.sense) || opened.any(|phrasing| looks(phrasing.sense)) {
            return Some(Complaint::NothingMore);
        }
        let walks = self.vocabulary.particle(Particle::Go).prefix(tokens).is_some();
        (self.scene.world.is_maze() && !walks).then_some(Complaint::OnlyWalking)
    }

    pub fn unknown(&self, tokens: &[String]) -> Fault {
        let (vocabulary, is_maze) = (self.vocabulary, self.scene.world.is_maze());
        if let Some(length) = vocabulary.bare_verb(tokens).filter(|_| !is_maze) {
            return (Complaint::TakesNoObject(spell(&tokens[..length])), 0..length);
        }
        let after_go =
            vocabulary.particle(Particle::Go).prefixes(tokens).find(|&length| length < tokens.len());
        let start = after_go.unwrap_or(0);
        if start == 0 && self.names_something(tokens) && vocabulary.starting_with(&tokens[0]).next().is_none()
        {
            let end = if tokens[0].starts_with(is_unspaced) { tokens.len() } else { 1 };
            return (Complaint::LacksVerb(spell(tokens)), 0..end);
        }
        if let Some(length) = vocabulary.particle(Particle::OtherVerb).prefix(tokens) {
            let verb = spell(&tokens[..length]);
            return (if is_maze { Complaint::OnlyWalking } else { Complaint::NeedlessVerb(verb) }, 0..length);
        }
        let first = std::slice::from_ref(&tokens[start]);
        let is_verb = !is_maze && vocabulary.starting_with(&first[0]).next().is_some();
        if is_verb
            || vocabulary.direction(first).is_some()
            || vocabulary.commands.contains_key(first)
            || vocabulary.particle(Particle::Go).is(first)
        {
            return (Complaint::Muddled, start..start + 1);
        }
        // `cook, wait`, with no cook here
        let has_people = || self.scene.world.items.iter().any(Item::is_person);
        let address = tokens.iter().position(|token| token == COMMA).filter(|&end| end > 0 && has_people());
        if let Some(end) = address.filter(|&end| !self.names_something(&tokens[..end])) {
            return self.not_here(tokens, 0..end);
        }
        let wrong = start..if first[0].starts_with(is_unspaced) { tokens.len() } else { start + 1 };
        let word = spell(&tokens[wrong.clone()]);
        let suggestion = correction(&word, vocabulary.first_words(self.scene, None));
        (Complaint::UnknownWord { word, suggestion }, wrong)
    }
}
