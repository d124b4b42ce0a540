//! One file for each command.

mod animate;
pub mod check;
mod check_after;
pub mod export;
pub mod generate;
pub mod lsp;
pub mod manual;
pub mod map;
pub mod new;
pub mod play;
pub mod replay;
pub mod solve;
pub mod studio;
pub mod test;
pub mod worlds;
