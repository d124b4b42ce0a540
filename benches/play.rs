//! Starting, playing, replaying and loading, beside the Amble engine if `AMBLE` names the folder of its source and
//! `amble_engine` is on the path.

mod support;

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use mazewright::{Lang, Loader, Session};
use support::{MAZEWRIGHT, Measured, is_benchmarking, measure};

/// Rooms in a line. With `is_furnished`, each has an item and two rules of its own.
fn long_world(count: usize, is_furnished: bool) -> String {
    let each = |line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let furnishing = |line: &dyn Fn(usize) -> String| if is_furnished { each(line) } else { String::new() };
    let rooms =
        each(&|n| format!("\"r{n}\": (name: \"Room {n}\", text: \"A plain room, like all the others.\"),\n"));
    let links = each(&|n| format!("(from: \"r{n}\", dir: East, to: \"r{}\"),\n", n + 1));
    let items = furnishing(&|n| format!("\"i{n}\": (name: \"pebble\", at: \"r{n}\"),\n"));
    let rules = furnishing(&|n| {
        format!(
            "(after: \"go\", when: [At(\"r{n}\")], then: [Say(\"A bell rings.\")]), (instead: \"wait\", when: [At(\"r{n}\")], refuse: \"No.\"),\n"
        )
    });
    format!(
        "Rooms(version: 1, title: \"Long\", start: \"r0\", goal: \"r{count}\", rooms: {{{rooms} \"r{count}\": ()}}, links: [{links}], items: {{{items}}}, rules: [{rules}])"
    )
}

fn nanoseconds_a_move(count: usize) -> f64 {
    const ROUNDS: usize = 25_000;
    let mut session = Session::new(
        Loader::new(Lang::English).load("long.ron", long_world(count, true)).unwrap(),
        Lang::English,
    );
    let began = Instant::now();
    for line in ["e", "take pebble", "drop pebble", "w"].repeat(ROUNDS) {
        session.enter(line);
    }
    assert_eq!(session.moves(), ROUNDS * 4);
    began.elapsed().as_nanos() as f64 / session.moves() as f64
}

fn milliseconds_an_undo(moves: usize) -> f64 {
    let mut session = Session::new(
        Loader::new(Lang::English).load("long.ron", long_world(100, true)).unwrap(),
        Lang::English,
    );
    session.resume("e\nw\n".repeat(moves / 2)).unwrap();
    let began = Instant::now();
    for _ in 0..1000 {
        session.enter("undo");
    }
    assert_eq!(session.moves(), moves - 1000);
    began.elapsed().as_secs_f64()
}

fn throughput(name: &str, command: &mut Command, input: &Path, [first, lines]: [&str; 2], rounds: usize) {
    fs::write(input, format!("{first}{}quit\n", lines.repeat(rounds))).unwrap();
    let (run, moves) = (measure(command, Some(input), 3), lines.lines().count() * rounds);
    println!("{name:44} {run} {:10.0} moves/s", moves as f64 / run.time.as_secs_f64());
}

/// The two sizes take turns, so that a machine whose speed drifts slows both alike.
fn load_and_check(folder: &Path) {
    const ROUNDS: usize = 9;
    let mut commands = [10_000, 100_000].map(|count| {
        let (world, mut command) = (folder.join(format!("{count}.ron")), Command::new(MAZEWRIGHT));
        fs::write(&world, long_world(count, false)).unwrap();
        command.args(["check", "--json"]).arg(world);
        command
    });
    let ratio = |[small, large]: &[Measured; 2]| large.time.as_secs_f64() / small.time.as_secs_f64();
    let mut rounds = [(); ROUNDS].map(|()| commands.each_mut().map(|command| measure(command, None, 3)));
    rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    let median = &rounds[ROUNDS / 2];
    println!("{:44} {}", "load and check 10,000 rooms", median[0]);
    println!("{:44} {}", "load and check 100,000 rooms", median[1]);
    println!("ten times the rooms costs {:.1} times as much", ratio(median));
}

fn main() {
    if !is_benchmarking() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("input");
    let mazewright = |arguments: &[&str]| {
        let mut command = Command::new(MAZEWRIGHT);
        command.args(arguments);
        command
    };
    println!(
        "{:44} {}",
        "start the showcase and leave",
        measure(&mut mazewright(&["play", "showcase"]), None, 101)
    );
    for binary in [MAZEWRIGHT.to_owned()].into_iter().chain(env::var("LAST_RELEASE")) {
        let release = if binary == MAZEWRIGHT { "" } else { ", last release" };
        for (work, lines, rounds) in [
            ("walking", "n\ns\n", 250_000),
            ("with items", "n\ndrop the crate\nx crate\ntake it\ns\n", 100_000),
        ] {
            let mut command = Command::new(&binary);
            command.args(["play", "showcase"]);
            throughput(&format!("piped play, {work}{release}"), &mut command, &input, ["", lines], rounds);
        }
    }
    throughput(
        "replay --json",
        &mut mazewright(&["replay", "-", "--world", "showcase", "--json"]),
        &input,
        ["", "n\ndrop crate\ntake crate\ns\n"],
        1_000_000,
    );
    match env::var_os("AMBLE") {
        Some(source) => {
            let mut amble = Command::new("amble_engine");
            amble.current_dir(source);
            // Its first line chooses a world from a menu.
            fs::write(&input, "1\nquit\n").unwrap();
            println!("{:44} {}", "Amble: start its demo and leave", measure(&mut amble, Some(&input), 21));
            throughput("Amble: piped play, looking", &mut amble, &input, ["1\n", "look\n"], 2000);
        }
        None => println!("Amble is not measured, because AMBLE is not set."),
    }
    println!("an undo after 4,000,000 moves: {:.3} ms", milliseconds_an_undo(4_000_000));

    let [small, large] = [100, 10_000].map(nanoseconds_a_move);
    println!(
        "a move among 100 rooms, items and rules: {small:.0} ns; among 10,000: {large:.0} ns; {:.2} times",
        large / small
    );

    load_and_check(folder.path());
}
