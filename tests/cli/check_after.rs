//! `check --after`: the verdict on one position.

use serde_json::{Value, json};

use crate::support::{Sandbox, world};

/// The horse wants the apple.
const STABLE: &str = r#"goal: "out", rooms: {"a": (), "yard": (), "out": ()},
    links: [(from: "a", dir: North, to: "yard"), (from: "yard", dir: East, to: "out", when: [Has("apple")])],
    items: {"apple": (at: "a"), "lamp": (at: "yard")},
    rules: [(instead: "eat", item: "apple", then: [Destroy("apple")]),
        (instead: "jump", then: [Lose("Ouch.")])],"#;

fn stable(more: &str) -> Sandbox {
    Sandbox::with("w.ron", world(&format!("{STABLE} {more}")))
}

fn after(sandbox: &Sandbox, log: &str, exit: i32) -> Value {
    sandbox.run(&["check", "w.ron", "--json", "--after", log]).exits(exit).json()
}

fn blame(answer: &Value) -> Value {
    let problem = &answer["problems"][0];
    json!([answer["fatal_move"], answer["fatal_command"], problem["code"], problem["line"]])
}

#[test]
fn the_way_to_win_works_from_the_position() {
    let sandbox = stable("");
    let answer = after(&sandbox, "n. take the lamp", 0);
    assert_eq!((&answer["winnable"], &answer["after"]), (&json!(true), &json!(2)));
    let win = answer["commands"].as_array().unwrap().iter().map(|command| command.as_str().unwrap());
    sandbox.play("w.ron", &["n", "take lamp"].into_iter().chain(win).collect::<Vec<_>>()).says("You win");
    sandbox.run(&["check", "w.ron", "--after", "n"]).says("in 4 moves: s. take apple. n. e");
}

#[test]
fn commands_a_log_and_a_transcript_blame_the_same_move() {
    let (sandbox, typed) = (stable(""), "n\ns\neat apple\nw\nn\nundo\nn\ntake lamp\n");
    sandbox.pipe(&["play", "w.ron", "--log", "game.log", "--transcript", "game.transcript"], typed).exits(0);
    for log in ["n. s. eat apple. n. take lamp", "game.log", "game.transcript"] {
        assert_eq!(blame(&after(&sandbox, log, 1)), json!([3, "eat apple", "dead-end", 5]), "{log}");
    }
    let run = sandbox.pipe(&["check", "w.ron", "--after", "-"], "eat apple\nn\n").exits(1);
    run.says("the apple is out of reach for good").says("Move 1, `eat apple`, lost the game.");
    sandbox.run(&["check", "w.ron", "--after", "game.log", "--lang", "zh-TW"]).exits(1).says("輸在第 3 步");
}

#[test]
fn a_game_that_has_ended_has_an_answer() {
    let sandbox = stable("");
    let won = after(&sandbox, "take apple. n. e", 0);
    assert_eq!((&won["outcome"], &won["commands"]), (&json!("won"), &json!([])));
    assert_eq!(blame(&after(&sandbox, "n. jump", 1)), json!([2, "jump", "unwinnable", 6]));
    assert_eq!(after(&sandbox, "eat apple. n. jump", 1)["fatal_move"], 1);
    sandbox.write("lost.transcript", "> n\n> jump\n");
    assert_eq!(after(&sandbox, "lost.transcript", 1)["fatal_move"], 2);
}

