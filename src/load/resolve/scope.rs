//! `$item`, `$second` and `$each`, and the flags and counters that lowering adds.

use rustc_hash::FxHashMap;

use super::likeness::{Entry, Mention};
use super::resolver::Resolver;
use super::tags::Tag;
use crate::base::lang::say;
use crate::base::lang::words::{fold, nearest, quotable};
use crate::base::problem::{Code, Problem, Span};
use crate::load::syntax::Str;
use crate::world::{Counter, CounterId, Flag, FlagId, ItemId, Origin, RecitalId, RoomId};

/// The most conditions, effects and rules that `$item`, tags and the like may add to a world.
const MOST_COPIES: usize = 1_000_000;

/// What the names that vary mean at this point.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    /// The command's first and second item, inside a rule.
    pub command: [Option<ItemId>; 2],
    /// Whether `$item` and `$second` have been met, so that the rule needs a copy for each item.
    pub is_operand: [bool; 2],
    /// 1 if a text has named the command's first item, and 2 if its second.
    pub named_in_text: usize,
    /// The entry of a list that is being read.
    pub entry: Option<Entry>,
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
    /// This many of the command's.
    Command(usize),
    /// The item whose description this is.
    This(ItemId),
    /// This is itself a name, and so may hold no other.
    Name,
}

#[derive(Default)]
pub struct Lowering {
    pub tags: Vec<Tag>,
    marks: FxHashMap<(ItemId, Span), FlagId>,
    pub visited: std::collections::BTreeMap<RoomId, FlagId>,
    /// The copies of a rule share one position in each of its recitals.
    pub recitals: FxHashMap<Span, RecitalId>,
    pub mentions: Vec<Mention>,
    copies: usize,
}

impl Resolver<'_> {
    /// An item by its id, or by a variable.
    pub fn operand(&mut self, name: &Str) -> Option<ItemId> {
        if !name.starts_with('$') {
            return self.item(name);
        }
        let (lang, folded) = (self.lang, fold(name));
        let (bound, message) = match ["$item", "$second", "$each"].iter().position(|known| *known == folded) {
            Some(2) => (self.scope.each, say!(lang, EachOutsideLoop)),
            Some(slot) => {
                self.scope.is_operand[slot] = true;
                (self.scope.command[slot], say!(lang, VariableOutsideRule, name = folded))
            }
            None => (None, say!(lang, NoSuchVariable, name = quotable(name))),
        };
        if bound.is_none() {
            let near = nearest(name, ["$item", "$second", "$each"]).filter(|near| *near != folded);
            let help = near.map(|near| say!(lang, DidYouMean, name = near));
            self.add(name.span, Problem::new(Code::UnknownName, message).with_help(help), near);
        }
        bound
    }

    /// What `read` makes of the same source for each item in turn.
    pub fn repeat<T>(&mut self, items: &[ItemId], mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let was_repeating = self.scope.is_repeating;
        let results = items.iter().filter_map(|&item| {
            self.scope.each = Some(item);
            let result = self.may_copy(1).then(|| read(self));
            self.scope.is_repeating = true;
            result
        });
        let results = results.collect();
        (self.scope.each, self.scope.is_repeating) = (None, was_repeating);
        results
    }

    pub fn may_copy(&mut self, count: usize) -> bool {
        self.lowering.copies = self.lowering.copies.saturating_add(count);
        self.lowering.copies <= MOST_COPIES
    }

    /// Reports it, at the first place, if the limit on copies has been passed.
    pub fn check_copies(&mut self, span: Span) {
        if self.lowering.copies > MOST_COPIES && self.diagnostics.is_empty() {
            self.fault(Code::TooLarge, span, say!(self.lang, TooManyCopies, limit = MOST_COPIES));
        }
    }

    pub fn new_flag(&mut self, id: &str, span: Span, origin: Origin) -> FlagId {
        let var = self.world.vars.add(0, 1);
        self.world.flags.push(Flag { origin, id: id.into(), span, var })
    }

    pub fn derived_counter(&mut self, span: Span, max: u32) -> CounterId {
        let var = self.world.vars.add(0, max);
        self.world.counters.push(Counter {
            origin: Origin::Derived,
            id: "".into(),
            span,
            max,
            is_clock: false,
            var,
        })
    }

    /// The flag that is this item's own for the mark.
    pub fn mark_of(&mut self, item: &Str, mark: &Str) -> Option<FlagId> {
        let (item, defined) = (self.operand(item), self.mark(mark));
        let key = (item?, defined?);
        let flag = self.lowering.marks.get(&key).copied().unwrap_or_else(|| {
            let name = &self.sources[key.1.file as usize].text[key.1.range()];
            let flag = self.new_flag(&format!("{name}({})", self.world.items[key.0].id), key.1, Origin::Mark);
            self.world.items[key.0].marks.push(flag);
            flag
        });
        Some(*self.lowering.marks.entry(key).or_insert(flag))
    }
}
