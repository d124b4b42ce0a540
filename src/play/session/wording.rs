//! Puts a move into a player's words and language.

use super::core::Session;
use crate::base::lang::words::is_unspaced;
use crate::base::lang::{Lang, Msg, say};
use crate::engine::{Action, Deed, Scene, direction_name, intercepting_rule};
use crate::play::parser::{Command, Parsed, Question, pieces, spell_out};
use crate::world::{Direction, Piece, Shape, Stock, Trait, Verb};

/// How many of a rule's items, or of its topics, are tried in the search for a plainer command.
const MOST_ALTERNATIVES: usize = 8;

fn shape_of(deed: Deed) -> Shape {
    match (deed.item, deed.second, deed.topic) {
        (_, Some(_), _) => Shape::TwoItems,
        (Some(_), None, None) => Shape::Item,
        (Some(_), None, Some(_)) => Shape::ItemAndTopic,
        (None, None, Some(_)) => Shape::Topic,
        (None, None, None) => Shape::Nothing,
    }
}

impl Session {
    /// A line that, typed now, does what the action does. Ids are the last resort, since they always work.
    pub(super) fn line_to_type(&mut self, action: Action) -> String {
        let mut lines = Vec::new();
        for action in self.equivalents(action) {
            lines.extend(self.lines_for(action).into_iter().map(|line| (line, action)));
        }
        lines.push((self.narrator().command(action), action));
        let is_foreign =
            |c: char| if self.lang == Lang::English { is_unspaced(c) } else { c.is_ascii_alphabetic() };
        lines.sort_by_key(|(line, _)| line.contains(is_foreign));
        let working = lines.into_iter().find_map(|(line, action)| self.made_to_mean(line, action));
        working.unwrap_or_else(|| action.spelled(&self.world).to_string())
    }

    /// The action in words that are only to be read.
    pub(super) fn words_for(&self, action: Action) -> String {
        self.lines_for(action).swap_remove(0)
    }

    pub(super) fn words_for_walk(&self, way: Direction) -> String {
        say!(self.lang, WalkWords, way = direction_name(way, self.lang))
    }

    /// The line, with the number to answer if the parser would ask which item it means. `None` if it is another move.
    fn made_to_mean(&mut self, mut line: String, action: Action) -> Option<String> {
        let scene = Scene::new(&self.world, &self.history.game.state);
        let mut items = action.deed().items();
        while !line.contains('\n') {
            match self.parser.preview(scene, &line)? {
                Parsed::Command(Command::Act { actions, .. }) if actions == [action] => return Some(line),
                Parsed::Question(Question::Which(candidates)) => {
                    let position =
                        items.find_map(|item| candidates.iter().position(|&other| other == item))?;
                    line = say!(self.lang, WithAnswer, command = line, n = position + 1);
                }
                _ => break,
            }
        }
        None
    }

    /// The actions that leave the game just as this one does. A search takes any that its rule accepts, such as
    /// turning an engine with itself, so the rule's own come first: in the author's order, and with the fewest items.
    fn equivalents(&self, action: Action) -> Vec<Action> {
        let (world, deed) = (&*self.world, action.deed());
        let rule = intercepting_rule(self.scene(), deed).filter(|_| deed.verb != Verb::Go);
        let Some(rule) = rule else { return vec![action] };
        fn options<T: Copy>(listed: &[T], given: Option<T>) -> Vec<Option<T>> {
            let listed = listed.iter().take(MOST_ALTERNATIVES).copied();
            [None].into_iter().chain(listed.chain(given).map(Some)).collect()
        }
        let mut deeds = Vec::new();
        for &verb in rule.verbs.iter().chain([&deed.verb]).filter(|&&verb| verb != Verb::Go) {
            for item in options(&rule.items, deed.item) {
                let plain = Deed { item, ..Deed::bare(verb) };
                deeds.extend(
                    options(&rule.topics, deed.topic).into_iter().map(|topic| Deed { topic, ..plain }),
                );
                let seconds = options(&rule.seconds, deed.second).into_iter();
                let seconds = seconds.filter(|&second| second != item && item.and(second).is_some());
                deeds.extend(seconds.map(|second| Deed { second, ..plain }));
            }
        }
        let after = |action| {
            let mut game = self.history.snapshot();
            game.play(world, action, &mut ()).is_ok().then_some(game)
        };
        let wanted = after(action);
        deeds.retain(|&deed| {
            world.shapes(deed.verb).contains(&shape_of(deed)) && after(Action::Do(deed)) == wanted
        });
        deeds.into_iter().map(Action::Do).chain([action]).collect()
    }

