//! Files rules by room, item or verb, so that a move meets only those that might match it.

use super::condition::Condition;
use super::ids::{Id, ItemId, RoomId, RuleId, Table};
use super::rule::{Phase, Rule};
use super::verb::Verb;

/// The rules of one phase. Every list is in file order.
#[derive(Clone, Debug, Default)]
pub struct RuleIndex {
    by_room: Shelves,
    by_item: Shelves,
    by_second: Shelves,
    by_verb: Shelves,
    general: Vec<RuleId>,
    count: usize,
}

#[derive(Clone, Debug, Default)]
struct Shelves(Vec<Vec<RuleId>>);

impl Shelves {
    fn file(&mut self, shelves: impl IntoIterator<Item = usize>, rule: RuleId) {
        for shelf in shelves {
            if self.0.len() <= shelf {
                self.0.resize_with(shelf + 1, Vec::new);
            }
            self.0[shelf].push(rule);
        }
    }

    #[inline]
    fn get(&self, shelf: Option<usize>) -> &[RuleId] {
        shelf.and_then(|shelf| self.0.get(shelf)).map_or(&[], Vec::as_slice)
    }
}

impl RuleIndex {
    pub fn new(rules: &Table<RuleId, Rule>, phase: Phase) -> RuleIndex {
        RuleIndex::filing(rules, phase, rooms_required)
    }

    /// Files nothing by room, for those who do not know the room.
    pub fn for_any_room(rules: &Table<RuleId, Rule>, phase: Phase) -> RuleIndex {
        RuleIndex::filing(rules, phase, |_| None)
    }

    fn filing(
        rules: &Table<RuleId, Rule>,
        phase: Phase,
        rooms_required: fn(&[Condition]) -> Option<Vec<RoomId>>,
    ) -> RuleIndex {
        let mut index = RuleIndex::default();
        for (id, rule) in rules.entries().filter(|(_, rule)| rule.phase == phase) {
            index.count += 1;
            if let Some(rooms) = rooms_required(&rule.when) {
                index.by_room.file(rooms.into_iter().map(Id::index), id);
            } else if !rule.items.is_empty() {
                index.by_item.file(rule.items.iter().map(|item| item.index()), id);
            } else if !rule.seconds.is_empty() {
                index.by_second.file(rule.seconds.iter().map(|item| item.index()), id);
            } else if !rule.verbs.is_empty() {
                index.by_verb.file(rule.verbs.iter().map(|verb| verb.index()), id);
            } else {
                index.general.push(id);
            }
        }
        index
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Every rule that might match such a command in this room, in file order.
    pub fn candidates(
        &self,
        room: RoomId,
        verb: Verb,
        items: [Option<ItemId>; 2],
    ) -> impl Iterator<Item = RuleId> {
        let next = move |start| self.next(start, room, [verb; 2], items);
        std::iter::successors(next(RuleId(0)), move |rule| next(RuleId(rule.0 + 1)))
    }

    /// The first candidate from `start` on. Asking afresh each time copes with rules that move the player.
    #[inline]
    pub fn next(
        &self,
        start: RuleId,
        room: RoomId,
        verbs: [Verb; 2],
        items: [Option<ItemId>; 2],
    ) -> Option<RuleId> {
        // Most shelves are empty, and most of the rest are short.
        let first = |rules: &[RuleId]| match rules.last() {
            Some(&last) if last >= start => rules[rules.partition_point(|&rule| rule < start)].0,
            _ => u32::MAX,
        };
        let by_verb = |verb: Verb| first(self.by_verb.get(Some(verb.index())));
        let next = first(self.by_room.get(Some(room.index())))
            .min(first(self.by_item.get(items[0].map(Id::index))))
            .min(first(self.by_second.get(items[1].map(Id::index))))
            .min(by_verb(verbs[0]))
            .min(if verbs[1] == verbs[0] { u32::MAX } else { by_verb(verbs[1]) })
            .min(first(&self.general));
        (next != u32::MAX).then_some(RuleId(next))
    }
}

/// If the conditions can hold only in certain rooms, those rooms.
pub fn rooms_required(conditions: &[Condition]) -> Option<Vec<RoomId>> {
    conditions.iter().find_map(|condition| match condition {
        Condition::At(room) | Condition::Entered(room) => Some(vec![*room]),
        Condition::All(parts) => rooms_required(parts),
        Condition::Any(choices) => {
            let each = choices.iter().map(|choice| rooms_required(std::slice::from_ref(choice)));
            each.collect::<Option<Vec<_>>>().map(|rooms| rooms.concat())
        }
        _ => None,
    })
}
