//! States and events to text.

mod describe;
mod narrate;
mod objections;
mod reply;
mod score;
mod source;
mod voice;

pub use self::describe::Familiar;
pub use self::narrate::Narration;
pub use self::reply::{Block, Reply, Style};
pub use self::score::best_score;
pub use self::source::condition_source;
pub use self::voice::{Voice, direction_name};
