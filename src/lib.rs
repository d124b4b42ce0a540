//! A text adventure engine, driven by data files.
//!
//! Load a [`World`] with a [`Loader`], play it in a [`Session`], and find a way through it with [`solve`].
//! A [`Host`] gives a session saves, a width and a deadline; [`Loader::analyse`] serves editors.
//! Only the module `cli` does input or output, or reads a clock.
//!
//! ```
//! use mazewright::{Lang, Loader, Outcome, Session};
//!
//! let source = r#"Rooms(
//!     version: 1, title: "The Yard", start: "yard", goal: "lane",
//!     rooms: {"yard": (), "lane": ()},
//!     links: [(from: "yard", dir: North, to: "lane")],
//! )"#;
//! let world = Loader::new(Lang::English).load("yard.ron", source)?;
//! let mut session = Session::new(world, Lang::English);
//! assert_eq!(session.prompt(), "yard (n) > ");
//! session.enter("go north");
//! assert_eq!(session.outcome(), Outcome::Won);
//! # Ok::<(), mazewright::LoadError>(())
//! ```

#![warn(missing_docs)]
// The command is the only caller of some of the tools.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each imports only from those before it.

mod base;

mod world;

mod engine;

mod load;

mod grid;

mod prove;

mod play;

mod author;

#[cfg(feature = "cli")]
pub mod cli;

// The random worlds use only the public API, and so serve the tests outside this crate too.
#[cfg(test)]
extern crate self as mazewright;
#[cfg(test)]
#[path = "../tests/library/random_world/mod.rs"]
mod random_world;

/// For a front end's own messages, which must treat users' words as the library's do.
pub mod text {
    pub use crate::base::lang::words::{nearest, printable, quotable};
}

/// For `web/binding` alone. It is no part of what is promised.
#[cfg(feature = "studio")]
#[doc(hidden)]
pub mod studio {
    pub use crate::author::studio::{PageParts, Replay, Studio, add_to_list, replay};
}

pub use crate::author::bundle::Bundle;
pub use crate::author::loader::{Analysis, LoadError, Loader};
pub use crate::author::workbench::{Recording, Workbench};
pub use crate::base::budget::Budget;
pub use crate::base::lang::Lang;
pub use crate::base::problem::{Advice, Code, Fix, Location, Problem, Related, Severity, Spelling};
pub use crate::engine::Picture;
pub use crate::engine::{Route, Solution};
pub use crate::grid::draw::Tile;
pub use crate::load::{GridOptions, Symbol, SymbolKind};
pub use crate::play::prose::{Block, Reply, Style};
pub use crate::play::session::{
    Exit, Header, Host, HostError, MAX_LINE, Map, MapLink, MapRoom, Misfit, MoveLog, Next, Outcome, Owner,
    Patience, Playback, Position, RecordedTurn, ResumeError, Session, Status, Suggestion, Thing,
    Transcribing, WorldRef, check_after,
};
pub use crate::prove::{DeadEnds, EndingReport, Outlook, Report, check, solve, solve_ending};
pub use crate::world::{Cell, Emphasis, Moves, NamedEnding, TextId, World};
