//! Finds the items that a world treats in just the same way, so that the parser need not ask which is meant.

use rustc_hash::FxHashMap;

use super::resolver::Resolver;
use crate::base::problem::Span;
use crate::load::syntax::schema;
use crate::world::{ItemId, Table};

/// An entry of a list of names, conditions or effects whose order does not matter.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The first entry, which stands for the list.
    pub list: Span,
    pub span: Span,
}

/// A place where an item's id is written.
pub struct Mention {
    item: ItemId,
    name: Span,
    entry: Entry,
}

impl Resolver<'_> {
    pub fn in_entry<T>(&mut self, entry: Entry, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.entry.replace(entry);
        let result = read(self);
        self.scope.entry = outer;
        result
    }

    pub fn note_mention(&mut self, item: ItemId, name: Span) {
        if !self.scope.is_repeating {
            let entry = self.scope.entry.unwrap_or(Entry { list: name, span: name });
            self.lowering.mentions.push(Mention { item, name, entry });
        }
    }

    /// Two items are of one kind if they are declared alike, bear the same tags, and every list that names one says
    /// the same of the other, as `[Has("a"), Has("b")]` does.
    pub fn sort_into_kinds(&mut self, written: &[(ItemId, &schema::Item)]) {
        let count = self.world.items.len();
        let (mut said, mut tags) = (Table::filled(Vec::new(), count), Table::filled(Vec::new(), count));
        for &Mention { item, name, entry } in &self.lowering.mentions {
            let text = &self.sources[name.file as usize].text;
            let (whole, name) = (entry.span.range(), name.range());
            said[item].push((entry.list, text.get(whole.start..name.start), text.get(name.end..whole.end)));
        }
        for (number, tag) in self.lowering.tags.iter().enumerate() {
            tag.items.iter().for_each(|&item| tags[item].push(number));
        }
        let mut kinds = FxHashMap::default();
        for &(id, written) in written {
            let item = &mut self.world.items[id];
            let has_own_conditions = written.follows.0.is_some()
                || !written.route.is_empty()
                || !written.variants.is_empty()
                || !written.also.is_empty();
            if has_own_conditions || !item.is_portable() {
                continue;
            }
            let (mut said, tags) = (std::mem::take(&mut said[id]), std::mem::take(&mut tags[id]));
            said.sort_unstable();
            let parts = (item.lid.is_some(), item.switch.is_some(), item.key, item.shines.clone());
            item.kind = Some(*kinds.entry((said, tags, item.traits, written.capacity, parts)).or_insert(id));
        }
    }
}
