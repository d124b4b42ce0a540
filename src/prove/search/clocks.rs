//! Plans with the longest clock stopped, and then fits the plan to the time that there is.

use super::simulator::Simulator;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, State, Store, wins_from};
use crate::prove::task::{Atom, Formula, Node, Task};
use crate::world::{Var, VarId, World};

/// A clock that is shorter than this is more often part of a puzzle than a limit on the whole game.
const SHORTEST_LIMIT: u32 = 30;

/// The longest clock that runs, unless this try is to let it. A win may need it to run, so every third try differs.
pub fn clock_to_stop(world: &World, task: &Task, tries: usize) -> Option<Var> {
    let clocks =
        world.counters.iter().filter(|counter| counter.is_clock && !task.writers[counter.var.id].is_empty());
    let longest = clocks.max_by_key(|clock| clock.max);
    longest.filter(|clock| (clock.max < SHORTEST_LIMIT) == (tries % 3 == 2)).map(|clock| clock.var)
}

/// The moves win with the simulator's clocks stopped. This makes them win with the clocks running, by switching off
/// whatever runs a clock down (such as a lamp) over the longest stretches that can do without it.
pub fn in_real_time(
    simulator: &Simulator,
    start: &State,
    mut moves: Vec<Action>,
    budget: &mut Budget,
) -> Result<Option<Vec<Action>>, Exhausted> {
    if wins_from(simulator.world, start, &moves) {
        return Ok(Some(moves));
    }
    let switches = switches(simulator);
    let mut states = vec![start.clone()];
    for &action in &moves {
        states.extend(states.last().and_then(|state| simulator.after(state, action)));
    }
    let (mut pauses, mut first) = (Vec::new(), 0);
    while first < states.len() {
        let pause = switches
            .iter()
            .filter_map(|&off| Pause::longest(simulator, &states, &moves, first, off, &switches))
            .max_by_key(|pause| pause.saving);
        first = pause.as_ref().map_or(first, |pause| pause.end) + 1;
        pauses.extend(pause);
        simulator.pay(budget)?;
    }
    pauses.sort_by_key(|pause| pause.saving);
    while let Some(Pause { first, end, off, on, .. }) = pauses.pop() {
        moves.splice(end..end, on);
        moves.insert(first, off);
        for later in pauses.iter_mut().filter(|later| later.first > first) {
            (later.first, later.end) = (later.first + 2, later.end + 2);
        }
        simulator.count(moves.len());
        simulator.pay(budget)?;
        if wins_from(simulator.world, start, &moves) {
            return Ok(Some(moves));
        }
    }
    Ok(None)
}

/// A stretch of a plan for which something can be switched off.
struct Pause {
    first: usize,
    end: usize,
    off: Action,
    /// `None` if it can stay off to the end.
    on: Option<Action>,
    saving: usize,
}

impl Pause {
    fn longest(
        simulator: &Simulator,
        states: &[State],
        moves: &[Action],
        first: usize,
        off: Action,
        switches: &[Action],
    ) -> Option<Pause> {
        let running = Simulator::new(simulator.world, simulator.tables, &[]);
        let ticks = |state: &State, action| {
            let mut next = state.clone();
            running.play(&mut next, action).is_ok()
                && simulator.stopped.iter().any(|&clock| next.get(clock) != state.get(clock))
        };
        let mut state =
            simulator.after(&states[first], off).filter(|_| ticks(&states[first], moves[first]))?;
        let (mut best, mut saving) = (None, 0);
        for end in first..states.len() {
            simulator.count(2);
            let is_as_planned = |lit: State| simulator.tables.passages.is_plain(&lit, &states[end]);
            let restores = |&&on: &&Action| simulator.after(&state, on).is_some_and(is_as_planned);
            if let Some(&on) = switches.iter().find(restores).filter(|_| saving > 1) {
                best = Some(Pause { first, end, off, on: Some(on), saving });
            }
            if ticks(&state, moves[end]) {
                break;
            }
            saving += usize::from(ticks(&states[end], moves[end]));
            let planned_room = states.get(end + 1).map(|next| simulator.room(next));
            match simulator.play(&mut state, moves[end]) {
                Ok(None) if planned_room == Some(simulator.room(&state)) => {}
                Ok(Some(Ending::Won)) => return Some(Pause { first, end: end + 1, off, on: None, saving }),
                Ok(_) | Err(_) => break,
            }
        }
        best
    }
}

/// The commands that change something on which the running of the stopped clocks depends.
fn switches(simulator: &Simulator) -> Vec<Action> {
    fn read(task: &Task, formula: Formula, vars: &mut Vec<VarId>, depth: usize) {
        match task.formulas().get(formula) {
            &Node::Atom(Atom::Is(var, _) | Atom::AtLeast(var, _) | Atom::Here(var)) => vars.push(var),
            node => {
                node.parts().iter().filter(|_| depth > 0).for_each(|&part| read(task, part, vars, depth - 1))
            }
        }
    }
    let (task, mut vars) = (&simulator.tables.task, Vec::new());
    let is_stopped = |var: VarId| simulator.stopped.iter().any(|clock: &Var| clock.id == var);
    for write in task.operators[Task::IDLE].writes.iter().filter(|write| is_stopped(write.var)) {
        read(task, write.when, &mut vars, 3);
    }
    vars.retain(|&var| !is_stopped(var) && var != simulator.world.player.id);
    let writers = vars.into_iter().flat_map(|var| &task.writers[var]);
    let mut actions: Vec<Action> = writers.map(|&(operator, _)| task.operators[operator].action).collect();
    actions.retain(|action| !matches!(action, Action::Go(_)));
    actions.sort_unstable();
    actions.dedup();
    actions
}
