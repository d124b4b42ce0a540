//! A game as a player meets it: typed lines, history, undo and move logs.

mod commands;
mod core;
mod coverage;
mod hints;
mod history;
mod host;
mod inspect;
mod log;
mod notes;
mod rehearsal;
mod reload;
mod reports;
mod resume;
mod transcript;
mod walkthrough;

pub use self::commands::MAX_LINE;
pub use self::core::{Outcome, Session};
pub use self::coverage::Coverage;
pub use self::host::Host;
pub use self::log::{Header, MAX_LOG_BYTES, MoveLog, WorldRef};
pub use self::rehearsal::Difference;
pub use self::reload::Reloader;
pub use self::resume::{Playback, ResumeError};
pub use self::transcript::Transcript;
pub use self::walkthrough::with_walkthroughs;
