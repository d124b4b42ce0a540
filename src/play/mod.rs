//! A game as a player meets it: typed words in, prose out, and the session between them.

pub mod chart;
pub mod parser;
pub mod prose;
pub mod session;
#[cfg(test)]
mod tests;
