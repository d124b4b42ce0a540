//! Commands to offer a player who does not type. They follow from what kind of thing an item is, and never from the
//! rules about it, so they give no puzzle away.

use super::core::Session;
use super::suggestion::{Next, Suggestion};
use crate::base::lang::say;
use crate::base::lang::words::{fold, is_unspaced};
use crate::engine::{Action, VerbPhrase, direction_name, number_range};
use crate::play::parser::{Meta, spell_out};
use crate::world::{Direction, Item, ItemId, Piece, Place, Setting, Shape, Stock, Trait, Verb};

/// A wider range of numbers is typed.
const MOST_NUMBERS: u32 = 100;

impl Session {
    /// What to offer for the item with this id, or with `None` for no item. Last comes every other verb that takes an
    /// item, whatever the item is. An item that is not within reach has nothing.
    pub fn suggestions(&self, item: Option<&str>) -> Vec<Suggestion> {
        let Some(id) = item else { return self.general_suggestions() };
        let found = self.world.item_ids.get(&*fold(id)).filter(|&&item| self.scene().reaches(item));
        let Some(&item) = found else { return Vec::new() };
        let mut likely = self.likely_verbs(item);
        likely.retain(|&(verb, shape)| {
            shape != Shape::TwoItems || !self.seconds(verb, Some(item)).0.is_empty()
        });
        let others = (self.world.verbs().filter(|&verb| self.world.order(verb).is_none()))
            .flat_map(|verb| self.world.shapes(verb).iter().map(move |&shape| (verb, shape)))
            .filter(|command| command.1.items() > 0 && !likely.contains(command));
        let suggest = |(verb, shape)| self.suggestion(verb, shape, Some(item));
        let offered = likely.iter().copied().filter_map(suggest).chain(self.orders_to(item));
        self.with_more(offered.collect(), others.filter_map(suggest).collect())
    }

    /// Every direction, alike in every room, since a rule may answer one that is no exit.
    pub fn directions(&self) -> Vec<Suggestion> {
        let walk = |way: Direction| Suggestion {
            label: direction_name(way, self.lang).into(),
            next: Next::Play { command: self.command_to_walk(way).into(), words: self.words_for_walk(way) },
        };
        Direction::LISTED.map(walk).into()
    }

    /// A world's own verb that takes no item may be a magic word, so none is listed: the player finds the words.
    fn general_suggestions(&self) -> Vec<Suggestion> {
        let free = |meta, command: &str| {
            let words = self.parser.word_for(meta, self.lang).to_owned();
            Suggestion { label: words.clone(), next: Next::Play { command: command.into(), words } }
        };
        let mut likely = vec![free(Meta::Look, "look"), free(Meta::Back, "back"), free(Meta::Path, "path")];
        if self.world.is_maze() {
            return likely;
        }
        likely.extend([free(Meta::Inventory, "inventory"), free(Meta::Score, "score")]);
        likely.extend(self.suggestion(Verb::Wait, Shape::Nothing, None));
        likely.extend(self.suggestion(Verb::Say, Shape::Topic, None));
        likely.push(Suggestion { label: say!(self.lang, OwnWords), next: Next::Finish(String::new()) });
        let bare = Stock::ALL
            .iter()
            .filter(|&&stock| stock != Stock::No && stock.shapes().contains(&Shape::Nothing));
        let others = bare
            .filter_map(|&stock| self.world.stock_verb(stock))
            .filter(|&verb| self.world.shapes(verb).contains(&Shape::Nothing))
            .filter_map(|verb| self.suggestion(verb, Shape::Nothing, None));
        self.with_more(likely, others.collect())
    }

    fn with_more(&self, mut likely: Vec<Suggestion>, mut others: Vec<Suggestion>) -> Vec<Suggestion> {
        // In the order of the file, a world's own verbs would stand out.
        others.sort_by(|a, b| a.label.cmp(&b.label));
        likely.push(Suggestion { label: say!(self.lang, SuggestMore), next: Next::Choose(others) });
        likely
    }

