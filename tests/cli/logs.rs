//! Move logs: writing, replaying and resuming.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, repo, repo_files, utf16, world};

const HEADER: &str = "# mazewright log 1\n# world: cloak\n";

fn ending(outcome: &str, moves: usize, room: &str, score: i64) -> Value {
    json!({"outcome": outcome, "moves": moves, "room": room, "score": score})
}

fn replay(log: impl AsRef<[u8]>, options: &[&str]) -> Run {
    Sandbox::with("game.log", log).run(&[&["replay", "game.log", "--json"], options].concat())
}

fn corridor(second_way: &str) -> String {
    world(&format!(
        r#"goal: "c", rooms: {{"a": (), "b": (), "c": ()}},
        links: [(from: "a", dir: East, to: "b"), (from: "b", dir: {second_way}, to: "c")]"#
    ))
}

#[test]
fn every_example_log_replays_to_its_outcome() {
    for path in repo_files("saves", "log") {
        let Some(name) = path.file_stem().unwrap().to_str().unwrap().strip_prefix("example-") else {
            continue;
        };
        let found = Sandbox::new().run(&["replay", path.to_str().unwrap(), "--json"]).exits(0).json();
        match name {
            "win" => assert_eq!(found, ending("won", 2, "exit", 0)),
            "loss" => assert_eq!(found, ending("lost", 8, "room1", 0)),
            "quit" => assert_eq!(found, ending("quit", 1, "room2", 0)),
            "cloak" => assert_eq!(found, ending("won", 5, "bar", 2)),
            "river" => assert_eq!(found, ending("won", 17, "east_bank", 0)),
            _ => assert_eq!(found["outcome"], "won", "{name}"),
        }
    }
}

#[test]
fn a_replay_shows_the_game_as_it_was_played() {
    let played = Sandbox::new().play("eight-rooms", &["e", "q"]);
    assert_eq!(Sandbox::new().run(&["replay", &repo("saves/example-quit.log")]).stdout, played.stdout);
}

#[test]
fn a_log_holds_the_moves_that_stand_and_resuming_ignores_its_q() {
    let sandbox = Sandbox::new();
    sandbox.pipe(&["play", "--log", "game.log"], "e\nundo\nlook\nn\nSOUTH\nq\n").exits(0);
    assert!(
        sandbox.read("game.log").starts_with("# mazewright log 1\n# world: eight-rooms\n# fingerprint: ")
    );
    assert_eq!(sandbox.logged("game.log"), ["s", "q"]);
    sandbox.pipe(&["play", "--resume", "game.log", "--log", "game.log"], "e\n").says("You win, in 2 moves.");
    assert_eq!(sandbox.logged("game.log"), ["s", "e"]);
}

#[test]
fn a_log_typed_by_hand_replays() {
    let typed = [
        "s\ne",
        "S\r\n\r\nE\r\n",
        "\u{FEFF}s\re\r",
        "s e",
        "s,e",
        "south, East.",
        "南，東",
        "# mine\n go south # the mirror\nlook\ne\n",
    ];
    for log in typed.map(|log| log.as_bytes().to_vec()).into_iter().chain([utf16("s\r\ne\r\n")]) {
        assert_eq!(replay(&log, &["--world", "eight-rooms"]).json(), ending("won", 2, "exit", 0), "{log:?}");
    }
    replay("s\ne\n", &[]).exits(2).reports("does not say which world").reports("--world");
}

#[test]
fn a_log_finds_its_world_after_both_are_moved() {
    let sandbox = Sandbox::with("old/world.ron", corridor("East"));
    sandbox.pipe(&["play", "old/world.ron", "--log", "old/game.log"], "e\ne\n").exits(0);
    fs::rename(sandbox.path("old"), sandbox.path("new")).unwrap();
    let log = sandbox.path("new/game.log");
    let elsewhere = Sandbox::new().run(&["replay", log.to_str().unwrap(), "--json"]);
    assert_eq!(elsewhere.json(), ending("won", 2, "c", 0));
}

#[test]
fn after_an_edit_the_first_move_that_fails_is_named_and_can_be_resumed_before() {
    let sandbox = Sandbox::with("world.ron", corridor("East"));
    sandbox.pipe(&["play", "world.ron", "--log", "game.log"], "e\ne\n").exits(0);
    sandbox.write("world.ron", corridor("North"));
    let replayed = sandbox.run(&["replay", "game.log"]).exits(1);
    replayed.reports("move 2, `e` on line 6, does not work: You cannot go east").reports("world has changed");
    sandbox.run(&["play", "--resume", "game.log"]).exits(1).reports("--partial");
    sandbox.pipe(&["play", "--resume", "game.log", "--partial"], "n\n").exits(0).says("You win, in 2 moves.");
}

#[test]
fn a_torn_last_line_is_dropped() {
    for tail in ["p", "put", "put clo", "put cloak o", "put cloak on ", "put cloak on ho", "\0\0\0"] {
        let found = replay(format!("{HEADER}w\n{tail}"), &[]).exits(0).json();
        assert_eq!(found, ending("playing", 1, "cloakroom", 0), "{tail:?}");
    }
}

#[test]
fn a_last_line_that_was_typed_without_a_line_break_is_not_taken_for_torn() {
    for tail in ["put cloak on hook", "hang cloak on hook", "put the cloak on the peg"] {
        assert_eq!(replay(format!("{HEADER}w\n{tail}"), &[]).json(), ending("playing", 2, "cloakroom", 1));
    }
    replay(format!("{HEADER}w\nxyzzy"), &[]).exits(1).reports("`xyzzy` on line 4");
}

