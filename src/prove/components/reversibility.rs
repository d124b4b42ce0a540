//! Decides whether a move is reversible, by making it and then trying to take it back with real moves.
//!
//! Nothing is assumed about any verb: the guesses here only choose what to try. They depend on the state and the
//! move alone, so a move is reversible or not whichever component it is met in.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::symbolic::{Change, Symbolic};
use crate::engine::{Action, Deed, Ending, Refusal, Scene, Store, can_leave, step, typed_for};
use crate::world::{Condition, Direction, Exit, RoomId, Verb, World};

pub enum Judgement {
    /// Refused, or nothing that matters changed.
    Nothing,
    Ends(Ending),
    /// With the moves that take it back.
    Reversible(Vec<Action>),
    Irreversible,
}

type Walks = Rc<[Vec<Direction>]>;

/// Clones share what they have worked out about the map.
#[derive(Clone)]
pub struct Undoer<'w> {
    world: &'w World,
    walks: Rc<RefCell<FxHashMap<(RoomId, RoomId), Walks>>>,
}

impl<'w> Undoer<'w> {
    pub fn new(world: &'w World) -> Self {
        Undoer { world, walks: Rc::default() }
    }

    /// Leaves the store as the move left it, and what the move changed in `changes`.
    pub fn judge(&self, store: &mut Symbolic, action: Action, changes: &mut Vec<Change>) -> Judgement {
        changes.clear();
        let origin = RoomId(store.get(self.world.player));
        let Ok(moved) = step(self.world, store, action, &mut ()) else { return Judgement::Nothing };
        if let Some(ending) = moved.ending {
            return Judgement::Ends(ending);
        }
        changes.extend(store.changes());
        if changes.is_empty() {
            return Judgement::Nothing;
        }
        if self.is_unsettled(store) {
            return Judgement::Irreversible;
        }
        let (mark, here) = (store.writes.len(), RoomId(store.get(self.world.player)));
        let undone = |store: &mut Symbolic, moves: &mut dyn Iterator<Item = Action>| {
            let made = self.take_back(store, moves);
            store.writes.truncate(mark);
            made
        };
        let undoing = if here == origin {
            let inverse = inverse(self.world, store, action.deed());
            undone(store, &mut inverse.into_iter().flatten())
                .or_else(|| undone(store, &mut [action; 3].into_iter()))
        } else {
            self.walks(here, origin)
                .iter()
                .find_map(|walk| undone(store, &mut walk.iter().copied().map(Action::Go)))
        };
        undoing.map_or(Judgement::Irreversible, Judgement::Reversible)
    }

    /// Whether a `once` rule is due to fire on the next move, whatever that is. No reversible move ends in such a
    /// state, so the only one that a component can hold is its home.
    pub fn is_unsettled(&self, store: &Symbolic) -> bool {
        let scene = Scene::new(self.world, store);
        let rules = self
            .world
            .after_rules
            .candidates(scene.here(), Verb::Wait, [None; 2])
            .map(|id| (id, &self.world.rules[id]));
        rules
            .filter(|(_, rule)| {
                rule.is_after_every_move() && !rule.when.iter().any(Condition::is_about_the_move)
            })
            .any(|(id, rule)| {
                rule.spent.is_some_and(|spent| !store.is_dormant(id) && store.is_kept_and(spent, 0))
                    && scene.all(&rule.when)
            })
    }

    /// Makes the moves until nothing differs any more. A closed door is opened, and closed again behind.
    fn take_back(
        &self,
        store: &mut Symbolic,
        moves: &mut dyn Iterator<Item = Action>,
    ) -> Option<Vec<Action>> {
        let mut made = Vec::new();
        for action in moves {
            match step(self.world, store, action, &mut ()) {
                Ok(moved) => made.push(moved.ending.is_none().then_some(action)?),
                Err(Refusal::Closed(door)) if matches!(action, Action::Go(_)) => {
                    for action in [Action::on(Verb::Open, door), action, Action::on(Verb::Close, door)] {
                        made.push(
                            step(self.world, store, action, &mut ())
                                .ok()?
                                .ending
                                .is_none()
                                .then_some(action)?,
                        );
                    }
                }
                Err(_) => return None,
            }
            if store.changes().next().is_none() {
                return Some(made);
            }
        }
        None
    }

    /// A few walks from one room to another, by the map alone: the shortest, and the shortest with nothing in the way.
    pub fn walks(&self, from: RoomId, to: RoomId) -> Walks {
        let find = || {
            let is_clear = |exit: &Exit| {
                let link = &self.world.links[exit.link];
                link.door.is_none() && link.when.is_empty() && link.hidden.is_none()
            };
            let direct = self.steps(from).filter(|(_, exit)| exit.to == to).map(|(typed, _)| vec![typed]);
            let mut walks: Vec<_> = direct
                .chain(
                    [self.shortest_walk(from, to, is_clear), self.shortest_walk(from, to, |_| true)]
                        .into_iter()
                        .flatten(),
                )
                .collect();
            walks.sort_by_key(|walk| (walk.len(), walk.clone()));
            walks.dedup();
            walks.into()
        };
        Rc::clone(self.walks.borrow_mut().entry((from, to)).or_insert_with(find))
    }

    fn steps(&self, room: RoomId) -> impl Iterator<Item = (Direction, &'w Exit)> + use<'w> {
        let behaviour = self.world.behaviour(room);
        let exits = self.world.exits(room).iter().filter(move |exit| can_leave(behaviour, exit.direction));
        exits.map(move |exit| (typed_for(behaviour, exit.direction), exit))
    }

    fn shortest_walk(
        &self,
        from: RoomId,
        to: RoomId,
        usable: impl Fn(&Exit) -> bool,
    ) -> Option<Vec<Direction>> {
        const MOST_ROOMS: usize = 256;
        let mut found = vec![(from, Vec::new())];
        let mut at = 0;
        while let Some((room, walk)) = found.get(at).filter(|_| at < MOST_ROOMS).cloned() {
            if room == to {
                return Some(walk);
            }
            for (typed, exit) in self.steps(room).filter(|(_, exit)| usable(exit)) {
                if found.iter().all(|&(seen, _)| seen != exit.to) {
                    found.push((exit.to, [&walk[..], &[typed]].concat()));
                }
            }
            at += 1;
        }
        None
    }
}

/// What would undo the deed if no rule had a say.
fn inverse(world: &World, store: &Symbolic, deed: Deed) -> [Option<Action>; 2] {
    let Some(item) = deed.item else { return [None; 2] };
    let verb = match deed.verb {
        Verb::Take => {
            let holder = store.former_holder(world.items[item].place);
            return [
                Some(
                    holder
                        .map_or(Action::on(Verb::Drop, item), |holder| Action::with(Verb::Put, item, holder)),
                ),
                None,
            ];
        }
        Verb::Drop | Verb::Put => return [Verb::Take, Verb::Wear].map(|verb| Some(Action::on(verb, item))),
        Verb::Wear => Verb::Remove,
        Verb::Remove => Verb::Wear,
        Verb::Open => Verb::Close,
        Verb::Close => Verb::Open,
        Verb::Lock => Verb::Unlock,
        Verb::Unlock => Verb::Lock,
        Verb::Light => Verb::Douse,
        Verb::Douse => Verb::Light,
        Verb::Push => Verb::Pull,
        Verb::Pull => Verb::Push,
        _ => return [None; 2],
    };
    [Some(Action::Do(Deed { verb, ..deed })), None]
}
