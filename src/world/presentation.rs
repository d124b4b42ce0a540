//! What a world says about itself and how it speaks. None of it bears on what can be done.

use serde::Deserialize;

use super::effect::TextSeries;
use super::ids::{SeriesId, Table};
use super::text::Text;
use crate::base::lang::Msg;

#[derive(Clone, Debug, Default)]
pub struct Presentation {
    pub author: Option<Text>,
    pub about: Option<Text>,
    pub ifid: Option<String>,
    pub me: Option<Text>,
    /// What the `opening` effects said.
    pub opening: Vec<Text>,
    pub options: Options,
    pub messages: Vec<(Msg, Text)>,
    pub text_series: Table<SeriesId, TextSeries>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub verbose: bool,
    pub exit_names: bool,
    pub computed_hints: bool,
    pub show_path: bool,
    pub markup: bool,
    pub map: bool,
    pub go_to: bool,
    pub list_exits: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            verbose: false,
            exit_names: true,
            computed_hints: true,
            show_path: true,
            markup: false,
            map: true,
            go_to: true,
            list_exits: true,
        }
    }
}

/// The stock replies that a world may replace: each one's name, which is promised, and how many items it is about.
pub const REPLACEABLE: &[(&str, Msg, usize)] = &[
    ("time_passes", Msg::TimePasses, 0),
    ("too_dark", Msg::PitchDark, 0),
    ("now_dark", Msg::NowDark, 0),
    ("no_exit", Msg::NoExit, 0),
    ("barred", Msg::Barred, 0),
    ("spun", Msg::Spun, 0),
    ("empty_handed", Msg::EmptyHanded, 0),
    ("hands_full", Msg::HandsFull, 0),
    ("nothing_happens", Msg::NothingHappens, 0),
    ("not_understood", Msg::UnknownCommand, 0),
    ("not_here", Msg::NotHere, 0),
    ("out_of_moves", Msg::OutOfMoves, 0),
    ("taken", Msg::Took, 1),
    ("dropped", Msg::Dropped, 1),
    ("opened", Msg::Opened, 1),
    ("closed", Msg::Shut, 1),
    ("worn", Msg::Donned, 1),
    ("removed", Msg::Doffed, 1),
    ("lit", Msg::Lit, 1),
    ("doused", Msg::Doused, 1),
    ("switched_on", Msg::SwitchedOn, 1),
    ("switched_off", Msg::SwitchedOff, 1),
    ("got_in", Msg::GotIn, 1),
    ("got_on", Msg::GotOn, 1),
    ("got_out", Msg::GotOut, 1),
    ("got_off", Msg::GotOff, 1),
    ("nothing_special", Msg::NothingSpecial, 1),
    ("cannot_take", Msg::Immovable, 1),
    ("already_held", Msg::AlreadyHeld, 1),
    ("not_held", Msg::NotHeld, 1),
    ("is_closed", Msg::ItIsClosed, 1),
    ("is_locked", Msg::ItIsLocked, 1),
    ("wrong_key", Msg::WrongKey, 1),
    ("is_full", Msg::ItIsFull, 1),
    ("not_edible", Msg::NotEdible, 1),
    ("no_response", Msg::NotAPerson, 1),
    ("nothing_to_talk_about", Msg::NothingToTalkAbout, 1),
    ("nothing_to_say", Msg::NothingToSay, 1),
    ("not_interested", Msg::NotInterested, 1),
    ("follows", Msg::Follows, 1),
    ("leaves", Msg::Leaves, 1),
    ("arrives", Msg::Arrives, 1),
    ("put_in", Msg::PutIn, 2),
    ("put_on", Msg::PutOn, 2),
    ("unlocked", Msg::Unlocked, 2),
    ("locked", Msg::Locked, 2),
];
