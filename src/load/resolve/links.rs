//! Resolves links into the exits of rooms.

use rustc_hash::FxHashMap;

use super::conditions::Usage;
use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::problem::{Code, Problem};
use crate::load::syntax::schema;
use crate::world::{Condition, Direction, Exit, Link, LinkId, Place, RoomId, Rooms};

/// The exits so far that can be hidden. A room has at most twelve others, but any number of these.
type Hideable = FxHashMap<(RoomId, Direction, Box<[Condition]>), Exit>;

impl Resolver<'_> {
    pub fn links<'a>(&mut self, written: impl Iterator<Item = &'a schema::Link>) {
        let mut hideable = Hideable::default();
        for link in written {
            let (from, to) = (self.room(&link.from), self.room(&link.to));
            let id = self.link(link);
            if link.one_way && link.back.is_some() {
                self.fault(Code::BadLink, self.world.links()[id].span, say!(self.lang, OneWayWithBack));
            }
            let (Some(from), Some(to)) = (from, to) else { continue };
            let fits = self.add_exit(&mut hideable, from, Exit { direction: link.dir, to, link: id });
            if fits && !link.one_way {
                let direction = link.back.unwrap_or(link.dir.opposite());
                self.add_exit(&mut hideable, to, Exit { direction, to: from, link: id });
            }
        }
    }

    fn link(&mut self, written: &schema::Link) -> LinkId {
        let link = Link {
            span: written.from.span,
            door: written.door.as_ref().and_then(|door| self.item(door)),
            via: written.via.as_ref().and_then(|via| self.item(via)),
            when: self.conditions(&written.when, Usage::Elsewhere),
            refusal: self.optional_text(&written.refusal).map(Box::new),
            hidden: self.toggle(&written.hidden),
        };
        if let Some((door, name)) = link.door.zip(written.door.as_ref()) {
            if self.world.items[door].lid.is_none() {
                self.misuse(door, Code::BadLink, name, say!(self.lang, DoorWithoutState, name = name.value));
            }
            if self.world.items[door].place.start != Place::OffStage.code() {
                self.misuse(door, Code::BadLink, name, say!(self.lang, DoorWithPlace, name = name.value));
            }
        }
        self.world.rooms_mut().links.push(link)
    }

    /// Adds the exit, or finds that it is already there. False if it clashes with another.
    fn add_exit(&mut self, hideable: &mut Hideable, from: RoomId, exit: Exit) -> bool {
        let Rooms { rooms, links } = self.world.rooms_mut();
        let link = &links[exit.link];
        let exits = &mut rooms[from].exits;
        let is_rival = |other: &Exit| other.direction == exit.direction && links[other.link].hidden.is_none();
        let key = link.hidden.clone().map(|when| (from, exit.direction, when));
        let rival = key
            .as_ref()
            .map_or_else(|| exits.iter().copied().find(is_rival), |key| hideable.get(key).copied());
        let Some(rival) = rival else {
            hideable.extend(key.map(|key| (key, exit)));
            exits.push(exit);
            return true;
        };
        let earlier = &links[rival.link];
        let same_room = rival.to == exit.to;
        if same_room && earlier.door == link.door && earlier.when == link.when {
            return true;
        }
        let (lang, span, earlier) = (self.lang, link.span, earlier.span);
        let [room, other] = [from, rival.to].map(|room| self.world.room_id(room));
        let way = format!("{:?}", exit.direction);
        let earlier = self.locate(earlier);
        let place = earlier.file_and_line();
        let message = say!(lang, TwoLinksOneWay, room = room, way = way, other = other, place = place);
        let help = if same_room { say!(lang, SamePassageHelp) } else { say!(lang, TwoLinksHelp) };
        let problem = Problem::new(Code::BadLink, message).about(&room).with_help(help);
        self.mismatch(span, problem.with_related(earlier, say!(lang, TheOtherLink)));
        false
    }
}
