//! World files as they are written. Nothing outside `load` sees these types.

use serde::Deserialize;

#[cfg(feature = "ide")]
use super::shape::{Shape, Shaped};
use super::values::{
    ConstantOr, Entries, Number, NumberRange, OneOrMany, Spanned, Str, Toggle, Translated, VerbEntry,
};
use crate::world::{Behaviour, Cell, Direction, Moves, Options, Setting, Trait};

pub const FORMAT_VERSION: u32 = 1;
/// How deeply conditions and effects may be nested.
pub const MAX_NESTING: usize = 24;

pub type Text = Translated<Str>;
pub type Words = Translated<Vec<Str>>;
pub type Conditions = Vec<Spanned<Condition>>;
pub type Effects = Vec<Spanned<Effect>>;

macro_rules! records {
    ($($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)+ })+) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)+
        }

        #[cfg(feature = "ide")]
        impl Shaped for $name {
            const SHAPE: Shape = Shape {
                name: stringify!($name),
                fields: || vec![$((stringify!($field), <$type>::SHAPE)),+],
                ..Shape::NONE
            };
        }
    )+};
}

macro_rules! choices {
    ($($name:ident { $($variant:ident $(($($(#[$meta:meta])* $part:ident: $type:ty),+))?,)+ })+) => {$(
        #[derive(Deserialize)]
        pub enum $name {
            $($variant $(($($(#[$meta])* $type),+))?,)+
        }

        #[cfg(feature = "ide")]
        impl Shaped for $name {
            const SHAPE: Shape = Shape {
                name: stringify!($name),
                variants: || vec![$((stringify!($variant), vec![$($((stringify!($part), <$type>::SHAPE)),+)?])),+],
                ..Shape::NONE
            };
        }
    )+};
}

/// Declares the two kinds of file that share the lists and maps. `flatten` would ruin ron's errors.
macro_rules! files {
    ({ $($own:tt)+ } { $($shared:ident: $type:ty,)+ }) => {
        records! {
            #[serde(rename = "Rooms")]
            RoomsFile {
                $($own)+
                rooms: Entries<Room>,
                $(#[serde(default)] $shared: $type,)+
            }
            #[derive(Default)]
            #[serde(default)]
            Part {
                version: Option<u32>,
                include: Vec<Str>,
                rooms: Entries<Room>,
                $($shared: $type,)+
            }
        }

        impl RoomsFile {
            /// Moves the lists and maps out, to be treated like those of any part.
            pub fn take_contents(&mut self) -> Part {
                use std::mem::take;
                Part { rooms: take(&mut self.rooms), $($shared: take(&mut self.$shared),)+ ..Part::default() }
            }
        }
    };
}

files! {
    {
        #[expect(dead_code, reason = "it is checked before the rest is read")] version: u32,
        title: Text,
        intro: Option<Text>,
        start: Str,
        goal: Option<Str>,
        move_limit: Option<Spanned<u32>>,
        carry_limit: Option<u32>,
        time: Option<Spanned<Time>>,
        author: Option<Text>,
        about: Option<Text>,
        ifid: Option<Str>,
        me: Option<Text>,
        status: Option<Text>,
        cover: Option<Picture>,
        #[serde(default)] theme: Theme,
        #[serde(default)] opening: Effects,
        #[serde(default)] options: Options,
        #[serde(default)] messages: Entries<Text>,
        #[serde(default)] untimed: bool,
        #[serde(default)] include: Vec<Str>,
        #[serde(default)] walkthroughs: Vec<Str>,
    }
    {
        links: Vec<Link>,
        items: Entries<Item>,
        flags: Vec<Str>,
        counters: Entries<Counter>,
        marks: Vec<Str>,
        conditions: Entries<Conditions>,
        endings: Entries<Ending>,
        verbs: Entries<VerbEntry>,
        rules: Vec<Spanned<Rule>>,
        hints: Vec<Spanned<Hint>>,
        allow_dead_ends: Vec<Allowance>,
    }
}

records! {
    #[serde(rename = "Grid")]
    GridFile {
        #[expect(dead_code, reason = "it is checked before the rest is read")] version: u32,
        title: Option<Text>,
        intro: Option<Text>,
        map: Str,
        moves: Option<Moves>,
        start: Option<Cell>,
        goal: Option<Cell>,
        walls: Option<String>,
        move_limit: Option<Spanned<u32>>,
        cover: Option<Picture>,
        #[serde(default)] theme: Theme,
    }
    Picture {
        file: Str,
        alt: Text,
    }
    #[derive(Default)]
    #[serde(default)]
    Theme {
        background: Option<Str>,
        text: Option<Str>,
        accent: Option<Str>,
        font: Option<Str>,
        css: Option<Str>,
    }
    #[derive(Default)]
    #[serde(default)]
    Room {
        name: Option<Text>,
        text: Option<Text>,
        picture: Option<Box<Picture>>,
        variants: Vec<Variant>,
        also: Vec<Also>,
        behaviour: Behaviour,
        dark: Toggle<Spanned<Condition>>,
        scenery: Vec<Scenery>,
        unmapped: bool,
        tags: Vec<Str>,
    }
    /// A short way to write a `Scenery` item that is only there to be looked at.
    Scenery {
        name: Text,
        words: Option<Words>,
        text: Option<Text>,
        picture: Option<Box<Picture>>,
        #[serde(default)] plural: bool,
    }
    Variant {
        #[serde(default)] when: Conditions,
        name: Option<Text>,
        text: Option<Text>,
        picture: Option<Box<Picture>>,
    }
    Also {
        #[serde(default)] when: Conditions,
        text: Text,
    }
    Link {
        from: Str,
        dir: Direction,
        to: Str,
        #[serde(default)] one_way: bool,
        back: Option<Direction>,
        door: Option<Str>,
        #[serde(default)] when: Conditions,
        refusal: Option<Text>,
        #[serde(default)] hidden: Toggle<Spanned<Condition>>,
        via: Option<Str>,
    }
    #[derive(Default)]
    #[serde(default)]
    Item {
        name: Option<Text>,
        text: Option<Text>,
        picture: Option<Box<Picture>>,
        variants: Vec<Variant>,
        also: Vec<Also>,
        at: Option<Str>,
        worn: bool,
        article: Option<Text>,
        words: Option<Words>,
        traits: Vec<Trait>,
        state: Option<Setting>,
        key: Option<Str>,
        switch: Option<Setting>,
        shines: Toggle<Spanned<Condition>>,
        tags: Vec<Str>,
        initial: Option<Text>,
        plural: bool,
        also_in: Option<OneOrMany>,
        capacity: Option<u32>,
        follows: Toggle<Spanned<Condition>>,
        route: Vec<Str>,
        roams: Option<Conditions>,
        schedule: Vec<Appointment>,
        obeys: Vec<Str>,
        choices: Vec<Choice>,
        counters: Entries<ConstantOr<Counter>>,
    }
    Appointment {
        at: Str,
        to: Str,
    }
    Time {
        start: Str,
        step: Option<Spanned<u32>>,
        end: Option<Str>,
        #[serde(default)] when: Conditions,
    }
    Ending {
        title: Option<Text>,
        #[serde(default)] wins: bool,
    }
    Choice {
        id: Str,
        text: Text,
        #[serde(default)] when: Conditions,
        #[serde(default)] once: bool,
        #[serde(default)] then: Effects,
        #[serde(default)] choices: Vec<Choice>,
        #[serde(default)] back: bool,
    }
    Counter {
        max: u32,
        #[serde(default)] start: u32,
        #[serde(default)] clock: bool,
    }
    #[derive(Default)]
    #[serde(default)]
    Rule {
        instead: Option<OneOrMany>,
        after: Option<OneOrMany>,
        actor: Option<OneOrMany>,
        item: Option<OneOrMany>,
        second: Option<OneOrMany>,
        topic: Option<Translated<OneOrMany>>,
        number: Option<Spanned<NumberRange>>,
        when: Conditions,
        once: bool,
        then: Option<Effects>,
        refuse: Option<Text>,
        quiet: bool,
        exact: bool,
    }
    Hint {
        #[serde(default)] when: Conditions,
        texts: Translated<Vec<Text>>,
    }
    Allowance {
        #[serde(default)] when: Conditions,
    }
}

choices! {
    Condition {
        At(room: Str),
        Entered(room: Str),
        Has(item: Str),
        In(item: Str, holder: Str),
        Within(item: Str, holder: Str),
        OffStage(item: Str),
        Inside(item: Str),
        Visited(room: Str),
        Marked(item: Str, mark: Str),
        Reachable(item: Str),
        Worn(item: Str),
        Is(item: Str, setting: Setting),
        Flag(flag: Str),
        Holds(name: Str),
        Since(time: Str),
        Before(time: Str),
        AtLeast(counter: Str, least: Number<u32>),
        AtMost(counter: Str, most: Number<u32>),
        Exactly(counter: Str, value: Number<u32>),
        Dark,
        Going(direction: Direction),
        Spun,
        Not(condition: Box<Spanned<Condition>>),
        All(conditions: Conditions),
        Any(conditions: Conditions),
        Every(tag: Str, condition: Box<Spanned<Condition>>),
        AtLeastOf(least: Number<u32>, tag: Str, condition: Box<Spanned<Condition>>),
    }
    Effect {
        Say(text: Text),
        Show(picture: Picture),
        Cycle(texts: Vec<Text>),
        Sequence(texts: Vec<Text>),
        Random(texts: Vec<Text>),
        Sometimes(times: Number<u32>, texts: Vec<Text>),
        Mark(item: Str, mark: Str),
        Unmark(item: Str, mark: Str),
        Wear(item: Str),
        ForEach(tag: Str, effects: Effects),
        Score(points: Number<i32>),
        Set(flag: Str),
        Clear(flag: Str),
        Add(counter: Str, amount: Number<i64>),
        Subtract(counter: Str, amount: Number<i64>),
        SetTo(counter: Str, value: Number<u32>),
        Move(item: Str, holder: Str),
        Destroy(item: Str),
        Swap(item: Str, other: Str),
        Make(item: Str, setting: Setting),
        Goto(room: Str),
        If(when: Conditions, then: Effects, #[serde(default)] otherwise: Effects),
        Win(text: Text),
        Lose(text: Text),
        End(ending: Str, #[serde(default)] text: Option<Text>),
    }
}
