//! What an author works with: loading with walkthroughs, the workbench, maps, pages and the language server.

pub mod bundle;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "ide")]
mod ide;
pub mod loader;
#[cfg(feature = "ide")]
pub mod lsp;
#[cfg(feature = "pictures")]
mod room_map;
pub mod workbench;
