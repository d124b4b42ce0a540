//! Tests that drive the library through its public API.

mod analysis;
mod conversation;
mod dead_ends;
mod front_end;
mod games;
mod imports;
mod journeys;
mod load_errors;
mod looks;
mod maps;
mod numbers;
mod one_move;
mod orders;
mod phrases;
mod planning;
mod play;
#[allow(dead_code, reason = "the unit tests use the rest")]
mod random_world;
mod restoring;
mod saves;
mod story;
mod suggestions;
mod typed;
mod wording;
mod yard;

/// Embedders share worlds between threads, move games to them, and put errors in `Box<dyn Error + Send + Sync>`.
const _: () = {
    use mazewright::{LoadError, Loader, Reply, Report, ResumeError, Session, Solution, World};

    const fn can_be_sent<T: Send>() {}
    const fn can_be_shared<T: Send + Sync>() {}

    can_be_sent::<Session>();
    can_be_shared::<(World, Loader, Reply, Report, Solution, LoadError, ResumeError)>();
};
