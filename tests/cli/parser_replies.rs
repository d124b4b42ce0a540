//! Lines that are nearly commands, and what the game makes of them.

use crate::support::{Sandbox, converse, world};

const HOUSE: &str = include_str!("../fixtures/worlds/house.ron");

#[test]
fn words_left_over_after_an_item_are_named() {
    let turns = [
        ("take the apple with tongs", "as far as \"take the apple\", but not \"with tongs\"."),
        ("rub lamp backwards", "as far as \"rub lamp\", but not \"backwards\"."),
        ("take iron poker", "You see no \"iron poker\" here."),
    ];
    assert_eq!(converse(HOUSE, &turns), [""; 0]);
}

#[test]
fn a_verb_that_takes_no_object_says_so() {
    let source = world(
        r#"rooms: {"a": ()}, items: {"door": (at: "a")}, verbs: {"listen": ["listen to"]},
        rules: [(instead: "listen", refuse: "Silence.")]"#,
    );
    converse(&source, &[("listen to door", "Type \"listen\" on its own"), ("wait here", "Type \"wait\"")]);
}

#[test]
fn a_question_for_a_missing_item_names_the_verb() {
    let turns = [
        ("pick up", "What do you want to pick up?"),
        ("x", "What do you want to examine?"),
        ("rub", "What do you want to rub?"),
        ("lamp", "It gleams."),
    ];
    assert_eq!(converse(HOUSE, &turns), ["polish lamp"]);
}

#[test]
fn a_person_can_be_addressed() {
    let turns =
        [("mr. grey, hello", ""), ("butler, how is the weather?", "Wet"), ("apple, hello", "\"apple\"")];
    assert_eq!(converse(HOUSE, &turns), ["ask butler about weather"]);
    converse(HOUSE, &[("butler, hello", "nothing to say"), ("hello, butler", "nothing to say")]);
}

#[test]
fn the_only_person_here_need_not_be_named() {
    converse(
        HOUSE,
        &[("ask about the rain", "(to Mr. Grey)\nWet"), ("d. talk", "Whom do you want to speak to?")],
    );
}

#[test]
fn an_unknown_verb_is_not_taken_for_the_preposition_of_an_answer() {
    let turns = [("put hat", "In or on what?"), ("frob bag", "\"frob\""), ("put hat. into bag", "You put")];
    assert_eq!(converse(HOUSE, &turns), ["put hat in bag"]);
}

#[test]
fn feeding_is_giving() {
    for line in ["feed butler with apple", "feed butler. apple", "feed butler apple", "feed apple"] {
        let moves = converse(HOUSE, &[("take apple", ""), (line, "He bows.")]);
        assert_eq!(moves, ["take apple", "give apple to butler"]);
    }
}

#[test]
fn looking_in_a_closed_container_opens_it() {
    let turns = [("search box", "pearl"), ("look in box", "pearl"), ("look inside bag", "empty")];
    assert_eq!(converse(HOUSE, &turns), ["open box", "examine box", "examine bag"]);
}

#[test]
fn an_adventure_lists_its_exits_in_words() {
    converse(HOUSE, &[("w", "You cannot go west from here. You can go north, up or down.")]);
}

