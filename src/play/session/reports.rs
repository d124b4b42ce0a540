//! The commands that take no move and only tell the player something.

use super::core::{Outcome, Session};
use super::history::step_raises;
use crate::base::lang::{Msg, say};
use crate::engine::{Action, Event, Passage, Scene, State};
use crate::play::prose::{Reply, Style};
use crate::world::{Behaviour, Direction, Item, Moves, RoomId, Trait, Verb};

/// An ending lists the rooms of a path no longer than this.
const SHORT_PATH: usize = 20;

impl Session {
    pub(super) fn show_title(&self, reply: &mut Reply) {
        let narrator = self.narrator();
        if let Some(title) = &self.world.title {
            narrator.tell(Style::Heading, title, reply);
        }
        if let Some(author) = &self.world.presentation.author {
            let byline = say!(self.lang, ByAuthor, author = narrator.text(author));
            reply
                .add(Style::Note, Passage { text: byline, emphasis: Vec::new(), ..narrator.passage(author) });
        }
    }

    pub(super) fn show_card(&self, reply: &mut Reply) {
        self.show_title(reply);
        let card = &self.world.presentation;
        if let Some(text) = card.about.as_ref().or(self.world.intro.as_ref()) {
            self.narrator().tell(Style::Text, text, reply);
        }
        if let Some(ifid) = &card.ifid {
            reply.add(Style::Note, say!(self.lang, Ifid, ifid = ifid));
        }
        if reply.blocks().is_empty() {
            self.show_version(reply);
        }
    }

    pub(super) fn show_version(&self, reply: &mut Reply) {
        self.show_title(reply);
        reply.add(Style::Note, say!(self.lang, EngineVersion, version = env!("CARGO_PKG_VERSION")));
    }

    pub(super) fn show_ending(&self, reply: &mut Reply) {
        let message = match self.outcome() {
            Outcome::Won => Msg::YouWon,
            Outcome::Lost => Msg::YouLost,
            Outcome::Playing | Outcome::Quit => return,
        };
        if let Some(ending) = self.ending() {
            self.narrator().tell(Style::Heading, &ending.title, reply);
        }
        reply.add(Style::Ending, message.fill(self.lang, &[("n", &self.moves())]));
        self.show_summary(reply);
    }

    pub(super) fn show_summary(&self, reply: &mut Reply) {
        if self.best_score != Some(0) || self.score() != 0 {
            self.show_score(reply);
        }
        if self.world.presentation.options.show_path {
            self.show_steps(reply);
            if self.path().nth(SHORT_PATH).is_none() {
                self.show_rooms(reply);
            }
        }
    }

    pub(super) fn show_score(&self, reply: &mut Reply) {
        let (lang, score) = (self.lang, self.score());
        let status = self.world.looks.status.as_ref();
        if let Some(text) = status {
            self.narrator().tell(Style::Text, text, reply);
        }
        let text = match self.best_score {
            Some(0) if score == 0 && status.is_some() => return,
            Some(0) if score == 0 => say!(lang, NoScore, n = self.moves()),
            Some(best @ 1..) => say!(lang, ScoreOutOf, score = score, best = best),
            _ => say!(lang, ScoreAlone, score = score),
        };
        reply.add(Style::Text, text);
    }

    pub(super) fn show_path(&self, reply: &mut Reply) {
        self.show_steps(reply);
        self.show_rooms(reply);
    }

    fn show_steps(&self, reply: &mut Reply) {
        let steps = self.history.actions_from(0).filter_map(|action| match action {
            Action::Go(typed) => Some(typed.letters()),
            Action::Do(_) => None,
        });
        let letters: Vec<&str> = steps.chain((self.outcome() == Outcome::Quit).then_some("q")).collect();
        let letters = if letters.is_empty() { say!(self.lang, NoStepsYet) } else { letters.join(" ") };
        reply.add(Style::Text, say!(self.lang, PathLetters, list = letters));
    }

    fn show_rooms(&self, reply: &mut Reply) {
        let (narrator, joint) =
            (self.narrator(), if self.is_plain { Msg::Comma } else { Msg::Arrow }.text(self.lang));
        let mut rooms = narrator.room_name(self.world.start()).into_owned();
        for room in self.path() {
            rooms.extend([joint, &narrator.room_name(room)]);
        }
        reply.add(Style::Text, say!(self.lang, PathRooms, list = rooms));
    }

    /// The rooms after the first. They are worked out again from the moves, so that a long game need not store them.
    fn path(&self) -> impl Iterator<Item = RoomId> {
        let (world, mut state) = (&*self.world, State::start(&self.world));
        self.history.actions_from(0).filter_map(move |action| {
            let before = Scene::new(world, &state).here();
            let has_moved = step_raises(world, &mut state, action, |event| {
                matches!(event, Event::Walked { .. } | Event::Spun)
            });
            Some(Scene::new(world, &state).here()).filter(|&here| has_moved || here != before)
        })
    }

    /// Lists only what this world has a use for.
    pub(super) fn show_help(&self, reply: &mut Reply) {
        let world = &*self.world;
        let has_exit = |test: fn(Direction) -> bool| {
            world.rooms().iter().flat_map(|room| &room.exits).any(|exit| test(exit.direction))
        };
        let has_room = |behaviour| world.rooms().iter().any(|room| room.behaviour == behaviour);
        let has_item = |test: fn(&Item) -> bool| world.items.iter().any(test);
        let mut named = world.rules.iter().filter(|rule| rule.is_authored()).flat_map(|rule| &rule.verbs);
        let has_other_verbs = named.any(|verb| matches!(verb, Verb::Own(_)));
        let has_diagonals = world.grid().is_some_and(|grid| grid.moves != Moves::Four)
            || has_exit(|way| way.offset().is_some() && !way.is_cardinal());
        let options = world.presentation.options;
        let topics = [
            (true, Msg::HelpCompass),
            (has_diagonals, Msg::HelpDiagonals),
            (has_exit(|way| way.offset().is_none()), Msg::HelpVertical),
            (has_room(Behaviour::Mirror), Msg::HelpMirror),
            (has_room(Behaviour::Dizzy), Msg::HelpDizzy),
            (!world.items.is_empty(), Msg::HelpItems),
            (has_item(Item::is_receptacle), Msg::HelpPut),
            (has_item(|item| item.lid.is_some()), Msg::HelpOpen),
            (has_item(|item| item.switch.is_some()), Msg::HelpLight),
            (has_item(|item| item.traits.has(Trait::Wearable)), Msg::HelpWear),
            (has_item(Item::is_enterable), Msg::HelpSeats),
            (has_item(Item::is_person), Msg::HelpPeople),
            (!world.order_verbs.is_empty(), Msg::HelpOrders),
            (has_other_verbs, Msg::HelpOtherVerbs),
            (!world.is_maze(), Msg::HelpShortcuts),
            (true, if options.map { Msg::HelpFree } else { Msg::HelpFreeWithoutMap }),
            (self.best_score != Some(0), Msg::HelpScore),
            (true, Msg::HelpGame),
            (!world.is_maze(), if options.go_to { Msg::HelpExtras } else { Msg::HelpExtrasWithoutGoTo }),
        ];
        let lines =
            topics.into_iter().filter(|&(applies, _)| applies).map(|(_, message)| message.text(self.lang));
        reply.add(Style::Text, lines.collect::<Vec<_>>().join("\n"));
    }
}
