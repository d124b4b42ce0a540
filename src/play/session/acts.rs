//! Plays the moves of one command, with implicit actions such as opening a door first.

use std::sync::Arc;

use super::core::Session;
use super::exchange::{Attempt, Done, Exchange, Inspector, refuse};
use super::history::Part;
use crate::base::lang::{Msg, say};
use crate::engine::{Action, Refusal};
use crate::play::parser::{implicit_actions, refusal_after, substitute};
use crate::play::prose::{Detail, Narration, Reply, Style};
use crate::world::{ItemId, Verb, World};

impl Session {
    /// Plays one move and tells it.  
    pub(super) fn tell_move<'w>(
        &mut self,
        world: &'w World,
        action: Action,
        part: Part,
        inspector: &mut dyn Inspector,
        reply: &mut Reply,
    ) -> Result<(), Refusal<'w>> {
        let was_dark = self.scene().is_dark();
        let mut narration = Narration::new(world, self.lang, action.deed());
        let played = self.history.play(world, action, part, &mut narration);
        let tested = std::mem::take(&mut narration.rules);
        inspector.notice(Attempt { action, room: self.scene().here(), tested });
        played?;
        self.pending.listener = None;

        let mut room = Reply::default();
        let is_dark = self.scene().is_dark();
        if narration.arrival.is_some() || was_dark && !is_dark {
            self.describe(if self.history.is_new_sight { Detail::Full } else { self.on_return }, &mut room);
        } else if is_dark && !was_dark {
            room.add(Style::Text, self.narrator().stock(Msg::NowDark));
        }
        reply.append(narration.with_room(room));
        self.show_ending(reply);
        Ok(())
    }

    /// With several items, as after `all`, one refusal does not stop the others.
    pub(super) fn act(
        &mut self,
        actions: &[Action],
        inferred: Option<ItemId>,
        exchange: &mut Exchange,
    ) -> Done {
        let (world, before) = (Arc::clone(&self.world), self.moves());
        if !self.is_over()
            && let [first @ .., walk @ Action::Go(_)] = actions
            && !first.is_empty()
            && let Some(refusal) = refusal_after(&world, self.history.game.state.packed(), first, *walk)
        {
            // If the final walk would be refused, as in `roll ball south`, skip the actions before it too.
            return self.refuse_action(*walk, refusal, &mut exchange.reply);
        }
        if let Some((item, action)) = inferred.zip(actions.first()).filter(|_| !self.is_over()) {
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
            // If the action was refused, skip the walk that follows it.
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
                Err(refusal) => done = self.refuse_action(action, refusal, &mut exchange.reply),
            }
            if self.is_over() || self.scene().here() != room {
                return done;
            }
        }
        let narrator = self.narrator();
        let Some(list) = narrator.list(&left) else { return done };
        let left_lying = say!(self.lang, LeftLying, list = list);
        refuse(&mut exchange.reply, narrator.two_sentences(narrator.stock(Msg::HandsFull), &left_lying))
    }

    pub(super) fn refuse_action(&mut self, action: Action, refusal: Refusal, reply: &mut Reply) -> Done {
        if let Some(item) = refusal.item() {
            self.parser.mention(item);
        }
        refuse(reply, self.narrator().refusal(action, refusal))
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
            session.tell_move(world, action, part, exchange.inspector, &mut exchange.reply)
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
            if self.is_over() || self.scene().here() != room {
                return Ok(());
            }
        }
        play(self, action, exchange)
    }
}
