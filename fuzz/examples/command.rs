//! Any typed lines leave a game whose log replays to the same place.

#![no_main]

#[path = "../showcase.rs"]
mod showcase;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut session = showcase::session();
    // A hint is a search, which would use up all the fuzzer's time.
    for line in text.lines().filter(|line| !line.to_lowercase().contains("hint") && !line.contains('提')) {
        session.complete(line);
        session.enter(line);
    }
    let mut again = showcase::session();
    again.resume(session.commands().collect::<Vec<_>>().join("\n")).unwrap();
    assert_eq!((again.moves(), again.room()), (session.moves(), session.room()));
});
