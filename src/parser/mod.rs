//! Words to commands. It looks at the game but never changes it.

mod chain;
mod completion;
mod conveniences;
mod dialogue;
mod draft;
mod inference;
mod lists;
mod nouns;
mod pattern;
mod reading;
mod recollection;
mod tokens;
mod topics;
mod vocabulary;

pub use self::completion::completions;
pub use self::conveniences::preparations;
pub use self::dialogue::{Command, Parsed, Parser};
pub use self::draft::{Complaint, Question};
pub use self::vocabulary::Meta;
