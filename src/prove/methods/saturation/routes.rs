//! Real moves to a state of the diagrams.

use rustc_hash::FxHashMap;

use super::encoding::Encoding;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Action, Ending, State};
use crate::prove::diagram::{Closure, Level, Point};
use crate::prove::search::Model;
use crate::prove::task::WAIT;

/// How long a route through the widened game waits for what happened there by itself.
const MOST_WAITS: usize = 64;

/// Finds routes from the start, by its forward closure. The game's own step makes each move.
pub struct Router<'a> {
    pub closure: &'a mut Closure,
    pub model: &'a Model<'a>,
    /// The levels at which the closure's paths may go where no real move does. With none, a route is always found.
    pub loose_levels: &'a [Level],
}

impl Router<'_> {
    /// Moves that lead to the point, as near as they can, and then one more move that passes the test. That is given the
    /// state before the move, the move, and how it ends.
    pub fn route(
        &mut self,
        encoding: &mut Encoding,
        point: Point,
        is_last: impl Fn(&Encoding, &State, Action, Option<Ending>, &State) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Action>>, Exhausted> {
        let blurred = |mut point: Point| {
            self.loose_levels.iter().for_each(|&level| point[level] = 0);
            point
        };
        let path = Vec::from_iter(
            self.closure.path_to(&mut encoding.diagrams, point, budget)?.into_iter().map(blurred),
        );
        let positions: FxHashMap<&Point, usize> = path.iter().zip(0..).collect();
        let (mut moves, mut state) = (Vec::new(), encoding.projection.start.clone());
        let (mut position, mut waits) = (positions[&path[0]], 0);
        while waits <= MOST_WAITS {
            let (mut last, mut onward, mut waited) = (None, None, None);
            let work = self.model.expand(&state, &mut state.clone(), |action, ending, next| {
                let reached = encoding.point(next).and_then(|point| positions.get(&blurred(point)).copied());
                if is_last(encoding, &state, action, ending, next) {
                    last = last.or(Some(action));
                } else if let Some(reached) =
                    reached.filter(|&reached| ending.is_none() && reached > position)
                {
                    // The move that leads furthest along the path cuts out its detours.
                    (position, onward) = (reached, Some((action, next.clone())));
                } else if action == WAIT && ending.is_none() {
                    waited = Some((action, next.clone()));
                }
            });
            budget.spend(1 + work / 16)?;
            if let Some(last) = last {
                return Ok(Some([moves, vec![last]].concat()));
            }
            waits = if onward.is_some() { 0 } else { waits + 1 };
            let Some((action, next)) = onward.or(waited) else { break };
            moves.push(action);
            state = next;
        }
        Ok(None)
    }
}
