//! Tab completion: verbs first, then the words of what is within reach, or after `go to` the names of rooms.

use std::collections::BTreeSet;

use super::View;
use super::dialogue::Parser;
use super::tokens::{spell, tokenise};
use super::words_file::Particle;
use crate::base::lang::Lang;
use crate::base::lang::words::{fold, is_unspaced};
use crate::world::RoomId;

const SENTENCE_ENDS: [char; 3] = ['.', ';', '。'];

fn after_last(line: &str, marks: &[char]) -> usize {
    line.rmatch_indices(marks).next().map_or(0, |(at, mark)| at + mark.len())
}

impl Parser {
    /// As [`Parser::completions`], with the whole names of rooms. `None` unless the line is a `go to` that one of them could end.
    pub fn room_completions(
        &self,
        scene: View,
        lang: Lang,
        line: &str,
        rooms: impl FnOnce() -> Vec<RoomId>,
    ) -> Option<(usize, Vec<String>)> {
        const LONGEST_VERB: usize = 32;
        let (sentence, vocabulary) = (after_last(line, &SENTENCE_ENDS), &self.vocabulary);
        let word_ends =
            line[sentence..].char_indices().take(LONGEST_VERB).filter(|&(_, c)| c == ' ' || is_unspaced(c));
        let start = word_ends
            .map(|(at, c)| sentence + at + c.len_utf8())
            .filter(|&end| {
                let tokens = tokenise(&line[sentence..end]);
                vocabulary.particle(Particle::GoTo).prefixes(&tokens).any(|length| {
                    tokens[length..].is_empty()
                        || vocabulary.particle(Particle::Article).is(&tokens[length..])
                })
            })
            .last()?;
        let typed = fold(&line[start..]);
        let fits = |name: &String| {
            name.match_indices(&*typed)
                .any(|(at, _)| at == 0 || name[..at].ends_with(|c| c == ' ' || is_unspaced(c)))
        };
        let others = rooms()
            .into_iter()
            .filter(|&room| room != scene.here())
            .filter_map(|room| scene.world.room(room));
        let names = others.map(|room| spell(&tokenise(scene.variant_name(&room.description).plain(lang))));
        let names: BTreeSet<String> = names.filter(fits).collect();
        (!names.is_empty()).then(|| (start, Vec::from_iter(names)))
    }

    /// The byte offset in the line from which to replace, and the words that could stand there.
    pub fn completions(&self, scene: View, lang: Lang, line: &str) -> (usize, Vec<String>) {
        let sentence = after_last(line, &SENTENCE_ENDS);
        let word = after_last(line, &[' ', ',']).max(sentence);
        let earlier = tokenise(&line[sentence..word]);
        let ends_with =
            |particle| self.vocabulary.particle(particle).0.iter().any(|phrase| earlier.ends_with(phrase));
        let starts_command = earlier.is_empty() || ends_with(Particle::Then) || ends_with(Particle::Go);

        let names = || {
            let names = scene
                .within_reach()
                .into_iter()
                .map(|item| scene.variant_name(&scene.world.items[item].description).plain(lang));
            names.flat_map(str::split_whitespace).map(|word| fold(word).into_owned()).collect::<Vec<_>>()
        };
        let first_words = self.vocabulary.first_words(scene, Some(lang));
        // Chinese has no space after the verb.
        let glued_verb = first_words
            .iter()
            .filter(|verb| verb.ends_with(is_unspaced) && line[word..].starts_with(*verb))
            .map(String::len)
            .max();
        let (start, mut words) = match glued_verb {
            Some(length) if starts_command => (word + length, names()),
            _ if starts_command => (word, first_words),
            _ => (word, names()),
        };
        let typed = fold(&line[start..]);
        words.retain(|word| word.starts_with(&*typed) && !word.contains(' '));
        words.sort_unstable();
        words.dedup();
        (start, words)
    }
}