#[test]
fn a_bad_header_is_refused() {
    replay("# mazewright log 2\n# world: cloak\nw\n", &[])
        .exits(2)
        .reports("format version 2")
        .reports("upgrade");
    replay(format!("{HEADER}# grid-moves: 5\n"), &[])
        .exits(2)
        .reports("`grid-moves`")
        .reports("game.log:3:1");
}

#[test]
fn a_move_after_the_ending_does_not_fit() {
    replay("s e w", &["--world", "eight-rooms"]).exits(1).reports("move 3").reports("already ended");
}

#[test]
fn a_log_never_overwrites_another_kind_of_file_unless_forced() {
    let sandbox = Sandbox::with("notes.txt", "precious");
    sandbox.pipe(&["play", "--log", "notes.txt"], "s\n").exits(2).reports("--force");
    assert_eq!(sandbox.read("notes.txt"), "precious");
    sandbox.pipe(&["play", "--log", "notes.txt", "--force"], "s\n").exits(0);
    assert_eq!(sandbox.logged("notes.txt"), ["s", "q"]);
}

#[test]
fn the_log_of_another_world_is_replaced_only_by_force_and_is_then_kept() {
    for command in ["play", "solve"] {
        for old in
            ["# mazewright log 1\n# world: river\nwait\n", "# mazewright log 1\n# world-file: gone.ron\nw\n"]
        {
            let sandbox = Sandbox::with("win.log", old);
            sandbox.run(&[command, "cloak", "--log", "win.log"]).exits(2).reports("another world");
            assert_eq!(sandbox.read("win.log"), old);
            sandbox.run(&[command, "eight-rooms", "--log", "win.log", "--force"]).exits(0);
            assert_eq!(sandbox.read(&format!("kept/{}", sandbox.saves()[0])), old);
        }
    }
}

#[test]
fn a_game_that_a_log_replaces_or_cuts_short_is_kept_first() {
    for (moves, args) in [
        ("w\ne\n", &["play", "cloak"][..]),
        ("w\ne\n", &["solve", "cloak"]),
        ("w\nu\ne\n", &["play", "--resume", "g.log", "--partial"]),
    ] {
        let (old, args) = (format!("{HEADER}{moves}"), [args, &["--log", "g.log"]].concat());
        let sandbox = Sandbox::with("g.log", &old);
        let run = sandbox.run(&args).exits(0);
        let journal = sandbox.saves().remove(0);
        run.reports(&format!("--resume {}", journal.trim_end_matches(".log")));
        assert_eq!(sandbox.read(&format!("kept/{journal}")), old);

        let blocked = Sandbox::with("g.log", &old);
        blocked.write("kept", "not a folder");
        blocked.run(&args).exits(2).reports("cannot be copied");
        assert_eq!(blocked.read("g.log"), old);
    }
}

#[test]
fn a_log_that_loses_no_move_is_not_copied() {
    let sandbox = Sandbox::new();
    for args in [["solve", "cloak"], ["solve", "cloak"], ["play", "--resume=g.log"]] {
        sandbox.run(&[&args[..], &["--log", "g.log"]].concat()).exits(0);
    }
    assert_eq!(sandbox.saves(), [""; 0]);
}

#[test]
fn a_game_that_cannot_be_kept_at_a_restart_stays_in_its_log() {
    let sandbox = Sandbox::with("kept", "not a folder");
    sandbox.pipe(&["play", "--log", "g.log"], "e\nw. restart\ns\n").exits(0).says("It stays in g.log");
    assert_eq!(sandbox.logged("g.log"), ["e", "w"]);
}

#[test]
fn every_kind_of_log_says_when_it_ends_elsewhere() {
    let forked = |east, west| {
        world(&format!(
            r#"goal: "b", rooms: {{"a": (), "b": (), "c": ()}},
            links: [(from: "a", dir: East, to: "{east}"), (from: "a", dir: West, to: "{west}")]"#
        ))
    };
    let sandbox = Sandbox::with("w.ron", forked("b", "c"));
    sandbox.pipe(&["play", "w.ron", "--log", "kept.log"], "w\nundo\ne\nsave mine\n").exits(0);
    sandbox.run(&["solve", "w.ron", "--log", "solved.log"]).exits(0);
    sandbox.write("w.ron", forked("c", "b"));
    let difference = "the place is c, not b; the game is no longer over";
    for log in ["kept.log", "mine", "solved.log"] {
        sandbox.run(&["replay", log]).exits(1).reports(difference);
        let found = sandbox.run(&["replay", log, "--json"]).exits(1).json();
        assert_eq!((&found["room"], &found["problems"][0]["code"]), (&json!("c"), &json!("bad-log")));
        sandbox.run(&["play", "--resume", log]).exits(1).reports(difference).reports("--partial");
        sandbox.run(&["play", "--resume", log, "--partial"]).exits(0).says("Resumed after 1 move");
    }
    sandbox.play("w.ron", &["load mine"]).says(difference).never_says("Loaded");
}

#[test]
fn undo_never_replaces_the_file_of_a_log() {
    use std::io::{Read, Write};
    use std::process::Stdio;

    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["play", "--log", "g.log"]);
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let reader = fs::File::open(sandbox.path("g.log")).unwrap();
    game.stdin.take().unwrap().write_all(b"e\nundo\ns\n").unwrap();
    assert!(game.wait_with_output().unwrap().status.success());
    assert_eq!(std::io::read_to_string(reader).unwrap(), sandbox.read("g.log"));
    assert_eq!(sandbox.logged("g.log"), ["s", "q"]);
}
