//! `save`, `load` and `restart`.

use super::commands::{Done, refuse};
use super::core::{Offer, Session};
use super::history::History;
use super::host::{Exchange, HostError};
use super::log::MoveLog;
use crate::lang::words::{printable, quotable};
use crate::prose::Style;
use crate::say;

impl Session {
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
        let log = match exchange.host.load(name) {
            Ok(log) => log,
            Err(error) => return refuse(&mut exchange.reply, self.in_words(&error, name)),
        };
        let (history, misfit) = self.history_of(&log);
        if let Some(error) = misfit {
            exchange.reply.add(Style::Refusal, error.to_string());
            if exchange.host.asks_before_partial_load() {
                self.pending.offer = Some(Offer::Load(Box::new(log)));
                return refuse(&mut exchange.reply, say!(self.lang, OfferPartialLoad, n = error.moves()));
            } else if error.moves() == 0 {
                return refuse(&mut exchange.reply, say!(self.lang, NothingFits));
            }
            exchange.reply.add(Style::Note, say!(self.lang, OnlyPartFits));
        }
        self.replace_history(history, exchange);
        exchange
            .reply
            .add(Style::Note, say!(self.lang, Loaded, path = printable(log.name()), n = self.moves()));
        self.show_position(&mut exchange.reply);
        Ok(())
    }

    pub(super) fn accept_load(&mut self, log: &MoveLog, exchange: &mut Exchange) {
        self.replace_history(self.history_of(log).0, exchange);
        exchange.reply.add(Style::Note, say!(self.lang, Resumed, n = self.moves()));
        self.show_position(&mut exchange.reply);
    }

    pub(super) fn restart(&mut self, exchange: &mut Exchange) {
        self.replace_history(History::new(&self.world), exchange);
        exchange.reply.append(self.opening());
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
