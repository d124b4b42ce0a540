//! Real moves to a state of the diagrams.

use rustc_hash::FxHashMap;

use super::encoding::Encoding;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, State};
use crate::prove::diagram::{Closure, Point};
use crate::prove::search::Model;

/// The moves from the start to a point of its forward closure, and the state that they lead to. The game's own step
/// makes each of them.
pub fn route_to(
    point: Point,
    closure: &mut Closure,
    encoding: &mut Encoding,
    model: &Model,
    budget: &mut Budget,
) -> Result<(Vec<Action>, State), Exhausted> {
    let path = closure.path_to(&mut encoding.diagrams, point, budget)?;
    let positions: FxHashMap<&Point, usize> = path.iter().zip(0..).collect();
    let (mut moves, mut state, mut position) =
        (Vec::new(), encoding.projection.start.clone(), positions[&path[0]]);
    while position + 1 < path.len() {
        // The move that leads furthest along the path cuts out its detours.
        let mut best = None;
        let work = model.expand(&state, &mut state.clone(), |action, ending, next| {
            let reached = encoding.point(next).and_then(|point| positions.get(&point).copied());
            if let Some(reached) = reached.filter(|&reached| ending.is_none() && reached > position) {
                (position, best) = (reached, Some((action, next.clone())));
            }
        });
        budget.spend(1 + work / 16)?;
        let (action, next) = best.ok_or(Exhausted::Contradicted)?;
        moves.push(action);
        state = next;
    }
    Ok((moves, state))
}
