//! Written values to a [`World`](crate::World): names become ids, and every misuse is reported.

mod conditions;
pub mod grid_world;
mod items;
mod links;
mod resolver;
pub mod rooms_world;
mod rules;
mod texts;

pub use self::resolver::Resolver;
