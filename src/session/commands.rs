//! Carries out a typed line.

use std::collections::VecDeque;
use std::sync::Arc;

use super::core::{Offer, Session};
use super::history::{History, Part};
use super::host::{Bare, Host};
use super::log::MoveLog;
use crate::engine::{Action, Refusal, Scene, travel};
use crate::lang::Msg;
use crate::lang::words::printable;
use crate::parser::{Command, Meta, Parsed, preparations};
use crate::prose::{Reply, Style};
use crate::say;
use crate::world::{Direction, ItemId, Verb, World};

#[doc(hidden)]
pub const MAX_LINE: usize = 4096;

/// A command was refused, and the reply says why. The rest of its chain is dropped.
pub(super) struct Refused;

pub(super) type Done = Result<(), Refused>;

pub(super) fn refuse(reply: &mut Reply, text: impl Into<String>) -> Done {
    reply.add(Style::Refusal, text);
    Err(Refused)
}

impl Session {
    /// Carries out one typed line, which may be a chain of commands. `save` and `load` are declined: use
    /// [`Session::commands`] and [`Session::resume`].
    pub fn enter(&mut self, line: &str) -> Reply {
        self.enter_with(line, &mut Bare(self.lang))
    }

    #[doc(hidden)]
    pub fn enter_with(&mut self, line: &str, host: &mut dyn Host) -> Reply {
        let mut reply = Reply::default();
        if line.len() > MAX_LINE && line.chars().count() > MAX_LINE {
            reply.add(Style::Refusal, say!(self.lang, LineTooLong, limit = MAX_LINE));
            return reply;
        }
        self.was_reply_portable = true;
        let line = printable(line).replace('\n', ". ");
        let mut chain = self.parser.chain(&self.world, line.trim());
        let waiting = std::mem::take(&mut self.waiting);
        if !waiting.is_empty()
            && chain.first().is_some_and(|answer| self.parser.is_answer(self.scene(), answer))
        {
            chain.splice(1..1, waiting);
        }
        let mut chain = VecDeque::from(chain);
        while let Some(mut text) = chain.pop_front() {
            if let Some([first, rest]) = self.parser.split_at_and(self.scene(), &text) {
                text = first;
                chain.push_front(rest);
            }
            let done = match self.parser.parse(Scene::new(&self.world, &self.history.game.state), &text) {
                Parsed::Command(command) => self.carry_out(command, host, &mut reply),
                _ if self.history.game.ending.is_some() => refuse(&mut reply, say!(self.lang, GameIsOver)),
                Parsed::Complaint(complaint) => refuse(&mut reply, self.voice().complaint(&complaint)),
                Parsed::Question(question) => {
                    reply.add(Style::Text, self.voice().question(&question));
                    if chain.front().is_some_and(|answer| self.parser.is_answer(self.scene(), answer)) {
                        continue;
                    }
                    self.waiting = chain.into();
                    break;
                }
            };
            if done.is_err() || self.has_left {
                break;
            }
        }
        reply
    }

    /// Leaves the game, as `quit` does.
    pub fn quit(&mut self) -> Reply {
        let mut reply = Reply::default();
        self.has_left = true;
        if self.history.game.ending.is_none() {
            reply.add(Style::Ending, say!(self.lang, YouQuit, n = self.moves()));
            self.show_summary(&mut reply);
        }
        reply
    }

    fn carry_out(&mut self, command: Command, host: &mut dyn Host, reply: &mut Reply) -> Done {
        let offer = self.offer.take();
        self.was_reply_portable &= match command {
            Command::Save(_)
            | Command::Load(_)
            | Command::Meta(Meta::Map | Meta::Help | Meta::Trace | Meta::State) => false,
            Command::Meta(Meta::Path) => !self.is_plain,
            _ => true,
        };
        self.has_left = false;
        let meta = match command {
            Command::Act { actions, inferred } => return self.act(&actions, inferred, reply),
            Command::Save(name) => {
                return match host.save(name.as_deref(), self) {
                    Ok(path) => {
                        reply.add(Style::Note, say!(self.lang, Saved, path = printable(&path)));
                        Ok(())
                    }
                    Err(reason) => refuse(reply, printable(&reason)),
                };
            }
            Command::Load(name) => {
                return match host.load(name.as_deref()) {
                    Ok(log) => self.load(log, host, reply),
                    Err(reason) => refuse(reply, printable(&reason)),
                };
            }
            Command::Meta(meta) => meta,
        };
        match meta {
            Meta::Look => self.describe(false, reply),
            Meta::Inventory => self.voice().inventory(reply),
            Meta::Score => self.show_score(reply),
            Meta::Path => self.show_path(reply),
            Meta::Help => self.show_help(reply),
            Meta::Quit => reply.append(self.quit()),
            Meta::Undo => return self.undo(reply),
            Meta::Back => return self.back(reply),
            Meta::Restart => {
                self.replace_history(History::new(&self.world), host);
                reply.append(self.opening());
            }
            Meta::Yes => return self.accept(offer, host, reply),
            Meta::Again => return refuse(reply, say!(self.lang, NothingToRepeat)),
            Meta::Hint if self.history.game.ending.is_some() => {
                return refuse(reply, say!(self.lang, GameIsOver));
            }
            Meta::Hint => self.hint(host, reply),
            Meta::Map => self.show_map(host.columns(), reply),
            Meta::Trace | Meta::State if !self.is_for_author => {
                return refuse(reply, say!(self.lang, OnlyWhenWatching));
            }
            Meta::Trace => self.show_trace(reply),
            Meta::State => self.show_state(reply),
        }
        Ok(())
    }

