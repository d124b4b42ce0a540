//! What is passed around while one typed line is answered.

use super::core::Session;
use super::host::Host;
use crate::engine::{Action, Mismatch, Passage};
use crate::play::prose::{Reply, Style};
use crate::world::{RoomId, RuleId};

/// A command that reached the rules, and what each rule that was tested made of it.
#[derive(Debug)]
pub struct Attempt {
    pub action: Action,
    /// Where the player was afterwards.
    pub room: RoomId,
    pub tested: Vec<(RuleId, Option<Mismatch>)>,
}

#[derive(Clone, Copy)]
pub enum Query {
    Trace,
    State,
    /// The line that `help` gains.
    Help,
}

/// An author's tool, which is told of each move and answers `trace` and `state`. `()` does neither.
pub trait Inspector {
    fn notice(&mut self, _: Attempt) {}

    /// The moves so far may have been undone or replaced.
    fn forget(&mut self) {}

    fn answer(&self, _: Query, _: &Session) -> Option<Reply> {
        None
    }
}

impl Inspector for () {}

/// The host and inspector for one typed line, and the reply so far.
pub struct Exchange<'a> {
    pub host: &'a mut dyn Host,
    pub inspector: &'a mut dyn Inspector,
    pub reply: Reply,
    /// Nobody will read the reply, so the costly commands that only report are skipped.
    pub skips_reports: bool,
}

impl<'a> Exchange<'a> {
    pub fn new(host: &'a mut dyn Host, inspector: &'a mut dyn Inspector) -> Self {
        Exchange { host, inspector, reply: Reply::default(), skips_reports: false }
    }
}

/// A command was refused, and the reply says why. The rest of its chain is dropped.
pub struct Refused;

pub type Done = Result<(), Refused>;

pub fn refuse(reply: &mut Reply, text: impl Into<Passage>) -> Done {
    reply.add(Style::Refusal, text);
    Err(Refused)
}
