//! `check`: its verdicts, its problems and how it explains them.

use std::fs;

use mazewright::Code;
use serde_json::{Value, json};

use crate::support::{Run, Sandbox, assert_has, repo, repo_files, world};

/// Each fixture, the length of its shortest win if it has one, and its dead ends.
const ANSWERS: [(&str, Option<u64>, &str); 7] = [
    ("dizzy-trap", Some(1), "found"),
    ("drop-in-the-dark", Some(2), "found"),
    ("key-behind-its-door", None, "found"),
    ("lamp-in-a-box", Some(2), "found"),
    ("locked-then-chute", Some(1), "found"),
    ("one-hand", None, "found"),
    ("one-hand-and-a-bag", Some(6), "none"),
];

const PIT: &str = r#"goal: "out", rooms: {"a": (), "pit": (), "out": ()},
    links: [(from: "a", dir: North, to: "out"), (from: "a", dir: Down, to: "pit", one_way: true)],"#;

const CORRIDOR: &str = r#"goal: "c", rooms: {"a": (), "b": (), "c": ()},
    links: [(from: "a", dir: East, to: "b"), (from: "b", dir: East, to: "c")],"#;

fn fixture(name: &str) -> String {
    repo(&format!("tests/fixtures/worlds/{name}.ron"))
}

fn run(args: &[&str]) -> Run {
    Sandbox::new().run(args)
}

fn check(fields: &str) -> Run {
    Sandbox::with("world.ron", world(fields)).run(&["check", "world.ron"])
}

fn problems<'a>(report: &'a Value, code: &str) -> Vec<&'a Value> {
    report["problems"].as_array().unwrap().iter().filter(|problem| problem["code"] == code).collect()
}

fn commands(value: &Value) -> Vec<&str> {
    value["commands"].as_array().unwrap().iter().map(|command| command.as_str().unwrap()).collect()
}

#[test]
fn each_fixture_gets_its_verdict() {
    for (name, shortest, dead_ends) in ANSWERS {
        let report = run(&["check", &fixture(name), "--json"]).exits(i32::from(dead_ends == "found")).json();
        assert_eq!(report.as_object().unwrap().len(), 6, "{report}");
        assert_eq!(report["complete"], true, "{name}");
        assert_eq!(report["winnable"], shortest.is_some(), "{name}");
        assert_eq!(report["dead_ends"], dead_ends, "{name}");
        assert_eq!(problems(&report, "unwinnable").len(), usize::from(shortest.is_none()), "{name}");
        for problem in report["problems"].as_array().unwrap() {
            assert!(["code", "severity", "message"].iter().all(|key| problem[key].is_string()), "{problem}");
            assert!(problem["line"].is_u64() && problem["column"].is_u64(), "{problem}");
        }
    }
}

#[test]
fn solve_finds_each_shortest_win() {
    for (name, shortest, _) in ANSWERS {
        let answer = run(&["solve", &fixture(name), "--json"]).exits(i32::from(shortest.is_none())).json();
        assert_eq!(answer["solved"], shortest.is_some(), "{name}");
        if let Some(moves) = shortest {
            assert_eq!((&answer["moves"], &answer["shortest"]), (&json!(moves), &json!(true)), "{name}");
            Sandbox::new().play(&fixture(name), &commands(&answer)).says(&format!("You win, in {moves} "));
        }
    }
}

#[test]
fn the_commands_of_a_dead_end_lead_into_it() {
    for (name, ..) in ANSWERS.iter().filter(|(_, win, dead_ends)| win.is_some() && *dead_ends == "found") {
        let report = run(&["check", &fixture(name), "--json"]).json();
        let dead_ends = problems(&report, "dead-end");
        assert!(!dead_ends.is_empty(), "{name}");
        for dead_end in dead_ends {
            let lines = [commands(dead_end), vec!["hint"]].concat();
            Sandbox::new().play(&fixture(name), &lines).says("no longer be won. It last could be 1 move ago");
        }
    }
}

#[test]
fn every_code_has_a_fixture_that_shows_it() {
    let files = ["ron", "txt", "log"].map(|kind| repo_files("tests/fixtures/problems", kind)).concat();
    assert_eq!(files.len(), Code::ALL.len());
    for code in Code::ALL.iter().map(|code| code.name()) {
        let path = files.iter().find(|path| path.file_stem().unwrap() == code).expect(code);
        let (command, options): (_, &[&str]) = match code {
            "undecided" => ("check", &["--memory", "0"]),
            "usage" => ("check", &["--moves", "4"]),
            "unwritable" => ("solve", &["--log", "no-folder/route.log"]),
            "bad-log" => ("replay", &[]),
            _ => ("check", &[]),
        };
        let run = run(&[&[command, path.to_str().unwrap(), "--json"], options].concat());
        let report = run.json();
        let found = problems(&report, code);
        assert_eq!(found.len(), 1, "{code} in {report}");
        run.exits(match code {
            "undecided" => 3,
            "unwinnable" | "dead-end" | "bad-log" | "bad-walkthrough" => 1,
            _ if found[0]["severity"] == "warning" => 0,
            _ => 2,
        });
    }
}

