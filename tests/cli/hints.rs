//! `hint`: authored, worked out, and when the game cannot be won.

use std::fs;

use mazewright::{Lang, Loader, Outcome, Session};

use crate::support::{Sandbox, converse, repo, world};

const VAULT: &str = r#"goal: "out", rooms: {"a": (), "pit": (), "out": ()},
    links: [(from: "a", dir: North, to: "out", when: [Has("gem")]), (from: "a", dir: Down, to: "pit", one_way: true)],
    items: {"gem": (name: "red gem", at: "a")},"#;

#[test]
fn an_authored_hint_comes_a_line_at_a_time_and_then_with_the_move() {
    let hints = r#"hints: [(when: [Not(Has("gem"))], texts: ["It glitters.", "It is red."])]"#;
    let sandbox = Sandbox::with("world.ron", world(&format!("{VAULT} {hints}")));
    let replies = sandbox.play("world.ron", &["hint"; 3]).replies();
    assert_eq!(replies[..2], ["It glitters.", "It is red."]);
    assert!(
        replies[2].starts_with("It is red.") && replies[2].ends_with("another order.\nTry: take red gem")
    );
}

#[test]
fn a_nudge_comes_before_the_move_and_neither_costs_one() {
    let turns = [
        ("hint", "Think about the red gem."),
        ("hint", "Try: take red gem"),
        ("take red gem", "You take"),
        ("hint", "a win is 1 move away"),
        ("hint", "Try: go north"),
    ];
    assert_eq!(converse(&world(VAULT), &turns), ["take gem"]);
}

#[test]
fn yes_undoes_to_the_last_point_that_could_be_won() {
    let turns = [("take gem. d. z. z", ""), ("hint", "It last could be 3 moves ago"), ("yes", "Took back 3")];
    assert_eq!(converse(&world(VAULT), &turns), ["take gem"]);
}

#[test]
fn the_offer_to_undo_lapses() {
    converse(&world(VAULT), &[("d. hint", "no longer be won"), ("z", ""), ("yes", "no question")]);
}

#[test]
fn too_few_moves_left_is_a_game_that_cannot_be_won() {
    let source = world(&format!("{VAULT} move_limit: 3"));
    let turns = [("z. z. hint", "It last could be 1 move ago"), ("y", ""), ("take gem. n", "You win, in 3")];
    converse(&source, &turns);
    converse(&source, &[("z. z. z", "run out of moves"), ("hint", "The game is over")]);
}

#[test]
fn a_world_with_no_win_says_so() {
    converse(&world(r#"rooms: {"a": ()}"#), &[("hint", "no ending to aim for")]);
    converse(&world(r#"goal: "b", rooms: {"a": (), "b": ()}"#), &[("hint", "even from the start")]);
}

#[test]
fn a_grid_has_hints_too() {
    let run = Sandbox::with("map.txt", "#####\n#S.G#\n#####\n").play("map.txt", &["hint", "hint"]);
    run.says("a win is 2 moves away").says("Try: go east");
}

/// Asks until a hint gives a move.
fn hinted_command(session: &mut Session) -> String {
    let mut said = Vec::new();
    for _ in 0..5 {
        said.extend(session.enter("hint").blocks().iter().map(|block| block.text().to_owned()));
        if let Some(command) = said.last().and_then(|text| text.strip_prefix("Try: ")) {
            return command.to_owned();
        }
    }
    panic!("no move in {said:?} after {:?}", session.commands().collect::<Vec<_>>());
}

/// Plays through the library, where a hint is bounded by work and not by the speed of the machine.
#[test]
fn following_hints_wins() {
    for name in ["river", "showcase"] {
        let (file, read) = (format!("{name}.ron"), |path: &str| fs::read(repo(&format!("worlds/{path}"))));
        let world = Loader::new(Lang::English).load_with(&file, read(&file).unwrap(), read).unwrap();
        let mut session = Session::new(world, Lang::English);
        while session.outcome() == Outcome::Playing {
            let (command, moves) = (hinted_command(&mut session), session.moves());
            let reply = session.enter(&command);
            assert!((moves + 1..1000).contains(&session.moves()), "{command}: {reply:?}");
        }
        assert_eq!(session.outcome(), Outcome::Won, "{name}");
    }
}
