//! Files: worlds to read, and saves, journals and results to write.

pub mod bundled;
pub mod files;
pub mod in_use;
pub mod journal;
pub mod output;
pub mod paths;
pub mod records;
pub mod saves;
pub mod text_file;
pub mod watch;
pub mod worlds;
