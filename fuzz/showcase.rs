//! The world that logs and commands are tried in.

use std::sync::{Arc, LazyLock};

use mazewright::{Lang, Loader, Session, World};

static WORLD: LazyLock<Arc<World>> = LazyLock::new(|| {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../worlds/showcase.ron");
    let contents = std::fs::read(path).unwrap();
    Arc::new(Loader::new(Lang::English).load_with(path, contents, |part| std::fs::read(part)).unwrap())
});

pub fn session() -> Session {
    Session::new(Arc::clone(&WORLD), Lang::English)
}
