//! Rooms, items and the inventory.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::reply::{Reply, Style};
use crate::base::lang::{Msg, say};
use crate::engine::{IndexedState, Narrator, direction_name};
use crate::world::{Description, Direction, ItemId, Link, Place, RoomId, Setting, Trait};

/// Whether a description includes the main text, or only what may have changed since it was read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    Brief,
}

/// Whether the player knows that typing this direction here leads to that room.
pub type KnownExits<'a> = &'a dyn Fn(Direction, RoomId) -> bool;

impl<'w> Narrator<'w, '_, IndexedState> {
    /// `told` are items that have been told of already, and so are not listed.
    pub fn room(&self, detail: Detail, told: &[ItemId], is_known: KnownExits, reply: &mut Reply) {
        let (scene, here) = (self.scene, self.scene.here());
        match scene.world.room(here) {
            Some(room) => self.tell(Style::Heading, scene.variant_name(&room.description), reply),
            None => reply.add(Style::Heading, self.room_name(here)),
        }
        let is_dark = scene.is_dark();
        if is_dark {
            reply.add(Style::Text, self.stock(Msg::PitchDark));
        } else if let Some(room) = scene.world.room(here) {
            self.paragraphs(&room.description, detail, reply);
        }
        let mut present = scene.state.contents(Place::Room(here)).to_vec();
        present.retain(|&item| !is_dark || scene.reaches(item));
        let inside = scene.inside();
        if let Some(item) = inside {
            reply.add(Style::Text, self.about(self.in_or_on(item, [Msg::YouAreIn, Msg::YouAreOn]), item));
        }
        let mut listed = present.clone();
        listed.retain(|&item| {
            Some(item) != inside && !told.contains(&item) && (is_dark || !self.introduce(item, reply))
        });
        if let Some(list) = self.list(&listed) {
            let message = if is_dark { Msg::YouCanFeel } else { Msg::YouCanSee };
            reply.add(Style::Text, message.fill(self.lang, &[("list", &list)]));
        }
        present.extend(scene.backdrops().filter(|&item| scene.reaches(item)));
        self.nested_contents(present, reply);
        if scene.world.presentation.options.list_exits {
            reply.add(Style::Note, self.exits(is_known));
        }
    }

    pub fn in_or_on(&self, holder: ItemId, messages: [Msg; 2]) -> Msg {
        messages[usize::from(self.scene.world.items[holder].traits.has(Trait::Surface))]
    }

    /// Gives the item its own paragraph, if it has one and lies where it began.
    fn introduce(&self, id: ItemId, reply: &mut Reply) -> bool {
        let item = &self.scene.world.items[id];
        let initial =
            item.initial.as_deref().filter(|_| self.scene.is_at(id, Place::from_code(item.place.start)));
        initial.inspect(|text| self.tell(Style::Text, text, reply)).is_some()
    }

    fn paragraphs(&self, description: &'w Description, detail: Detail, reply: &mut Reply) {
        let variant = self.scene.variant(description).map(|(_, variant)| variant);
        let picture =
            variant.and_then(|variant| variant.picture.as_deref()).or(description.picture.as_deref());
        let text = variant.and_then(|variant| variant.text.as_ref()).or(description.text.as_ref());
        let main = picture.into_iter().chain(text).filter(|_| detail == Detail::Full);
        let extras = description.also.iter().filter(|(when, _)| self.scene.all(when)).map(|(_, text)| text);
        for text in main.chain(extras) {
            self.tell(Style::Text, text, reply);
        }
    }

    pub fn exits(&self, is_known: KnownExits) -> String {
        let lang = self.lang;
        let labelled = self.scene.choices().map(|choice| self.exit(choice, is_known));
        match Msg::Comma.join(lang, labelled) {
            list if list.is_empty() => say!(lang, NoExits),
            list => say!(lang, Exits, list = list),
        }
    }

    /// "north (Hall; oak door, shut)"
    fn exit(
        &self,
        (typed, to, link): (Direction, RoomId, Option<&Link>),
        is_known: KnownExits,
    ) -> Cow<'static, str> {
        let (lang, way) = (self.lang, direction_name(typed, self.lang));
        let door = link.and_then(|link| link.door).map(|door| {
            let message = if self.scene.is_shut(door) { Msg::ShutDoor } else { Msg::OpenDoor };
            message.fill(lang, &[("door", &self.name(door))])
        });
        let place = (link.is_some() && is_known(typed, to)).then(|| self.room_name(to));
        let label = match (place, door) {
            (None, None) => return way.into(),
            (Some(place), None) => place,
            (None, Some(door)) => door.into(),
            (Some(place), Some(door)) => [&place, Msg::Semicolon.text(lang), &door].concat().into(),
        };
        say!(lang, Labelled, name = way, label = label).into()
    }

    /// The answer to `look north`.
    pub fn view(&self, way: Direction, is_known: KnownExits) -> String {
        match self.scene.choices().find(|&(typed, ..)| typed == way) {
            Some(choice) => say!(self.lang, WayLeads, way = self.exit(choice, is_known)),
            None => say!(self.lang, NoWayLeads, way = direction_name(way, self.lang)),
        }
    }

    /// "a lamp (lit), 2 coins and some rope", without the scenery.
    pub fn list(&self, items: &[ItemId]) -> Option<String> {
        if items.is_empty() {
            return None;
        }
        // For each distinct entry: its place in the list, the first item that reads so, and how many do.
        let mut groups = FxHashMap::<String, (usize, ItemId, usize)>::default();
        for &item in items.iter().filter(|&&item| !self.scene.world.items[item].traits.has(Trait::Scenery)) {
            let next = groups.len();
            let (.., count) = groups.entry(self.entry(item, 1)).or_insert((next, item, 0));
            *count += 1;
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_unstable_by_key(|&(_, (place, ..))| place);
        let entries = groups
            .into_iter()
            .map(|(one, (_, item, count))| if count == 1 { one } else { self.entry(item, count) });
        Some(Msg::And.join(self.lang, entries)).filter(|list| !list.is_empty())
    }

    fn entry(&self, item: ItemId, count: usize) -> String {
        let (scene, name) = (self.scene, if count == 1 { self.a(item) } else { self.several(item, count) });
        let label = if scene.world.items[item].switch.is_some() && scene.is_shining(item) {
            Msg::IsLit
        } else if scene.is_shut(item) {
            Msg::IsShut
        } else {
            return name;
        };
        say!(self.lang, Labelled, name = name, label = label.text(self.lang))
    }

    /// A sentence for each of these items that shows something in or on it, and for those things in turn.
    pub fn nested_contents(&self, mut holders: Vec<ItemId>, reply: &mut Reply) {
        holders.reverse();
        while let Some(holder) = holders.pop() {
            let contents = self.scene.state.contents(Place::Item(holder));
            if contents.is_empty() || !self.scene.exposes_contents(holder) {
                continue;
            }
            let mut listed = contents.to_vec();
            if listed.iter().any(|&item| self.scene.world.items[item].initial.is_some())
                && !self.scene.is_carried(holder)
            {
                listed.retain(|&item| !self.introduce(item, reply));
            }
            self.sentence(self.in_or_on(holder, [Msg::InIt, Msg::OnIt]), holder, &listed, reply);
            holders.extend(contents.iter().rev());
        }
    }

    fn sentence(&self, message: Msg, holder: ItemId, contents: &[ItemId], reply: &mut Reply) {
        let Some(list) = self.list(contents) else { return };
        let listed =
            contents.iter().filter(|&&item| !self.scene.world.items[item].traits.has(Trait::Scenery));
        let subjects = if message == Msg::PersonHas { vec![holder] } else { listed.copied().collect() };
        let count: usize = subjects.into_iter().map(|item| 1 + usize::from(self.is_plural(item))).sum();
        let text = message.fill(self.lang, &[("holder", &self.the(holder)), ("list", &list), ("n", &count)]);
        reply.add(Style::Text, text);
    }

    pub fn item(&self, id: ItemId, reply: &mut Reply) {
        let (scene, item) = (self.scene, &self.scene.world.items[id]);
        let before = reply.blocks().len();
        self.paragraphs(&item.description, Detail::Full, reply);
        let settings = [
            (Setting::Open, Msg::ItIsOpen),
            (Setting::Closed, Msg::ItIsClosed),
            (Setting::Locked, Msg::ItIsLocked),
            (Setting::On, Msg::ItIsOn),
            (Setting::Off, Msg::ItIsOff),
        ];
        for (_, message) in settings.into_iter().filter(|&(setting, _)| scene.is_set(id, setting)) {
            reply.add(Style::Text, self.about(message, id));
        }
        let contents = scene.state.contents(Place::Item(id));
        if item.is_person() {
            self.sentence(Msg::PersonHas, id, contents, reply);
        } else if item.traits.has(Trait::Container)
            && !scene.is_shut(id)
            && contents.is_empty()
            && scene.inside() != Some(id)
        {
            reply.add(Style::Text, self.about(Msg::ItIsEmpty, id));
        }
        self.nested_contents(vec![id], reply);
        if reply.blocks().len() == before {
            reply.add(Style::Text, self.about(Msg::NothingSpecial, id));
        }
    }

    pub fn inventory(&self, reply: &mut Reply) {
        let [held, worn] = [Place::Held, Place::Worn].map(|place| self.scene.state.contents(place));
        match self.list(held) {
            Some(list) => reply.add(Style::Text, say!(self.lang, Carrying, list = list)),
            None => reply.add(Style::Text, self.stock(Msg::EmptyHanded)),
        }
        if let Some(list) = self.list(worn) {
            reply.add(Style::Text, say!(self.lang, Wearing, list = list));
        }
        self.nested_contents([held, worn].concat(), reply);
    }
}