#[test]
fn an_allowed_dead_end_is_lost_but_is_not_called_one() {
    let answer = after(&stable(r#"allow_dead_ends: [(when: [OffStage("apple")])]"#), "eat apple. n", 1);
    assert_eq!(blame(&answer), json!([1, "eat apple", "unwinnable", 5]));
    assert_eq!(answer["problems"][0]["help"], "`allow_dead_ends` says that this is meant");
}

#[test]
fn the_moves_that_are_left_count() {
    let sandbox = stable("move_limit: 4");
    after(&sandbox, "z", 0);
    for log in ["z. z. take apple", "z. z. z. z"] {
        let run = sandbox.run(&["check", "w.ron", "--after", log]).exits(1);
        run.says("Move 2, `wait`").says("within its limit of 4 moves").never_says("dead-end");
    }
    stable("move_limit: 2").run(&["check", "w.ron", "--after", "n"]).exits(1).says("even from the start");
}

#[test]
fn clocks_run_unless_they_are_to_be_held() {
    let fields = r#"goal: "out", rooms: {"a": (), "out": ()}, untimed: true,
        links: [(from: "a", dir: North, to: "out", when: [AtLeast("oil", 1)])],
        counters: {"oil": (max: 3, start: 3, clock: true)}, rules: [(after: "any", then: [Add("oil", -1)])]"#;
    let sandbox = Sandbox::with("w.ron", world(fields));
    assert_eq!(blame(&after(&sandbox, "z. z. z. z", 1)), json!([3, "wait", "unwinnable", 4]));
    for (log, is_untimed) in [("z", false), ("z. z. z. z", true)] {
        let answer = sandbox.run(&["check", "w.ron", "--after", log, "--untimed", "--json"]).exits(0).json();
        assert_eq!((&answer["commands"], &answer["untimed"]), (&json!(["n"]), &json!(is_untimed)));
    }
}

#[test]
fn grids_and_mazes_have_positions_too() {
    let sandbox = Sandbox::with("map.txt", "0 0 0\n0 1 0\n0 0 0\n");
    sandbox.run(&["check", "map.txt", "--moves", "4", "--after", "e. e"]).exits(0).says("in 2 moves: s. s");
    sandbox.pipe(&["play", "map.txt", "--moves", "4", "--log", "game.log"], "e\n").exits(0);
    sandbox.run(&["check", "map.txt", "--after", "game.log"]).exits(0).says("in 3 moves: e. s. s");
    let pit = r#"goal: "out", rooms: {"a": (), "pit": (), "out": ()},
        links: [(from: "a", dir: North, to: "out"), (from: "a", dir: Down, to: "pit", one_way: true)]"#;
    assert_eq!(blame(&after(&Sandbox::with("w.ron", world(pit)), "d", 1)), json!([1, "d", "dead-end", 3]));
}

#[test]
fn what_cannot_be_played_is_bad_input() {
    let sandbox = stable("");
    let misfit = sandbox.run(&["check", "w.ron", "--after", "n. take apple. e"]).exits(2);
    misfit.reports("move 2, `take apple`, does not work");
    for missing in ["stuck.log", "logs/stuck", "my game.transcript"] {
        assert_eq!(after(&sandbox, missing, 2)["problems"][0]["code"], "unreadable", "{missing}");
    }
    sandbox.run(&["check", "w.ron", "--after", "stuck"]).exits(2).reports("no file of that name");
    for (name, text) in [("bad.log", "n\nw\n"), ("bad.transcript", "> n\n> w\nThe Garden\n")] {
        sandbox.write(name, text);
        let problem = &after(&sandbox, name, 2)["problems"][0];
        assert_eq!((&problem["code"], &problem["line"]), (&json!("bad-log"), &json!(2)), "{name}");
    }
}

#[test]
fn a_log_serves_after_its_world_is_mended() {
    let sandbox = stable("");
    sandbox.pipe(&["play", "w.ron", "--log", "game.log"], "take apple\neat apple\n").exits(0);
    after(&sandbox, "game.log", 1);
    sandbox.write("w.ron", world(&STABLE.replace(r#"Destroy("apple")"#, r#"Say("A nibble.")"#)));
    after(&sandbox, "game.log", 0);
}

#[test]
fn only_what_is_proved_is_said() {
    // Winning takes more waiting than `--budget 0` can follow, but losing the key is plain.
    let fields = r#"rooms: {"a": ()}, items: {"key": (at: "a")}, counters: {"hours": (max: 250), "days": (max: 250)},
        rules: [(instead: "eat", item: "key", then: [Destroy("key")]), (after: "wait", then: [Add("hours", 1)]),
            (after: "wait", when: [Exactly("hours", 250)], then: [SetTo("hours", 0), Add("days", 1)]),
            (after: "wait", when: [Exactly("days", 250), Has("key")], then: [Win("At last.")])]"#;
    let sandbox = Sandbox::with("w.ron", world(fields));
    let cut_short = |log, exit| {
        sandbox.run(&["check", "w.ron", "--budget", "0", "--json", "--after", log]).exits(exit).json()
    };
    assert_eq!(cut_short("take key", 3)["problems"][0]["code"], "undecided");
    let lost = cut_short("take key. eat key", 1);
    assert_eq!(
        json!([lost["fatal_move"], lost["last_winnable"], lost["first_lost"]]),
        json!([null, null, 2])
    );
}
