//! Searches through real states. Every move that they make is made by `engine::step`.

mod agenda;
mod best_first;
mod clocks;
mod errands;
mod exhaustive;
mod guide;
mod model;
mod rejoin;
mod restarts;
mod shortening;
mod successors;
mod table;
mod walking;

pub use self::best_first::{Goal, Measure, best_first};
pub use self::clocks::{in_real_time, longest_clock};
pub use self::errands::Grain;
pub use self::errands::Stage;
pub use self::exhaustive::{Aim, Search};
pub use self::guide::Guide;
pub use self::model::{Model, is_allowed};
pub use self::rejoin::{rejoin, rest_of};
pub use self::restarts::{Plan, Restarts};
pub use self::shortening::{Purpose, SHORTENING_A_WIN, shorten};
pub use self::walking::{Simulator, Walk};
