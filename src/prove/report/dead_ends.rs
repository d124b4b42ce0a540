//! Says what a fatal move loses, what is to blame, and how to mend it.

use super::explain::Explainer;
use crate::base::lang::{Msg, say};
use crate::base::problem::{Code, Problem, Span};
use crate::engine::{Narrator, Scene, can_leave};
use crate::prove::witnesses::{Cause, Loss, Mistake, Witness};
use crate::world::{ItemId, Origin, Place, Verb, Written};

impl Explainer<'_> {
    pub fn dead_end(&self, witness: &Witness) -> Problem {
        let (world, lang) = (self.world, self.lang);
        let after = Scene::new(world, &witness.after);
        let (room, mistake) = (Scene::new(world, &witness.before).here(), witness.mistake(world));
        let (mut span, mut advice) = self.remedy(witness);
        let (mut loss, lost_item) = self.loss(witness);
        if after.is_dark() && lost_item.is_some_and(|item| after.is_at(item, Place::Room(after.here()))) {
            loss = say!(lang, LossInTheDark, loss = loss);
        }
        if !witness.is_confirmed {
            loss = say!(lang, LossPerhapsEarlier, loss = loss);
        }
        let mut message =
            say!(lang, DeadEnd, command = witness.fatal.spelled(world), room = self.room(room), loss = loss);
        if let Some(Mistake { action, room, rule }) = mistake {
            let (command, room) = (action.spelled(world), self.room(room));
            message = say!(lang, DeadEndInTime, command = command, room = room, dead_end = message);
            if let Some((rule, timer)) = rule.zip(world.locate(span)) {
                (span, advice) = (world.rules[rule].span, say!(lang, MendMistake, timer = timer));
            }
        }
        let subject = lost_item.map_or(world.room_id(room), |item| (*world.items[item].id).into());
        self.problem(Code::DeadEnd, message, span)
            .about(&subject)
            .with_commands(witness.moves().iter().map(|action| action.spelled(world).to_string()).collect())
            .with_help(say!(lang, MendOrAllow, mend = advice))
    }

    /// Where the cause is written, and what would mend it.
    fn remedy(&self, witness: &Witness) -> (Span, String) {
        let (world, phrase) = (self.world, witness.fatal.phrase());
        let (before, after) = (Scene::new(world, &witness.before), Scene::new(world, &witness.after));
        let mut ways_back =
            world.exits(after.here()).iter().filter(|exit| exit.to == before.here()).peekable();
        let holder = phrase.second.filter(|_| phrase.verb == Verb::Put);
        let (span, advice) = match witness.cause {
            Cause::Rule(rule) => {
                let rule = &world.rules[rule];
                let does_more_than_count = rule.has_effect(|effect| {
                    effect.writes().any(|written| !matches!(written, Written::Counter(_)))
                });
                let is_countdown = rule.is_after_every_move() && !does_more_than_count;
                let advice = match (rule.origin, is_countdown) {
                    (Origin::Timetable, true) => Msg::MendTime,
                    (Origin::Timetable, false) => Msg::MendSchedule,
                    (_, true) => Msg::MendCountdown,
                    (_, false) => Msg::MendRule,
                };
                (rule.span, advice)
            }
            Cause::Link(link) if ways_back.peek().is_none() => (world.links()[link].span, Msg::MendLink),
            Cause::Link(link) => {
                let is_barred =
                    ways_back.any(|exit| can_leave(world.behaviour(after.here()), exit.direction));
                (world.links()[link].span, if is_barred { Msg::MendBarredLink } else { Msg::MendDizzy })
            }
            Cause::Darkness | Cause::BuiltIn(..) => match holder.or(phrase.item) {
                Some(item) => (world.items[item].span, Msg::MendBuiltIn),
                None => (world.rooms()[before.here()].span, Msg::MendOther),
            },
        };
        let mut when = match witness.cause == Cause::Darkness || before.is_dark() {
            true => "[Dark]".into(),
            false => format!("[At(\"{}\")]", world.room_id(before.here())),
        };
        if let Some(item) = holder.or(phrase.item).filter(|_| witness.cause != Cause::Darkness) {
            let field = if holder.is_some() { "second" } else { "item" };
            when += &format!(", {field}: \"{}\"", world.items[item].id);
        }
        if let Some(actor) = world.actor(phrase.verb) {
            when += &format!(", actor: \"{}\"", world.items[actor].id);
        }
        let (verb, room) = (world.verb_id(phrase.verb), world.room_id(after.here()));
        (span, advice.fill(self.lang, &[("verb", &verb), ("when", &when), ("room", &room)]))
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
