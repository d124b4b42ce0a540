//! Time must grow in step with the size of a world, and a search must stop when its budget does.

#[path = "../tests/cli/large_worlds.rs"]
mod large_worlds;

use std::fs::{self, File};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use large_worlds::*;

/// Four times the size should cost about four times as much. Quadratic work costs sixteen.
const WORST_RATIO: f64 = 10.0;
const BUDGET: Duration = Duration::from_millis(200);
const WORST_OVERRUN: Duration = Duration::from_secs(1);

struct Case {
    name: &'static str,
    source: fn(usize) -> String,
    size: usize,
    command: &'static str,
    typed: &'static str,
    exit: i32,
}

#[rustfmt::skip]
const CASES: [Case; 7] = [
    Case { name: "hidden exits",        source: hidden_exits,            size: 60_000, command: "play",  typed: "n\n",        exit: 0 },
    Case { name: "fixed lamps",         source: corridor_of_fixed_lamps, size: 80_000, command: "check", typed: "",           exit: 0 },
    Case { name: "idle items",          source: corridor_of_idle_items,  size: 30_000, command: "solve", typed: "",           exit: 0 },
    Case { name: "lamps switched off",  source: lamps_switched_off,      size: 50_000, command: "play",  typed: "take all\n", exit: 0 },
    Case { name: "lamps without power", source: lamps_without_power,     size: 50_000, command: "play",  typed: "take all\n", exit: 0 },
    Case { name: "nested lamps",        source: nested_lamps,            size: 50_000, command: "play",  typed: "take all\n", exit: 0 },
    Case { name: "unknown names",       source: unknown_names,           size: 10_000, command: "check", typed: "",           exit: 2 },
];

/// The best of three runs of the whole process, each of which must end with one of the exit codes.
fn time(source: &str, command: &str, budget: Duration, typed: &str, exits: &[i32]) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let [world, input] = ["world.ron", "input"].map(|name| folder.path().join(name));
    fs::write(&world, source).and_then(|()| fs::write(&input, typed)).unwrap();
    let run = |_| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_mazewright"));
        program.arg(command).arg(&world).args(["--budget", &budget.as_secs_f64().to_string()]);
        program.stdin(File::open(&input).unwrap()).stdout(Stdio::null()).stderr(Stdio::null());
        let began = Instant::now();
        let status = program.status().unwrap();
        assert!(status.code().is_some_and(|code| exits.contains(&code)), "{command} failed: {status}");
        began.elapsed()
    };
    (0..3).map(run).min().unwrap()
}

fn main() -> ExitCode {
    // `cargo test --benches` runs each benchmark too, without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let mut is_met = true;
    for Case { name, source, size, command, typed, exit } in CASES {
        let [small, large] = [size / 4, size]
            .map(|size| time(&source(size), command, Duration::from_secs(60), typed, &[exit]));
        let ratio = large.as_secs_f64() / small.as_secs_f64();
        println!("{command:5} {size} {name:20} {large:9.1?}, which is {ratio:.1} times a quarter of them");
        is_met &= ratio <= WORST_RATIO;
    }
    for (count, is_nested) in [(1000, false), (50, true)] {
        for command in ["check", "solve", "map"] {
            let taken = time(&boxes(count, is_nested), command, BUDGET, "", &[0, 3]);
            println!("{command:5} {count:5} {:20} {taken:9.1?}, on a budget of {BUDGET:?}", "boxes");
            is_met &= taken <= BUDGET + WORST_OVERRUN;
        }
    }
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
