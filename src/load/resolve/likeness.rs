//! Finds the items that a world treats in just the same way, so that the parser need not ask which is meant.

use rustc_hash::FxHashMap;

use super::resolver::Resolver;
use super::scope::ListEntry;
use crate::load::syntax::schema;
use crate::world::{ItemId, Table};

impl Resolver<'_> {
    pub fn in_entry<T>(&mut self, entry: ListEntry, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.entry.replace(entry);
        let result = read(self);
        self.scope.entry = outer;
        result
    }

    /// Two items are of one kind if they are declared alike, bear the same tags, and every list that names one says
    /// the same of the other, as `[Has("a"), Has("b")]` does.
    pub fn sort_into_kinds(&mut self, written: &[(ItemId, &schema::Item)]) {
        let mut said = Table::filled(Vec::new(), self.world.items.len());
        let mut tags = Table::filled(Vec::new(), self.world.items.len());
        for &(item, name, entry) in &self.lowering.mentions {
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
            let has_own_conditions = written.follows.conditions().is_some()
                || !written.route.is_empty()
                || !written.schedule.is_empty()
                || !written.variants.is_empty()
                || !written.also.is_empty();
            if has_own_conditions || !item.is_portable() {
                continue;
            }
            let (mut said, tags) = (std::mem::take(&mut said[id]), std::mem::take(&mut tags[id]));
            said.sort_unstable();
            let parts = (
                item.lid.is_some(),
                item.switch.is_some(),
                item.key,
                item.shines.clone(),
                item.counters.clone(),
            );
            item.kind = Some(*kinds.entry((said, tags, item.traits, written.capacity, parts)).or_insert(id));
        }
    }
}
