//! One file for each command.

pub mod check;
pub mod generate;
pub mod map;
pub mod play;
pub mod replay;
pub mod solve;
pub mod worlds;
