//! What every other module uses: languages, problems, budgets and dice.

pub mod budget;
pub mod dice;
pub mod lang;
pub mod problem;
