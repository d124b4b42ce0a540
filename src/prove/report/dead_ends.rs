//! Says what a fatal move loses, what is to blame, and how to mend it.

use super::explain::Explainer;
use crate::base::lang::{Msg, say};
use crate::base::problem::{Code, Problem};
use crate::engine::{Narrator, Scene, can_leave};
use crate::prove::witnesses::{Cause, Loss, Witness};
use crate::world::{ItemId, Place};

impl Explainer<'_> {
    pub fn dead_end(&self, witness: &Witness) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let (before, after) = (Scene::new(world, &witness.before), Scene::new(world, &witness.after));
        let (room, deed) = (before.here(), witness.fatal.deed());
        let is_spun_back = world
            .exits(after.here())
            .iter()
            .any(|exit| exit.to == room && !can_leave(world.behaviour(after.here()), exit.direction));
        let (span, advice) = match (witness.cause, deed.item) {
            (Cause::Rule(rule, _), _) => (world.rules[rule].span, Msg::MendRule),
            (Cause::Link(link), _) => {
                (world.links()[link].span, if is_spun_back { Msg::MendDizzy } else { Msg::MendLink })
            }
            (Cause::Deed(..), Some(item)) => (world.items[item].span, Msg::MendDeed),
            (Cause::Deed(..), None) => (world.rooms()[room].span, Msg::MendRule),
        };
        let when = if before.is_dark() { "Dark".into() } else { format!("At(\"{}\")", world.room_id(room)) };
        let advice = advice.fill(
            lang,
            &[("verb", &world.verb_id(deed.verb)), ("when", &when), ("room", &world.room_id(after.here()))],
        );
        let (mut loss, lost_item) = self.loss(witness);
        if after.is_dark() && lost_item.is_some_and(|item| after.is_at(item, Place::Room(after.here()))) {
            loss = say!(lang, LossInTheDark, loss = loss);
        }
        if !witness.is_confirmed {
            loss = say!(lang, LossPerhapsEarlier, loss = loss);
        }
        let message =
            say!(lang, DeadEnd, command = witness.fatal.spelled(world), room = self.room(room), loss = loss);
        let subject = lost_item.map_or(world.room_id(room), |item| (*world.items[item].id).into());
        self.problem(Code::DeadEnd, message, span)
            .about(&subject)
            .with_commands(witness.moves().iter().map(|action| action.spelled(world).to_string()).collect())
            .with_help(say!(lang, MendOrAllow, mend = advice))
    }

    /// Also gives the first item that is lost.
    fn loss(&self, witness: &Witness) -> (String, Option<ItemId>) {
        let (lang, narrator) = (self.lang, Narrator::new(self.world, &witness.after, self.lang));
        match &witness.loss {
            Loss::Unexplained => (say!(lang, LossUnexplained), None),
            Loss::Rooms(rooms) => {
                let list = self.listed(Msg::Or, rooms.iter().map(|&room| self.room(room)));
                (say!(lang, LossOfRooms, list = list), None)
            }
            Loss::Items(items) => {
                let placed = items.iter().map(|&item| match narrator.scene.place(item) {
                    Place::Room(room) => {
                        say!(lang, ItemIn, item = narrator.the(item), place = self.room(room))
                    }
                    Place::Item(holder) => {
                        say!(lang, ItemIn, item = narrator.the(item), place = narrator.the(holder))
                    }
                    Place::Held | Place::Worn | Place::OffStage => narrator.the(item),
                });
                let count =
                    items.iter().map(|&item| 1 + usize::from(narrator.is_plural(item))).sum::<usize>();
                let list = self.listed(Msg::And, placed);
                (say!(lang, LossOfItems, list = list, n = count), items.first().copied())
            }
        }
    }
}
