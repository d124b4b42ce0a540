//! What an author works with: loading with walkthroughs, the workbench, maps, pages, the language server and the studio.

pub mod bundle;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "ide")]
pub mod ide;
pub mod loader;
#[cfg(feature = "ide")]
pub mod lsp;
#[cfg(feature = "pictures")]
mod room_map;
#[cfg(feature = "studio")]
pub mod studio;
pub mod workbench;
