//! A text adventure engine, driven by data files.
//!
//! Load a [`World`] with a [`Loader`], play it in a [`Session`], and find a way through it with [`solve`].
//! A [`Host`] gives a session saves, a width and a deadline; [`Loader::analyse`] serves editors.
//! The library does no input or output and reads no clock.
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

mod budget;
mod bundle;
mod check;
mod dice;
#[allow(missing_docs)] // Only `Tile` is public outside `unstable`.
mod draw;
#[doc(hidden)]
mod engine;
#[cfg(feature = "export")]
mod export;
#[cfg(feature = "generators")]
#[doc(hidden)]
mod generate;
#[cfg(feature = "ide")]
mod ide;
mod lang;
mod load;
mod loader;
#[cfg(feature = "ide")]
#[doc(hidden)]
mod lsp;
mod parser;
mod problem;
mod prose;
mod prove;
mod session;
mod solve;
mod workbench;
mod world;

#[doc(hidden)]
pub mod unstable;

/// For a front end's own messages, which must treat users' words as the library's do.
pub mod text {
    pub use crate::lang::words::{nearest, printable, quotable};
}

pub use crate::budget::Budget;
pub use crate::check::{DeadEnds, Report, check};
pub use crate::draw::Tile;
pub use crate::lang::Lang;
use crate::lang::say;
pub use crate::load::{GridOptions, Symbol, SymbolKind};
pub use crate::loader::{Analysis, LoadError, Loader};
pub use crate::problem::{Advice, Code, Fix, Location, Problem, Related, Severity, Spelling};
pub use crate::prose::{Block, Picture, Reply, Style};
pub use crate::session::{
    Exit, Header, Host, HostError, MAX_LINE, Map, MapLink, MapRoom, Misfit, MoveLog, Next, Outcome, Owner,
    Patience, Playback, Position, RecordedTurn, ResumeError, Session, Status, Suggestion, Thing,
    Transcribing, WorldRef,
};
pub use crate::solve::{Route, Solution, solve};
pub use crate::workbench::{Recording, Workbench};
pub use crate::world::{Cell, Emphasis, Moves, TextId, World};
