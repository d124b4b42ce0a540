//! Carries a game into an edited version of its world.

use std::sync::Arc;

use super::bench::{SetAside, Workbench};
use crate::base::lang::say;
use crate::play::prose::{Reply, Style};
use crate::play::session::{Host, MoveLog, Playback, Session};
use crate::world::World;

impl Workbench {
    /// Whether moves are set aside. Once the game is found to have gone on, they are forgotten.
    pub fn has_moves_waiting(&mut self, session: &Session) -> bool {
        self.set_aside
            .take_if(|old| !session.commands().eq(old.commands[..old.fitting].iter().map(String::as_str)));
        self.set_aside.is_some()
    }

    /// Replays the game in the new world, as far as its moves still work. If some do not, the host is asked to
    /// [keep](Host::keep) it first, and they are set aside to be tried at the next reload.
    pub fn reload(&mut self, session: &mut Session, world: Arc<World>, host: &mut dyn Host) -> Reply {
        let (lang, was_kept) = (session.lang, self.has_moves_waiting(session));
        let commands = self.set_aside.take().map_or_else(|| session.commands().collect(), |old| old.commands);
        let mut new = Session::new(world, lang).plain(session.is_plain);
        let mut reply = Reply::default();
        // Aloud, though nobody listens, so that `trace` can explain the last move, or the one that failed.
        self.last = None;
        match new.play_inspected(&MoveLog::of_commands(&commands), Playback::Aloud(&mut |_, _, _| true), self)
        {
            Ok(()) => {
                reply.add(Style::Note, say!(lang, Reloaded, n = new.moves()));
                if !was_kept && let Some(differences) = new.differences_from(&session.position()) {
                    reply.add(Style::Note, say!(lang, ReloadedElsewhere, differences = differences));
                }
            }
            Err(misfit) => {
                let (fitting, reason) = (new.moves().min(commands.len()), misfit.reason);
                let command = commands.get(fitting).map_or("", String::as_str);
                let message = say!(lang, ReloadedInPart, n = fitting, command = command, reason = reason);
                reply.add(Style::Refusal, message);
                if !was_kept {
                    host.keep(session);
                }
                self.set_aside = Some(SetAside { commands, fitting });
            }
        }
        new.show_position(&mut reply);
        host.rewound(0);
        *session = new;
        reply
    }
}
