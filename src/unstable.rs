//! What the `mazewright` binary, tests and benchmarks use beyond the public API. Nothing here, and nothing
//! else that is hidden from the documentation, is promised to stay.

pub use crate::__say as say;
pub use crate::check::check_by;
pub use crate::draw::{Chart, GridPicture, MAX_CHART_ROOMS, MAX_SVG_CELLS, Mark};
pub use crate::engine::{Action, Ending, Game, State, step};
use crate::engine::{Scene, after_each};
pub use crate::generate::{Algorithm, MAX_ROOM_CELLS, Plan, Specials, as_rooms, generate};
pub use crate::lang::Msg;
pub use crate::lang::words::{nearest, printable, quotable};
pub use crate::load::GridOptions;
pub use crate::problem::Code;
use crate::prose::Voice;
pub use crate::prove::{Methods, count_states, every_action, is_allowed, lines_fired, task_disagreement};
pub use crate::search::{Method, Strategy, Visit, fast, solve_by, walk};
pub use crate::session::{
    Coverage, Difference, Header, Host, MAX_LINE, MAX_LOG_BYTES, MoveLog, Playback, Reloader, Transcript,
    WorldRef,
};
pub use crate::world::{Cell, Direction, Grid, MAX_SIDE, Moves};
use crate::{Lang, Problem, Route, World};

pub fn problem(code: Code, message: String, help: Option<String>) -> Problem {
    Problem::new(code, message).with_help(help)
}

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

pub fn exceeded_limit(route: &Route) -> Option<u32> {
    route.exceeded_limit()
}

/// The cells of a route across a grid, start included.
pub fn cells(route: &Route) -> impl Iterator<Item = Cell> {
    route.rooms().map(Cell::of)
}

pub fn room_name(world: &World, room: crate::world::RoomId, lang: Lang) -> String {
    Voice::new(world, &State::start(world), lang).room_label(room)
}

/// The name of the room after each move of a route.
pub fn room_names(world: &World, route: &Route, lang: Lang) -> impl Iterator<Item = String> {
    after_each(world, route.actions(), move |scene| Voice { scene, lang }.room_label(scene.here()))
}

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
