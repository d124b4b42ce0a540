//! Phrasings such as `put X in/on Y`, and matching them against tokens.

use std::ops::Range;

use super::tokens::{Phrase, tokenise};
use crate::world::Piece;

/// Ways to say one thing, longest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Synonyms(pub Vec<Phrase>);

impl Synonyms {
    /// Reads `a/b/c_d`.
    pub fn parse(written: &str) -> Synonyms {
        Synonyms::of(written.split('/').map(|words| tokenise(&words.replace('_', " "))))
    }

    pub fn of(phrases: impl IntoIterator<Item = Phrase>) -> Synonyms {
        let mut phrases: Vec<Phrase> = phrases.into_iter().filter(|phrase| !phrase.is_empty()).collect();
        phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
        Synonyms(phrases)
    }

    /// The lengths of the synonyms that the tokens start with.
    pub fn prefixes(&self, tokens: &[String]) -> impl Iterator<Item = usize> {
        self.0.iter().filter(|phrase| tokens.starts_with(phrase)).map(Vec::len)
    }

    /// The longest of those.
    pub fn prefix(&self, tokens: &[String]) -> Option<usize> {
        self.prefixes(tokens).next()
    }

    pub fn is(&self, tokens: &[String]) -> bool {
        self.0.iter().any(|phrase| phrase == tokens)
    }

    /// Where the first one stands among the tokens.
    pub fn find(&self, tokens: &[String]) -> Option<Range<usize>> {
        (0..tokens.len()).find_map(|at| self.prefix(&tokens[at..]).map(|length| at..at + length))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    First,
    Second,
    Topic,
    Direction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Element {
    Words(Synonyms),
    Slot(Slot),
}

/// The tokens that fill each slot.
pub type Filling = [Option<Range<usize>>; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(pub Vec<Element>);

impl Pattern {
    /// `verb` is what `V` stands for.
    pub fn parse(written: &str, verb: &Synonyms) -> Pattern {
        let element = |word| match word {
            "X" => Element::Slot(Slot::First),
            "Y" => Element::Slot(Slot::Second),
            "T" => Element::Slot(Slot::Topic),
            "D" => Element::Slot(Slot::Direction),
            "V" => Element::Words(verb.clone()),
            words => Element::Words(Synonyms::parse(words)),
        };
        Pattern(written.split(' ').map(element).collect())
    }

    /// Where the line starts with the verb's `id`, any of its `words` will do.
    pub fn of_grammar(pieces: &[Piece], id: &[String], words: &Synonyms) -> Pattern {
        let element = |(position, piece): (usize, &Piece)| match piece {
            Piece::Item => Some(Element::Slot(Slot::First)),
            Piece::Second => Some(Element::Slot(Slot::Second)),
            Piece::Topic => Some(Element::Slot(Slot::Topic)),
            Piece::Direction => Some(Element::Slot(Slot::Direction)),
            Piece::Words(written) => {
                let tokens = tokenise(written);
                let synonyms = match tokens.strip_prefix(id).filter(|_| position == 0) {
                    Some(rest) => Synonyms::of(words.0.iter().map(|word| [word, rest].concat())),
                    None => Synonyms::of([tokens]),
                };
                (!synonyms.0.is_empty()).then_some(Element::Words(synonyms))
            }
        };
        Pattern(pieces.iter().enumerate().filter_map(element).collect())
    }

    pub fn slots(&self) -> usize {
        self.0.iter().filter(|element| matches!(element, Element::Slot(_))).count()
    }

    pub fn openings(&self) -> &[Phrase] {
        match self.0.first() {
            Some(Element::Words(words)) => &words.0,
            _ => &[],
        }
    }

    /// The same phrasing broken off early, so that the parser can ask for the rest.
    pub fn unfinished(&self) -> Vec<Pattern> {
        let lengths: &[usize] = match self.0[..] {
            [_, Element::Slot(Slot::First | Slot::Topic)] => &[1],
            [_, Element::Slot(Slot::First), Element::Slot(Slot::Direction)] => &[1, 2],
            [_, Element::Slot(Slot::First | Slot::Topic), _, Element::Slot(_)] => &[1, 2, 3],
            _ => &[],
        };
        lengths.iter().map(|&length| Pattern(self.0[..length].to_vec())).collect()
    }

    /// Every way in which the tokens fit.
    pub fn fillings(&self, tokens: &[String]) -> Vec<Filling> {
        let mut found = Vec::new();
        fit(&self.0, tokens, 0, &mut Filling::default(), &mut found);
        found
    }
}

fn fit(elements: &[Element], tokens: &[String], at: usize, filling: &mut Filling, found: &mut Vec<Filling>) {
    // More than anyone means, and few enough that a line of one repeated word stays cheap.
    const MOST_FILLINGS: usize = 16;
    match elements.split_first() {
        _ if found.len() == MOST_FILLINGS => {}
        None if at == tokens.len() => found.push(filling.clone()),
        None => {}
        Some((Element::Words(words), rest)) => {
            for length in words.prefixes(&tokens[at..]) {
                fit(rest, tokens, at + length, filling, found);
            }
        }
        Some((&Element::Slot(slot), rest)) => {
            let earliest = if rest.is_empty() { tokens.len().max(at + 1) } else { at + 1 };
            for end in earliest..=tokens.len() {
                filling[slot as usize] = Some(at..end);
                fit(rest, tokens, end, filling, found);
            }
        }
    }
}
