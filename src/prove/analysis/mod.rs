//! What can be worked out from a task without searching.

mod bucket_queue;
mod counter_values;
mod dead_states;
mod graph;
mod periodic;
mod reach;
mod relaxation;
mod relaxed_plan;
mod relevance;
mod values;
mod zones;

pub use self::counter_values::spell_out_counter_values;
pub use self::dead_states::Analysis;
pub use self::graph::{NodeId, Roots};
pub use self::periodic::{Move, PeriodicVars, Phase};
pub use self::reach::{Obstacle, Reach};
pub use self::relaxation::{Relaxation, Start};
pub use self::relaxed_plan::{RelaxedPlan, RelaxedStep};
pub use self::relevance::Relevance;
pub use self::values::{Numbering, Values};
pub use self::zones::{ForbiddenItems, Zones};
