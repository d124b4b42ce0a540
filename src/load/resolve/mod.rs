//! Written values to a [`World`](crate::World): names become ids, and every misuse is reported.
//!
//! Features that the engine lacks, such as routes and seats, are lowered: rewritten as flags, counters and rules.

mod choices;
mod conditions;
mod effects;
mod items;
mod layout;
mod likeness;
mod links;
mod looks;
mod metadata;
mod movement;
mod opening;
mod resolver;
pub mod rooms_world;
mod rules;
mod scope;
mod seats;
mod tags;
mod texts;
mod topics;
mod variables;
mod verbs;

pub use self::resolver::{Findings, Resolver};
