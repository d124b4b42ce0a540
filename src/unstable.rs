//! What is not promised to stay. Nothing here is needed to play, save or replay a game.

/// For the commands `solve`, `map`, `generate`, `export` and `test`. These types follow the insides of the solvers and the
/// pictures too closely to be frozen; the commands themselves are promised.
pub mod tools {
    pub use crate::bundle::Bundle;
    #[cfg(feature = "pictures")]
    pub use crate::draw::MAX_SVG_CELLS;
    pub use crate::draw::{Chart, GridPicture, MAX_CHART_ROOMS, Mark};
    use crate::engine::{State, after_each};
    #[cfg(feature = "export")]
    pub use crate::export::Export;
    #[cfg(feature = "generators")]
    pub use crate::generate::{Algorithm, MAX_ROOM_CELLS, Plan, Specials, as_rooms, generate};
    pub use crate::load::is_asset;
    use crate::prose::Narrator;
    pub use crate::solve::{Method, Visit, walk};
    pub use crate::workbench::{Coverage, Difference, Transcript};
    pub use crate::world::{Grid, MAX_SIDE};
    use crate::{Cell, Lang, Route, World};

    /// The world as it is with `untimed: true`.
    pub fn untimed(world: &World) -> World {
        World { is_untimed: true, ..world.clone() }
    }

    pub fn grid(world: &World) -> Option<&Grid> {
        world.grid.as_ref()
    }

    pub fn is_maze(world: &World) -> bool {
        world.is_maze()
    }

    pub fn move_limit(world: &World) -> Option<u32> {
        world.move_limit
    }

    /// The cells of a route across a grid, start included.
    pub fn cells(route: &Route) -> impl Iterator<Item = Cell> {
        route.rooms().map(Cell::of)
    }

    pub fn room_name(world: &World, room: crate::world::RoomId, lang: Lang) -> String {
        Narrator::new(world, &State::start(world), lang).room_label(room)
    }

    /// The name of the room after each move of a route.
    pub fn room_names(world: &World, route: &Route, lang: Lang) -> impl Iterator<Item = String> {
        after_each(world, route.actions(), move |scene| {
            Narrator::new(world, scene.state, lang).room_label(scene.here())
        })
    }
}

/// For the command `lsp`, whose protocol is what is promised.
#[cfg(feature = "ide")]
pub mod lsp {
    pub use crate::lsp::{Entry, Files, Input, Output, Proof, ProofJob, Server};
}

/// For tests and benchmarks, which judge the prover by driving the step function themselves.
pub mod testing {
    use crate::World;
    pub use crate::check::check_by;
    use crate::engine::Scene;
    pub use crate::engine::{Action, Ending, Game, State, step};
    pub use crate::prove::{Methods, count_states, every_action, is_allowed, lines_fired, task_disagreement};
    pub use crate::solve::{Strategy, fast, solve_by};
    pub use crate::world::Direction;

    pub fn room_id(world: &World, state: &State) -> String {
        world.room_id(Scene::new(world, state).here()).into_owned()
    }

    pub fn items_in_reach<'w>(world: &'w World, state: &State) -> impl Iterator<Item = &'w str> {
        let scene = Scene::new(world, state);
        world.items.entries().filter(move |&(id, _)| scene.reaches(id)).map(|(_, item)| &*item.id)
    }

    /// The world that dead ends are judged in, if that is not the world itself.
    pub fn with_clocks_held(world: &World) -> Option<World> {
        world.with_clocks_held()
    }
}
