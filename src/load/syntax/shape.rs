//! What the schema's types tell an editor about what may be written.

use serde::de::DeserializeOwned;
use smol_str::SmolStr;

use super::values::{
    ConstantOr, Entries, Number, NumberRange, OneOrMany, Spanned, Toggle, Translated, VerbEntry,
};
use crate::world::{Behaviour, Cell, Direction, Moves, Options, Setting, Trait};

/// Fields or arguments, by name.
pub type Parts = Vec<(&'static str, Shape)>;

/// A type, seen through the lists, maps and options around it.
#[derive(Clone, Copy)]
pub struct Shape {
    pub name: &'static str,
    /// Whether a list or map must be opened before such a value.
    pub needs_bracket: bool,
    pub fields: fn() -> Parts,
    pub variants: fn() -> Vec<(&'static str, Parts)>,
}

impl Shape {
    pub const NONE: Shape = Shape { name: "", needs_bracket: false, fields: Vec::new, variants: Vec::new };
}

pub trait Shaped {
    const SHAPE: Shape;
}

macro_rules! shapes {
    ($($(<$inner:ident>)? for $($type:ty),+ => $shape:expr;)+) => { $(shapes!(@each [$($inner)?] $shape; $($type),+);)+ };
    (@each $generics:tt $shape:expr; $($type:ty),+) => { $(shapes!(@one $generics $shape; $type);)+ };
    (@one [$($inner:ident)?] $shape:expr; $type:ty) => {
        impl<$($inner: Shaped)?> Shaped for $type {
            const SHAPE: Shape = $shape;
        }
    };
}

shapes! {
    <T> for Option<T>, Box<T>, Spanned<T>, ConstantOr<T> => T::SHAPE;
    <T> for Vec<T>, Entries<T>, Toggle<T> => Shape { needs_bracket: true, ..T::SHAPE };
    <T> for Translated<T> => Shape { name: "Text", ..T::SHAPE };
    <T> for Number<T> => Shape { name: "Number", ..Shape::NONE };
    for SmolStr, OneOrMany => Shape { name: "Id", ..Shape::NONE };
    for i32, i64, u32, String, Cell, NumberRange => Shape::NONE;
    for bool => Shape { variants: || vec![("true", Vec::new()), ("false", Vec::new())], ..Shape::NONE };
    for Behaviour, Direction, Moves, Setting => Shape { variants: words::<Self>, ..Shape::NONE };
    for Trait => Shape { name: "Trait", variants: words::<Self>, ..Shape::NONE };
    for VerbEntry => Shape { name: "VerbEntry", fields: || vec![("words", Shape::NONE), ("grammar", Shape::NONE)], ..Shape::NONE };
    for Options => Shape { name: "Options", fields: switches::<Self>, ..Shape::NONE };
}

fn words<T: DeserializeOwned>() -> Vec<(&'static str, Parts)> {
    names::<T>("_").iter().map(|&name| (name, Vec::new())).collect()
}

fn switches<T: DeserializeOwned>() -> Parts {
    names::<T>("(_: 0)").iter().map(|&name| (name, bool::SHAPE)).collect()
}

/// The names that serde expected in place of a wrong one, so that no list here can fall behind its type.
fn names<T: DeserializeOwned>(wrong: &str) -> &'static [&'static str] {
    match ron::from_str::<T>(wrong).map_err(|error| error.code) {
        Err(
            ron::Error::NoSuchEnumVariant { expected, .. } | ron::Error::NoSuchStructField { expected, .. },
        ) => expected,
        _ => &[],
    }
}
