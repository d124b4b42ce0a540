//! What the tests need in order to hold the prover against the rules.

use std::collections::BTreeMap;

use crate::base::budget::Budget;
use crate::engine::{Action, Ending, Scene, State, Store, VerbPhrase, step};
use crate::prove::endings::ReachedEnding;
use crate::prove::search::FiredRules;
use crate::prove::task::{Atom, Event, Formula, Operator, Possibilities, Scope, Task, Value};
use crate::world::{Direction, Place, RoomId, Shape, VarId, Verb, World};

/// Every command that the parser could produce, with no thought for whether it can work.
pub fn every_action(world: &World) -> Vec<Action> {
    let verbs = world.distinct_verbs();
    let mut actions = Vec::new();
    for verb in verbs.filter(|&verb| verb != Verb::Go) {
        for &shape in world.shapes(verb) {
            let items =
                |is_named: bool| if is_named { world.items.ids().map(Some).collect() } else { vec![None] };
            let has_topic = matches!(shape, Shape::Topic | Shape::ItemAndTopic);
            let topics = if has_topic { world.topics.ids().map(Some).collect() } else { vec![None] };
            for item in items(shape.items() > 0) {
                for second in items(shape.items() > 1) {
                    actions.extend(
                        topics.iter().map(|&topic| Action::Do(VerbPhrase { verb, item, second, topic })),
                    );
                }
            }
        }
    }
    actions.into_iter().chain(Direction::CLOCKWISE.map(Action::Go)).collect()
}

/// The id of the named ending that the action comes to in this state.
pub fn ending_named(world: &World, state: &State, action: Action) -> Option<String> {
    let mut reached = ReachedEnding(None);
    step(world, &mut state.clone(), action, &mut reached).ok()?;
    Some(world.endings[reached.0?].id().into())
}

/// The first way in which an operator of the task and the real step disagree in one of these states.
pub fn task_disagreement(world: &World, states: &[State]) -> Option<String> {
    let Ok(task) = Task::new(world, Scope::Whole, &mut Budget::new(|_| true)) else {
        return Some("no task".into());
    };
    let mut by_action = BTreeMap::<Action, Vec<&Operator>>::new();
    for operator in task.operators.iter().skip(1) {
        by_action.entry(operator.action).or_default().push(operator);
    }
    states.iter().find_map(|state| {
        let mut possible = task.possibilities(world, state);
        by_action.iter().find_map(|(&action, operators)| {
            let fault = compare(world, &task, state, &mut possible, action, operators).err()?;
            Some(format!("`{}` {fault} in {state:?}", action.spelled(world)))
        })
    })
}

/// `possible` is about the state, and `operators` are all those of the action.
fn compare(
    world: &World,
    task: &Task,
    state: &State,
    possible: &mut Possibilities<impl Fn(Formula, Atom) -> bool>,
    action: Action,
    operators: &[&Operator],
) -> Result<(), &'static str> {
    let require = |holds: bool, fault| holds.then_some(()).ok_or(fault);
    let here = Scene::new(world, state).here();
    let own = operators.iter().filter(|operator| operator.room.is_none_or(|room| room == here));
    let (is_listed, mut usable): (bool, Vec<_>) = (own.clone().next().is_some(), own.collect());
    usable.retain(|operator| possible.may_hold(operator.guard));
    let (mut after, mut events) = (state.clone(), FiredRules::default());
    let (operator, moved) = match (&usable[..], step(world, &mut after, action, &mut events)) {
        (&[operator], Ok(moved)) => (operator, moved),
        ([], Err(_)) => return Ok(()),
        // A direction in which a room has no exit is left out if some other move does the same.
        ([], Ok(_)) if !is_listed && matches!(action, Action::Go(_)) => return Ok(()),
        ([], Ok(_)) => return Err("works, but has no operator"),
        (_, Err(_)) => return Err("is refused, but has an operator"),
        (_, Ok(_)) => return Err("has several operators"),
    };
    require(possible.may_hold(operator.won) == (moved.ending == Some(Ending::Won)), "differs on winning")?;
    require(possible.may_hold(operator.lost) == (moved.ending == Some(Ending::Lost)), "differs on losing")?;
    for event in events.0.into_iter().map(Event::Fires) {
        let mut foreseen = operator.events.iter().chain(&task.operators[Task::IDLE].events);
        require(
            foreseen.any(|&(own, when)| own == event && possible.may_hold(when)),
            "fires a rule unforeseen",
        )?;
    }
    for &var in world.vars.all.iter().filter(|_| moved.ending.is_none()) {
        let mut writes =
            operator.writes.iter().filter(|write| write.var == var.id && possible.may_hold(write.when));
        let expected =
            writes.next().map_or(Some(state.get(var)), |write| write.value.in_state(world, state, var.id));
        require(writes.next().is_none(), "writes a variable twice")?;
        require(expected.is_none_or(|value| value == after.get(var)), "writes a wrong value")?;
    }
    Ok(())
}

impl Task {
    /// Whether an atom, or its negation, holds.
    fn is_true(&self, world: &World, state: &State, literal: Formula, atom: Atom) -> bool {
        let value = |var: VarId| state.get(world.vars.all[var]);
        let here = RoomId(state.get(world.player));
        let holds = match atom {
            Atom::Is(var, wanted) => value(var) == wanted,
            Atom::AtLeast(var, least) => value(var) >= least,
            Atom::Here(var) => value(var) == Place::Room(here).code(),
            Atom::InArea(area) => self.logic.areas[here] == area,
        };
        holds != literal.is_negated()
    }

    /// Exact, but for formulas about things that are nested very deeply.
    fn possibilities<'a>(
        &'a self,
        world: &'a World,
        state: &'a State,
    ) -> Possibilities<'a, impl Fn(Formula, Atom) -> bool> {
        Possibilities::new(self.formulas(), move |literal, atom| self.is_true(world, state, literal, atom))
    }
}

impl Value {
    /// `None` if it is unknown.
    fn in_state(self, world: &World, state: &State, var: VarId) -> Option<u32> {
        Some(match self {
            Value::Constant(value) => value,
            Value::Origin => Place::Room(RoomId(state.get(world.player))).code(),
            Value::RoomOf(other) => state.get(world.vars.all[other]),
            Value::Shift { by, min, max } => {
                (i64::from(state.get(world.vars.all[var])) + by).clamp(min.into(), max.into()) as u32
            }
            Value::Unknown(_) => return None,
        })
    }
}
