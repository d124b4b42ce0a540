//! Carries out a typed line.

use std::collections::VecDeque;

use super::core::{Offer, Session};
use super::exchange::{Done, Exchange, Query, refuse};
use super::host::{Host, HostError, Transcribing};
use crate::base::lang::words::{fold, printable};
use crate::base::lang::{Msg, say};
use crate::base::problem::Advice;
use crate::engine::Scene;
use crate::play::parser::{Command, Meta, Parsed};
use crate::play::prose::{Detail, Reply, Style};

/// The most characters that a typed line may have.
pub const MAX_LINE: usize = 4096;

/// Whether the line is a tester's note to the author, which leaves the game as it is.
pub(super) fn is_note(line: &str) -> bool {
    line.trim_start().starts_with(['*', '＊'])
}

impl Session {
    /// Carries out one typed line, which may be a chain of commands. `save` and `load` are declined: use
    /// [`Session::enter_with`], or [`Session::commands`] and [`Session::resume`].
    pub fn enter(&mut self, line: &str) -> Reply {
        self.enter_with(line, &mut ())
    }

    /// As [`Session::enter`], with a host for saves, the width of drawings and the time that a hint may take.
    pub fn enter_with(&mut self, line: &str, host: &mut dyn Host) -> Reply {
        self.enter_in(line, Exchange::new(host, &mut ()))
    }

    pub(crate) fn enter_in(&mut self, line: &str, mut exchange: Exchange) -> Reply {
        if line.len() > MAX_LINE && line.chars().count() > MAX_LINE {
            exchange.reply.add(Style::Refusal, say!(self.lang, LineTooLong, limit = MAX_LINE));
            return exchange.reply;
        }
        if is_note(line) {
            let is_lost = exchange.host.transcribing() == Transcribing::Off;
            let message = if is_lost { Msg::NoteNotWritten } else { Msg::Noted };
            exchange.reply.add(Style::Note, message.text(self.lang));
            return exchange.reply;
        }
        let line = printable(line).replace('\n', ". ");
        let mut chain = self.parser.chain(&self.world, line.trim());
        let waiting = std::mem::take(&mut self.pending.chain);
        if !waiting.is_empty()
            && chain.first().is_some_and(|answer| self.parser.is_answer(self.scene(), answer))
        {
            chain.splice(1..1, waiting);
        }
        let mut chain = VecDeque::from(chain);
        while let Some(mut text) = chain.pop_front() {
            let mut after_and = None;
            if let Some([first, rest]) = self.parser.split_at_and(self.scene(), &text) {
                (text, after_and) = (first, Some(rest));
            }
            // `n` is not north when it answers a question.
            let declines = self.pending.offer.is_some() && matches!(&*fold(&text), "n" | "no");
            let scene = Scene::new(&self.world, &self.history.game.state);
            let parsed = if declines {
                Parsed::Command(Command::Meta(Meta::No))
            } else {
                let parsed = self.parser.parse(scene, &text);
                let listener = self.pending.listener;
                listener
                    .and_then(|person| self.parser.as_choice(scene, person, &text, &parsed))
                    .unwrap_or(parsed)
            };
            if let Some(rest) = after_and {
                // In `pip, take coin and go north`, both are for Pip.
                let actor = parsed.actor(&self.world).map(|actor| &self.world.items[actor].id);
                chain.push_front(actor.map_or(rest.clone(), |actor| format!("{actor}, {rest}")));
            }
            let done = match parsed {
                Parsed::Command(command) => self.carry_out(command, &mut exchange),
                _ if self.is_over() => refuse(&mut exchange.reply, say!(self.lang, GameIsOver)),
                Parsed::Complaint(complaint) => {
                    refuse(&mut exchange.reply, self.narrator().complaint(&complaint))
                }
                Parsed::Question(question) => {
                    exchange.reply.add(Style::Text, self.narrator().question(&question));
                    if chain.front().is_some_and(|answer| self.parser.is_answer(self.scene(), answer)) {
                        continue;
                    }
                    self.pending.chain = chain.into();
                    break;
                }
            };
            if done.is_err() || self.has_left {
                break;
            }
        }
        exchange.reply
    }

    /// As typing `save`, with a name that need not suit the prompt.
    pub fn save_with(&mut self, name: Option<&str>, host: &mut dyn Host) -> Reply {
        self.carry_out_alone(Command::Save(name.map(String::from)), host)
    }

    /// As typing `load`, with a name that need not suit the prompt.
    pub fn load_with(&mut self, name: Option<&str>, host: &mut dyn Host) -> Reply {
        self.carry_out_alone(Command::Load(name.map(String::from)), host)
    }

    fn carry_out_alone(&mut self, command: Command, host: &mut dyn Host) -> Reply {
        let mut inspector = ();
        let mut exchange = Exchange::new(host, &mut inspector);
        let _ = self.carry_out(command, &mut exchange);
        exchange.reply
    }

    /// Leaves the game, as `quit` does.
    pub fn quit(&mut self) -> Reply {
        let mut reply = Reply::default();
        self.has_left = true;
        if !self.is_over() {
            reply.add(Style::Ending, say!(self.lang, YouQuit, n = self.moves()));
            self.show_summary(&mut reply);
        }
        reply
    }

