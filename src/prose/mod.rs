//! States and events to text.

mod describe;
mod narrate;
mod narrator;
mod prospects;
mod refusals;
mod reply;
mod score;
mod source;

pub use self::describe::Detail;
pub use self::narrate::Narration;
pub use self::narrator::{Narrator, direction_name};
pub use self::reply::{Block, Passage, Picture, Reply, Style};
pub use self::score::best_score;
pub use self::source::condition_source;
