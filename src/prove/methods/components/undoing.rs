//! Plays a short plan to take a move back, getting round the usual obstacles on the way.

use super::state_set::owner;
use super::symbolic::Symbolic;
use crate::engine::{Action, Ending, Refusal, Scene, VerbPhrase, exit_for, travel};
use crate::prove::analysis::{Move, PeriodicVars};
use crate::world::{Condition, Hindrance, ItemId, Place, Setting, Stock, Verb};

/// How many obstacles to one move are got round.
const MOST_REMEDIES: usize = 2;
/// How many things that are still out of place after the plan are put right.
const MOST_REPAIRS: usize = 3;

/// What to do before a move that was refused, and what to do after it to put that right.
type Remedy = (Action, Option<Action>);

pub struct Undoing<'s, 'a> {
    store: &'s mut Symbolic<'a>,
    periodic: &'s PeriodicVars,
    made: Vec<Move>,
    has_won: bool,
}

pub enum Undone {
    By(Vec<Move>),
    ByWinning,
}

impl<'s, 'a> Undoing<'s, 'a> {
    pub fn new(store: &'s mut Symbolic<'a>, periodic: &'s PeriodicVars) -> Self {
        Undoing { store, periodic, made: Vec::new(), has_won: false }
    }

    /// Follows the plan until every kept variable is restored, or it wins. It leaves the store's writes as they were.
    pub fn follow(mut self, plan: &mut dyn Iterator<Item = Action>) -> Option<Undone> {
        let (mark, mut is_done) = (self.store.writes.len(), false);
        let mut repairs = 0..MOST_REPAIRS;
        while let Some(action) = plan.next().or_else(|| repairs.next().and_then(|_| repair(self.store))) {
            if !self.bring_about(action, MOST_REMEDIES) {
                break;
            }
            is_done = self.has_won || self.store.changes().next().is_none();
            if is_done {
                break;
            }
        }
        self.store.writes.truncate(mark);
        is_done.then_some(if self.has_won { Undone::ByWinning } else { Undone::By(self.made) })
    }

    /// Makes the move, waiting for a phase that lets it if that matters. `Err(None)` is a loss.
    fn make(&mut self, action: Action) -> Result<(), Option<Refusal<'a>>> {
        let (mark, mut failure) = (self.store.writes.len(), None);
        if self.has_won {
            return Ok(());
        }
        let (world, here) = (self.store.world, Scene::new(self.store.world, &*self.store).here());
        let destination = exit_for(world, here, action).map(|exit| exit.to);
        for &phase in self.periodic.cycle() {
            self.store.phase = Some(phase);
            let played = self.store.play(action);
            let phase = self.store.has_read_phase.get().then_some(phase);
            let is_turned_back =
                phase.is_some() && destination.is_some_and(|to| to != Scene::new(world, &*self.store).here());
            match played {
                Ok(moved) if moved.ending.map_or(!is_turned_back, |ending| ending == Ending::Won) => {
                    self.has_won = moved.ending.is_some();
                    self.made.push(Move { action, phase });
                    return Ok(());
                }
                Ok(_) => self.store.writes.truncate(mark),
                Err(refusal @ (Refusal::Closed(_) | Refusal::HandsFull)) => return Err(Some(refusal)),
                Err(refusal) => failure = Some(refusal),
            }
            if phase.is_none() {
                break;
            }
        }
        Err(failure)
    }

    /// Makes the move, getting round up to `remedies` obstacles. An item that was worn is put on again when it is
    /// taken.
    fn bring_about(&mut self, action: Action, remedies: usize) -> bool {
        let marks = (self.store.writes.len(), self.made.len());
        let refusal = match self.make(action) {
            Ok(()) => {
                let taken = action.phrase().item.filter(|_| action.phrase().verb == Verb::Take);
                if let Some(item) = taken
                    && self.store.was(self.store.world.items[item].place, Place::Worn.code())
                {
                    let _ = self.make(Action::on(Verb::Wear, item));
                }
                return true;
            }
            Err(refusal) => refusal,
        };
        let Some(left) = remedies.checked_sub(1) else { return false };
        let Some((before, after)) = self.remedy(action, refusal) else { return false };
        let works = self.bring_about(before, left)
            && self.bring_about(action, left)
            && after.is_none_or(|after| self.bring_about(after, left));
        if !works {
            self.store.writes.truncate(marks.0);
            self.made.truncate(marks.1);
        }
        works
    }

    fn remedy(&self, action: Action, refusal: Option<Refusal>) -> Option<Remedy> {
        let world = self.store.world;
        let scene = Scene::new(world, &*self.store);
        let and_back = |there, back, item| Some((Action::on(there, item), Some(Action::on(back, item))));
        match refusal {
            Some(Refusal::Closed(door)) => return and_back(Verb::Open, Verb::Close, door),
            Some(Refusal::Hindered(Hindrance::Inside, seat)) => {
                return Some((Action::on(world.stock_verb(Stock::Exit)?, seat), None));
            }
            Some(Refusal::HandsFull) => {
                let spare = world.items.ids().find(|&item| {
                    self.store.keeps(world.items[item].place) && scene.is_at(item, Place::Held)
                });
                if spare.is_none() && world.carry_limit > Some(0) {
                    self.store.is_impossible.set(true);
                }
                return and_back(Verb::Drop, Verb::Take, spare?);
            }
            _ => {}
        }
        let is_ready = |&&lamp: &&ItemId| scene.is_set(lamp, Setting::Off) && scene.reaches(lamp);
        if scene.is_dark()
            && let Some(&lamp) = world.lamps.iter().find(is_ready)
        {
            return and_back(Verb::Light, Verb::Douse, lamp);
        }
        let Action::Go(typed) = action else { return None };
        let link = scene.way_out(travel(world.behaviour(scene.here()), typed)?)?.1?;
        link.when.iter().find_map(|condition| match *condition {
            Condition::Has(pass) if !scene.is_carried(pass) => Some((Action::on(Verb::Take, pass), None)),
            _ => None,
        })
    }
}

