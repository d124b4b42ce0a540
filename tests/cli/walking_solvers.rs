//! `clockwise` and `fill`.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, world};

const METHODS: [&str; 2] = ["clockwise", "fill"];

fn solve(file: &str, method: &str, options: &[&str]) -> Run {
    Sandbox::with("maze", file).run(&[&["solve", "maze", "--method", method], options].concat())
}

fn commands(file: &str, method: &str) -> Value {
    solve(file, method, &["--json"]).exits(0).json()["commands"].take()
}

#[test]
fn clockwise_takes_the_first_way_and_fill_the_shortest() {
    let open = "000\n000\n000\n";
    let expected = json!({"solved": true, "moves": 2, "shortest": true, "commands": ["se", "se"],
        "path": [[1, 1], [2, 2], [3, 3]]});
    assert_eq!(solve(open, "fill", &["--json"]).json(), expected);
    assert_eq!(commands(open, "clockwise"), json!(["e", "e", "s", "s"]));
    assert_eq!(solve(open, "clockwise", &["--json"]).json()["shortest"], false);
}

/// Each fork has a dead end to its northeast, and its way on comes no later than the way it was entered by.
#[test]
fn clockwise_resumes_after_the_direction_last_tried_not_the_one_it_entered_by() {
    let source = world(
        r#"goal: "out", rooms: {"a": (), "fork": (), "dead": (), "out": ()}, links: [(from: "a", dir: South, to: "fork"),
            (from: "fork", dir: NorthEast, to: "dead"), (from: "fork", dir: East, to: "out")]"#,
    );
    assert_eq!(commands(&source, "clockwise"), json!(["s", "e"]));
    let run = solve("0110\n0101\n1011\n1100\n", "clockwise", &["--json"]);
    assert_eq!(run.json()["commands"], json!(["s", "se", "se", "e"]));
}

#[test]
fn the_text_numbers_the_steps_and_draws_abandoned_cells() {
    let map = "0110\n0101\n1011\n1100\n";
    let run = solve(map, "clockwise", &[]).exits(0);
    run.says("Step 1 (1,2) s\nStep 2 (2,3) se\n").says(" S#### x\n *## x##\n## *####\n#### * G\n");
    solve(map, "fill", &["--lang", "zh-TW"]).says("第2步(2,3)");
}

#[test]
fn odd_shapes_are_solved() {
    for method in METHODS {
        assert_eq!(commands("0\n", method), json!([]));
        assert_eq!(commands("0000\n", method), json!(["e", "e", "e"]));
        assert_eq!(commands("0\n0\n0\n", method), json!(["s", "s"]));
        assert_eq!(commands("00111\n11000\n", method), json!(["e", "se", "e", "e"]));
        assert_eq!(solve("00\n00\n", method, &["--goal", "1,1", "--json"]).json()["path"], json!([[1, 1]]));
    }
}

#[test]
fn no_route_is_said_plainly_with_exit_1() {
    for method in METHODS {
        solve("010\n010\n", method, &[]).exits(1).says("There is no route.");
        assert_eq!(
            solve("01\n10\n", method, &["--moves", "8-strict", "--json"]).exits(1).json()["solved"],
            false
        );
    }
}

#[test]
fn a_route_through_a_mirror_room_lists_what_to_type() {
    for method in METHODS {
        let run = Sandbox::new().run(&["solve", "eight-rooms", "--method", method]).exits(0);
        run.says("Step 1: s (Mirror Room)\nStep 2: e (Exit)\n");
    }
}

#[test]
fn clockwise_ignores_the_move_limit_and_says_so() {
    let sandbox = Sandbox::with("open.txt", "000\n000\n000\n");
    sandbox.write("w.ron", r#"Grid(version: 1, title: "Open", map: "open.txt", move_limit: 1)"#);
    sandbox.run(&["solve", "w.ron", "--method", "clockwise"]).says("over this world's move limit of 1");
    sandbox.run(&["solve", "w.ron", "--method", "fill"]).exits(1).says("no route within the limit of 1 move");
}

#[test]
fn a_world_with_items_is_declined() {
    for method in METHODS {
        Sandbox::new().run(&["solve", "cloak", "--method", method]).exits(2).reports("leave out `--method`");
    }
}

#[test]
fn a_logged_route_replays_with_its_grid_options() {
    let sandbox = Sandbox::with("open.txt", "000\n000\n000\n");
    for method in METHODS {
        let options = ["--moves", "4", "--start", "1,3", "--log", "route.log"];
        let solved =
            sandbox.run(&[&["solve", "open.txt", "--json", "--method", method], &options[..]].concat());
        let expected = json!({"outcome": "won", "moves": 2, "room": "3,3", "score": 0});
        assert_eq!(solved.json()["commands"], json!(["e", "e"]));
        assert_eq!(sandbox.run(&["replay", "route.log", "--json"]).json(), expected);
    }
}

#[test]
fn a_corridor_of_a_million_steps_is_walked() {
    let (lane, wall) = ("0".repeat(2000), "1".repeat(1999));
    let map = format!("{lane}\n{wall}0\n{lane}\n0{wall}\n").repeat(250) + &lane;
    for method in METHODS {
        solve(&map, method, &["--moves", "4", "--budget", "600"]).exits(0).says("Solved in 1002499 moves.");
    }
}
