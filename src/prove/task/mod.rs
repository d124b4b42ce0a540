//! The game as facts and operators: the only place where analysis meets the rules.
//!
//! It restates `engine::step` as formulas, once. `prove/tests/task.rs` holds the two against each other.

mod commands;
mod domains;
mod effects;
mod evaluation;
mod formula;
mod frame;
mod grounding;
mod scene;
mod tallies;
mod turn;

use rustc_hash::FxHashSet;

pub use self::domains::{Kind, Scope, holders};
pub use self::formula::{Area, Atom, Formula, Formulas, Node, Possibilities, footprint, needed};
pub use self::frame::{Frame, Logic, Value};
use self::scene::{Encoder, Motion};
pub use self::turn::Event;
use self::turn::{Compiler, Turn};
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, VerbPhrase};
use crate::world::{
    Condition, Id, ItemId, LinkId, OperatorId, Phase, Place, RoomId, Rule, RuleId, Table, Var, VarId, Verb,
    World,
};

pub const WAIT: Action = Action::Do(VerbPhrase::bare(Verb::Wait));

#[derive(Clone, Copy, Debug)]
pub struct Write {
    pub var: VarId,
    pub when: Formula,
    pub value: Value,
    /// A *routine* write is one that [`Task::IDLE`] makes too, so analyses need to look only at that one.
    pub is_routine: bool,
}

/// One branch of a command. The guards of a command's operators exclude one another, and where none holds it is
/// refused.
#[derive(Debug)]
pub struct Operator {
    pub action: Action,
    /// `None` is any room.
    pub room: Option<RoomId>,
    pub guard: Formula,
    pub won: Formula,
    pub lost: Formula,
    /// Writes to one variable exclude one another. They count only if the game goes on.
    pub writes: Box<[Write]>,
    /// It leaves out the events of the idle move.
    pub events: Box<[(Event, Formula)]>,
    /// It does all that the idle move does, and ends the game just when that does.
    pub keeps_time: bool,
}

pub struct Task {
    pub logic: Logic,
    /// The first is [`Task::IDLE`].
    pub operators: Table<OperatorId, Operator>,
    /// Whether `wait` is always just the idle move, as far as that matters.
    pub can_idle: bool,
    /// Whether every move leaves the variable just as the idle move would.
    pub is_routine: Table<VarId, bool>,
    /// When a dead end would be allowed.
    pub allowed: Formula,
    /// When the player is in the dark.
    pub dark: Formula,
    /// When each item is within reach, room by room if it keeps to a few.
    pub reach: Vec<(ItemId, Option<RoomId>, Formula)>,
    /// What each `instead` rule needs in order to fire, whatever the rules before it do.
    pub triggers: Vec<(RuleId, Option<RoomId>, Formula)>,
    /// Each condition of each rule, taken alone.
    pub rule_conditions: Table<RuleId, Box<[Formula]>>,
    /// When each link shows, and each of its conditions.
    pub link_conditions: Table<LinkId, (Formula, Box<[Formula]>)>,
    /// For each variable, the operators that write it other than as routine, and the position of the write.
    pub writers: Table<VarId, Vec<(OperatorId, usize)>>,
    /// About what one real move costs, in 64ths of a position, and how deeply things can be nested.
    pub step_cost: usize,
    pub nesting: usize,
    pub bytes: usize,
}

impl Task {
    /// The *idle move*. It is no command, but what the `after: "any"` rules do on a move that does nothing else.
    pub const IDLE: OperatorId = OperatorId(0);

