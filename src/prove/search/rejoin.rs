//! Plan repair: finds a win from a state by getting back on to one that is known from the start.

use super::errands::{Errand, Runner, Stage};
use super::simulator::Simulator;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, Scene, State, Store, step, wins_from};
use crate::world::{ItemId, Place, RoomId, Setting, Var, Verb, World};

/// How many stages of the known win are tried as the place to rejoin it.
const MOST_STAGES: usize = 3;
/// A try is given up once this many errands in a row have failed.
const MOST_FAILURES: usize = 6;

/// What is left of the win, if it passes through this very state, clocks aside.
pub fn rest_of<'a>(world: &World, win: &'a [Action], state: &State) -> Option<&'a [Action]> {
    let (wanted, mut passing, mut latest) =
        (state.clone().with_clocks_put_back(world), State::start(world), None);
    for (position, &action) in win.iter().enumerate() {
        let is_there = passing.get(world.player) == state.get(world.player);
        if is_there && passing.clone().with_clocks_put_back(world) == wanted {
            latest = Some(&win[position..]);
        }
        step(world, &mut passing, action, &mut ()).ok()?;
    }
    latest.filter(|rest| wins_from(world, state, rest))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Repair {
    /// Fetch what the win would be carrying, and open and light what it would have.
    Equip,
    /// Also put everything else back where the win would have it.
    Restore,
}

/// Moves that win with the simulator's clocks stopped.
pub fn rejoin(
    simulator: &Simulator,
    win: &[Action],
    state: &State,
    budget: &mut Budget,
) -> Result<Option<Vec<Action>>, Exhausted> {
    let stages = simulator.stages(&State::start(simulator.world), win, budget)?;
    let errands: Vec<Errand> = stages.iter().map(|stage| stage.errand).collect();
    budget.spend(stages.len() * simulator.world.vars.all.len() / 128)?;
    let mut nearest: Vec<usize> = (0..stages.len()).collect();
    nearest.sort_by_cached_key(|&stage| distance(simulator, state, &stages[stage].state));
    let mut runner = Runner::new(simulator);
    for &first in nearest.iter().take(MOST_STAGES) {
        for repair in [Repair::Equip, Repair::Restore] {
            let mut run =
                Run { runner: &mut runner, state: state.clone(), moves: Vec::new(), has_won: false };
            run.repair(&stages[first].state, repair, &errands[first..], budget)?;
            run.follow(&stages[first..], &errands[first..], budget)?;
            if run.has_won {
                return Ok(Some(run.moves));
            }
        }
    }
    Ok(None)
}

/// How unlike a stage the state is. Lasting changes that the state lacks count most, since rejoining there skips them.
fn distance(simulator: &Simulator, state: &State, stage: &State) -> usize {
    let (task, steady) =
        (&simulator.tables.task, [state, stage].map(|state| simulator.tables.passages.steady_part(state)));
    let differing = simulator.world.vars.all.iter().filter(|&&var| steady[0].get(var) != steady[1].get(var));
    let weight = |&var: &Var| match (state.get(var) == var.start, task.may_last(var.id, stage.get(var))) {
        (true, true) => 8,
        (true, false) => 3,
        (false, _) => 2,
    };
    differing.map(weight).sum::<usize>() + usize::from(simulator.room(state) != simulator.room(stage))
}

struct Run<'r, 'a> {
    runner: &'r mut Runner<'a>,
    state: State,
    moves: Vec<Action>,
    has_won: bool,
}

impl Run<'_, '_> {
    /// Whether the first of the errands works.
    fn run(&mut self, errands: &[Errand], budget: &mut Budget) -> Result<bool, Exhausted> {
        let leg = if self.has_won { None } else { self.runner.run(&self.state, errands) };
        self.runner.simulator.pay(budget)?;
        let Some(leg) = leg else { return Ok(false) };
        self.moves.extend(leg.moves);
        (self.state, self.has_won) = (leg.after, leg.ending == Some(Ending::Won));
        Ok(true)
    }

    fn follow(&mut self, stages: &[Stage], errands: &[Errand], budget: &mut Budget) -> Result<(), Exhausted> {
        let mut failures = 0;
        for (position, stage) in stages.iter().enumerate() {
            let (errands, mut is_done) = (&errands[position..], false);
            if stages.get(position + 1).is_some_and(|next| self.has_no_need_of(stage, &next.state)) {
                continue;
            }
            for repair in [None, Some(Repair::Equip), Some(Repair::Restore)] {
                let before = (self.state.clone(), self.moves.len());
                repair.map_or(Ok(()), |repair| self.repair(&stage.state, repair, errands, budget))?;
                is_done = self.run(errands, budget)? || self.has_won;
                if is_done {
                    break;
                }
                self.state = before.0;
                self.moves.truncate(before.1);
            }
            failures = if is_done { 0 } else { failures + 1 };
            if self.has_won || failures > MOST_FAILURES {
                break;
            }
        }
        Ok(())
    }

