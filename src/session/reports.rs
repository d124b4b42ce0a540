//! The free commands that only tell the player something.

use super::core::{Outcome, Session};
use crate::draw::{self, Chart};
use crate::engine::{Action, trail};
use crate::lang::Msg;
use crate::prose::{Detail, Reply, Style};
use crate::say;
use crate::world::{Behaviour, Cell, Direction, Item, Moves, Trait};

impl Session {
    pub(super) fn show_ending(&self, reply: &mut Reply) {
        let message = match self.outcome() {
            Outcome::Won => Msg::YouWon,
            Outcome::Lost => Msg::YouLost,
            _ => return,
        };
        reply.add(Style::Ending, message.fill(self.lang, &[("n", &self.moves())]));
        self.show_summary(reply);
    }

    pub(super) fn show_summary(&self, reply: &mut Reply) {
        if self.best_score != Some(0) || self.score() != 0 {
            self.show_score(reply);
        }
        self.show_path(reply);
    }

    pub(super) fn show_score(&self, reply: &mut Reply) {
        let (lang, score) = (self.lang, self.score());
        let text = match self.best_score {
            Some(0) if score == 0 => say!(lang, NoScore, n = self.moves()),
            Some(best @ 1..) => say!(lang, ScoreOutOf, score = score, best = best),
            _ => say!(lang, ScoreAlone, score = score),
        };
        reply.add(Style::Text, text);
    }

    /// The path is worked out again from the moves, so that a long game does not have to store it.
    pub(super) fn show_path(&self, reply: &mut Reply) {
        let (world, narrator) = (&*self.world, self.narrator());
        let joint = if self.is_plain { Msg::Comma } else { Msg::Arrow }.text(self.lang);
        let (mut letters, mut rooms) = (Vec::new(), narrator.room_name(world.start()).into_owned());
        let (moves, mut last) = (|| self.history.actions_from(0), world.start());
        for (action, here) in moves().zip(trail(world, moves()).skip(1)) {
            let before = std::mem::replace(&mut last, here);
            if let Action::Go(typed) = action {
                letters.push(typed.letters());
            }
            if here != before || matches!(action, Action::Go(_)) {
                rooms.extend([joint, &narrator.room_name(here)]);
            }
        }
        letters.extend((self.outcome() == Outcome::Quit).then_some("q"));
        let letters = if letters.is_empty() { say!(self.lang, NoStepsYet) } else { letters.join(" ") };
        reply.add(Style::Text, say!(self.lang, PathLetters, list = letters));
        reply.add(Style::Text, say!(self.lang, PathRooms, list = rooms));
    }

    /// Only what the player has seen.
    pub(super) fn show_map(&self, columns: usize, reply: &mut Reply) {
        let world = &*self.world;
        let drawing = match &world.grid {
            Some(_) if self.is_plain => return self.describe(Detail::Brief, reply),
            Some(grid) => {
                let walked: Vec<Cell> = trail(world, self.history.actions_from(0)).map(Cell::of).collect();
                draw::explored(grid, &walked, world.goal_cell(), columns)
            }
            None => match Chart::of_game(&self.narrator(), self.history.visited_rooms()) {
                Some(chart) if self.is_plain => chart.in_words(),
                Some(chart) => chart.text(columns),
                None => say!(self.lang, TooManyRoomsToDraw, limit = draw::MAX_CHART_ROOMS),
            },
        };
        reply.add(if self.is_plain { Style::Text } else { Style::Art }, drawing.trim_end());
    }

    /// Lists only what this world has a use for.
    pub(super) fn show_help(&self, reply: &mut Reply) {
        let world = &*self.world;
        let has_exit = |test: fn(Direction) -> bool| {
            world.rooms.iter().flat_map(|room| &room.exits).any(|exit| test(exit.direction))
        };
        let has_room = |behaviour| world.rooms.iter().any(|room| room.behaviour == behaviour);
        let has_item = |test: fn(&Item) -> bool| world.items.iter().any(test);
        let has_diagonals = world.grid.as_ref().is_some_and(|grid| grid.moves != Moves::Four);
        let topics = [
            (true, Msg::HelpCompass),
            (
                has_diagonals || has_exit(|way| way.offset().is_some() && !way.is_cardinal()),
                Msg::HelpDiagonals,
            ),
            (has_exit(|way| way.offset().is_none()), Msg::HelpVertical),
            (has_room(Behaviour::Mirror), Msg::HelpMirror),
            (has_room(Behaviour::Dizzy), Msg::HelpDizzy),
            (!world.items.is_empty(), Msg::HelpItems),
            (has_item(Item::is_receptacle), Msg::HelpPut),
            (has_item(|item| item.lid.is_some()), Msg::HelpOpen),
            (has_item(|item| item.switch.is_some()), Msg::HelpLight),
            (has_item(|item| item.traits.has(Trait::Wearable)), Msg::HelpWear),
            (has_item(Item::is_person), Msg::HelpPeople),
            (!world.own_verbs.is_empty(), Msg::HelpOtherVerbs),
            (!world.is_maze(), Msg::HelpShortcuts),
            (true, Msg::HelpFree),
            (self.best_score != Some(0), Msg::HelpScore),
            (true, Msg::HelpGame),
        ];
        let lines =
            topics.into_iter().filter(|&(applies, _)| applies).map(|(_, message)| message.text(self.lang));
        reply.add(Style::Text, lines.collect::<Vec<_>>().join("\n"));
    }
}
