//! A game in progress, with the files that follow it.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use mazewright::unstable::{Host, MoveLog, say};
use mazewright::{Lang, Reply, Session};

use crate::files::{self, Existing};
use crate::journal::Journal;
use crate::problems;
use crate::recorder::Recorder;
use crate::saves::Saves;
use crate::screen::Look;
use crate::watch::Watch;
use crate::worlds::Opened;

/// A hint must come within a second, so its search stops a little before.
const PATIENCE: Duration = Duration::from_millis(850);

pub struct Sitting {
    pub opened: Opened,
    pub session: Session,
    lang: Lang,
    journals: Vec<Journal>,
    /// The automatic journal is made at the first move, so that just looking leaves no file.
    owes_journal: bool,
    pub recorder: Option<Recorder>,
    pub watch: Option<Watch>,
    /// How long a hint may take, if the player has said.
    pub budget: Option<Duration>,
}

/// The files, window and clock that one typed line may use.
struct Surroundings<'a> {
    saves: Saves<'a>,
    asked_at: Instant,
    budget: Option<Duration>,
    look: Look,
    /// While a transcript is being recorded, the names saved so far. A test will have no other saves.
    recorded_saves: Option<&'a mut Vec<Option<String>>>,
}

impl Host for Surroundings<'_> {
    fn save(&mut self, name: Option<&str>, session: &Session) -> Result<String, String> {
        if let Some(names) = &mut self.recorded_saves {
            names.push(name.map(String::from));
        }
        self.saves.save(name, session).map(|path| files::shown(&path)).map_err(|failure| failure.to_string())
    }

    fn load(&mut self, name: Option<&str>) -> Result<MoveLog, String> {
        if self.recorded_saves.as_ref().is_some_and(|names| !names.contains(&name.map(String::from))) {
            return Err(say!(self.saves.lang, OnlyRecordedSaves));
        }
        self.saves.load(name).map_err(|failure| failure.to_string())
    }

    fn columns(&self) -> usize {
        self.look.window().map_or(usize::MAX, |(columns, _)| columns)
    }

    fn is_overdue(&self) -> bool {
        self.asked_at.elapsed() > self.budget.unwrap_or(PATIENCE)
    }

    fn has_own_budget(&self) -> bool {
        self.budget.is_some()
    }
}

impl Sitting {
    pub fn new(opened: Opened, mut session: Session, lang: Lang, is_journalled: bool) -> Sitting {
        session.take_unchanged_moves();
        Sitting {
            opened,
            session,
            lang,
            journals: Vec::new(),
            owes_journal: is_journalled,
            recorder: None,
            watch: None,
            budget: None,
        }
    }

    pub fn saves(&self) -> Saves<'_> {
        Saves { opened: &self.opened, lang: self.lang }
    }

    pub fn start_journal(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        Journal::create(path, existing, &self.opened.header_for(path), &self.session)
            .map(|journal| self.journals.push(journal))
    }

    /// Moves are on disk before the player is told of them.
    pub fn enter(&mut self, line: &str, look: Look) -> Reply {
        let mut host = Surroundings {
            saves: Saves { opened: &self.opened, lang: self.lang },
            asked_at: Instant::now(),
            budget: self.budget,
            recorded_saves: self.recorder.as_mut().map(|recorder| &mut recorder.saves),
            look,
        };
        let reply = self.session.enter_with(line, &mut host);
        self.record();
        if let Some(Err(failure)) =
            self.recorder.as_mut().map(|recorder| recorder.record(line, &reply, &self.session))
        {
            problems::warn(&failure.to_string(), self.lang);
            self.recorder = None;
        }
        reply
    }

    /// If the world is being watched and has changed, swaps it in and gives the text to show.
    pub fn look_for_changes(
        &mut self,
        look: fn(&mut Watch, &mut Opened, &mut Session) -> Option<String>,
    ) -> Option<String> {
        let news = look(self.watch.as_mut()?, &mut self.opened, &mut self.session)?;
        self.record();
        Some(news)
    }

    fn record(&mut self) {
        let kept = self.session.take_unchanged_moves();
        self.write_each(|journal, session| journal.update(kept, session));
        if self.owes_journal && self.session.moves() > 0 {
            self.owes_journal = false;
            if let Err(error) =
                self.saves().new_journal().and_then(|path| self.start_journal(&path, Existing::Keep))
            {
                problems::warn(&say!(self.lang, NoJournal, reason = error), self.lang);
            }
        }
    }

    pub fn mark_quit(&mut self) {
        self.write_each(|journal, _| journal.mark_quit());
    }

    /// A full disk is no reason to end the game.
    fn write_each(&mut self, write: impl Fn(&mut Journal, &Session) -> io::Result<()>) {
        for journal in &mut self.journals {
            if let Err(error) = write(journal, &self.session) {
                problems::warn(
                    &say!(self.lang, JournalFailed, file = files::shown(&journal.path), reason = error),
                    self.lang,
                );
            }
        }
    }
}