    /// With several items, as after `all`, one refusal does not stop the others.
    fn act(&mut self, actions: &[Action], inferred: Option<ItemId>, reply: &mut Reply) -> Done {
        let (world, before) = (Arc::clone(&self.world), self.moves());
        if let Some(item) = inferred.filter(|_| self.history.game.ending.is_none()) {
            let is_key = actions.iter().any(|action| matches!(action.deed().verb, Verb::Lock | Verb::Unlock));
            reply.add(
                Style::Note,
                self.voice().about(if is_key { Msg::InferredKey } else { Msg::InferredPerson }, item),
            );
        }
        let (mut done, room) = (Ok(()), self.scene().here());
        for &action in actions {
            if let Err(refusal) = self.act_with_preparations(&world, action, before, reply) {
                done = refuse(reply, self.voice().refusal(action, refusal));
            }
            if self.history.game.ending.is_some() || self.scene().here() != room {
                break;
            }
        }
        done
    }

    fn act_with_preparations<'w>(
        &mut self,
        world: &'w World,
        action: Action,
        before: usize,
        reply: &mut Reply,
    ) -> Result<(), Refusal<'w>> {
        let part = |session: &Session| if session.moves() == before { Part::First } else { Part::Further };
        let Err(refusal) = self.tell_move(world, action, part(self), reply) else { return Ok(()) };
        let room = self.scene().here();
        for preparation in preparations(world, self.history.game.state.packed(), action, refusal)? {
            let message = match preparation.deed().verb {
                Verb::Open => Msg::FirstOpening,
                Verb::Close => Msg::FirstClosing,
                Verb::Unlock => Msg::FirstUnlocking,
                Verb::Remove => Msg::FirstRemoving,
                _ => Msg::FirstTaking,
            };
            reply.add(
                Style::Note,
                preparation.deed().item.map(|item| self.voice().about(message, item)).unwrap_or_default(),
            );
            self.tell_move(world, preparation, part(self), reply)?;
            if self.history.game.ending.is_some() || self.scene().here() != room {
                return Ok(());
            }
        }
        self.tell_move(world, action, part(self), reply)
    }

    fn back(&mut self, reply: &mut Reply) -> Done {
        let scene = self.scene();
        let really_leads_back = |&(typed, to, _): &(Direction, _, _)| {
            Some(to) == self.history.came_from && travel(self.world.behaviour(scene.here()), typed).is_some()
        };
        let way = scene.choices().find(really_leads_back).map(|(typed, ..)| typed);
        match way {
            Some(typed) => self.act(&[Action::Go(typed)], None, reply),
            None if self.history.came_from.is_none() => refuse(reply, say!(self.lang, NowhereToGoBack)),
            None => refuse(reply, say!(self.lang, NoWayBack)),
        }
    }

    fn undo(&mut self, reply: &mut Reply) -> Done {
        let Some(moves) = self.history.before_last_command() else {
            return refuse(reply, say!(self.lang, NothingToUndo));
        };
        self.undo_to(moves, reply);
        Ok(())
    }

    fn undo_to(&mut self, moves: usize, reply: &mut Reply) {
        reply.add(Style::Note, say!(self.lang, Undone, n = self.moves() - moves));
        self.rewind(moves);
        self.describe(true, reply);
    }

    fn load(&mut self, log: MoveLog, host: &mut dyn Host, reply: &mut Reply) -> Done {
        let error = match self.history_of(&log) {
            (history, None) => {
                self.replace_history(history, host);
                reply
                    .add(Style::Note, say!(self.lang, Loaded, path = printable(&log.name), n = self.moves()));
                self.show_position(reply);
                return Ok(());
            }
            (_, Some(error)) => error,
        };
        reply.add(Style::Refusal, error.to_string());
        self.offer = Some(Offer::LoadWhatFits(Box::new(log)));
        refuse(reply, say!(self.lang, OfferPartialLoad, n = error.moves()))
    }

    fn accept(&mut self, offer: Option<Offer>, host: &mut dyn Host, reply: &mut Reply) -> Done {
        match offer {
            Some(Offer::LoadWhatFits(log)) => {
                self.replace_history(self.history_of(&log).0, host);
                reply.add(Style::Note, say!(self.lang, Resumed, n = self.moves()));
                self.show_position(reply);
            }
            Some(Offer::UndoTo(moves)) => self.undo_to(moves, reply),
            None => return refuse(reply, say!(self.lang, NothingAsked)),
        }
        Ok(())
    }
}
