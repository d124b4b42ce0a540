//! Cuts a line into commands, sparing the names of saves.

use super::dialogue::{Command, Parser};
use super::tokens::{spell, tokenise};
use super::vocabulary::Particle;
use crate::engine::Action;
use crate::lang::words::{fold, is_unspaced};
use crate::world::World;

impl Parser {
    /// Cuts a line into its commands, at `.`, `;` and `then`.
    pub fn chain(&self, world: &World, line: &str) -> Vec<String> {
        if Action::from_canonical(world, &fold(line)).is_some() {
            return vec![line.to_owned()];
        }
        let mut commands = Vec::new();
        let mut rest = line;
        while !rest.is_empty() {
            let is_filing = self.filing(rest).is_some();
            let ends_here = |&(at, mark): &(usize, &str)| {
                let is_title = || {
                    self.vocabulary
                        .particle(Particle::Title)
                        .is(&tokenise(rest[..at].rsplit(' ').next().unwrap_or_default()))
                };
                // A full stop inside the name of a save belongs to the name.
                let is_inside_name = is_filing
                    && (rest[at + mark.len()..].starts_with(|c: char| !c.is_whitespace())
                        || rest[..at].ends_with('.'));
                mark != "." || !is_inside_name && !is_title()
            };
            let (at, mark) =
                rest.match_indices(['.', '。', ';', '；']).find(ends_here).unwrap_or((rest.len(), ""));
            self.split_at_then(rest[..at].trim(), &mut commands);
            rest = rest[at + mark.len()..].trim_start();
        }
        commands
    }

    fn split_at_then(&self, sentence: &str, commands: &mut Vec<String>) {
        let tokens = tokenise(sentence);
        let mut rest = &tokens[..];
        while let Some(then) = self.vocabulary.particle(Particle::Then).find(rest) {
            commands.extend((then.start > 0).then(|| spell(&rest[..then.start])));
            rest = &rest[then.end..];
        }
        let last = if rest.len() == tokens.len() { sentence.to_owned() } else { spell(rest) };
        commands.extend(Some(last).filter(|last| !last.is_empty()));
    }

    /// `save` or `load`, whose name is kept as it was typed.
    pub(super) fn filing(&self, text: &str) -> Option<Command> {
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
