//! `engine::step`, as formulas: the branches that a command can take, and what each does.

use rustc_hash::FxHashMap;

use super::domains::Kind;
use super::formula::{Atom, Formula};
use super::frame::{Frame, Logic, Value, room_of};
use super::scene::{Encoder, Motion};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, VerbPhrase, Verbs, concerns, travel};
use crate::world::{Direction, Phase, Place, RoomId, RuleId, RuleIndex, Setting, Trait, Var, VarId, Verb};

/// Something that happens in passing, and leaves no trace in the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Enters(RoomId),
    Fires(RuleId),
    /// A rule that has fired takes a branch that writes something.
    Writes(RuleId),
}

/// One branch of a command, which is taken where `guard` holds.
#[derive(Clone)]
pub struct Turn {
    pub guard: Formula,
    pub won: Formula,
    pub lost: Formula,
    /// Once the game has ended the state no longer matters, so writes take no account of an ending.
    pub frame: Frame,
    pub events: Vec<(Event, Formula)>,
    /// Whether the rules that are about this command care where it is given.
    pub depends_on_room: bool,
    pub(super) motion: Motion,
}

impl Turn {
    /// The bits that it always writes, setting each under some condition and clearing it otherwise.
    pub fn recorded_flags(&self, logic: &Logic) -> impl Iterator<Item = (VarId, Formula)> {
        let bits = self.frame.writes.iter().filter(|&(&var, _)| logic.domains.kinds[var] == Kind::Bit);
        bits.filter_map(|(&var, cases)| match cases[..] {
            [(first, value), (second, _)] if first == !second => {
                Some((var, if value == Value::Constant(1) { first } else { second }))
            }
            _ => None,
        })
    }
}

pub struct Compiler<'w> {
    pub encoder: Encoder<'w>,
    /// For commands whose room is not known.
    instead_rules: RuleIndex,
    after_rules: RuleIndex,
    grounded: FxHashMap<Formula, Formula>,
    /// The memory that the operators made so far take.
    pub bytes: usize,
}

impl<'w> Compiler<'w> {
    pub fn new(encoder: Encoder<'w>) -> Self {
        let [instead_rules, after_rules] =
            [Phase::Instead, Phase::After].map(|phase| RuleIndex::for_any_room(&encoder.world.rules, phase));
        Compiler { encoder, instead_rules, after_rules, grounded: FxHashMap::default(), bytes: 0 }
    }

    pub fn pay(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let formulas = &mut self.encoder.logic.formulas;
        budget.hold(self.bytes + formulas.bytes())?;
        let work = formulas.work / 32;
        formulas.work %= 32;
        budget.spend(work)
    }

    pub(super) fn and(&mut self, a: Formula, b: Formula) -> Formula {
        self.encoder.logic.formulas.and(a, b)
    }

    fn begin(&self, origin: Option<RoomId>, motion: Motion) -> Turn {
        Turn {
            guard: Formula::TRUE,
            won: Formula::FALSE,
            lost: Formula::FALSE,
            frame: Frame::starting_in(origin, self.encoder.world.player.id),
            events: Vec::new(),
            depends_on_room: false,
            motion,
        }
    }

    /// What happens on a move that does nothing of its own: the `after: "any"` rules alone.
    pub fn idle_turn(&mut self, budget: &mut Budget) -> Result<Turn, Exhausted> {
        self.finish(self.begin(None, Motion::default()), VerbPhrase::bare(Verb::Wait), Verbs::AnyOnly, budget)
    }

    /// Every branch that is not a refusal. A walk needs its room.
    pub fn turns(
        &mut self,
        action: Action,
        room: Option<RoomId>,
        budget: &mut Budget,
    ) -> Result<Vec<Turn>, Exhausted> {
        let (world, phrase) = (self.encoder.world, action.phrase());
        let going = match action {
            Action::Go(typed) => travel(world.behaviour(room.unwrap_or_default()), typed),
            Action::Do(_) => None,
        };
        let spun = matches!(action, Action::Go(_)) && going.is_none();
        let mut turn = self.begin(room, Motion { going, spun });
        if spun {
            return Ok(vec![self.finish(turn, phrase, Verbs::AnyOnly, budget)?]);
        }
        let actor = world.actor(phrase.verb);
        let mut needs: Vec<Formula> = phrase.items().map(|item| self.encoder.can_name(item, actor)).collect();
        needs.extend(actor.map(|actor| self.encoder.reaches(actor)));
        if let (Verb::Give | Verb::Show, Some(item)) = (phrase.verb, phrase.item) {
            needs.push(self.encoder.is_at(item, Place::Held));
        }
        turn.guard = self.encoder.logic.formulas.all(needs);
        self.encoder.has_asked_where = false;
        if phrase.verb != Verb::Read {
            return self.act(turn, phrase, phrase.verb, budget);
        }
        let mut readings = Vec::new();
        for rule in self.instead_rules_about(&turn, phrase) {
            if world.rules[rule].names_verbs() {
                readings.push(self.matches(&turn, rule));
            }
        }
        let is_read = self.encoder.logic.formulas.any(readings);
        let [read, examined] =
            [is_read, !is_read].map(|when| Turn { guard: self.and(turn.guard, when), ..turn.clone() });
        let examine = VerbPhrase { verb: Verb::Examine, ..phrase };
        Ok([self.act(read, phrase, Verb::Read, budget)?, self.act(examined, examine, Verb::Read, budget)?]
            .concat())
    }

