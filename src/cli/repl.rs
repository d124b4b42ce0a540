//! The REPL: prompt, read a line, give it to the [`Session`](crate::Session), print the reply.
//!
//! At a terminal, [`Input`] reads with rustyline, which gives line editing, history and tab completion.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::Outcome;
use crate::base::lang::say;
use crate::cli::context::Context;
use crate::cli::game::{LiveGame, lock, reload_in_background};
use crate::cli::storage::watch::Watch;
use crate::cli::terminal::input::{Input, Typed};
use crate::cli::terminal::screen::Screen;

/// Plays until the player leaves.
pub fn run(game: LiveGame, context: &mut Context) -> io::Result<()> {
    // Tab completion and `--watch` use the game while the loop is waiting for a line.
    let game = Arc::new(Mutex::new(game));
    let mut input = open_input(&game, context);
    let screen = &mut context.screen;

    while !lock(&game).session.has_left() {
        let prompt = lock(&game).session.prompt();
        match input.read(&prompt, screen)? {
            Typed::Line(line) => answer(&mut lock(&game), &line, screen)?,
            Typed::NotUtf8 => screen.line(say!(context.lang, LineNotUtf8))?,
            Typed::End => screen.reply(&lock(&game).session.quit())?,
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

fn answer(game: &mut LiveGame, line: &str, screen: &mut Screen) -> io::Result<()> {
    // The command must meet the world as it is on disk now, not as it was at the last poll.
    if let Some(news) = game.reload(Watch::catch_up) {
        screen.line(news)?;
    }
    let script_prompt = game.host.records.script.is_some().then(|| game.session.prompt());

    game.host.asked_at = Instant::now();
    let reply = match game.watch {
        None => game.session.enter_with(line, &mut game.host),
        // The workbench does the same, and adds the author's commands.
        Some(_) => game.bench.enter(&mut game.session, line, &mut game.host),
    };

    // Moves are on disk before the player is told of them.
    game.record_moves();
    game.host.records.transcribe(script_prompt, line, &reply, &game.session);
    screen.reply(&reply)?;
    screen.text(game.host.records.take_news())
}

fn open_input(game: &Arc<Mutex<LiveGame>>, context: &Context) -> Input {
    let shared = Arc::clone(game);
    let complete = move |line: &str| {
        let game = lock(&shared);
        game.session.complete_with(line, &game.host)
    };
    let mut input = Input::new(context.screen.capabilities, &context.on_interrupt, Box::new(complete));
    if lock(game).watch.is_some() {
        reload_in_background(Arc::clone(game), input.announcer());
    }
    input
}
