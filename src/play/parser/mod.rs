//! Words to commands. It looks at the game but never changes it.

mod chain;
mod choices;
mod completion;
mod dialogue;
mod draft;
mod implicit_actions;
mod inference;
mod item_words;
mod lists;
mod misreading;
mod nouns;
mod numbers;
mod orders;
mod parsed;
mod pattern;
mod places;
mod reading;
mod recollection;
mod settling;
mod spelling;
mod tokens;
mod topics;
mod vocabulary;
mod walks;
mod wording;
mod words_file;

pub use self::choices::open_choices;
pub use self::dialogue::Parser;
pub use self::implicit_actions::{implicit_actions, refusal_after, substitute};
pub use self::item_words::all_names;
pub use self::parsed::{Command, Complaint, Gap, Parsed, Question};
pub use self::places::Destination;
pub use self::settling::allows_other_sense;
pub use self::wording::{pieces, spell_out};
pub use self::words_file::Meta;
#[cfg(feature = "ide")]
pub use self::{item_words::ItemWords, tokens::tokenise, vocabulary::Vocabulary, words_file::Particle};

use crate::engine::{IndexedState, Scene};

/// The game as it stands.
type View<'a> = Scene<'a, 'a, IndexedState>;
