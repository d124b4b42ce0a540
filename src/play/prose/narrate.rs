//! Tells the events of one move as they happen.

use std::ops::Range;

use super::reply::{Reply, Style};
use crate::base::lang::{Lang, Msg, say};
use crate::engine::{Event, IndexedState, Mismatch, Narrator, Observer, VerbPhrase, direction_name};
use crate::world::{ItemId, Notice, RoomId, RuleId, Stock, Trait, Verb, World};

pub struct Narration<'w> {
    world: &'w World,
    lang: Lang,
    phrase: VerbPhrase,
    /// The blocks of the story that a `quiet` rule would take out.
    stock_reply: Range<usize>,
    /// Whether the player could see whoever last set out along a route.
    saw_traveller: bool,
    /// Those who have been told of as coming in with the player.
    followers: Vec<ItemId>,
    /// Its only notes are about points.
    pub story: Reply,
    /// The last words of a game, which come after everything else.
    pub ending: Reply,
    /// Where in the story the room's description belongs, if the player went somewhere.
    pub arrival: Option<Arrival>,
    /// The rules that were about this move, and why each did not fire.
    pub rules: Vec<(RuleId, Option<Mismatch>)>,
}

#[derive(Clone, Copy)]
pub enum Arrival {
    AfterBlocks(usize),
    AtTheEnd,
}

impl<'w> Narration<'w> {
    pub fn new(world: &'w World, lang: Lang, phrase: VerbPhrase) -> Self {
        Narration {
            world,
            lang,
            phrase,
            stock_reply: 0..0,
            saw_traveller: false,
            followers: Vec::new(),
            story: Reply::default(),
            ending: Reply::default(),
            arrival: None,
            rules: Vec::new(),
        }
    }

    /// The whole story, with the room that the player ended up in at its place, and any points last. `room`
    /// describes it without the items that it is given.
    pub fn with_room(mut self, keeps_first_layout: bool, room: impl Fn(&[ItemId]) -> Reply) -> Reply {
        let has_points = self.story.blocks().iter().any(|block| block.style() == Style::Note);
        let first_layout = (keeps_first_layout && (has_points || !self.followers.is_empty())).then(|| {
            let mut story = self.story.clone();
            story.insert(self.place_of_room(), room(&[]));
            story.append(self.ending.clone());
            story
        });
        let before_room = &self.story.blocks()[..self.place_of_room()];
        let at = before_room.iter().filter(|block| block.style() != Style::Note).count();
        let points = self.story.take_notes();
        self.story.insert(at, room(&self.followers));
        self.story.append(self.ending);
        self.story.append(points);
        match first_layout {
            Some(first) => self.story.with_first_layout(first),
            None => self.story,
        }
    }

    fn place_of_room(&self) -> usize {
        match self.arrival {
            Some(Arrival::AfterBlocks(count)) => count,
            _ => self.story.blocks().len(),
        }
    }

    fn phrase(&mut self, narrator: &Narrator<IndexedState>, phrase: VerbPhrase) {
        let Some(item) = phrase.item else {
            return self.story.add(Style::Text, narrator.stock(Msg::TimePasses));
        };
        let is_surface = |item: ItemId| self.world.items[item].traits.has(Trait::Surface);
        let burns = || self.world.items[item].shines.is_some() && !sounds_electric(&narrator.name(item));
        let message = match phrase.verb {
            Verb::Take => Msg::Took,
            Verb::Drop => Msg::Dropped,
            Verb::Put if phrase.second.is_some_and(is_surface) => Msg::PutOn,
            Verb::Put => Msg::PutIn,
            Verb::Open => Msg::Opened,
            Verb::Close => Msg::Shut,
            Verb::Unlock => Msg::Unlocked,
            Verb::Lock => Msg::Locked,
            Verb::Wear => Msg::Donned,
            Verb::Remove => Msg::Doffed,
            Verb::Light if burns() => Msg::Lit,
            Verb::Light => Msg::SwitchedOn,
            Verb::Douse if burns() => Msg::Doused,
            Verb::Douse => Msg::SwitchedOff,
            Verb::Own(_) => {
                match (Some(phrase.verb) == self.world.stock_verb(Stock::Enter), is_surface(item)) {
                    (true, false) => Msg::GotIn,
                    (true, true) => Msg::GotOn,
                    (false, false) => Msg::GotOut,
                    (false, true) => Msg::GotOff,
                }
            }
            _ => return narrator.item(item, &mut self.story),
        };
        self.story.add(Style::Text, narrator.stock(message));
        if phrase.verb == Verb::Open && narrator.scene.reaches(item) {
            narrator.nested_contents(vec![item], &mut self.story);
        }
    }

