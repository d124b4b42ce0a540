//! Tab completion: verbs first, then the words of what is within reach.

use super::dialogue::Parser;
use super::vocabulary::Particle;
use crate::engine::{IndexedState, Scene};
use crate::lang::Lang;
use crate::lang::words::{fold, is_unspaced};

/// The byte offset in the line from which to replace, and the words that could stand there.
pub fn completions(
    parser: &Parser,
    scene: Scene<IndexedState>,
    lang: Lang,
    line: &str,
) -> (usize, Vec<String>) {
    let after = |at: Option<(usize, &str)>| at.map_or(0, |(at, mark)| at + mark.len());
    let sentence = after(line.rmatch_indices(['.', ';', '。']).next());
    let word = after(line.rmatch_indices([' ', ',']).next()).max(sentence);
    let earlier = super::tokens::tokenise(&line[sentence..word]);
    let ends_with =
        |particle| parser.vocabulary.particle(particle).0.iter().any(|phrase| earlier.ends_with(phrase));
    let starts_command = earlier.is_empty() || ends_with(Particle::Then) || ends_with(Particle::Go);

    let names = || {
        let names = scene
            .within_reach()
            .into_iter()
            .map(|item| scene.variant_name(&scene.world.items[item].description).plain(lang));
        names.flat_map(str::split_whitespace).map(|word| fold(word).into_owned()).collect::<Vec<_>>()
    };
    let first_words = parser.vocabulary.first_words(scene, Some(lang));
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
