//! World files as they are written. Nothing outside `load` sees these types.

use serde::Deserialize;

use super::values::{Entries, OneOrMany, Str, Toggle, Translated};
use crate::world::{Behaviour, Cell, Direction, Moves, Setting, Trait};

pub const FORMAT_VERSION: u32 = 1;
/// How deeply conditions and effects may be nested.
pub const MAX_NESTING: usize = 24;

pub type Text<'a> = Translated<'a, Str<'a>>;
pub type Words<'a> = Translated<'a, Vec<Str<'a>>>;

#[derive(Deserialize)]
#[serde(rename = "Grid", deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct GridFile<'a> {
    pub version: u32,
    pub title: Option<Text<'a>>,
    pub intro: Option<Text<'a>>,
    pub map: Str<'a>,
    pub moves: Option<Moves>,
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    pub walls: Option<String>,
    pub move_limit: Option<u32>,
}

/// Declares the two kinds of file that share the lists and maps. `flatten` would ruin ron's errors.
macro_rules! with_contents {
    ($(#[$meta:meta])* $name:ident { $($fields:tt)* }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
        $(#[$meta])*
        pub struct $name<'a> {
            $($fields)*
            #[serde(default)] pub links: Vec<Link<'a>>,
            #[serde(default)] pub items: Entries<'a, Item<'a>>,
            #[serde(default)] pub flags: Vec<Str<'a>>,
            #[serde(default)] pub counters: Entries<'a, Counter>,
            #[serde(default)] pub verbs: Entries<'a, Words<'a>>,
            #[serde(default)] pub rules: Vec<Rule<'a>>,
            #[serde(default)] pub hints: Vec<Hint<'a>>,
            #[serde(default)] pub allow_dead_ends: Vec<Allowance<'a>>,
        }
    };
}

with_contents!(#[serde(rename = "Rooms")] RoomsFile {
    pub version: u32,
    pub title: Text<'a>,
    pub intro: Option<Text<'a>>,
    pub start: Str<'a>,
    pub goal: Option<Str<'a>>,
    pub move_limit: Option<u32>,
    pub carry_limit: Option<u32>,
    #[serde(default)] pub untimed: bool,
    #[serde(default)] pub include: Vec<Str<'a>>,
    #[serde(default)] pub walkthroughs: Vec<Str<'a>>,
    pub rooms: Entries<'a, Room<'a>>,
});

with_contents!(Part {
    pub version: Option<u32>,
    #[serde(default)] pub include: Vec<Str<'a>>,
    #[serde(default)] pub rooms: Entries<'a, Room<'a>>,
});

impl<'a> RoomsFile<'a> {
    /// Moves the lists and maps out, to be treated like those of any part.
    pub fn take_contents(&mut self) -> Part<'a> {
        use std::mem::take;
        Part {
            version: None,
            include: Vec::new(),
            rooms: take(&mut self.rooms),
            links: take(&mut self.links),
            items: take(&mut self.items),
            flags: take(&mut self.flags),
            counters: take(&mut self.counters),
            verbs: take(&mut self.verbs),
            rules: take(&mut self.rules),
            hints: take(&mut self.hints),
            allow_dead_ends: take(&mut self.allow_dead_ends),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Room<'a> {
    pub name: Option<Text<'a>>,
    pub text: Option<Text<'a>>,
    pub variants: Vec<Variant<'a>>,
    pub also: Vec<Also<'a>>,
    pub behaviour: Behaviour,
    pub dark: Toggle<Condition<'a>>,
    pub scenery: Vec<Scenery<'a>>,
}

/// A short way to write a `Scenery` item that is only there to be looked at.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Scenery<'a> {
    pub name: Text<'a>,
    pub words: Option<Words<'a>>,
    pub text: Option<Text<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Variant<'a> {
    pub when: Vec<Condition<'a>>,
    pub name: Option<Text<'a>>,
    pub text: Option<Text<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Also<'a> {
    #[serde(default)]
    pub when: Vec<Condition<'a>>,
    pub text: Text<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Link<'a> {
    pub from: Str<'a>,
    pub dir: Direction,
    pub to: Str<'a>,
    #[serde(default)]
    pub one_way: bool,
    pub back: Option<Direction>,
    pub door: Option<Str<'a>>,
    #[serde(default)]
    pub when: Vec<Condition<'a>>,
    pub refusal: Option<Text<'a>>,
    #[serde(default)]
    pub hidden: Toggle<Condition<'a>>,
    pub via: Option<Str<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Item<'a> {
    pub name: Option<Text<'a>>,
    pub text: Option<Text<'a>>,
    pub variants: Vec<Variant<'a>>,
    pub also: Vec<Also<'a>>,
    pub at: Option<Str<'a>>,
    pub worn: bool,
    pub article: Option<Text<'a>>,
    pub words: Option<Words<'a>>,
    pub traits: Vec<Trait>,
    pub state: Option<Setting>,
    pub key: Option<Str<'a>>,
    pub switch: Option<Setting>,
    pub shines: Toggle<Condition<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub max: u32,
    #[serde(default)]
    pub start: u32,
    #[serde(default)]
    pub clock: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Rule<'a> {
    pub instead: Option<OneOrMany<'a>>,
    pub after: Option<OneOrMany<'a>>,
    pub item: Option<OneOrMany<'a>>,
    pub second: Option<OneOrMany<'a>>,
    pub topic: Option<Translated<'a, OneOrMany<'a>>>,
    pub when: Vec<Condition<'a>>,
    pub once: bool,
    pub then: Option<Vec<Effect<'a>>>,
    pub refuse: Option<Text<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Hint<'a> {
    #[serde(default)]
    pub when: Vec<Condition<'a>>,
    pub texts: Translated<'a, Vec<Text<'a>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Allowance<'a> {
    #[serde(default)]
    pub when: Vec<Condition<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub enum Condition<'a> {
    At(Str<'a>),
    Entered(Str<'a>),
    Has(Str<'a>),
    In(Str<'a>, Str<'a>),
    Reachable(Str<'a>),
    Worn(Str<'a>),
    Is(Str<'a>, Setting),
    Flag(Str<'a>),
    AtLeast(Str<'a>, u32),
    Exactly(Str<'a>, u32),
    Dark,
    Going(Direction),
    Spun,
    Not(Box<Condition<'a>>),
    All(Vec<Condition<'a>>),
    Any(Vec<Condition<'a>>),
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub enum Effect<'a> {
    Say(Text<'a>),
    Score(i32),
    Set(Str<'a>),
    Clear(Str<'a>),
    Add(Str<'a>, i64),
    SetTo(Str<'a>, u32),
    Move(Str<'a>, Str<'a>),
    Destroy(Str<'a>),
    Swap(Str<'a>, Str<'a>),
    Make(Str<'a>, Setting),
    Goto(Str<'a>),
    If(Vec<Condition<'a>>, Vec<Effect<'a>>, #[serde(default)] Vec<Effect<'a>>),
    Win(Text<'a>),
    Lose(Text<'a>),
}
