//! Black-box tests: each runs the real binary, as a player or an author would.
#![cfg(feature = "cli")]

mod adventures;
mod catalogues;
mod check;
mod check_after;
mod clocks;
#[cfg(unix)]
mod crashes;
mod docs;
#[cfg(unix)]
mod editor;
mod export;
mod frozen;
mod generate;
mod hints;
#[cfg(unix)]
mod hostile;
mod language;
#[cfg(unix)]
mod large_worlds;
#[cfg(unix)]
mod limits;
mod load_errors;
mod logs;
#[cfg(unix)]
mod lsp;
mod maps;
mod maze;
mod mazes;
mod parser;
mod parser_replies;
mod parser_senses;
mod pictures;
#[cfg(unix)]
mod replacing;
mod saves;
mod showcase;
mod studio;
mod support;
#[cfg(unix)]
mod terminal;
mod tutorial;
mod walking_solvers;
mod walkthroughs;
mod workbench;