    fn instead_rules_about(&self, turn: &Turn, phrase: VerbPhrase) -> Vec<RuleId> {
        let world = self.encoder.world;
        let index = if turn.frame.origin.is_some() { &world.instead_rules } else { &self.instead_rules };
        index
            .candidates(turn.frame.origin.unwrap_or_default(), phrase.verb, [phrase.item, phrase.second])
            .filter(|&rule| concerns(&world.rules[rule], phrase, Verbs::One(phrase.verb)))
            .collect()
    }

    fn matches(&mut self, turn: &Turn, rule: RuleId) -> Formula {
        let (rule, encoder) = (&self.encoder.world.rules[rule], &mut self.encoder);
        let when = encoder.all(&turn.frame, turn.motion, &rule.when);
        let is_spent = rule
            .spent
            .map_or(Formula::FALSE, |spent| encoder.logic.atom_in(&turn.frame, Atom::Is(spent.id, 1)));
        self.and(when, !is_spent)
    }

    /// The first `instead` rule that matches, or else the built-in action.
    fn act(
        &mut self,
        mut rest: Turn,
        phrase: VerbPhrase,
        typed: Verb,
        budget: &mut Budget,
    ) -> Result<Vec<Turn>, Exhausted> {
        let mut turns = Vec::new();
        for rule in self.instead_rules_about(&rest, phrase) {
            self.pay(budget)?;
            let matches = self.matches(&rest, rule);
            let guard = self.and(rest.guard, matches);
            rest.depends_on_room |= self.encoder.has_asked_where;
            if guard != Formula::FALSE && self.encoder.world.rules[rule].refusal.is_none() {
                let mut turn = Turn { guard, ..rest.clone() };
                self.fire(&mut turn, rule, Formula::TRUE, budget)?;
                let verbs = if self.encoder.world.rules[rule].is_obeying {
                    Verbs::One(phrase.verb)
                } else {
                    Verbs::AnyOnly
                };
                turns.push(self.finish(turn, phrase, verbs, budget)?);
                self.encoder.has_asked_where = false;
            }
            rest.guard = self.and(rest.guard, !matches);
            if rest.guard == Formula::FALSE {
                return Ok(turns);
            }
        }
        let outcomes = match (rest.motion.going, rest.frame.origin) {
            (Some(way), Some(room)) => self.walks(&rest.frame, room, way),
            _ => self.built_in(phrase).into_iter().collect(),
        };
        for (allowed, write) in outcomes {
            let mut turn = Turn { guard: self.and(rest.guard, allowed), ..rest.clone() };
            if turn.guard != Formula::FALSE {
                match write {
                    BuiltIn::Nothing => {}
                    BuiltIn::Player(room) => self.go_to(&mut turn, room, Formula::TRUE),
                    BuiltIn::Var(var, value) => turn.frame.write(
                        &mut self.encoder.logic.formulas,
                        var.id,
                        Formula::TRUE,
                        &[(Formula::TRUE, value)],
                    ),
                }
                turns.push(self.finish(turn, phrase, Verbs::Either { done: phrase.verb, typed }, budget)?);
            }
        }
        Ok(turns)
    }

    fn walks(&mut self, frame: &Frame, room: RoomId, way: Direction) -> Vec<(Formula, BuiltIn)> {
        let (world, mut outcomes, mut others_hidden) = (self.encoder.world, Vec::new(), Formula::TRUE);
        for exit in world.exits(room).iter().filter(|exit| exit.direction == way) {
            let (link, shows) = (&world.links()[exit.link], self.encoder.is_showing(frame, exit.link));
            let is_shut = link.door.map_or(Formula::FALSE, |door| self.encoder.is_shut(door));
            let when = self.encoder.all(frame, Motion { going: Some(way), spun: false }, &link.when);
            let allowed = self.encoder.logic.formulas.all([others_hidden, shows, !is_shut, when]);
            outcomes.push((allowed, BuiltIn::Player(exit.to)));
            others_hidden = self.and(others_hidden, !shows);
        }
        outcomes
    }

