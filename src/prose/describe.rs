//! Rooms, items and the inventory.

use rustc_hash::FxHashMap;

use super::narrator::{Narrator, direction_name};
use super::reply::{Reply, Style};
use crate::engine::IndexedState;
use crate::lang::Msg;
use crate::say;
use crate::world::{Description, ItemId, Place, RoomId, Setting, Trait};

/// Whether a description includes the main text, or only what may have changed since it was read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    Brief,
}

impl<'w> Narrator<'w, '_, IndexedState> {
    pub fn room(&self, detail: Detail, has_visited: &dyn Fn(RoomId) -> bool, reply: &mut Reply) {
        let (scene, here) = (self.scene, self.scene.here());
        match scene.world.room(here) {
            Some(room) => self.tell(Style::Heading, scene.variant_name(&room.description), reply),
            None => reply.add(Style::Heading, self.room_name(here)),
        }
        let is_dark = scene.is_dark();
        if is_dark {
            reply.add(Style::Text, say!(self.lang, PitchDark));
        } else if let Some(room) = scene.world.room(here) {
            self.paragraphs(&room.description, detail, reply);
        }
        let mut present = scene.state.contents(Place::Room(here)).to_vec();
        present.retain(|&item| !is_dark || scene.reaches(item));
        if let Some(list) = self.list(&present) {
            let message = if is_dark { Msg::YouCanFeel } else { Msg::YouCanSee };
            reply.add(Style::Text, message.fill(self.lang, &[("list", &list)]));
        }
        self.nested_contents(present, reply);
        reply.add(Style::Note, self.exits(has_visited));
    }

    fn paragraphs(&self, description: &'w Description, detail: Detail, reply: &mut Reply) {
        let variant = self.scene.variant(description).and_then(|(_, variant)| variant.text.as_ref());
        let text = variant.or(description.text.as_ref()).filter(|_| detail == Detail::Full);
        let extras = description.also.iter().filter(|(when, _)| self.scene.all(when)).map(|(_, text)| text);
        for text in text.into_iter().chain(extras) {
            self.tell(Style::Text, text, reply);
        }
    }

    pub fn exits(&self, has_visited: &dyn Fn(RoomId) -> bool) -> String {
        let lang = self.lang;
        let labelled = self.scene.choices().map(|(typed, to, link)| {
            let door = link.and_then(|link| link.door).map(|door| {
                let message = if self.scene.is_shut(door) { Msg::ShutDoor } else { Msg::OpenDoor };
                message.fill(lang, &[("door", &self.name(door))])
            });
            let place = (link.is_some() && has_visited(to)).then(|| self.room_name(to).into_owned());
            let way = direction_name(typed, lang);
            match [place, door].into_iter().flatten().collect::<Vec<_>>() {
                labels if labels.is_empty() => way.to_owned(),
                labels => say!(lang, Labelled, name = way, label = labels.join(Msg::Semicolon.text(lang))),
            }
        });
        match Msg::Comma.join(lang, labelled) {
            list if list.is_empty() => say!(lang, NoExits),
            list => say!(lang, Exits, list = list),
        }
    }

    /// "a lamp (lit), 2 coins and some rope", without the scenery.
    fn list(&self, items: &[ItemId]) -> Option<String> {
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
            let is_surface = self.scene.world.items[holder].traits.has(Trait::Surface);
            self.sentence(if is_surface { Msg::OnIt } else { Msg::InIt }, holder, contents, reply);
            holders.extend(contents.iter().rev());
        }
    }

    fn sentence(&self, message: Msg, holder: ItemId, contents: &[ItemId], reply: &mut Reply) {
        let Some(list) = self.list(contents) else { return };
        let count = contents.len() + usize::from(self.is_plural(contents[0]));
        reply.add(
            Style::Text,
            message.fill(self.lang, &[("holder", &self.the(holder)), ("list", &list), ("n", &count)]),
        );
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
        } else if item.traits.has(Trait::Container) && !scene.is_shut(id) && contents.is_empty() {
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
            None => reply.add(Style::Text, say!(self.lang, EmptyHanded)),
        }
        if let Some(list) = self.list(worn) {
            reply.add(Style::Text, say!(self.lang, Wearing, list = list));
        }
        self.nested_contents([held, worn].concat(), reply);
    }
}
