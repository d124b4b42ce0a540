//! Tags, which stand for every item or room that bears them.

use super::resolver::{Named, Namespace, Resolver};
use crate::base::lang::Msg;
use crate::base::lang::say;
use crate::base::lang::words::quotable;
use crate::base::problem::{Code, Span};
use crate::load::syntax::{Spanned, Str};
use crate::world::{ItemId, RoomId};

/// Its bearers, in file order.
#[derive(Default)]
pub struct Tag {
    pub items: Vec<ItemId>,
    pub rooms: Vec<RoomId>,
}

fn without_hash(name: &Str) -> Str {
    let cut = u32::from(name.starts_with('#')).min(name.span.length);
    let span = Span { offset: name.span.offset + cut, length: name.span.length - cut, ..name.span };
    Spanned { value: name.strip_prefix('#').unwrap_or(name).into(), span }
}

impl Resolver<'_> {
    /// The tag, which is defined by its first bearer.
    pub fn bear(&mut self, name: &Str) -> &mut Tag {
        let name = without_hash(name);
        let known = self.lookup(&name, Namespace::Tags).and_then(|_| self.tag_number(&name));
        let number = known.unwrap_or(self.lowering.tags.len());
        if known.is_none() {
            self.declare(&name, Named::Tag(number));
            self.lowering.tags.push(Tag::default());
        }
        &mut self.lowering.tags[number]
    }

    /// A world's own tag of that name wins.
    pub fn add_portable_tag(&mut self) {
        if self.lookup("portable", Namespace::Tags).is_none() {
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
