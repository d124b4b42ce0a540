//! Files of format version 1 keep their meaning. The fixtures never change.

use serde_json::json;

use crate::support::{Sandbox, repo, repo_files};

fn fixture(name: &str) -> String {
    repo(&format!("tests/fixtures/v1/{name}"))
}

#[test]
fn every_log_finds_its_world_and_ends_as_it_did() {
    let logs = [
        ("eight-rooms-won.log", "won", 2, "exit", 0),
        ("ferry-won.log", "won", 18, "isle", 11),
        ("field-won.log", "won", 5, "4,1", 0),
        ("map-won.log", "won", 7, "1,1", 0),
        ("mill-lost.log", "lost", 9, "cellar", 0),
        ("mill-paid.log", "won", 12, "yard", 7),
        ("mill-quit.log", "quit", 5, "mill", 0),
        ("mill-won.log", "won", 12, "home", 7),
    ];
    assert_eq!(repo_files("tests/fixtures/v1", "log").len(), logs.len() + 1);
    for (log, outcome, moves, room, score) in logs {
        let result = Sandbox::new().run(&["replay", &fixture(log), "--json"]).exits(0).json();
        assert_eq!(
            result,
            json!({"outcome": outcome, "moves": moves, "room": room, "score": score}),
            "{log}"
        );
    }
}

#[test]
fn a_log_of_orders_numbers_and_choices_comes_to_its_ending() {
    assert_eq!(
        Sandbox::new().run(&["replay", &fixture("fair-won.log"), "--json"]).exits(0).json(),
        json!({"outcome": "won", "ending": "prize", "moves": 11, "room": "stall", "score": 3})
    );
}

#[test]
fn a_game_that_was_quit_resumes_and_is_won() {
    let rest = "ask miller about grain. light lamp. d. take grain. u. put grain in hopper. grind grain. s\n";
    let sandbox = Sandbox::new();
    sandbox
        .pipe(&["play", "--resume", &fixture("mill-quit.log")], rest)
        .exits(0)
        .says("You win, in 13 moves.");
}

#[test]
fn a_wrapped_map_keeps_its_moves_walls_start_and_goal() {
    let route = Sandbox::new().run(&["solve", &fixture("field.ron"), "--json"]).exits(0).json();
    assert_eq!(route["path"], json!([[1, 3], [2, 3], [3, 3], [4, 3], [4, 2], [4, 1]]));
}

#[test]
fn the_transcripts_pass() {
    Sandbox::new()
        .run(&[
            "test",
            &fixture("mill.transcript"),
            &fixture("ferry.transcript"),
            &fixture("barrel.transcript"),
            &fixture("gallery.transcript"),
            &fixture("fair.transcript"),
        ])
        .exits(0)
        .says("5 passed");
}
