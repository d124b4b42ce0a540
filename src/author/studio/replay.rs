//! Tells the author's game again from its start, in the world as it now stands.

use std::sync::Arc;

use crate::base::lang::say;
use crate::{Lang, MoveLog, Playback, Reply, Session, Style, Workbench, World};

/// A game, played as far as its commands work.
pub struct Replay {
    /// Where it stands.
    pub session: Session,
    /// It can `trace` the last move, or the one that failed.
    pub bench: Workbench,
    /// The opening, each move with its command, and last why the next does not work, if one does not.
    pub story: Vec<(Option<String>, Reply)>,
}

/// Plays canonical commands from the start.
pub fn replay(world: Arc<World>, commands: &[String], lang: Lang) -> Replay {
    let (mut session, mut bench) = (Session::new(world, lang), Workbench::default());
    let mut story = vec![(None, session.opening())];
    let mut listener = |_: &str, command: &str, reply: &Reply| {
        story.push((Some(command.to_owned()), reply.clone()));
        true
    };
    let log = MoveLog::of_commands(commands);
    if let Err(misfit) = session.play_inspected(&log, Playback::Aloud(&mut listener), &mut bench) {
        let (n, mut reply) = (session.moves(), Reply::default());
        let command = commands.get(n).map_or("", String::as_str);
        reply.add(
            Style::Refusal,
            say!(lang, ReloadedInPart, n = n, command = command, reason = misfit.reason),
        );
        story.push((None, reply));
    }
    Replay { session, bench, story }
}
