//! Resolves a world's verbs, their grammar and the stock verbs.

use rustc_hash::FxHashSet;

use super::orders::Actor;
use super::resolver::{Named, Resolver};
use crate::base::lang::words::{fold, quotable};
use crate::base::lang::{Msg, say};
use crate::base::problem::{Code, Problem, Span};
use crate::load::symbols::SymbolKind;
use crate::load::syntax::{Str, VerbEntry};
use crate::world::{Direction, Id, OwnVerb, OwnVerbId, Phase, Piece, Rule, Shape, Stock, Verb};

/// Words that already mean something at the prompt or in a rule, whatever the world.
const RESERVED_VERBS: [&str; 14] = [
    "any",
    "q",
    "quit",
    "look",
    "inventory",
    "score",
    "map",
    "path",
    "hint",
    "help",
    "save",
    "load",
    "undo",
    "restart",
];

fn shape_of(items: usize, has_topic: bool) -> Shape {
    match (items, has_topic) {
        (0, false) => Shape::Nothing,
        (0, true) => Shape::Topic,
        (1, false) => Shape::Item,
        (1, true) => Shape::ItemAndTopic,
        _ => Shape::TwoItems,
    }
}

impl Resolver<'_> {
    fn add_verb(&mut self, id: &str, span: Span, stock: Option<Stock>) -> Verb {
        let shapes = stock.map(Stock::shapes).unwrap_or_default().into();
        let verb =
            self.world.own_verbs.push(OwnVerb { id: id.into(), span, shapes, stock, ..OwnVerb::default() });
        *self.world.verb_ids.entry(fold(id).into()).or_insert(Verb::Own(verb))
    }

    pub fn declare_verb(&mut self, name: &Str, written: &VerbEntry) {
        let verb = match self.lookup(name, SymbolKind::Verb) {
            Some(Named::Verb(built_in)) if !matches!(built_in, Verb::Own(_)) => built_in,
            _ => {
                self.declare(name, Named::Verb(Verb::Own(OwnVerbId::new(self.world.own_verbs.len()))));
                let folded = fold(name);
                if RESERVED_VERBS.contains(&&*folded) || Direction::from_letters(&folded).is_some() {
                    self.fault(Code::BadId, name.span, say!(self.lang, ReservedId, name = quotable(name)));
                }
                self.add_verb(name, name.span, None)
            }
        };
        let words = self.words(&written.words);
        self.world.verb_words.push((verb, words));
        if let Some(grammar) = &written.grammar {
            self.localized(grammar, |resolver, lines| {
                for line in lines {
                    if let Err(message) = resolver.add_grammar(verb, line) {
                        resolver.fault(Code::BadValue, line.span, message);
                    }
                }
            });
        }
    }

    fn add_grammar(&mut self, verb: Verb, line: &str) -> Result<(), String> {
        let lang = self.lang;
        let mut pieces = Vec::new();
        for (part, position) in line.split(['{', '}']).zip(0..).filter(|(part, _)| !part.trim().is_empty()) {
            pieces.push(match (position % 2, part) {
                (0, words) => Piece::Words(words.trim().into()),
                (_, "item") => Piece::Item,
                (_, "second") => Piece::Second,
                (_, "topic" | "number") => Piece::Topic,
                (_, "direction") => Piece::Direction,
                (_, other) => return Err(say!(lang, NoSuchSlot, name = quotable(other))),
            });
        }
        let counts = [Piece::Item, Piece::Second, Piece::Topic, Piece::Direction]
            .map(|slot| pieces.iter().filter(|&piece| *piece == slot).count());
        let shape = shape_of(counts[0] + counts[1], counts[2] > 0);
        let starts_with_word =
            matches!(pieces.first(), Some(Piece::Words(words)) if words.starts_with(char::is_alphanumeric));
        if !starts_with_word || !matches!(counts, [0 | 1, 0, 0 | 1, 0 | 1] | [1, 1, 0, 0 | 1]) {
            return Err(say!(lang, BadGrammar));
        } else if let Verb::Own(own) = verb {
            self.world.own_verbs[own].has_grammar = true;
            self.world.own_verbs[own].takes_number |= line.contains("{number}");
            self.add_shape(own, shape);
        } else if verb == Verb::Go || !self.world.shapes(verb).contains(&shape) {
            return Err(say!(lang, GrammarDoesNotFit, verb = self.world.verb_id(verb)));
        }
        self.world.grammar.push((verb, pieces));
        Ok(())
    }

    fn add_shape(&mut self, verb: OwnVerbId, shape: Shape) {
        let shapes = &mut self.world.own_verbs[verb].shapes;
        if let Err(at) = shapes.binary_search(&shape) {
            shapes.insert(at, shape);
        }
    }

    /// Adds the stock verbs, but for those whose word the world uses for another verb.
    pub fn add_stock_verbs(&mut self) {
        let words = self.world.verb_words.iter().flat_map(|(_, words)| words.all().flatten());
        let taken: FxHashSet<String> = words.map(|word| fold(word).into_owned()).collect();
        for &stock in Stock::ALL {
            let is_needed = self.world.seat.is_some() && matches!(stock, Stock::Enter | Stock::Exit);
            if taken.contains(stock.id()) && !is_needed {
                continue;
            }
            let verb = self.world.stock_verb(stock).unwrap_or_else(|| {
                let verb = self.add_verb(stock.id(), Span::default(), Some(stock));
                self.predeclare(stock.id(), Named::Verb(verb));
                verb
            });
            if let (Verb::Own(own), Stock::Enter | Stock::Exit, Some(_)) = (verb, stock, self.world.seat) {
                self.world.own_verbs[own].boards = true;
                self.add_shape(own, Shape::Item);
            }
        }
    }

    pub fn verb_of_rule(&mut self, name: &Str) -> Option<(Verb, Span)> {
        if RESERVED_VERBS.contains(&&*fold(name)) {
            self.fault(Code::BadRule, name.span, say!(self.lang, FreeCommandInRule, name = quotable(name)));
            return None;
        }
        Some((self.verb(name)?, name.span))
    }

    /// Adds the rule's shape to a verb of the world's own, or checks that another verb has it. The verb must also be able to
    /// take as many items as the rule's texts name.
    pub fn fit_verb(&mut self, verb: Verb, span: Span, rule: &Rule, named_in_text: usize, actors: &[Actor]) {
        let items = if rule.seconds.is_empty() { usize::from(!rule.items.is_empty()) } else { 2 };
        let [least, shape] =
            [items, items.max(named_in_text)].map(|items| shape_of(items, !rule.topics.is_empty()));
        let covers =
            |taken: &Shape| taken.items() >= shape.items() && (taken.has_topic() || !shape.has_topic());
        let is_covered = self.world.shapes(verb).iter().any(covers);
        let has_action = |actor: &Actor| match (*actor, verb) {
            (Actor::Person(person), _) => self.world.items[person].obeys.contains(&verb),
            (Actor::Player, Verb::Own(id)) => self.world.own_verbs[id].boards,
            (Actor::Player, _) => verb <= Verb::Wait,
        };
        let fault = match verb {
            _ if rule.phase == Phase::After && !actors.iter().any(has_action) => {
                if actors.contains(&Actor::Player) {
                    Msg::AfterWithoutAction
                } else {
                    Msg::AfterWithoutObeying
                }
            }
            Verb::Own(id) if !self.world.has_grammar(verb) => {
                if !is_covered || self.world.stock_of(verb).is_none() && rule.phase == Phase::Instead {
                    self.add_shape(id, least);
                    self.add_shape(id, shape);
                }
                return;
            }
            _ if is_covered => return,
            _ => Msg::WrongShape,
        };
        let message = fault.fill(self.lang, &[("verb", &self.world.verb_id(verb))]);
        self.mismatch(span, Problem::new(Code::BadRule, message));
    }

    pub fn finish_verbs(&mut self) {
        // A verb that no rule names still gets a polite refusal, with or without an item.
        for verb in self.world.own_verbs.iter_mut().filter(|verb| verb.shapes.is_empty()) {
            verb.shapes = vec![Shape::Nothing, Shape::Item];
        }
        self.shape_orders();
        let naming = self.world.rules.iter().filter(|rule| rule.names_verbs());
        let named: FxHashSet<Verb> = naming.flat_map(|rule| &rule.verbs).copied().collect();
        // The shapes that the unnamed verbs so far have, for the player (`None`) and for each person.
        let mut covered = FxHashSet::default();
        let mut verbs: Vec<OwnVerbId> =
            self.world.own_verbs.ids().filter(|&id| !named.contains(&Verb::Own(id))).collect();
        verbs.sort_by_key(|&id| std::cmp::Reverse(self.world.own_verbs[id].shapes.len()));
        for id in verbs {
            let verb = &mut self.world.own_verbs[id];
            // `Going` can tell one order to go from another.
            let is_plain = verb.order.map_or(verb.stock.is_some(), |order| order.command.verb() != Verb::Go);
            if is_plain {
                let shapes = verb.shapes.iter().map(|&shape| (verb.order.map(|order| order.actor), shape));
                verb.is_redundant = shapes.clone().all(|shape| covered.contains(&shape));
                covered.extend(shapes);
            }
        }
    }
}
