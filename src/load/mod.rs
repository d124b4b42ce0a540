//! Text to [`World`](crate::World). A world that loads cannot fail in play, so everything is checked here.

mod assets;
mod decode;
mod diagnostics;
mod files;
mod grid_options;
#[cfg(feature = "legacy-encodings")]
mod legacy_encodings;
mod resolve;
mod symbols;
pub mod syntax;

pub use self::assets::is_asset;
pub use self::decode::decode;
pub use self::files::{Fetched, Loaded, Options, load, size_limit};
pub use self::grid_options::GridOptions;
pub use self::symbols::{Symbol, SymbolKind};
#[cfg(feature = "ide")]
pub use path_clean::clean as normalize_path;
