//! Any bytes either fail to load as a map, or give a grid on which the solver reaches a verdict.

#![no_main]

use mazewright::{Budget, Lang, Loader, Solution, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(world) = Loader::new(Lang::English).load("fuzz.txt", bytes) {
        assert!(!matches!(solve(&world, &mut Budget::new(|_| true)), Solution::Undecided));
    }
});