    /// What the verb needs and does with no rule. `None` if it is always refused.
    fn built_in(&mut self, phrase: VerbPhrase) -> Option<(Formula, BuiltIn)> {
        let (world, scene) = (self.encoder.world, &mut self.encoder);
        let Some(id) = phrase.item else {
            return (phrase.verb == Verb::Wait).then_some((Formula::TRUE, BuiltIn::Nothing));
        };
        let item = &world.items[id];
        let put = |place: Place| BuiltIn::Var(item.place, Value::Constant(place.code()));
        let make =
            |setting: Setting| Some(BuiltIn::Var(item.var_for(setting)?, Value::Constant(setting.code())));
        let (needs, write) = match phrase.verb {
            Verb::Examine => (vec![], BuiltIn::Nothing),
            verb if phrase.second.is_none() && phrase.topic.is_none() && world.boards(verb, id) => {
                (vec![], BuiltIn::Nothing)
            }
            Verb::Take => (
                vec![Formula::of(item.is_portable()), !scene.is_held_or_worn(id), !scene.hands_are_full],
                put(Place::Held),
            ),
            Verb::Drop => (vec![scene.is_held_or_worn(id)], BuiltIn::Var(item.place, Value::Origin)),
            Verb::Wear => (
                vec![Formula::of(item.traits.has(Trait::Wearable)), scene.is_at(id, Place::Held)],
                put(Place::Worn),
            ),
            Verb::Remove => (vec![scene.is_at(id, Place::Worn), !scene.hands_are_full], put(Place::Held)),
            Verb::Put => {
                let holder = phrase.second.filter(|&holder| world.items[holder].is_receptacle())?;
                let fits = Formula::of(scene.logic.domains.places[id].contains(Place::Item(holder)));
                let (is_held, is_open) = (scene.is_held_or_worn(id), scene.exposes_contents(holder));
                (vec![fits, is_held, is_open, !scene.would_nest(id, holder)], put(Place::Item(holder)))
            }
            Verb::Open => (vec![scene.is_set(id, Setting::Closed)], make(Setting::Open)?),
            Verb::Close => (vec![scene.is_set(id, Setting::Open)], make(Setting::Closed)?),
            Verb::Light => (vec![scene.is_set(id, Setting::Off)], make(Setting::On)?),
            Verb::Douse => (vec![scene.is_set(id, Setting::On)], make(Setting::Off)?),
            Verb::Unlock | Verb::Lock => {
                let key = item.key.filter(|&key| phrase.second == Some(key))?;
                let (from, to) = match phrase.verb == Verb::Lock {
                    true => (Setting::Closed, Setting::Locked),
                    false => (Setting::Locked, Setting::Closed),
                };
                (vec![scene.is_set(id, from), scene.is_held_or_worn(key)], make(to)?)
            }
            Verb::Go
            | Verb::Read
            | Verb::Wait
            | Verb::Talk
            | Verb::Ask
            | Verb::Say
            | Verb::Give
            | Verb::Show
            | Verb::Use
            | Verb::Eat
            | Verb::Push
            | Verb::Pull
            | Verb::Own(_) => return None,
        };
        Some((scene.logic.formulas.all(needs), write))
    }

    /// The `after` rules, and the goal.
    fn finish(
        &mut self,
        mut turn: Turn,
        phrase: VerbPhrase,
        verbs: Verbs,
        budget: &mut Budget,
    ) -> Result<Turn, Exhausted> {
        let (world, mut start) = (self.encoder.world, RuleId(0));
        turn.depends_on_room |= self.encoder.has_asked_where;
        while let Some(id) = self.next_after_rule(&turn, start, phrase, verbs.or(phrase.verb)) {
            start = RuleId(id.0 + 1);
            self.encoder.logic.formulas.work += 1;
            if concerns(&world.rules[id], phrase, verbs) {
                self.encoder.has_asked_where = false;
                let matches = self.matches(&turn, id);
                let matches =
                    *self.grounded.entry(matches).or_insert_with(|| self.encoder.logic.grounded(matches));
                if matches != Formula::FALSE {
                    self.fire(&mut turn, id, matches, budget)?;
                }
                turn.depends_on_room |=
                    self.encoder.has_asked_where && !world.rules[id].is_after_every_move();
            }
        }
        // No move begins in the goal, so only one that moves the player can end there.
        let arrival =
            turn.frame.cases(world.player.id).iter().find(|&&(_, room)| world.goal == Some(room_of(room)));
        if let Some(&(when, _)) = arrival {
            self.win(&mut turn, when);
        }
        self.pay(budget)?;
        Ok(turn)
    }

    fn next_after_rule(
        &self,
        turn: &Turn,
        start: RuleId,
        phrase: VerbPhrase,
        verbs: [Verb; 2],
    ) -> Option<RuleId> {
        let (world, items) = (self.encoder.world, [phrase.item, phrase.second]);
        let Some(origin) = turn.frame.origin else {
            return self.after_rules.next(start, RoomId::default(), verbs, items);
        };
        let rooms = turn.frame.cases(world.player.id).iter().map(|&(_, room)| room_of(room)).chain([origin]);
        rooms.filter_map(|room| world.after_rules.next(start, room, verbs, items)).min()
    }
}

/// All that a built-in action does.
#[derive(Clone, Copy)]
enum BuiltIn {
    Nothing,
    Player(RoomId),
    Var(Var, Value),
}
