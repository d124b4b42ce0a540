//! Spells things out room by room. The relaxation forgets which facts hold together, so it must be told in advance
//! that "the key is here" and "the door is here" are about the same room.

use super::formula::{Atom, Formula, Node};
use super::frame::{Frame, Logic};
use crate::world::RoomId;

/// What could happen in any room is spelt out only in a world with at most this many.
const MOST_ROOMS: usize = 200;

impl Logic {
    /// The rooms for which to describe something that needs `guard`; `None` is all at once.
    pub fn rooms_for(&self, guard: Formula, depends_on_room: bool) -> Vec<Option<RoomId>> {
        let mut rooms = match self.rooms_required(guard, 4) {
            Some(rooms) => rooms,
            None if depends_on_room && self.areas.len() <= MOST_ROOMS => self.areas.ids().collect(),
            None => return vec![None],
        };
        rooms.sort_unstable();
        rooms.dedup();
        rooms.into_iter().map(Some).collect()
    }

    /// If the formula can hold only in certain rooms, as far as `depth` levels of it show, those rooms.
    fn rooms_required(&self, formula: Formula, depth: usize) -> Option<Vec<RoomId>> {
        match self.formulas.get(formula) {
            &Node::Atom(Atom::Is(var, room)) if var == self.domains.player && !formula.is_negated() => {
                Some(vec![RoomId(room)])
            }
            Node::All(parts) if depth > 0 => {
                let each = parts.iter().map(|part| self.rooms_required(part.signed_like(formula), depth - 1));
                if formula.is_negated() {
                    each.collect::<Option<Vec<_>>>().map(|rooms| rooms.concat())
                } else {
                    each.flatten().min_by_key(Vec::len)
                }
            }
            Node::Atom(_) | Node::All(_) | Node::Count(..) | Node::Unknown(..) => None,
        }
    }

    /// The same formula, spelt out if it needs a roaming item to be here together with something else.
    pub fn grounded(&mut self, formula: Formula) -> Formula {
        let parts = self.formulas.conjuncts(formula);
        let is_here = |part: &&Formula| {
            !part.is_negated() && matches!(self.formulas.get(**part), Node::Atom(Atom::Here(_)))
        };
        let here = parts.iter().filter(is_here).count();
        let mut choices = Vec::new();
        for room in if here > 0 { self.rooms_for(formula, here > 1) } else { vec![None] } {
            let Some(room) = room else { return formula };
            let is_there = self.atom(Atom::Is(self.domains.player, room.0));
            let holds = self.regress(&Frame::starting_in(Some(room), self.domains.player), formula);
            choices.push(self.formulas.and(is_there, holds));
        }
        self.formulas.any(choices)
    }
}
