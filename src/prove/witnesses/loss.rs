//! What a fatal move takes from the player for good.

use super::Witness;
use crate::base::budget::{Budget, Exhausted};
use crate::engine::{Scene, State, Store};
use crate::prove::analysis::Analysis;
use crate::prove::prover::Prover;
use crate::prove::task::Atom;
use crate::world::{ItemId, Place, RoomId, Table, Var, World};

/// The work that one explanation may take, in positions.
const EXPLAINING: u64 = 150_000;

#[derive(Clone, Debug)]
pub enum Loss {
    Items(Vec<ItemId>),
    Rooms(Vec<RoomId>),
    Unexplained,
}

impl Prover {
    /// Out of budget, the witness stands without its loss.
    pub(in crate::prove) fn explain_witness(
        &mut self,
        world: &World,
        witness: &mut Witness,
        budget: &mut Budget,
    ) {
        if let Ok(analysis) = self.analysis(world, budget) {
            let _ = budget.at_most(EXPLAINING, |budget| explain(world, analysis, witness, budget));
        }
    }
}

/// What can still be held, and where the player can still go.
struct Attainable {
    can_win: bool,
    items: Table<ItemId, bool>,
    rooms: Table<RoomId, bool>,
}

impl Attainable {
    fn of(
        world: &World,
        analysis: &mut Analysis,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Attainable, Exhausted> {
        let can_win = analysis.explore(world, state, budget)?;
        let Analysis { task, relaxation, .. } = analysis;
        let can_hold = |item: ItemId| {
            task.can_be_at(item, Place::Held)
                && relaxation.may_be(task, Atom::Is(world.items[item].place.id, Place::Held.code()), true)
        };
        Ok(Attainable {
            can_win,
            items: world.items.ids().map(can_hold).collect(),
            rooms: world.rooms().ids().map(|room| relaxation.can_enter(room)).collect(),
        })
    }
}

fn explain(
    world: &World,
    analysis: &mut Analysis,
    witness: &mut Witness,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    let Witness { before, after, loss, .. } = witness;
    let (earlier, later) =
        (Attainable::of(world, analysis, before, budget)?, Attainable::of(world, analysis, after, budget)?);
    let mut items: Vec<ItemId> =
        world.items.ids().filter(|&item| earlier.items[item] && !later.items[item]).collect();
    let mut rooms: Vec<RoomId> =
        world.rooms().ids().filter(|&room| earlier.rooms[room] && !later.rooms[room]).collect();
    rooms.sort_by_key(|&room| Some(room) != world.goal);
    let has_moved =
        |item: &ItemId| Scene::new(world, before).place(*item) != Scene::new(world, after).place(*item);
    let moved: Vec<ItemId> = items.iter().copied().filter(has_moved).collect();
    *loss = match (moved.is_empty(), rooms.is_empty(), items.is_empty()) {
        (false, ..) => Loss::Items(moved.clone()),
        (true, false, _) => Loss::Rooms(rooms),
        (true, true, false) => Loss::Items(items.clone()),
        (true, true, true) => Loss::Unexplained,
    };
    let mut would_save = |items: &[ItemId]| {
        let mut state = after.clone();
        items.iter().for_each(|&item| state.put(world, item, Place::Held));
        Ok(!items.is_empty() && analysis.relaxation.allows_a_win(world, &state, budget)?)
    };
    if later.can_win {
        return Ok(());
    } else if would_save(&moved)? {
        items = moved;
    } else if !would_save(&items)? {
        return Ok(());
    }
    // Leave out whatever the player could do without, starting with what was never touched, and then the lamps, which
    // only lead to other things.
    let has_been_moved = |place: Var| after.get(place) != place.start;
    items.sort_by_key(|&item| (has_been_moved(world.items[item].place), world.items[item].shines.is_none()));
    let mut size = items.len();
    while size > 1 {
        size = size.div_ceil(2);
        let mut first = 0;
        while first < items.len() {
            let others = [&items[..first], &items[(first + size).min(items.len())..]].concat();
            if would_save(&others)? { items = others } else { first += size }
        }
    }
    *loss = Loss::Items(items);
    Ok(())
}
