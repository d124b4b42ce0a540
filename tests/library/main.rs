//! Tests that drive the library: the laws of the engine, and the prover against brute force.

mod analysis;
mod front_end;
mod games;
mod journeys;
mod judge;
mod laws;
mod looks;
#[cfg(feature = "ide")]
mod lsp;
mod play;
mod prover;
mod random_world;
mod restoring;
mod saves;
mod suggestions;
mod task;
mod typed;
mod wording;

/// Embedders share worlds between threads, move games to them, and put errors in `Box<dyn Error + Send + Sync>`.
const _: () = {
    use mazewright::{LoadError, Loader, Reply, Report, ResumeError, Session, Solution, World};

    const fn can_be_sent<T: Send>() {}
    const fn can_be_shared<T: Send + Sync>() {}

    can_be_sent::<Session>();
    can_be_shared::<(World, Loader, Reply, Report, Solution, LoadError, ResumeError)>();
};
