//! Named endings, the time of day, schedules and texts that vary.

use std::collections::BTreeSet;

use mazewright::{Budget, Lang, Outcome, check};

use crate::random_world::load;
use crate::yard::{assert_replies, game};

#[test]
fn an_ending_has_a_name_until_it_is_undone() {
    let fields = r#"endings: {"rest": (title: {"en": "At Rest", "zh-TW": "安息"}, wins: true), "fall": ()},
        rules: [(after: "wait", then: [End("rest", "Zzz."), Say("Never.")]), (instead: "jump", then: [End("fall")])]"#;
    let mut session = game(Lang::TraditionalChinese, fields);
    assert!(session.enter("wait").to_string().contains("Zzz.\n安息\n"));
    assert_eq!((session.outcome(), session.ending().map(|ending| ending.id())), (Outcome::Won, Some("rest")));
    session.enter("undo");
    assert!(session.ending().is_none());
    session.enter("jump");
    assert_eq!(
        (session.outcome(), session.ending().map(|ending| ending.id())),
        (Outcome::Lost, Some("fall"))
    );
}

#[test]
fn time_passes_before_the_rules_runs_past_midnight_and_stops() {
    let fields = r#"time: (start: "23:40", step: 15, end: "00:30", when: [At("yard")]),
        rules: [(after: "any", then: [If([Since("00:00")], [Say("late {time}")]), If([Before("00:00")], [Say("early {time}")])])]"#;
    assert_replies(
        Lang::English,
        fields,
        &[
            ("z", "early 23:55"),
            ("z. z", "late 00:10"),
            ("z. z. z. z", "late 00:30"),
            ("z. z. z. z. z. z", "late 00:30"),
            ("z. e. z. z", "early 23:55"),
        ],
    );
}

#[test]
fn a_schedule_is_walked_a_room_at_a_time_from_wherever_she_is() {
    let fields = r#"time: (start: "9:00", step: 10),
        items: {"maid": (at: "hut", traits: [Person], schedule: [(at: "9:20", to: "field"), (at: "10:00", to: "yard")])},
        rules: [
            (instead: "sing", then: [Move("maid", "hut")]),
            (after: "any", then: [
                If([In("maid", "hut")], [Say("@hut")]), If([In("maid", "yard")], [Say("@yard")]),
                If([In("maid", "lane")], [Say("@lane")]), If([In("maid", "field")], [Say("@field")]),
            ]),
        ]"#;
    let places = |line: &str| {
        let reply = game(Lang::English, fields).enter(line).to_string();
        reply.lines().filter_map(|line| line.strip_prefix('@')).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(places("z. z. z. z. z. z. z. z"), "hut yard lane field field lane yard yard");
    assert_eq!(places("z. z. z. sing. z. z"), "hut yard lane yard lane yard");
    assert_replies(Lang::English, fields, &[("z. z. z", "The maid goes east.\n@lane")]);
}

#[test]
fn a_text_follows_flags_named_conditions_and_counters() {
    let fields = r#"flags: ["wet"], counters: {"n": (max: 3)},
        conditions: {"away": [Not(Holds("home"))], "home": [At("yard")]},
        rules: [
            (instead: "swim", then: [Set("wet")]),
            (instead: "sing", then: [Say("{if wet}Wet{if away}, away{end}{else}Dry{end}{if not home}!{end}")]),
            (instead: "jump", then: [Say("{n} {n|hop|hops}"), Add("n", 1)]),
        ]"#;
    assert_replies(
        Lang::English,
        fields,
        &[
            ("sing", "Dry"),
            ("e. sing", "Dry!"),
            ("swim. sing", "Wet"),
            ("swim. e. sing", "Wet, away!"),
            ("jump", "0 hops"),
            ("jump. jump", "1 hop"),
            ("jump. jump. jump", "2 hops"),
        ],
    );
}

const BIRDS: &str = r#"rules: [
    (instead: "sing", then: [Random(["a", "b", "c", "d"])]),
    (instead: "jump", then: [Sometimes(5, ["thud"])]),
]"#;

#[test]
fn shuffled_texts_each_come_once_in_a_round_and_never_twice_running() {
    let mut session = game(Lang::English, BIRDS);
    let said: Vec<String> = (0..200).map(|_| session.enter("sing").to_string()).collect();
    assert!(said.chunks(4).all(|round| BTreeSet::from_iter(round).len() == 4));
    assert!(said.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(BTreeSet::from_iter(said.chunks(4)).len() > 12);
}

#[test]
fn sometimes_speaks_about_as_often_as_it_says() {
    let mut session = game(Lang::English, BIRDS);
    let times = (0..1000).filter(|_| session.enter("jump").to_string().contains("thud")).count();
    assert!((160..240).contains(&times), "{times}");
}

#[test]
fn undo_and_refusals_leave_the_same_words_to_come() {
    let (mut straight, mut wandering) = (game(Lang::English, BIRDS), game(Lang::English, BIRDS));
    for line in ["sing", "jump"].repeat(40) {
        wandering.enter("sing. undo. look");
        wandering.enter("north");
        assert_eq!(wandering.enter(line).to_string(), straight.enter(line).to_string());
    }
}

/// Each problem's code, with the line that it points at.
fn problems(fields: &str) -> Vec<(String, String)> {
    let source = format!(
        r#"Rooms(version: 1, title: "T", start: "office", rooms: {{"office": (), "street": (), "flat": ()}},
        links: [(from: "office", dir: South, to: "street"), (from: "street", dir: East, to: "flat", door: "door")],
        time: (start: "9:00", step: 10, end: "11:00"),
        {fields})"#
    );
    let report = check(&load(&source), Lang::English, &mut Budget::new(|_| true));
    let told =
        report.problems().iter().filter(|problem| problem.code() != "unreachable-room").map(|problem| {
            let line = source.lines().nth(problem.location().unwrap().line() - 1).unwrap();
            (problem.code().to_string(), line.trim().to_owned())
        });
    told.collect()
}

#[test]
fn a_dead_end_is_blamed_on_the_appointment_or_the_time_that_causes_it() {
    let walker = r#"items: {"door": (state: Open), "clerk": (at: "office", traits: [Person], schedule: [
        (at: "10:00", to: "flat")])},"#;
    let signing = r#"(instead: "kiss", item: "clerk", when: [At("office")], then: [Win("Signed.")])"#;
    let found = problems(&format!("{walker}\nrules: [{signing}]"));
    assert!(
        matches!(&found[..], [(code, line)] if code == "dead-end" && line.starts_with("(at: ")),
        "{found:?}"
    );

    let rules = r#"rules: [(instead: "pray", when: [At("office")], then: [Win("Amen.")]),
        (after: "any", when: [Since("10:20")], then: [Lose("Late.")])]"#;
    let found = problems(&format!("{walker}\n{rules}"));
    assert!(
        matches!(&found[..], [(code, line)] if code == "dead-end" && line.starts_with("time: ")),
        "{found:?}"
    );
}

#[test]
fn a_schedule_is_warned_of_only_a_lock_that_is_on_its_way() {
    for (to, warnings) in [("street", 0), ("flat", 1)] {
        let found = problems(&format!(
            r#"items: {{"door": (state: Locked), "clerk": (at: "office", traits: [Person], schedule: [(at: "10:00", to: "{to}")])}},
            rules: [(instead: "sing", then: [Move("clerk", "office")]), (instead: "pray", then: [Win("Amen.")])]"#
        ));
        assert_eq!(
            found.iter().filter(|(code, _)| code == "route-through-lock").count(),
            warnings,
            "{found:?}"
        );
    }
}
