//! Plays the moves of one command, with the steps that go without saying.

use std::sync::Arc;

use super::commands::{Done, Refused};
use super::core::Session;
use super::history::Part;
use super::host::Exchange;
use crate::base::lang::Msg;
use crate::base::lang::say;
use crate::engine::{Action, Refusal};
use crate::play::parser::{implicit_actions, refusal_after, substitute};
use crate::play::prose::Style;
use crate::world::{ItemId, Verb, World};

impl Session {
    /// With several items, as after `all`, one refusal does not stop the others.
    pub(super) fn act(
        &mut self,
        actions: &[Action],
        inferred: Option<ItemId>,
        exchange: &mut Exchange,
    ) -> Done {
        let (world, before) = (Arc::clone(&self.world), self.moves());
        if self.history.game.ending.is_none()
            && let [first @ .., walk @ Action::Go(_)] = actions
            && !first.is_empty()
            && let Some(refusal) = refusal_after(&world, self.history.game.state.packed(), first, *walk)
        {
            // What cannot go south is not left half rolled.
            return self.refuse_action(*walk, refusal, exchange);
        }
        if let Some((item, action)) =
            inferred.zip(actions.first()).filter(|_| self.history.game.ending.is_none())
        {
            let message = match action.deed().verb {
                Verb::Lock | Verb::Unlock => Msg::InferredKey,
                Verb::Talk | Verb::Ask | Verb::Give | Verb::Show if world.items[item].is_person() => {
                    Msg::InferredPerson
                }
                _ => Msg::InferredItem,
            };
            exchange.reply.add(Style::Note, self.narrator().about(message, item));
        }
        let (mut done, room, mut left) = (Ok(()), self.scene().here(), Vec::new());
        for &action in actions {
            // What cannot be rolled south is not walked away from.
            if done.is_err() && matches!(action, Action::Go(_)) {
                break;
            }
            let played = if self.only_opens_menu(action) {
                Ok(())
            } else {
                self.act_with_implicit_actions(&world, action, before, exchange)
            };
            match played {
                Ok(()) => {
                    self.open_menu(action);
                    self.show_menu(&mut exchange.reply);
                }
                Err(Refusal::HandsFull) if actions.len() > 1 && action.deed().verb == Verb::Take => {
                    left.extend(action.deed().item)
                }
                Err(refusal) => done = self.refuse_action(action, refusal, exchange),
            }
            if self.history.game.ending.is_some() || self.scene().here() != room {
                return done;
            }
        }
        let narrator = self.narrator();
        let Some(list) = narrator.list(&left) else { return done };
        exchange.reply.add(
            Style::Refusal,
            narrator.two_sentences(narrator.stock(Msg::HandsFull), &say!(self.lang, LeftLying, list = list)),
        );
        Err(Refused)
    }

    pub(super) fn refuse_action(
        &mut self,
        action: Action,
        refusal: Refusal,
        exchange: &mut Exchange,
    ) -> Done {
        exchange.reply.add(Style::Refusal, self.narrator().refusal(action, refusal));
        if let Some(item) = refusal.item() {
            self.parser.mention(item);
        }
        Err(Refused)
    }

    /// `before` is how many moves stood before the command.
    pub(super) fn act_with_implicit_actions<'w>(
        &mut self,
        world: &'w World,
        action: Action,
        before: usize,
        exchange: &mut Exchange,
    ) -> Result<(), Refusal<'w>> {
        let play = |session: &mut Session, action, exchange: &mut Exchange| {
            let part = if session.moves() == before { Part::First } else { Part::Further };
            session.tell_move(world, action, part, exchange.inspector, &mut exchange.reply).map(drop)
        };
        let Err(refusal) = play(self, action, exchange) else { return Ok(()) };
        if let Some(meant) = substitute(self.scene(), action, refusal) {
            return self.act_with_implicit_actions(world, meant, before, exchange);
        }
        let room = self.scene().here();
        for implicit in implicit_actions(world, self.history.game.state.packed(), action, refusal)? {
            if let Some(item) = implicit.deed().item {
                let message = match implicit.deed().verb {
                    Verb::Open => Msg::FirstOpening,
                    Verb::Close => Msg::FirstClosing,
                    Verb::Unlock => Msg::FirstUnlocking,
                    Verb::Remove => Msg::FirstRemoving,
                    Verb::Drop => Msg::FirstDropping,
                    Verb::Own(_) => {
                        self.narrator().in_or_on(item, [Msg::FirstGettingOut, Msg::FirstGettingOff])
                    }
                    _ => Msg::FirstTaking,
                };
                exchange.reply.add(Style::Note, self.narrator().about(message, item));
            }
            play(self, implicit, exchange)?;
            if self.history.game.ending.is_some() || self.scene().here() != room {
                return Ok(());
            }
        }
        play(self, action, exchange)
    }
}
