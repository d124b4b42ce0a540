//! `save`, `load` and `restart`.

use super::core::{Hints, Offer, Pending, Session};
use super::exchange::{Done, Exchange, refuse};
use super::history::History;
use super::host::{Host, HostError};
use super::log::{Owner, WorldRef};
use super::playback::{Misfit, ResumeError};
use crate::base::lang::words::{fold, printable, quotable};
use crate::base::lang::{Msg, say};
use crate::base::problem::Code;
use crate::play::parser::Command;
use crate::play::prose::Style;

impl Session {
    /// As [`Session::complete`], with the names of the host's saves after `load`.
    pub fn complete_with(&self, line: &str, host: &dyn Host) -> (usize, Vec<String>) {
        let Some(start) = self.start_of_save_name(line) else { return self.complete(line) };
        let typed = fold(&line[start..]);
        let mut names = host.save_names();
        names.retain(|name| fold(name).starts_with(&*typed));
        names.sort_unstable();
        names.dedup();
        (start, names)
    }

    /// Where the name starts, if the line's last command is `load`.
    fn start_of_save_name(&self, line: &str) -> Option<usize> {
        let command = self.parser.chain(&self.world, line.trim()).pop()?;
        match self.parser.save_or_load(&command)? {
            Command::Load(Some(name)) => line.rfind(&name),
            // Chinese needs no space after the verb.
            Command::Load(None) if !line.ends_with(|c: char| c.is_ascii_graphic()) => Some(line.len()),
            _ => None,
        }
    }

    pub(super) fn save(&self, name: Option<&str>, exchange: &mut Exchange) -> Done {
        match exchange.host.save(name, self) {
            Ok(path) => {
                exchange.reply.add(Style::Note, say!(self.lang, Saved, path = printable(&path)));
                Ok(())
            }
            Err(error) => refuse(&mut exchange.reply, self.in_words(&error, name)),
        }
    }

    pub(super) fn load(&mut self, name: Option<&str>, exchange: &mut Exchange) -> Done {
        let is_editable = exchange.host.has_editable_saves();
        let log = match exchange.host.load(name) {
            Ok(log) => log,
            Err(HostError::Failed(problem)) if !is_editable => {
                let message =
                    if problem.code() == Code::Version.name() { Msg::SaveTooNew } else { Msg::SaveIsEmpty };
                return refuse(&mut exchange.reply, message.text(self.lang));
            }
            Err(error) => return refuse(&mut exchange.reply, self.in_words(&error, name)),
        };
        let (lang, owner, reply) = (self.lang, exchange.host.owner_of(&log), &mut exchange.reply);
        let world = quotable(log.header().world.as_ref().map_or("", WorldRef::name));
        if log.holds_no_game() {
            let message = if log.may_be_cut_short() { Msg::SaveCutToNothing } else { Msg::SaveIsEmpty };
            return refuse(reply, message.text(lang));
        }
        if owner == Owner::Other {
            return refuse(reply, say!(lang, SaveOfAnotherGame, world = world));
        }
        let (history, misfit) = self.history_of(&log);
        let n = history.len();
        if owner == Owner::Unknown {
            if misfit.is_some() && n == 0 {
                return refuse(reply, say!(lang, SaveOfAnotherGame, world = world));
            }
            reply.add(Style::Refusal, say!(lang, SaveMayBeOfAnotherGame, world = world));
        }
        let kind = misfit.as_ref().map(ResumeError::kind);
        if kind == Some(Misfit::Move) && n == 0 && !is_editable {
            return refuse(reply, say!(lang, NothingFits));
        }
        if let Some(error) = misfit {
            let text = match error.kind() {
                Misfit::Move if is_editable => error.to_string(),
                Misfit::Move => say!(lang, SaveStopsFitting, n = n + 1),
                _ => error.reason,
            };
            reply.add(Style::Refusal, text);
        } else if log.may_be_cut_short() {
            reply.add(Style::Note, say!(lang, SaveMayBeCutShort));
        }
        let is_partial = matches!(kind, Some(Misfit::Move | Misfit::CutShort));
        if owner == Owner::Unknown
            || kind == Some(Misfit::Elsewhere)
            || is_partial && exchange.host.asks_before_partial_load()
        {
            self.pending.offer = Some(Offer::Load(Box::new(history)));
            let offer = if kind == Some(Misfit::Move) { Msg::OfferPartialLoad } else { Msg::OfferLoadAnyway };
            return refuse(reply, offer.fill(lang, &[("n", &n)]));
        }
        if is_partial {
            if n == 0 {
                return refuse(reply, say!(lang, NothingFits));
            }
            reply.add(Style::Note, say!(lang, OnlyPartFits));
        }
        self.replace_history(history, exchange);
        exchange.reply.add(Style::Note, say!(lang, Loaded, path = printable(log.name()), n = n));
        self.show_position(&mut exchange.reply);
        Ok(())
    }

    pub(super) fn accept_load(&mut self, history: History, exchange: &mut Exchange) {
        self.replace_history(history, exchange);
        exchange.reply.add(Style::Note, say!(self.lang, Resumed, n = self.moves()));
        self.show_position(&mut exchange.reply);
    }

    pub(super) fn restart(&mut self, exchange: &mut Exchange) {
        self.replace_history(History::new(&self.world), exchange);
        exchange.reply.append(self.opening());
    }

    pub(super) fn replace_history(&mut self, history: History, exchange: &mut Exchange) {
        if !history.actions_from(0).take(self.moves()).eq(self.history.actions_from(0)) {
            exchange.host.keep(self);
        }
        exchange.host.rewound(0);
        exchange.inspector.forget();
        (self.history, self.has_left, self.pending) = (history, false, Pending::default());
        self.parser.forget();
        self.hints = Hints { prover: self.hints.prover.take(), ..Hints::default() };
    }

    fn in_words(&self, error: &HostError, save: Option<&str>) -> String {
        match (error, save) {
            (HostError::Unsupported, _) => say!(self.lang, NoSaving),
            (HostError::NotFound, Some(name)) => say!(self.lang, NoSuchSave, name = quotable(name)),
            (HostError::NotFound, None) => say!(self.lang, NoSavesYet),
            (HostError::Failed(problem), _) => printable(&problem.to_string()).into_owned(),
        }
    }
}
