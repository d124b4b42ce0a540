//! Declares the counters of a world and of its items, and looks up names such as `"red.setting"`.

use super::resolver::{Named, Resolver};
use crate::base::lang::say;
use crate::base::lang::words::{fold, quotable};
use crate::base::problem::{Code, Span};
use crate::load::symbols::SymbolKind;
use crate::load::syntax::{ConstantOr, Entries, Str, schema};
use crate::world::{Amount, Counter, CounterId, Id, ItemCounterId, ItemId, Origin};

impl Resolver<'_> {
    pub fn declare_counter(&mut self, name: &Str, written: &schema::Counter) {
        let counter = self.authored_counter(name, name.span, written);
        self.declare(name, Named::Counter(counter));
    }

    fn authored_counter(&mut self, id: &str, span: Span, written: &schema::Counter) -> CounterId {
        let &schema::Counter { max, start, clock } = written;
        if start > max {
            self.fault(Code::BadValue, span, say!(self.lang, StartAboveMax, name = id));
        }
        let var = self.world.vars.add(start, max);
        self.world.counters.push(Counter {
            origin: Origin::Authored,
            id: id.into(),
            span,
            max,
            is_clock: clock,
            var,
        })
    }

    pub fn derived_counter(&mut self, span: Span, max: u32) -> CounterId {
        let var = self.world.vars.add(0, max);
        self.world.counters.push(Counter { span, max, var, ..Counter::default() })
    }

    pub fn declare_item_counters(&mut self, item: ItemId, written: &Entries<ConstantOr<schema::Counter>>) {
        for (name, counter) in &written.0 {
            let id = self.declare_item_counter_name(name);
            if self.world.items[item].counter(id).is_some() {
                self.repeated(name);
            }
            let amount = match counter {
                ConstantOr::Constant(value) => Amount::Constant(*value),
                ConstantOr::Variable(counter) => {
                    let full_name = format!("{}.{}", self.world.items[item].id, name.value);
                    Amount::Counter(self.authored_counter(&full_name, name.span, counter))
                }
            };
            self.world.items[item].counters.push((id, amount));
        }
    }

    /// The first item that has a counter of this name declares the name.
    fn declare_item_counter_name(&mut self, name: &Str) -> ItemCounterId {
        if self.lookup(name, SymbolKind::ItemCounter).is_some()
            && let Some(id) = self.item_counter(name)
        {
            return id;
        }
        let id = ItemCounterId::new(self.lowering.item_counter_names);
        self.lowering.item_counter_names += 1;
        self.declare(name, Named::ItemCounter(id));
        id
    }

    /// A counter, an item's counter or `$number`. `None` for a mistake, and if the item that a variable stands for has
    /// no such counter.
    pub fn amount(&mut self, name: &Str) -> Option<Amount> {
        if fold(name) == "$number" {
            self.scope.uses_number = true;
            return self.typed_number(name.span).map(Amount::Constant);
        }
        let Some((owner, counter)) = name.cut('.') else { return self.counter(name).map(Amount::Counter) };
        let (item, id) = (self.operand(&owner), self.item_counter(&counter));
        let amount = self.world.items[item?].counter(id?);
        if amount.is_none() {
            let message =
                say!(self.lang, ItemLacksCounter, item = quotable(&owner), name = quotable(&counter));
            self.misuse(item?, Code::BadRule, name, message);
        }
        amount
    }

    pub fn typed_number(&mut self, span: Span) -> Option<u32> {
        if self.scope.number.is_none() {
            self.fault(Code::BadRule, span, say!(self.lang, NumberOutsideRule));
        }
        self.scope.number
    }

    /// The counter that an effect changes.
    pub fn changed_counter(&mut self, name: &Str) -> Option<CounterId> {
        match self.amount(name)? {
            Amount::Counter(counter) => return Some(counter),
            // A variable stands for many items, and the effect passes over those whose number is fixed.
            Amount::Constant(_) if name.starts_with('$') && name.contains('.') => {}
            Amount::Constant(_) => {
                self.bad_value(
                    name.span,
                    say!(self.lang, ConstantChanged, name = quotable(name)),
                    say!(self.lang, ConstantChangedHelp),
                );
            }
        }
        None
    }
}
