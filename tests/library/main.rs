//! Tests that drive the library: the laws of the engine, and the prover against brute force.

mod judge;
mod laws;
mod prover;
mod random_world;
