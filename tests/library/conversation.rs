//! Submenus.

use mazewright::Lang;

use crate::yard::{assert_moves, game};

const COOK: &str = r#"items: {"cook": (at: "yard", traits: [Person], choices: [
    (id: "hello", text: "Hello", then: [Say("Hm.")]),
    (id: "food", text: "Food", choices: [
        (id: "soup", text: "Soup", choices: [(id: "leek", text: "Leek", back: true)]),
        (id: "pie", text: "Pie", once: true),
    ]),
])}"#;

#[test]
fn a_submenu_shows_only_its_own_choices_and_a_way_back() {
    let menu = |line: &str| {
        let mut session = game(Lang::English, COOK);
        session.enter(line);
        let reply = session.enter("talk to cook").to_string();
        reply.lines().filter_map(|line| Some(line.split_once(". ")?.1)).collect::<Vec<_>>().join(" | ")
    };
    let (top, food) = ("Hello | Food", "Soup | Pie | (Talk about something else.)");
    for (line, expected) in [
        ("look", top),
        ("talk to cook. 2", food),
        ("talk to cook. 2. 2", "Soup | (Talk about something else.)"),
        ("talk to cook. 2. 1", "Leek | (Talk about something else.)"),
        ("talk to cook. 2. 1. 1", food),
        ("talk to cook. 2. 1. 2", food),
        ("talk to cook. 2. 1. 2. 3", top),
        ("talk to cook. 2. undo", top),
        ("talk to cook. 2. e. w", top),
    ] {
        assert_eq!(menu(line), expected, "{line}");
    }
}

#[test]
fn a_choice_cannot_be_made_from_outside_its_menu() {
    assert_moves(
        COOK,
        &[("ask cook about pie", ""), ("ask cook about food. ask cook about hello", "ask cook about food")],
    );
}
