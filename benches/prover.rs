//! How far the prover reaches.
//!
//! `cargo bench --bench prover -- WORLD…` times `check` and `solve` on those worlds instead. If a move log of the same
//! name lies beside one, `check` is given it as a walkthrough.

#[allow(dead_code)]
#[path = "../tests/library/random_world/mod.rs"]
mod random_world;
mod support;

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use mazewright::{Budget, DeadEnds, Lang, check};
use support::{MAZEWRIGHT, is_benchmarking, measure};

/// Chapters of rooms in a tree, joined by one-way drops. Every third room is behind a locked door whose key lies in
/// an earlier room. With `has_trap`, the last door needs a key from the first chapter, which can be left behind.
fn dungeon(rooms: usize, chapters: usize, has_trap: bool) -> String {
    let ways = ["North", "East", "NorthEast", "SouthEast"];
    let (size, mut links, mut items) = (rooms / chapters, String::new(), String::new());
    for room in 1..rooms {
        let (first, place) = (room / size * size, room % size);
        let door = if place > 0 && room % 3 == 0 { format!(", door: \"d{room}\"") } else { String::new() };
        if place == 0 {
            writeln!(links, "(from: \"r{}\", dir: Down, to: \"r{room}\", one_way: true),", room - 1).unwrap();
        } else {
            writeln!(
                links,
                "(from: \"r{}\", dir: {}, to: \"r{room}\"{door}),",
                first + (place - 1) / 2,
                ways[(place - 1) % 4]
            )
            .unwrap();
        }
        if !door.is_empty() {
            writeln!(
                items,
                "\"k{room}\": (at: \"r{}\"), \"d{room}\": (state: Locked, key: \"k{room}\"),",
                first + room * 7919 % place
            )
            .unwrap();
        }
    }
    let (seal, last) = (if has_trap { 1 } else { rooms - 2 }, rooms - 1);
    let rooms: String = (0..rooms).map(|room| format!("\"r{room}\": (),\n")).collect();
    format!(
        "Rooms(version: 1, title: \"Dungeon\", start: \"r0\", goal: \"out\", rooms: {{{rooms} \"out\": ()}},
        links: [{links} (from: \"r{last}\", dir: Out, to: \"out\", door: \"gate\")],
        items: {{{items} \"seal\": (at: \"r{seal}\"), \"gate\": (state: Locked, key: \"seal\")}})"
    )
}

fn report(world: &str) {
    let log = Path::new(world).with_extension("log");
    let command = |verb| {
        let mut command = Command::new(MAZEWRIGHT);
        command.args([verb, world, "--json"]);
        if verb == "check" && log.exists() {
            command.arg("--walkthrough").arg(&log);
        }
        command
    };
    let json =
        |verb| serde_json::from_slice::<serde_json::Value>(&command(verb).output().unwrap().stdout).unwrap();
    let [check, solve] = ["check", "solve"].map(|verb| measure(&mut command(verb), None, 1));
    let (verdict, route, name) = (json("check"), json("solve"), world.rsplit('/').next().unwrap());
    let causes = verdict["problems"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|problem| problem["code"] == "dead-end")
        .count();
    println!(
        "{name:28} check {check} winnable {} dead ends {:11} {causes:3}  solve {solve} {} moves, shortest {}",
        verdict["winnable"],
        verdict["dead_ends"].to_string(),
        route["moves"],
        route["shortest"]
    );
}

/// A random world behind twenty doors, so that plain search cannot finish.
fn behind_a_corridor(source: &str) -> String {
    let each = |entry: &dyn Fn(usize) -> String| (0..20).map(entry).collect::<String>();
    let rooms = each(&|n| format!("\"hall{n}\": (),"));
    let links = each(&|n| {
        let (way, next) =
            if n == 19 { ("SouthEast", "r0".into()) } else { ("East", format!("hall{}", n + 1)) };
        format!("(from: \"hall{n}\", dir: {way}, to: \"{next}\", door: \"gate{n}\"),")
    });
    let items = each(&|n| format!("\"gate{n}\": (state: Closed),"));
    let lines = source.lines().filter(|line| !line.contains("move_limit"));
    lines
        .collect::<Vec<_>>()
        .join("\n")
        .replace("start: \"r0\"", "start: \"hall0\"")
        .replace("rooms: {", &format!("rooms: {{{rooms}"))
        .replace("links: [", &format!("links: [{links}"))
        .replace("items: {", &format!("items: {{{items}"))
}

fn report_corridors() {
    const WORLDS: u64 = 500;
    let is_undecided = |&seed: &u64| {
        let world = random_world::load(&behind_a_corridor(&random_world::random_source(seed)));
        let started = Instant::now();
        let report =
            check(&world, Lang::English, &mut Budget::new(|_| started.elapsed() < Duration::from_secs(1)));
        report.winnable().is_none() || report.dead_ends() == DeadEnds::Undecided
    };
    let undecided: Vec<u64> = (0..WORLDS).filter(is_undecided).collect();
    println!(
        "\nOf {WORLDS} random worlds behind a corridor, {} are undecided in a second: {undecided:?}",
        undecided.len()
    );
}

fn main() {
    if !is_benchmarking() {
        return;
    }
    let given: Vec<String> = env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if !given.is_empty() {
        return given.iter().for_each(|world| report(world));
    }
    let folder = tempfile::tempdir().unwrap();
    for (rooms, chapters, has_trap) in [(60, 3, false), (60, 3, true), (1000, 10, false), (1000, 10, true)] {
        let path =
            folder.path().join(format!("dungeon-{rooms}-{}.ron", if has_trap { "trap" } else { "safe" }));
        fs::write(&path, dungeon(rooms, chapters, has_trap)).unwrap();
        report(path.to_str().unwrap());
    }
    ["eight-rooms", "classic", "cloak", "marrow", "river", "showcase", "salt"].into_iter().for_each(report);
    report_corridors();
}
