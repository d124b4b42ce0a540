//! Finding a win in games too large for plain search. The budget counts work, so no result depends on the machine.

use std::cell::Cell;
use std::fs;

use mazewright::{Budget, Lang, Loader, Outcome, Session, Solution, World, solve};

use crate::random_world::{Dice, load};

const GAMES: [&str; 3] = ["heist", "island", "ship"];

fn read(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/fixtures/games/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn game(name: &str) -> World {
    load(&read(&format!("{name}.ron")))
}

fn moves_within(world: &World, positions: u64) -> Option<usize> {
    solve(world, &mut Budget::new(|spent| spent < positions)).route().map(|route| route.moves())
}

/// Rooms in a row, with a lever in each. All must be pulled, and the win is back in the first room.
fn levers(count: usize) -> World {
    let each = |entry: &dyn Fn(usize) -> String| (1..=count).map(|n| entry(n) + ", ").collect::<String>();
    load(&format!(
        r#"Rooms(version: 1, title: "Levers", start: "r0", rooms: {{"r0": (), {}}}, links: [{}], items: {{{}}},
        flags: [{}], rules: [{} (instead: "pray", when: [At("r0"), {}], then: [Win("Done.")])])"#,
        each(&|n| format!(r#""r{n}": ()"#)),
        each(&|n| format!(r#"(from: "r{}", dir: East, to: "r{n}")"#, n - 1)),
        each(&|n| format!(r#""l{n}": (at: "r{n}", traits: [Fixed])"#)),
        each(&|n| format!(r#""f{n}""#)),
        each(&|n| format!(r#"(instead: "pull", item: "l{n}", then: [Set("f{n}")])"#)),
        each(&|n| format!(r#"Flag("f{n}")"#)),
    ))
}

#[test]
fn games_with_guards_tides_and_hidden_needs_are_won_by_short_routes() {
    for name in GAMES {
        let (moves, known) =
            (moves_within(&game(name), 1_000_000), read(&format!("{name}.log")).lines().count());
        assert!(moves.is_some_and(|moves| moves * 4 <= known * 5), "{name}: {moves:?} against {known}");
    }
}

/// One game picks a potion by a chain of tests on a counter. In the other, the quickest way to the prize rings an alarm.
#[test]
fn games_in_which_the_relaxation_sees_a_false_short_cut_are_won() {
    for name in ["thimble", "pellam"] {
        let text = fs::read_to_string(format!("{}/benches/games/{name}.ron", env!("CARGO_MANIFEST_DIR")));
        assert!(moves_within(&load(&text.unwrap()), 1_000_000).is_some(), "{name}");
    }
}

#[test]
fn a_win_is_kept_when_there_is_no_time_to_shorten_it() {
    let world = game("heist");
    let [hurried, unhurried] = [40_000, 300_000].map(|positions| moves_within(&world, positions).unwrap());
    assert!(hurried > unhurried, "{hurried} against {unhurried}");
}

#[test]
fn a_route_is_proved_shortest_only_where_that_is_within_reach() {
    let solved = |count| {
        let (world, spent) = (levers(count), Cell::new(0));
        let mut budget = Budget::new(|positions| {
            spent.set(positions);
            true
        });
        let solution = solve(&world, &mut budget);
        assert_eq!(solution.route().unwrap().moves(), 3 * count + 1);
        (matches!(solution, Solution::Shortest(_)), spent.get())
    };
    assert!(matches!(solved(12), (true, 30_000..)), "{:?}", solved(12));
    assert!(matches!(solved(30), (false, ..150_000)), "{:?}", solved(30));
}

#[test]
fn a_player_who_has_wandered_gets_a_hint() {
    for (name, seed) in GAMES.into_iter().flat_map(|name| (0..6).map(move |seed| (name, seed))) {
        let (log, mut dice) = (read(&format!("{name}.log")), Dice::new(seed));
        let win: Vec<&str> = log.lines().collect();
        let world = Loader::new(Lang::English).add_walkthrough(game(name), "win.log", log.clone());
        let mut session = Session::new(world, Lang::English);
        win[..dice.below(win.len() / 2)].iter().for_each(|command| drop(session.enter(command)));
        (0..200).for_each(|_| drop(session.enter(dice.pick::<&str>(&win))));
        assert_eq!(session.outcome(), Outcome::Playing);
        let said: String = session.enter("hint").blocks().iter().map(|block| block.text()).collect();
        assert!(said.contains("Ask again"), "{name}, seed {seed}: {said}");
    }
}
