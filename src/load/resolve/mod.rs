//! Written values to a [`World`](crate::World): names become ids, and every misuse is reported.
//!
//! What the engine has no word for is lowered here to the flags, counters and rules that it has.

mod card;
mod choices;
mod conditions;
mod effects;
pub mod grid_world;
mod items;
mod layout;
mod likeness;
mod links;
mod looks;
mod movement;
mod resolver;
pub mod rooms_world;
mod rules;
mod scope;
mod seats;
mod tags;
mod texts;
mod topics;
mod verbs;

pub use self::resolver::Resolver;
