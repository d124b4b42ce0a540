//! Words to commands. It looks at the game but never changes it.

mod chain;
mod choices;
mod completion;
mod dialogue;
mod draft;
mod implicit_actions;
mod inference;
mod lists;
mod misreading;
mod nouns;
mod pattern;
mod places;
mod reading;
mod recollection;
mod settling;
mod spelling;
mod tokens;
mod topics;
mod vocabulary;
mod wording;

pub use self::choices::open_choices;
pub use self::completion::{completions, room_completions};
pub use self::dialogue::{Command, Parsed, Parser};
pub use self::draft::{Complaint, Question};
pub use self::implicit_actions::{implicit_actions, refusal_after, substitute};
pub use self::places::Destination;
pub use self::settling::gives_way;
pub use self::vocabulary::Meta;
pub use self::wording::{pieces, spell_out};
#[cfg(feature = "ide")]
pub use self::{
    tokens::tokenise,
    vocabulary::{Particle, Vocabulary},
};
