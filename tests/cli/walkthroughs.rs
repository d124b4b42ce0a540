//! `--walkthrough`, and the `walkthroughs` of a world.

use crate::support::{Sandbox, utf16, world};

/// Winning takes more waiting than `--memory 0` lets a search follow, so only a walkthrough can settle it.
fn vigil(fields: &str) -> String {
    world(&format!(
        r#"goal: "out", rooms: {{"a": (), "out": ()}}, counters: {{"hours": (max: 3)}}, {fields}
        links: [(from: "a", dir: North, to: "out", when: [Exactly("hours", 3)])],
        rules: [(after: "wait", then: [Add("hours", 1)])]"#
    ))
}

const WIN: &str = "wait\nwait\nwait\nn\n";

#[test]
fn one_that_wins_settles_winnable_with_no_search() {
    let sandbox = Sandbox::with("world.ron", vigil(""));
    let winnable = |options: &[&str]| {
        sandbox.run(&[&["check", "world.ron", "--memory", "0", "--json"], options].concat()).json()["winnable"].clone()
    };
    assert!(winnable(&[]).is_null());
    sandbox
        .pipe(&["play", "world.ron", "--log", "a.log", "--transcript", "b.transcript"], format!("n\n{WIN}"))
        .exits(0);
    sandbox.write("c.txt", utf16(&WIN.replace('\n', "\r\n")));
    for file in ["a.log", "b.transcript", "c.txt"] {
        assert_eq!(winnable(&["--walkthrough", file]), true, "{file}");
        let route = sandbox.run(&["solve", "world.ron", "--memory", "0", "--walkthrough", file, "--json"]);
        assert_eq!(route.exits(0).json()["moves"], 4, "{file}");
    }
}

#[test]
fn a_world_lists_its_own_from_its_folder() {
    let sandbox = Sandbox::with("game/world.ron", vigil(r#"walkthroughs: ["win.log"],"#));
    sandbox.write("game/win.log", WIN);
    assert_eq!(sandbox.run(&["check", "game", "--memory", "0", "--json"]).json()["winnable"], true);
}

#[test]
fn one_that_no_longer_wins_is_a_problem_at_its_first_failing_move() {
    let sandbox = Sandbox::with("world.ron", vigil(""));
    sandbox.write("good.log", WIN);
    sandbox.write("stale.log", "# from an older draft\nwait\nn\nwait\n");
    sandbox.write("short.log", "wait\n");
    let check =
        |file| sandbox.run(&["check", "world.ron", "--walkthrough", "good.log", "--walkthrough", file]);
    check("stale.log").exits(1).says("move 2, `n`, fails").says("stale.log:3").says("Winnable: yes.");
    check("short.log").exits(1).says("ends after 1 move");
    check("absent.log").exits(2).reports("absent.log");
    sandbox.run(&["solve", "world.ron", "--walkthrough", "stale.log"]).exits(0).reports("move 2, `n`, fails");
}

#[test]
fn a_missing_one_does_not_stop_the_game() {
    let sandbox = Sandbox::with("world.ron", vigil(r#"walkthroughs: ["gone.log"],"#));
    sandbox.play("world.ron", &["z. z. z. n"]).says("You win");
    sandbox.run(&["check", "world.ron"]).exits(1).says("gone.log").says("Winnable: yes.");
}