    pub fn new(world: &World, scope: Scope, budget: &mut Budget) -> Result<Task, Exhausted> {
        let in_play = commands::items_in_play(world);
        let domains = domains::Domains::new(world, scope, &in_play)?;
        let phrases = commands::phrases(world, &domains, &in_play, budget)?;
        let mut compiler = Compiler::new(Encoder::new(world, scope, domains));
        let mut idle = compiler.idle_turn(budget)?;
        if scope == Scope::Guiding {
            compiler.encoder.meanings = idle.recorded_flags(&compiler.encoder.logic).collect();
            idle = compiler.idle_turn(budget)?;
        }
        let idle_events = idle.events.iter().copied().collect();
        let is_routine = Table::filled(true, world.vars.all.len());
        let mut builder =
            TaskBuilder { compiler, scope, idle, idle_events, is_routine, operators: Table::default() };
        builder.add_idle();
        for action in phrases.into_iter().map(Action::Do) {
            builder.add_phrase(action, budget)?;
        }
        for room in world.rooms().ids().filter(|&room| world.goal != Some(room)) {
            for action in commands::directions(world, room).map(Action::Go) {
                for turn in builder.compiler.turns(action, Some(room), budget)? {
                    builder.add(action, Some(room), &turn);
                }
            }
        }
        let (mut reach, mut triggers) = (Vec::new(), Vec::new());
        for item in world.items.ids().filter(|_| scope != Scope::Guiding) {
            let formula = builder.compiler.encoder.reaches(item);
            reach.extend(builder.by_room(formula).into_iter().map(|(room, formula)| (item, room, formula)));
            builder.compiler.pay(budget)?;
        }
        for (id, rule) in
            world.rules.entries().filter(|(_, rule)| scope != Scope::Guiding && rule.phase == Phase::Instead)
        {
            let formula = builder.trigger(rule);
            triggers.extend(builder.by_room(formula).into_iter().map(|(room, formula)| (id, room, formula)));
            builder.compiler.pay(budget)?;
        }
        let TaskBuilder {
            compiler: Compiler { mut encoder, bytes, .. }, operators, idle, is_routine, ..
        } = builder;
        let each = |encoder: &mut Encoder, conditions: &[Condition]| {
            conditions.chunks(1).map(|one| encoder.in_some_move(one)).collect()
        };
        let rule_conditions = world.rules.iter().map(|rule| each(&mut encoder, &rule.when)).collect();
        let link_conditions = world
            .links()
            .entries()
            .map(|(id, link)| (encoder.is_showing(&Frame::default(), id), each(&mut encoder, &link.when)))
            .collect();
        let allowances: Vec<Formula> = world
            .allowed_dead_ends
            .iter()
            .map(|when| encoder.all(&Frame::default(), Motion::default(), when))
            .collect();
        let (allowed, dark, logic) = (encoder.logic.formulas.any(allowances), encoder.dark, encoder.logic);
        let mut writers = Table::filled(Vec::new(), world.vars.all.len());
        for (id, operator) in operators.entries() {
            for (position, write) in operator.writes.iter().enumerate().filter(|(_, write)| !write.is_routine)
            {
                writers[write.var].push((id, position));
            }
        }
        let (can_idle, bytes) = (!commands::wait_is_special(world), bytes + logic.formulas.bytes());
        let is_nestable = |place: Var| {
            place.start != Place::OffStage.code()
                && (place.can_change() || matches!(Place::from_code(place.start), Place::Item(_)))
        };
        let nesting = holders(world).filter(|&holder| is_nestable(world.items[holder].place)).count();
        let hands = if world.carry_limit.is_some() { world.items.len() / 32 } else { 0 };
        let routines = idle.events.iter().filter(|(event, _)| !matches!(event, Event::Writes(_))).count();
        let step_cost = 4 + routines.min(200) + nesting / 4 + hands + world.other_lamps.len() / 8;
        Ok(Task {
            step_cost,
            nesting,
            logic,
            operators,
            can_idle,
            is_routine,
            allowed,
            dark,
            reach,
            triggers,
            rule_conditions,
            link_conditions,
            writers,
            bytes,
        })
    }

    pub fn formulas(&self) -> &Formulas {
        &self.logic.formulas
    }

    pub fn kind(&self, var: VarId) -> Kind {
        self.logic.domains.kinds[var]
    }

    pub fn can_be_at(&self, item: ItemId, place: Place) -> bool {
        self.logic.domains.places[item].contains(place)
    }

