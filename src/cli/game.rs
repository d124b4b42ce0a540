//! A game at the command line: its session, the files that follow it, and reloading under `--watch`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::base::lang::say;
use crate::cli::failure::Failure;
use crate::cli::host::TerminalHost;
use crate::cli::storage::watch::{POLL_INTERVAL, Watch};
use crate::cli::storage::worlds::Opened;
use crate::cli::terminal::input::Announce;
use crate::cli::terminal::{problems, signals};
use crate::{Session, Workbench, World};

pub struct LiveGame {
    pub session: Session,
    pub host: TerminalHost,
    pub watch: Option<Watch>,
    pub bench: Workbench,
}

pub fn lock(game: &Mutex<LiveGame>) -> MutexGuard<'_, LiveGame> {
    game.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reloads the world as soon as it is saved, even while the player is typing.
pub fn reload_in_background(game: Arc<Mutex<LiveGame>>, mut announce: Announce) {
    signals::spawn_with_signals_blocked(move || {
        loop {
            thread::sleep(POLL_INTERVAL);
            let Some(news) = lock(&game).reload(Watch::poll) else { continue };
            let prompt = lock(&game).session.prompt();
            announce(&news, &prompt);
        }
    });
}

impl LiveGame {
    /// Brings the move logs up to date, unless an edit has set moves aside, which the logs must keep.
    pub fn record_moves(&mut self) {
        if !self.bench.has_moves_waiting(&self.session) {
            self.host.records.update(&self.session);
        }
    }

    /// If the world is being watched and `check` finds a change, swaps the new world in and gives the text to show.
    pub fn reload(
        &mut self,
        check: fn(&mut Watch, &Opened) -> Option<Result<World, Failure>>,
    ) -> Option<String> {
        let (lang, capabilities) = (self.session.lang, self.host.capabilities);
        let news = match check(self.watch.as_mut()?, &self.host.records.saves.opened)? {
            Ok(world) => {
                let world = Arc::new(world);
                let reply = self.bench.reload(&mut self.session, Arc::clone(&world), &mut self.host);
                self.host.records.saves.opened.world = world;
                self.record_moves();
                capabilities.reply(&reply) + &self.host.records.take_news()
            }
            Err(Failure::Problems(_, found)) => {
                let rendered = found.iter().map(|problem| problems::render(problem, lang, None) + "\n");
                capabilities.styled(&(rendered.collect::<String>() + &say!(lang, ReloadFailed) + "\n"))
            }
            Err(Failure::Output(_)) => String::new(),
        };
        Some(format!("\n{news}"))
    }
}
