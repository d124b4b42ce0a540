//! Cuts a line into commands, sparing the names of saves.

use super::dialogue::Parser;
use super::parsed::Command;
use super::places::Destination;
use super::spelling::Characters;
use super::tokens::{Phrase, spell, tokenise};
use super::vocabulary::Rank;
use super::words_file::{Meta, Particle};
use crate::base::lang::words::{fold, is_unspaced};
use crate::engine::{Action, IndexedState, Scene};
use crate::world::World;

impl Parser {
    /// Cuts a line into its commands, at `.`, `;` and `then`.
    pub fn chain(&self, world: &World, line: &str) -> Vec<String> {
        if Action::from_canonical(world, &fold(line)).is_some() || Destination::by_id(line).is_some() {
            return vec![line.to_owned()];
        }
        let mut commands = Vec::new();
        let mut rest = line;
        while !rest.is_empty() {
            let has_save_name = self.save_or_load(rest).is_some();
            let ends_here = |&(at, mark): &(usize, &str)| {
                let last_word = || tokenise(rest[..at].rsplit(' ').next().unwrap_or_default());
                let is_title = || self.vocabulary.particle(Particle::Title).is(&last_word());
                // A full stop inside the name of a save belongs to the name.
                let is_inside_name = has_save_name
                    && (rest[at + mark.len()..].starts_with(|c: char| !c.is_whitespace())
                        || rest[..at].ends_with('.'));
                let is_decimal = rest[..at].ends_with(|c: char| c.is_ascii_digit())
                    && rest[at + mark.len()..].starts_with(|c: char| c.is_ascii_digit());
                mark != "." || !is_inside_name && !is_decimal && !is_title()
            };
            let (at, mark) =
                rest.match_indices(['.', '。', ';', '；']).find(ends_here).unwrap_or((rest.len(), ""));
            let sentence = rest[..at].trim();
            if has_save_name || !sentence.contains(is_unspaced) {
                self.split_at_then(sentence, &mut commands);
            } else {
                let characters = self.characters.get_or_init(|| Characters::of(world));
                self.split_at_then(&characters.traditional(sentence), &mut commands);
            }
            rest = rest[at + mark.len()..].trim_start();
        }
        commands
    }

    fn split_at_then(&self, sentence: &str, commands: &mut Vec<String>) {
        let tokens = tokenise(sentence);
        let mut rest = &tokens[..];
        while let Some(then) = self.vocabulary.particle(Particle::Then).find(rest) {
            if then.start > 0 {
                commands.push(spell(&rest[..then.start]));
            }
            rest = &rest[then.end..];
        }
        let last = if rest.len() == tokens.len() { sentence.to_owned() } else { spell(rest) };
        if !last.is_empty() {
            commands.push(last);
        }
    }

    /// Cuts `take lamp and go north` in two. Whether a word after `and` starts a command depends on what is within
    /// reach, so this is asked only when the command's turn has come.
    pub fn split_at_and(&self, scene: Scene<IndexedState>, text: &str) -> Option<[String; 2]> {
        let is_one_word = text.bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_one_word
            || Action::from_canonical(scene.world, &fold(text)).is_some()
            || self.save_or_load(text).is_some()
        {
            return None;
        }
        let (vocabulary, tokens) = (&*self.vocabulary, tokenise(text));
        let and = vocabulary.particle(Particle::AndThen);
        let starts_a_command = |rest: &[String]| {
            vocabulary.direction(rest).is_some()
                || matches!(vocabulary.commands.get(rest), Some(Meta::Look | Meta::Inventory))
                || rest.len() > 1
                    && vocabulary.starting_with(&rest[0]).any(|phrasing| {
                        phrasing.rank == Rank::Whole && !phrasing.pattern.fillings(rest).is_empty()
                    })
        };
        let is_inside_a_topic = |at: usize| {
            let starts = |topic: &Phrase| (at + 1).saturating_sub(topic.len())..at;
            let mut topics = vocabulary.topics.keys();
            topics.any(|topic| starts(topic).any(|start| tokens[start..].starts_with(topic)))
        };
        (1..tokens.len()).find_map(|at| {
            let rest = &tokens[at + and.prefix(&tokens[at..])?..];
            let next = &rest[..and.find(rest).map_or(rest.len(), |joint| joint.start)];
            let is_cut = !next.is_empty()
                && starts_a_command(next)
                && !self.nouns(scene).names_something(&rest[..1])
                && !is_inside_a_topic(at);
            is_cut.then(|| [spell(&tokens[..at]), spell(rest)])
        })
    }

    /// `save` or `load`, whose name is kept as it was typed.
    pub fn save_or_load(&self, text: &str) -> Option<Command> {
        let name_after = |particle| {
            self.vocabulary.particle(particle).0.iter().find_map(|phrase| {
                text.get(..phrase[0].len()).filter(|start| start.eq_ignore_ascii_case(&phrase[0]))?;
                let word = spell(phrase);
                let name =
                    text.get(word.len()..).filter(|_| text[..word.len()].eq_ignore_ascii_case(&word))?;
                let is_whole_word =
                    name.is_empty() || name.starts_with(char::is_whitespace) || word.ends_with(is_unspaced);
                is_whole_word.then(|| Some(name.trim().to_owned()).filter(|name| !name.is_empty()))
            })
        };
        name_after(Particle::Save)
            .map(Command::Save)
            .or_else(|| name_after(Particle::Load).map(Command::Load))
    }
}
