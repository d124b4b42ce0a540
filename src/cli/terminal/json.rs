//! JSON output.

use std::io;

use serde::{Serialize, Serializer};

use crate::cli::terminal::screen::Screen;

pub fn print(value: &impl Serialize, screen: &mut Screen) -> io::Result<()> {
    serde_json::to_writer(screen.out(), value)?;
    screen.line("")
}

/// A list that is made as it is written, since routes can be millions of steps long.
pub struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A value as the string that it displays as.
pub struct Shown<T>(pub T);

impl<T: std::fmt::Display> Serialize for Shown<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
