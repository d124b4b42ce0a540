//! Tags, which stand for every item or room that bears them.

use super::resolver::{Named, Resolver};
use super::scope::Tag;
use crate::base::lang::words::quotable;
use crate::base::lang::{Msg, say};
use crate::base::problem::Code;
use crate::load::symbols::SymbolKind;
use crate::load::syntax::Str;
use crate::world::{ItemId, RoomId};

fn without_hash(name: &Str) -> Str {
    name.part(usize::from(name.starts_with('#'))..name.len())
}

impl Resolver<'_> {
    /// The tag of this name, for an item or room to be added to. Its first use declares it.
    pub fn declare_tag(&mut self, name: &Str) -> &mut Tag {
        let name = without_hash(name);
        if self.lookup(&name, SymbolKind::Tag).is_some()
            && let Some(number) = self.tag_number(&name)
        {
            return &mut self.lowering.tags[number];
        }
        self.declare(&name, Named::Tag(self.lowering.tags.len()));
        self.lowering.tags.push_mut(Tag::default())
    }

    /// A world's own tag of that name wins.
    pub fn add_portable_tag(&mut self) {
        if self.lookup("portable", SymbolKind::Tag).is_none() {
            self.predeclare("portable", Named::Tag(self.lowering.tags.len()));
            let items = self.world.items.ids().filter(|&item| self.world.items[item].is_portable()).collect();
            self.lowering.tags.push(Tag { items, rooms: Vec::new() });
        }
    }

    fn bearers<T: Copy + PartialEq>(&mut self, name: &Str, kind: Msg, of: fn(&Tag) -> &[T]) -> Vec<T> {
        let Some(number) = self.tag_number(&without_hash(name)) else { return Vec::new() };
        let count = of(&self.lowering.tags[number]).len();
        if count == 0 {
            let message =
                say!(self.lang, NothingBearsTag, kind = kind.text(self.lang), name = quotable(name));
            self.fault(Code::UnknownName, name.span, message);
        }
        let mut bearers =
            if self.may_copy(count) { of(&self.lowering.tags[number]).to_vec() } else { Vec::new() };
        bearers.dedup();
        bearers
    }

    pub fn tagged_items(&mut self, tag: &Str) -> Vec<ItemId> {
        self.bearers(tag, Msg::KindItem, |tag| &tag.items)
    }

    /// The item with this id, or those with this tag.
    pub fn items_named(&mut self, name: &Str) -> Vec<ItemId> {
        if name.starts_with('#') { self.tagged_items(name) } else { Vec::from_iter(self.item(name)) }
    }

    pub fn rooms_named(&mut self, name: &Str) -> Vec<RoomId> {
        if name.starts_with('#') {
            self.bearers(name, Msg::KindRoom, |tag| &tag.rooms)
        } else {
            Vec::from_iter(self.room(name))
        }
    }
}