    fn carry_out(&mut self, command: Command, exchange: &mut Exchange) -> Done {
        let depends_on_machine = match command {
            Command::Save(_)
            | Command::Load(_)
            | Command::Meta(
                Meta::Map | Meta::Help | Meta::Trace | Meta::State | Meta::Version | Meta::Script,
            ) => true,
            Command::Meta(meta) => meta == Meta::Path && self.is_plain,
            Command::Act { .. } | Command::GoTo(_) | Command::Choose(_) | Command::LookTowards(_) => false,
        };
        let (offer, start) = (self.pending.offer.take(), exchange.reply.blocks().len());
        self.has_left = false;
        let done = match command {
            Command::Act { actions, inferred } => self.act(&actions, inferred, exchange),
            Command::GoTo(destination) => self.go_to(&destination, exchange),
            Command::Choose(number) => match self.choice(number) {
                Ok(action) => self.act(&[action], None, exchange),
                Err(reason) => refuse(&mut exchange.reply, reason),
            },
            Command::LookTowards(way) => {
                let view = self.narrator().view(way, &|typed, to| self.names_exit(typed, to));
                exchange.reply.add(Style::Text, view);
                Ok(())
            }
            Command::Save(name) => self.save(name.as_deref(), exchange),
            Command::Load(name) => self.load(name.as_deref(), exchange),
            Command::Meta(meta) => self.carry_out_meta(meta, offer, exchange),
        };
        if depends_on_machine {
            exchange.reply.mark_local(start);
        }
        done
    }

    fn carry_out_meta(&mut self, meta: Meta, offer: Option<Offer>, exchange: &mut Exchange) -> Done {
        let reply = &mut exchange.reply;
        let is_always_transcribing = exchange.host.transcribing() == Transcribing::Always;
        match meta {
            Meta::Hint | Meta::Map | Meta::Path if exchange.skips_reports => {}
            Meta::Look => self.describe(Detail::Full, reply),
            Meta::Me if let Some(text) = &self.world.presentation.me => {
                self.narrator().tell(Style::Text, text, reply)
            }
            Meta::Inventory | Meta::Me => self.narrator().inventory(reply),
            Meta::About => self.show_card(reply),
            Meta::Version => self.show_version(reply),
            Meta::Verbose => {
                self.on_return = Detail::Full;
                reply.add(Style::Note, say!(self.lang, NowVerbose));
            }
            Meta::Brief => {
                self.on_return = Detail::Brief;
                reply.add(Style::Note, say!(self.lang, NowBrief));
            }
            Meta::Script => match exchange.host.start_script() {
                Ok(_) if is_always_transcribing => reply.add(Style::Note, say!(self.lang, ScriptHandedOver)),
                Ok(path) => reply.add(Style::Note, say!(self.lang, ScriptStarted, path = printable(&path))),
                Err(HostError::Failed(problem)) => return refuse(reply, printable(&problem.to_string())),
                Err(_) => return refuse(reply, say!(self.lang, NoScripting)),
            },
            Meta::Unscript if is_always_transcribing => {
                reply.add(Style::Note, say!(self.lang, ScriptAlwaysOn))
            }
            Meta::Unscript => {
                exchange.host.stop_script();
                reply.add(Style::Note, say!(self.lang, ScriptStopped));
            }
            Meta::Score => self.show_score(reply),
            Meta::Path => self.show_path(reply),
            Meta::Help => {
                self.show_help(reply);
                reply.append(exchange.inspector.answer(Query::Help, self).unwrap_or_default());
            }
            Meta::Exit if exchange.host.is_attended() && !self.is_over() => {
                self.pending.offer = Some(Offer::Quit);
                reply.add(Style::Note, say!(self.lang, AskQuit));
            }
            Meta::Quit | Meta::Exit => reply.append(self.quit()),
            Meta::Stand => return refuse(reply, say!(self.lang, AlreadyStanding)),
            Meta::No => reply.add(Style::Note, say!(self.lang, StockNo)),
            Meta::Undo => match self.history.before_last_command() {
                Some(moves) => self.undo_to(moves, exchange),
                None => return refuse(reply, say!(self.lang, NothingToUndo)),
            },
            Meta::Back => return self.back(exchange),
            Meta::Restart => self.restart(exchange),
            Meta::Yes => match offer {
                Some(Offer::Load(history)) => self.accept_load(*history, exchange),
                Some(Offer::Quit) => reply.append(self.quit()),
                Some(Offer::UndoTo(moves)) => self.undo_to(moves, exchange),
                None => return refuse(reply, say!(self.lang, NothingAsked)),
            },
            Meta::Again => return refuse(reply, say!(self.lang, NothingToRepeat)),
            Meta::Hint if self.is_over() => {
                return refuse(reply, say!(self.lang, GameIsOver));
            }
            Meta::Hint => self.hint(exchange.host, reply),
            Meta::Map => self.show_map(exchange.host.columns().unwrap_or(usize::MAX), reply),
            Meta::Trace | Meta::State => {
                let query = if meta == Meta::Trace { Query::Trace } else { Query::State };
                let Some(answer) = exchange.inspector.answer(query, self) else {
                    let watch = (self.world.spelling)(Advice::Watch);
                    return refuse(reply, say!(self.lang, OnlyWhenWatching, watch = watch));
                };
                reply.append(answer);
            }
        }
        Ok(())
    }

    fn undo_to(&mut self, moves: usize, exchange: &mut Exchange) {
        exchange.reply.add(Style::Note, say!(self.lang, Undone, n = self.moves() - moves));
        self.history.rewind(&self.world, moves);
        self.pending.listener = None;
        exchange.host.rewound(moves);
        exchange.inspector.forget();
        self.describe(Detail::Brief, &mut exchange.reply);
    }
}
