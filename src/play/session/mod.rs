//! A game as a player meets it: typed lines, history, undo, hints and move logs.

mod acts;
mod commands;
mod core;
mod departures;
mod exchange;
mod footprints;
mod hints;
mod history;
mod host;
mod journeys;
mod log;
mod maps;
mod menus;
mod order_suggestions;
mod outlook;
mod playback;
mod reports;
mod restore;
mod saves;
mod suggestion;
mod suggestions;
mod view;
mod wording;

pub use self::commands::MAX_LINE;
pub use self::core::{Outcome, Session};
pub use self::exchange::{Attempt, Exchange, Inspector, Query};
pub use self::host::{Host, HostError, Patience, Transcribing};
pub use self::log::{Header, MoveLog, Owner, Position, WorldRef, bad_header_value, is_version_line};
pub use self::maps::{Map, MapLink, MapRoom};
pub use self::outlook::check_after;
pub use self::playback::{Misfit, Playback, ResumeError, command_misfit};
pub use self::restore::RecordedTurn;
pub use self::suggestion::{Next, Suggestion};
pub use self::view::{Exit, Status, Thing};
