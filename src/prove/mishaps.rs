//! Looks for dead ends by making a player's likeliest slips at each stage of a known win: leaving one thing behind,
//! and putting one down in the dark with the light out of reach. It proves nothing when it finds none.

use super::greedy::may_have_spoiled;
use super::model::{Model, is_allowed};
use super::outlook::Outlook;
use super::polish::{is_plain_step, walk_until};
use super::traps::Traps;
use super::walkthrough::is_dead_end;
use crate::budget::{Budget, Exhausted};
use crate::engine::{Action, Scene, State, Store};
use crate::world::{ItemId, Place, RoomId, Setting, Verb};

/// Each one takes a search to confirm, and the later ones tend to share a cause with the first.
const MOST_TRAPS: usize = 8;
/// How many of the nearest dark rooms are tried.
const MOST_DARK_ROOMS: usize = 3;

#[derive(Default)]
pub struct Mishaps {
    pub traps: Traps,
    /// A room in which things can be put down in the dark, whether or not that was found to be fatal.
    pub dark_room: Option<RoomId>,
}

/// Real moves from the start, and where they lead.
#[derive(Clone)]
struct Player<'m> {
    model: &'m Model<'m>,
    state: State,
    moves: Vec<Action>,
}

impl Player<'_> {
    fn scene(&self) -> Scene<'_, '_, State> {
        Scene::new(self.model.world, &self.state)
    }

    /// `None` if the move is refused, or ends the game.
    fn then(mut self, action: Action) -> Option<Self> {
        let ending = self.model.play(&self.state.clone(), action, &mut self.state)?;
        self.moves.push(action);
        ending.is_none().then_some(self)
    }

    fn walk_to(mut self, is_there: impl Fn(Scene<State>) -> bool) -> Option<Self> {
        let look = |state: &State| is_there(Scene::new(self.model.world, state)).then_some(());
        let ((), walk, state) = walk_until(self.model, &self.state, |_, _| true, look)?;
        self.moves.extend(walk);
        Some(Player { state, ..self })
    }

    /// Nearest first.
    fn rooms_in_reach(&self) -> Vec<RoomId> {
        let mut rooms = Vec::new();
        let note = |state: &State| {
            rooms.push(Scene::new(self.model.world, state).here());
            None::<()>
        };
        walk_until(self.model, &self.state, |_, _| true, note);
        rooms
    }

    fn belongings(&self) -> Vec<ItemId> {
        let Model { world, relevance, .. } = self.model;
        world
            .items
            .ids()
            .filter(|&item| relevance.matters(world, item) && self.scene().is_held_or_worn(item))
            .collect()
    }

    /// Leaves the lamps where only the key's holder can go, and comes out, locking whatever the key fits.
    fn strand(mut self, lamps: &[ItemId], key: ItemId, without_key: &Outlook) -> Option<Self> {
        if lamps.is_empty() {
            return Some(self);
        }
        self = self.walk_to(|scene| !without_key.rooms[scene.here()])?;
        for &lamp in lamps {
            self = self.then(Action::on(Verb::Drop, lamp))?;
        }
        for (door, _) in
            self.model.world.items.entries().filter(|(_, door)| door.is_door && door.key == Some(key))
        {
            let outside =
                self.clone().walk_to(|scene| without_key.rooms[scene.here()] && scene.reaches(door));
            let locked = outside
                .and_then(|player| player.then(Action::on(Verb::Close, door)))
                .and_then(|player| player.then(Action::with(Verb::Lock, door, key)));
            self = locked.unwrap_or(self);
        }
        Some(self)
    }
}

impl Mishaps {
    /// Running out of budget only ends the hunt.
    pub fn along(model: &Model, win: &[Action], budget: &mut Budget) -> Mishaps {
        let mut mishaps = Mishaps::default();
        let _ = mishaps.follow(model, win, budget);
        mishaps
    }

