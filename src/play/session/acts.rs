//! Plays the moves of one command, with implicit actions such as opening a door first.

use std::sync::Arc;

use super::core::Session;
use super::exchange::{Attempt, Done, Exchange, Inspector, refuse};
use super::history::Part;
use crate::base::lang::words::fold;
use crate::base::lang::{Msg, say};
use crate::engine::{Action, Refusal, VerbPhrase};
use crate::play::parser::{implicit_actions, refusal_after, substitute};
use crate::play::prose::{Detail, Narration, Reply, Style};
use crate::world::{ItemId, Place, Verb, World};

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
        let mut narration = Narration::new(world, self.lang, action.phrase());
        let played = self.history.play(world, action, part, &mut narration);
        let tested = std::mem::take(&mut narration.rules);
        inspector.notice(Attempt { action, room: self.scene().here(), tested });
        played?;
        self.pending.listener = None;

        let is_dark = self.scene().is_dark();
        let shows_room = narration.arrival.is_some() || was_dark && !is_dark;
        reply.append(narration.with_room(self.keeps_first_layout, |told| {
            let mut room = Reply::default();
            if shows_room {
                let detail = if self.history.is_new_sight { Detail::Full } else { self.on_return };
                self.describe_without(told, detail, &mut room);
            } else if is_dark && !was_dark {
                room.add(Style::Text, self.narrator().stock(Msg::NowDark));
            }
            room
        }));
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
            let message = match action.phrase().verb {
                Verb::Lock | Verb::Unlock => Msg::InferredKey,
                Verb::Talk | Verb::Ask | Verb::Give | Verb::Show if world.items[item].is_person() => {
                    Msg::InferredPerson
                }
                _ => Msg::InferredItem,
            };
            exchange.reply.add(Style::Note, self.narrator().about(message, item));
        }
        let (mut done, room, mut left) = (Ok(()), self.scene().here(), Vec::new());
        let mut items = actions.iter().filter_map(|action| action.phrase().item);
        let has_several = items.next().is_some_and(|first| items.any(|item| item != first));
        for &action in actions {
            // If the action was refused, skip the walk that follows it.
            if done.is_err() && matches!(action, Action::Go(_)) {
                break;
            }
            let start = exchange.reply.blocks().len();
            let names = action
                .phrase()
                .item
                .filter(|_| has_several)
                .map(|item| [self.narrator().name(item).into_owned(), self.narrator().the(item)]);
            let played = if self.only_opens_menu(action) {
                Ok(())
            } else if let Some(item) = self.glanced_at(action) {
                self.narrator().item(item, &mut exchange.reply);
                Ok(())
            } else {
                self.act_with_implicit_actions(&world, action, before, exchange)
            };
            match played {
                Ok(()) => {
                    self.open_menu(action);
                    self.show_menu(&mut exchange.reply);
                }
                Err(Refusal::HandsFull) if actions.len() > 1 && action.phrase().verb == Verb::Take => {
                    left.extend(action.phrase().item)
                }
                Err(refusal) => done = self.refuse_action(action, refusal, &mut exchange.reply),
            }
            if self.is_over() || self.scene().here() != room {
                return done;
            }
            if let Some(names) = names {
                self.name_reply(&names, start, &mut exchange.reply);
            }
        }
        let narrator = self.narrator();
        let Some(list) = narrator.list(&left) else { return done };
        let left_lying = say!(self.lang, LeftLying, list = list);
        refuse(&mut exchange.reply, narrator.two_sentences(narrator.stock(Msg::HandsFull), &left_lying))
    }

    /// Among the replies for several items, one that does not say which it is about starts with the first of `names`.
    fn name_reply(&self, names: &[String; 2], start: usize, reply: &mut Reply) {
        let says = |name: &String| {
            reply.blocks()[start..].iter().any(|block| fold(block.text()).contains(&*fold(name)))
        };
        if !names.iter().any(says) {
            reply.label(start, &say!(self.lang, ReplyLabel, name = names[0]));
        }
    }

    /// The item, if the action examines something that a person has. That is out of reach, and so is no move.
    pub(super) fn glanced_at(&self, action: Action) -> Option<ItemId> {
        let VerbPhrase { verb: Verb::Examine | Verb::Read, item: Some(item), .. } = action.phrase() else {
            return None;
        };
        let Place::Item(holder) = self.scene().place(item) else { return None };
        let is_shown = self.world.items[holder].is_person() && self.scene().reaches(holder);
        (is_shown && !self.scene().reaches(item) && !self.is_over()).then_some(item)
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
            if let Some(item) = implicit.phrase().item {
                let message = match implicit.phrase().verb {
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
            let is_gone = |item| !self.scene().reaches(item);
            if self.is_over() || self.scene().here() != room || action.phrase().items().any(is_gone) {
                return Ok(());
            }
        }
        play(self, action, exchange)
    }
}
