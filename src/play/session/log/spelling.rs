//! Recognises damaged commands in a log: one that was cut short, and one that names an id which no longer exists.

use crate::base::lang::words::fold;
use crate::engine::{Action, PREPOSITIONS};
use crate::world::{Direction, Shape, Verb, World};

/// Which of a log's ids an edit to the world may have removed. The parser must not guess at those, since it could
/// find something else of that name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MayHaveGone {
    /// The log has no header, or its world is unchanged.
    Nothing,
    /// The log does not say whether its world has changed.
    Nouns,
    NounsAndVerbs,
}

impl MayHaveGone {
    /// The word of a folded command that stands where a canonical command has an id, and is none in this world.
    pub fn missing_id<'a>(self, world: &World, command: &'a str) -> Option<&'a str> {
        if let Some((actor, order)) = command.split_once(", ").filter(|_| !world.order_verbs.is_empty()) {
            let is_gone =
                self != MayHaveGone::Nothing && !actor.contains(' ') && !world.item_ids.contains_key(actor);
            let is_walk = Direction::from_letters(order).is_some();
            return is_gone.then_some(actor).or_else(|| self.missing_id(world, order).filter(|_| !is_walk));
        }
        let is_id = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        if self == MayHaveGone::Nothing || !command.split(' ').all(is_id) {
            return None;
        }
        let (word, rest) = command.split_once(' ').unwrap_or((command, ""));
        let Some(&verb) = world.verb_ids.get(word) else {
            return (self == MayHaveGone::NounsAndVerbs).then_some(word);
        };
        let item = |id: &'a str| (!world.item_ids.contains_key(id)).then_some(id);
        let topic = |words: &'a str| (!world.topic_ids.contains_key(words)).then_some(words);
        let takes_topic = world.shapes(verb).iter().any(|shape| matches!(shape, Shape::Topic));
        match rest.splitn(3, ' ').collect::<Vec<_>>()[..] {
            _ if verb == Verb::Go || rest.is_empty() => None,
            _ if takes_topic => topic(rest.strip_prefix("about ").unwrap_or(rest)),
            [only] => item(only),
            [first, "to", _] if world.takes_number(verb) => item(first),
            [first, "about", words] => item(first).or_else(|| topic(words)),
            [first, joint, second] if PREPOSITIONS.contains(&joint) && !second.contains(' ') => {
                item(first).or_else(|| item(second))
            }
            _ => None,
        }
    }
}

fn is_start_of(whole: &str, part: &str) -> bool {
    whole.len() > part.len() && whole.starts_with(part)
}

/// Whether this could be the start of a longer canonical command. Anything else was typed by hand.
pub fn is_cut_short(world: &World, command: &str) -> bool {
    let command = fold(command);
    if let Some((actor, order)) = command.split_once(',')
        && world.item_ids.get(actor).is_some_and(|&actor| world.takes_orders(actor))
    {
        return order.trim().is_empty() || is_cut_short(world, order.trim());
    }
    let Some((verb, rest)) = command.split_once(' ') else {
        let directions = Direction::CLOCKWISE.map(|direction| direction.letters());
        let is_unfinished = |word: &str| is_start_of(word, &command);
        return directions.into_iter().any(is_unfinished)
            || world.verb_ids.keys().any(|verb| is_unfinished(verb))
            || world.verb_ids.contains_key(&*command) && Action::from_canonical(world, &command).is_none();
    };
    let starts_name =
        |part: &str| world.item_ids.keys().chain(world.topic_ids.keys()).any(|name| is_start_of(name, part));
    let (first, tail) = rest.split_once(' ').unwrap_or((rest, ""));
    let (joint, object) = tail.split_once(' ').unwrap_or((tail, ""));
    let is_joint = PREPOSITIONS.iter().any(|whole| whole.starts_with(joint));
    let lacks_end = || match object {
        "" => Action::from_canonical(world, &command).is_none(),
        object => starts_name(object),
    };
    world.verb_ids.contains_key(verb)
        && (starts_name(rest)
            || is_start_of("about", rest)
            || rest.strip_prefix("about").is_some_and(|topic| starts_name(topic.trim_start()))
            || world.item_ids.contains_key(first) && is_joint && lacks_end())
}
