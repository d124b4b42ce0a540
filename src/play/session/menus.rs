//! Conversation menus.

use super::core::Session;
use crate::base::lang::say;
use crate::engine::{Action, VerbPhrase, is_intercepted};
use crate::play::parser::open_choices;
use crate::play::prose::{Reply, Style};
use crate::world::{ItemId, Text, Verb};

impl Session {
    /// What the player can say to the person they are talking to. Typing `1` says the first.
    pub fn choices(&self) -> Vec<String> {
        self.menu().map(|(text, _)| self.narrator().text(text).into_owned()).collect()
    }

    fn menu(&self) -> impl Iterator<Item = (&Text, Action)> {
        self.pending.listener.into_iter().flat_map(|person| self.open_choices(person))
    }

    fn open_choices(&self, person: ItemId) -> impl Iterator<Item = (&Text, Action)> {
        let open = open_choices(self.scene(), person).filter(|_| !self.is_over());
        open.map(|(text, phrase)| (text, Action::Do(phrase)))
    }

    /// Talking is free, unless a rule makes a move of it.
    pub(super) fn only_opens_menu(&self, action: Action) -> bool {
        let Action::Do(phrase @ VerbPhrase { verb: Verb::Talk, item: Some(person), .. }) = action else {
            return false;
        };
        self.open_choices(person).next().is_some() && !is_intercepted(self.scene(), phrase)
    }

    /// Starts or continues a conversation, if that is what this action, which has just worked, does.
    pub(super) fn open_menu(&mut self, action: Action) {
        let phrase = action.phrase();
        self.pending.listener = phrase.item.filter(|_| matches!(phrase.verb, Verb::Talk | Verb::Ask));
    }

    pub(super) fn show_menu(&self, reply: &mut Reply) {
        for ((text, _), number) in self.menu().zip(1..) {
            if number == 1 {
                reply.add(Style::Note, say!(self.lang, MenuHeading));
            }
            reply.add(Style::Choice, self.narrator().passage(text).after(&format!("{number}. ")));
        }
    }

    /// Numbers shift as choices open and close, so `again` is made to repeat the choice and not its number.
    pub(super) fn choice(&mut self, number: usize) -> Result<Action, String> {
        let chosen = number.checked_sub(1).and_then(|position| self.menu().nth(position));
        let action = chosen.map(|(_, action)| action).ok_or_else(|| match self.menu().count() {
            0 => say!(self.lang, NoMenu),
            count => say!(self.lang, NoSuchChoice, n = count),
        })?;
        self.parser.resolve_last(action);
        Ok(action)
    }
}
