//! The ways of answering a question. Each can be stopped, and goes on from where it was.

mod components;
mod exhaustive;
mod planning;
mod players;
mod saturation;

pub use self::components::Components;
pub use self::players::Players;
pub use self::saturation::Saturation;
use super::inquiry::Inquiry;
use crate::base::budget::{Budget, Exhausted};

pub trait Method {
    /// Adds what it can to the verdict. [`Exhausted::Share`] means that it has more to do.
    fn run(&mut self, inquiry: &mut Inquiry, budget: &mut Budget) -> Result<Status, Exhausted>;

    /// The memory that it keeps between its turns.
    fn bytes(&self) -> usize {
        0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Finished,
    /// It can do no more until another method finds a win.
    AwaitsWin,
}
