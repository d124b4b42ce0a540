//! Reads a line, answers it and records it, until the player leaves.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::{
    Host, HostError, Lang, MoveLog, Outcome, Owner, Patience, Reply, Session, Transcribing, Workbench, World,
};

use crate::base::lang::say;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::storage::paths;
use crate::cli::storage::records::Records;
use crate::cli::storage::script::Script;
use crate::cli::storage::watch::{POLL_INTERVAL, Watch};
use crate::cli::storage::worlds::Opened;
use crate::cli::terminal::input::{Input, Typed};
use crate::cli::terminal::screen::Look;
use crate::cli::terminal::{problems, signals};

/// A hint must come within a second, so its search stops a little before.
const PATIENCE: Duration = Duration::from_millis(850);

/// The files, window and clock that a game may use.
struct Surroundings {
    records: Records,
    asked_at: Instant,
    /// How long a hint may take, if the player has said.
    budget: Option<Duration>,
    look: Look,
    lang: Lang,
}

impl Host for Surroundings {
    fn save(&mut self, name: Option<&str>, session: &Session) -> Result<String, HostError> {
        if let Some(recorder) = &mut self.records.recorder {
            recorder.saves.push(name.map(String::from));
        }
        let saved = self.records.saves.save(name, session);
        saved.map(|path| paths::shown(&path)).map_err(HostError::from)
    }

    fn load(&mut self, name: Option<&str>) -> Result<MoveLog, HostError> {
        let recorder = self.records.recorder.as_ref();
        if recorder.is_some_and(|recorder| !recorder.saves.contains(&name.map(String::from))) {
            return Err(Failure::new(say!(self.lang, OnlyRecordedSaves)).into());
        }
        self.records.saves.load(name).map_err(HostError::from)
    }

    fn save_names(&self) -> Vec<String> {
        self.records.saves.names()
    }

    fn owner_of(&self, log: &MoveLog) -> Owner {
        self.records.saves.owner(&paths::from_text(log.name()))
    }

    fn keep(&mut self, session: &Session) {
        self.records.keep(session);
    }

    fn rewound(&mut self, moves: usize) {
        self.records.unchanged = self.records.unchanged.min(moves);
    }

    fn start_script(&mut self) -> Result<String, HostError> {
        let script =
            self.records.script.take().map_or_else(|| Script::create(&self.records.saves, self.lang), Ok)?;
        Ok(paths::shown(&self.records.script.insert(script).path))
    }

    fn stop_script(&mut self) {
        self.records.script = None;
    }

    /// A piped game's output is itself a transcript.
    fn transcribing(&self) -> Transcribing {
        if self.records.script.is_none() && self.is_attended() { Transcribing::Off } else { Transcribing::On }
    }

    /// A recording must read the same when it is run as a test.
    fn is_attended(&self) -> bool {
        io::stdin().is_terminal() && self.records.recorder.is_none()
    }

    fn columns(&self) -> Option<usize> {
        self.look.window().map(|(columns, _)| columns)
    }

    fn is_overdue(&self) -> bool {
        self.asked_at.elapsed() > self.budget.unwrap_or(PATIENCE)
    }

    fn patience(&self) -> Patience {
        if self.budget.is_some() { Patience::UntilOverdue } else { Patience::Usual }
    }
}

pub struct Repl {
    session: Session,
    host: Surroundings,
    watch: Option<Watch>,
    bench: Workbench,
}

/// Tab completion and the watcher look at the game while the loop is waiting for a line.
fn lock(game: &Mutex<Repl>) -> MutexGuard<'_, Repl> {
    game.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Repl {
    pub fn new(session: Session, records: Records, watch: Option<Watch>, context: &Context) -> Repl {
        let (budget, look, lang) = (context.options.budget, context.screen.look, context.lang);
        let host = Surroundings { records, asked_at: Instant::now(), budget, look, lang };
        Repl { session, host, watch, bench: Workbench::default() }
    }

    pub fn run(self, context: &mut Context) -> io::Result<()> {
        let (is_watching, game) = (self.watch.is_some(), Arc::new(Mutex::new(self)));
        let for_completion = Arc::clone(&game);
        let mut input = Input::new(context, Box::new(move |line| lock(&for_completion).complete(line)));
        if is_watching {
            let (game, mut announce) = (Arc::clone(&game), input.announcer());
            signals::spawn_with_signals_blocked(move || {
                loop {
                    thread::sleep(POLL_INTERVAL);
                    let news = lock(&game).reload(Watch::poll);
                    if let Some(news) = news {
                        let prompt = lock(&game).session.prompt();
                        announce(&news, &prompt);
                    }
                }
            });
        }
        while !lock(&game).session.has_left() {
            let prompt = lock(&game).session.prompt();
            match input.read(&prompt, &mut context.screen)? {
                Typed::Line(line) => {
                    let mut game = lock(&game);
                    // The command must meet the world as it is on disk now, not as it was at the last poll.
                    if let Some(news) = game.reload(Watch::catch_up) {
                        context.screen.line(news)?;
                    }
                    context.screen.reply(&game.enter(&line))?;
                    context.screen.text(game.host.records.take_news())?;
                }
                Typed::NotUtf8 => context.screen.line(say!(context.lang, LineNotUtf8))?,
                Typed::End => context.screen.reply(&lock(&game).session.quit())?,
                // The player did not choose to leave, so the journal stays open for the next game to offer.
                Typed::HangUp => return Ok(()),
            }
        }
        let mut game = lock(&game);
        if game.session.outcome() == Outcome::Quit {
            game.host.records.mark_quit();
        }
        Ok(())
    }

    fn complete(&self, line: &str) -> (usize, Vec<String>) {
        self.session.complete_with(line, &self.host)
    }

    /// Moves are on disk before the player is told of them.
    fn enter(&mut self, line: &str) -> Reply {
        self.host.asked_at = Instant::now();
        let prompt = self.host.records.script.is_some().then(|| self.session.prompt());
        let reply = match self.watch {
            Some(_) => self.bench.enter(&mut self.session, line, &mut self.host),
            None => self.session.enter_with(line, &mut self.host),
        };
        self.record();
        self.host.records.transcribe(line, &reply, &self.session);
        if let Some(prompt) = prompt {
            self.host.records.write_script(&prompt, line, &reply);
        }
        reply
    }

    /// While an edit has set moves aside, the files keep them.
    fn record(&mut self) {
        if !self.bench.has_moves_waiting(&self.session) {
            self.host.records.update(&self.session);
        }
    }

    /// If the world is being watched and has changed, swaps it in and gives the text to show.
    fn reload(&mut self, look: fn(&mut Watch, &Opened) -> Option<Result<World, Failure>>) -> Option<String> {
        let (lang, mut text) = (self.host.lang, b"\n".to_vec());
        match look(self.watch.as_mut()?, &self.host.records.saves.opened)? {
            Ok(world) => {
                let world = Arc::new(world);
                let reply = self.bench.reload(&mut self.session, Arc::clone(&world), &mut self.host);
                self.host.records.saves.opened.world = world;
                self.record();
                self.host.look.write_reply(&mut text, &reply).ok()?;
                text.extend(self.host.records.take_news().bytes());
            }
            Err(Failure::Problems(_, found)) => {
                let rendered = found.iter().map(|problem| problems::render(problem, lang, None) + "\n");
                let rendered = rendered.collect::<String>() + &say!(lang, ReloadFailed) + "\n";
                text.extend(self.host.look.styled(&rendered).bytes());
            }
            Err(Failure::Output(_)) => {}
        }
        Some(String::from_utf8_lossy(&text).into_owned())
    }
}
