//! Each language's `words.ron`, and the meanings that it gives words for.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::base::lang::Lang;
use crate::world::{Direction, Shape, Stock, Verb};

/// A command that is not itself a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Meta {
    Look,
    Inventory,
    Me,
    Score,
    Map,
    Path,
    Hint,
    Help,
    Undo,
    Restart,
    Quit,
    /// Gets out of something, or else out of the game.
    Exit,
    Stand,
    Again,
    Back,
    Yes,
    No,
    Verbose,
    Brief,
    About,
    Version,
    Script,
    Unscript,
    Trace,
    State,
}

impl Meta {
    /// Whether the command leaves the game unchanged, and so may appear in a log.
    pub fn only_tells(self) -> bool {
        use Meta::*;
        matches!(
            self,
            Look | Inventory | Me | Score | Map | Path | Hint | Help | Verbose | Brief | About | Version
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Particle {
    Save,
    Load,
    Oops,
    Go,
    GoTo,
    LookTowards,
    Me,
    Complement,
    Fronting,
    /// A direction that is not on the compass.
    Relative,
    /// A common verb that means nothing unless a world says so.
    OtherVerb,
    Article,
    /// "This", "that" or "one", before a measure word.
    Pointer,
    /// What stands between a number and a noun.
    Measure,
    /// The room that the player is in, whatever its name.
    Here,
    /// The direction "out", unless the player is in or on something.
    GetOut,
    All,
    Except,
    And,
    Then,
    /// Joins two commands, if what follows is one.
    AndThen,
    It,
    Him,
    Them,
    /// A full stop after one of these does not end a command.
    Title,
    /// Politeness and the like, which is left out if a command makes no sense with it.
    Filler,
    Ordinal,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordsFile<'a> {
    #[serde(borrow)]
    pub directions: BTreeMap<Direction, &'a str>,
    pub commands: BTreeMap<Meta, &'a str>,
    pub particles: BTreeMap<Particle, &'a str>,
    pub senses: BTreeMap<Sense, Vec<&'a str>>,
    pub walks: BTreeMap<Walk, Vec<&'a str>>,
    pub verbs: BTreeMap<Verb, Vec<&'a str>>,
    pub stock: BTreeMap<Stock, Vec<&'a str>>,
    pub last_resorts: BTreeMap<Verb, Vec<&'a str>>,
    pub world_verbs: BTreeMap<Shape, Vec<&'a str>>,
}

pub fn words_text(lang: Lang) -> &'static str {
    match lang {
        Lang::English => include_str!("../../../locales/en/words.ron"),
        Lang::TraditionalChinese => include_str!("../../../locales/zh-TW/words.ron"),
    }
}

pub fn words_file(lang: Lang) -> WordsFile<'static> {
    // A test proves that both files parse and are complete.
    ron::from_str(words_text(lang)).unwrap_or_default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Sense {
    Verb(Verb),
    /// Getting into an item, or going by way of it.
    Enter,
    /// Getting into or onto an item, which need not be named.
    Sit,
    /// Examining, or opening a container that is closed.
    LookIn,
    /// Putting on a surface that goes without saying.
    Hang,
    /// Getting into a vehicle, and going somewhere in it.
    Ride,
    /// Asking a person to do something, which is asking them about it.
    Order,
}

/// A walk whose object is not within reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Walk {
    /// Out of the room that is named.
    Leave,
    /// After someone who has left.
    Follow,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::BUILT_IN_VERBS;

    #[test]
    fn every_language_has_words_for_everything() {
        for file in Lang::ALL.map(words_file) {
            assert_eq!(file.directions.len(), Direction::CLOCKWISE.len());
            assert_eq!(file.commands.len(), Meta::State as usize + 1);
            assert_eq!(file.particles.len(), Particle::Ordinal as usize + 1);
            assert_eq!(file.verbs.len(), BUILT_IN_VERBS.len() - 1, "every verb but `go`");
            assert_eq!(file.stock.len(), Stock::ALL.len() - 1, "every stock verb but `enter`");
            assert_eq!(file.senses.len(), 6);
            assert_eq!(file.walks.len(), Walk::Follow as usize + 1);
        }
    }
}
