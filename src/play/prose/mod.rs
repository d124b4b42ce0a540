//! States and events to text.

mod describe;
mod feasibility;
mod narrate;
mod obedience;
mod refusals;
mod reply;
mod score;

pub use self::describe::Detail;
pub use self::narrate::Narration;
pub use self::reply::{Block, Reply, Style};
pub use self::score::best_score;
