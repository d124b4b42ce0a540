//! Rooms and the links between them.

use serde::Deserialize;

use super::condition::Condition;
use super::direction::Direction;
use super::ids::{ItemId, LinkId, RoomId};
use super::text::Text;
use crate::base::problem::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Behaviour {
    #[default]
    Normal,
    Mirror,
    Dizzy,
}

#[derive(Clone, Debug, Default)]
pub struct Room {
    pub id: Box<str>,
    pub span: Span,
    pub description: Description,
    pub behaviour: Behaviour,
    pub is_unmapped: bool,
    /// The room is dark while these hold; `None` is never.
    pub dark: Option<Box<[Condition]>>,
    /// In file order, which decides between links that go the same way.
    pub exits: Vec<Exit>,
    /// The items with `shines` that lie here and can never be moved.
    pub fixed_lamps: Vec<ItemId>,
    /// The items that list this room in `also_in`.
    pub backdrops: Vec<ItemId>,
}

/// What a room or an item is called and how it looks.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub name: Text,
    pub text: Option<Text>,
    pub picture: Option<Box<Text>>,
    /// The first that holds replaces the name, the text or the picture.
    pub variants: Box<[Variant]>,
    /// Each that holds adds a paragraph.
    pub also: Box<[(Box<[Condition]>, Text)]>,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub when: Box<[Condition]>,
    pub name: Option<Text>,
    pub text: Option<Text>,
    pub picture: Option<Box<Text>>,
}

/// One end of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    pub direction: Direction,
    pub to: RoomId,
    pub link: LinkId,
}

/// What both ends of a passage share.
#[derive(Clone, Debug, Default)]
pub struct Link {
    pub span: Span,
    pub door: Option<ItemId>,
    pub via: Option<ItemId>,
    pub when: Box<[Condition]>,
    pub refusal: Option<Box<Text>>,
    /// The link does not exist while these hold; `None` is never.
    pub hidden: Option<Box<[Condition]>>,
}