#[test]
fn eight_rooms_has_a_room_that_cannot_be_entered() {
    let report = run(&["check", "eight-rooms", "--json"]).exits(0).json();
    let warning = problems(&report, "unreachable-room")[0];
    assert_eq!((&warning["subject"], &warning["severity"]), (&json!("room4"), &json!("warning")));
    let source = fs::read_to_string(repo("worlds/eight-rooms.ron")).unwrap();
    assert_has(source.lines().nth(warning["line"].as_u64().unwrap() as usize - 1).unwrap(), "\"room4\"");
}

#[test]
fn every_bundled_world_is_proved_winnable_with_no_dead_ends() {
    let listing = run(&["worlds"]).exits(0);
    listing.says("showcase");
    for name in listing.stdout.lines().filter_map(|line| line.split_whitespace().next()) {
        let run = run(&["check", name, "--budget", "300"]).exits(0);
        run.says("Winnable: yes. Dead ends: none. 0 errors");
        if name != "eight-rooms" {
            run.says(", 0 warnings.");
        }
    }
}

#[test]
fn a_sandbox_has_no_dead_ends() {
    let run = run(&["check", &fixture("house")]).exits(0);
    run.says("warning[no-ending]").says("Winnable: no. Dead ends: none.");
}

#[test]
fn a_dead_end_can_be_allowed_or_announced() {
    check(PIT).exits(1).says("after `d` in `a`, the player can never again get to `out` or `a`");
    check(&format!(r#"{PIT} allow_dead_ends: [(when: [At("a")])]"#)).exits(1);
    check(&format!(r#"{PIT} allow_dead_ends: [(when: [At("pit")])]"#)).exits(0).says("Dead ends: none.");
    check(&format!(r#"{PIT} rules: [(after: "go", when: [At("pit")], then: [Lose("Splat.")])]"#)).exits(0);
}

#[test]
fn running_down_a_clock_is_not_a_dead_end() {
    for (clock, exit) in [(true, 0), (false, 1)] {
        let fields = format!(
            r#"goal: "out", rooms: {{"a": (), "out": ()}},
            links: [(from: "a", dir: North, to: "out", when: [AtLeast("oil", 1)])],
            counters: {{"oil": (max: 3, start: 3, clock: {clock})}},
            rules: [(after: "any", then: [Add("oil", -1)])]"#
        );
        check(&fields).exits(exit).says("Winnable: yes.");
    }
}

#[test]
fn untimed_holds_the_clocks_for_dead_ends_but_not_for_winning() {
    // Dawdling is fatal only because the fuse runs down; with the clock put back, the roof has still fallen.
    let fuse = |length: u32, choice: &str| {
        world(&format!(
            r#"goal: "c", rooms: {{"a": (), "b": (), "c": ()}}, flags: ["fallen"], {choice}
            links: [(from: "a", dir: East, to: "b"), (from: "b", dir: East, to: "c", when: [Not(Flag("fallen"))])],
            counters: {{"fuse": (max: {length}, start: {length}, clock: true)}},
            rules: [(after: "any", then: [Add("fuse", -1), If([Exactly("fuse", 0)], [Set("fallen")], [])])]"#
        ))
    };
    let verdict = |source: String, options: &[&str]| {
        let report =
            Sandbox::with("w.ron", source).run(&[&["check", "w.ron", "--json"], options].concat()).json();
        json!([report["winnable"], report["dead_ends"], report["untimed"]])
    };
    assert_eq!(verdict(fuse(5, ""), &[]), json!([true, "found", false]));
    assert_eq!(verdict(fuse(5, ""), &["--untimed"]), json!([true, "none", true]));
    assert_eq!(verdict(fuse(5, "untimed: true,"), &[]), json!([true, "none", true]));
    assert_eq!(verdict(fuse(1, ""), &["--untimed"])[0], false);
    Sandbox::with("w.ron", fuse(5, ""))
        .run(&["check", "w.ron", "--untimed"])
        .says("every clock held at its start");
}

#[test]
fn a_move_limit_matters_only_if_it_is_too_low() {
    check(&format!("{CORRIDOR} move_limit: 2")).exits(0).says("Winnable: yes. Dead ends: none.");
    let run = check(&format!("{CORRIDOR} move_limit: 1")).exits(1);
    run.says("within its limit of 1 move").says("a `move_limit` of 2 is enough");
}

#[test]
fn a_search_that_is_cut_short_says_what_it_covered() {
    for (option, reason) in [("--budget", "was stopped"), ("--memory", "ran out of memory")] {
        let text = run(&["check", "showcase", option, "0"]).exits(3);
        text.says(reason)
            .says("no win was found and none was ruled out")
            .says(&format!("a larger `{option}`"));
        let report = run(&["check", "showcase", option, "0", "--json"]).exits(3).json();
        assert_eq!(report["dead_ends"], "undecided");
    }
}

/// A row of twelve rooms that ends at `r12`, with ten gems in the first that the way `out` needs.
fn treasure_house(rooms: &str, links: &str, items: &str, rest: &str) -> String {
    let each = |range: std::ops::Range<u32>, entry: fn(u32) -> String| range.map(entry).collect::<String>();
    let row = each(1..13, |n| format!(r#""r{n}": (),"#));
    let passages = each(1..12, |n| format!(r#"(from: "r{n}", dir: East, to: "r{}"),"#, n + 1));
    let gems = each(0..10, |n| format!(r#""gem{n}": (at: "a"),"#));
    let has_gems = each(0..10, |n| format!(r#"Has("gem{n}"),"#));
    format!(
        r#"goal: "out", rooms: {{"a": (), "out": (), {row} {rooms}}}, items: {{{gems} {items}}}, {rest}
        links: [(from: "a", dir: East, to: "r1"), {passages} {links}
            (from: "vault", dir: Out, to: "out", when: [{has_gems}])]"#
    )
}

#[test]
fn a_thing_left_behind_far_from_the_start_is_found_in_spite_of_a_clock() {
    let clock = r#"counters: {"oil": (max: 99, start: 99, clock: true)},
        rules: [(after: "any", then: [Add("oil", -1)]), (after: "any", when: [Exactly("oil", 0)], then: [Lose("Dark.")])],"#;
    let chute = r#"(from: "r12", dir: Down, to: "vault", one_way: true),"#;
    check(&treasure_house(r#""vault": ()"#, chute, "", clock)).exits(1).says("after `d` in `r12`");
}

#[test]
fn a_key_lost_in_the_dark_is_found_in_a_large_world() {
    let fields = treasure_house(
        r#""vault": (), "cave": (dark: true)"#,
        r#"(from: "r12", dir: East, to: "vault", when: [Has("pass")]), (from: "r6", dir: Down, to: "cave"),"#,
        r#""pass": (at: "r12"), "lamp": (at: "r11", shines: true), "bag": (at: "a", traits: [Container])"#,
        "",
    );
    check(&fields).exits(1).says("in `cave`").says("out of reach for good");
}

#[test]
fn a_rule_that_waits_for_what_a_person_holds_is_explained() {
    let items = r#"items: {"clerk": (at: "a", traits: [Person]), "ticket": (at: "clerk")},
        rules: [(instead: "take", item: "ticket", then: [Say("Sold.")])]"#;
    check(&format!("{CORRIDOR} {items}")).exits(0).says("because `clerk` holds `ticket`");
}

#[test]
fn a_load_error_is_a_problem_in_json() {
    let path = repo("tests/fixtures/problems/unknown-name.ron");
    let report = run(&["check", &path, "--json"]).exits(2).json();
    assert_eq!((&report["winnable"], &report["dead_ends"]), (&Value::Null, &json!("undecided")));
    assert_eq!(problems(&report, "unknown-name")[0]["line"], 9);
    assert_eq!(problems(&run(&["check", "absent.ron", "--json"]).exits(2).json(), "unreadable").len(), 1);
}

#[test]
fn a_fault_in_a_list_of_verbs_points_at_the_culprit() {
    let rule = r#"rules: [(after: ["wait", "eat"], then: [Say("Hm.")])]"#;
    let sandbox = Sandbox::with("world.ron", world(&format!("{CORRIDOR}\n{rule}")));
    let report = sandbox.run(&["check", "world.ron", "--json"]).exits(2).json();
    assert_eq!(problems(&report, "bad-rule")[0]["column"], rule.find("eat").unwrap() + 1);
}

#[test]
fn explanations_name_the_cause() {
    for (name, fragment) in [
        ("dizzy-trap", "`spin` is a dizzy room"),
        ("drop-in-the-dark", "because there is no light"),
        ("drop-in-the-dark", "(instead: \"drop\", when: [Dark],"),
        ("lamp-in-a-box", "(instead: \"close\", when: [At(\"hall\")],"),
        ("locked-then-chute", "the key (in `hall`) is out of reach for good"),
        ("key-behind-its-door", "`door` is locked and `key` (in `study`) is never obtained"),
        ("one-hand", "the `carry_limit` of 1"),
    ] {
        run(&["check", &fixture(name)]).says(fragment);
    }
}
