//! Looks on while an author plays.

use std::fmt;

use super::coverage::Coverage;
use super::reload::SetAside;
use super::trace;
use crate::base::lang::say;
use crate::play::prose::{Reply, Style};
use crate::play::session::{Attempt, Host, Inspector, Query, Session};

/// What an author has beside a [`Session`]: the commands `trace` and `state`, and [reloading](Workbench::reload).
#[derive(Default)]
pub struct Workbench {
    pub(super) last: Option<Attempt>,
    pub(super) set_aside: Option<SetAside>,
    pub(super) coverage: Coverage,
}

impl fmt::Debug for Workbench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workbench").finish_non_exhaustive()
    }
}

impl Workbench {
    /// As [`Session::enter_with`], with `trace` and `state` allowed.
    pub fn enter(&mut self, session: &mut Session, line: &str, host: &mut dyn Host) -> Reply {
        session.enter_inspected(line, host, self)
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
