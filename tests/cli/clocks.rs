//! `untimed`: what holding the clocks must not invent, and must not hide.

use serde_json::{Value, json};

use crate::support::{Sandbox, world};

/// The ticket opens the way out, and so does the porter.
fn station(rules: &str) -> Value {
    let fields = format!(
        r#"goal: "out", untimed: true, rooms: {{"a": (), "out": ()}}, flags: ["late", "spent"],
        links: [(from: "a", dir: North, to: "out", when: [Any([Has("ticket"), In("porter", "a")])])],
        items: {{"ticket": (at: "a"), "porter": (traits: [Person]), "bun": (at: "a"),
            "lamp": (at: "a", switch: On, shines: [Not(Flag("spent"))])}},
        counters: {{"time": (max: 9, clock: true)}},
        rules: [(after: "any", then: [Add("time", 1)]),
            {rules}]"#
    );
    Sandbox::with("w.ron", world(&fields)).run(&["check", "w.ron", "--json"]).json()
}

const EAT: &str = r#"(instead: "eat", item: "ticket", then: [Destroy("ticket")]),"#;
const PORTER: &str = r#"(after: "any", when: [Exactly("time", 3)], then: [Move("porter", "a")]),"#;

fn with_code<'a>(report: &'a Value, code: &str) -> Vec<&'a Value> {
    report["problems"].as_array().unwrap().iter().filter(|problem| problem["code"] == code).collect()
}

fn verdict(report: &Value) -> Value {
    json!([report["dead_ends"], report["complete"], with_code(report, "dead-end").len()])
}

#[test]
fn a_dead_end_that_the_clocks_always_undo_is_none() {
    assert_eq!(verdict(&station(EAT)), json!(["found", true, 1]));
    assert_eq!(verdict(&station(&format!("{EAT}{PORTER}"))), json!(["none", true, 0]));
}

#[test]
fn a_move_that_the_clocks_undo_only_at_first_is_shown_where_they_do_not() {
    let leaves = r#"(after: "any", when: [Exactly("time", 5)], then: [Destroy("porter")])"#;
    let report = station(&format!("{EAT}{PORTER}{leaves}"));
    assert_eq!(report["dead_ends"], "found");
    let commands = with_code(&report, "dead-end")[0]["commands"].as_array().unwrap();
    assert!(commands.len() == 5 && commands.last().unwrap() == "eat ticket", "{commands:?}");
}

#[test]
fn a_doubt_is_neither_an_error_nor_none() {
    // From the time at which the ticket can no longer be eaten, it is only waiting that loses.
    let eat = EAT.replace("then:", r#"when: [AtMost("time", 1)], then:"#);
    let leaves = r#"(after: "any", when: [Exactly("time", 5)], then: [Destroy("porter")])"#;
    let report = station(&format!("{eat}{PORTER}{leaves}"));
    assert_eq!(verdict(&report), json!(["undecided", false, 0]));
    assert_eq!(with_code(&report, "undecided")[0]["commands"], json!(["eat ticket"]));
}

#[test]
fn a_game_that_needs_its_clock_has_no_dead_end_at_its_start() {
    let report = station(&format!(r#"(instead: "take", item: "ticket", refuse: "No."), {PORTER}"#));
    assert_eq!((&report["winnable"], verdict(&report)), (&json!(true), json!(["undecided", false, 0])));
    assert_eq!(with_code(&report, "undecided").len(), 1);
}

#[test]
fn rules_that_the_held_clocks_keep_from_firing_are_warned_of() {
    let warnings = |rules: &str| with_code(&station(rules), "rule-held-by-clock").len();
    let when_late = |effects| format!(r#"(after: "any", when: [AtLeast("time", 3)], then: [{effects}]),"#);
    assert_eq!(warnings(&when_late(r#"Destroy("bun")"#)), 1);
    assert_eq!(warnings(r#"(after: "any", then: [If([AtMost("time", 2)], [], [Destroy("bun")])])"#), 1);
    assert_eq!(warnings(r#"(instead: "take", item: "bun", when: [AtLeast("time", 3)], refuse: "Shut.")"#), 1);
    let follows = r#"(after: "wait", when: [Flag("late")], then: [Destroy("bun")])"#;
    assert_eq!(warnings(&(when_late(r#"Set("late")"#) + follows)), 2);
    for running_out in
        [r#"Say("Hurry.")"#, r#"Set("late"), Lose("Too late.")"#, r#"Make("lamp", Off)"#, r#"Set("spent")"#]
    {
        assert_eq!(warnings(&when_late(running_out)), 0, "{running_out}");
    }
    assert_eq!(warnings(r#"(after: "any", when: [AtMost("time", 3)], then: [Destroy("bun")])"#), 0);
}
