//! Puts a move into a player's words and language.

use super::core::Session;
use crate::base::lang::words::is_unspaced;
use crate::base::lang::{Lang, Msg, say};
use crate::engine::{Action, Scene, VerbPhrase, direction_name, intercepting_rule};
use crate::play::parser::{Command, Parsed, Question, pieces, spell_out};
use crate::world::{Direction, Piece, Shape, Stock, Trait, Verb};

/// How many of a rule's items, or of its topics, are tried in the search for a plainer command.
const MOST_ALTERNATIVES: usize = 8;

fn shape_of(phrase: VerbPhrase) -> Shape {
    match (phrase.item, phrase.second, phrase.topic) {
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
        let mut items = action.phrase().items();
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
        let (world, phrase) = (&*self.world, action.phrase());
        let rule = intercepting_rule(self.scene(), phrase).filter(|_| phrase.verb != Verb::Go);
        let Some(rule) = rule else { return vec![action] };
        fn options<T: Copy>(listed: &[T], given: Option<T>) -> Vec<Option<T>> {
            let listed = listed.iter().take(MOST_ALTERNATIVES).copied();
            [None].into_iter().chain(listed.chain(given).map(Some)).collect()
        }
        let mut phrases = Vec::new();
        for &verb in rule.verbs.iter().chain([&phrase.verb]).filter(|&&verb| verb != Verb::Go) {
            for item in options(&rule.items, phrase.item) {
                let plain = VerbPhrase { item, ..VerbPhrase::bare(verb) };
                phrases.extend(
                    options(&rule.topics, phrase.topic)
                        .into_iter()
                        .map(|topic| VerbPhrase { topic, ..plain }),
                );
                let seconds = options(&rule.seconds, phrase.second).into_iter();
                let seconds = seconds.filter(|&second| second != item && item.and(second).is_some());
                phrases.extend(seconds.map(|second| VerbPhrase { second, ..plain }));
            }
        }
        let after = |action| {
            let mut game = self.history.snapshot();
            game.play(world, action, &mut ()).is_ok().then_some(game)
        };
        let wanted = after(action);
        phrases.retain(|&phrase| {
            world.shapes(phrase.verb).contains(&shape_of(phrase)) && after(Action::Do(phrase)) == wanted
        });
        phrases.into_iter().map(Action::Do).chain([action]).collect()
    }

    /// Ways to put the action, the best first. There is at least one.
    fn lines_for(&self, action: Action) -> Vec<String> {
        let narrator = self.narrator();
        if let Some((actor, action)) = action.as_order(&self.world) {
            let order = |line| say!(self.lang, OrderWords, name = narrator.name(actor), command = line);
            return self.lines_for(action).into_iter().map(order).collect();
        }
        let phrase = match action {
            Action::Go(way) => return vec![self.words_for_walk(way)],
            Action::Do(phrase) => phrase,
        };
        let [item, mut second] =
            [phrase.item, phrase.second].map(|item| item.map(|item| narrator.name(item)).unwrap_or_default());
        let mut shape = shape_of(phrase);
        if matches!(phrase.verb, Verb::Give | Verb::Show) && phrase.second.is_none() {
            (second, shape) = (Msg::ThePlayer.text(self.lang).into(), Shape::TwoItems);
        }
        let (topics, mut lines) = (self.topic_words(phrase), Vec::new());
        for wording in self.wordings(phrase, shape) {
            lines.extend(topics.iter().map(|topic| spell_out(&wording, [&item, &second, topic])));
        }
        lines
    }

    /// Ways to put the verb phrase's topic, the best first. A choice is known to the player by its text and not by its id.
    fn topic_words(&self, phrase: VerbPhrase) -> Vec<String> {
        let world = &*self.world;
        let Some(topic) = phrase.topic else { return vec![String::new()] };
        let mut choices = phrase.item.iter().flat_map(|&person| &world.items[person].choices);
        let mut words = Vec::new();
        if let Some((text, _)) =
            choices.find(|(_, rule)| phrase.verb == Verb::Ask && *world.rules[*rule].topics == [topic])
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

    /// The phrasings of a verb phrase, the best first. There is at least one.
    pub(super) fn wordings(&self, phrase: VerbPhrase, shape: Shape) -> Vec<Vec<Piece>> {
        let general = self.parser.wordings(&self.world, phrase.verb, shape, self.lang);
        let (world, narrator) = (&*self.world, self.narrator());
        let is_lamp = phrase
            .item
            .is_none_or(|item| world.items[item].shines.is_some() || world.items[item].switch.is_none());
        let message = match (phrase.verb, phrase.item, phrase.second) {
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
