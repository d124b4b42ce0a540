//! Resolves items and where they start.

use super::resolver::{Named, Resolver};
use super::scope::Subjects;
use crate::base::lang::words::fold;
use crate::base::lang::{Lang, Msg};
use crate::base::problem::{Code, Problem};
use crate::load::symbols::SymbolKind;
use crate::load::syntax::Str;
use crate::load::syntax::schema;
use crate::world::{Description, Holder, Id, Item, ItemId, Place, RoomId, Setting, Table, Trait, Traits};

/// Every piece of scenery repeats its room's id, so a huge id must not be copied whole.
const LONGEST_ROOM_PREFIX: usize = 200;

impl Resolver<'_> {
    fn item_fault(&mut self, item: ItemId, message: Msg) {
        let item = &self.world.items[item];
        self.mismatch(item.span, Problem::new(Code::BadItem, message.fill(self.lang, &[("name", &item.id)])));
    }

    /// Records the item and what kind of thing it is, which is all that references to it need.
    pub fn declare_item(&mut self, name: &Str, written: &schema::Item) {
        let id = ItemId::new(self.world.items.len());
        self.declare(name, Named::Item(id));
        let mut item = Item { id: name.as_str().into(), span: name.span, ..Item::default() };
        item.traits = Traits::of(&written.traits);
        item.lid = written.state.map(|state| self.world.vars.add(state.code(), Setting::Locked.code()));
        item.switch = written.switch.map(|switch| self.world.vars.add(switch.code(), Setting::Off.code()));
        item.is_plural = written.plural;
        let is_switch_position = |setting| matches!(setting, Setting::On | Setting::Off);
        let [at, first_stop] = [written.at.as_ref(), written.route.first()].map(|name| Some(fold(name?)));
        let on_player = at.as_ref().is_none_or(|at| at == "player");
        let faults = [
            (written.state.is_some_and(is_switch_position), Msg::BadState),
            (written.switch.is_some_and(|switch| !is_switch_position(switch)), Msg::BadSwitch),
            (written.key.is_some() && written.state.is_none(), Msg::KeyWithoutState),
            (item.traits.has(Trait::Container) && item.traits.has(Trait::Surface), Msg::ContainerAndSurface),
            (written.worn && !(on_player && item.traits.has(Trait::Wearable)), Msg::BadlyWorn),
            (item.is_enterable() && !item.is_receptacle(), Msg::EnterableHoldsNothing),
            (written.capacity.is_some() && !item.is_receptacle(), Msg::CapacityHoldsNothing),
            (written.also_in.is_some() && !item.traits.has(Trait::Scenery), Msg::BackdropNeedsScenery),
            (!written.choices.is_empty() && !item.is_person(), Msg::ChoicesNeedPerson),
            (!written.obeys.is_empty() && !item.is_person(), Msg::ObeysNeedsPerson),
            (
                written.roams.is_some() && written.route.is_empty() && written.schedule.is_empty(),
                Msg::RoamsNeedsRoute,
            ),
            (!written.route.is_empty() && !written.schedule.is_empty(), Msg::RouteAndSchedule),
            (first_stop.zip(at).is_some_and(|(first, at)| first != at), Msg::StartsOffRoute),
        ];
        item.obeys = written.obeys.iter().filter_map(|name| self.obeyed_verb(name)).collect();
        self.world.items.push(item);
        self.declare_item_counters(id, &written.counters);
        for tag in &written.tags {
            self.declare_tag(tag).items.push(id);
        }
        for (_, message) in faults.into_iter().filter(|&(applies, _)| applies) {
            self.item_fault(id, message);
        }
    }

    pub fn resolve_item(&mut self, id: ItemId, name: &Str, written: &schema::Item) {
        self.scope.subjects = Subjects::This(id);
        self.world.items[id].initial = self.optional_text(&written.initial).map(Box::new);
        let schema::Item { text, picture, variants, also, .. } = written;
        self.world.items[id].description =
            self.description(name, [&written.name, text], picture, variants, also);
        self.world.items[id].shines = self.toggle(&written.shines);
        self.world.items[id].article = self.text_about(Subjects::Name, &written.article);
        self.scope.subjects = Subjects::None;
        self.world.items[id].words = self.words(&written.words);
        self.world.items[id].key = written.key.as_ref().and_then(|key| self.item(key));
        let names = written.also_in.iter().flat_map(|names| &names.0);
        let mut also_in: Vec<RoomId> = names.flat_map(|name| self.rooms_named(name)).collect();
        let home = written.route.first().and_then(|first| self.room(first)).or(also_in.first().copied());
        also_in.sort_unstable();
        also_in.dedup();
        self.world.items[id].also_in = also_in.into();
        let place = match written.at.as_ref().map_or(home.map(Holder::Room), |at| self.holder(at)) {
            _ if written.worn => Place::Worn,
            None => Place::OffStage,
            Some(Holder::Player) => Place::Held,
            Some(Holder::Room(room)) => Place::Room(room),
            Some(Holder::Item(holder)) => Place::Item(holder),
            Some(Holder::Here) => {
                self.item_fault(id, Msg::StartsHere);
                Place::OffStage
            }
        };
        self.world.items[id].place.start = place.code();
    }

    /// The id is made of the room's id and the scenery's name, so that logs survive other scenery being added.
    pub fn add_scenery(&mut self, room: RoomId, written: &schema::Scenery) {
        self.scope.subjects = Subjects::Name;
        let name = self.text(&written.name);
        self.scope.subjects = Subjects::None;
        let words =
            name.plain(Lang::English).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let prefix: String = self.world.room_id(room).chars().take(LONGEST_ROOM_PREFIX).collect();
        let mut id = words.fold(prefix, |id, word| id + "_" + &fold(word));
        if self.lookup(&id, SymbolKind::Item).is_some() {
            id = format!("{id}_{}", self.world.items.len());
        }
        self.predeclare(&id, Named::Item(ItemId::new(self.world.items.len())));
        let mut item = Item { id: id.into(), span: name.span, ..Item::default() };
        item.traits = Traits::of(&[Trait::Scenery]);
        item.description = Description { name, text: self.optional_text(&written.text), ..item.description };
        item.description.picture = self.optional_picture(&written.picture);
        item.words = self.words(&written.words);
        item.is_plural = written.plural;
        item.place.start = Place::Room(room).code();
        self.world.items.push(item);
    }

    pub fn reject_items_inside_themselves(&mut self) {
        let mut first_met_from = Table::<ItemId, Option<ItemId>>::filled(None, self.world.items.len());
        for start in self.world.items.ids() {
            let mut item = start;
            while first_met_from[item].is_none() {
                first_met_from[item] = Some(start);
                let Place::Item(holder) = Place::from_code(self.world.items[item].place.start) else { break };
                if first_met_from[holder] == Some(start) {
                    self.item_fault(holder, Msg::StartsInsideItself);
                }
                item = holder;
            }
        }
    }
}
