//! What may be written where, from the schema that loading reads by.

use serde::de::DeserializeOwned;

use crate::load::SymbolKind;
use crate::load::syntax::schema::{self, Parts};
use crate::world::{Behaviour, Direction, Moves, Options, Setting, Trait};

/// A field or an argument, as a place for a value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    /// The record, condition or effect that has it.
    pub owner: &'static str,
    pub name: &'static str,
    /// Its type, without the lists, maps and options around that.
    pub core: &'static str,
    /// Whether a list or map must be opened before such a value.
    pub needs_bracket: bool,
}

impl Slot {
    pub fn new(owner: &'static str, (name, written): (&'static str, &'static str)) -> Slot {
        let mut words = written.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_collection = |word| matches!(word, "Vec" | "Entries" | "Toggle" | "Conditions" | "Effects");
        let needs_bracket = words.clone().any(is_collection);
        let core = match words.next_back().unwrap_or("") {
            "Conditions" => "Condition",
            "Effects" => "Effect",
            "OneOrMany" => "Str",
            core => core,
        };
        Slot { owner, name, core, needs_bracket }
    }

    /// The kinds of id that it takes.
    pub fn kinds(self) -> &'static [SymbolKind] {
        use SymbolKind::*;
        match self.name {
            _ if self.core != "Str" => &[],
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

/// `ron` lists what it expected, so no list here can fall behind.
fn expected<T: DeserializeOwned>(wrong: &str) -> &'static [&'static str] {
    match ron::from_str::<T>(wrong).err().map(|error| error.code) {
        Some(
            ron::Error::NoSuchEnumVariant { expected, .. } | ron::Error::NoSuchStructField { expected, .. },
        ) => expected,
        _ => &[],
    }
}

pub fn fields(record: &str) -> Vec<(&'static str, &'static str)> {
    let parts: Parts = match record {
        "RoomsFile" => schema::RoomsFile::FIELDS,
        "Part" => schema::Part::FIELDS,
        "GridFile" => schema::GridFile::FIELDS,
        "Room" => schema::Room::FIELDS,
        "Scenery" => schema::Scenery::FIELDS,
        "Variant" => schema::Variant::FIELDS,
        "Picture" => schema::Picture::FIELDS,
        "Theme" => schema::Theme::FIELDS,
        "Also" => schema::Also::FIELDS,
        "Link" => schema::Link::FIELDS,
        "Item" => schema::Item::FIELDS,
        "Choice" => schema::Choice::FIELDS,
        "Counter" => schema::Counter::FIELDS,
        "Rule" => schema::Rule::FIELDS,
        "Hint" => schema::Hint::FIELDS,
        "Allowance" => schema::Allowance::FIELDS,
        "VerbEntry" => &[("words", "Words"), ("grammar", "Words")],
        "Options" => return expected::<Options>("(_: 0)").iter().map(|&name| (name, "bool")).collect(),
        _ => &[],
    };
    parts.to_vec()
}

pub fn variants(core: &str) -> Vec<(&'static str, Parts)> {
    let names = match core {
        "Condition" => return schema::Condition::VARIANTS.to_vec(),
        "Effect" => return schema::Effect::VARIANTS.to_vec(),
        "Direction" => expected::<Direction>("_"),
        "Behaviour" => expected::<Behaviour>("_"),
        "Setting" => expected::<Setting>("_"),
        "Trait" => expected::<Trait>("_"),
        "Moves" => expected::<Moves>("_"),
        "bool" => &["true", "false"],
        _ => &[],
    };
    names.iter().map(|&name| (name, &[][..])).collect()
}
