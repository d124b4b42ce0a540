//! Proves dead ends absent without visiting every state.
//!
//! A *reversible* move is one that can be undone at once. A *component* is all that reversible moves reach from one
//! state, however the things in it are strewn about; its states are all alive or all dead. So only the moves
//! that leave a component need thought, and they are found by running the real step on whole sets of states.
//! `docs/checking.md` has the argument.

mod by_room;
mod cases;
mod departures;
mod graph;
mod proof;
mod reversibility;
mod staging;
mod survey;
mod symbolic;

pub use self::graph::ComponentGraph;
