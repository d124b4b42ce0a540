//! The session's host. A worker cannot reach the browser's storage, so this notes what the page must store.

use mazewright::text::printable;
use mazewright::{Header, Host, HostError, Lang, MoveLog, Owner, Session, Status, Transcribing};
use serde::{Deserialize, Serialize};

/// Only a backstop for slow phones: a hint ends after a fixed amount of work.
const PATIENCE_MS: f64 = 15_000.0;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Milliseconds since some fixed time.
    pub safe fn now() -> f64;
}

/// A game that can be loaded.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Save {
    name: String,
    log: String,
    /// The page stored it for this game, whatever the world's file was called then.
    is_own: bool,
}

/// A game for the page to store.
#[derive(Serialize)]
pub struct Snapshot {
    /// A game that was left has none.
    name: Option<String>,
    log: String,
    status: Status,
}

pub struct PageHost<'a> {
    header: &'a Header,
    lang: Lang,
    /// What `load` can find, newest first.
    shelf: &'a [Save],
    deadline: f64,
    has_fetched_own: bool,
    pub snapshots: Vec<Snapshot>,
    /// How many of the moves that stood before this turn still do.
    pub kept: usize,
    pub wants_transcript: bool,
}

impl<'a> PageHost<'a> {
    pub fn new(header: &'a Header, lang: Lang, shelf: &'a [Save], moves: usize) -> Self {
        PageHost {
            header,
            lang,
            shelf,
            deadline: now() + PATIENCE_MS,
            has_fetched_own: false,
            snapshots: Vec::new(),
            kept: moves,
            wants_transcript: false,
        }
    }

    fn snapshot(&mut self, name: Option<String>, session: &Session) {
        self.snapshots.push(Snapshot { name, log: session.write_log(self.header), status: session.status() });
    }

    /// The name and log of each save, and whether it is this game's own, starting with those of this turn.
    fn saves(&self) -> impl Iterator<Item = (&str, &str, bool)> {
        let new = self.snapshots.iter().rev().filter_map(|new| Some((new.name.as_deref()?, &*new.log, true)));
        new.chain(self.shelf.iter().map(|save| (&*save.name, &*save.log, save.is_own)))
    }
}

impl Host for PageHost<'_> {
    fn save(&mut self, name: Option<&str>, session: &Session) -> Result<String, HostError> {
        let name = name.map_or_else(|| session.status().room, |name| printable(name).into_owned());
        self.snapshot(Some(name.clone()), session);
        Ok(name)
    }

    fn load(&mut self, name: Option<&str>) -> Result<MoveLog, HostError> {
        let exact = self.saves().find(|(saved, ..)| name.is_none_or(|name| *saved == name));
        let alike =
            || self.saves().find(|(saved, ..)| name.is_some_and(|name| saved.eq_ignore_ascii_case(name)));
        let (name, log, is_own) = exact.or_else(alike).ok_or(HostError::NotFound)?;
        let log = MoveLog::parse(name, log.into(), self.lang)?;
        self.has_fetched_own = is_own;
        Ok(log)
    }

    fn save_names(&self) -> Vec<String> {
        self.saves().map(|(name, ..)| name.to_owned()).collect()
    }

    fn has_editable_saves(&self) -> bool {
        false
    }

    fn owner_of(&self, log: &MoveLog) -> Owner {
        if self.has_fetched_own { Owner::This } else { self.header.owner_of(log.header()) }
    }

    fn keep(&mut self, session: &Session) {
        self.snapshot(None, session);
    }

    fn rewound(&mut self, moves: usize) {
        self.kept = self.kept.min(moves);
    }

    fn start_script(&mut self) -> Result<String, HostError> {
        self.wants_transcript = true;
        Ok(String::new())
    }

    fn transcribing(&self) -> Transcribing {
        Transcribing::Always
    }

    fn is_attended(&self) -> bool {
        true
    }

    fn is_overdue(&self) -> bool {
        now() > self.deadline
    }
}
