//! Names things as they are now, in one language.

use std::borrow::Cow;
use std::ops::Range;

use super::action::{Action, VerbPhrase};
use super::english::{own_article, plural, starts_with_vowel_sound};
use super::passage::{Passage, Picture};
use super::scene::Scene;
use super::state::Store;
use crate::base::lang::words::is_unspaced;
use crate::base::lang::{Lang, Msg, say};
use crate::world::{
    Amount, Article, Cell, Direction, Emphasis, Insert, ItemId, PictureId, Quantity, RoomId, Subject, Test,
    Text, TextId, TopicId, Wording, World,
};

pub struct Narrator<'w, 's, S> {
    pub scene: Scene<'w, 's, S>,
    pub lang: Lang,
    /// What `{item}` and `{second}` stand for.
    subjects: [Option<ItemId>; 2],
    /// What `{number}` stands for.
    topic: Option<TopicId>,
}

/// A passage that is being written.
#[derive(Default)]
struct Draft {
    words: String,
    emphasis: Vec<(Range<usize>, Emphasis)>,
    /// Where each emphasis that has not ended began.
    open: Vec<(usize, Emphasis)>,
    picture: Option<PictureId>,
}

pub fn direction_name(direction: Direction, lang: Lang) -> &'static str {
    let message = match direction {
        Direction::North => Msg::North,
        Direction::NorthEast => Msg::NorthEast,
        Direction::East => Msg::East,
        Direction::SouthEast => Msg::SouthEast,
        Direction::South => Msg::South,
        Direction::SouthWest => Msg::SouthWest,
        Direction::West => Msg::West,
        Direction::NorthWest => Msg::NorthWest,
        Direction::Up => Msg::Up,
        Direction::Down => Msg::Down,
        Direction::In => Msg::In,
        Direction::Out => Msg::Out,
    };
    message.text(lang)
}

impl<'w, 's, S: Store> Narrator<'w, 's, S> {
    pub fn new(world: &'w World, state: &'s S, lang: Lang) -> Self {
        Narrator { scene: Scene::new(world, state), lang, subjects: [None; 2], topic: None }
    }

    pub fn concerning(&self, subjects: [Option<ItemId>; 2]) -> Self {
        Narrator { subjects, ..*self }
    }

    /// For the texts that answer this command.
    pub fn answering(&self, phrase: VerbPhrase) -> Self {
        Narrator { subjects: [phrase.item, phrase.second], topic: phrase.topic, ..*self }
    }

    pub fn text(&self, text: &'w Text) -> Cow<'w, str> {
        let wording = text.wordings.get(self.lang);
        if wording.inserts.is_empty() {
            Cow::Borrowed(&wording.words)
        } else {
            self.passage(text).text.into()
        }
    }

    /// The text, with its counters and names as they are now.
    pub fn passage(&self, text: &'w Text) -> Passage {
        let mut draft = Draft::default();
        self.write(text.wordings.get(self.lang), &mut draft);
        let Draft { words, mut emphasis, picture, .. } = draft;
        emphasis.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        let source = Some(TextId(text.span));
        match picture.map(|id| &self.scene.world.looks.pictures[id].path) {
            Some(file) => Passage {
                text: say!(self.lang, PictureInWords, alt = words),
                emphasis: Vec::new(),
                source,
                picture: Some(Box::new(Picture { file: file.clone(), alt: words })),
            },
            None => Passage { text: words, emphasis, source, picture: None },
        }
    }

    fn write(&self, wording: &Wording, draft: &mut Draft) {
        let mut done = 0;
        for (offset, insert) in &wording.inserts {
            draft.words += &wording.words[std::mem::replace(&mut done, *offset)..*offset];
            match *insert {
                Insert::Number(quantity) => draft.words += &self.quantity(quantity).to_string(),
                Insert::Time(steps) => {
                    draft.words.extend(
                        self.scene.world.time.map(|time| time.after(self.scene.amount(steps)).to_string()),
                    );
                }
                Insert::Branch(ref branch) => {
                    self.write(
                        if self.passes(&branch.test) { &branch.then } else { &branch.otherwise },
                        draft,
                    );
                }
                Insert::Picture(id) => draft.picture = Some(id),
                Insert::Name { of, article, is_capital } => {
                    let name = self.subject(of, article);
                    let mut letters = name.chars();
                    draft.words.extend(letters.by_ref().take(is_capital.into()).flat_map(char::to_uppercase));
                    draft.words.extend(letters);
                }
                Insert::Emphasis(kind) => match draft.open.pop_if(|(_, last)| *last == kind) {
                    Some((start, _)) => draft.emphasis.push((start..draft.words.len(), kind)),
                    None => draft.open.push((draft.words.len(), kind)),
                },
            }
        }
        draft.words += &wording.words[done..];
    }

    /// 0 for a counter that the command's item does not have.
    pub fn quantity(&self, quantity: Quantity) -> u32 {
        let world = self.scene.world;
        let amount = match quantity {
            Quantity::Amount(amount) => Some(amount),
            Quantity::OfCommand(slot, name) => {
                self.subjects[slot].and_then(|item| world.items[item].counter(name))
            }
            Quantity::Typed => world.number_in(self.topic).map(Amount::Constant),
        };
        amount.map_or(0, |amount| self.scene.amount(amount))
    }

    pub fn passes(&self, test: &Test) -> bool {
        match test {
            Test::Holds(condition) => self.scene.holds(condition),
            Test::IsOne(quantity) => self.quantity(*quantity) == 1,
        }
    }

    /// The author's `status` on one line, unless there is none or it is empty.
    pub fn status(&self) -> Option<String> {
        let status = self.text(self.scene.world.looks.status.as_ref()?).replace('\n', " ");
        (!status.is_empty()).then_some(status)
    }

    fn subject(&self, subject: Subject, article: Article) -> String {
        let item = match subject {
            Subject::Room => return self.room_label(self.scene.here()),
            Subject::This(item) => Some(item),
            Subject::Item => self.subjects[0],
            Subject::Second => self.subjects[1],
        };
        match (item, article) {
            (None, _) => say!(self.lang, NoItem),
            (Some(item), Article::None) => self.name(item).into_owned(),
            (Some(item), Article::Definite) => self.the(item),
            (Some(item), Article::Indefinite) => self.a(item),
        }
    }

    /// The world's own words for a stock reply.
    pub fn replacement(&self, message: Msg) -> Option<Passage> {
        let replaced = self.scene.world.presentation.messages.iter().find(|(known, _)| *known == message);
        replaced.map(|(_, text)| self.passage(text))
    }

    /// A stock reply about the subjects, if there are any. `{n|is|are}` agrees with the first.
    pub fn stock(&self, message: Msg) -> Passage {
        self.replacement(message).unwrap_or_else(|| {
            let [item, second] =
                self.subjects.map(|item| item.map(|item| self.the(item)).unwrap_or_default());
            let count = 1 + u8::from(self.subjects[0].is_some_and(|item| self.is_plural(item)));
            message.fill(self.lang, &[("item", &item), ("second", &second), ("n", &count)]).into()
        })
    }

    pub fn room_name(&self, room: RoomId) -> Cow<'w, str> {
        match self.scene.world.room(room) {
            Some(room) => self.text(self.scene.variant_name(&room.description)),
            None => Cell::of(room).to_string().into(),
        }
    }

