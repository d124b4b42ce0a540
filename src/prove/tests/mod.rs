//! The prover against brute force, and its task against the step.

mod agreement;
mod inspect;
mod judge;
mod task;

pub use self::inspect::every_action;
use super::Methods;

impl Methods {
    pub const NONE: Methods = Methods {
        reductions: false,
        search: false,
        planner: false,
        components: false,
        players: false,
        saturation: false,
        exact_first: false,
    };
}
