//! Text to [`World`]. A world that loads cannot fail in play, so everything is checked here.

mod conditions;
mod decode;
mod diagnosis;
mod files;
mod grid_options;
mod grid_world;
mod items;
mod links;
mod map;
mod resolver;
mod rooms_world;
mod rules;
mod schema;
mod syntax;
mod texts;
mod tokens;
mod values;

pub use self::decode::decode;
pub use self::files::{LoadError, load, size_limit};
pub use self::grid_options::GridOptions;
