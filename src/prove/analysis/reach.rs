//! What a player may ever meet, and what stands in the way of the rest.

use super::dead_states::Analysis;
use crate::engine::can_leave;
use crate::prove::task::{Atom, Formula};
use crate::world::{Condition, Exit, ItemId, RoomId, RuleId, Setting, Table, World};

/// Why an exit can never be taken.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Dizziness,
    Hidden,
    Door(ItemId),
    /// The one at this position in the link's `when`.
    Condition(usize),
    Rule,
}

/// What it leaves out is proved never to happen.
pub struct Reach {
    pub can_win: bool,
    pub rooms: Table<RoomId, bool>,
    pub items: Table<ItemId, bool>,
    pub rules: Table<RuleId, bool>,
    /// For each rule that never fires, the position of a condition that never holds, if one alone is to blame.
    pub failing: Table<RuleId, Option<usize>>,
    /// The exits from where the player can stand to rooms that are never entered.
    pub blocked: Vec<(RoomId, Exit, Obstacle)>,
}

impl Analysis {
    /// From what was last explored.
    pub fn reach(&self, world: &World) -> Reach {
        let (task, relaxation) = (&self.task, &self.relaxation);
        let mut possible = relaxation.possibilities(task);
        let mut failing = |conditions: &[Condition], formulas: &[Formula]| {
            conditions.iter().zip(formulas).position(|(condition, &formula)| match *condition {
                Condition::Entered(room) => !relaxation.can_enter(room),
                _ => !condition.is_about_the_move() && !possible.may_hold(formula),
            })
        };
        let mut blocked = Vec::new();
        let mut sights = relaxation.possibilities(task);
        for room in
            world.rooms().ids().filter(|&room| relaxation.can_stand_in(room) && world.goal != Some(room))
        {
            for &exit in world.exits(room).iter().filter(|exit| !relaxation.can_enter(exit.to)) {
                let (link, (shows, when)) = (&world.links()[exit.link], &task.link_conditions[exit.link]);
                let stays_shut = |&door: &ItemId| {
                    world.items[door].lid.is_some_and(|lid| {
                        !relaxation.may_be(task, Atom::Is(lid.id, Setting::Open.code()), true)
                    })
                };
                let obstacle = if !can_leave(world.behaviour(room), exit.direction) {
                    Obstacle::Dizziness
                } else if !sights.may_hold(*shows) {
                    Obstacle::Hidden
                } else if let Some(door) = link.door.filter(stays_shut) {
                    Obstacle::Door(door)
                } else {
                    failing(&link.when, when).map_or(Obstacle::Rule, Obstacle::Condition)
                };
                blocked.push((room, exit, obstacle));
            }
        }
        let rules: Table<RuleId, bool> = world.rules.ids().map(|rule| relaxation.can_fire(rule)).collect();
        let to_blame =
            |id: RuleId| failing(&world.rules[id].when, &task.rule_conditions[id]).filter(|_| !rules[id]);
        Reach {
            can_win: relaxation.is_reached(relaxation.win()),
            rooms: world.rooms().ids().map(|room| relaxation.can_enter(room)).collect(),
            items: world.items.ids().map(|item| relaxation.is_reached(relaxation.item(item))).collect(),
            failing: world.rules.ids().map(to_blame).collect(),
            rules,
            blocked,
        }
    }
}
