//! Tries each phrasing that fits the tokens, and keeps the one that makes most sense.

use std::cmp::Reverse;

use super::draft::{Draft, Noun, Topic};
use super::item_words::Fit;
use super::nouns::{Fault, Nouns, Role};
use super::parsed::Complaint;
use super::pattern::{Filling, Slot};
use super::tokens::COMMA;
use super::vocabulary::{Rank, ignores_seller};
use super::words_file::{Particle, Sense};
use crate::engine::{VerbPhrase, has_rule_for, number_range, rules_about};
use crate::world::{ItemId, Place, Shape, Stock, Trait, Verb};

impl Nouns<'_> {
    /// `None` if no phrasing fits at all.
    pub fn read(&self, tokens: &[String]) -> Option<Result<Draft, Fault>> {
        match self.read_phrasings(tokens) {
            Some(Ok(draft)) => Some(Ok(draft)),
            failure => self.read_address(tokens).map(Ok).or(failure),
        }
    }

    /// `cook, WORDS` asks about the words if they hold a topic, and otherwise just talks.
    fn read_address(&self, tokens: &[String]) -> Option<Draft> {
        let (scene, comma) = (self.scene, tokens.iter().position(|token| token == COMMA)?);
        let listens = |&item: &ItemId| {
            let talk = VerbPhrase { item: Some(item), ..VerbPhrase::bare(Verb::Talk) };
            scene.world.items[item].is_person()
                || rules_about(scene.world, scene.here(), talk).any(|rule| rule.items.contains(&item))
        };
        let mut named =
            self.matching(&tokens[..comma], &self.within_reach, Role::First(Sense::Verb(Verb::Ask)));
        named.retain(listens);
        if named.is_empty() {
            return None;
        }
        let mut draft = Draft::new(Sense::Verb(Verb::Ask), vec![Noun::OneOf(named)], tokens);
        draft.is_addressed = true;
        self.give_topic(&mut draft, &tokens[comma + 1..]);
        if draft.topic == Topic::Given(scene.world.other_topic()) {
            (draft.sense, draft.topic) = (Sense::Verb(Verb::Talk), Topic::NotTaken);
        }
        Some(draft)
    }

    fn read_phrasings(&self, tokens: &[String]) -> Option<Result<Draft, Fault>> {
        let mut candidates = Vec::new();
        for phrasing in self.vocabulary.starting_with(tokens.first()?) {
            for filling in phrasing.pattern.fillings(tokens) {
                let way = filling[Slot::Direction as usize].clone();
                let direction = way.clone().and_then(|range| self.vocabulary.direction(&tokens[range]));
                if way.is_some() && direction.is_none()
                    || phrasing.sense == Sense::Order && !self.may_be_order(tokens, &filling)
                {
                    continue;
                }
                let in_slots: usize = filling.iter().flatten().map(|range| range.len()).sum();
                let fit = self.fit_before_topic(tokens, &filling);
                let is_last_resort = phrasing.rank == Rank::LastResort;
                let rank = (is_last_resort, Reverse(tokens.len() - in_slots), phrasing.rank, Reverse(fit));
                candidates.push((rank, phrasing, filling, direction));
            }
        }
        // The more of the line a phrasing's own words explain, the better.
        candidates.sort_by_key(|(rank, ..)| *rank);
        let (mut fallback, mut fault) = (None, None);
        for ((is_last_resort, ..), phrasing, filling, direction) in candidates {
            if is_last_resort && fallback.is_some() {
                break;
            }
            let line = phrasing.line.map_or_else(Vec::new, |line| self.scene.world.grammar[line].1.clone());
            let is_order = phrasing.sense == Sense::Order;
            let sense = if is_order { Sense::Verb(Verb::Ask) } else { phrasing.sense };
            match self.draft(tokens, sense, &filling).map(|draft| Draft {
                direction,
                line,
                is_order,
                is_addressed: is_order,
                ..draft
            }) {
                Ok(draft) if self.is_promising(&draft) => return Some(Ok(draft)),
                Ok(draft) => drop(fallback.get_or_insert(draft)),
                Err(new) => drop(fault.get_or_insert(new)),
            }
        }
        fallback.map(Ok).or(fault.map(Err))
    }

    /// Where no word marks the end of the name, as in `請廚師開門`, only a person's name makes the line an order.
    fn may_be_order(&self, tokens: &[String], [name, _, order, _]: &Filling) -> bool {
        let Some((name, order)) = name.clone().zip(order.clone()) else { return false };
        let words = self.vocabulary.without_articles(&tokens[name.clone()]);
        let is_named = |&item: &ItemId| {
            self.scene.world.items[item].is_person()
                && self.with_words(item, |known| known.is_named_by(words))
        };
        name.end < order.start || self.within_reach.iter().any(is_named)
    }

    /// How well the words name an item, if a topic follows with no word between. Part of a name would also find the
    /// item, and would leave the rest of the name in the topic.
    fn fit_before_topic(&self, tokens: &[String], [first, _, topic, _]: &Filling) -> Option<Fit> {
        let (name, topic) = first.clone().zip(topic.clone())?;
        let name = (name.end == topic.start).then(|| self.vocabulary.without_articles(&tokens[name]))?;
        self.within_reach.iter().filter_map(|&item| self.with_words(item, |words| words.fit(name))).max()
    }

    /// Whether the player can be taken to have meant this, if the words could also mean something else.
    pub fn is_promising(&self, draft: &Draft) -> bool {
        let (item, second) =
            (draft.items.first().and_then(Noun::settled), draft.second.as_ref().and_then(Noun::settled));
        let (scene, world) = (self.scene, self.scene.world);
        let verb_phrase = |verb| self.as_done(VerbPhrase { verb, item, second, topic: draft.topic.given() });
        let has_rule = |verb| rules_about(world, scene.here(), verb_phrase(verb)).next().is_some();
        let named = item.map(|item| &world.items[item]);
        let suits = || item.is_none_or(|item| self.suits(item, Role::First(draft.sense)));
        match draft.sense {
            // A world's own `climb` gives way to the built-in sense wherever none of its rules applies.
            Sense::Verb(verb @ Verb::Own(_)) => {
                has_rule_for(scene, verb_phrase(verb))
                    || draft.topic == Topic::Missing && number_range(world, verb_phrase(verb)).is_some()
                    || item.is_some_and(|item| world.boards(verb, item)) && suits()
            }
            Sense::Enter | Sense::Sit => {
                suits()
                    || world
                        .stock_verb(Stock::Enter)
                        .is_some_and(|verb| has_rule_for(scene, verb_phrase(verb)))
            }
            Sense::Ride => named.is_some_and(|item| item.traits.has(Trait::Vehicle)),
            // `leave boat`
            Sense::Verb(Verb::Drop) => item.is_none() || item != scene.inside(),
            // Chinese has one word for opening a door and switching on a lamp.
            Sense::Verb(verb @ (Verb::Open | Verb::Close)) => {
                named.is_none_or(|item| item.lid.is_some()) || has_rule(verb)
            }
            Sense::Verb(verb @ (Verb::Light | Verb::Douse)) => {
                named.is_none_or(|item| item.switch.is_some()) || has_rule(verb)
            }
            // In `feed cake`, what the player holds is the food and not the eater.
            Sense::Verb(Verb::Give) if draft.items == [Noun::Missing] => {
                !second.is_some_and(|second| self.scene.is_carried(second) || self.is_in_hand(second))
            }
            _ => true,
        }
    }

    fn draft(
        &self,
        tokens: &[String],
        sense: Sense,
        [first, second, topic, _]: &Filling,
    ) -> Result<Draft, Fault> {
        let items = first.clone().map(|range| self.many(tokens, range, sense)).transpose()?;
        let second_noun =
            second.clone().map(|range| self.one(tokens, range, Role::Second(sense))).transpose()?;
        let mut draft = Draft { second: second_noun, ..Draft::new(sense, items.unwrap_or_default(), tokens) };
        if let Some(range) = first.clone() {
            let is_all = self.vocabulary.particle(Particle::All).prefix(&tokens[range.clone()]).is_some();
            self.narrow(&mut draft, is_all).map_err(|complaint| (complaint, range))?;
        }
        if draft.sense == Sense::Verb(Verb::Open) && draft.second.is_some() {
            return Ok(draft);
        }
        if matches!(sense, Sense::Verb(verb) if ignores_seller(self.scene.world, verb)) {
            draft.second = None;
        }
        let shapes = match draft.sense {
            Sense::Verb(verb) => self.scene.world.shapes(verb),
            Sense::Enter | Sense::LookIn | Sense::Ride => &[Shape::Item],
            Sense::Order => &[Shape::ItemAndTopic],
            Sense::Sit => &[Shape::Nothing, Shape::Item],
            Sense::Hang => &[Shape::TwoItems],
        };
        let given = usize::from(first.is_some()) + usize::from(draft.second.is_some());
        let roomy =
            shapes.iter().find(|shape| shape.items() >= given && (shape.has_topic() || topic.is_none()));
        let shape = roomy.ok_or((Complaint::Muddled, 0..1))?;
        if shape.items() > 0 && draft.items.is_empty() {
            draft.items.push(Noun::Missing);
        }
        if shape.items() > 1 {
            draft.second.get_or_insert(Noun::Missing);
        }
        // What a person is told to give or show is for the player, unless it is for someone else.
        if self.actor.is_some() && matches!(sense, Sense::Verb(Verb::Give | Verb::Show)) {
            draft.second.take_if(|second| *second == Noun::Missing || second.settled() == self.actor);
        }
        if shape.has_topic() {
            match topic.clone() {
                Some(range) => self.give_topic(&mut draft, &tokens[range]),
                None => draft.topic = Topic::Missing,
            }
        }
        Ok(draft)
    }

    /// Applies `from Y`, and keeps `all` away from the receiving item and from what comes along inside something else.
    fn narrow(&self, draft: &mut Draft, is_all: bool) -> Result<(), Complaint> {
        let scene = self.scene;
        let is_taking = draft.sense == Sense::Verb(Verb::Take);
        let source = draft.second.take_if(|_| is_taking);
        let receiver = draft.second.as_ref().and_then(Noun::settled);
        let chosen = draft.items.iter().filter_map(Noun::settled);
        let carried = [Place::Held, Place::Worn].into_iter().flat_map(|place| scene.state.contents(place));
        let packed = (is_all && is_taking).then(|| scene.state.packed_in(chosen.chain(carried.copied())));
        let wanted = |item| match &source {
            Some(Noun::OneOf(holders)) => {
                holders.iter().any(|&holder| scene.is_at(item, Place::Item(holder)))
            }
            _ => {
                !is_all
                    || Some(item) != receiver && !packed.as_ref().is_some_and(|packed| packed.contains(&item))
            }
        };
        for noun in &mut draft.items {
            let Noun::OneOf(candidates) = noun else { continue };
            let example = candidates[0];
            candidates.retain(|&item| wanted(item));
            if candidates.is_empty() && !is_all {
                return Err(Complaint::NotInside(example));
            }
        }
        draft.items.retain(|noun| *noun != Noun::OneOf(Vec::new()));
        if draft.items.is_empty() { Err(Complaint::NothingSuits) } else { Ok(()) }
    }

    pub fn give_topic(&self, draft: &mut Draft, words: &[String]) {
        let item = draft.items.first().and_then(Noun::settled);
        draft.topic = Topic::Given(match draft.sense {
            Sense::Verb(verb) => self.vocabulary.topic(
                self.scene,
                self.as_done(VerbPhrase { item, ..VerbPhrase::bare(verb) }),
                words,
            ),
            _ => self.scene.world.other_topic(),
        });
        draft.topic_words = words.to_vec();
    }
}
