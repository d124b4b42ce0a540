//! The `# position:` line, which records where a log's moves led.

use std::collections::BTreeSet;
use std::fmt;

use serde::Deserialize;

use crate::base::lang::words::{fold, quotable};
use crate::base::lang::{Msg, say};
use crate::play::session::core::{Outcome, Session};
use crate::world::Place;

pub const PREFIX: &str = "# position: ";

/// Where a game stands, in terms that outlast edits to its world's texts. It displays as a line of a log.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Position {
    pub(crate) moves: usize,
    room: String,
    score: i64,
    outcome: String,
    /// Ids, with those of the things inside.
    carrying: BTreeSet<String>,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { moves, room, score, outcome, carrying } = self;
        let carrying = Vec::from_iter(carrying);
        writeln!(
            f,
            "{PREFIX}(moves: {moves}, room: {room:?}, score: {score}, outcome: {outcome:?}, carrying: {carrying:?})"
        )
    }
}

impl Session {
    /// Where the game stands. A log that holds this is checked against it when it is played.
    pub fn position(&self) -> Position {
        let (mut carrying, mut places) = (BTreeSet::new(), vec![Place::Held, Place::Worn]);
        while let Some(place) = places.pop() {
            for &item in self.scene().state.contents(place) {
                carrying.insert(self.world.items[item].id.to_string());
                places.push(Place::Item(item));
            }
        }
        let outcome = if self.is_over() { self.outcome() } else { Outcome::Playing };
        Position {
            moves: self.moves(),
            room: self.room().into_owned(),
            score: self.score(),
            outcome: outcome.to_string(),
            carrying,
        }
    }

    /// How the game differs from what was recorded, in words for the player. `None` if it does not.
    pub(crate) fn differences_from(&self, saved: &Position) -> Option<String> {
        let (now, world, lang, narrator) = (self.position(), &*self.world, self.lang, self.narrator());
        let mut found = Vec::new();
        if fold(&now.room) != fold(&saved.room) {
            let room = world.rooms().entries().find(|(_, room)| *room.id == *saved.room);
            let then = room.map_or_else(|| quotable(&saved.room), |(id, _)| narrator.room_label(id));
            found.push(say!(lang, OtherRoom, now = narrator.room_label(self.scene().here()), then = then));
        }
        for (these, those, message) in [(saved, &now, Msg::ItemsLost), (&now, saved, Msg::ItemsGained)] {
            let those: BTreeSet<_> = those.carrying.iter().map(|id| fold(id)).collect();
            let name = |id: &String| match world.item_ids.get(&*fold(id)) {
                Some(&item) => narrator.name(item).into_owned(),
                None => quotable(id),
            };
            let names: Vec<String> =
                these.carrying.iter().filter(|id| !those.contains(&fold(id))).map(name).collect();
            if !names.is_empty() {
                found.push(message.fill(lang, &[("items", &Msg::And.join(lang, names))]));
            }
        }
        if now.score != saved.score {
            found.push(say!(lang, OtherScore, now = now.score, then = saved.score));
        }
        if now.outcome != saved.outcome {
            found.push(match self.outcome() {
                Outcome::Won => say!(lang, NowWon),
                Outcome::Lost => say!(lang, NowLost),
                Outcome::Playing | Outcome::Quit => say!(lang, NowNotOver),
            });
        }
        (!found.is_empty()).then(|| found.join(Msg::Semicolon.text(lang)))
    }
}
