//! Written values to a [`World`](crate::World): names become ids, and every misuse is reported.
//!
//! Features that the engine lacks, such as routes and seats, are lowered: rewritten as flags, counters and rules.

mod choices;
mod conditions;
mod counters;
mod effects;
mod items;
mod layout;
mod likeness;
mod links;
mod looks;
mod metadata;
mod movement;
mod named_conditions;
mod numbers;
mod obeying;
mod opening;
mod orders;
mod placeholders;
mod resolver;
pub mod rooms_world;
mod rules;
mod schedules;
mod scope;
mod seats;
mod tags;
mod texts;
mod time;
mod topics;
mod variables;
mod verbs;
mod wording;

pub use self::resolver::{Findings, Resolver};
