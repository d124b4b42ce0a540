//! `back`, `go to` and `follow`: walks that the session works out for the player.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::core::Session;
use super::exchange::{Done, Exchange, Refused, refuse};
use super::history::step_raises;
use crate::base::lang::{Msg, say};
use crate::engine::{Action, Event, Passage, Scene, State, travel, typed_for};
use crate::play::parser::{Complaint, Destination};
use crate::play::prose::Style;
use crate::world::{Direction, ItemId, Notice, RoomId};

/// What to type, and the room that it should lead to.
type Leg = (Direction, RoomId);

/// Whether the author had something to tell. Someone who only walks by, or follows, is no surprise.
fn is_surprise(event: Event) -> bool {
    matches!(
        event,
        Event::Transported | Event::Said(_) | Event::Told(Notice::TextSeries(_)) | Event::Scored(_)
    )
}

impl Session {
    pub(super) fn back(&mut self, exchange: &mut Exchange) -> Done {
        let (scene, came_from) = (self.scene(), self.history.traces.came_from);
        let really_leads_back = |&(typed, to, _): &(Direction, _, _)| {
            Some(to) == came_from && travel(self.world.behaviour(scene.here()), typed).is_some()
        };
        let way = scene.choices().find(really_leads_back).map(|(typed, ..)| typed);
        match way {
            Some(typed) => self.act(&[Action::Go(typed)], None, exchange),
            None if came_from.is_none() => refuse(&mut exchange.reply, say!(self.lang, NowhereToGoBack)),
            None => refuse(&mut exchange.reply, say!(self.lang, NoWayBack)),
        }
    }

    pub(super) fn go_to(&mut self, destination: &Destination, exchange: &mut Exchange) -> Done {
        let (world, before) = (Arc::clone(&self.world), self.moves());
        let legs = match self.journey(destination) {
            Ok(legs) => legs,
            Err(reason) => return refuse(&mut exchange.reply, reason),
        };
        let goal = legs.last().map_or(self.scene().here(), |&(_, room)| room);
        for (typed, expected) in legs {
            let (state, moves) = (self.history.game.state.packed().clone(), self.moves());
            if let Err(refusal) = self.act_with_implicit_actions(&world, Action::Go(typed), before, exchange)
            {
                return self.refuse_action(Action::Go(typed), refusal, &mut exchange.reply);
            }
            if self.is_over() || expected == goal && self.scene().here() == goal {
                break;
            } else if self.scene().here() != expected || self.was_surprised(state, moves) {
                if self.history.has_visited(goal) {
                    let room = self.narrator().room_label(goal);
                    exchange.reply.add(Style::Note, say!(self.lang, StoppedShort, room = room));
                }
                return Err(Refused);
            }
        }
        Ok(())
    }

    /// Whether anything since the first `moves` moves, which left `state`, is a reason to stop walking.
    fn was_surprised(&self, mut state: State, moves: usize) -> bool {
        let has_gone_dark = self.scene().is_dark() && !Scene::new(&self.world, &state).is_dark();
        let mut actions = self.history.actions_from(moves);
        has_gone_dark
            || self.history.is_new_sight
            || actions.any(|action| step_raises(&self.world, &mut state, action, is_surprise))
    }

    pub(super) fn complete_destination(&self, line: &str) -> Option<(usize, Vec<String>)> {
        let rooms = || if self.world.presentation.options.go_to { self.mapped_rooms() } else { Vec::new() };
        self.parser.room_completions(self.scene(), self.lang, line, rooms)
    }

    /// The shortest walk, by exits that the player has used, to a room that the words name as well as any does.
    pub(super) fn journey(&self, destination: &Destination) -> Result<Vec<Leg>, Passage> {
        let (scene, narrator) = (self.scene(), self.narrator());
        if destination.is_followed {
            return self.pursuit(destination);
        }
        let mut named = destination.best_of(scene, self.mapped_rooms());
        named.retain(|_| self.world.presentation.options.go_to);
        named.sort_unstable();
        let mut reached_by = FxHashMap::from_iter([(scene.here(), None)]);
        let mut queue = VecDeque::from([scene.here()]);
        while let Some(room) = queue.pop_front().filter(|_| !named.is_empty()) {
            if named.binary_search(&room).is_ok() {
                let steps = std::iter::successors(Some(room), |room| reached_by[room].map(|(from, _)| from));
                let mut legs: Vec<Leg> =
                    steps.filter_map(|room| Some((reached_by[&room]?.1, room))).collect();
                legs.reverse();
                return if legs.is_empty() { Err(narrator.stock(Msg::AlreadyThere)) } else { Ok(legs) };
            }
            let behaviour = self.world.behaviour(room);
            for exit in self.world.exits(room) {
                let typed = typed_for(behaviour, exit.direction);
                if self.is_mapped_way(room, exit.direction, exit.to)
                    && travel(behaviour, typed).is_some()
                    && !reached_by.contains_key(&exit.to)
                {
                    reached_by.insert(exit.to, Some((room, typed)));
                    queue.push_back(exit.to);
                }
            }
        }
        match destination.item {
            Some(item) => self.by_way_of(item),
            None if !self.world.presentation.options.go_to => Err(say!(self.lang, GameHasNoGoTo).into()),
            None => Err(narrator.complaint(&Complaint::UnknownPlace(destination.typed()))),
        }
    }

    fn by_way_of(&self, item: ItemId) -> Result<Vec<Leg>, Passage> {
        let scene = self.scene();
        let exit = scene.exit_by(item).ok_or_else(|| self.narrator().about(Msg::RightHere, item))?;
        Ok(vec![(typed_for(self.world.behaviour(scene.here()), exit.direction), exit.to)])
    }

    /// One step, the way that someone was seen to go.
    fn pursuit(&self, destination: &Destination) -> Result<Vec<Leg>, Passage> {
        let (scene, narrator) = (self.scene(), self.narrator());
        let departures = self.history.departures(&self.world);
        let departed: Vec<ItemId> = departures.iter().map(|&(item, _)| item).collect();
        let followed = self.parser.followed(scene, destination, &departed);
        let departure = departures.into_iter().find(|&(item, _)| Some(item) == followed);
        match (departure, destination.item, destination.typed()) {
            (Some((item, room)), ..) => {
                let way = scene.choices().find(|&(_, to, _)| to == room);
                way.map(|(typed, ..)| vec![(typed, room)]).ok_or_else(|| narrator.about(Msg::LostTrail, item))
            }
            (None, Some(item), _) => self.by_way_of(item),
            (None, None, words) if words.is_empty() => Err(narrator.stock(Msg::NobodyToFollow)),
            (None, None, words) => Err(narrator.complaint(&Complaint::NotHere { words, suggestion: None })),
        }
    }
}
