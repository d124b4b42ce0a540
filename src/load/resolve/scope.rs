//! What the resolver remembers besides the world and its names.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::problem::Span;
use crate::world::{Condition, CounterId, Direction, FlagId, ItemId, RoomId, SeriesId};

/// What `$item`, `{item}` and the like mean at the place that is being read.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    /// The command's first and second item, inside a rule.
    pub command: [Option<ItemId>; 2],
    /// Whether `$item` and `$second` have been met, so that the rule needs a copy for each item.
    pub is_operand: [bool; 2],
    /// The command's number, inside a rule that has a `number`.
    pub number: Option<u32>,
    /// Whether `$number` has been met, so that the rule needs a copy for each number.
    pub uses_number: bool,
    /// In a rule about orders to go, the direction that was typed.
    pub ordered_way: Option<Direction>,
    /// Whether `Going` has been met, so that a rule about orders needs a copy for each direction.
    pub uses_direction: bool,
    /// 1 if a text has named the command's first item, and 2 if its second.
    pub named_in_text: usize,
    /// The entry of a list that is being read.
    pub entry: Option<ListEntry>,
    pub each: Option<ItemId>,
    /// What `{item}` and `{second}` mean in a text.
    pub subjects: Subjects,
    /// The same source is being read again for another item, so its faults and references are known.
    pub is_repeating: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Subjects {
    #[default]
    None,
    /// This many of the command's items.
    Command(usize),
    /// The item whose description this is.
    This(ItemId),
    /// The text is itself a name, and so may not contain one.
    Name,
}

/// An entry of a list of names, conditions or effects whose order does not matter.
#[derive(Clone, Copy)]
pub struct ListEntry {
    /// The first entry, which stands for the list.
    pub list: Span,
    pub span: Span,
}

/// The items and rooms that have a tag, in file order.
#[derive(Default)]
pub struct Tag {
    pub items: Vec<ItemId>,
    pub rooms: Vec<RoomId>,
}

/// A named condition, with what limits where it may be used.
#[derive(Clone)]
pub struct NamedCondition {
    pub condition: Condition,
    /// How many simple conditions it is made of.
    pub size: usize,
    pub depth: usize,
}

/// What is gathered while features are rewritten as plain flags, counters and rules.
#[derive(Default)]
pub struct Lowering {
    pub tags: Vec<Tag>,
    /// The flag for each item and mark.
    pub marks: FxHashMap<(ItemId, Span), FlagId>,
    pub visited: BTreeMap<RoomId, FlagId>,
    /// The copies of a rule share one position in each of its series.
    pub text_series: FxHashMap<Span, SeriesId>,
    /// Each place where an item's id is written, and the list entry around it.
    pub mentions: Vec<(ItemId, Span, ListEntry)>,
    /// `None` for one that is not resolved yet, or that has a mistake.
    pub conditions: Vec<Option<NamedCondition>>,
    /// For each person who has a submenu, the counter that says which is open.
    pub menus: Vec<(ItemId, CounterId)>,
    /// The rooms whose behaviour is not `Normal`, in a world with orders.
    pub odd_rooms: Vec<RoomId>,
    pub item_counter_names: usize,
    pub copies: usize,
}
