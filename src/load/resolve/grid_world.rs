//! Adds to a map's world what its `Grid(…)` file says.

use super::resolver::Resolver;
use crate::load::grid_options::GridOptions;
use crate::load::syntax::schema::GridFile;
use crate::world::World;

/// The wrapper's options, under any that the caller gave.
pub fn options(file: &GridFile, given: &GridOptions) -> GridOptions {
    given.clone().or(GridOptions {
        moves: file.moves,
        start: file.start,
        goal: file.goal,
        walls: file.walls.clone(),
    })
}

pub fn wrap(bare: World, file: &GridFile, mut resolver: Resolver) -> Option<World> {
    resolver.world = bare;
    resolver.world.title = resolver.optional_text(&file.title).or(resolver.world.title.take());
    resolver.world.intro = resolver.optional_text(&file.intro);
    resolver.cover_and_theme(&file.cover, &file.theme);
    resolver.world.goal_span = file.map.span;
    resolver.set_move_limit(file.move_limit.as_ref());
    resolver.finish()
}
