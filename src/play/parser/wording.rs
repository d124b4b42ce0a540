//! Turns a command back into words that a player might type.

use super::dialogue::Parser;
use super::words_file::{Meta, Sense};
use crate::base::lang::words::is_unspaced;
use crate::base::lang::{Lang, Msg};
use crate::world::{Piece, Shape, Verb, World};

impl Parser {
    pub fn word_for(&self, meta: Meta, lang: Lang) -> &'static str {
        let mut words = self.vocabulary.command_words.iter();
        words.find(|entry| (entry.0, entry.1) == (lang, Some(meta))).map_or("", |entry| entry.2)
    }

    /// The phrasings in the language that have this shape, the best first. There is at least one.
    pub fn wordings(&self, world: &World, verb: Verb, shape: Shape, lang: Lang) -> Vec<Vec<Piece>> {
        let fits = |pieces: &Vec<Piece>| {
            let slots = [Piece::Item, Piece::Second, Piece::Topic, Piece::Direction]
                .map(|slot| pieces.contains(&slot));
            slots == [shape.items() > 0, shape.items() > 1, shape.has_topic(), false]
        };
        let is_spoken = |words: &str| words.contains(is_unspaced) == (lang == Lang::TraditionalChinese);
        let grammar = world.grammar.iter().filter(|(known, _)| *known == verb).map(|(_, line)| line.clone());
        let grammar = grammar.filter(|line| line.iter().filter_map(Piece::words).all(is_spoken));
        let written =
            self.vocabulary.written.iter().filter(|entry| (entry.0, entry.1) == (lang, Sense::Verb(verb)));
        let mut wordings: Vec<_> =
            written.map(|entry| pieces(entry.2, "")).chain(grammar).filter(fits).collect();
        let own = world.verb_words.iter().filter(|(known, _)| *known == verb);
        let own = own.flat_map(|(_, words)| words.all().flatten()).map(String::as_str);
        let id = world.verb_id(verb);
        let phrasing = match shape {
            Shape::Nothing => "V",
            Shape::Item => "V X",
            Shape::Topic => "V T",
            Shape::TwoItems => Msg::SuggestWith.text(lang),
            Shape::ItemAndTopic => Msg::SuggestAbout.text(lang),
        };
        let words = [id].into_iter().chain(own).filter(|word| is_spoken(word)).chain([id]);
        wordings.extend(words.map(|word| pieces(phrasing, word)));
        wordings
    }
}

/// Reads the notation of `words.ron`, keeping the first of each set of alternatives.
pub fn pieces(written: &str, verb: &str) -> Vec<Piece> {
    let piece = |element: &str| match element {
        "X" => Piece::Item,
        "Y" => Piece::Second,
        "T" => Piece::Topic,
        "V" => Piece::Words(verb.replace('_', " ")),
        words => Piece::Words(words.split('/').next().unwrap_or(words).replace('_', " ")),
    };
    written.split(' ').map(piece).collect()
}

/// The phrase with its item, second item and topic filled in. Those that are empty are left out.
pub fn spell_out(pieces: &[Piece], [item, second, topic]: [&str; 3]) -> String {
    let words = pieces.iter().map(|piece| match piece {
        Piece::Words(words) => words,
        Piece::Item => item,
        Piece::Second => second,
        Piece::Topic => topic,
        Piece::Direction => "",
    });
    words.filter(|words| !words.is_empty()).fold(String::new(), |line, words| {
        let is_joined =
            line.is_empty() || line.ends_with(is_unspaced) || words.starts_with(is_unspaced) || words == "…";
        line + if is_joined { "" } else { " " } + words
    })
}
