//! The rules of play. Play, replay, the solvers and the prover all go through [`step`].

mod action;
mod built_in;
mod effects;
mod english;
mod event;
mod game;
mod indexed;
mod matching;
mod narrator;
mod passage;
mod route;
mod scene;
mod series_picker;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod travel;

pub use self::action::{Action, PREPOSITIONS, VerbPhrase};
pub use self::effects::apply;
pub use self::english::singulars;
pub use self::event::{Ending, Event, Mismatch, Moved, Observer, Refusal};
pub use self::game::{Game, after_each, trail, wins, wins_from};
pub use self::indexed::IndexedState;
pub use self::matching::{
    Verbs, concerns, has_rule_for, intercepting_rule, is_intercepted, names_topic, number_range, rules_about,
};
pub use self::narrator::{Narrator, direction_name};
pub use self::passage::{Passage, Picture};
pub use self::route::{Route, Solution, Steps};
pub use self::scene::Scene;
pub use self::series_picker::SeriesPicker;
pub use self::state::{State, Store};
pub use self::step::step;
pub use self::travel::{can_leave, exit_for, travel, typed_for};
