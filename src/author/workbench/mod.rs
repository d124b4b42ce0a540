//! The author's tools: tracing, reloading, transcripts, coverage and walkthroughs.

mod bench;
mod coverage;
mod recording;
mod reload;
mod runner;
mod trace;
mod transcript;
mod walkthrough;

pub use self::bench::Workbench;
pub use self::coverage::Coverage;
pub use self::recording::Recording;
pub use self::runner::Difference;
pub use self::transcript::Transcript;
pub use self::walkthrough::{end_of_transcript, is_transcript, with_walkthroughs};