    /// Tells of a coming or going, if the player can see it.
    fn movement(&mut self, narrator: &Narrator<IndexedState>, notice: Notice) {
        let scene = narrator.scene;
        let with_way = |item: ItemId, room: RoomId, [plain, directed]: [Msg; 2]| {
            let way = scene.choices().find(|&(way, to, _)| to == room && way.offset().is_some());
            match (narrator.concerning([Some(item), None]).replacement(plain), way) {
                (None, Some((way, ..))) => {
                    let count = 1 + u8::from(narrator.is_plural(item));
                    let (item, way) = (narrator.the(item), direction_name(way, self.lang));
                    directed.fill(self.lang, &[("item", &item), ("n", &count), ("way", &way)]).into()
                }
                _ => narrator.about(plain, item),
            }
        };
        if let Notice::Leaves(item, _) = notice {
            self.saw_traveller = scene.reaches(item);
        }
        let news = match notice {
            Notice::Follows(item) if scene.reaches(item) => {
                let news = narrator.about(Msg::Follows, item);
                // A world may have silenced the message.
                self.followers.extend((!news.text.is_empty()).then_some(item));
                news
            }
            Notice::Leaves(item, to) if self.saw_traveller && to != scene.here() => {
                with_way(item, to, [Msg::Leaves, Msg::LeavesTowards])
            }
            // If the player has just come in too, the room's description has already shown them.
            Notice::Arrives(item, from)
                if !self.saw_traveller && self.arrival.is_none() && scene.reaches(item) =>
            {
                with_way(item, from, [Msg::Arrives, Msg::ArrivesFrom])
            }
            // The history, which keeps count, turns a series into its text.
            _ => return,
        };
        self.story.add(Style::Text, news);
    }
}

/// Whether the name calls for "switched on" and not "lit".
fn sounds_electric(name: &str) -> bool {
    ["light", "lights", "switch", "開關"].iter().any(|noun| name.ends_with(noun))
}

impl<'w> Observer<'w, IndexedState> for Narration<'w> {
    fn notice(&mut self, event: Event<'w>, state: &IndexedState) {
        let (lang, narrator) = (self.lang, Narrator::new(self.world, state, self.lang));
        let narrator = narrator.answering(self.phrase);
        match event {
            Event::Walked { direction, mirrored } => {
                if mirrored {
                    self.story.add(Style::Text, say!(lang, Mirrored, way = direction_name(direction, lang)));
                }
                self.arrival = Some(Arrival::AfterBlocks(self.story.blocks().len()));
            }
            Event::Transported => {
                self.arrival = Some(Arrival::AtTheEnd);
                self.followers.clear();
            }
            Event::Spun => self.story.add(Style::Text, narrator.stock(Msg::Spun)),
            Event::Did(phrase) => {
                let start = self.story.blocks().len();
                self.phrase(&narrator, phrase);
                self.stock_reply = start..self.story.blocks().len();
            }
            Event::Told(Notice::Obeys) => {
                let start = self.story.blocks().len();
                self.story.add(Style::Text, narrator.obedience(self.phrase));
                self.stock_reply = start..self.story.blocks().len();
            }
            Event::Told(notice) => self.movement(&narrator, notice),
            Event::Said(text) => narrator.tell(Style::Text, text, &mut self.story),
            Event::Scored(0) => {}
            Event::Scored(points @ 1..) => self.story.add(Style::Note, say!(lang, ScoreUp, n = points)),
            Event::Scored(points) => {
                self.story.add(Style::Note, say!(lang, ScoreDown, n = points.unsigned_abs()));
            }
            Event::Ended(text) => narrator.tell(Style::Text, text, &mut self.ending),
            Event::RanOutOfMoves => self.ending.add(Style::Text, narrator.stock(Msg::OutOfMoves)),
            Event::RuleFired(rule) => {
                if self.world.rules[rule].is_quiet {
                    let left_out = std::mem::take(&mut self.stock_reply);
                    self.story.remove(left_out);
                }
                self.rules.push((rule, None));
            }
            Event::RuleSkipped(rule, why) => self.rules.push((rule, Some(why))),
        }
    }
}
