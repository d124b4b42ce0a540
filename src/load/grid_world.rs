//! Makes a world of a map, with or without a `Grid(…)` wrapper.

use super::grid_options::GridOptions;
use super::map::Map;
use super::resolver::Resolver;
use super::schema::GridFile;
use crate::lang::Lang;
use crate::problem::{Problem, Source, Span};
use crate::world::{Text, World};

pub fn from_map(title: &str, map: Map) -> World {
    World {
        title: Some(Text::literal(title, Span::default())),
        ..World::of_grid(map.grid, map.start, map.goal)
    }
}

/// The wrapper's options, under any that the caller gave.
pub fn options(file: &GridFile, given: &GridOptions) -> GridOptions {
    given.clone().or(GridOptions {
        moves: file.moves,
        start: file.start,
        goal: file.goal,
        walls: file.walls.clone(),
    })
}

pub fn wrap(bare: World, file: &GridFile, sources: &[&Source], lang: Lang) -> Result<World, Vec<Problem>> {
    let mut resolver = Resolver::new(sources, lang);
    resolver.world = bare;
    resolver.world.title = resolver.optional_text(&file.title).or(resolver.world.title.take());
    resolver.world.intro = resolver.optional_text(&file.intro);
    resolver.world.goal_span = resolver.span(&file.map);
    resolver.set_move_limit(file.move_limit, sources[0]);
    resolver.finish()
}
