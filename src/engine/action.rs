//! What a player can do in one move, and its canonical spelling.

use std::fmt;

use crate::world::{Direction, ItemId, Order, Ordered, Shape, Stock, TopicId, Trait, Verb, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// The direction as typed, before a mirror or dizzy room changes it.
    Go(Direction),
    Do(VerbPhrase),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VerbPhrase {
    pub verb: Verb,
    pub item: Option<ItemId>,
    pub second: Option<ItemId>,
    pub topic: Option<TopicId>,
}

impl VerbPhrase {
    pub const fn bare(verb: Verb) -> VerbPhrase {
        VerbPhrase { verb, item: None, second: None, topic: None }
    }

    pub fn items(self) -> impl Iterator<Item = ItemId> {
        [self.item, self.second].into_iter().flatten()
    }
}

pub const PREPOSITIONS: [&str; 6] = ["in", "on", "with", "to", "at", "about"];

impl Action {
    pub fn on(verb: Verb, item: ItemId) -> Action {
        Action::Do(VerbPhrase { item: Some(item), ..VerbPhrase::bare(verb) })
    }

    pub fn with(verb: Verb, item: ItemId, second: ItemId) -> Action {
        Action::Do(VerbPhrase { item: Some(item), second: Some(second), ..VerbPhrase::bare(verb) })
    }

    /// What rules match against: a walk is a bare `go`.
    #[inline]
    pub fn phrase(self) -> VerbPhrase {
        match self {
            Action::Go(_) => VerbPhrase::bare(Verb::Go),
            Action::Do(phrase) => phrase,
        }
    }

    /// The order to a person to do this. `None` if there can be no such order.
    pub fn ordered(self, world: &World, actor: ItemId) -> Option<Action> {
        let phrase = self.phrase();
        let command = match self {
            Action::Go(direction) => Ordered::Go(direction),
            _ if matches!(phrase.verb, Verb::Give | Verb::Show) && phrase.second.is_none() => {
                Ordered::ToPlayer(phrase.verb)
            }
            _ => Ordered::Do(phrase.verb),
        };
        Some(Action::Do(VerbPhrase { verb: world.verb_for_order(actor, command)?, ..phrase }))
    }

    /// If this is an order: the person, and what they are to do. What is given or shown to the player has no second item.
    pub fn as_order(self, world: &World) -> Option<(ItemId, Action)> {
        let Order { actor, command } = world.order(self.phrase().verb)?;
        Some(match command {
            Ordered::Go(direction) => (actor, Action::Go(direction)),
            Ordered::Do(verb) | Ordered::ToPlayer(verb) => {
                (actor, Action::Do(VerbPhrase { verb, ..self.phrase() }))
            }
        })
    }

    /// The canonical command, as move logs hold it.
    pub fn spelled(self, world: &World) -> impl fmt::Display {
        fmt::from_fn(move |f| self.spell(world, f))
    }

    fn spell(self, world: &World, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((actor, action)) = self.as_order(world) {
            return write!(f, "{}, ", world.items[actor].id).and_then(|()| action.spell(world, f));
        }
        let phrase = match self {
            Action::Go(direction) => return f.write_str(direction.letters()),
            Action::Do(phrase) => phrase,
        };
        f.write_str(world.verb_id(phrase.verb))?;
        if let Some(item) = phrase.item {
            write!(f, " {}", world.items[item].id)?;
        }
        if let Some(second) = phrase.second.map(|second| &world.items[second]) {
            let preposition = match phrase.verb {
                Verb::Put if second.traits.has(Trait::Surface) => "on",
                Verb::Put => "in",
                Verb::Give | Verb::Show => "to",
                Verb::Use => "on",
                verb if world.stock_of(verb) == Some(Stock::Throw) => "at",
                verb if world.stock_of(verb) == Some(Stock::Tie) => "to",
                _ => "with",
            };
            write!(f, " {preposition} {}", second.id)?;
        }
        let Some(topic) = phrase.topic.map(|topic| &world.topics[topic]) else { return Ok(()) };
        // A bare topic must not read as an item of the same name, nor lose a first word of its own.
        let mistakable =
            topic.starts_with("about ") || world.shapes(phrase.verb).iter().any(|shape| shape.items() > 0);
        let is_setting = phrase.item.is_some() && world.takes_number(phrase.verb);
        let joint = if is_setting {
            " to"
        } else if mistakable {
            " about"
        } else {
            ""
        };
        write!(f, "{joint} {topic}")
    }

    /// Reads a canonical command that has been folded.
    pub fn from_canonical(world: &World, command: &str) -> Option<Action> {
        let address = if world.order_verbs.is_empty() { None } else { command.split_once(", ") };
        let addressed = address.and_then(|(actor, rest)| Some((*world.item_ids.get(actor)?, rest)));
        let Some((actor, rest)) = addressed else { return Action::from_plain_command(world, command) };
        let to_player = || {
            let (verb, item) = rest.split_once(' ')?;
            let verb = *world.verb_ids.get(verb).filter(|verb| matches!(verb, Verb::Give | Verb::Show))?;
            Some(Action::on(verb, *world.item_ids.get(item)?))
        };
        Action::from_plain_command(world, rest).or_else(to_player)?.ordered(world, actor)
    }

    fn from_plain_command(world: &World, command: &str) -> Option<Action> {
        if let Some(direction) = Direction::from_letters(command) {
            return Some(Action::Go(direction));
        }
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        let verb = *world.verb_ids.get(verb).filter(|&&verb| verb != Verb::Go)?;
        let item = |id: &str| world.item_ids.get(id).copied();
        let topic = |words: &str| world.topic_ids.get(words).copied();
        let (first, tail) = rest.split_once(' ').unwrap_or((rest, ""));
        let object =
            tail.split_once(' ').filter(|(word, _)| PREPOSITIONS.contains(word)).map(|(_, object)| object);
        let bare = VerbPhrase::bare(verb);
        let read = |shape: &Shape| match shape {
            Shape::Nothing => rest.is_empty().then_some(bare),
            Shape::Item => Some(VerbPhrase { item: Some(item(rest)?), ..bare }),
            Shape::TwoItems if tail.starts_with("about ") => None,
            Shape::TwoItems => {
                Some(VerbPhrase { item: Some(item(first)?), second: Some(item(object?)?), ..bare })
            }
            Shape::Topic => {
                Some(VerbPhrase { topic: Some(topic(rest.strip_prefix("about ").unwrap_or(rest))?), ..bare })
            }
            Shape::ItemAndTopic => {
                Some(VerbPhrase { item: Some(item(first)?), topic: Some(topic(object?)?), ..bare })
            }
        };
        world.shapes(verb).iter().find_map(read).map(Action::Do)
    }
}
