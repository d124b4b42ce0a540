//! Proves dead ends absent without visiting every state.
//!
//! A *safe* move leaves a game that could be won still winnable. A *component* is all that safe moves reach from one
//! state, its *home*, however the things in it are arranged; if the home can be won, all of it can. So only the
//! other moves need thought, and they are found by running the real step on whole sets of states.
//! `docs/proofs.md` has the argument.

mod answers;

mod by_room;
mod cases;
mod departures;
mod graph;
mod map_routes;
mod method;
mod proof;
mod safety;
mod staging;
mod state_set;
mod survey;
mod symbolic;
mod undoing;

pub use self::method::Components;