    pub fn holders_of(&self, item: ItemId) -> impl Iterator<Item = ItemId> {
        self.logic.domains.places[item].holders()
    }

    /// The operators of the same command. For a walk, those in the same room.
    pub fn siblings(&self, operator: OperatorId) -> impl Iterator<Item = OperatorId> + use<> {
        let key = |one: &Operator| (one.action, one.room.filter(|_| matches!(one.action, Action::Go(_))));
        let (before, after) = (*self.operators)[1..].split_at(operator.index() - 1);
        let is_sibling = |other: &&Operator| key(other) == key(&self.operators[operator]);
        let first = operator.index() - before.iter().rev().take_while(is_sibling).count();
        (first..operator.index() + after.iter().take_while(is_sibling).count()).map(OperatorId::new)
    }

    /// The item that an atom says is held.
    pub fn held_item(&self, atom: Atom) -> Option<ItemId> {
        match atom {
            Atom::Is(var, code) if code == Place::Held.code() => self.item_placed_by(var),
            Atom::Is(..) | Atom::AtLeast(..) | Atom::Here(_) | Atom::InArea(_) => None,
        }
    }

    /// Whether the value is of the kind that there may be no way back from.
    pub fn may_last(&self, var: VarId, value: u32) -> bool {
        match self.kind(var) {
            Kind::Bit => true,
            Kind::Place(_) => value == Place::OffStage.code(),
            Kind::Player | Kind::Lid | Kind::Counter { .. } => false,
        }
    }

    pub fn item_placed_by(&self, var: VarId) -> Option<ItemId> {
        if let Kind::Place(item) = self.kind(var) { Some(item) } else { None }
    }

    /// The rooms that an operator can take the player to, and when.
    pub fn destinations(&self, operator: OperatorId) -> impl Iterator<Item = (RoomId, Formula)> + Clone {
        let writes = self.operators[operator].writes.iter();
        writes
            .filter(|write| write.var == self.logic.domains.player && !write.is_routine)
            .map(|write| (frame::room_of(write.value), write.when))
    }
}

struct TaskBuilder<'w> {
    compiler: Compiler<'w>,
    scope: Scope,
    idle: Turn,
    idle_events: FxHashSet<(Event, Formula)>,
    is_routine: Table<VarId, bool>,
    operators: Table<OperatorId, Operator>,
}

