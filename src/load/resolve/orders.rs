//! Gives each order to each person a verb of its own, and finds those that a rule with an `actor` is about.

use super::resolver::Resolver;
use crate::base::lang::say;
use crate::base::lang::words::{fold, quotable};
use crate::base::problem::{Code, Span};
use crate::engine::travel;
use crate::load::syntax::OneOrMany;
use crate::world::{Behaviour, Condition, Direction, ItemId, Order, Ordered, OwnVerb, Shape, Verb};

/// Who carries out a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    Player,
    Person(ItemId),
}

/// The orders that rules know by this verb.
fn commands_of(verb: Verb) -> Vec<Ordered> {
    match verb {
        Verb::Go => Direction::CLOCKWISE.map(Ordered::Go).into(),
        Verb::Give | Verb::Show => vec![Ordered::Do(verb), Ordered::ToPlayer(verb)],
        _ => vec![Ordered::Do(verb)],
    }
}

impl Resolver<'_> {
    /// Every other verb must have been declared. `span` is the first `actor` or `obeys`.
    pub fn declare_orders(&mut self, span: Span) {
        let commands: Vec<Ordered> = self.world.verbs().flat_map(commands_of).collect();
        for actor in self.world.items.ids() {
            if !self.world.items[actor].is_person() || !self.may_copy(commands.len()) {
                continue;
            }
            for &command in &commands {
                let (order, id) = (Order { actor, command }, self.world.verb_id(command.verb()).into());
                let verb =
                    self.world.own_verbs.push(OwnVerb { id, order: Some(order), ..OwnVerb::default() });
                self.world.order_verbs.insert(order, Verb::Own(verb));
            }
        }
        self.check_copies(span);
        let is_odd = |&room: &_| self.world.behaviour(room) != Behaviour::Normal;
        self.lowering.odd_rooms = self.world.rooms().ids().filter(is_odd).collect();
    }

    /// An order has the shapes of its verb, which are known only once every rule has been read.
    pub fn shape_orders(&mut self) {
        for id in self.world.own_verbs.ids() {
            let Some(order) = self.world.own_verbs[id].order else { continue };
            self.world.own_verbs[id].takes_number = self.world.takes_number(order.command.verb());
            self.world.own_verbs[id].shapes = match order.command {
                Ordered::ToPlayer(_) => vec![Shape::Item],
                command => self.world.shapes(command.verb()).into(),
            };
        }
    }

    pub fn actors(&mut self, written: &OneOrMany) -> Vec<Actor> {
        let mut actors = Vec::new();
        for name in &written.0 {
            if fold(name) == "player" {
                actors.push(Actor::Player);
                continue;
            }
            for item in self.items_named(name) {
                if !self.world.items[item].is_person() {
                    let message =
                        say!(self.lang, ActorIsNoPerson, name = quotable(&self.world.items[item].id));
                    self.misuse(item, Code::BadRule, name, message);
                }
                actors.push(Actor::Person(item));
            }
        }
        actors
    }

    /// The verbs with which these actors do the named verbs, or with none named, any.
    pub fn verbs_of_actors(&mut self, actors: &[Actor], named: &[Verb]) -> Vec<Verb> {
        let all = || self.world.verbs().take_while(|&verb| self.world.order(verb).is_none()).collect();
        let named: Vec<Verb> = if named.is_empty() { all() } else { named.into() };
        let mut verbs = Vec::new();
        for &actor in actors {
            match actor {
                _ if !self.may_copy(named.len()) => break,
                Actor::Player => verbs.extend(&named),
                Actor::Person(person) => {
                    let commands = named.iter().copied().flat_map(commands_of);
                    verbs.extend(commands.filter_map(|command| self.world.verb_for_order(person, command)));
                }
            }
        }
        verbs
    }

    /// The direction that the verb orders someone to go in.
    pub fn ordered_way(&self, verb: Verb) -> Option<Direction> {
        if let Ordered::Go(way) = self.world.order(verb)?.command { Some(way) } else { None }
    }

    /// An order is no walk of the player's, so in the copy of a rule for one ordered way, each `Going` is settled here.
    pub fn with_ordered_way(&mut self, condition: &Condition) -> Condition {
        let mut each = |parts: &[Condition]| -> Vec<_> {
            parts.iter().map(|part| self.with_ordered_way(part)).collect()
        };
        match condition {
            Condition::Not(inner) => self.with_ordered_way(inner).negated(),
            Condition::All(parts) => Condition::All(each(parts).into()),
            Condition::Any(parts) => Condition::Any(each(parts).into()),
            Condition::AtLeastOf(least, parts) => Condition::AtLeastOf(*least, each(parts).into()),
            &Condition::Going(way) => {
                self.scope.uses_direction = true;
                self.scope.ordered_way.map_or(condition.clone(), |typed| self.is_ordered_going(typed, way))
            }
            _ => condition.clone(),
        }
    }

    /// When an order to go the `typed` way is really a step this `way`, which depends on the room.
    fn is_ordered_going(&mut self, typed: Direction, way: Direction) -> Condition {
        let is_usual = typed == way;
        self.may_copy(self.lowering.odd_rooms.len());
        let differs = |&&room: &&_| (travel(self.world.behaviour(room), typed) == Some(way)) != is_usual;
        let exceptions: Box<[Condition]> =
            self.lowering.odd_rooms.iter().filter(differs).copied().map(Condition::At).collect();
        match (exceptions.is_empty(), is_usual) {
            (true, _) => self.constant(is_usual),
            (false, true) => Condition::Any(exceptions).negated(),
            (false, false) => Condition::Any(exceptions),
        }
    }
}
