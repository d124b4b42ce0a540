//! Follows an author's game, to answer `trace` and `state` and to count coverage.

use super::coverage::Coverage;
use super::trace;
use crate::base::lang::say;
use crate::play::prose::{Reply, Style};
use crate::play::session::{Attempt, Exchange, Host, Inspector, Query, Session};

/// What an author has beside a [`Session`]: the commands `trace` and `state`, and [reloading](Workbench::reload).
#[derive(Debug, Default)]
pub struct Workbench {
    pub(super) last: Option<Attempt>,
    pub(super) set_aside: Option<SetAside>,
    pub(super) coverage: Coverage,
}

/// A game whose later moves stopped working when the world was edited.
#[derive(Debug)]
pub struct SetAside {
    /// The whole game, as it was before the edit.
    pub commands: Vec<String>,
    /// How many of them still work.
    pub fitting: usize,
}

impl Workbench {
    /// As [`Session::enter_with`], with `trace` and `state` allowed.
    pub fn enter(&mut self, session: &mut Session, line: &str, host: &mut dyn Host) -> Reply {
        session.enter_in(line, Exchange::new(host, self))
    }
}

impl Inspector for Workbench {
    fn notice(&mut self, attempt: Attempt) {
        self.coverage.add_move(&attempt);
        self.last = Some(attempt);
    }

    fn forget(&mut self) {
        self.last = None;
    }

    fn answer(&self, query: Query, session: &Session) -> Option<Reply> {
        let mut reply = Reply::default();
        match (query, &self.last) {
            (Query::Trace, Some(last)) => reply.add(Style::Text, trace::rules(session, last)),
            (Query::Trace, None) => reply.add(Style::Text, say!(session.lang, TraceNoMove)),
            (Query::State, _) => trace::state(session, &mut reply),
            (Query::Help, _) => reply.add(Style::Text, say!(session.lang, HelpAuthor)),
        }
        Some(reply)
    }
}
