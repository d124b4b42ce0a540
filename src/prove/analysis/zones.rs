//! Groups of rooms that the relaxation need not tell apart when a command could be given in any of them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::engine::Action;
use crate::prove::task::{Area, Formula, Node, Task, needed};
use crate::world::{Id, ItemId, OperatorId, RoomId, Table, World, ZoneId};

/// Past these, parting rooms by what can be carried would cost more than it helps.
const MOST_GUARDED: usize = 200;
const MOST_RANGES: usize = 16;

#[derive(Default)]
pub struct Zones {
    pub of_room: Table<RoomId, ZoneId>,
    /// The area of each zone, and its range: the rooms between which anything can be carried.
    pub zones: Table<ZoneId, (Area, u32)>,
}

impl Zones {
    /// One for each area, with all in one range.
    pub fn by_light(task: &Task) -> Zones {
        Zones::new(task, |_| 0)
    }

    /// Also parts the rooms wherever a passage forbids an item.
    pub fn by_light_and_load(world: &World, task: &Task, forbidden: &mut ForbiddenItems) -> Zones {
        let (mut free, mut guarded) = (BTreeMap::new(), BTreeSet::new());
        for (id, operator) in task.operators.entries() {
            let Some(from) = operator.room else { continue };
            for (to, when) in task.destinations(id).filter(|&(to, _)| to != from) {
                if forbidden.of(task, id, when).is_empty() {
                    *free.entry((from, to)).or_insert(false) |= matches!(operator.action, Action::Go(_));
                } else if operator.lost == Formula::FALSE || matches!(operator.action, Action::Go(_)) {
                    guarded.insert((from, to));
                }
            }
        }
        guarded.retain(|passage| !free.contains_key(passage));
        if guarded.is_empty() || guarded.len() > MOST_GUARDED {
            return Zones::by_light(task);
        }
        // Ordinary passages join rooms first, and none may join the two ends of a guarded one.
        let is_one_way = |from, to| !free.contains_key(&(to, from));
        let mut joins: Vec<_> =
            free.iter().map(|(&(from, to), &is_walk)| (is_one_way(from, to), !is_walk, from, to)).collect();
        joins.sort_unstable();
        let mut ranges = RoomSets(world.rooms().ids().collect());
        for (.., from, to) in joins {
            let ends = [ranges.of(from), ranges.of(to)];
            if ends[0] != ends[1]
                && !guarded.iter().any(|&(a, b)| {
                    [[a, b], [b, a]].iter().any(|pair| pair.map(|room| ranges.of(room)) == ends)
                })
            {
                ranges.0[ends[0].max(ends[1])] = ends[0].min(ends[1]);
            }
        }
        let ranges: Table<RoomId, u32> = world.rooms().ids().map(|room| ranges.of(room).0).collect();
        if ranges.iter().collect::<BTreeSet<_>>().len() > MOST_RANGES {
            return Zones::by_light(task);
        }
        Zones::new(task, |room| ranges[room])
    }

    fn new(task: &Task, range: impl Fn(RoomId) -> u32) -> Zones {
        let (mut zones, mut known) = (Table::default(), FxHashMap::default());
        let of_room = task.logic.areas.entries().map(|(room, &area)| {
            *known.entry((area, range(room))).or_insert_with(|| zones.push((area, range(room))))
        });
        Zones { of_room: of_room.collect(), zones }
    }

    pub fn range(&self, zone: ZoneId) -> u32 {
        self.zones[zone].1
    }

    pub fn first_in_range(&self, zone: ZoneId) -> ZoneId {
        ZoneId::new(self.zones.iter().position(|&(_, range)| range == self.range(zone)).unwrap_or(0))
    }
}

/// Disjoint sets of rooms. Each room points towards the one that stands for its set.
struct RoomSets(Table<RoomId, RoomId>);

impl RoomSets {
    fn of(&mut self, mut room: RoomId) -> RoomId {
        while self.0[room] != room {
            self.0[room] = self.0[self.0[room]];
            room = self.0[room];
        }
        room
    }
}

/// Works out which items must not be held, and remembers.
#[derive(Default)]
pub struct ForbiddenItems(FxHashMap<Formula, Vec<ItemId>>);

impl ForbiddenItems {
    /// The items that stop the operator from being survived with `when` true. Its own item is not one of them.
    pub fn of(&mut self, task: &Task, operator: OperatorId, when: Formula) -> Vec<ItemId> {
        let operator = &task.operators[operator];
        let mut items =
            [operator.guard, !operator.lost, when].map(|formula| self.denied(task, formula)).concat();
        items.retain(|&item| operator.action.phrase().item != Some(item));
        items.sort_unstable();
        items.dedup();
        items
    }

    fn denied(&mut self, task: &Task, formula: Formula) -> Vec<ItemId> {
        if let Some(known) = self.0.get(&formula) {
            return known.clone();
        }
        let node = task.formulas().get(formula);
        let items = match node {
            Node::Atom(atom) => task.held_item(*atom).filter(|_| formula.is_negated()).into_iter().collect(),
            Node::All(parts) => {
                let mut each = parts.iter().map(|part| self.denied(task, part.signed_like(formula)));
                if needed(node, formula) == parts.len() {
                    each.flatten().collect::<BTreeSet<_>>().into_iter().collect()
                } else {
                    let first = each.next().unwrap_or_default();
                    each.fold(first, |common, next| {
                        common.into_iter().filter(|item| next.contains(item)).collect()
                    })
                }
            }
            Node::Count(..) | Node::Unknown(..) => Vec::new(),
        };
        self.0.insert(formula, items.clone());
        items
    }
}
