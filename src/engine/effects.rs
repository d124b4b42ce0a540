//! A move in progress, and what rules' effects do to it.

use super::event::{Ending, Event, Moved, Observer};
use super::scene::{Motion, Scene};
use super::state::Store;
use crate::world::{Effect, Holder, ItemId, Place, Setting, Text, World};

pub(super) struct Turn<'w, 'a, S, O> {
    pub world: &'w World,
    pub state: &'a mut S,
    pub observer: &'a mut O,
    pub motion: Motion,
    pub moved: Moved,
}

impl<'w, S: Store, O: Observer<'w, S>> Turn<'w, '_, S, O> {
    #[inline]
    pub fn scene(&self) -> Scene<'w, '_, S> {
        Scene { world: self.world, state: self.state, motion: Some(self.motion) }
    }

    #[inline]
    pub fn emit(&mut self, event: Event<'w>) {
        self.observer.notice(event, self.state);
    }

    #[inline]
    pub fn make(&mut self, item: ItemId, setting: Setting) {
        if let Some(var) = self.world.items[item].var_for(setting) {
            self.state.set(var, setting.code());
        }
    }

    pub fn apply(&mut self, effects: &'w [Effect]) {
        for effect in effects {
            if self.moved.ending.is_some() {
                return;
            }
            self.apply_one(effect);
        }
    }

    fn apply_one(&mut self, effect: &'w Effect) {
        let world = self.world;
        match *effect {
            Effect::Say(ref text) => self.emit(Event::Said(text)),
            Effect::Tell(notice) => self.emit(Event::Told(notice)),
            Effect::Wear(item) => self.state.put(world, item, Place::Worn),
            Effect::Score(points) => {
                self.moved.points += i64::from(points);
                self.emit(Event::Scored(points));
            }
            Effect::Set(flag) => self.state.set(world.flags[flag].var, 1),
            Effect::Clear(flag) => self.state.set(world.flags[flag].var, 0),
            Effect::Add(counter, amount) => {
                let counter = &world.counters[counter];
                let sum = i64::from(self.state.get(counter.var)).saturating_add(amount);
                self.state.set(counter.var, sum.clamp(0, counter.max.into()) as u32);
            }
            Effect::SetTo(counter, value) => self.state.set(world.counters[counter].var, value),
            Effect::Move(item, holder) => {
                let place = match holder {
                    Holder::Player => Place::Held,
                    Holder::Here => Place::Room(self.scene().here()),
                    Holder::Room(room) => Place::Room(room),
                    Holder::Item(holder) => Place::Item(holder),
                };
                if !self.would_nest(item, place) {
                    self.state.put(world, item, place);
                }
            }
            Effect::Destroy(item) => self.state.put(world, item, Place::OffStage),
            Effect::Swap(a, b) => self.swap(a, b),
            Effect::Make(item, setting) => self.make(item, setting),
            Effect::Goto(room) => {
                self.state.set(world.player, room.0);
                self.emit(Event::Transported);
            }
            Effect::If(ref when, ref then, ref otherwise) => {
                self.apply(if self.scene().all(when) { then } else { otherwise });
            }
            Effect::Win(ref text) => self.end(Ending::Won, text),
            Effect::Lose(ref text) => self.end(Ending::Lost, text),
        }
    }

    /// Whether putting the item there would put it inside itself.
    pub fn would_nest(&self, item: ItemId, place: Place) -> bool {
        let Place::Item(holder) = place else { return false };
        self.world.items[item].traits.can_hold_things()
            && self.scene().outwards(holder).any(|outer| outer == item)
    }

    fn swap(&mut self, a: ItemId, b: ItemId) {
        let [for_b, for_a] = [a, b].map(|item| match self.scene().place(item) {
            Place::Worn => Place::Held,
            place => place,
        });
        if !self.would_nest(a, for_a) && !self.would_nest(b, for_b) {
            self.state.put(self.world, a, for_a);
            self.state.put(self.world, b, for_b);
        }
    }

    fn end(&mut self, ending: Ending, text: &'w Text) {
        self.moved.ending = Some(ending);
        self.emit(Event::Ended(text));
    }
}

/// Carries out effects outside any move, as the opening does. Gives the points that they score.
pub fn apply<'w, S: Store>(
    world: &'w World,
    state: &mut S,
    effects: &'w [Effect],
    observer: &mut impl Observer<'w, S>,
) -> i64 {
    let motion = Motion { origin: Scene::new(world, state).here(), going: None, spun: false };
    let mut turn = Turn { world, state, observer, motion, moved: Moved::default() };
    turn.apply(effects);
    turn.moved.points
}
