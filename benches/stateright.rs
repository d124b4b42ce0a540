//! `check` beside the model checker `stateright`, on one game.

mod support;

use std::process::Command;
use std::{env, fs};

use stateright::{Checker, Model, Property};
use support::{MAZEWRIGHT, is_benchmarking, measure};

const ROOMS: u8 = 12;
const KEYS: usize = 4;
const HELD: u8 = ROOMS;

/// Key k starts in room 2k. The last key unlocks the door to the last room. The clock keeps `check` from the
/// proof by components, so it must account for every state.
fn line_world() -> String {
    let door = |room: u8| if room == ROOMS - 2 { ", door: \"door\"" } else { "" };
    let rooms: String = (0..ROOMS).map(|room| format!("\"r{room}\": (),")).collect();
    let links: String = (0..ROOMS - 1)
        .map(|room| format!("(from: \"r{room}\", dir: East, to: \"r{}\"{}),", room + 1, door(room)))
        .collect();
    let keys: String = (0..KEYS).map(|key| format!("\"k{key}\": (at: \"r{}\"),", key * 2)).collect();
    let items = format!("{keys} \"door\": (state: Locked, key: \"k{}\")", KEYS - 1);
    // An item that nothing names would be left out of the search.
    let named: String = (0..KEYS).map(|key| format!("Has(\"k{key}\"),")).collect();
    format!(
        "Rooms(version: 1, title: \"Line\", start: \"r0\", rooms: {{{rooms}}}, links: [{links}], items: {{{items}}},
        counters: {{\"oil\": (max: 1, clock: true)}}, allow_dead_ends: [(when: [{named} Exactly(\"oil\", 1)])],
        rules: [(instead: \"pray\", then: [SetTo(\"oil\", 1)]), (instead: \"sing\", when: [At(\"r11\")], then: [Win(\"La.\")])])"
    )
}

/// The same game, written by hand as a model checker wants it.
struct Line;

#[derive(Clone, Debug, Hash, PartialEq)]
struct Position {
    room: u8,
    keys: [u8; KEYS],
    /// 0 is open, 1 closed and 2 locked.
    door: u8,
    has_prayed: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Move {
    Walk(u8),
    Carry(usize, u8),
    Turn(u8),
    Pray,
}

impl Model for Line {
    type State = Position;
    type Action = Move;

    fn init_states(&self) -> Vec<Position> {
        vec![Position { room: 0, keys: std::array::from_fn(|key| key as u8 * 2), door: 2, has_prayed: false }]
    }

    fn actions(&self, at: &Position, moves: &mut Vec<Move>) {
        let is_open = |west: u8| west != ROOMS - 2 || at.door == 0;
        moves.extend((at.room > 0 && is_open(at.room - 1)).then(|| Move::Walk(at.room - 1)));
        moves.extend((at.room + 1 < ROOMS && is_open(at.room)).then(|| Move::Walk(at.room + 1)));
        for key in 0..KEYS {
            let is_held = at.keys[key] == HELD;
            moves.extend(
                (is_held || at.keys[key] == at.room)
                    .then_some(Move::Carry(key, if is_held { at.room } else { HELD })),
            );
        }
        if !at.has_prayed {
            moves.push(Move::Pray);
        }
        let has_key = at.keys[KEYS - 1] == HELD;
        let turns = [(0, 1, true), (1, 0, true), (1, 2, has_key), (2, 1, has_key)];
        moves.extend(
            turns
                .into_iter()
                .filter(|&(from, _, can)| can && at.room >= ROOMS - 2 && at.door == from)
                .map(|(_, to, _)| Move::Turn(to)),
        );
    }

    fn next_state(&self, at: &Position, action: Move) -> Option<Position> {
        let mut next = at.clone();
        match action {
            Move::Walk(room) => next.room = room,
            Move::Carry(key, place) => next.keys[key] = place,
            Move::Turn(setting) => next.door = setting,
            Move::Pray => next.has_prayed = true,
        }
        Some(next)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("in the line", |_, at: &Position| at.room < ROOMS)]
    }
}

fn count_states() -> usize {
    Line.checker().threads(1).spawn_bfs().join().unique_state_count()
}

fn main() {
    if env::var_os("STATERIGHT").is_some() {
        return println!("{}", count_states());
    } else if !is_benchmarking() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    println!("Every state of {ROOMS} rooms in a line with {KEYS} keys:");
    let (states, line) = (count_states(), folder.path().join("line.ron"));
    fs::write(&line, line_world()).unwrap();
    let mut ours = Command::new(MAZEWRIGHT);
    ours.args(["check", "--budget", "100"]).arg(line);
    let mut peer = Command::new(env::current_exe().unwrap());
    peer.env("STATERIGHT", "1");
    for (searcher, mut command) in [("mazewright", ours), ("stateright", peer)] {
        let run = measure(&mut command, None, 1);
        println!("{searcher:12} {states} states {run}");
    }
}