impl TaskBuilder<'_> {
    fn add_idle(&mut self) {
        let Turn { guard, won, lost, ref frame, ref events, .. } = self.idle;
        let write = |var, &(when, value): &(Formula, Value)| Write { var, when, value, is_routine: false };
        let writes =
            frame.writes.iter().flat_map(|(&var, cases)| cases.iter().map(move |case| write(var, case)));
        self.operators.push(Operator {
            action: WAIT,
            room: None,
            guard,
            won,
            lost,
            writes: writes.collect(),
            events: events[..].into(),
            keeps_time: false,
        });
    }

    fn add_phrase(&mut self, action: Action, budget: &mut Budget) -> Result<(), Exhausted> {
        let turns = self.compiler.turns(action, None, budget)?;
        let loses_count = |turn: &Turn| {
            let mut own = turn
                .frame
                .writes
                .iter()
                .filter(|&(var, cases)| self.idle.frame.writes.get(var) != Some(cases));
            turn.depends_on_room && own.any(|(_, cases)| matches!(cases[..], [(_, Value::Unknown(_))]))
        };
        // Knowing the room from the outset often keeps a counter simple.
        if turns.iter().any(loses_count) {
            for room in self.compiler.encoder.logic.rooms_for(Formula::TRUE, true) {
                self.compiler
                    .turns(action, room, budget)?
                    .iter()
                    .for_each(|turn| self.add(action, room, turn));
            }
            return Ok(());
        }
        for turn in turns {
            for room in self.compiler.encoder.logic.rooms_for(turn.guard, turn.depends_on_room) {
                self.add(action, room, &turn);
                self.compiler.pay(budget)?;
            }
        }
        Ok(())
    }

    /// Adds the turn as it goes in one room or in any, simplified by what its guard says.
    fn add(&mut self, action: Action, room: Option<RoomId>, turn: &Turn) {
        let (logic, idle) = (&mut self.compiler.encoder.logic, &self.idle);
        let mut known = Frame::starting_in(room, logic.domains.player);
        let guard = logic.assume(&mut known, turn.guard);
        if guard == Formula::FALSE {
            return;
        }
        for var in turn.frame.writes.keys().chain(idle.frame.writes.keys()) {
            self.is_routine[*var] &= turn.frame.writes.get(var) == idle.frame.writes.get(var);
        }
        let (mut writes, mut routines) = (Vec::new(), 0);
        for (&var, cases) in &turn.frame.writes {
            let is_routine = idle.frame.writes.get(&var) == Some(cases);
            routines += usize::from(is_routine);
            for &(when, value) in cases {
                let value = match (value, room) {
                    (Value::Origin, Some(room)) => Value::Constant(Place::Room(room).code()),
                    _ => value,
                };
                // For guiding, it is enough that time can pass.
                let is_tick = || {
                    matches!(value, Value::Shift { .. })
                        && idle.frame.cases(var).iter().any(|&(_, own)| own == value)
                };
                let is_routine = is_routine || self.scope == Scope::Guiding && is_tick();
                let when = logic.regress(&known, when);
                let is_so = matches!(value, Value::Constant(value) if logic.atom_before(&known, Atom::Is(var, value)) == Formula::TRUE);
                if when != Formula::FALSE && !is_so {
                    writes.push(Write { var, when, value, is_routine });
                }
            }
        }
        let events = turn.events.iter().filter(|event| !self.idle_events.contains(event));
        let events = events.map(|&(event, when)| (event, logic.regress(&known, when)));
        let events: Box<[_]> = events.filter(|&(_, when)| when != Formula::FALSE).collect();
        logic.formulas.work += 8 + turn.frame.writes.len() + turn.events.len();
        self.compiler.bytes += size_of::<Operator>() + size_of_val(&writes[..]) + size_of_val(&*events) + 32;
        self.operators.push(Operator {
            action,
            room,
            guard,
            won: logic.regress(&known, turn.won),
            lost: logic.regress(&known, turn.lost),
            writes: writes.into(),
            events,
            keeps_time: routines == idle.frame.writes.len() && (turn.won, turn.lost) == (idle.won, idle.lost),
        });
    }

    fn by_room(&mut self, formula: Formula) -> Vec<(Option<RoomId>, Formula)> {
        let logic = &mut self.compiler.encoder.logic;
        let rooms = logic.rooms_for(formula, false);
        let simplified =
            |room| (room, logic.assume(&mut Frame::starting_in(room, logic.domains.player), formula));
        rooms.into_iter().map(simplified).collect()
    }

    fn trigger(&mut self, rule: &Rule) -> Formula {
        let encoder = &mut self.compiler.encoder;
        let mut needs = vec![encoder.in_some_move(&rule.when)];
        let mut actors: Vec<_> = rule.verbs.iter().map(|&verb| encoder.world.actor(verb)).collect();
        actors.dedup();
        // A rule for any verb matches every order.
        if rule.verbs.is_empty() {
            let people = encoder.world.items.ids().filter(|&item| encoder.world.takes_orders(item));
            actors.extend(people.map(Some).chain([None]));
        }
        for items in [&rule.items, &rule.seconds].into_iter().filter(|items| !items.is_empty()) {
            let pairs = items.iter().flat_map(|&item| actors.iter().map(move |&actor| (item, actor)));
            let choices: Vec<Formula> = pairs.map(|(item, actor)| encoder.can_name(item, actor)).collect();
            needs.push(encoder.logic.formulas.any(choices));
        }
        encoder.logic.formulas.all(needs)
    }
}
