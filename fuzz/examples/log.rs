//! Any bytes either resume, or leave the game as it was.

#![no_main]

#[path = "../showcase.rs"]
mod showcase;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut session = showcase::session();
    if session.resume(bytes).is_err() {
        assert_eq!(session.moves(), 0);
    }
});
