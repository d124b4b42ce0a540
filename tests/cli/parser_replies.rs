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
    let turns = [("put hat", "In or on what?"), ("throw bag", "\"throw\""), ("put hat. into bag", "You put")];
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
    for (name, two) in [("box of tacks", "2 boxes of tacks"), ("ruby", "2 rubies"), ("knife", "a knife (×2)")]
    {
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