    /// Ways to put the action, the best first. There is at least one.
    fn lines_for(&self, action: Action) -> Vec<String> {
        let narrator = self.narrator();
        if let Some((actor, action)) = action.as_order(&self.world) {
            let order = |line| say!(self.lang, OrderWords, name = narrator.name(actor), command = line);
            return self.lines_for(action).into_iter().map(order).collect();
        }
        let deed = match action {
            Action::Go(way) => return vec![self.words_for_walk(way)],
            Action::Do(deed) => deed,
        };
        let [item, mut second] =
            [deed.item, deed.second].map(|item| item.map(|item| narrator.name(item)).unwrap_or_default());
        let mut shape = shape_of(deed);
        if matches!(deed.verb, Verb::Give | Verb::Show) && deed.second.is_none() {
            (second, shape) = (Msg::ThePlayer.text(self.lang).into(), Shape::TwoItems);
        }
        let (topics, mut lines) = (self.topic_words(deed), Vec::new());
        for wording in self.wordings(deed, shape) {
            lines.extend(topics.iter().map(|topic| spell_out(&wording, [&item, &second, topic])));
        }
        lines
    }

    /// Ways to put the deed's topic, the best first. A choice is known to the player by its text and not by its id.
    fn topic_words(&self, deed: Deed) -> Vec<String> {
        let world = &*self.world;
        let Some(topic) = deed.topic else { return vec![String::new()] };
        let mut choices = deed.item.iter().flat_map(|&person| &world.items[person].choices);
        let mut words = Vec::new();
        if let Some((text, _)) =
            choices.find(|(_, rule)| deed.verb == Verb::Ask && *world.rules[*rule].topics == [topic])
        {
            let text = self.narrator().text(text);
            // A full stop would end the command.
            words.push(text.replace(['.', ';', '。', '；'], "").replace('\n', " "));
        } else if topic == world.other_topic() {
            words.push(say!(self.lang, AnyTopic));
        } else if let Some((&exact, _)) = world.exact_topics.iter().find(|(_, loose)| **loose == Some(topic))
        {
            words.push(say!(self.lang, LooseTopic, topic = world.topics[exact]));
        }
        words.push(world.topics[topic].to_string());
        words
    }

    /// The phrasings of a deed, the best first. There is at least one.
    pub(super) fn wordings(&self, deed: Deed, shape: Shape) -> Vec<Vec<Piece>> {
        let general = self.parser.wordings(&self.world, deed.verb, shape, self.lang);
        let (world, narrator) = (&*self.world, self.narrator());
        let is_lamp = deed
            .item
            .is_none_or(|item| world.items[item].shines.is_some() || world.items[item].switch.is_none());
        let message = match (deed.verb, deed.item, deed.second) {
            (Verb::Put, _, Some(holder)) if world.items[holder].traits.has(Trait::Surface) => {
                Msg::SuggestPutOn
            }
            (Verb::Light, ..) if !is_lamp => Msg::SuggestSwitchOn,
            (Verb::Douse, ..) if !is_lamp => Msg::SuggestSwitchOff,
            (verb, Some(item), None) if Some(verb) == world.stock_verb(Stock::Enter) => {
                let on = if world.items[item].is_enterable() { Msg::SuggestGetOn } else { Msg::SuggestGetIn };
                narrator.in_or_on(item, [Msg::SuggestGetIn, on])
            }
            (verb, Some(item), None) if Some(verb) == world.stock_verb(Stock::Exit) => {
                narrator.in_or_on(item, [Msg::SuggestGetOut, Msg::SuggestGetOff])
            }
            _ => return general,
        };
        [pieces(message.text(self.lang), "")].into_iter().chain(general).collect()
    }
}
