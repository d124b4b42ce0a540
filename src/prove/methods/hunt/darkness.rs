//! The mistakes that need no rule: losing the light, or losing something in the dark.

use super::line::Line;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State, Store};
use crate::prove::search::{Guide, Simulator};
use crate::world::{ItemId, Place, RoomId, Setting, Table, Verb};

impl Line {
    fn walk_to(mut self, simulator: &Simulator, is_there: impl Fn(Scene<State>) -> bool) -> Option<Line> {
        let mut walk = simulator.walk(&self.state, None);
        let end = walk.find(|state| is_there(Scene::new(simulator.world, state)))?;
        self.moves.extend(walk.moves_to(end));
        Some(Line { state: walk.at(end).clone(), ..self })
    }

    /// In the nearest room that would be dark but for what the player carries.
    pub fn into_the_dark(self, simulator: &Simulator) -> Option<Line> {
        self.walk_to(simulator, |scene| {
            simulator.world.rooms()[scene.here()].dark.is_some()
                && Scene::new(simulator.world, &unlit(simulator, scene.state)).is_dark()
        })
    }
}

fn lamps(simulator: &Simulator, state: &State) -> Vec<ItemId> {
    let scene = Scene::new(simulator.world, state);
    simulator.world.other_lamps.iter().copied().filter(|&lamp| scene.is_held_or_worn(lamp)).collect()
}

fn unlit(simulator: &Simulator, state: &State) -> State {
    let mut unlit = state.clone();
    lamps(simulator, state).into_iter().for_each(|lamp| unlit.put(simulator.world, lamp, Place::OffStage));
    unlit
}

/// Lines that end with the item out of reach: put down, put out, or shut in.
pub fn ways_to_lose(simulator: &Simulator, line: &Line, item: ItemId) -> Vec<Line> {
    let (world, on) = (simulator.world, |verb| Action::on(verb, item));
    let in_the_dark = line.then_try_each(simulator, Verb::Douse, &lamps(simulator, &line.state));
    let boxes = simulator
        .belongings(&line.state)
        .filter(|&holder| world.items[holder].lid.is_some() && world.items[item].shines.is_some());
    let shut_in = boxes.filter_map(|holder| {
        let open = line.then_try_each(simulator, Verb::Open, &[holder]);
        open.then(simulator, Action::with(Verb::Put, item, holder))?
            .then(simulator, Action::on(Verb::Drop, holder))?
            .then(simulator, Action::on(Verb::Close, holder))
    });
    let put_out = line.then(simulator, on(Verb::Drop)).and_then(|line| line.then(simulator, on(Verb::Douse)));
    let lines = in_the_dark.then(simulator, on(Verb::Drop)).into_iter().chain(put_out).chain(shut_in);
    lines.filter(|line| line.then(simulator, on(Verb::Take)).is_none()).collect()
}

/// Leaves the lamps where only the key's holder can go, comes out, locks what the key fits, and drops it in the dark.
pub fn lose_key(
    simulator: &Simulator,
    guide: &mut Guide,
    line: &Line,
    key: ItemId,
    budget: &mut Budget,
) -> Result<Option<Line>, Exhausted> {
    let (world, room, mut lost) =
        (simulator.world, simulator.room(&line.state), unlit(simulator, &line.state));
    let doors = || world.items.entries().filter(|(_, door)| door.is_door && door.key == Some(key));
    doors().filter_map(|(_, door)| door.lid).for_each(|lid| lost.set(lid, Setting::Locked.code()));
    lost.put(world, key, Place::OffStage);
    if guide.explore(world, &lost, budget)? {
        return Ok(None);
    }
    let is_open: Table<RoomId, bool> =
        world.rooms().ids().map(|room| guide.relaxation.can_stand_in(room)).collect();
    let strand = || {
        let mut line = line.clone().walk_to(simulator, |scene| !is_open[scene.here()])?;
        for lamp in lamps(simulator, &line.state) {
            line = line.then(simulator, Action::on(Verb::Drop, lamp))?;
        }
        for (door, _) in doors() {
            let outside =
                line.clone().walk_to(simulator, |scene| is_open[scene.here()] && scene.reaches(door));
            let locked = outside.and_then(|line| {
                line.then(simulator, Action::on(Verb::Close, door))?
                    .then(simulator, Action::with(Verb::Lock, door, key))
            });
            line = locked.unwrap_or(line);
        }
        line.walk_to(simulator, |scene| scene.here() == room)?.then(simulator, Action::on(Verb::Drop, key))
    };
    let stranded = strand();
    simulator.pay(budget).map(|()| stranded)
}