    /// The room's name on one line.
    pub fn room_label(&self, room: RoomId) -> String {
        self.room_name(room).replace('\n', " ")
    }

    pub fn name(&self, item: ItemId) -> Cow<'w, str> {
        self.text(self.scene.variant_name(&self.scene.world.items[item].description))
    }

    fn article(&self, item: ItemId) -> Option<Cow<'w, str>> {
        self.scene.world.items[item].article.as_ref().map(|article| self.text(article))
    }

    pub fn the(&self, item: ItemId) -> String {
        let name = self.name(item);
        let is_proper =
            self.article(item).is_some_and(|article| article.is_empty()) || name.starts_with(is_unspaced);
        match own_article(&name) {
            Some(("a" | "an", noun)) if !is_proper => say!(self.lang, Definite, name = noun),
            None if !is_proper => say!(self.lang, Definite, name = name),
            _ => name.into_owned(),
        }
    }

    pub fn a(&self, item: ItemId) -> String {
        let name = self.name(item);
        match self.article(item) {
            Some(article) if article.ends_with(is_unspaced) => format!("{article}{name}"),
            _ if name.starts_with(is_unspaced) => name.into_owned(),
            Some(article) if article.is_empty() => name.into_owned(),
            Some(article) => format!("{article} {name}"),
            None if own_article(&name).is_some() => name.into_owned(),
            None if self.scene.world.items[item].is_plural => say!(self.lang, IndefinitePlural, name = name),
            None if starts_with_vowel_sound(&name) => say!(self.lang, IndefiniteBeforeVowel, name = name),
            None => say!(self.lang, Indefinite, name = name),
        }
    }

    /// "2 coins", or "some rope (×2)" where the plural would be a guess.
    pub fn several(&self, item: ItemId, count: usize) -> String {
        let is_countable = self.lang == Lang::English
            && self.article(item).is_none()
            && !self.is_plural(item)
            && own_article(&self.name(item)).is_none();
        match plural(&self.name(item)).filter(|_| is_countable) {
            Some(plural) => format!("{count} {plural}"),
            None => say!(self.lang, Several, name = self.a(item), n = count),
        }
    }

    /// Whether the item's name takes a plural verb, as "some coins" does.
    pub fn is_plural(&self, item: ItemId) -> bool {
        self.scene.world.items[item].is_plural
            || self.article(item).is_some_and(|article| !matches!(&*article, "" | "a" | "an" | "the"))
                && self.name(item).ends_with('s')
    }

    pub fn about(&self, message: Msg, item: ItemId) -> Passage {
        self.concerning([Some(item), None]).stock(message)
    }

    /// A command as a player would say it, with names in place of ids.
    pub fn command(&self, action: Action) -> String {
        let world = self.scene.world;
        if let Some((actor, action)) = action.as_order(world) {
            return format!("{}, {}", self.name(actor), self.command(action));
        }
        let canonical = action.spelled(world).to_string();
        let mut items = action.phrase().items().peekable();
        let mut words = canonical.split(' ');
        let verb = words.next().map(Cow::Borrowed);
        let named = words.map(|word| {
            items.next_if(|&item| *world.items[item].id == *word).map_or(word.into(), |item| self.name(item))
        });
        verb.into_iter().chain(named).collect::<Vec<_>>().join(" ")
    }
}
