//! `$item`, `$second` and `$each`, the limit on the copies that they make, and new flags.

use super::resolver::{Named, Resolver};
use crate::base::lang::words::{fold, nearest, quotable};
use crate::base::lang::{Msg, say};
use crate::base::problem::{Code, Problem, Span};
use crate::load::symbols::SymbolKind;
use crate::load::syntax::Str;
use crate::world::{Flag, FlagId, Holder, ItemId, Origin};

/// The most conditions, effects and rules that `$item`, tags and the like may add to a world.
const MOST_COPIES: usize = 1_000_000;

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
            self.suggest(name.span, Problem::new(Code::UnknownName, message), near);
        }
        bound
    }

    /// Somewhere that an item can be. Items must have been given their traits.
    pub fn holder(&mut self, name: &Str) -> Option<Holder> {
        let holder = match &*fold(name) {
            "player" => Holder::Player,
            "here" => Holder::Here,
            _ if name.starts_with('$') => return self.operand(name).map(Holder::Item),
            _ => self.find(name, SymbolKind::Item, Msg::KindHolder, |named| match named {
                Named::Room(room) => Some(Holder::Room(room)),
                Named::Item(item) => Some(Holder::Item(item)),
                _ => None,
            })?,
        };
        if let Holder::Item(item) = holder
            && !self.world.items[item].traits.can_hold_things()
        {
            self.misuse(item, Code::BadItem, name, say!(self.lang, HoldsNothing, name = quotable(name)));
        }
        Some(holder)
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

    /// Counts this many copies, and tells whether the world is still within the limit.
    pub fn may_copy(&mut self, count: usize) -> bool {
        self.lowering.copies = self.lowering.copies.saturating_add(count);
        self.lowering.copies <= MOST_COPIES
    }

    /// Reports that the limit on copies has been passed, unless anything else has been reported.
    pub fn check_copies(&mut self, span: Span) {
        if self.lowering.copies > MOST_COPIES && self.found.diagnostics.is_empty() {
            self.fault(Code::TooLarge, span, say!(self.lang, TooManyCopies, limit = MOST_COPIES));
        }
    }

    /// For a fault that may show only in a later copy. Like the limit on copies, it is reported once, and alone.
    pub fn report_even_in_a_copy(&mut self, span: Span, problem: Problem) {
        if self.found.diagnostics.is_empty() {
            self.found.diagnostics.add(&self.sources[span.file as usize], span, problem, None);
        }
    }

    pub fn new_flag(&mut self, id: &str, span: Span, origin: Origin) -> FlagId {
        let var = self.world.vars.add(0, 1);
        self.world.flags.push(Flag { origin, id: id.into(), span, var })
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