    fn follow(&mut self, model: &Model, win: &[Action], budget: &mut Budget) -> Result<(), Exhausted> {
        let mut player = Player { model, state: State::start(model.world), moves: Vec::new() };
        let mut has_only_walked = false;
        for &action in win {
            self.leave_something_behind(&player, budget)?;
            if !has_only_walked {
                self.lose_something_in_the_dark(&player, budget)?;
            }
            let before = player.state.clone();
            let Some(next) = player.then(action).filter(|_| self.traps.0.len() < MOST_TRAPS) else { break };
            has_only_walked = is_plain_step(model, &before, &next.state);
            player = next;
        }
        Ok(())
    }

    fn leave_something_behind(&mut self, player: &Player, budget: &mut Budget) -> Result<(), Exhausted> {
        let (model, mut risky) = (player.model, Vec::new());
        budget.spend(model.cost())?;
        model.successors(&player.state, &mut player.state.clone(), |action, ending, after| {
            if ending.is_none() && may_have_spoiled(model.world, &player.state, after) {
                risky.push(action);
            }
        });
        for action in risky {
            self.try_move(player, action, budget)?;
            for item in player.belongings() {
                if let Some(forgetful) = player.clone().then(Action::on(Verb::Drop, item)) {
                    self.try_move(&forgetful, action, budget)?;
                }
            }
        }
        Ok(())
    }

    fn lose_something_in_the_dark(&mut self, player: &Player, budget: &mut Budget) -> Result<(), Exhausted> {
        let (model, world) = (player.model, player.model.world);
        let (lamps, others): (Vec<_>, Vec<_>) =
            player.belongings().into_iter().partition(|&item| world.items[item].shines.is_some());
        let rooms = player.rooms_in_reach();
        budget.spend(rooms.len())?;
        for &room in rooms.iter().filter(|&&room| world.rooms[room].dark.is_some()).take(MOST_DARK_ROOMS) {
            // An imagined state only picks out the slips that are worth staging with real moves.
            let mut unlit = player.state.clone();
            unlit.set(world.player, room.0);
            for &lamp in &lamps {
                unlit.put(world, lamp, Place::OffStage);
            }
            for &item in others.iter().filter(|_| Scene::new(world, &unlit).is_dark()) {
                let (drop, mut lost) = (Action::on(Verb::Drop, item), unlit.clone());
                if model.play(&unlit, drop, &mut lost) != Some(None) || Scene::new(world, &lost).reaches(item)
                {
                    continue;
                }
                self.dark_room.get_or_insert(room);
                for lid in world
                    .items
                    .iter()
                    .filter(|door| door.is_door && door.key == Some(item))
                    .filter_map(|door| door.lid)
                {
                    lost.set(lid, Setting::Locked.code());
                }
                lost.put(world, item, Place::OffStage);
                let without = Outlook::of_state(world, &lost, budget)?;
                if without.can_win {
                    continue;
                }
                budget.spend(3 * rooms.len())?;
                let stranded = player.clone().strand(&lamps, item, &without);
                if let Some(player) = stranded.and_then(|player| player.walk_to(|scene| scene.here() == room))
                {
                    self.try_move(&player, drop, budget)?;
                }
            }
        }
        Ok(())
    }

    /// Keeps the move as a trap if not even an optimist sees a win after it, and a search finds one before it.
    fn try_move(&mut self, player: &Player, action: Action, budget: &mut Budget) -> Result<(), Exhausted> {
        let (world, room) = (player.model.world, player.scene().here());
        let mut after = player.state.clone();
        if self.traps.0.len() < MOST_TRAPS
            && !self.traps.has(room, action)
            && player.model.play(&player.state, action, &mut after) == Some(None)
            && !is_allowed(world, &after)
            && !Outlook::of_state(world, &after, budget)?.can_win
            && is_dead_end(world, &player.state, budget) == Some(false)
        {
            self.traps.add(room, action, || player.moves.clone());
        }
        Ok(())
    }
}
