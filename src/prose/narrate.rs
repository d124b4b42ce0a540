//! Tells the events of one move as they happen.

use super::narrator::{Narrator, direction_name};
use super::reply::{Reply, Style};
use crate::engine::{Deed, Event, IndexedState, Mismatch, Observer};
use crate::lang::{Lang, Msg};
use crate::say;
use crate::world::{RuleId, Trait, Verb, World};

pub struct Narration<'w> {
    world: &'w World,
    lang: Lang,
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
    pub fn new(world: &'w World, lang: Lang) -> Self {
        Narration {
            world,
            lang,
            story: Reply::default(),
            ending: Reply::default(),
            arrival: None,
            rules: Vec::new(),
        }
    }

    /// The whole story, with the room that the player ended up in at its place.
    pub fn with_room(mut self, room: Reply) -> Reply {
        let at = match self.arrival {
            Some(Arrival::AfterBlocks(count)) => count,
            _ => self.story.blocks().len(),
        };
        self.story.insert(at, room);
        self.story.append(self.ending);
        self.story
    }

    fn deed(&mut self, narrator: &Narrator<IndexedState>, deed: Deed) {
        let Some(item) = deed.item else { return self.story.add(Style::Text, say!(self.lang, TimePasses)) };
        let message = match deed.verb {
            Verb::Take => Msg::Took,
            Verb::Drop => Msg::Dropped,
            Verb::Put
                if deed.second.is_some_and(|holder| self.world.items[holder].traits.has(Trait::Surface)) =>
            {
                Msg::PutOn
            }
            Verb::Put => Msg::PutIn,
            Verb::Open => Msg::Opened,
            Verb::Close => Msg::Shut,
            Verb::Unlock => Msg::Unlocked,
            Verb::Lock => Msg::Locked,
            Verb::Wear => Msg::Donned,
            Verb::Remove => Msg::Doffed,
            Verb::Light if self.world.items[item].shines.is_some() => Msg::Lit,
            Verb::Light => Msg::SwitchedOn,
            Verb::Douse if self.world.items[item].shines.is_some() => Msg::Doused,
            Verb::Douse => Msg::SwitchedOff,
            _ => return narrator.item(item, &mut self.story),
        };
        let second = deed.second.map(|second| narrator.the(second)).unwrap_or_default();
        self.story
            .add(Style::Text, message.fill(self.lang, &[("item", &narrator.the(item)), ("second", &second)]));
        if deed.verb == Verb::Open && narrator.scene.reaches(item) {
            narrator.nested_contents(vec![item], &mut self.story);
        }
    }
}

impl<'w> Observer<'w, IndexedState> for Narration<'w> {
    fn notice(&mut self, event: Event<'w>, state: &IndexedState) {
        let (lang, narrator) = (self.lang, Narrator::new(self.world, state, self.lang));
        match event {
            Event::Walked { direction, mirrored } => {
                if mirrored {
                    self.story.add(Style::Text, say!(lang, Mirrored, way = direction_name(direction, lang)));
                }
                self.arrival = Some(Arrival::AfterBlocks(self.story.blocks().len()));
            }
            Event::Transported => self.arrival = Some(Arrival::AtTheEnd),
            Event::Spun => self.story.add(Style::Text, say!(lang, Spun)),
            Event::Did(deed) => self.deed(&narrator, deed),
            Event::Said(text) => narrator.tell(Style::Text, text, &mut self.story),
            Event::Scored(0) => {}
            Event::Scored(points @ 1..) => self.story.add(Style::Note, say!(lang, ScoreUp, n = points)),
            Event::Scored(points) => {
                self.story.add(Style::Note, say!(lang, ScoreDown, n = points.unsigned_abs()));
            }
            Event::Ended(text) => narrator.tell(Style::Text, text, &mut self.ending),
            Event::RanOutOfMoves => self.ending.add(Style::Text, say!(lang, OutOfMoves)),
            Event::RuleFired(rule) => self.rules.push((rule, None)),
            Event::RuleSkipped(rule, why) => self.rules.push((rule, Some(why))),
        }
    }
}
