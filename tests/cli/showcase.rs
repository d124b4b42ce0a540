//! The showcase, played in a newcomer's words.

use std::fs;

use crate::support::{Run, Sandbox, repo};

/// Follows the example log up to a move, and then types the lines.
fn play_from(next_move: &str, lines: &[&str]) -> Run {
    let log = fs::read_to_string(repo("saves/example-showcase.log")).unwrap();
    let moves = log.lines().filter(|line| !line.starts_with('#')).take_while(|line| *line != next_move);
    Sandbox::new().play("showcase", &moves.chain(lines.iter().copied()).collect::<Vec<_>>())
}

#[test]
fn looking_in_the_pocket_finds_the_key() {
    play_from("open pocket", &["look in pocket", "take key"]).says("You take the iron key.");
}

#[test]
fn a_line_that_runs_on_does_not_deny_the_item() {
    let run = play_from("play box", &["play box backwards", "drop milk gently"]);
    run.says("as far as \"play box\", but not \"backwards\"").never_says("You see no");
}

#[test]
fn the_cook_answers_when_addressed() {
    play_from("give butter to cook", &["mrs lauds, hello"]).never_says("I do not understand");
}

#[test]
fn the_cockerel_can_be_fed() {
    play_from("give cake to gerald", &["feed cockerel with cake", "give cake to gerald"])
        .says("You see no \"cake\"");
    play_from("give cake to gerald", &["feed cockerel"]).says("What do you want to give to the cockerel?");
}

#[test]
fn what_a_newcomer_tries_has_an_answer() {
    play_from("open pocket", &["enter shed", "get up", "look north"])
        .says("Potting Shed")
        .says("A way leads north");
    play_from("read duties", &["open umbrella"]).says("Indoors?");
    play_from("play box", &["sit down", "stand"])
        .says("You get onto the stool.")
        .says("You get off the stool.");
    play_from("read note", &["take note", "hint"])
        .never_says("note on the doorstep")
        .says("rolled note that");
    play_from("take mug", &["turn on tap"]).says("It coughs up");
    play_from("put gerald on post", &["put gerald on post", "gerald, crow"]).says("does not give encores");
}
