//! The session's host. A worker cannot reach the browser's storage, so this notes what the page must store.

use mazewright::text::printable;
use mazewright::{Header, Host, HostError, Lang, MoveLog, Owner, Session};
use serde::{Deserialize, Serialize};

/// Only a backstop for slow phones: a hint ends after a fixed amount of work.
const PATIENCE_MS: f64 = 15_000.0;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Milliseconds since some fixed time.
    safe fn now() -> f64;
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Save {
    pub name: String,
    pub log: String,
}

pub struct PageHost<'a> {
    header: &'a Header,
    lang: Lang,
    /// What `load` can find, newest first.
    shelf: &'a [Save],
    deadline: f64,
    pub saves: Vec<Save>,
    pub replaced: Vec<String>,
}

impl<'a> PageHost<'a> {
    pub fn new(header: &'a Header, lang: Lang, shelf: &'a [Save]) -> Self {
        PageHost {
            header,
            lang,
            shelf,
            deadline: now() + PATIENCE_MS,
            saves: Vec::new(),
            replaced: Vec::new(),
        }
    }
}

impl Host for PageHost<'_> {
    fn save(&mut self, name: Option<&str>, session: &Session) -> Result<String, HostError> {
        let name = name.map_or_else(|| session.status().room, |name| printable(name).into_owned());
        self.saves.push(Save { name: name.clone(), log: session.write_log(self.header) });
        Ok(name)
    }

    fn load(&mut self, name: Option<&str>) -> Result<MoveLog, HostError> {
        let saves = || self.saves.iter().rev().chain(self.shelf);
        let exact = saves().find(|save| name.is_none_or(|name| save.name == name));
        let alike = || saves().find(|save| name.is_some_and(|name| save.name.eq_ignore_ascii_case(name)));
        let Save { name, log } = exact.or_else(alike).ok_or(HostError::NotFound)?;
        Ok(MoveLog::parse(name, log.clone().into(), self.lang)?)
    }

    fn owner_of(&self, log: &MoveLog) -> Owner {
        self.header.owner_of(log.header())
    }

    fn keep(&mut self, session: &Session) {
        self.replaced.push(session.write_log(self.header));
    }

    fn is_attended(&self) -> bool {
        true
    }

    fn asks_before_partial_load(&self) -> bool {
        false
    }

    fn is_overdue(&self) -> bool {
        now() > self.deadline
    }
}
