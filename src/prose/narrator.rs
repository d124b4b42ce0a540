//! Names things as they are now, in one language.

use std::borrow::Cow;

use super::reply::{Reply, Style};
use crate::engine::{Action, Scene, Store};
use crate::lang::words::is_unspaced;
use crate::lang::{Lang, Msg};
use crate::say;
use crate::world::{Cell, Direction, ItemId, RoomId, Text, TextId, World};

pub struct Narrator<'w, 's, S> {
    pub scene: Scene<'w, 's, S>,
    pub lang: Lang,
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
        Narrator { scene: Scene::new(world, state), lang }
    }

    /// The text, with the present values of its counters.
    pub fn text(&self, text: &'w Text) -> Cow<'w, str> {
        let wording = text.wordings.get(self.lang);
        let mut words = Cow::Borrowed(&*wording.words);
        for &(offset, counter) in wording.counters.iter().rev() {
            words.to_mut().insert_str(
                offset,
                &self.scene.state.get(self.scene.world.counters[counter].var).to_string(),
            );
        }
        words
    }

    pub fn tell(&self, style: Style, text: &'w Text, reply: &mut Reply) {
        reply.quote(style, self.text(text).into_owned(), TextId(text.span));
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
        if is_proper { name.into_owned() } else { say!(self.lang, Definite, name = name) }
    }

    pub fn a(&self, item: ItemId) -> String {
        let name = self.name(item);
        match self.article(item) {
            Some(article) if article.ends_with(is_unspaced) => format!("{article}{name}"),
            _ if name.starts_with(is_unspaced) => name.into_owned(),
            Some(article) if article.is_empty() => name.into_owned(),
            Some(article) => format!("{article} {name}"),
            None if starts_with_vowel_sound(&name) => say!(self.lang, IndefiniteBeforeVowel, name = name),
            None => say!(self.lang, Indefinite, name = name),
        }
    }

    /// "2 coins", or "a knife (×2)" where the plural would be a guess.
    pub fn several(&self, item: ItemId, count: usize) -> String {
        let is_countable = self.lang == Lang::English && self.article(item).is_none();
        match regular_plural(&self.name(item)).filter(|_| is_countable) {
            Some(plural) => format!("{count} {plural}"),
            None => say!(self.lang, Several, name = self.a(item), n = count),
        }
    }

    /// Whether its name takes a plural verb, as "some coins" does.
    pub fn is_plural(&self, item: ItemId) -> bool {
        self.article(item).is_some_and(|article| !matches!(&*article, "" | "a" | "an" | "the"))
            && self.name(item).ends_with('s')
    }

    /// A message about one item, with `{item}` for its name and `{n|is|are}` to agree with it.
    pub fn about(&self, message: Msg, item: ItemId) -> String {
        message.fill(self.lang, &[("item", &self.the(item)), ("n", &(1 + u8::from(self.is_plural(item))))])
    }

    /// A command as a player would say it, with names in place of ids.
    pub fn command(&self, action: Action) -> String {
        let world = self.scene.world;
        let canonical = action.spelled(world).to_string();
        let mut items = action.deed().items().peekable();
        let mut words = canonical.split(' ');
        let verb = words.next().map(Cow::Borrowed);
        let named = words.map(|word| {
            items.next_if(|&item| *world.items[item].id == *word).map_or(word.into(), |item| self.name(item))
        });
        verb.into_iter().chain(named).collect::<Vec<_>>().join(" ")
    }
}

/// `None` for a name whose plural may be irregular.
fn regular_plural(name: &str) -> Option<String> {
    const DOUBTFUL: [&str; 14] =
        ["s", "f", "fe", "o", "z", "man", "child", "ouse", "goose", "foot", "tooth", "fish", "sheep", "deer"];
    const JOINTS: [&str; 5] = [" of ", " with ", " in ", " on ", " for "];
    let (head, tail) =
        name.split_at(JOINTS.iter().filter_map(|joint| name.find(joint)).min().unwrap_or(name.len()));
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| head.ends_with(ending));
    let is_word = head.rsplit(' ').next()?.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    match head.strip_suffix('y') {
        _ if !is_word || ends_with(&DOUBTFUL) => None,
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => Some(format!("{stem}ies{tail}")),
        _ if ends_with(&["x", "ch", "sh"]) => Some(format!("{head}es{tail}")),
        _ => Some(format!("{head}s{tail}")),
    }
}

fn starts_with_vowel_sound(name: &str) -> bool {
    let starts_with = |prefixes: &[&str]| {
        prefixes
            .iter()
            .any(|prefix| name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix)))
    };
    starts_with(&["a", "e", "i", "o", "u", "hour", "hono", "hone", "heir"])
        && !starts_with(&["unic", "unif", "unit", "univ", "use", "uk", "ut", "eu", "ewe", "one", "honey"])
}
