//! Lines that name a room, a direction or someone to follow, where an item was to be expected.

use super::View;
use super::dialogue::Parser;
use super::draft::{Draft, Noun};
use super::implicit_actions::enter_or_exit;
use super::item_words::Fit;
use super::nouns::{Fault, Role};
use super::parsed::{Command, Complaint, Parsed, act};
use super::places::Destination;
use super::spelling::correction;
use super::tokens::spell;
use super::words_file::{Meta, Particle, Sense, Walk};
use crate::engine::{Action, has_rule_for, typed_for};
use crate::world::{Direction, ItemId, Stock, Trait, Verb};

/// What the phrasings of verbs made of the line. `None` if none of them fits.
type Reading = Option<Result<Draft, Fault>>;

impl Parser {
    pub(super) fn about_places(&self, scene: View, tokens: &[String], reading: &Reading) -> Option<Parsed> {
        let draft = reading.as_ref().and_then(|reading| reading.as_ref().ok());
        if draft.is_none_or(|draft| draft.sense == Sense::Enter)
            && let Some(walk) = self.entering_room(scene, tokens)
        {
            return Some(act(walk));
        }
        if draft.is_some() {
            return None;
        }

        let vocabulary = &*self.vocabulary;
        let after = |particle| {
            let lengths = vocabulary.particle(particle).prefixes(tokens);
            lengths.map(|length| &tokens[length..]).filter(|rest| !rest.is_empty())
        };
        let is_relative = |words: &[String]| vocabulary.particle(Particle::Relative).is(words);
        let here_after =
            |sense| vocabulary.objects(sense, tokens).find(|words| self.names_here(scene, words));
        let has_rooms = !scene.world.is_grid();
        let command = if let Some(way) =
            after(Particle::LookTowards).find_map(|rest| vocabulary.directions.get(rest))
        {
            Command::LookTowards(*way)
        } else if is_relative(tokens)
            || after(Particle::Go).any(is_relative)
            || tokens.len() == 2 && is_relative(&tokens[1..])
        {
            return Some(Parsed::Complaint(Complaint::NotCompass));
        } else if let Some(words) = after(Particle::GoTo).next().filter(|_| has_rooms) {
            Command::GoTo(self.destination(scene, words))
        } else if here_after(Sense::Verb(Verb::Examine)).is_some() {
            Command::Meta(Meta::Look)
        } else if here_after(Sense::Enter).is_some() {
            return Some(Parsed::Complaint(Complaint::AlreadyThere));
        } else if vocabulary.without_fillers(tokens) != tokens {
            return None;
        } else if let Some(words) =
            vocabulary.walk_objects(Walk::Follow, tokens).next().filter(|_| !scene.world.items.is_empty())
        {
            return Some(self.following(scene, words));
        } else if let Some(words) = after(Particle::Go).next()
            && has_rooms
            && reading.is_none()
            && !self.starts_like_a_direction(words)
        {
            Command::GoTo(self.destination(scene, words))
        } else {
            let has_menus = || scene.world.items.iter().any(|item| !item.choices.is_empty());
            Command::Choose(spell(tokens).parse().ok().filter(|_| has_menus())?)
        };
        Some(Parsed::Command(command))
    }

    /// `leave hut`, in the hut. Scenery of the same name does not count, unless a rule is about leaving it.
    pub(super) fn leaving(&self, scene: View, tokens: &[String], reading: &Reading) -> Option<Parsed> {
        self.vocabulary.walk_objects(Walk::Leave, tokens).find(|words| self.names_here(scene, words))?;
        let Some(Ok(draft)) = reading else { return Some(leaving_room(scene)) };
        let (Sense::Verb(verb), item) = (draft.sense, draft.items.first().and_then(Noun::settled)?) else {
            return None;
        };
        let is_scenery = !scene.world.items[item].is_portable() && !scene.world.items[item].is_enterable();
        (is_scenery && !has_rule_for(scene, Action::on(verb, item).phrase())).then(|| leaving_room(scene))
    }

    /// Which of those who have left is to be followed. The last to leave comes last.
    pub fn followed(&self, scene: View, destination: &Destination, departed: &[ItemId]) -> Option<ItemId> {
        if destination.words.is_empty() {
            return departed.last().copied();
        }
        self.nouns(scene).matching(&destination.words, departed, Role::First(Sense::Verb(Verb::Talk))).pop()
    }

    fn destination(&self, scene: View, words: &[String]) -> Destination {
        let nouns = self.nouns(scene);
        let items = nouns.matching(words, &nouns.within_reach, Role::First(Sense::Enter));
        Destination {
            item: items.first().copied(),
            ..Destination::named(self.vocabulary.without_articles(words))
        }
    }

    fn following(&self, scene: View, words: &[String]) -> Parsed {
        let is = |particle| self.vocabulary.particle(particle).is(words);
        if is(Particle::Me) {
            return Parsed::Complaint(Complaint::Yourself);
        }
        let name =
            if [Particle::It, Particle::Him, Particle::Them].into_iter().any(is) { &[] } else { words };
        Parsed::Command(Command::GoTo(Destination { is_followed: true, ..self.destination(scene, name) }))
    }

    /// `enter kitchen`, where the kitchen is next door.
    fn entering_room(&self, scene: View, tokens: &[String]) -> Option<Action> {
        let names = self.vocabulary.objects(Sense::Enter, tokens);
        names.filter(|_| scene.world.is_mapped(scene.here())).find_map(|words| {
            let beyond = scene.choices().map(|(_, to, _)| to).collect();
            let destination = Destination::named(self.vocabulary.without_articles(words));
            let [room] = destination.best_of(scene, beyond)[..] else { return None };
            scene.choices().find(|&(_, to, _)| to == room).map(|(typed, ..)| Action::Go(typed))
        })
    }

    fn names_here(&self, scene: View, words: &[String]) -> bool {
        [words, self.vocabulary.without_articles(words)].into_iter().any(|words| {
            self.vocabulary.particle(Particle::Here).is(words)
                || Destination::named(words).fit(scene, scene.here()) >= Some(Fit::Noun)
        })
    }

    /// `go nrth` and `go north twice` are not about a room.
    fn starts_like_a_direction(&self, words: &[String]) -> bool {
        let names = self.vocabulary.direction_words.iter().map(|&(.., name)| name);
        self.vocabulary.directions.contains_key(&words[..1]) || correction(&spell(words), names).is_some()
    }
}

/// By the way out, or else by the only way that there is.
fn leaving_room(scene: View) -> Parsed {
    let out = typed_for(scene.world.behaviour(scene.here()), Direction::Out);
    let ways: Vec<Direction> = scene.choices().map(|(typed, ..)| typed).collect();
    let way = match ways[..] {
        [only] => only,
        _ if ways.contains(&out) => out,
        _ => return Parsed::Complaint(Complaint::NoOneWay),
    };
    // From a seat, `out` alone would only get up.
    let seat = scene
        .inside()
        .filter(|&seat| way == Direction::Out && !scene.world.items[seat].traits.has(Trait::Vehicle));
    let getting_up = seat.and_then(|seat| enter_or_exit(scene.world, Stock::Exit, seat));
    Parsed::Command(Command::Act {
        actions: getting_up.into_iter().chain([Action::Go(way)]).collect(),
        inferred: None,
    })
}