#[test]
fn things_of_one_name_are_counted() {
    converse(HOUSE, &[("d", "You can see 2 coins.")]);
    for (name, two) in [("box of tacks", "2 boxes of tacks"), ("ruby", "2 rubies"), ("knife", "2 knives")] {
        let item = format!(r#"(name: "{name}", at: "player")"#);
        let source = world(&format!(r#"rooms: {{"a": ()}}, items: {{"p": {item}, "q": {item}}}"#));
        converse(&source, &[("i", two)]);
    }
}

#[test]
fn chinese_joins_choices_as_chinese_does() {
    let sandbox = Sandbox::with("house.ron", HOUSE);
    sandbox.pipe(&["play", "house.ron", "--lang", "zh-TW"], "拿鑰匙\n").says("鐵鑰匙還是錫鑰匙");
    sandbox.pipe(&["play", "--lang", "zh-TW"], "n\n").says("s 或 q");
}

const KITCHEN: &str = r#"rooms: {"a": (), "b": ()}, links: [(from: "a", dir: North, to: "b")],
    items: {
        "lamp": (name: {"en": "lamp", "zh-TW": "燈"}, at: "a", switch: Off, shines: true),
        "bulb": (name: "light bulb", at: "a"),
        "table": (name: {"en": "table", "zh-TW": "桌子"}, at: "a", traits: [Surface, Fixed]),
        "box": (name: {"en": "box", "zh-TW": "盒子"}, at: "table", traits: [Container], state: Closed),
        "ann": (article: "", at: "a", traits: [Person]), "bob": (article: "", at: "a", traits: [Person]),
        "spoon": (at: "ann"),
    },
    rules: [
        (instead: "ask", item: "ann", topic: ["key", "berries"], then: [Say("Ann knows.")]),
        (instead: "ask", item: "bob", topic: ["brass key", "stop and go north"], then: [Say("Bob knows.")]),
        (instead: "say", topic: ["please", "@1"], then: [Say("Heard.")]),
    ]"#;

#[track_caller]
fn assert_moves_in_the_kitchen(cases: &[(&str, &[&str])]) {
    for &(line, moves) in cases {
        assert_eq!(converse(&world(KITCHEN), &[(line, "")]), moves, "after {line:?}");
    }
}

#[test]
fn and_joins_commands_only_where_a_command_follows() {
    assert_moves_in_the_kitchen(&[
        ("take lamp and turn it on and go north", &["take lamp", "light lamp", "n"]),
        ("take lamp and box and n", &["take lamp", "take box", "n"]),
        ("take lamp and light bulb", &["take lamp", "take bulb"]),
        ("say please and take lamp", &["say please", "take lamp"]),
        ("ask bob about the stop and go north", &["ask bob about stop and go north"]),
        ("take table and go north", &[]),
    ]);
}

#[test]
fn politeness_is_ignored_unless_it_means_something() {
    assert_moves_in_the_kitchen(&[
        ("please go north", &["n"]),
        ("carefully open the box, please", &["open box"]),
        ("say please", &["say please"]),
        ("我要往北走", &["n"]),
        ("看一下桌子", &["examine table"]),
        ("等一下", &["wait"]),
    ]);
}

#[test]
fn everyday_chinese_is_understood() {
    assert_moves_in_the_kitchen(&[
        ("開燈。關燈。把燈打開", &["light lamp", "douse lamp", "light lamp"]),
        ("打開盒子。關掉盒子", &["open box", "close box"]),
        ("拿起那盞燈", &["take lamp"]),
        ("拿桌上的盒子", &["take box"]),
        ("看桌上", &["examine table"]),
        ("拿燈再往北走", &["take lamp", "n"]),
    ]);
}

#[test]
fn a_topic_is_found_in_any_form_whoever_else_has_one_like_it() {
    assert_moves_in_the_kitchen(&[
        ("ask ann about brass key", &["ask ann about key"]),
        ("ask bob about brass key", &["ask bob about brass key"]),
        ("ask ann about her keys", &["ask ann about key"]),
        ("ask ann about the key's teeth", &["ask ann about key"]),
        ("ask ann about a berry", &["ask ann about berries"]),
    ]);
}

#[test]
fn a_topic_with_a_hash_in_it_is_no_comment_in_a_log() {
    let sandbox = Sandbox::with("w.ron", world(KITCHEN).replace('@', "#"));
    sandbox.pipe(&["play", "w.ron", "--log", "game.log"], "say #1\n").says("Heard.");
    sandbox.run(&["replay", "game.log"]).exits(0).says("Heard.");
}

#[test]
fn what_a_person_holds_is_admitted_only_once_it_has_been_seen() {
    let turns =
        [("take spoon", "You see no \"spoon\""), ("x ann", "a spoon"), ("take spoon", "Ann has the spoon.")];
    assert_eq!(converse(&world(KITCHEN), &turns), ["examine ann"]);
}

#[test]
fn a_bare_noun_asks_for_a_verb() {
    converse(&world(KITCHEN), &[("light bulb", "cannot be turned on"), ("box", "as in \"examine box\"")]);
}
