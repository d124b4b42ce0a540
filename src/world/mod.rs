//! Immutable, validated content. Every id in a [`World`] refers to something that exists.

#![cfg_attr(not(feature = "export"), allow(dead_code, reason = "only an export reads some fields"))]

mod amount;
mod condition;
mod content;
mod direction;
mod effect;
mod ending;
mod grid;
mod ids;
mod item;
mod kind;
mod looks;
mod lookups;
mod order;
mod presentation;
mod room;
mod rule;
mod rule_index;
mod setting;
mod shape;
mod source;
mod stock;
mod text;
mod theme;
mod time;
mod untimed;
mod vars;
mod verb;
mod visits;

pub use self::amount::Amount;
pub use self::condition::{Condition, Holder};
pub use self::content::{NamedFile, Walkthrough, World};
pub use self::direction::Direction;
pub use self::effect::{Effect, Notice, SeriesOrder, TextSeries, Written, each_effect};
pub use self::ending::NamedEnding;
pub use self::grid::{Cell, Grid, MAX_SIDE, Moves};
pub use self::ids::*;
pub use self::item::{Item, Place, Trait, Traits};
pub use self::kind::{Kind, Rooms};
pub use self::looks::{Image, Looks, PictureFile};
pub use self::order::OBEYABLE;
pub use self::presentation::{Options, Presentation, REPLACEABLE};
pub use self::room::{Behaviour, Description, Exit, Link, Room, Variant};
pub use self::rule::*;
pub use self::rule_index::{RuleIndex, rooms_required};
pub use self::setting::Setting;
pub use self::shape::Shape;
pub use self::source::condition_source;
pub use self::stock::Stock;
pub use self::text::{
    Article, Branch, Emphasis, Insert, Localized, Quantity, Subject, Test, Text, TextId, Wording,
};
pub use self::theme::*;
pub use self::time::{StoryTime, TimeOfDay};
pub use self::vars::{Var, Vars};
pub use self::verb::{BUILT_IN_VERBS, Order, Ordered, OwnVerb, Piece, Verb};