/// What would undo the verb phrase if no rule had a say.
pub fn inverse(store: &Symbolic, phrase: VerbPhrase) -> Option<Action> {
    let item = phrase.item?;
    let verb = match phrase.verb {
        Verb::Take => {
            let holder = store.former_holder(store.world.items[item].place, |_| true);
            let put_back = holder.map(|holder| Action::with(Verb::Put, item, holder));
            return put_back.or(Some(Action::on(Verb::Drop, item)));
        }
        Verb::Drop | Verb::Put => return Some(Action::on(Verb::Take, item)),
        verb if store.world.boards(verb, item) => [Stock::Enter, Stock::Exit]
            .into_iter()
            .filter_map(|stock| store.world.stock_verb(stock))
            .find(|&other| other != verb)?,
        verb => verb.opposite()?,
    };
    Some(Action::Do(VerbPhrase { verb, ..phrase }))
}

/// What is dropped from a seat lands in it, so the player gets out to drop a thing on the floor.
pub fn from_outside(store: &Symbolic, action: Action) -> Option<[Action; 3]> {
    let world = store.world;
    let seat = (action.phrase().verb == Verb::Drop).then(|| Scene::new(world, store).inside())??;
    let [exit, enter] = [Stock::Exit, Stock::Enter].map(|stock| world.stock_verb(stock));
    Some([Action::on(exit?, seat), action, Action::on(enter?, seat)])
}

/// A move that would put something that a rule has changed back as it was.
fn repair(store: &Symbolic) -> Option<Action> {
    let scene = Scene::new(store.world, store);
    store.changes().find_map(|(var, value)| {
        let id = owner(store.world, var)?;
        let (item, was) = (&store.world.items[id], |code| store.was(var, code));
        let verb = match Place::from_code(value) {
            _ if item.lid == Some(var) && value == Setting::Open.code() => Verb::Close,
            _ if item.lid == Some(var) => Verb::Open,
            _ if item.switch == Some(var) && value == Setting::On.code() => Verb::Douse,
            _ if item.switch == Some(var) => Verb::Light,
            Place::Held if was(Place::Room(scene.here()).code()) => Verb::Drop,
            Place::Room(_) | Place::Item(_) if was(Place::Held.code()) => Verb::Take,
            _ => return None,
        };
        scene.reaches(id).then(|| Action::on(verb, id))
    })
}
