//! `generate`, with the classic noise.

use crate::support::Sandbox;

fn generate(options: &[&str]) -> String {
    Sandbox::new().run(&[&["generate"], options].concat()).exits(0).stdout
}

#[test]
fn a_seed_gives_the_same_map_for_ever() {
    assert_eq!(generate(&["--size", "8x4", "--seed", "7"]), "00011111\n01010101\n10000000\n11011010\n");
}

#[test]
fn the_default_is_25_by_25_and_a_chosen_seed_is_printed() {
    let run = Sandbox::new().run(&["generate"]).exits(0);
    assert_eq!(run.stdout.lines().map(str::len).collect::<Vec<_>>(), [25; 25]);
    assert_eq!(generate(&["--seed", run.stderr.split_whitespace().last().unwrap()]), run.stdout);
}

#[test]
fn the_corners_stay_open_at_any_density() {
    assert_eq!(generate(&["--size", "3x2", "--density", "1"]), "011\n110\n");
    assert_eq!(generate(&["--size", "3x2", "--density", "0"]), "000\n000\n");
}

#[test]
fn solvable_guarantees_a_route() {
    for (seed, density, moves) in
        [("1", "0.5", "8"), ("2", "0.9", "8"), ("3", "1", "4"), ("4", "0.7", "8-strict")]
    {
        let map = generate(&["--solvable", "--seed", seed, "--density", density, "--moves", moves]);
        assert_eq!(
            Sandbox::new().pipe(&["solve", "-", "--moves", moves, "--json"], map).json()["solved"],
            true
        );
    }
}

#[test]
fn a_file_is_overwritten_only_with_force() {
    let sandbox = Sandbox::with("map.txt", "precious");
    let args = ["generate", "--size", "2", "--density", "0", "-o", "map.txt", "--force"];
    sandbox.run(&args[..7]).exits(2).reports("--force");
    assert_eq!(sandbox.read("map.txt"), "precious");
    sandbox.run(&args).exits(0);
    assert_eq!(sandbox.read("map.txt"), "00\n00\n");
}

#[test]
fn impossible_options_name_their_limit() {
    for (option, value, limit) in
        [("--size", "0x5", "16384"), ("--size", "16385", "16384"), ("--density", "2", "0 to 1")]
    {
        Sandbox::new().run(&["generate", option, value]).exits(2).reports(limit);
    }
}

#[test]
fn options_for_reading_a_map_are_refused_not_ignored() {
    for option in [["--start", "3,3"], ["--goal", "1,5"], ["--walls", "#"]] {
        let run = Sandbox::new().run(&[&["generate", "--solvable"][..], &option].concat());
        run.exits(2).reports("corner to corner");
    }
}