    fn likely_verbs(&self, id: ItemId) -> Vec<(Verb, Shape)> {
        let (scene, item) = (self.scene(), &self.world.items[id]);
        let (is_held, is_worn) = (scene.is_at(id, Place::Held), scene.is_at(id, Place::Worn));
        let is_inside = scene.inside() == Some(id);
        let is = |setting| scene.is_set(id, setting);
        let boarding = self.world.stock_verb(if is_inside { Stock::Exit } else { Stock::Enter });
        let verbs = [
            (true, Verb::Examine, Shape::Item),
            (item.is_portable() && !is_held && !is_worn && !is_inside, Verb::Take, Shape::Item),
            (item.is_person(), Verb::Talk, Shape::Item),
            (item.is_person(), Verb::Ask, Shape::ItemAndTopic),
            (item.is_enterable(), boarding.unwrap_or(Verb::Use), Shape::Item),
            (scene.is_shut(id), Verb::Open, Shape::Item),
            (is(Setting::Open), Verb::Close, Shape::Item),
            (is(Setting::Off), Verb::Light, Shape::Item),
            (is(Setting::On), Verb::Douse, Shape::Item),
            (item.traits.has(Trait::Wearable) && !is_worn, Verb::Wear, Shape::Item),
            (is_worn, Verb::Remove, Shape::Item),
            (!item.is_person() && !item.is_enterable(), Verb::Use, Shape::Item),
            (is_held, Verb::Use, Shape::TwoItems),
            (is(Setting::Locked), Verb::Unlock, Shape::TwoItems),
            (is_held || is_worn, Verb::Put, Shape::TwoItems),
            (is_held, Verb::Give, Shape::TwoItems),
            (is_held, Verb::Show, Shape::TwoItems),
            (is_held || is_worn, Verb::Drop, Shape::Item),
        ];
        verbs.into_iter().filter(|entry| entry.0).map(|(_, verb, shape)| (verb, shape)).collect()
    }

    /// `None` if it needs a second item and there is none.
    fn suggestion(&self, verb: Verb, shape: Shape, item: Option<ItemId>) -> Option<Suggestion> {
        let (phrase, narrator) = (VerbPhrase { item, ..VerbPhrase::bare(verb) }, self.narrator());
        let name = |item: Option<ItemId>| item.map(|item| narrator.name(item)).unwrap_or_default();
        let play = |phrase: VerbPhrase| self.playing(Action::Do(phrase));
        let wording = self.wordings(phrase, shape).swap_remove(0);
        let next = match shape {
            Shape::Nothing | Shape::Item => play(phrase),
            Shape::Topic | Shape::ItemAndTopic if let Some(numbers) = self.numbers(phrase) => {
                Next::Choose(numbers)
            }
            Shape::Topic | Shape::ItemAndTopic => {
                let start = wording.split(|piece| *piece == Piece::Topic).next()?;
                let line = spell_out(start, [&name(item), "", ""]);
                Next::Finish(if line.ends_with(is_unspaced) { line } else { line + " " })
            }
            Shape::TwoItems => {
                let choices = |seconds: Vec<ItemId>| -> Vec<Suggestion> {
                    let choice = |second| Suggestion {
                        label: name(second).into(),
                        next: play(VerbPhrase { second, ..phrase }),
                    };
                    seconds.into_iter().map(Some).map(choice).collect()
                };
                // A rule may take what does not look suited, such as a mug put in the sun.
                Next::Choose(match self.seconds(verb, item) {
                    (suited, rest) if suited.is_empty() && rest.is_empty() => return None,
                    (all, none) | (none, all) if none.is_empty() => choices(all),
                    (suited, rest) => self.with_more(choices(suited), choices(rest)),
                })
            }
        };
        Some(Suggestion { label: self.label(verb, &wording), next })
    }

    /// It leaves out the item, and so also 把, which only serves to put the item before the verb.
    pub(super) fn label(&self, verb: Verb, wording: &[Piece]) -> String {
        let is_fronted = matches!(wording, [Piece::Words(word), Piece::Item, ..] if word == "把");
        let label = spell_out(&wording[usize::from(is_fronted)..], ["", "…", "…"]);
        if verb == Verb::Put { say!(self.lang, SuggestPut) } else { label }
    }

    pub(super) fn playing(&self, action: Action) -> Next {
        Next::Play { command: action.spelled(&self.world).to_string(), words: self.words_for(action) }
    }

    /// A button for each number that the command takes, if they are few.
    pub(super) fn numbers(&self, phrase: VerbPhrase) -> Option<Vec<Suggestion>> {
        let (low, high) =
            number_range(&self.world, phrase).filter(|(low, high)| high - low <= MOST_NUMBERS)?;
        let suggest = |label: String| {
            let topic = Some(*self.world.topic_ids.get(label.as_str())?);
            Some(Suggestion { label, next: self.playing(Action::Do(VerbPhrase { topic, ..phrase })) })
        };
        (low..=high).map(|number| suggest(number.to_string())).collect()
    }

    /// The other items within reach: those whose kind suits the verb, and the rest.
    fn seconds(&self, verb: Verb, item: Option<ItemId>) -> (Vec<ItemId>, Vec<ItemId>) {
        let others = self.scene().within_reach().into_iter().filter(|&second| Some(second) != item);
        others.partition(|&second| self.suits(verb, second))
    }

    fn suits(&self, verb: Verb, second: ItemId) -> bool {
        let item: &Item = &self.world.items[second];
        match verb {
            Verb::Put => item.is_receptacle(),
            Verb::Give | Verb::Show => item.is_person(),
            Verb::Lock | Verb::Unlock => self.scene().is_carried(second),
            _ => true,
        }
    }
}
