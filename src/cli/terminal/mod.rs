//! The keyboard and the screen.

pub mod input;
pub mod json;
mod paint;
pub mod problems;
pub mod progress;
pub mod screen;
pub mod signals;
