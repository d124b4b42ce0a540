//! What may be written where, from the schema that loading reads by.

use crate::base::lang::words::is_in_id;
use crate::load::SymbolKind;
use crate::load::syntax::shape::Shape;

/// A field or an argument, as a place for a value.
#[derive(Clone, Copy)]
pub struct Slot {
    /// The record, condition or effect that has it.
    pub owner: &'static str,
    pub name: &'static str,
    pub shape: Shape,
}

impl Slot {
    pub const NONE: Slot = Slot { owner: "", name: "", shape: Shape::NONE };

    pub fn new(owner: &'static str, (name, shape): (&'static str, Shape)) -> Slot {
        Slot { owner, name, shape }
    }

    /// The kinds of id that it takes.
    pub fn kinds(self) -> &'static [SymbolKind] {
        use SymbolKind::*;
        match self.name {
            _ if self.shape.name == "Number" => &[Counter],
            _ if self.shape.name != "Id" => &[],
            "at" if self.owner == "Appointment" => &[],
            "start" if self.owner == "Time" => &[],
            "actor" => &[Item, Tag],
            "name" if self.owner == "Holds" => &[Condition],
            "ending" => &[Ending],
            "also_in" => &[Room, Tag],
            "room" if self.owner != "Goto" => &[Room, Tag],
            "room" | "start" | "goal" | "from" | "to" | "route" => &[Room],
            "item" | "second" if self.owner == "Rule" => &[Item, Tag],
            "item" | "other" | "door" | "via" | "key" => &[Item],
            "at" | "holder" => &[Room, Item],
            "instead" | "after" => &[Verb],
            "flag" => &[Flag],
            "counter" => &[Counter],
            "mark" => &[Mark],
            "tag" | "tags" => &[Tag],
            _ => &[],
        }
    }
}

/// The kinds of id that can follow this much of a text.
pub fn kinds_in_text(before: &str) -> &'static [SymbolKind] {
    match before.rsplit_once('{').map(|(_, inside)| inside) {
        Some("") => &[SymbolKind::Counter],
        Some("if " | "if not ") => &[SymbolKind::Flag, SymbolKind::Condition],
        Some(inside) if inside.strip_suffix('.').is_some_and(|owner| owner.chars().all(is_in_id)) => {
            &[SymbolKind::ItemCounter]
        }
        _ => &[],
    }
}
