//! Indexes rules by room, item or verb, so that a move meets only those that might match it.

use super::condition::Condition;
use super::ids::{Id, ItemId, RoomId, RuleId, Table};
use super::rule::{Phase, Rule};
use super::verb::Verb;

/// A command's first and second item.
type Operands = [Option<ItemId>; 2];

/// The rules of one phase. Every list is in file order.
#[derive(Clone, Debug, Default)]
pub struct RuleIndex {
    by_room: Buckets,
    by_item: Buckets,
    by_second: Buckets,
    by_verb: Buckets,
    general: Vec<RuleId>,
    count: usize,
}

#[derive(Clone, Debug, Default)]
struct Buckets(Vec<Vec<RuleId>>);

impl Buckets {
    fn add(&mut self, buckets: impl IntoIterator<Item = usize>, rule: RuleId) {
        for bucket in buckets {
            self.0.resize_with(self.0.len().max(bucket + 1), Vec::new);
            self.0[bucket].push(rule);
        }
    }

    #[inline]
    fn get(&self, bucket: Option<usize>) -> &[RuleId] {
        bucket.and_then(|bucket| self.0.get(bucket)).map_or(&[], Vec::as_slice)
    }
}

impl RuleIndex {
    pub fn new(rules: &Table<RuleId, Rule>, phase: Phase) -> RuleIndex {
        RuleIndex::build(rules, phase, true)
    }

    /// An index for callers that do not know the player's room.
    pub fn for_any_room(rules: &Table<RuleId, Rule>, phase: Phase) -> RuleIndex {
        RuleIndex::build(rules, phase, false)
    }

    fn build(rules: &Table<RuleId, Rule>, phase: Phase, is_by_room: bool) -> RuleIndex {
        let mut index = RuleIndex::default();
        for (id, rule) in rules.entries().filter(|(_, rule)| rule.phase == phase) {
            index.count += 1;
            if is_by_room && let Some(rooms) = rooms_required(&rule.when) {
                index.by_room.add(rooms.into_iter().map(Id::index), id);
            } else if !rule.items.is_empty() {
                index.by_item.add(rule.items.iter().map(|item| item.index()), id);
            } else if !rule.seconds.is_empty() {
                index.by_second.add(rule.seconds.iter().map(|item| item.index()), id);
            } else if !rule.verbs.is_empty() {
                index.by_verb.add(rule.verbs.iter().map(|verb| verb.index()), id);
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
    pub fn candidates(&self, room: RoomId, verb: Verb, items: Operands) -> impl Iterator<Item = RuleId> {
        let next = move |start| self.next(start, room, [verb; 2], items);
        std::iter::successors(next(RuleId(0)), move |rule| next(RuleId(rule.0 + 1)))
    }

    /// The first candidate from `start` on. Asking afresh each time copes with rules that move the player.
    #[inline]
    pub fn next(&self, start: RuleId, room: RoomId, verbs: [Verb; 2], items: Operands) -> Option<RuleId> {
        // Most buckets are empty, and most of the rest are short.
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
    use Condition::*;
    conditions.iter().find_map(|condition| match condition {
        At(room) | Entered(room) => Some(vec![*room]),
        All(parts) => rooms_required(parts),
        Any(choices) => {
            let each = choices.iter().map(|choice| rooms_required(std::slice::from_ref(choice)));
            each.collect::<Option<Vec<_>>>().map(|rooms| rooms.concat())
        }
        Has(_) | In(..) | Within(..) | OffStage(_) | LeftBehind(_) | Reachable(_) | Worn(_) | Is(..)
        | Flag(_) | AtLeast(..) | Exactly(..) | Dark | Going(_) | Spun | Not(_) | AtLeastOf(..) => None,
    })
}
