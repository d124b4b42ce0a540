//! Resolves links into the exits of rooms.

use std::collections::hash_map::Entry;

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
            let span = name.span;
            let item = &self.world.items[door];
            let (has_lid, start) = (item.lid.is_some(), Place::from_code(item.place.start));
            if !has_lid {
                self.misuse(door, Code::BadLink, span, say!(self.lang, DoorWithoutState, name = name.value));
            }
            if start != Place::OffStage {
                self.misuse(door, Code::BadLink, span, say!(self.lang, DoorWithPlace, name = name.value));
            }
        }
        self.world.rooms_mut().links.push(link)
    }

    /// Adds the exit, or finds that it is already there. False if it clashes with another.
    fn add_exit(&mut self, hideable: &mut Hideable, from: RoomId, exit: Exit) -> bool {
        let Rooms { rooms, links } = self.world.rooms_mut();
        let link = &links[exit.link];
        let exits = &mut rooms[from].exits;
        let rival = match &link.hidden {
            Some(when) => match hideable.entry((from, exit.direction, when.clone())) {
                Entry::Occupied(rival) => Some(*rival.get()),
                Entry::Vacant(free) => {
                    free.insert(exit);
                    None
                }
            },
            None => exits
                .iter()
                .copied()
                .find(|other| other.direction == exit.direction && links[other.link].hidden.is_none()),
        };
        let Some(rival) = rival else {
            exits.push(exit);
            return true;
        };
        let earlier = &links[rival.link];
        let same_room = rival.to == exit.to;
        if same_room && earlier.door == link.door && earlier.when == link.when {
            return true;
        }
        let (lang, span) = (self.lang, link.span);
        let way = format!("{:?}", exit.direction);
        let earlier_span = earlier.span;
        let other = self.locate(earlier_span);
        let message = say!(
            lang,
            TwoLinksOneWay,
            room = self.world.room_id(from),
            way = way,
            other = self.world.room_id(rival.to),
            place = other.file_and_line()
        );
        let help = if same_room { say!(lang, SamePassageHelp) } else { say!(lang, TwoLinksHelp) };
        self.mismatch(
            span,
            Problem::new(Code::BadLink, message)
                .about(&self.world.room_id(from))
                .with_help(help)
                .with_related(other, say!(lang, TheOtherLink)),
        );
        false
    }
}
