//! Searches through real states. Every move that they make is made by `engine::step`.

mod agenda;
mod archive;
mod clocks;
mod errands;
mod exhaustive;
mod fired_rules;
mod guide;
mod model;
mod passages;
mod planner;
mod rejoin;
mod rollout;
mod shortening;
mod simulator;
mod successors;
mod table;
mod walking;

pub use self::clocks::{clock_to_stop, in_real_time};
pub use self::errands::{Errand, Runner, Stage};
pub use self::exhaustive::{Aim, Search};
pub use self::fired_rules::FiredRules;
pub use self::guide::Guide;
pub use self::model::{Model, is_allowed};
pub use self::planner::{Plan, Planner};
pub use self::rejoin::{rejoin, rest_of};
pub use self::shortening::{Purpose, SHORTENING_A_WIN, shorten};
pub use self::simulator::Simulator;
pub use self::successors::Successors;
pub use self::walking::{Terrain, Walk};
