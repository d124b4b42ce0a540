//! Proves dead ends absent without visiting every state.
//!
//! A *harmless* move is one that can be undone at once. A *region* is all that harmless moves reach from one
//! state, however the things in it are strewn about; its states are all alive or all dead. So only the moves
//! that leave a region need thought, and they are found by running the real step on whole sets of states.
//! `docs/checking.md` has the argument.

mod atlas;
mod by_room;
mod cases;
mod departures;
mod harmless;
mod staging;
mod survey;
mod symbolic;
mod verdict;

pub use self::atlas::Atlas;