    /// Whether every change that the stage's errand would make has been made already.
    fn has_no_need_of(&self, stage: &Stage, after: &State) -> bool {
        let simulator = self.runner.simulator;
        let [before, after_it, now] =
            [&stage.state, after, &self.state].map(|state| simulator.tables.passages.steady_part(state));
        let is_done = |&var: &Var| before.get(var) == after_it.get(var) || now.get(var) == after_it.get(var);
        before != after_it
            && stage.errand.room == Some(simulator.room(after))
            && simulator.world.vars.all.iter().all(is_done)
    }

    /// Arranges the items as they are in `wanted`. A second pass does what had to wait for a light or a key.
    fn repair(
        &mut self,
        wanted: &State,
        repair: Repair,
        later: &[Errand],
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        let world = self.runner.simulator.world;
        for item in world.items.ids().chain(world.items.ids()) {
            for errand in errands_for(Scene::new(world, &self.state), Scene::new(world, wanted), item, repair)
            {
                self.run(&[&[errand], later].concat(), budget)?;
            }
        }
        budget.spend(world.items.len() / 16)
    }
}

/// What would make one item as it is wanted, if no rule had a say.
fn errands_for(now: Scene<State>, wanted: Scene<State>, item: ItemId, repair: Repair) -> Vec<Errand> {
    let (world, mut errands) = (now.world, Vec::new());
    let mut add =
        |action, rooms: Vec<_>| errands.extend(rooms.into_iter().map(|room| Errand { action, room }));
    let place = wanted.place(item);
    if place != now.place(item) && ![place, now.place(item)].contains(&Place::OffStage) {
        let is_wanted_at_hand = wanted.is_held_or_worn(item);
        if !now.is_held_or_worn(item) && (is_wanted_at_hand || repair == Repair::Restore) {
            let shut = now.outwards(item).skip(1).filter(|&holder| now.is_set(holder, Setting::Closed));
            for holder in Vec::from_iter(shut).into_iter().rev() {
                add(Action::on(Verb::Open, holder), rooms_of(now, holder));
            }
            add(Action::on(Verb::Take, item), rooms_of(now, item));
        }
        match (place, repair) {
            (Place::Worn, _) => add(Action::on(Verb::Wear, item), rooms_of(now, item)),
            (Place::Held, _) if now.is_at(item, Place::Worn) => {
                add(Action::on(Verb::Remove, item), rooms_of(now, item))
            }
            (Place::Item(holder), Repair::Restore) => {
                add(Action::with(Verb::Put, item, holder), rooms_of(now, holder))
            }
            (Place::Room(room), Repair::Restore) => add(Action::on(Verb::Drop, item), vec![Some(room)]),
            _ => {}
        }
    }
    let lacks = |setting| wanted.is_set(item, setting) && !now.is_set(item, setting);
    if let Some(key) = world.items[item].key
        && now.is_set(item, Setting::Locked)
        && !wanted.is_set(item, Setting::Locked)
    {
        add(Action::with(Verb::Unlock, item, key), rooms_of(now, item));
    }
    let equipping = [(Setting::Open, Verb::Open), (Setting::On, Verb::Light)];
    let restoring = [(Setting::Closed, Verb::Close), (Setting::Off, Verb::Douse)];
    let changes = equipping.into_iter().chain(restoring.into_iter().filter(|_| repair == Repair::Restore));
    for (_, verb) in changes.filter(|&(setting, _)| lacks(setting)) {
        add(Action::on(verb, item), rooms_of(now, item));
    }
    errands
}

/// Where to go to be near the item. `None` is anywhere.
fn rooms_of(scene: Scene<State>, item: ItemId) -> Vec<Option<RoomId>> {
    let world = scene.world;
    if world.items[item].is_door {
        let has_door =
            |&room: &RoomId| world.exits(room).iter().any(|exit| world.links()[exit.link].door == Some(item));
        return world.rooms().ids().filter(has_door).map(Some).collect();
    }
    match scene.outwards(item).last().map(|outermost| scene.place(outermost)) {
        Some(Place::Room(room)) => vec![Some(room)],
        _ => vec![None],
    }
}
