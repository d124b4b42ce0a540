//! A game as a player meets it: typed lines, history, undo, hints and move logs.

mod acts;
mod commands;
mod core;
mod footprints;
mod hints;
mod history;
mod host;
mod journeys;
mod log;
mod looks;
mod menus;
mod reports;
mod restore;
mod saves;
mod suggestions;
mod view;
mod wording;

pub use self::commands::MAX_LINE;
pub use self::core::{Outcome, Session};
pub use self::host::{Attempt, Host, HostError, Inspector, Patience, Query, Transcribing};
pub use self::log::{
    Header, Misfit, MoveLog, Owner, Playback, Position, ResumeError, WorldRef, is_version_line,
};
pub use self::restore::RecordedTurn;
pub use self::suggestions::{Next, Suggestion};
pub use self::view::{Exit, Map, MapLink, MapRoom, Status, Thing};
