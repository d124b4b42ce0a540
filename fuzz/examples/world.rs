//! Any bytes either fail to load, or give a world that can be played and checked.

#![no_main]

use mazewright::{Budget, Lang, Loader, Session, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let part = |_: &str| Ok::<_, String>(b"Part(rooms: {\"part\": ()})".to_vec());
    let Ok(world) = Loader::new(Lang::English).load_with("fuzz.ron", bytes, part) else { return };
    check(&world, Lang::English, &mut Budget::new(|_| false));
    let mut session = Session::new(world, Lang::English);
    session.opening();
    for line in ["take all", "x all", "n", "e", "s", "w", "d", "z", "drop all", "i", "map", "undo", "score"] {
        session.enter(line);
        session.prompt();
    }
});
